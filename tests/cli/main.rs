//! The command, run as its users run it.

mod boards;
mod checkpoints;
mod contest;
mod counts;
mod docs;
mod kit;
mod limits;
mod output;
mod proofs;
mod puzzles;
mod rules;
mod run;
mod search;
mod starts;
mod stress;
mod verify;
