//! Asks one of the four questions, and prints its answer.

use bezzel_core::Status;

use crate::boards::{self, Source};
use crate::cli::questions::Request;
use crate::failure::{Exit, Failure, Outcome};
use crate::files::Stdout;
use crate::show;

pub fn run(request: Request, out: &mut Stdout) -> Outcome {
    let Source::One(board) = Source::read(&request)? else {
        return Err(Failure::usage("a sweep is not a board"));
    };
    let (question, board) = boards::prepare(&request, board)?;
    let picture = request.output.picture.as_deref().map(show::Picture::create).transpose()?;
    let answer = bezzel_core::solve(&question, &board, &request.options)?;
    picture.map(|picture| picture.finish(&answer)).transpose()?;
    show::answer(&answer, &request.output, out)?;
    Ok(match answer.status() {
        Status::Exact => Exit::ANSWERED,
        Status::Infeasible => Exit::NO,
        _ => Exit::STOPPED,
    })
}
