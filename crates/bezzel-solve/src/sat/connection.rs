//! A connection as clauses, all at once, as a file needs them.

use super::cnf::Cnf;
use super::encode::signed;
use crate::budget::Stop;
use crate::model::Connection;

impl Cnf<'_> {
    /// Each node that is on is reached from one root, in no more than so many `rounds`.
    pub fn add_connection(&mut self, connection: &Connection, rounds: usize) -> Result<(), Stop> {
        let mut reached = vec![None; connection.nodes.len()];
        let mut has_root = None;
        for round in 0..=rounds.min(connection.nodes.len().saturating_sub(1)) {
            let before = reached.clone();
            for (node, neighbours) in connection.neighbours.iter().enumerate() {
                let own = self.fresh();
                reached[node] = Some(own);
                connection.nodes[node]
                    .map_or(Ok(()), |literal| self.add([-own, signed(literal)]))?;

                if round > 0 {
                    let sources = neighbours.iter().map(|&other| other as usize).chain([node]);
                    self.add(sources.filter_map(|source| before[source]).chain([-own]))?;
                } else {
                    has_root.map_or(Ok(()), |earlier: i32| self.add([-own, -earlier]))?;
                    has_root = Some(self.any(has_root.into_iter().chain([own]))?);
                }
            }
        }

        for (node, reached) in connection.nodes.iter().zip(reached) {
            self.add(node.map(|literal| -signed(literal)).into_iter().chain(reached))?;
        }
        Ok(())
    }
}
