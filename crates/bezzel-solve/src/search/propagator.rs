//! Constraints that are checked by code of their own, where inequalities would be many or weak.

use crate::index::Var;
use crate::model::{Condition, Connection, Lit};

/// The value of each variable that has one.
pub(super) type Values<'a> = &'a dyn Fn(Var) -> Option<bool>;

/// It keeps no state, so a search has nothing of it to undo.
pub(super) trait Propagator: Sync {
    /// It is asked again whenever one of these gets a value.
    fn watched(&self) -> Vec<Var>;

    /// The literals that the values imply; `None` if the constraint can't hold. It may miss either,
    /// unless all its variables have values.
    fn propagate(&self, values: Values) -> Option<Vec<Lit>>;

    /// Of one call, for the meter.
    fn work(&self) -> usize {
        100
    }
}

/// A condition holds in one of several ways: by a variable, or by a path. The last way is forced.
impl Propagator for Condition {
    fn watched(&self) -> Vec<Var> {
        self.variables().collect()
    }

    fn propagate(&self, values: Values) -> Option<Vec<Lit>> {
        let is_clear = |path: &&Vec<Var>| path.iter().all(|&var| values(var) != Some(true));
        let mut variables = self.any_of.iter().copied().filter(|&var| values(var) != Some(false));
        let mut paths = self.or_clear.iter().filter(is_clear);

        match (variables.next(), paths.next()) {
            (None, None) => None,
            (Some(var), None) if variables.next().is_none() => Some(vec![Lit::of(var)]),
            (None, Some(path)) if paths.next().is_none() => {
                Some(path.iter().map(|&var| !Lit::of(var)).collect())
            }
            _ => Some(Vec::new()),
        }
    }
}

/// A depth-first search from a node that is on, through those that may be. What it does not reach is off,
/// and a node that it can't get round on the way to one that is on is on too (Hopcroft and Tarjan,
/// "Efficient algorithms for graph manipulation", 1973).
impl Propagator for Connection {
    fn watched(&self) -> Vec<Var> {
        self.variables().collect()
    }

    fn propagate(&self, values: Values) -> Option<Vec<Lit>> {
        let value = |literal: Lit| values(literal.var()).map(|value| value != literal.is_negated());
        let states: Vec<Option<bool>> =
            self.nodes.iter().map(|node| node.map_or(Some(true), value)).collect();
        let open = |node: usize| self.nodes[node].filter(|_| states[node].is_none());
        let Some(root) = states.iter().position(|&state| state == Some(true)) else {
            return Some(Vec::new());
        };

        /// A node on the search's path.
        struct Visit<'a> {
            node: usize,
            rest: std::slice::Iter<'a, u32>,
            /// The earliest time of a node that an edge from its subtree leads to.
            low: u32,
            leads_to_one_on: bool,
        }
        let visit = |node: usize, low| {
            let rest = self.neighbours[node as u32].iter();
            Visit { node, rest, low, leads_to_one_on: states[node] == Some(true) }
        };

        // A node that is off counts as reached last of all, and so is never a way round.
        let mut times: Vec<u32> =
            states.iter().map(|&state| if state == Some(false) { u32::MAX } else { 0 }).collect();
        let (mut path, mut now, mut implied) = (vec![visit(root, 1)], 1, Vec::new());
        times[root] = now;
        while let Some(last) = path.last_mut() {
            let is_new = |&&other: &&u32| {
                let time = times[other as usize];
                last.low = if time == 0 { last.low } else { last.low.min(time) };
                time == 0
            };
            if let Some(&next) = last.rest.find(is_new) {
                now += 1;
                times[next as usize] = now;
                path.push(visit(next as usize, now));
            } else if let (Some(child), Some(parent)) = (path.pop(), path.last_mut()) {
                if child.leads_to_one_on && child.low >= times[parent.node] {
                    implied.extend(open(parent.node));
                }
                parent.low = parent.low.min(child.low);
                parent.leads_to_one_on |= child.leads_to_one_on;
            }
        }

        for node in (0..times.len()).filter(|&node| times[node] == 0) {
            implied.push(!open(node)?);
        }
        Some(implied)
    }

    fn work(&self) -> usize {
        100 + 10 * self.nodes.len() + self.nonzeros()
    }
}
