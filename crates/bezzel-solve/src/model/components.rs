//! The parts of a model that share no constraint.

use super::forest::Forest;
use super::restrict::{Submodel, carry_symmetries, renumbered};
use super::{Condition, Connection, Lit, Model, Row};
use crate::budget::{Budget, Reservation, Stop};
use crate::index::{Idx, Var};

/// Its vectors' headers and least sizes, and an incumbent for it.
const BYTES_PER_COMPONENT: usize = 1500;

pub(crate) struct Components<'a> {
    /// Smallest first.
    pub parts: Vec<Submodel>,
    /// The variables that are in no constraint.
    pub free: Vec<Var>,
    _memory: Reservation<'a>,
}

impl Model {
    /// The forest that the constraints join, and for each variable whether it is in a constraint.
    fn forest(&self, budget: &Budget) -> Result<(Forest, Vec<bool>), Stop> {
        let (mut forest, mut pace) = (Forest::new(self.len()), budget.pace());
        let mut is_constrained = vec![false; self.len()];
        let mut mark = |var: &Var| is_constrained[*var] = true;
        for set in self.at_most_one.iter().chain(self.at_least_one.iter()) {
            forest.join(set.iter().copied().inspect(&mut mark));
            pace.step(set.len())?;
        }
        for condition in &self.conditions {
            forest.join(condition.variables().inspect(&mut mark));
            pace.step(condition.nonzeros())?;
        }
        for clause in self.clauses() {
            forest.join(clause.clone().map(Lit::var).inspect(&mut mark));
            pace.step(clause.count())?;
        }
        for row in &self.rows {
            forest.join(row.terms.iter().map(|term| term.0).inspect(&mut mark));
            pace.step(row.terms.len())?;
        }
        forest.join(self.connection.iter().flat_map(Connection::variables).inspect(&mut mark));
        Ok((forest, is_constrained))
    }

    pub(crate) fn is_connected(&self, budget: &Budget) -> Result<bool, Stop> {
        let mut forest = self.forest(budget)?.0;
        Ok(self.vars().all(|var| forest.root(var) == Var(0)))
    }

    /// The model must have no empty set, as after [`Model::restrict`].
    pub(crate) fn components<'a>(&self, budget: &'a Budget) -> Result<Components<'a>, Stop> {
        let ((mut forest, is_constrained), mut pace) = (self.forest(budget)?, budget.pace());
        let mut memory = budget.reserve(0)?;
        let (mut parts, mut free) = (Vec::<Submodel>::new(), Vec::new());
        let (mut part_of, mut new_var) =
            (vec![usize::MAX; self.len()], vec![Var::NONE; self.len()]);

        for var in self.vars() {
            if !is_constrained[var] {
                free.push(var);
                continue;
            }
            let root = forest.root(var);
            if root == var {
                pace.step(100)?;
                memory.cover(BYTES_PER_COMPONENT * parts.len())?;
                part_of[var] = parts.len();
                parts.push(Submodel::default());
            }
            part_of[var] = part_of[root];
            let part = &mut parts[part_of[var]];
            new_var[var] = Var::new(part.variable_origin.len());
            part.variable_origin.push(var);
            part.model.variables.push(self.variables[var]);
        }

        let mut items = vec![[0; 2]; parts.len()];
        let elements = self.at_least_one.iter().map(|set| (0, set));
        for (kind, set) in elements.chain(self.at_most_one.iter().map(|set| (1, set))) {
            items[part_of[set[0]]][kind] += set.len();
            pace.step(0)?;
        }
        for (part, [in_elements, in_cliques]) in parts.iter_mut().zip(items) {
            part.model.at_least_one.reserve(in_elements);
            part.model.at_most_one.reserve(in_cliques);
        }

        // Each constraint goes to the part of its first variable, in the order of their numbers.
        let mut numbers = 0..;
        for (element, number) in self.at_least_one.iter().zip(&mut numbers) {
            pace.step(element.len())?;
            let part = &mut parts[part_of[element[0]]];
            part.model.at_least_one.push(renumbered(element, &new_var));
            part.constraint_origin.push(number);
        }
        for (clique, number) in self.at_most_one.iter().zip(&mut numbers) {
            pace.step(clique.len())?;
            let part = &mut parts[part_of[clique[0]]];
            part.model.at_most_one.push(renumbered(clique, &new_var));
            part.constraint_origin.push(number);
        }
        for (condition, number) in self.conditions.iter().zip(&mut numbers) {
            pace.step(condition.nonzeros())?;
            let carry = |set: &Vec<Var>| renumbered(set, &new_var).collect();
            let part = &mut parts[part_of[condition.or_clear[0][0]]];
            part.model.conditions.push(Condition {
                any_of: carry(&condition.any_of),
                or_clear: condition.or_clear.iter().map(carry).collect(),
            });
            part.constraint_origin.push(number);
        }
        for (codes, number) in self.clauses.iter().zip(&mut numbers) {
            pace.step(codes.len())?;
            let carry = |&code: &u32| Lit(code).moved_to(new_var[Lit(code).var()]).0;
            let part = &mut parts[part_of[Lit(codes[0]).var()]];
            part.model.clauses.push(codes.iter().map(carry));
            part.constraint_origin.push(number);
        }
        for (row, number) in self.rows.iter().zip(&mut numbers) {
            pace.step(row.terms.len())?;
            let terms = row.terms.iter().map(|term| (new_var[term.0], term.1)).collect();
            let part = &mut parts[part_of[row.terms[0].0]];
            part.model.rows.push(Row { terms, ..*row });
            part.constraint_origin.push(number);
        }

        if let Some(connection) = &self.connection
            && let Some(first) = connection.variables().next()
        {
            parts[part_of[first]].model.connection = Some(connection.renamed(|var| new_var[var]));
        }

        for (index, part) in parts.iter_mut().enumerate() {
            part.model.hints = self.hints.narrowed(&part.constraint_origin);
            let origin = &part.variable_origin;
            let stays = |image: &&Vec<Var>| origin.iter().all(|&var| part_of[image[var]] == index);
            part.model.symmetries =
                carry_symmetries(self.symmetries.iter().filter(stays), origin, &new_var);
        }

        parts.sort_by_cached_key(|part| part.model.len());
        Ok(Components { parts, free, _memory: memory })
    }
}
