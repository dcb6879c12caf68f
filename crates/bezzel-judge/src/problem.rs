//! What a contest problem is to the kit.

use bezzel_core::{Answer, Board, Error, Options, Question, Status};

use crate::reader::Reader;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// What a problem's folder provides.
pub(crate) trait Definition: Sync {
    type Input;
    const NAME: &str;
    /// The input and output files, if the contest used files.
    const FILES: Option<(&str, &str)> = None;

    fn read(reader: &mut Reader) -> Result<Self::Input>;
    fn solve(input: &Self::Input) -> Result<String>;
}

pub struct Solved {
    pub output: String,
    pub warnings: Vec<Error>,
}

/// A problem, in terms of text.
pub trait Problem: Sync {
    fn name(&self) -> &'static str;
    fn files(&self) -> Option<(&'static str, &'static str)>;
    /// Reads leniently, and answers.
    fn solve(&self, input: &str) -> Result<Solved>;
}

impl<D: Definition> Problem for D {
    fn name(&self) -> &'static str {
        D::NAME
    }

    fn files(&self) -> Option<(&'static str, &'static str)> {
        D::FILES
    }

    fn solve(&self, input: &str) -> Result<Solved> {
        let mut reader = Reader::lenient(input);
        let input = D::read(&mut reader)?;
        let warnings = reader.finish()?;
        Ok(Solved { output: D::solve(&input)?, warnings })
    }
}

/// The library's answer, which a contest can use only if it is exact.
pub(crate) fn exact(question: &Question, board: &Board) -> Result<Answer> {
    let mut options = Options::default();
    options.number_only = true;
    let answer = bezzel_core::solve(question, board, &options)?;
    match answer.status() {
        Status::Exact => Ok(answer),
        _ => Err(Error::new("there is no exact answer to this case")),
    }
}
