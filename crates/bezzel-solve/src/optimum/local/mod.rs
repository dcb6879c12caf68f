//! Local search. It finds good choices, and proves nothing.

mod bag;
mod cover;
mod pack;
mod rng;

use super::incumbent::Incumbent;
use crate::budget::Stop;
use crate::model::Model;
use crate::model::Sense;
use crate::parallel::Meter;

/// Returns `Ok` only once the incumbent is settled.
pub(crate) fn solve(
    model: &Model,
    sense: Sense,
    incumbent: &Incumbent,
    meter: &mut Meter,
) -> Result<(), Stop> {
    meter.spend(5 * model.size())?;
    match sense {
        Sense::Most => pack::solve(model, incumbent, meter),
        Sense::Fewest => cover::solve(model, incumbent, meter),
    }
}
