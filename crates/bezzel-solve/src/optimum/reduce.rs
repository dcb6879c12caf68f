//! Reductions that keep at least one optimal choice.
//!
//! For packing, the domination rule (Akiba and Iwata, "Branch-and-reduce exponential/FPT algorithms
//! in practice", 2016). For covering, forced variables and row and column dominance (Beasley, "An
//! algorithm for set covering problem", 1987).

use super::Sense;
use crate::budget::{Meter, Stop};
use crate::model::{Fate, Model, Part};
use crate::sets::Sets;

/// Listing more conflicts than this costs more than reducing saves.
const MOST_PAIRS: usize = 40_000_000;
/// Passes of the covering rules. Later ones find little, and the search reduces again anyway.
const MOST_PASSES: usize = 12;

/// What is left after the reductions; `None` if there is no legal choice.
pub(super) fn reduce(model: &Model, sense: Sense, meter: &mut Meter) -> Result<Option<Part>, Stop> {
    meter.spend(10 * model.size())?;
    if sense == Sense::Most {
        return Ok(model.restrict(dominate_conflicts(model, meter)?, &[]));
    }
    let mut rules = CoverRules::new(model);
    for _ in 0..MOST_PASSES {
        if !(rules.force() | rules.drop_variables(meter)? | rules.drop_needs(meter)?) {
            break;
        }
    }
    Ok(model.restrict(rules.fates, &rules.closed[..model.needs.len()]))
}

/// Drops a variable that conflicts with a neighbour and with all that the neighbour conflicts with.
fn dominate_conflicts(model: &Model, meter: &mut Meter) -> Result<Vec<Fate>, Stop> {
    let mut fates = vec![Fate::Open; model.len()];
    if model.conflict_pairs() > MOST_PAIRS {
        return Ok(fates);
    }
    let conflicts = model.conflicts();
    let mut pending: Vec<u32> = model.ids().rev().collect();
    let mut is_pending = vec![true; model.len()];
    let (mut near, mut dominated) = (vec![u32::MAX; model.len()], Vec::new());
    while let Some(id) = pending.pop() {
        is_pending[id as usize] = false;
        let is_open = |other: &&u32| fates[**other as usize] == Fate::Open;
        if fates[id as usize] != Fate::Open {
            continue;
        }
        dominated.extend(conflicts[id].iter().filter(is_open).copied());
        let degree = dominated.len();
        for &neighbour in conflicts[id].iter().filter(is_open) {
            conflicts[neighbour].iter().for_each(|&other| near[other as usize] = neighbour);
            dominated.retain(|&other| other == neighbour || near[other as usize] == neighbour);
            meter.spend(10 + 2 * conflicts[neighbour].len())?;
            if dominated.is_empty() {
                break;
            }
        }
        if dominated.len() == degree {
            fates[id as usize] = Fate::In;
        }
        for dropped in dominated.drain(..) {
            fates[dropped as usize] = Fate::Out;
            let touched = conflicts[dropped].iter().copied();
            pending.extend(
                touched.filter(|&other| !std::mem::replace(&mut is_pending[other as usize], true)),
            );
        }
    }
    Ok(fates)
}

struct CoverRules<'a> {
    model: &'a Model,
    /// The needs, and after them each condition's `any_of`.
    rows: Sets,
    rows_of: Sets,
    paths_of: Sets,
    in_group: Vec<bool>,
    fates: Vec<Fate>,
    /// Rows that are met, or implied by another.
    closed: Vec<bool>,
}

impl<'a> CoverRules<'a> {
    fn new(model: &'a Model) -> Self {
        let rows = model.rows();
        let mut in_group = vec![false; model.len()];
        model.groups.items().iter().for_each(|&id| in_group[id as usize] = true);
        Self {
            model,
            rows_of: rows.transpose(model.len()),
            paths_of: model.paths_of(),
            in_group,
            fates: vec![Fate::Open; model.len()],
            closed: vec![false; rows.len()],
            rows,
        }
    }

    fn open_variables(&self, row: u32) -> impl DoubleEndedIterator<Item = u32> {
        self.rows[row].iter().copied().filter(|&id| self.fates[id as usize] == Fate::Open)
    }

    fn open_rows(&self, id: u32) -> impl Iterator<Item = u32> {
        self.rows_of[id].iter().copied().filter(|&row| !self.closed[row as usize])
    }

    /// Chooses the only variable of a need.
    fn force(&mut self) -> bool {
        let mut changed = false;
        for need in 0..self.model.needs.len() as u32 {
            let mut open = self.open_variables(need);
            let only = open.next().filter(|_| !self.closed[need as usize] && open.next().is_none());
            drop(open);
            if let Some(only) = only {
                self.fates[only as usize] = Fate::In;
                self.rows_of[only].iter().for_each(|&row| self.closed[row as usize] = true);
                changed = true;
            }
        }
        changed
    }

    /// Drops a variable if another meets all of its rows and does no more harm.
    fn drop_variables(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        let (mut changed, mut rows) = (false, Vec::new());
        for id in self.model.ids() {
            if self.fates[id as usize] != Fate::Open {
                continue;
            }
            rows.clear();
            rows.extend(self.open_rows(id));
            let mut tried = 0;
            let dominates = |other: u32| {
                tried += 1;
                other != id
                    && !self.in_group[other as usize]
                    && is_subset(&rows, &self.rows_of[other])
                    && is_subset(&self.paths_of[other], &self.paths_of[id])
            };
            let shortest = rows.iter().copied().min_by_key(|&row| self.rows[row].len());
            // From the end, since the variables before this one are the likeliest to be dropped.
            if shortest.is_none_or(|row| self.open_variables(row).rev().any(dominates)) {
                self.fates[id as usize] = Fate::Out;
                changed = true;
            }
            meter.spend(10 * tried + 2 * rows.len())?;
        }
        Ok(changed)
    }

    /// Drops a need that holds all the variables of another.
    fn drop_needs(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        let (mut changed, mut open) = (false, Vec::new());
        let needs = self.model.needs.len() as u32;
        for need in 0..needs {
            if self.closed[need as usize] {
                continue;
            }
            open.clear();
            open.extend(self.open_variables(need));
            let Some(&rarest) = open.iter().min_by_key(|&&id| self.rows_of[id].len()) else {
                continue;
            };
            for &other in
                self.rows_of[rarest].iter().filter(|&&other| other != need && other < needs)
            {
                if !self.closed[other as usize] && is_subset(&open, &self.rows[other]) {
                    self.closed[other as usize] = true;
                    changed = true;
                }
            }
            meter.spend(10 * self.rows_of[rarest].len() + 2 * open.len())?;
        }
        Ok(changed)
    }
}

/// For sorted lists. The ends are tried first: on a board they differ most often.
#[inline]
fn is_subset(small: &[u32], large: &[u32]) -> bool {
    small.is_empty()
        || (small.len() <= large.len()
            && small.first() >= large.first()
            && small.last() <= large.last()
            && small.iter().all(|item| large.binary_search(item).is_ok()))
}
