//! The choices that a symmetry leaves as they are, as a model whose variables are its orbits.

use std::collections::BTreeSet;

use super::cube::Cube;
use super::{Condition, Model, Row, Variable};
use crate::budget::{Budget, Stop};
use crate::index::{Idx, Var};

/// A set on its own in a tree.
const BYTES_PER_SET: usize = 64;

impl Model {
    /// With the first variable of each orbit; `None` if there is plainly no such choice. The permutation
    /// leaves each helper in its place.
    pub fn quotient(
        &self,
        image: &[Var],
        budget: &Budget,
    ) -> Result<Option<(Self, Vec<Var>)>, Stop> {
        let (mut orbit_of, mut variables) = (vec![Var::NONE; self.len()], Vec::new());
        let mut firsts = Vec::new();
        for first in self.vars() {
            if orbit_of[first] != Var::NONE {
                continue;
            }
            let (mut var, mut orbit) =
                (first, Variable { weight: 0, cost: 0, ..self.variables[first] });
            while orbit_of[var] == Var::NONE {
                orbit_of[var] = Var::new(variables.len());
                orbit.weight += self.variables[var].weight;
                orbit.cost += self.variables[var].cost;
                var = image[var];
            }
            variables.push(orbit);
            firsts.push(first);
        }

        let sorted = |set: &[Var]| {
            let mut orbits: Vec<Var> = set.iter().map(|&var| orbit_of[var]).collect();
            orbits.sort_unstable();
            orbits
        };
        let orbits = |set: &[Var]| {
            let mut orbits = sorted(set);
            orbits.dedup();
            orbits
        };

        let (mut pace, mut excluded) = (budget.pace(), Vec::new());
        let _memory = budget.reserve(
            2 * self.copy_bytes()
                + BYTES_PER_SET * (self.at_most_one.len() + self.at_least_one.len()),
        )?;
        let mut distinct = |sets: &mut dyn Iterator<Item = &[Var]>| {
            let mut distinct = BTreeSet::new();
            for set in sets {
                pace.step(50 + 10 * set.len())?;
                distinct.insert(orbits(set));
            }
            Ok(distinct)
        };

        let mut model = Self {
            variables,
            at_most_one: distinct(&mut self.at_most_one.iter())?.into_iter().collect(),
            at_least_one: distinct(&mut self.at_least_one.iter())?.into_iter().collect(),
            connection: self
                .connection
                .as_ref()
                .map(|connection| connection.renamed(|var| orbit_of[var])),
            hints: self.hints.without_targets(),
            ..Self::default()
        };
        for clique in self.at_most_one.iter() {
            pace.step(10 * clique.len())?;
            // An orbit with two members in one clique conflicts with itself.
            let members = sorted(clique);
            excluded
                .extend(members.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]));
        }

        for condition in &self.conditions {
            pace.step(10 * condition.nonzeros())?;
            model.conditions.push(Condition {
                any_of: orbits(&condition.any_of),
                or_clear: condition.or_clear.iter().map(|path| orbits(path)).collect(),
            });
        }
        for clause in self.clauses() {
            pace.step(10 * clause.clone().count())?;
            model.add_clause(clause.map(|literal| literal.moved_to(orbit_of[literal.var()])));
        }
        for row in &self.rows {
            pace.step(10 * row.terms.len())?;
            let terms = row.terms.iter().map(|term| (orbit_of[term.0], term.1)).collect();
            model.add_row(Row { terms, ..*row });
        }

        let rest = model.restrict(&Cube::without(model.len(), excluded), budget)?;
        let first = |&orbit: &Var| firsts[orbit];
        Ok(rest.map(|rest| (rest.model, rest.variable_origin.iter().map(first).collect())))
    }
}
