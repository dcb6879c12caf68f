//! Forced variables, and row and column dominance (Beasley, "An algorithm for set covering
//! problem", 1987).

use crate::budget::{Meter, Stop};
use crate::model::{Fate, Model, Part};
use crate::sets::Sets;

pub(super) fn reduce(
    model: &Model,
    passes: usize,
    meter: &mut Meter,
) -> Result<Option<Part>, Stop> {
    let mut rules = CoverRules::new(model);
    for _ in 0..passes {
        if !(rules.force() | rules.drop_variables(meter)? | rules.drop_needs(meter)?) {
            break;
        }
    }
    Ok(model.restrict(rules.fates, &rules.closed[..model.needs.len()]))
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
