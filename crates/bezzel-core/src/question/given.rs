//! What the pieces that already stand mean for a settled question.

use super::Question;
use super::line_quota::LineQuota;
use crate::board::Board;
use crate::board::piece::{Color, Piece};
use crate::board::square::Square;

impl Question {
    /// Whether it is a trap of which the rules of chess ask more than that its king can't move.
    pub(crate) fn has_more_than_a_bare_king(&self, board: &Board) -> bool {
        let matters = |(square, piece, color): (Square, &Piece, Color)| match color {
            Color::Black => Some(square) != self.king,
            Color::White => piece.is_king(),
        };
        self.king.is_some() && (self.kinds().any(Piece::is_king) || board.pieces().any(matters))
    }

    pub(crate) fn has_given_in_quotas(&self, board: &Board) -> bool {
        let counts = |quota: &LineQuota| {
            board.pieces().any(|fixed| quota.counted.includes_fixed(fixed.1, &self.army))
        };
        self.quotas.iter().any(|quota| quota.given(&self.army, board) > 0)
            || self.line_quotas.iter().any(counts)
    }

    /// The same question, without a `king_only` or a `new_only` that changes nothing on this board.
    pub(crate) fn plainest(&self, board: &Board) -> Self {
        Self {
            king_only: self.king_only && self.has_more_than_a_bare_king(board),
            new_only: self.new_only && self.has_given_in_quotas(board),
            ..self.clone()
        }
    }
}
