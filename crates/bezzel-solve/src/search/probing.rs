//! Failed-literal probing: each free variable is chosen on trial, and one that leads to a conflict at once is
//! left out for the whole subtree.
//!
//! Propagation seldom sees that one more choice would take the last reason for an earlier one away. The search
//! would then try that choice again at every node below, and count it in every bound.

use super::state::State;
use crate::budget::Stop;
use crate::index::{Idx, Var};
use crate::model::Lit;
use crate::parallel::Meter;

/// It pays for as long as one trial in so many fails.
const TRIALS_PER_FAILURE: i64 = 8;
const MOST_CREDIT: i64 = 10_000;

#[derive(Default)]
pub(super) struct Prober {
    /// In trials. It rises with each failure. While it is below zero there is no probing, and each node adds one.
    credit: i64,
}

impl Prober {
    /// Says whether the node lives.
    pub fn probe(&mut self, state: &mut State, meter: &mut Meter) -> Result<bool, Stop> {
        if self.credit < 0 {
            self.credit += 1;
            return Ok(true);
        }

        for var in Var::below(state.system.model.len()) {
            if !state.is_free(var) {
                continue;
            }
            let mark = state.mark();
            let holds = state.assume([Lit::of(var)], meter)?;
            state.undo_to(mark);

            self.credit =
                (self.credit - 1 + if holds { 0 } else { TRIALS_PER_FAILURE }).min(MOST_CREDIT);
            if !holds && !state.assume([!Lit::of(var)], meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
