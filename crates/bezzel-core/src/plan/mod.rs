//! The planner: from a question's structure to the engine that answers it.

mod certificate;
mod optimum;
mod search;
#[cfg(test)]
mod tests;
mod watched;

use crate::answer::{Answer, Status};
use crate::board::Board;
use crate::error::Result;
use crate::options::Options;
use crate::question::{Kind, Question};
use crate::safe;

/// Answers a question. Work that is stopped is no error: its answer has [`Status::Bounds`].
///
/// ```
/// use bezzel_core::{Board, Options, Question, solve};
///
/// let board = Board::new(8, 8)?;
/// let mut question = Question::trap("queen")?;
/// question.king = Some(board.square("b7")?);
/// assert_eq!(solve(&question, &board, &Options::default())?.value(), Some(2));
/// # Ok::<(), bezzel_core::Error>(())
/// ```
pub fn solve(question: &Question, board: &Board, options: &Options) -> Result<Answer> {
    let budget = options.budget();
    question.check(board)?;
    let (question, board) = question.settle(board)?;
    let mut answer = Answer::unknown(question, board);
    if answer.question.kind() == Kind::Safe {
        let found = safe::find(&answer.board, answer.question.by, answer.question.list, &budget)?;
        answer.status = Status::Exact;
        answer.count = Some(found.count.to_string());
        (answer.unsafe_squares, answer.engine) = (found.unsafe_squares, found.engine);
    } else {
        optimum::find(&mut answer, options, &budget)?;
    }
    Ok(answer)
}
