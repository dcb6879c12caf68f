//! Asks one of the four questions, and prints its answer.

use bezzel_core::{Export, ExportFormat, Kind, Status};

use crate::boards::{self, Source};
use crate::cli::questions::Request;
use crate::failure::{Exit, Failure, Outcome};
use crate::files::{Pending, Stdout, by_ending};
use crate::{show, watch};

pub fn run(request: Request, out: &mut Stdout) -> Outcome {
    let Source::One(board) = Source::read(&request)? else {
        return Err(Failure::usage("a sweep is not a board"));
    };
    let (question, board) = boards::prepare(&request, board)?;
    if let Some(path) = &request.export {
        let format =
            by_ending(path, "--export", [("lp", ExportFormat::Lp), ("cnf", ExportFormat::Cnf)])?;
        let export = Export::new(&question, &board, format, &request.options)?;
        Pending::create(path)?.finish(|file| export.write(file))?;
        return Ok(Exit::ANSWERED);
    }
    let picture = request.output.picture.as_deref().map(show::Picture::create).transpose()?;
    let control = &request.options.control;
    if question.kind() != Kind::Safe {
        watch::stop_on_signal(control);
    }
    let answer =
        watch::with_progress(control, || bezzel_core::solve(&question, &board, &request.options))?;
    picture.map(|picture| picture.finish(&answer)).transpose()?;
    show::answer(&answer, &request.output, out)?;
    Ok(match answer.status() {
        Status::Exact => Exit::ANSWERED,
        Status::Infeasible => Exit::NO,
        _ => Exit::STOPPED,
    })
}
