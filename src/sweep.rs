//! One question on boards of growing size.

use std::io::Write;

use bezzel_core::{Answer, SizeRange, Status};

use crate::cli::request::Request;
use crate::failure::{Exit, Failure, Outcome, note};
use crate::files::Stdout;
use crate::{ask, boards, show};

/// Edits can clash only on boards about as small as their own squares; limits show on the last.
const MOST_CHECKED: usize = 2000;

pub fn run(request: &Request, sizes: &SizeRange, out: &mut Stdout) -> Outcome {
    let output = &request.output;
    let not_for_sweeps = [
        (output.print.is_some(), "--print"),
        (request.listed.is_some(), "--all"),
        (request.check, "--check"),
        (request.question.list && !output.format.json, "--list without --json"),
    ];
    let misplaced = not_for_sweeps.iter().find(|entry| entry.0).map(|entry| entry.1);
    if let Some(option) = request.option_for_one_board().or(misplaced) {
        return Err(Failure::usage(format!("{option} is for one board, not a sweep")));
    }

    let at_size = |n: u64| move |failure: Failure| failure.prefixed(&format!("at n = {n}"));
    let prepare = |n| {
        let board = sizes.board(n).map_err(Failure::from);
        board.and_then(|board| boards::prepare(request, board, Some(n))).map_err(at_size(n))
    };

    let (first, last) = (sizes.values().next(), sizes.values().next_back());
    sizes.values().take(MOST_CHECKED).chain(last).try_for_each(|n| prepare(n).map(drop))?;
    if let Some((question, board)) = first.map(prepare).transpose()? {
        boards::warn_of_slips(request, &question, &board);
    }
    if request
        .board
        .as_deref()
        .unwrap_or_default()
        .split(['x', 'X', '×'])
        .filter(|side| side.contains(".."))
        .count()
        > 1
    {
        note(match sizes.board(first.unwrap_or(0))?.shape().is_rectangle() {
            true => "a sweep has one n, so only the square boards n x n are answered",
            false => "a sweep has one n, so the sides that have a range grow together",
        });
    }

    let (mut exit, mut indices) = (Exit::ANSWERED, Indices::default());
    for n in sizes.values() {
        let (question, board) = prepare(n)?;
        let answer =
            ask::solve(request, &question, &board).map_err(Failure::from).map_err(at_size(n))?;
        match (output.format.json, output.format.quiet, answer.number()) {
            (true, ..) => out.until_cancelled(&request.options.control, |out| {
                show::answer(&answer, output, false, out)
            })?,
            (_, true, Some(number)) => {
                indices.add(n);
                writeln!(out, "{n} {number}")?
            }
            (_, true, None) => writeln!(out, "# {n} {}", show::inexact(&answer))?,
            _ => write_row(&answer, n, Some(n) == first, out)?,
        }
        out.flush()?;

        let is_cut_short = request.options.control.is_cancelled() && Some(n) < last;
        if answer.status() == Status::Bounds || is_cut_short {
            exit = Exit::STOPPED;
        }
        if is_cut_short {
            break;
        }
    }

    if let Some(gap) = indices.first_gap {
        note(&format!(
            "there is no term for n = {gap}, and an OEIS b-file may have no gap in its indices"
        ));
    }
    Ok(exit)
}

/// The indices of the terms in a b-file.
#[derive(Default)]
struct Indices {
    last: Option<u64>,
    first_gap: Option<u64>,
}

impl Indices {
    fn add(&mut self, n: u64) {
        let skipped = self.last.replace(n).map(|last| last + 1).filter(|&next| next < n);
        self.first_gap = self.first_gap.or(skipped);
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

    let width = if answer.board().shape().is_rectangle() { 9 } else { 12 };
    let mut write = |n: &str, board: &str, pieces: &str, count: &str| {
        writeln!(out, "{}", format!("{n:>4}  {board:>width$}  {pieces:>6}  {count}").trim_end())
    };
    if is_first {
        write("n", "board", &question.objective_name().unwrap_or("pieces".into()), counted)?;
    }

    let is_exact = answer.status() == Status::Exact;
    let pieces = answer
        .score()
        .filter(|_| answer.bounds().0 == answer.bounds().1)
        .map_or("-".into(), |value| value.to_string());
    let count = if is_exact {
        answer.count().unwrap_or_default().to_owned()
    } else {
        show::inexact(answer)
    };
    Ok(write(&n.to_string(), &answer.board().shape().to_string(), &pieces, &count)?)
}
