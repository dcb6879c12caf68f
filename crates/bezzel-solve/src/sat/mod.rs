//! Models as clauses, and the bridge to a SAT solver.

#[cfg(feature = "sat")]
mod backend;
#[cfg(all(feature = "sat", any(test, target_family = "wasm")))]
mod batsat;
#[cfg(all(feature = "sat", not(target_family = "wasm")))]
mod cadical;
mod cardinality;
mod cnf;
mod connection;
#[cfg(feature = "sat")]
mod cuts;
mod encode;
#[cfg(feature = "sat")]
mod solver;

pub use cnf::Cnf;
#[cfg(feature = "sat")]
pub(crate) use solver::{Outcome, Sat};
