//! A connection for our own solver, which gets only the clauses that one of its choices has broken.

use super::cnf::Cnf;
use super::encode::signed;
use crate::bit_set::BitSet;
use crate::budget::Stop;
use crate::index::Var;
use crate::model::{Connection, Lit, Model};
use crate::parallel::Meter;

impl Cnf<'_> {
    /// If the choice falls into several groups, it says of each that a node which cuts it off from the
    /// next must be on. Returns whether it added any clause.
    pub(crate) fn cut_off(
        &mut self,
        model: &Model,
        choice: &[Var],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Some(connection) = &model.connection else { return Ok(false) };
        let chosen = BitSet::of(model.len(), choice.iter().copied());
        let groups = connection.groups(&connection.are_on(|var| chosen.contains(var)));
        if groups.len() <= 1 {
            return Ok(false);
        }

        for (group, next) in groups.iter().zip(groups.iter().cycle().skip(1)) {
            meter.spend(10 * connection.nonzeros() + 4 * model.at_least_one.items().len())?;
            let (cut, sides) = least_cut(connection, group, next[0]);
            let mut clause: Vec<i32> = literals(connection, &cut).map(signed).collect();

            // It need not ask whether a side has a node on, if the side and the cut hold a whole element.
            for side in sides {
                let plain = literals(connection, &side).chain(literals(connection, &cut));
                let plain = plain.filter(|literal| !literal.is_negated()).map(Lit::var);
                let within = BitSet::of(model.len(), plain);
                let is_within = |element: &[Var]| element.iter().all(|&var| within.contains(var));
                if !model.at_least_one.iter().any(is_within) {
                    clause.extend(literals(connection, &side[..1]).map(|literal| -signed(literal)));
                }
            }
            self.add(clause)?;
        }
        Ok(true)
    }
}

fn literals(connection: &Connection, nodes: &[u32]) -> impl Iterator<Item = Lit> {
    nodes.iter().filter_map(|&node| connection.nodes[node as usize])
}

/// Those of a group's neighbours that it takes to cut it off from another node (Fischetti and others,
/// "Thinning out Steiner trees", 2017). With them come the two sides, each with a node that is on first.
fn least_cut(connection: &Connection, group: &[u32], other: u32) -> (Vec<u32>, [Vec<u32>; 2]) {
    let around = |nodes: &[u32]| {
        nodes.iter().flat_map(|&node| &connection.neighbours[node]).copied().collect::<Vec<_>>()
    };
    let without = |nodes: &[u32]| {
        let mut is_left = vec![true; connection.nodes.len()];
        nodes.iter().for_each(|&node| is_left[node as usize] = false);
        is_left
    };

    let far = connection.flood(other, &mut without(&around(group)));
    let (mut cut, is_not_far) = (around(&far), without(&far));
    cut.retain(|&node| is_not_far[node as usize]);
    cut.sort_unstable();
    cut.dedup();

    let near = connection.flood(group[0], &mut without(&cut));
    (cut, [near, far])
}
