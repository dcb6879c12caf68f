//! Why a test ends with no verdict on the contestant's program.

use std::io;
use std::process::Command;
use std::time::Duration;

use bezzel_core::Error;

use crate::runner::{Ending, Limits, Run, Runner};

pub enum Halt {
    Cancelled,
    Refused(Box<Refusal>),
}

pub struct Refusal {
    pub error: Error,
    /// What a compiler or one of the setter's programs said.
    pub said: Vec<u8>,
    /// The input on which it failed.
    pub input: Option<Vec<u8>>,
}

pub(crate) type Outcome<T> = Result<T, Halt>;

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::saying(error, Vec::new(), None)
    }
}

impl Halt {
    pub(crate) fn saying(error: Error, said: Vec<u8>, input: Option<&[u8]>) -> Self {
        Self::Refused(Box::new(Refusal { error, said, input: input.map(<[u8]>::to_vec) }))
    }
}

pub(crate) fn no_temporary_file(error: io::Error) -> Error {
    Error::new(format!("can't write to the temporary folder: {error}"))
}

/// For programs that are not on trial. They only have to end, and to leave the machine usable.
pub(crate) fn generous(time: Duration) -> Limits {
    Limits::new(time, 4 << 30, 256 << 20)
}

/// Runs a compiler or one of the setter's programs, which is called `who`.
pub(crate) fn run_trusted(
    runner: &mut Runner,
    who: &str,
    command: Command,
    input: &[u8],
    limits: &Limits,
) -> Outcome<Run> {
    let name = command.get_program().display().to_string();
    let run = runner.run(command, input, None, limits).map_err(|error| {
        Error::new(match error.kind() {
            io::ErrorKind::NotFound => format!("can't start {who}: there is no `{name}`"),
            _ => format!("can't start {who}, `{name}`: {error}"),
        })
    })?;
    if run.ending == Ending::Cancelled { Err(Halt::Cancelled) } else { Ok(run) }
}
