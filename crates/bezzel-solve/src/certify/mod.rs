//! Proofs for VeriPB that a formula has no solution, or none better than a given one.
//!
//! The fast engines have found the answer already. This only has to derive it again, from the formula
//! as the checker reads it (Gocht, McCreesh and Nordström, "An auditable constraint programming
//! solver", 2022).

mod certificate;
mod cliques;
mod facts;
mod failure;
mod inequality;
mod log;
mod partitions;
mod search;

use std::io::Write;

use cliques::Cliques;
use facts::Facts;
pub use failure::Failure;
pub use inequality::Inequality;
use log::Log;
use search::{Bound, Search};

use crate::bounds::Certificate;
use crate::budget::Budget;
use crate::cube::Cube;
use crate::model::{Lit, Model, Sense};
use crate::parallel::Meter;
use crate::propagate::State;
use crate::simplex;

/// Rounds of cliques that are added to the root's relaxation.
const ROUNDS_OF_CUTS: usize = 12;

pub struct Formula {
    pub names: Vec<String>,
    /// So many variables come first. Once they are decided, propagation decides the others.
    pub choices: usize,
    /// In the order of the checker's file.
    pub inequalities: Vec<Inequality>,
    /// Permutations of the variables that make a group with the identity. Those that are no symmetry are dropped.
    pub symmetries: Vec<Vec<u32>>,
}

/// What is to be proved. A solution is given by the choices that it makes true.
pub enum Claim {
    /// This solution has the objective `value`, and none meets the inequality that says `better`.
    Optimum {
        chosen: Vec<u32>,
        value: i64,
        better: Inequality,
    },
    Solution(Vec<u32>),
    /// There is none. The sense says whether its size is likelier to be too large or too small.
    Infeasible(Sense),
}

/// Streams the proof to `out`. The `certificate` names variables, and inequalities by their places from 0.
pub fn prove(
    Formula { names, choices, inequalities, symmetries }: Formula,
    claim: Claim,
    certificate: Option<&Certificate>,
    out: &mut dyn Write,
    budget: &Budget,
) -> Result<(), Failure> {
    let log = Log::open(out, names, inequalities.len())?;
    let numbers = (1..log.next).collect();
    let mut facts = Facts { log, inequalities, numbers, goal: None, choices, symmetries };
    let literals = |chosen: &[u32]| {
        let mut literals: Vec<Lit> = (0..choices as u32).map(|id| !Lit::of(id)).collect();
        chosen.iter().for_each(|&id| literals[id as usize] = Lit::of(id));
        literals.into_iter()
    };
    let conclusion = match claim {
        Claim::Solution(chosen) => {
            facts.log.solution(literals(&chosen))?;
            return Ok(facts.log.close("SAT")?);
        }
        Claim::Optimum { chosen, value, better } => {
            facts.log.comment("The best placement. From here on, a better one is assumed.")?;
            let number = facts.log.best_solution(literals(&chosen))?;
            facts.goal = Some(facts.add(better, number));
            format!("BOUNDS {value} {value}")
        }
        Claim::Infeasible(sense) => {
            let rows = facts.inequalities.iter().enumerate().rev();
            let sizes = rows.filter(|(_, row)| row.counts(sense == Sense::Fewest));
            facts.goal = sizes.max_by_key(|(_, row)| row.terms.len()).map(|(at, _)| at);
            "UNSAT".to_owned()
        }
    };
    refute(&mut facts, certificate, &mut Meter::new(budget))?;
    facts.log.by_propagation(&Inequality::at_least(1, []))?;
    Ok(facts.log.close(&conclusion)?)
}

/// Derives until propagation alone finds a conflict.
fn refute(
    facts: &mut Facts,
    certificate: Option<&Certificate>,
    meter: &mut Meter,
) -> Result<(), Failure> {
    let (model, budget) = (&facts.variables(), meter.budget);
    let whole = Cube::whole(model.len());
    {
        let system = facts.system(model, budget)?;
        let Some(root) = State::within(&system, &whole, meter)? else { return Ok(()) };
        if let Some(certificate) = certificate
            && certificate::refutes(certificate, facts, &system, &root)?
        {
            return Ok(());
        }
    }
    facts.log.comment("Consequences of the formula that shorten the search.")?;
    facts.check_symmetries(budget)?;
    facts.trade_goal()?;
    let relaxes = match tighten(facts, model, meter)? {
        Root::Refuted => return Ok(()),
        Root::Near => !partitions::are_lines_tight(facts, budget)?,
        Root::Far => false,
    };
    if !relaxes {
        partitions::restate_demands(facts, budget)?;
    }
    facts.log.comment("The search.")?;
    let system = &facts.system(model, budget)?;
    let Some(state) = State::within(system, &whole, meter)? else { return Ok(()) };
    let bound = relaxes.then(|| Bound::new(facts, system));
    Search { facts, system, state, bound }.run(meter)
}

/// How the relaxation's bound at the root stands to the goal.
enum Root {
    Refuted,
    Near,
    /// It is off by a factor of two, or too large to solve. It would cost more than it prunes.
    Far,
}

/// Derives cliques for as long as they cut off the relaxation's solution.
fn tighten(facts: &mut Facts, model: &Model, meter: &mut Meter) -> Result<Root, Failure> {
    let budget = meter.budget;
    let mut cliques = Cliques::of(facts, budget)?;
    cliques.cover_pairs(facts, meter)?;
    if !simplex::supports(model, budget) {
        return Ok(Root::Far);
    }
    let mut last = None;
    for _ in 0..ROUNDS_OF_CUTS {
        let system = facts.system(model, budget)?;
        let Some(state) = State::within(&system, &Cube::whole(model.len()), meter)? else {
            return Ok(Root::Refuted);
        };
        let mut bound = Bound::new(facts, &system);
        let mut tableau = bound.tableau();
        let proof = bound.solve(&mut tableau, &state, meter)?;
        let (least, most) = (proof.least_cost(), bound.most);
        if least > most {
            return search::write_sum(&proof, facts).map(|()| Root::Refuted);
        } else if least.abs().max(most.abs()) > 2 * least.abs().min(most.abs()) {
            return Ok(Root::Far);
        }
        let has_stalled =
            last.replace(tableau.objective).is_some_and(|last| tableau.objective < last + 0.01);
        if has_stalled || !cliques.separate(&bound.values, facts, meter)? {
            break;
        }
    }
    Ok(Root::Near)
}
