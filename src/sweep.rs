//! One question on boards of growing size.

use std::io::Write;

use bezzel_core::{Answer, Error, Status};

use crate::boards::{self, Sweep};
use crate::cli::questions::Request;
use crate::failure::{Exit, Failure, Outcome};
use crate::files::Stdout;
use crate::{ask, show};

/// Edits can clash only on boards about as small as their own squares; limits show on the last.
const MOST_CHECKED: usize = 2000;

pub fn run(request: &Request, sweep: &Sweep, out: &mut Stdout) -> Outcome {
    let output = &request.output;
    let for_one_board = [
        (output.picture.is_some(), "--picture"),
        (output.print.is_some(), "--print"),
        (request.export.is_some(), "--export"),
        (request.listed.is_some(), "--all"),
        (request.options.shard.is_some(), "--shard"),
        (request.question.list && !output.format.json, "--list without --json"),
    ];
    if let Some((_, option)) = for_one_board.iter().find(|entry| entry.0) {
        return Err(Failure::usage(format!("{option} is for one board, not a sweep")));
    }
    let prepare = |n| {
        sweep
            .board(n)
            .and_then(|board| boards::prepare(request, board))
            .map_err(|failure| at_size(failure, n))
    };
    sweep
        .range
        .clone()
        .take(MOST_CHECKED)
        .chain([*sweep.range.end()])
        .try_for_each(|n| prepare(n).map(drop))?;

    let mut exit = Exit::ANSWERED;
    for n in sweep.range.clone() {
        let (question, board) = prepare(n)?;
        let answer =
            ask::solve(request, &question, &board).map_err(|failure| at_size(failure, n))?;
        match (output.format.json, output.format.quiet, show::bare_number(&answer)) {
            (true, ..) => show::answer(&answer, output, false, out)?,
            (_, true, Some(number)) => writeln!(out, "{n} {number}")?,
            (_, true, None) => writeln!(out, "# {n} {}", inexact(&answer))?,
            _ => write_row(&answer, n, n == *sweep.range.start(), out)?,
        }
        out.flush()?;
        let is_cut_short = request.options.control.is_cancelled() && n < *sweep.range.end();
        if answer.status() == Status::Bounds || is_cut_short {
            exit = Exit::STOPPED;
        }
        if is_cut_short {
            break;
        }
    }
    Ok(exit)
}

fn at_size(failure: Failure, n: u64) -> Failure {
    let Failure::Input(error, source) = failure else { return failure };
    let located = Error::new(format!("at n = {n}, {}", error.message()));
    Failure::Input(error.help().into_iter().fold(located, Error::with_help), source)
}

fn inexact(answer: &Answer) -> String {
    let bound = |bound: Option<u64>| bound.map_or("?".into(), |bound| bound.to_string());
    match (answer.status(), answer.lower(), answer.upper()) {
        (Status::Infeasible, ..) => "no placement".into(),
        (_, lower, upper) if lower == upper => "stopped".into(),
        (_, lower, upper) => format!("stopped between {} and {}", bound(lower), bound(upper)),
    }
}

fn write_row(answer: &Answer, n: u64, is_first: bool, out: &mut Stdout) -> Outcome<()> {
    let question = answer.question();
    let counted = match question.kind() {
        bezzel_core::Kind::Safe => "safe squares",
        _ if question.distinct => "classes",
        _ if question.count => "placements",
        _ => "",
    };
    let mut write = |n: &str, board: &str, pieces: &str, count: &str| {
        writeln!(out, "{}", format!("{n:>4}  {board:>9}  {pieces:>6}  {count}").trim_end())
    };
    if is_first {
        write("n", "board", "pieces", counted)?;
    }
    let is_exact = answer.status() == Status::Exact;
    let pieces = answer
        .value()
        .filter(|_| answer.lower() == answer.upper())
        .map_or("-".into(), |value| value.to_string());
    let count =
        if is_exact { answer.count().unwrap_or_default().to_owned() } else { inexact(answer) };
    Ok(write(
        &n.to_string(),
        &format!("{}x{}", answer.board().rows(), answer.board().columns()),
        &pieces,
        &count,
    )?)
}
