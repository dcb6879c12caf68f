//! The attacks of one fixed piece, on a board of any size.

use rustc_hash::FxHashSet;

use crate::board::Board;
use crate::board::geometry::Geometry;
use crate::board::line::Obstacle;
use crate::board::square::Square;
use crate::board::step::Step;

impl Board {
    /// The squares that the piece on `square` attacks, each once; none if no piece stands there.
    /// They include those of other pieces of either color, but no hole or wall.
    ///
    /// ```
    /// use bezzel_core::Board;
    ///
    /// let mut board = Board::new(8, 8)?;
    /// board.put("rook@a1")?;
    /// board.put("black:pawn@a3")?;
    /// assert_eq!(board.attacks(board.square("a1")?).count(), 9);
    /// # Ok::<(), bezzel_core::Error>(())
    /// ```
    pub fn attacks(&self, square: Square) -> impl Iterator<Item = Square> + '_ {
        self.attacks_with(square, false)
    }

    /// The same, where with `x_ray` its rides pass through pieces.
    #[doc(hidden)]
    pub fn attacks_with(&self, square: Square, x_ray: bool) -> impl Iterator<Item = Square> + '_ {
        let geometry = Geometry::of(self);
        let steps =
            self.pieces.get(&square).map(|(piece, color)| geometry.fit(piece.steps(*color)));
        let ray = move |step| {
            let reached = self.trace(square, step, x_ray);
            reached.filter(|reached| reached.1).map(|reached| reached.0)
        };
        let mut seen = FxHashSet::default();
        steps
            .into_iter()
            .flatten()
            .flat_map(ray)
            .filter(move |&to| !self.holes.contains(to) && seen.insert(to))
    }

    /// As [`Geometry::trace`].
    pub(crate) fn trace(
        &self,
        from: Square,
        step: Step,
        x_ray: bool,
    ) -> impl Iterator<Item = (Square, bool)> {
        let counts = move |obstacle: &Obstacle| {
            *obstacle == Obstacle::Wall || !x_ray || step.depends_on_others()
        };
        let reached = Geometry::of(self)
            .trace(self.shape.index(from), step, move |at| self.obstacle(at).filter(counts));
        reached.map(|(at, attacks)| (self.shape.square(at), attacks))
    }

    pub(crate) fn obstacle(&self, index: u64) -> Option<Obstacle> {
        let square = self.shape.square(index);
        if self.walls.contains(square) {
            Some(Obstacle::Wall)
        } else {
            self.pieces.contains_key(&square).then_some(Obstacle::Piece)
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use crate::testing::{all_pieces, any_boards, seeded};
    use crate::{Cell, Options, Question, solve};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn attacked_squares_are_the_open_ones_that_are_not_safe(board in any_boards(1..9, 1..9, all_pieces().boxed())) {
            let attacked: BTreeSet<_> = board.pieces().flat_map(|piece| board.attacks(piece.0)).collect();
            prop_assert!(attacked.iter().all(|&square| !matches!(board.cell(square), Cell::Hole | Cell::Wall)));
            let safe = board.squares().filter(|square| board.cell(*square) == Cell::Open && !attacked.contains(square));
            let answer = solve(&Question::safe(), &board, &Options::default()).unwrap();
            prop_assert!(crate::testing::assert_verified(&answer));
            prop_assert!(safe.eq(answer.safe_squares().unwrap()));
        }
    }
}
