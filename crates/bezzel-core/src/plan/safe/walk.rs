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
        let steps = if geometry.wraps() { fitted.of(steps) } else { steps };
        let start = geometry.shape.index(square);
        for &step in steps.iter().filter(|&&step| !done(step)) {
            if step.depends_on_others() {
                for (at, attacks) in board.trace(square, step, false) {
                    if attacks {
                        out.insert_square(at);
                    }
                    pace.step(30)?;
                }
                pace.step(30 * step.leg().map_or(0, |leg| leg.range as usize))?;
                continue;
            }
            if step.range > 1 && blockers.is_none() {
                memory.cover(Bitmap::bytes(geometry.shape, false))?;
                let blockers = blockers.insert(Bitmap::new(geometry.shape, false));
                if question.x_ray {
                    blockers.insert_all(&board.walls, budget)?;
                } else {
                    blockers.insert_blockers(board, budget)?;
                }
            }
            for (at, _) in geometry.course(start, step) {
                if at == start {
                    break;
                }
                out.insert(at);
                if step.range == 1
                    || blockers.as_ref().is_some_and(|blockers| blockers.contains(at))
                {
                    break;
                }
                // Each square of a steep ride may be the first that is touched on its page.
                pace.step(15)?;
            }
        }
    }
    Ok(())
}
