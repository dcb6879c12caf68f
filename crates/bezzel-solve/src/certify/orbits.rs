//! The top of the search, where the path still has symmetries.
//!
//! The checker accepts a symmetry only if it keeps all that has been derived. So this part runs on one
//! thread, and nothing but a clause outlives each branch.

use std::collections::BTreeMap;

use super::failure::Failure;
use super::inequality::Inequality;
use super::log::Witness;
use super::search::Search;
use super::tree::{self, Branch};
use crate::model::Lit;
use crate::parallel::Meter;

/// Afterwards the checker finds a conflict on the branch's path, which the `symmetries` keep.
pub(super) fn refute(
    search: &mut Search,
    branch: Branch,
    symmetries: &[&[u32]],
    meter: &mut Meter,
) -> Result<(), Failure> {
    if symmetries.is_empty() {
        return tree::refute(search, branch, meter);
    }
    let (shared, Branch { path, mut decided, mut tableau }) = (search.shared, branch);
    while let Some(id) = search.visit(&mut tableau, decided, false, meter)? {
        // A solution with an image of the variable can be turned into one with the variable itself
        // (Ostrowski and others, "Orbital branching", 2011).
        let images = symmetries.iter().map(|&symmetry| (symmetry[id as usize], symmetry));
        let orbit: BTreeMap<_, _> = images.filter(|image| image.0 != id).collect();
        for (&image, symmetry) in &orbit {
            let clause = path.iter().map(|&literal| !literal).chain([!Lit::of(image), Lit::of(id)]);
            let clause = Inequality::at_least(1, clause);
            shared.log.lock().by_witness(&clause, Witness::Permutes(symmetry))?;
            meter.spend(symmetry.len())?;
        }
        let (mark, first) = (search.state.mark(), shared.log.lock().next);
        let longer = [&path[..], &[Lit::of(id)]].concat();
        let kept = symmetries.iter().copied().filter(|symmetry| symmetry[id as usize] == id);
        let _memory = meter.budget.reserve(tree::bytes_of(&tableau))?;
        let with =
            Branch { path: longer.clone(), decided: vec![Lit::of(id)], tableau: tableau.clone() };
        refute(search, with, &kept.collect::<Vec<_>>(), meter)?;
        let denial = shared.deny(&longer)?;
        shared.log.lock().delete(first..denial)?;
        search.derived.clear();
        search.state.undo_to(mark);
        decided = orbit.keys().chain([&id]).map(|&id| !Lit::of(id)).collect();
    }
    Ok(())
}
