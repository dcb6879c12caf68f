//! Why there is no proof.

use std::io;

use crate::budget::Stop;

#[derive(Debug)]
pub enum Failure {
    Stopped(Stop),
    Write(io::Error),
    /// The search met a solution that the claim rules out.
    Refuted,
}

impl From<Stop> for Failure {
    fn from(why: Stop) -> Self {
        Self::Stopped(why)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}
