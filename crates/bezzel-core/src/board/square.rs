//! A square, and the two ways of naming one.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Error, Result, shorten};
use crate::limits;
use crate::term::Term;

/// A square of a board. Squares sort row by row from the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Rows above this one.
    pub(crate) y: u32,
    /// Columns left of this one.
    pub(crate) x: u32,
}

impl Square {
    /// The square in this row and column, counted from 1 at the top left.
    pub fn new(row: u64, column: u64) -> Result<Self> {
        let offset = |number: u64| u32::try_from(number.checked_sub(1)?).ok();
        match (offset(row), offset(column)) {
            (Some(y), Some(x)) => Ok(Self { y, x }),
            _ => Err(Error::new(format!("the square {row},{column} is off the board"))
                .with_help("rows and columns count from 1")),
        }
    }

    /// The square with so many rows above it, and so many columns left of it.
    pub(crate) fn at((y, x): (i64, i64)) -> Self {
        Self { y: y as u32, x: x as u32 }
    }

    pub(crate) fn point(self) -> (i64, i64) {
        (self.y.into(), self.x.into())
    }

    /// The row, from 1 at the top.
    pub fn row(self) -> u64 {
        u64::from(self.y) + 1
    }

    /// The column, from 1 at the left.
    pub fn column(self) -> u64 {
        u64::from(self.x) + 1
    }

    /// The column as chess names it: `a` to `z`, then `aa`, `ab` and so on.
    pub fn file(self) -> String {
        let mut letters = Vec::new();
        let mut rest = self.column();
        while rest > 0 {
            letters.push(char::from(b'a' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        letters.iter().rev().collect()
    }

    /// Reads `d4` or `5,4`, or `n,n-1`. Ranks count from the bottom, so they need the number of rows.
    pub(crate) fn parse(text: &str, rows: u64, n: u64) -> Result<Self> {
        let name = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
        let malformed = || {
            Error::new(format!("`{}` is not a square", shorten(text)))
                .with_help("write a file and a rank such as `d4`, or row,column such as `5,4`")
        };
        let off_board = || Error::new(format!("the square {} is off the board", shorten(name)));

        let number = |digits: &str| {
            let digits = digits.trim();
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(malformed());
            }
            digits.parse::<u64>().map_err(|_| off_board())
        };

        let coordinate = |part: &str| match Term::split(part.trim()) {
            Some((term, "")) => u64::try_from(term.at(n))
                .map_err(|_| off_board().with_help(format!("n is {n} here"))),
            _ => number(part),
        };

        if let Some((row, column)) = name.split_once(',') {
            return Self::new(coordinate(row)?, coordinate(column)?);
        }

        let rank = name.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let file = &name[..name.len() - rank.len()];
        let rank = if file.is_empty() { return Err(malformed()) } else { number(rank)? };
        let column = file.bytes().fold(0u64, |column, letter| {
            column.saturating_mul(26).saturating_add(u64::from(letter & 31))
        });

        if rank == 0 || rank > rows || column > limits::SIDE {
            return Err(off_board().with_help(format!("ranks run from 1 to {rows}")));
        }
        Self::new(rows + 1 - rank, column)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row(), self.column())
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        [self.row(), self.column()].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let [row, column] = Deserialize::deserialize(deserializer)?;
        Self::new(row, column).map_err(serde::de::Error::custom)
    }
}
