//! Reductions that keep at least one optimal choice.
//!
//! For packing, unconfined variables (Akiba and Iwata, "Branch-and-reduce exponential/FPT algorithms
//! in practice", 2016). For covering, forced variables and row and column dominance (Beasley, "An
//! algorithm for set covering problem", 1987).

use super::Sense;
use crate::budget::{Meter, Stop};
use crate::model::{Fate, Model, Part};
use crate::sets::Sets;

/// Listing more conflicts than this costs more than reducing saves.
const MOST_PAIRS: usize = 40_000_000;
/// The test for an unconfined variable gives up after it has met so many others.
const MOST_CONFINED: usize = 48;
/// Passes of the covering rules. Later ones find little, and the search reduces again anyway.
pub(super) const MOST_PASSES: usize = 12;

/// What is left after the reductions; `None` if there is no legal choice.
pub(super) fn reduce(
    model: &Model,
    sense: Sense,
    passes: usize,
    meter: &mut Meter,
) -> Result<Option<Part>, Stop> {
    meter.spend(10 * model.size())?;
    if sense == Sense::Most {
        return Ok(model.restrict(drop_unconfined(model, meter)?, &[]));
    }
    let mut rules = CoverRules::new(model);
    for _ in 0..passes {
        if !(rules.force() | rules.drop_variables(meter)? | rules.drop_needs(meter)?) {
            break;
        }
    }
    Ok(model.restrict(rules.fates, &rules.closed[..model.needs.len()]))
}

/// Takes a variable with no conflict, and drops one that is unconfined.
fn drop_unconfined(model: &Model, meter: &mut Meter) -> Result<Vec<Fate>, Stop> {
    let fates = vec![Fate::Open; model.len()];
    if model.conflict_pairs() > MOST_PAIRS {
        return Ok(fates);
    }
    meter.spend(2 * model.conflict_pairs())?;
    let conflicts = &model.conflicts();
    let mut rule = Confinement {
        conflicts,
        fates,
        touches: vec![0; model.len()],
        around: Vec::new(),
        work: 0,
    };
    let mut pending: Vec<u32> = model.ids().rev().collect();
    let mut is_pending = vec![true; model.len()];
    while let Some(id) = pending.pop() {
        is_pending[id as usize] = false;
        if rule.fates[id as usize] == Fate::Open && rule.is_unconfined(id) {
            rule.fates[id as usize] = Fate::Out;
            let touched = conflicts[id]
                .iter()
                .flat_map(|&near| conflicts[near].iter().take(16).copied().chain([near]));
            pending.extend(
                touched.filter(|&other| !std::mem::replace(&mut is_pending[other as usize], true)),
            );
        }
        meter.spend(std::mem::take(&mut rule.work))?;
    }
    let is_alone =
        |id: u32| conflicts[id].iter().all(|&other| rule.fates[other as usize] == Fate::Out);
    Ok(rule
        .fates
        .iter()
        .zip(0..)
        .map(|(&fate, id)| if fate == Fate::Open && is_alone(id) { Fate::In } else { fate })
        .collect())
}

struct Confinement<'a> {
    conflicts: &'a Sets,
    fates: Vec<Fate>,
    /// For each variable, how many of the assumed ones it conflicts with; 2 for an assumed one.
    touches: Vec<u32>,
    /// Those with a touch.
    around: Vec<u32>,
    work: usize,
}

impl Confinement<'_> {
    /// Assumes that every optimum has the variable. A neighbour that conflicts with just one assumed
    /// variable could take its place, so the optimum must also have one of that neighbour's further
    /// conflicts. If there is only one, it is assumed too; if there is none, the assumption was false.
    fn is_unconfined(&mut self, id: u32) -> bool {
        let Self { conflicts, fates, touches, around, work } = self;
        let open = |id: u32| {
            conflicts[id].iter().copied().filter(|&other| fates[other as usize] == Fate::Open)
        };
        let (mut next, mut is_refuted) = (Some(id), false);
        while let Some(assumed) = next
            .take()
            .filter(|_| !is_refuted && around.len() < MOST_CONFINED + conflicts[id].len())
        {
            for other in open(assumed).chain([assumed, assumed]) {
                around.extend((touches[other as usize] == 0).then_some(other));
                touches[other as usize] += 1;
            }
            *work += 20 + 12 * around.len();
            for &neighbour in around.iter().filter(|&&other| touches[other as usize] == 1) {
                let mut further = open(neighbour).filter(|&other| touches[other as usize] == 0);
                match (further.next(), further.next()) {
                    (None, _) => is_refuted = true,
                    (only, None) => next = only,
                    _ => {}
                }
            }
        }
        around.drain(..).for_each(|other| touches[other as usize] = 0);
        is_refuted
    }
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
