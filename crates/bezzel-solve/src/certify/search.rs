//! A depth-first search that writes down why each branch is empty.
//!
//! A leaf is a conflict of propagation, perhaps after one sum of inequalities whose weights are the
//! relaxation's rounded duals. Each branch then ends in a clause that denies its path, and all that was
//! derived below it is deleted. So neither this search nor the checker holds more than one path.

use std::collections::BTreeMap;

use super::facts::Facts;
use super::failure::Failure;
use super::inequality::Inequality;
use super::log::{Number, Witness};
use crate::model::Lit;
use crate::parallel::Meter;
use crate::propagate::{State, System};
use crate::simplex::{Proof, Relaxation, Tableau};

/// The duals are rounded to whole numbers of this part of a cost. Finer ones make a longer text.
const UNIT: i128 = 1 << 16;

/// The relaxation of the facts, with the goal as its objective.
pub(super) struct Bound<'a> {
    relaxation: Relaxation<'a>,
    /// The greatest cost that meets the goal.
    pub most: i64,
    /// Of each variable, in the last solution.
    pub values: Vec<f64>,
}

impl<'a> Bound<'a> {
    pub fn new(facts: &Facts, system: &'a System<'a>) -> Self {
        let (len, end) = (system.model.len(), facts.inequalities.len() as u32);
        let (costs, most) =
            facts.goal.map_or((vec![0; len], 0), |goal| facts.inequalities[goal].as_limit(len));
        let rows = (0..end).filter(|&row| Some(row as usize) != facts.goal);
        Self {
            relaxation: Relaxation::new(system, rows, costs).rounded_to(UNIT),
            most,
            values: Vec::new(),
        }
    }

    pub fn tableau(&self) -> Tableau {
        self.relaxation.tableau()
    }

    pub fn solve(
        &mut self,
        tableau: &mut Tableau,
        state: &State,
        meter: &mut Meter,
    ) -> Result<Proof, Failure> {
        Ok(self.relaxation.solve(tableau, state, self.most, &mut self.values, meter)?)
    }
}

/// Writes the sum from which the checker propagates all that the proof shows.
pub(super) fn write_sum(proof: &Proof, facts: &mut Facts) -> Result<(), Failure> {
    let rows = proof.multipliers.iter().map(|&(row, weight)| (row as usize, weight));
    let goal = facts.goal.map(|goal| (goal, proof.weight_of_cost));
    facts.log.sum(rows.chain(goal).map(|(at, weight)| (facts.numbers[at], weight)), 1)?;
    Ok(())
}

/// What a node has besides its state.
#[derive(Clone)]
struct Node {
    tableau: Option<Tableau>,
    /// The numbers of the symmetries that keep each variable of its path.
    symmetries: Vec<usize>,
}

/// A node that waits for its branch to be refuted.
struct Parent {
    node: Node,
    mark: usize,
    /// The variable that the branch chose.
    chosen: u32,
    /// Its images, which are refuted with it.
    orbit: Vec<u32>,
    /// The first constraint that was derived in the branch.
    first: Number,
}

pub(super) struct Search<'a, 'f, 'l> {
    pub facts: &'f mut Facts<'l>,
    pub system: &'a System<'a>,
    pub state: State<'a>,
    /// Without it the search only propagates.
    pub bound: Option<Bound<'a>>,
}

impl Search<'_, '_, '_> {
    /// Afterwards the checker finds a conflict at the root.
    pub fn run(mut self, meter: &mut Meter) -> Result<(), Failure> {
        let tableau = self.bound.as_ref().map(Bound::tableau);
        let mut node = Node { tableau, symmetries: (0..self.facts.symmetries.len()).collect() };
        let (mut path, mut memory) = (Vec::<Parent>::new(), meter.budget.reserve(0)?);
        let mut decided = Vec::new();
        loop {
            if let Some(chosen) = self.visit(&mut node, decided, meter)? {
                let orbit = self.break_symmetry(&path, chosen, &node.symmetries)?;
                let (mark, first) = (self.state.mark(), self.facts.log.next);
                path.push(Parent { node: node.clone(), mark, chosen, orbit, first });
                let entries = node.tableau.as_ref().map_or(0, Tableau::size);
                memory.cover(2 * size_of::<f64>() * entries * path.len())?;
                meter.spend(100 + entries / 2)?;
                let symmetries = &self.facts.symmetries;
                node.symmetries.retain(|&number| symmetries[number][chosen as usize] == chosen);
                decided = vec![Lit::of(chosen)];
                continue;
            }
            let denial = Inequality::at_least(1, denied(&path));
            let Some(parent) = path.pop() else { return Ok(()) };
            let number = self.facts.log.by_propagation(&denial)?;
            self.facts.log.delete(parent.first..number)?;
            self.state.undo_to(parent.mark);
            node = parent.node;
            decided = parent.orbit.iter().chain([&parent.chosen]).map(|&id| !Lit::of(id)).collect();
        }
    }

    /// A solution with an image of the variable can be turned into one with the variable itself
    /// (Ostrowski and others, "Orbital branching", 2011). Returns those images.
    fn break_symmetry(
        &mut self,
        path: &[Parent],
        id: u32,
        numbers: &[usize],
    ) -> Result<Vec<u32>, Failure> {
        let Facts { log, symmetries, .. } = self.facts;
        let images = numbers.iter().map(|&number| (symmetries[number][id as usize], number));
        let orbit: BTreeMap<u32, usize> = images.filter(|image| image.0 != id).collect();
        for (&image, &number) in &orbit {
            let implies = denied(path).chain([!Lit::of(image), Lit::of(id)]);
            log.by_witness(
                &Inequality::at_least(1, implies),
                Witness::Permutes(&symmetries[number]),
            )?;
        }
        Ok(orbit.into_keys().collect())
    }

    /// The variable to branch on; `None` once the checker too would find a conflict here.
    fn visit(
        &mut self,
        node: &mut Node,
        decided: Vec<Lit>,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Failure> {
        if !self.state.assume(decided, meter)? {
            return Ok(None);
        }
        let Some((bound, tableau)) = self.bound.as_mut().zip(node.tableau.as_mut()) else {
            return self.narrowest(meter).map(Some);
        };
        loop {
            let proof = bound.solve(tableau, &self.state, meter)?;
            if proof.least_cost() > bound.most {
                return write_sum(&proof, self.facts).map(|()| None);
            }
            // A sum is not symmetric, so one that stays would void the witnesses.
            let forced = if node.symmetries.is_empty() {
                proof.forced(&self.state, bound.most)
            } else {
                Vec::new()
            };
            if !forced.is_empty() {
                write_sum(&proof, self.facts)?;
                if !self.state.assume(forced.iter().copied(), meter)? {
                    return Ok(None);
                }
            }
            if forced.is_empty() || !bound.relaxation.is_upset(&self.state, &bound.values) {
                let id = bound.relaxation.branching_variable(&self.state, &bound.values);
                return id.map(Some).ok_or(Failure::Refuted);
            }
        }
    }

    /// Of the tightest demand's variables, the one whose choice decides the most.
    fn narrowest(&self, meter: &mut Meter) -> Result<u32, Failure> {
        let (system, state) = (self.system, &self.state);
        let is_free = |&id: &u32| state.is_open(id) && system.is_branched_on(id);
        let candidates: Vec<u32> = match state.tightest_demand(meter)? {
            Some(demand) => state.candidates(demand).collect(),
            None => system.model.ids().filter(is_free).collect(),
        };
        let reach = |&id: &u32| {
            let rows = system.occurrences(!Lit::of(id)).filter(|entry| !state.meets(entry.0));
            rows.map(|entry| state.lacking(entry.0)).sum::<i64>()
        };
        meter.spend(30 * candidates.len())?;
        candidates.into_iter().max_by_key(reach).ok_or(Failure::Refuted)
    }
}

fn denied(path: &[Parent]) -> impl Iterator<Item = Lit> {
    path.iter().map(|parent| !Lit::of(parent.chosen))
}
