//! Knights (Baltic Olympiad in Informatics 2001): the most knights on a board with removed squares.

use bezzel_core::{Answer, Board, Cell, Question, Square};

use crate::problem::{Definition, Result, exact};
use crate::reader::{Reader, Seen, Spot};

const MOST_SIDE: u64 = 200;
/// The largest square board within the library's limit for matching.
const MOST_SOLVABLE_SIDE: u64 = 14_142;

pub(crate) struct Knights;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Input {
    side: u64,
    removed: Vec<Spot>,
}

impl Input {
    fn pack(&self) -> Result<Answer> {
        let mut board = Board::new(self.side, self.side)?;
        for &(row, column) in &self.removed {
            board.set(Square::new(row, column)?, Cell::Hole)?;
        }
        exact(&Question::pack("knight")?, &board)
    }
}

impl Definition for Knights {
    type Input = Input;
    const NAME: &str = "knights";
    const FILES: Option<(&str, &str)> = Some(("kni.in", "kni.out"));

    fn read(reader: &mut Reader) -> Result<Input> {
        let side = reader.bounded("the board's side", 1..=MOST_SIDE, MOST_SOLVABLE_SIDE)?;
        let count = reader.count("the number of removed squares", 0..=side * side - 1)?;
        reader.end_line()?;
        let removed =
            reader.squares("removed squares", count, (side, side), true, &mut Seen::default())?;
        Ok(Input { side, removed })
    }

    fn solve(input: &Input) -> Result<String> {
        Ok(format!("{}\n", input.pack()?.value().unwrap_or_default()))
    }
}
