//! A SAT solver as an engine. For an optimum it is asked for a better choice until there is none, and for
//! anything else each choice is ruled out before it is asked for the next.

use std::cell::Cell;

use super::one_by_one::{self, Enumerator};
use super::solver::{Found, Goal, Solver, Task};
use crate::budget::{Budget, Stop};
use crate::model::{Cube, Model, Sense, Sets};
use crate::parallel::Meter;
use crate::sat::{Cnf, Outcome, Sat};
use crate::search::Visitor;
use crate::work::{Incumbent, Job, Tree};

/// In a race it gives up a count after so many choices: each makes the next slower to find.
const MOST_COUNTED: usize = 2000;

pub(crate) struct Clauses<'a>(Task<'a>);

impl<'a> Solver<'a> for Clauses<'a> {
    fn new(task: Task<'a>, _: &Budget) -> Result<Option<Self>, Stop> {
        Ok(Some(Self(task)))
    }

    async fn run(&self, job: &Job<'_>, meter: &mut Meter<'_>) -> Result<Found, Stop> {
        match self.0.incumbent() {
            Some(incumbent) => optimize(self.0.model, incumbent, meter).await.map(Found::from),
            None => one_by_one::run(self, self.0, job, meter).await,
        }
    }
}

impl Enumerator for Clauses<'_> {
    fn tree(&self) -> Option<&dyn Tree> {
        None
    }

    async fn visit(
        &self,
        cube: &Cube,
        visitor: Visitor<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let Task { model, goal, forced, .. } = self.0;
        let filter = self.0.filter().expect("an optimum is not found one choice at a time");
        let mut cnf = Cnf::of(model, filter.rows(model), meter.budget)?;
        cnf.keep_to(model, cube)?;
        if let Goal::Find { .. } = goal {
            cnf.break_symmetries(model)?;
        }

        let may_give_up = forced.is_none() && matches!(goal, Goal::Count(_));
        let (mut sat, mut found) = (Sat::new(meter, &|| false)?, 0);
        while let Outcome::Choice(mut choice) = solve(&mut sat, &mut cnf, model).await? {
            found += 1;
            if may_give_up && found > MOST_COUNTED {
                return Err(Stop::GaveUp);
            }

            choice.retain(|&var| !model.variables[var].is_helper());
            visitor(&choice, sat.meter())?;
            cnf.rule_out(model, &choice, filter.least() == filter.most())?;
        }
        Ok(())
    }
}

/// The solver is asked again until its choice meets the model's connection too.
async fn solve<'a, 'm: 'a>(
    sat: &mut Sat<'a, 'm>,
    cnf: &mut Cnf<'_>,
    model: &Model,
) -> Result<Outcome, Stop> {
    loop {
        match sat.solve(cnf).await? {
            Outcome::Choice(choice) if cnf.cut_off(model, &choice, sat.meter())? => {}
            outcome => return Ok(outcome),
        }
    }
}

async fn optimize(
    model: &Model,
    incumbent: &Incumbent<'_>,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let budget = meter.budget;
    let mut cnf = Cnf::of(model, Vec::new(), budget)?;
    cnf.break_symmetries(model)?;

    let cutoff = Cell::new(i64::MAX);
    let is_outdated = || incumbent.cutoff() < cutoff.get() || incumbent.is_settled();
    let mut sat = Sat::new(meter, &is_outdated)?;
    while !incumbent.is_settled() {
        cutoff.set(incumbent.cutoff());
        let most = cutoff.get() - 1;

        // A packing that must use every clique of a partition needs no counter to say so.
        let is_at_bound = model.sense() == Some(Sense::Most) && most == incumbent.lower_bound();
        let tight = if is_at_bound {
            model.tight_cliques(-most as usize, budget)?
        } else {
            Sets::default()
        };
        tight.iter().try_for_each(|clique| cnf.add_element(clique))?;
        if tight.is_empty() {
            model.cost_rows(most).into_iter().try_for_each(|row| cnf.add_row(row))?;
        }

        match solve(&mut sat, &mut cnf, model).await? {
            Outcome::Choice(choice) => incumbent.offer(&choice),
            Outcome::NoChoice => incumbent.raise_lower_bound(cutoff.get()),
            Outcome::Outdated => {}
        }
    }
    Ok(())
}
