//! One part of an army: so many new pieces of one kind and color, or so many new walls.

use std::fmt;

use super::size::Size;
use crate::board::Cell;
use crate::board::piece::{Color, Piece, parse_colored};
use crate::board::step::Step;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Amount {
    /// A number, or a term in n until the question is settled.
    Stated(Size),
    Any,
    /// The `k` that several parts may share.
    Unknown,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Part {
    /// A piece or a wall.
    pub cell: Cell,
    pub amount: Amount,
}

impl Part {
    pub fn number(&self) -> Option<u64> {
        if let Amount::Stated(Size::Exactly(number)) = self.amount { Some(number) } else { None }
    }

    /// Whether `maximal` asks about one more of it.
    pub fn may_grow(&self) -> bool {
        !matches!(self.amount, Amount::Stated(_))
    }

    /// `None` for walls.
    pub fn piece(&self) -> Option<(&Piece, Color)> {
        if let Cell::Piece(piece, color) = &self.cell { Some((piece, *color)) } else { None }
    }

    pub fn steps(&self) -> &[Step] {
        self.piece().map_or(&[], |(piece, color)| piece.steps(color))
    }

    /// Its key in a placement's JSON: `queen`, `black:queen` or `wall`.
    pub fn key(&self) -> String {
        match self.piece() {
            Some((piece, Color::White)) => piece.name().to_owned(),
            Some((piece, color)) => format!("{color}:{piece}"),
            None => "wall".to_owned(),
        }
    }

    /// Whether `key` names this part, by any name of its piece.
    pub fn has_key(&self, key: &str) -> bool {
        key == self.key()
            || parse_colored(key).is_ok_and(|(piece, color)| self.cell == Cell::Piece(piece, color))
    }

    /// `queen`, `black queen` or `wall`.
    pub fn name(&self) -> String {
        self.key().replacen(':', " ", 1)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.amount {
            Amount::Stated(size) => write!(f, "{size} {}", self.name()),
            Amount::Any => write!(f, "any {}", self.name()),
            Amount::Unknown => write!(f, "k {}", self.name()),
        }
    }
}
