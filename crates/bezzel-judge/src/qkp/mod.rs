//! Queens, Knights and Pawns (ICPC East Central North America 2005): count the safe squares.

use bezzel_core::{Board, Cell, Color, Error, Question, Square};
use rayon::prelude::*;

use crate::problem::{Definition, Result, exact};
use crate::reader::{Reader, Seen, Spot};

const MOST_SIDE: u64 = 1000;
const MOST_IN_LIST: u64 = 100;
const LISTS: [(&str, &str); 3] = [
    ("queens", "the number of queens"),
    ("knights", "the number of knights"),
    ("pawns", "the number of pawns"),
];

pub(crate) struct Qkp;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Case {
    size: Spot,
    /// The queens, the knights and the pawns.
    lists: [Vec<Spot>; 3],
}

impl Case {
    fn board(&self, cells: &[Cell; 3]) -> Result<Board> {
        let mut board = Board::new(self.size.0, self.size.1)?;
        for (list, cell) in self.lists.iter().zip(cells) {
            for &(row, column) in list {
                board.set(Square::new(row, column)?, cell.clone())?;
            }
        }
        Ok(board)
    }
}

/// What stands for each list. Pawns attack nothing and only block, so they are walls.
fn cells() -> Result<[Cell; 3]> {
    Ok([
        Cell::Piece("queen".parse()?, Color::White),
        Cell::Piece("knight".parse()?, Color::White),
        Cell::Wall,
    ])
}

impl Definition for Qkp {
    type Input = Vec<Case>;
    const NAME: &str = "qkp";

    fn read(reader: &mut Reader) -> Result<Vec<Case>> {
        let (mut cases, mut seen) = (Vec::new(), Seen::default());
        while cases.is_empty() || !reader.ends_early() {
            reader.case = cases.len() + 1;
            let rows = reader.bounded("the number of rows", 0..=MOST_SIDE, 1 << 32)?;
            let columns = reader.bounded("the number of columns", 0..=MOST_SIDE, 1 << 32)?;
            reader.end_line()?;
            match (rows, columns) {
                (0, 0) => break,
                (0, _) | (_, 0) => {
                    return Err(
                        reader.error("a board needs a row and a column; only `0 0` ends the input")
                    );
                }
                _ => {}
            }
            let mut case = Case { size: (rows, columns), lists: Default::default() };
            seen.clear();
            for (list, (name, count)) in case.lists.iter_mut().zip(LISTS) {
                let count = reader.count(count, 0..=MOST_IN_LIST)?;
                *list = reader.squares(name, count, case.size, false, &mut seen)?;
                reader.end_line()?;
            }
            cases.push(case);
        }
        reader.case = 0;
        Ok(cases)
    }

    fn solve(cases: &Vec<Case>) -> Result<String> {
        let line = |cells: &mut Result<[Cell; 3]>, (index, case): (usize, &Case)| {
            let number = index + 1;
            let answer =
                exact(&Question::safe(), &case.board(cells.as_ref().map_err(Error::clone)?)?)
                    .map_err(|error| Error::new(format!("case {number}: {error}")))?;
            Ok(format!("Board {number} has {} safe squares.\n", answer.count().unwrap_or_default()))
        };
        // Threads that shared one piece would fight over its reference count.
        cases.par_iter().with_min_len(16).enumerate().map_init(cells, line).collect()
    }
}
