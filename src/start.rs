//! `--start`: the new pieces of an answer or of a board.

use std::path::Path;

use bezzel_core::front::start_in;
use bezzel_core::{Board, Cell, Question, Square};

use crate::cli::request::Request;
use crate::failure::{Failure, Outcome, Within, note_on};
use crate::files;
use crate::source;

pub fn read(
    path: &Path,
    request: &Request,
    question: &Question,
    board: &Board,
) -> Outcome<Vec<(Square, Cell)>> {
    let is_stdin = |path: &Path| path.as_os_str() == "-";
    let others = request
        .board
        .board
        .as_deref()
        .map(Path::new)
        .into_iter()
        .chain(request.places.regions.as_deref());
    if is_stdin(path) && others.into_iter().any(is_stdin) {
        return Err(Failure::usage("standard input can't hold both the start and another file"));
    }
    let input = files::read(path)?;
    let (legend, mut notes) = (source::reader(request)?.legend, Vec::new());
    let start = start_in(&input.text()?, &legend, question, board, &mut notes);
    notes.iter().for_each(|note| note_on(&input.name, note));
    start.within(&input.name)
}
