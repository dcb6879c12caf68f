//! Any model as clauses.

use super::cnf::Cnf;
use crate::budget::{Budget, Stop};
use crate::index::Var;
use crate::model::{Lit, Model, Row};

/// A symmetry is broken on this many of the variables that it moves. Later ones seldom decide.
#[cfg(feature = "sat")]
const COMPARED: usize = 48;
/// A torus has thousands.
#[cfg(feature = "sat")]
const MOST_BROKEN: usize = 64;

fn literal(var: &Var) -> i32 {
    var.0 as i32 + 1
}

pub(super) fn signed(own: Lit) -> i32 {
    literal(&own.var()) * if own.is_negated() { -1 } else { 1 }
}

impl<'a> Cnf<'a> {
    /// The model with some more rows, but without its connection.
    pub fn of(model: &Model, more: Vec<Row>, budget: &'a Budget) -> Result<Self, Stop> {
        let mut cnf = Self::new(model.len(), budget)?;
        for clique in model.at_most_one.iter() {
            cnf.at_most_one(clique)?;
        }
        for element in model.at_least_one.iter() {
            cnf.add_element(element)?;
        }

        for condition in &model.conditions {
            let mut clause: Vec<i32> = condition.any_of.iter().map(literal).collect();
            for path in &condition.or_clear {
                clause.push(-cnf.any(path.iter().map(literal))?);
            }
            cnf.add(clause)?;
        }
        for clause in model.clauses() {
            cnf.add(clause.map(signed))?;
        }

        cnf.clique_of = vec![0; model.len()];
        for (clique, number) in model.partition(budget)?.iter().zip(0..) {
            clique.iter().for_each(|&var| cnf.clique_of[var] = number);
        }
        model.rows().iter().cloned().chain(more).try_for_each(|row| cnf.add_row(row))?;
        Ok(cnf)
    }

    /// Keeps of each choice and its images one that is lexicographically greatest (Crawford and others,
    /// "Symmetry-breaking predicates for search problems", 1996).
    #[cfg(feature = "sat")]
    pub(crate) fn break_symmetries(&mut self, model: &Model) -> Result<(), Stop> {
        for image in model.symmetries.iter().take(MOST_BROKEN) {
            let mut is_tied = None;
            for var in model.vars().filter(|&var| image[var] != var).take(COMPARED) {
                let (own, other, next) = (literal(&var), literal(&image[var]), self.fresh());
                for clause in [[own, -other], [own, next], [-other, next]] {
                    self.add(clause.into_iter().chain(is_tied.map(|tied: i32| -tied)))?;
                }
                is_tied = Some(next);
            }
        }
        Ok(())
    }

    /// Rules out the choice, whatever its helpers are. It must be ascending.
    #[cfg(feature = "sat")]
    pub(crate) fn rule_out(
        &mut self,
        model: &Model,
        choice: &[Var],
        has_one_size: bool,
    ) -> Result<(), Stop> {
        // Among choices of one size, none holds another.
        let others = model.vars().filter(|var| {
            !has_one_size
                && !model.variables[*var].is_helper()
                && choice.binary_search(var).is_err()
        });
        self.add(choice.iter().map(|var| -literal(var)).chain(others.map(|var| literal(&var))))
    }

    /// Keeps only the choices within the cube.
    #[cfg(feature = "sat")]
    pub(crate) fn keep_to(&mut self, model: &Model, cube: &crate::model::Cube) -> Result<(), Stop> {
        let chosen = crate::bit_set::BitSet::of(model.len(), cube.chosen.iter().copied());
        let mut decided = model.vars().filter(|&var| !cube.open.contains(var));
        decided.try_for_each(|var| {
            self.add([if chosen.contains(var) { literal(&var) } else { -literal(&var) }])
        })
    }

    pub(crate) fn add_element(&mut self, element: &[Var]) -> Result<(), Stop> {
        self.add(element.iter().map(literal))
    }

    fn at_most_one(&mut self, clique: &[Var]) -> Result<(), Stop> {
        let mut members = clique.iter().map(literal);
        if clique.len() <= self.budget.tuning.most_pairwise {
            while let Some(member) = members.next() {
                members.clone().try_for_each(|other| self.add([-member, -other]))?;
            }
        } else if let Some(first) = members.next() {
            members.try_fold(first, |earlier, member| {
                self.add([-earlier, -member])?;
                self.any([earlier, member].into_iter())
            })?;
        }
        Ok(())
    }

    pub(crate) fn add_row(&mut self, row: Row) -> Result<(), Stop> {
        let Row { terms, lower, upper } = row.simplified();
        // Counting cliques in place of their members lets the solver see that pigeons need holes.
        let mut classes: Vec<_> =
            terms.iter().map(|term| (self.clique_of[term.0], term.1, literal(&term.0))).collect();
        classes.sort_unstable();

        let (mut plus, mut minus) = (Vec::new(), Vec::new());
        for members in classes.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (used, coefficient) =
                (self.any(members.iter().map(|member| member.2))?, members[0].1);
            (if coefficient > 0 { &mut plus } else { &mut minus })
                .push((used, u64::from(coefficient.unsigned_abs())));
        }

        if lower > upper {
            return self.add([]);
        } else if self.difference_within([&plus, &minus], lower..=upper)? {
            return Ok(());
        }
        // A negative term is its coefficient plus a positive term on the negation.
        let shift = minus.iter().map(|term| term.1 as i64).sum::<i64>();
        plus.extend(minus.into_iter().map(|(used, weight)| (-used, weight)));
        match u64::try_from(upper + shift) {
            Ok(upper) => self.sum_within(&plus, (lower + shift).max(0) as u64..=upper),
            Err(_) => self.add([]),
        }
    }
}
