//! Cliques that the formula implies but does not state. They tighten the linear relaxation.

use rustc_hash::FxHashSet;

use super::facts::Facts;
use super::failure::Failure;
use crate::bit_set::BitSet;
use crate::budget::{Budget, Reservation, Stop};
use crate::parallel::Meter;

/// The conflicts are a matrix of bits.
const MOST_VARIABLES: usize = 8192;
/// A clique is derived for the relaxation if that passes it by this much.
const LEAST_VIOLATION: f64 = 0.02;

pub(super) struct Cliques<'a> {
    /// For each variable, those that share an at-most-one with it.
    conflicts: Vec<BitSet>,
    known: FxHashSet<Vec<u32>>,
    _memory: Reservation<'a>,
}

impl<'a> Cliques<'a> {
    /// It knows no conflict if the formula is too large.
    pub fn of(facts: &Facts, budget: &'a Budget) -> Result<Self, Stop> {
        let len = Some(facts.log.variables()).filter(|&len| len <= MOST_VARIABLES).unwrap_or(0);
        let (_memory, mut pace) = (budget.reserve(len * len / 4)?, budget.pace());
        let (mut conflicts, mut known) = (vec![BitSet::new(len); len], FxHashSet::default());
        for clique in facts.inequalities.iter().filter(|row| len > 0 && row.is_at_most_one()) {
            for id in clique.ids() {
                let others = clique.ids().filter(|&other| other != id);
                others.for_each(|other| conflicts[id as usize].insert(other));
                pace.step(clique.terms.len())?;
            }
            known.insert(clique.ids().collect());
        }
        Ok(Self { conflicts, known, _memory })
    }

    /// A maximal clique around `clique`, which each time takes the candidate of the highest `merit`.
    fn grown(&self, mut clique: Vec<u32>, merit: impl Fn(u32, &BitSet) -> f64) -> Vec<u32> {
        let mut candidates = self.conflicts[clique[0] as usize].clone();
        clique[1..].iter().for_each(|&id| candidates.intersect(&self.conflicts[id as usize]));
        loop {
            let rated = candidates.iter().map(|id| (merit(id, &candidates), id));
            let Some((_, id)) = rated.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            candidates.intersect(&self.conflicts[id as usize]);
            clique.push(id);
        }
        clique.sort_unstable();
        clique
    }

    /// Derives the clique and its images, as far as they are new.
    fn derive(&mut self, clique: &[u32], facts: &mut Facts) -> Result<bool, Failure> {
        if self.known.contains(clique) {
            return Ok(false);
        }
        let image_of = |image: &Vec<u32>| clique.iter().map(|&id| image[id as usize]).collect();
        let images: Vec<Vec<u32>> = facts.symmetries.iter().map(image_of).collect();
        for mut image in [clique.to_vec()].into_iter().chain(images) {
            image.sort_unstable();
            if !self.known.contains(&image) {
                facts.derive_clique(&image)?;
                self.known.insert(image);
            }
        }
        Ok(true)
    }

    /// Puts each conflict that the formula states as a pair into a maximal clique.
    pub fn cover_pairs(&mut self, facts: &mut Facts, meter: &mut Meter) -> Result<(), Failure> {
        let len = self.conflicts.len();
        let (mut covered, mut seen) = (vec![BitSet::new(len); len], facts.inequalities.len());
        for at in 0..if len > 0 { seen } else { 0 } {
            let row = &facts.inequalities[at];
            let [(one, _), (other, _)] = row.terms[..] else { continue };
            if !row.is_at_most_one() || covered[one.id() as usize].contains(other.id()) {
                continue;
            }
            let keeps = |id: u32, rest: &BitSet| self.conflicts[id as usize].overlap(rest) as f64;
            let clique = self.grown(vec![one.id(), other.id()], keeps);
            meter.spend(len * clique.len())?;
            self.derive(&clique, facts)?;
            for new in &facts.inequalities[std::mem::replace(&mut seen, facts.inequalities.len())..]
            {
                for id in new.ids() {
                    new.ids().for_each(|other| covered[id as usize].insert(other));
                }
            }
        }
        Ok(())
    }

    /// Derives cliques in which the relaxation's `values` add up to more than 1. Says whether it found any.
    pub fn separate(
        &mut self,
        values: &[f64],
        facts: &mut Facts,
        meter: &mut Meter,
    ) -> Result<bool, Failure> {
        let (value, mut is_cut) = (|id: u32| values[id as usize], false);
        for id in (0..self.conflicts.len() as u32).filter(|&id| value(id) > LEAST_VIOLATION) {
            let partners = self.conflicts[id as usize].iter().filter(|&other| other > id);
            for other in
                partners.filter(|&other| value(other) > LEAST_VIOLATION).collect::<Vec<_>>()
            {
                let clique = self.grown(vec![id, other], |id, _| value(id));
                meter.spend(100 * clique.len())?;
                if clique.iter().map(|&id| value(id)).sum::<f64>() > 1.0 + LEAST_VIOLATION {
                    is_cut |= self.derive(&clique, facts)?;
                }
            }
        }
        Ok(is_cut)
    }
}
