//! What is left of a model once some variables are decided.

use super::cube::Cube;
use super::sets::Sets;
use super::{Condition, Lit, Model, Row};
use crate::bit_set::BitSet;
use crate::budget::{Budget, Stop};
use crate::index::{Idx, Var};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Assignment {
    Open,
    Chosen,
    Excluded,
}

/// A model cut from a larger one, and where its pieces came from.
#[derive(Clone, Default)]
pub(crate) struct Submodel {
    pub model: Model,
    /// The larger model's variables that were chosen on the way.
    pub chosen: Vec<Var>,
    pub variable_origin: Vec<Var>,
    /// For each constraint, the number of the larger model's one that it is left of.
    pub constraint_origin: Vec<u32>,
}

impl Submodel {
    /// A choice in this part as one in the larger model.
    pub fn lift(&self, choice: &[Var]) -> Vec<Var> {
        let lifted = choice.iter().map(|&var| self.variable_origin[var]);
        self.chosen.iter().copied().chain(lifted).collect()
    }

    /// `inner`, which was cut from this part, as a part of the larger model.
    pub fn narrow(&self, mut inner: Self) -> Self {
        inner.chosen = self.lift(&inner.chosen);
        inner.variable_origin.iter_mut().for_each(|var| *var = self.variable_origin[*var]);
        inner
            .constraint_origin
            .iter_mut()
            .for_each(|number| *number = self.constraint_origin[*number as usize]);
        inner
    }

    /// Takes over those of the larger model's symmetries that keep what is chosen and what is open.
    pub fn inherit(&mut self, symmetries: &[Vec<Var>]) {
        let Some(len) = symmetries.first().map(Vec::len) else { return };
        let (new_var, chosen) =
            (self.renumbering(len), BitSet::of(len, self.chosen.iter().copied()));
        let keeps = |image: &&Vec<Var>| {
            self.chosen.iter().all(|&var| chosen.contains(image[var]))
                && self.variable_origin.iter().all(|&var| new_var[image[var]] != Var::NONE)
        };
        self.model.symmetries =
            carry_symmetries(symmetries.iter().filter(keeps), &self.variable_origin, &new_var);
    }

    /// For each of the larger model's `len` variables, its number here or [`Var::NONE`].
    pub fn renumbering(&self, len: usize) -> Vec<Var> {
        let mut new_var = vec![Var::NONE; len];
        self.variable_origin.iter().zip(Var::all()).for_each(|(&old, new)| new_var[old] = new);
        new_var
    }
}

/// The members of `set` that have a new number, by that number.
pub(crate) fn renumbered<'a>(set: &'a [Var], new_var: &'a [Var]) -> impl Iterator<Item = Var> + 'a {
    set.iter().map(|&var| new_var[var]).filter(|&var| var != Var::NONE)
}

impl Model {
    /// The rest of the model within `cube`; `None` if that plainly has no legal choice.
    pub(crate) fn restrict(&self, cube: &Cube, budget: &Budget) -> Result<Option<Submodel>, Stop> {
        let mut assignments = vec![Assignment::Excluded; self.len()];
        cube.open.vars().for_each(|var| assignments[var] = Assignment::Open);
        cube.chosen.iter().for_each(|&var| assignments[var] = Assignment::Chosen);
        self.assign(assignments, &[], budget)
    }

    /// The same under `assignments`, and without the elements that are marked as `implied` by others.
    pub(crate) fn assign(
        &self,
        mut assignments: Vec<Assignment>,
        implied: &[bool],
        budget: &Budget,
    ) -> Result<Option<Submodel>, Stop> {
        let mut pace = budget.pace();
        for clique in self.at_most_one.iter() {
            pace.step(clique.len())?;
            match clique.iter().filter(|&&var| assignments[var] == Assignment::Chosen).count() {
                0 => {}
                1 => {
                    for &var in clique {
                        if assignments[var] == Assignment::Open {
                            assignments[var] = Assignment::Excluded;
                        }
                    }
                }
                _ => return Ok(None),
            }
        }

        let assigned =
            |assignment| self.vars().filter(|&var| assignments[var] == assignment).collect();
        let mut part = Submodel {
            chosen: assigned(Assignment::Chosen),
            variable_origin: assigned(Assignment::Open),
            ..Submodel::default()
        };
        let new_var = part.renumbering(self.len());
        let open = |set| renumbered(set, &new_var);
        let is_hit = |set: &[Var]| set.iter().any(|&var| assignments[var] == Assignment::Chosen);

        let model = &mut part.model;
        model.variables = part.variable_origin.iter().map(|&var| self.variables[var]).collect();
        model.at_most_one =
            Sets::with_capacity(self.at_most_one.len(), self.at_most_one.items().len());
        model.at_least_one =
            Sets::with_capacity(self.at_least_one.len(), self.at_least_one.items().len());
        // The origins of each kind of constraint.
        let (mut origins, mut numbers) = ([const { Vec::new() }; 5], 0..);

        for (element, number) in self.at_least_one.iter().zip(&mut numbers) {
            pace.step(element.len())?;
            if implied.get(number as usize) != Some(&true) && !is_hit(element) {
                if !model.at_least_one.push_at_least(1, open(element)) {
                    return Ok(None);
                }
                origins[0].push(number);
            }
        }
        for (clique, number) in self.at_most_one.iter().zip(&mut numbers) {
            pace.step(clique.len())?;
            if model.at_most_one.push_at_least(2, open(clique)) {
                origins[1].push(number);
            }
        }

        // What is left of any other constraint may be of another kind, or may be two sets.
        let elements = model.at_least_one.len();
        let mut note = |model: &Model, number: u32| {
            for (origins, count) in origins.iter_mut().zip(model.constraint_counts()) {
                origins.resize(count, number);
            }
        };
        for (condition, number) in self.conditions.iter().zip(&mut numbers) {
            pace.step(condition.nonzeros())?;
            if is_hit(&condition.any_of) {
                continue;
            }
            let paths = condition.or_clear.iter().filter(|path| !is_hit(path));
            let or_clear: Vec<Vec<Var>> = paths.map(|path| open(path).collect()).collect();
            if or_clear.is_empty() {
                model.at_least_one.push(open(&condition.any_of));
            } else if !or_clear.iter().any(Vec::is_empty) {
                let any_of = open(&condition.any_of).collect();
                model.conditions.push(Condition { any_of, or_clear });
            }
            note(model, number);
        }

        let new = |var: Var| Some(new_var[var]).filter(|&var| var != Var::NONE);
        let is_true = |literal: Lit| {
            let truth =
                if literal.is_negated() { Assignment::Excluded } else { Assignment::Chosen };
            assignments[literal.var()] == truth
        };
        for (clause, number) in self.clauses().zip(&mut numbers) {
            pace.step(10 * clause.clone().count())?;
            if !clause.clone().any(is_true) {
                model.add_clause(
                    clause.filter_map(|literal| Some(literal.moved_to(new(literal.var())?))),
                );
                note(model, number);
            }
        }

        for (row, number) in self.rows.iter().zip(&mut numbers) {
            pace.step(10 * row.terms.len())?;
            let chosen = row.terms.iter().filter(|term| is_true(Lit::of(term.0)));
            let sum: i64 = chosen.map(|term| i64::from(term.1)).sum();
            let terms = row.terms.iter().filter_map(|term| Some((new(term.0)?, term.1))).collect();
            model.add_row(Row { terms, lower: row.lower - sum, upper: row.upper - sum });
            note(model, number);
        }

        if let Some(connection) = &self.connection {
            pace.step(connection.nonzeros())?;
            let left = |literal: Lit| {
                new(literal.var()).map(|var| literal.moved_to(var)).ok_or(is_true(literal))
            };
            let rest = connection.restricted(left);
            if rest.variables().next().is_some() {
                model.connection = Some(rest);
            } else if !rest.holds(|_| false) {
                return Ok(None);
            }
        }

        if model.at_least_one.iter().skip(elements).any(<[Var]>::is_empty) {
            return Ok(None);
        }
        part.constraint_origin = origins.concat();
        part.model.hints = self.hints.narrowed(&part.constraint_origin);
        part.inherit(&self.symmetries);
        Ok(Some(part))
    }
}

/// Symmetries that map the variables `origin` onto themselves, renumbered, each once.
pub(super) fn carry_symmetries<'a>(
    symmetries: impl Iterator<Item = &'a Vec<Var>>,
    origin: &[Var],
    new_var: &[Var],
) -> Vec<Vec<Var>> {
    let carry = |image: &Vec<Var>| origin.iter().map(|&var| new_var[image[var]]).collect();
    let mut carried: Vec<Vec<Var>> = symmetries.map(carry).collect();
    carried.retain(|image| !image.is_sorted());
    carried.sort_unstable();
    carried.dedup();
    carried
}
