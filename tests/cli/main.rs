//! The command, run as its users run it.

mod contest;
mod run;
mod verify;
