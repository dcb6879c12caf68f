//! Disjoint sets.

use crate::index::{Idx, Var};

/// Union-find, where the root of a set is its least member.
pub struct Forest(Vec<Var>);

impl Forest {
    pub fn new(len: usize) -> Self {
        Self(Var::below(len).collect())
    }

    pub fn root(&mut self, mut var: Var) -> Var {
        while self.0[var] != var {
            self.0[var] = self.0[self.0[var]];
            var = self.0[var];
        }
        var
    }

    pub fn join(&mut self, mut members: impl Iterator<Item = Var>) {
        let Some(mut root) = members.next().map(|first| self.root(first)) else { return };
        for member in members {
            let other = self.root(member);
            self.0[root.max(other)] = root.min(other);
            root = root.min(other);
        }
    }
}
