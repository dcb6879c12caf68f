//! Which engines work on one component.

use super::incumbent::Incumbent;
use super::{Sense, branch_cover, branch_pack};
use crate::Engine;
use crate::budget::{Budget, Meter, Stop};
use crate::model::Model;
use crate::race::race;

fn branch(model: &Model, incumbent: &Incumbent, meter: &mut Meter) -> Result<(), Stop> {
    match incumbent.sense {
        _ if branch_cover::bits(model) > branch_cover::MOST_BITS => Err(Stop::Memory),
        Sense::Most => branch_pack::solve(model, incumbent, meter),
        Sense::Fewest => branch_cover::solve(model, incumbent, meter),
    }
}

pub(super) fn warm_up(
    model: &Model,
    incumbent: &Incumbent,
    _: Option<Engine>,
    meter: &mut Meter,
) -> Result<Engine, Stop> {
    meter.within(300_000, |meter| branch(model, incumbent, meter)).map(|_| Engine::Branch)
}

pub(super) fn finish(
    model: &Model,
    incumbent: &Incumbent,
    _: Option<Engine>,
    budget: &Budget,
) -> Result<Engine, Stop> {
    race(budget, vec![(1, Box::new(|meter| branch(model, incumbent, meter)))])
        .map(|_| Engine::Branch)
}
