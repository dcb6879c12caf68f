//! Which engines work on one component, and with what share of the cores.

use super::incumbent::Incumbent;
use super::{Sense, branch_cover, branch_pack, frontier, lagrange, local};
use crate::Engine;
use crate::budget::{Budget, Meter, Stop};
use crate::model::Model;
use crate::race::{Racer, race};
use crate::sweep::Sweep;

/// Past this size only local search and the root's bound make headway.
const LARGEST_SEARCHED: usize = 4_000_000;

pub(super) fn fits_branch(model: &Model) -> bool {
    branch_cover::bits(model) <= branch_cover::MOST_BITS
}

pub(super) fn branch(model: &Model, incumbent: &Incumbent, meter: &mut Meter) -> Result<(), Stop> {
    match incumbent.sense {
        Sense::Most => branch_pack::solve(model, incumbent, meter),
        Sense::Fewest => branch_cover::solve(model, incumbent, meter),
    }
}

fn run(
    engine: Engine,
    model: &Model,
    incumbent: &Incumbent,
    meter: &mut Meter,
) -> Result<(), Stop> {
    match engine {
        Engine::Branch if fits_branch(model) => branch(model, incumbent, meter),
        Engine::Lagrange => lagrange::solve(model, incumbent, meter),
        Engine::Frontier => {
            frontier::solve(model, &Sweep::plan(model).ok_or(Stop::Misfit)?, incumbent, meter)
        }
        Engine::Local => local::solve(model, incumbent, meter),
        #[cfg(feature = "sat")]
        Engine::Sat => super::descent::solve(model, incumbent, meter),
        _ => Err(Stop::Misfit),
    }
}

/// Short turns on this thread, which settle most small components before any thread is started.
pub(super) fn warm_up(
    model: &Model,
    incumbent: &Incumbent,
    forced: Option<Engine>,
    meter: &mut Meter,
) -> Result<Engine, Stop> {
    let turns = [
        (Engine::Branch, if model.len() <= 64 { 50_000 } else { 0 }),
        (Engine::Local, 100_000 + 100 * model.size() as u64),
    ];
    for (engine, quota) in turns.into_iter().filter(|turn| forced.is_none() && turn.1 > 0) {
        meter.within(quota, |meter| run(engine, model, incumbent, meter))?;
        if incumbent.is_settled() {
            return Ok(engine);
        }
    }
    Ok(forced.unwrap_or(Engine::Local))
}

/// The bit-set search wins where a choice is a small part of the variables, and the relaxation and
/// the frontier where it is a large one. The others keep a small share, in case that is wrong.
fn shares(model: &Model, incumbent: &Incumbent) -> Vec<(Engine, u64)> {
    if model.size() > LARGEST_SEARCHED {
        return vec![(Engine::Local, 4), (Engine::Lagrange, 1)];
    }
    let picks = incumbent.cutoff().unsigned_abs() as usize;
    let is_shallow = if incumbent.sense == Sense::Most {
        picks * 9 <= model.len() && picks <= 32
    } else {
        picks <= 12
    };
    let [branch, lagrange, frontier] = if is_shallow { [32, 4, 1] } else { [1, 16, 12] };
    let sat = if model.conditions.is_empty() { 0 } else { 4 };
    let all = [
        (Engine::Branch, branch),
        (Engine::Lagrange, lagrange),
        (Engine::Frontier, frontier),
        (Engine::Local, 5),
        (Engine::Sat, sat),
    ];
    all.into_iter().filter(|entry| entry.1 > 0).collect()
}

pub(super) fn finish(
    model: &Model,
    incumbent: &Incumbent,
    forced: Option<Engine>,
    budget: &Budget,
) -> Result<Engine, Stop> {
    if forced == Some(Engine::Local) && budget.deadline.is_none() {
        // Alone it would never end, unless it met the bound.
        let quota = 200_000 * model.size() as u64;
        let found = budget
            .meter()
            .within(quota.min(20_000_000_000), |meter| local::solve(model, incumbent, meter))?;
        return found.map(|()| Engine::Local).ok_or(Stop::Yield);
    }
    let mut shares = forced.map_or_else(|| shares(model, incumbent), |engine| vec![(engine, 1)]);
    shares.sort_by_key(|entry| std::cmp::Reverse(entry.1));
    let racer = |&(engine, share): &(Engine, u64)| -> (u64, Racer) {
        (share, Box::new(move |meter| run(engine, model, incumbent, meter)))
    };
    race(budget, shares.iter().map(racer).collect()).map(|winner| shares[winner].0)
}
