//! A cheap certificate as a proof of one leaf: a sum of inequalities that the goal can't meet.

use std::io;

use super::facts::Facts;
use super::inequality::Inequality;
use crate::bounds::Certificate;
use crate::index::{Idx, Var};
use crate::model::Lit;
use crate::search::{State, System};

/// The checker copies a sum to add to it, so a long one is added up in runs of this length.
const RUN: usize = 64;

/// Whether the sum is broken by what is decided at the root.
fn is_broken<'a>(
    weighted: impl Iterator<Item = (&'a Inequality, u64)>,
    root: &State,
    len: usize,
) -> bool {
    let (mut coefficients, mut degree) = (vec![0i128; len], 0i128);
    for (row, weight) in weighted {
        degree += i128::from(weight) * i128::from(row.degree);
        for &(literal, size) in &row.terms {
            let size = i128::from(weight) * i128::from(size);
            let (gain, rest) = if literal.is_negated() { (-size, size) } else { (size, 0) };
            coefficients[literal.var()] += gain;
            degree -= rest;
        }
    }
    let at_best = coefficients.iter().zip(Var::all()).filter(|&(&coefficient, var)| {
        root.holds(Lit::of(var)) || (coefficient > 0 && root.is_open(var))
    });
    at_best.map(|term| term.0).sum::<i128>() < degree
}

/// An at-most-one of the formula that holds all of the clique.
fn stated(clique: &[Var], facts: &Facts, system: &System) -> Option<usize> {
    let holds_all = |row: &Inequality| {
        let has = |&var: &Var| row.terms.binary_search(&(!Lit::of(var), 1)).is_ok();
        clique.iter().all(has) && row.is_at_most_one()
    };
    let rows = system.occurrences(!Lit::of(clique[0])).map(|entry| entry.0 as usize);
    rows.into_iter().find(|&row| holds_all(&facts.inequalities[row]))
}

/// Writes the sum if it refutes the goal, and says whether it did. The certificate's cliques are of
/// variables, and its elements are places among the inequalities.
pub(super) fn refutes(
    certificate: &Certificate,
    facts: &mut Facts,
    system: &System,
    root: &State,
) -> io::Result<bool> {
    let (mut cliques, mut weights, mut capacity) = (Vec::new(), Vec::new(), 1);
    let vars = |clique: &[u32]| clique.iter().copied().map(Var).collect::<Vec<_>>();
    match certificate {
        Certificate::Cliques(all) => cliques.extend(all.iter().map(|clique| (vars(clique), 1))),
        Certificate::Flow { cliques: all, amounts } => cliques
            .extend(all.iter().zip(amounts).map(|(clique, &amount)| (vars(clique), amount.into()))),
        Certificate::Elements(elements) => {
            weights.extend(elements.iter().map(|&at| (at as usize, 1)))
        }
        Certificate::Weights { weights: all, capacity: most } => {
            weights.extend(all.iter().map(|&(at, weight)| (at as usize, weight)));
            capacity = (*most).max(1);
        }
    }

    let Some(goal) = facts.goal else { return Ok(false) };
    weights.push((goal, capacity));
    cliques.retain(|clique| clique.0.len() > 1);
    let wanted: Vec<_> =
        cliques.iter().map(|clique| (Inequality::at_most_one(&clique.0), clique.1)).collect();
    let known = weights.iter().map(|&(at, weight)| (&facts.inequalities[at], weight));
    if !is_broken(
        known.chain(wanted.iter().map(|row| (&row.0, row.1))),
        root,
        facts.log.variables(),
    ) {
        return Ok(false);
    }

    for (clique, weight) in &cliques {
        let at = stated(clique, facts, system).map_or_else(|| facts.derive_clique(clique), Ok)?;
        weights.push((at, *weight));
    }

    let mut addends: Vec<_> =
        weights.iter().map(|&(at, weight)| (facts.numbers[at], weight)).collect();
    addends.retain(|addend| addend.1 > 0);
    loop {
        let sums = addends.chunks(RUN).map(|run| Ok((facts.log.sum(run.iter().copied(), 1)?, 1)));
        addends = sums.collect::<io::Result<_>>()?;
        if addends.len() == 1 {
            return Ok(true);
        }
    }
}
