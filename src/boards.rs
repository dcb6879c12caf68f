//! The command line's edits to a board.

use annotate_snippets::Level;
use bezzel_core::front::slips;
use bezzel_core::{Board, Question};

use crate::cli::request::{Notation, Request};
use crate::failure::{Outcome, show};

/// The question on this board, after the command line's edits. `n` is that of a sweep.
pub fn prepare(request: &Request, mut board: Board, n: Option<u64>) -> Outcome<(Question, Board)> {
    let mut question = request.question.clone();
    question.n = n;
    if request.output.picture.is_some() {
        board.check_picture()?;
    }
    if request.output.print.is_some() {
        board.check_print()?;
    }
    if matches!(request.output.print, Some(Notation::Fen)) {
        board.check_fen()?;
    }
    request.statement.edit(&mut question, &mut board, request.regions.as_ref())?;
    Ok((question, board))
}

pub fn warn_of_slips(request: &Request, question: &Question, board: &Board) {
    let (has_regions, has_clues) = (request.regions.is_some(), request.statement.has("clues"));
    for slip in slips(question, board, has_regions, has_clues, request.check) {
        show(Level::WARNING, &slip, None);
    }
}
