//! `--start`: the new pieces of an answer or of a board.

use std::path::Path;

use bezzel_core::{Answer, Board, Cell, Error, Question, Square};

use crate::cli::request::Request;
use crate::failure::{Failure, Outcome, Within, note_on};
use crate::files::Input;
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
    let input = Input::read(path)?;
    let text = input.text()?;
    let same_size = |other: &Board| {
        let [found, wanted] =
            [other, board].map(|board| format!("{}x{}", board.rows(), board.columns()));
        if found == wanted {
            return Ok(());
        }
        Err(Error::new(format!("the start is on a board of {found}, and the question on {wanted}")))
            .within(&input.name)
    };
    // Only an answer has this field.
    if text.contains("\"status\"") {
        let answer = Answer::from_json(&text).within(&input.name)?;
        same_size(answer.board())?;
        let placement = answer
            .placement()
            .ok_or_else(|| Error::new("this answer has no placement to start from"));
        return Ok(placement
            .within(&input.name)?
            .cells()
            .map(|(square, cell)| (square, cell.clone()))
            .collect());
    }
    let reading = Board::read(&text, &source::legend(request)?).within(&input.name)?;
    reading.notes.iter().for_each(|note| note_on(&input.name, note));
    same_size(&reading.board)?;
    let is_new = |(square, cell): &(Square, Cell)| {
        matches!(cell, Cell::Piece(..) | Cell::Wall)
            && *cell != board.cell(*square)
            && question.king != Some(*square)
    };
    Ok(board.squares().map(|square| (square, reading.board.cell(square))).filter(is_new).collect())
}
