//! A start: the new pieces of an answer or of a board.

use crate::answer::Answer;
use crate::board::square::Square;
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::notation::Legend;
use crate::question::Question;

/// What `text` has that `board` has not. The reader's remarks are added to `notes`.
pub fn start_in(
    text: &str,
    legend: &Legend,
    question: &Question,
    board: &Board,
    notes: &mut Vec<Error>,
) -> Result<Vec<(Square, Cell)>> {
    let same_size = |other: &Board| {
        let [found, wanted] = [other, board].map(Board::shape);
        if found == wanted {
            return Ok(());
        }
        Err(Error::new(format!("the start is on a board of {found}, and the question on {wanted}")))
    };

    // Only an answer has this field.
    if text.contains("\"status\"") {
        let answer = Answer::from_json(text)?;
        same_size(answer.board())?;
        let placement = answer
            .placement()
            .ok_or_else(|| Error::new("this answer has no placement to start from"))?;
        return Ok(placement.cells().map(|(square, cell)| (square, cell.clone())).collect());
    }

    let reading = Board::read(text, legend)?;
    notes.extend(reading.notes);
    same_size(&reading.board)?;

    let is_new = |(square, cell): &(Square, Cell)| {
        matches!(cell, Cell::Piece(..) | Cell::Wall)
            && *cell != board.cell(*square)
            && question.king != Some(*square)
    };
    Ok(board.squares().map(|square| (square, reading.board.cell(square))).filter(is_new).collect())
}
