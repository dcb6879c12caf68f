//! CodeChef QUEENBL: stalemate a king with the fewest queens.

use std::collections::HashMap;

use bezzel_core::{Answer, Board, Question, Square};

use crate::problem::{Definition, Result, exact};
use crate::reader::{Reader, Spot};

const SIDE: u64 = 8;
const MOST_CASES: u64 = 64;

pub(crate) struct Queenbl;

fn trap(king: Spot) -> Result<Answer> {
    let mut question = Question::trap("queen")?;
    question.king = Some(Square::new(king.0, king.1)?);
    exact(&question, &Board::new(SIDE, SIDE)?)
}

fn grid(answer: &Answer) -> String {
    let queens: Vec<Square> =
        answer.placement().iter().flat_map(|p| p.pieces()).map(|piece| piece.1).collect();
    let entry = |square: Square| {
        let is_king = answer.question().king == Some(square);
        let digit = if is_king {
            '1'
        } else if queens.contains(&square) {
            '2'
        } else {
            '0'
        };
        [digit, if square.column() == SIDE { '\n' } else { ' ' }]
    };
    answer.board().squares().flat_map(entry).collect()
}

impl Definition for Queenbl {
    type Input = Vec<Spot>;
    const NAME: &str = "queenbl";

    fn read(reader: &mut Reader) -> Result<Vec<Spot>> {
        let count = reader.count("the number of cases", 1..=MOST_CASES)?;
        reader.end_line()?;
        let read_case = |case| {
            reader.case = case as usize;
            let king = reader.square((SIDE, SIDE))?;
            reader.end_line().map(|()| king)
        };
        (1..=count).map(read_case).collect()
    }

    fn solve(kings: &Vec<Spot>) -> Result<String> {
        let (mut grids, mut output) = (HashMap::new(), String::new());
        for &king in kings {
            output += grids
                .entry(king)
                .or_insert_with(|| trap(king).map(|answer| grid(&answer)))
                .as_ref()
                .map_err(Clone::clone)?;
        }
        Ok(output)
    }
}
