//! `--check`: whether the board's own pieces are a legal placement.

use std::io::Write;

use bezzel_core::{Board, Fault, Picture, Question, Review};

use crate::cli::request::Request;
use crate::failure::{Exit, Outcome, warn};
use crate::files::Stdout;
use crate::show::PictureFile;
use crate::show::board::{self, Drawing};

/// More faults than this are only counted, and marked on the board.
const MOST_NAMED: usize = 100;

pub fn run(request: &Request, question: &Question, board: &Board, out: &mut Stdout) -> Outcome {
    let file = PictureFile::of(request, board)?;
    let review = question.review(board)?;
    if review.placement().cells().next().is_none() && review.board().pieces().next().is_some() {
        warn(
            "no piece on the board is of the army's kinds and colors, so the placement is empty",
            "small letters are black pieces, and --legend 'Q=PIECE' gives a letter another meaning",
        );
    }
    if let Some(file) = file {
        file.write(&Picture::of_review(&review)?)?;
    }
    let format = &request.output.format;
    match review.number() {
        _ if format.json => writeln!(out, "{}", review.to_json())?,
        Some(number) if format.quiet => writeln!(out, "{number}")?,
        None if format.quiet => {}
        _ => write_words(&review, out)?,
    }
    Ok(if review.faults().is_empty() { Exit::ANSWERED } else { Exit::NO })
}

fn write_words(review: &Review, out: &mut Stdout) -> Outcome<()> {
    let (board, faults) = (review.board(), review.faults());
    writeln!(out, "{}", review.summary())?;
    for fault in faults.iter().take(MOST_NAMED) {
        writeln!(out, "  {}", fault.describe(|square| board.square_name(square)))?;
    }
    if faults.len() > MOST_NAMED {
        writeln!(out, "  and {} more, which --json lists", faults.len() - MOST_NAMED)?;
    }
    if board::fits(board) {
        let drawing =
            Drawing::new(board).with_rules(review.question()).with_new(Some(review.placement()));
        let marked = drawing.with_marks(faults.iter().flat_map(Fault::squares), '!', "faulty");
        writeln!(out, "\n{}", marked.render(out.colored))?;
    }
    Ok(())
}
