//! A placement that is known before the search.

use crate::board::square::Square;
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::question::Question;
use crate::question::placement::Indices;
use crate::review::Review;
use crate::rules::Rules;

/// It is legal.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Start {
    pub cost: i64,
    pub placement: Indices,
}

impl Start {
    pub fn checked(
        question: &Question,
        rules: &Rules,
        board: &Board,
        cells: impl IntoIterator<Item = (Square, Cell)>,
    ) -> Result<Self> {
        let review = Review::of(question, board, cells)?;
        let Some(score) = review.score() else {
            let fault = review.faults()[0].describe(|square| board.square_name(square));
            return Err(
                Error::new(format!("`start` is no legal placement: {fault}")).naming(&["start"])
            );
        };
        let mut placement = review.placement().indices.clone();
        placement.iter_mut().for_each(|indices| indices.sort_unstable());
        Ok(Self { cost: rules.cost(score), placement })
    }
}
