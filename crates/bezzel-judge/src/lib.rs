//! The contest problems behind `bezzel judge`, each a thin reader and writer over `bezzel-core`.
//!
//! This crate is internal: it is released in step with the `bezzel` command, and its own interface
//! carries no promise.
#![doc(hidden)]

mod definition;
pub mod export;
pub mod halt;
mod knights;
pub mod own_problem;
pub mod plan;
mod problem;
pub mod program;
mod qkp;
mod queenbl;
mod reader;
mod rng;
pub mod runner;
mod shrink;
mod spot;
pub mod stress;
#[cfg(test)]
mod tests;
mod tokens;

pub use definition::{Facts, Fault, Figure};
pub use problem::{Problem, Solved};

/// Every problem. A new one is a folder and an entry here.
pub const PROBLEMS: &[&dyn Problem] = &[&qkp::Qkp, &queenbl::Queenbl, &knights::Knights];
