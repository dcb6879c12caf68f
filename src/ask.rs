//! Asks one of the four questions, and prints its answer.

use bezzel_core::{Answer, Board, Export, ExportFormat, Kind, Question, Status};

use crate::boards::{self, Source};
use crate::cli::questions::Request;
use crate::failure::{Exit, Failure, Outcome};
use crate::files::{Pending, Stdout, by_ending};
use crate::{show, sweep, watch};

pub fn run(request: Request, out: &mut Stdout) -> Outcome {
    let board = match Source::read(&request)? {
        Source::One(board) => board,
        Source::Sweep(boards) => return sweep::run(&request, &boards, out),
    };
    let (question, board) = boards::prepare(&request, board)?;
    if let Some(path) = &request.export {
        let format =
            by_ending(path, "--export", [("lp", ExportFormat::Lp), ("cnf", ExportFormat::Cnf)])?;
        let export = Export::new(&question, &board, format, &request.options)?;
        Pending::create(path)?.finish(|file| export.write(file))?;
        return Ok(Exit::ANSWERED);
    }
    if question.distinct && request.listed.is_none() && request.output.print.is_some() {
        return Err(Failure::usage("--print shows placements, so with --distinct it needs --all"));
    }
    let picture = request.output.picture.as_deref().map(show::Picture::create).transpose()?;
    let answer = match request.listed {
        Some(limit) => list(&request, &question, &board, limit, out)?,
        None => solve(&request, &question, &board)?,
    };
    picture.map(|picture| picture.finish(&answer)).transpose()?;
    show::answer(&answer, &request.output, request.listed.is_some(), out)?;
    Ok(match answer.status() {
        Status::Exact => Exit::ANSWERED,
        Status::Infeasible => Exit::NO,
        _ => Exit::STOPPED,
    })
}

pub fn solve(request: &Request, question: &Question, board: &Board) -> Outcome<Answer> {
    let control = &request.options.control;
    if question.kind() != Kind::Safe {
        watch::stop_on_signal(control);
    }
    Ok(watch::with_progress(control, || bezzel_core::solve(question, board, &request.options))?)
}

fn list(
    request: &Request,
    question: &Question,
    board: &Board,
    limit: u64,
    out: &mut Stdout,
) -> Outcome<Answer> {
    watch::stop_on_signal(&request.options.control);
    let mut lister = show::Lister::new(question, board, &request.output, limit, out)?;
    let answer =
        bezzel_core::list(question, board, &request.options, |placement| lister.show(placement))?;
    lister.finish().map(|()| answer)
}
