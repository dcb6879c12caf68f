//! The command, run as its users run it.

mod boards;
mod contest;
mod counts;
mod docs;
mod run;
mod search;
mod verify;
