//! The squares that must be attacked, and the king that must not be, for one plain kind of piece.
//!
//! A new piece that blocks another's ride carries that ride on: between
//! them, blocking changes nothing. It matters only on the rays of fixed riders, which become
//! conditions.

use bezzel_solve::{BitSet, Budget, Condition, Model, Site, Stop, Var};
use rustc_hash::FxHashMap;

use super::conflicts;
use super::layout::Layout;
use crate::rules::Rule;

/// What a path takes besides its variables, in units of a model's size.
const PATH_OVERHEAD: u64 = 2;

/// The king that must not be attacked.
fn shielded(layout: &Layout) -> Option<usize> {
    let king = layout.rules.king().filter(|&king| layout.rules.has(Rule::NoCheck(king)))?;
    Some(layout.geometry().index(king))
}

/// Visits each attack of a fixed piece that matters, with the variables that would block it.
fn for_each_path(
    layout: &Layout,
    budget: &Budget,
    mut visit: impl FnMut(usize, &[Var]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let squares = layout.targets.iter().map(|&target| target as usize).chain(shielded(layout));
    let matters = BitSet::of(layout.geometry().area(), squares);
    if matters.is_empty() {
        return Ok(());
    }
    layout.for_each_fixed_attack(budget, |index, path| {
        if matters.contains(index) { visit(index, path) } else { Ok(()) }
    })
}

pub(super) fn size(layout: &Layout, budget: &Budget) -> Result<u64, Stop> {
    let mut size = layout.targets.len() as u64 * (1 + conflicts::reach(layout, 0));
    for_each_path(layout, budget, |_, path| {
        size += PATH_OVERHEAD + path.len() as u64;
        Ok(())
    })?;
    Ok(size)
}

/// Adds the elements and conditions.
pub(super) fn add(layout: &Layout, model: &mut Model, budget: &Budget) -> Result<(), Stop> {
    let (mut paths, mut pace) = (FxHashMap::<usize, Vec<Vec<Var>>>::default(), budget.pace());
    for_each_path(layout, budget, |index, path| {
        let mut path = path.to_vec();
        path.sort_unstable();
        path.dedup();
        pace.step(10 * path.len())?;
        paths.entry(index).or_default().push(path);
        Ok(())
    })?;

    let toward = layout.toward(0);
    let mut any_of = Vec::new();
    for &target in &layout.targets {
        any_of.clear();
        layout.coverers(target as usize, &toward, &mut any_of);
        any_of.sort_unstable();
        any_of.dedup();
        pace.step(toward.len() + 10 * any_of.len())?;

        let mut or_clear = paths.remove(&(target as usize)).unwrap_or_default();
        for path in &mut or_clear {
            pace.step(10 * path.len())?;
            // A blocker that covers the target itself does no harm.
            path.retain(|var| any_of.binary_search(var).is_err());
        }
        if or_clear.is_empty() {
            model.at_least_one.push(any_of.iter().copied());
            model.hints.targets.push(Site(target));
        } else if !or_clear.iter().any(Vec::is_empty) {
            model.conditions.push(Condition { any_of: any_of.clone(), or_clear });
        }
    }

    for check in shielded(layout).and_then(|king| paths.remove(&king)).unwrap_or_default() {
        model.at_least_one.push(check);
    }
    Ok(())
}
