//! The command, run as its users run it.

mod boards;
mod checkpoints;
mod contest;
mod counts;
mod docs;
mod exports;
mod files;
mod given;
mod kit;
mod limits;
mod literature;
mod output;
mod own_problem;
mod pictures;
mod proofs;
mod protocols;
mod puzzles;
mod rules;
mod run;
mod search;
mod sources;
mod starts;
mod stress;
mod traps;
mod verify;
mod web;
