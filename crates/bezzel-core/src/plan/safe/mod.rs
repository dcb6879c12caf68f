//! The squares that no fixed piece attacks.

mod crossings;
mod progression;
mod scanline;
mod walk;

use bezzel_solve::{Budget, Stop};

use crate::answer::Answer;
use crate::answer::gate::Conclusion;
use crate::board::Board;
use crate::board::bitmap::Bitmap;
use crate::board::geometry::Geometry;
use crate::error::Result;
use crate::limits;
use crate::question::Question;

/// A crossing of two lines takes about as long as this many squares of a bitmap.
const SQUARES_PER_CROSSING: u128 = 16;

/// The count, and a bitmap that is set where a square is not safe, unless lines were counted.
type Found = std::result::Result<(u128, Option<Bitmap>), Stop>;

pub(super) fn answer(question: &Question, board: &Board, budget: &Budget) -> Result<Answer> {
    let (found, engine) = find(question, board, &budget.with_slack(limits::BOARD_TABLES))?;
    let found = match found {
        Ok((count, unsafe_squares)) => Conclusion::of_safe(board, count, unsafe_squares)?,
        Err(why) => Conclusion::unknown(Some(why)),
    };
    Ok(Answer::new(question, board, found, engine))
}

fn find(question: &Question, board: &Board, budget: &Budget) -> Result<(Found, &'static str)> {
    let (area, list, scans) =
        (board.area(), question.list, !question.x_ray && scanline::suits(board));
    if Geometry::of(board).flat_rectangle().is_some()
        && !list
        && area > u128::from(limits::SEARCH_SQUARES)
    {
        let has_bitmap = area <= limits::BITMAP_SQUARES.into();
        let lines = 4 * (board.pieces.len() + board.holes.len() + board.walls.len()) as u128;
        let bitmap_suits = has_bitmap
            && lines * lines * SQUARES_PER_CROSSING >= area
            && budget.reserve(bitmap_bytes(board, scans)).is_ok();
        if !bitmap_suits {
            match crossings::check(board, question.by) {
                Ok(()) => {
                    return Ok((
                        crossings::count(question, board, budget).map(|count| (count, None)),
                        "crossings",
                    ));
                }
                Err(error) if !has_bitmap => return Err(error),
                Err(_) => {}
            }
        }
    }

    let work = if list { "a list of safe squares" } else { "`safe` on a board that wraps" };
    limits::check(work, area, limits::BITMAP_SQUARES, "squares")?;
    let found = mark_unsafe(question, board, scans, budget)
        .and_then(|bitmap| Ok((area - u128::from(bitmap.count(budget)?), Some(bitmap))));
    Ok((found, if scans { "sweep" } else { "walk" }))
}

fn bitmap_bytes(board: &Board, scans: bool) -> usize {
    Bitmap::bytes(board.shape(), scans)
}

fn mark_unsafe(
    question: &Question,
    board: &Board,
    scans: bool,
    budget: &Budget,
) -> std::result::Result<Bitmap, Stop> {
    let _memory = budget.reserve(bitmap_bytes(board, scans))?;
    let mut bitmap = Bitmap::new(board.shape(), scans);
    if scans {
        scanline::mark(board, question.by, &mut bitmap, budget)?;
    }
    walk::mark(question, board, |step| scans && scanline::takes(step), &mut bitmap, budget)?;
    bitmap.insert_all(&board.holes, budget)?;
    bitmap.insert_blockers(board, budget)?;
    Ok(bitmap)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Color;
    use crate::testing::{all_pieces, boards_with, seeded};

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn the_three_methods_agree(mut board in boards_with(1..40, 1..140, all_pieces().boxed())) {
            board.set_topology(crate::Topology::Flat);
            let budget = &Budget::unlimited();
            let is_plain = board.pieces().all(|fixed| fixed.1.is_plain());
            for (by, x_ray) in [(None, false), (Some(Color::Black), false), (None, is_plain)] {
                let question = &Question { by, x_ray, ..Question::safe() };
                let walked = mark_unsafe(question, &board, false, budget).unwrap();
                let scanned = mark_unsafe(question, &board, !x_ray, budget).unwrap();
                crate::testing::assert_verified(&answer(question, &board, budget).unwrap());
                prop_assert!(walked.clear_squares().eq(scanned.clear_squares()));
                let count = walked.clear_squares().count() as u128;
                prop_assert_eq!(crossings::count(question, &board, budget).unwrap(), count);
            }
        }
    }
}
