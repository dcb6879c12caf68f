//! Marks attacks by following each step. A ray ends at the next piece, or for a hopper at the one
//! after, so the rays of one step visit no square more than twice, on any topology. Under x-ray only a wall ends it.

use bezzel_solve::{Budget, Stop};

use crate::board::Board;
use crate::board::bitmap::Bitmap;
use crate::board::geometry::{FittedSteps, Geometry};
use crate::board::step::Step;
use crate::question::Question;

/// Marks what every step attacks, but for those that are `done` already.
pub(super) fn mark(
    question: &Question,
    board: &Board,
    done: impl Fn(Step) -> bool,
    out: &mut Bitmap,
    budget: &Budget,
) -> Result<(), Stop> {
    let geometry = Geometry::of(board);
    let (mut fitted, mut pace, mut memory) =
        (FittedSteps::new(geometry), budget.pace(), budget.reserve(0)?);
    // Only rides need them.
    let mut blockers = None;

    for (square, steps) in board.attackers(question.by) {
        pace.step(steps.len())?;
        let steps = if geometry.wraps_columns { fitted.of(steps) } else { steps };
        for &step in steps.iter().filter(|&&step| !done(step)) {
            if !step.is_plain() {
                for ((y, x), attacks) in board.trace(square, step, false) {
                    if attacks {
                        out.insert(y, x);
                    }
                    pace.step(30)?;
                }
                pace.step(30 * step.leg().map_or(0, |leg| leg.range as usize))?;
                continue;
            }
            if step.range > 1 && blockers.is_none() {
                memory.cover(Bitmap::bytes(geometry, false))?;
                let blockers = blockers.insert(Bitmap::new(geometry, false));
                if question.x_ray {
                    blockers.insert_all(&board.walls, budget)?;
                } else {
                    blockers.insert_blockers(board, budget)?;
                }
            }
            let mut at = square.point();
            for left in (0..step.range).rev() {
                let Some((y, x)) = geometry.advance(at, step).filter(|&to| to != square.point())
                else {
                    break;
                };
                out.insert(y, x);
                if left == 0 || blockers.as_ref().is_some_and(|blockers| blockers.contains(y, x)) {
                    break;
                }
                at = (y, x);
                // Each square of a steep ride may be the first that is touched on its page.
                pace.step(15)?;
            }
        }
    }
    Ok(())
}
