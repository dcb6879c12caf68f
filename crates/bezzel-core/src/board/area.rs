//! Some squares of a board, as a rule names them.

use std::iter::successors;

use either::Either::{Left, Right};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::board::square::Square;
use crate::board::square_set::Run;
use crate::error::{Error, Result};

/// Squares that have a name on every board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Pattern {
    Border,
    Light,
    /// With a1.
    Dark,
    /// From the top left.
    Diagonal,
    /// From the top right.
    Antidiagonal,
}

impl Pattern {
    pub const NAMED: [(&str, Self); 5] = [
        ("border", Self::Border),
        ("light", Self::Light),
        ("dark", Self::Dark),
        ("diagonal", Self::Diagonal),
        ("antidiagonal", Self::Antidiagonal),
    ];

    /// No fewer than its squares.
    fn size(self, board: &Board) -> u128 {
        let (rows, columns) = (u128::from(board.rows()), u128::from(board.columns()));
        match self {
            Self::Border => board.area() - rows.saturating_sub(2) * columns.saturating_sub(2),
            Self::Light | Self::Dark => board.area().div_ceil(2),
            Self::Diagonal | Self::Antidiagonal => rows.min(columns),
        }
    }

    /// Its squares, row by row, without a look at the others.
    fn squares(self, board: &Board) -> impl Iterator<Item = Square> + Clone + use<> {
        let (rows, columns) = (board.rows(), board.columns());
        let height = match self {
            Self::Diagonal | Self::Antidiagonal => rows.min(columns),
            Self::Border | Self::Light | Self::Dark => rows,
        };

        (0..height).flat_map(move |y| {
            let (first, gap) = match self {
                Self::Border if y == 0 || y == rows - 1 => (0, 1),
                Self::Border => (0, (columns - 1).max(1)),
                Self::Light => ((rows - y) % 2, 2),
                Self::Dark => ((rows - y + 1) % 2, 2),
                Self::Diagonal => (y, columns),
                Self::Antidiagonal => (columns - 1 - y, columns),
            };
            let across = successors(Some(first), move |x| Some(x + gap));
            across
                .take_while(move |&x| x < columns)
                .map(move |x| Square { y: y as u32, x: x as u32 })
        })
    }

    fn contains(self, board: &Board, square: Square) -> bool {
        let (row, column) = (square.row(), square.column());
        let is_dark = (board.rows() - row + column) % 2 == 1;
        match self {
            Self::Border => {
                row == 1 || column == 1 || row == board.rows() || column == board.columns()
            }
            Self::Light => !is_dark,
            Self::Dark => is_dark,
            Self::Diagonal => row == column,
            Self::Antidiagonal => row + column == board.columns() + 1,
        }
    }
}

/// Holes, walls and fixed pieces belong to an area as open squares do.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(
    expecting = "squares are a name such as \"border\", a list, or a rectangle `from` a corner `to` another"
)]
pub(crate) enum Area {
    Pattern(Pattern),
    /// Ascending.
    List(#[serde(deserialize_with = "read_list")] Vec<Square>),
    /// From its top left to its bottom right.
    Rectangle {
        from: Square,
        to: Square,
    },
}

fn read_list<'de, D: serde::Deserializer<'de>>(
    from: D,
) -> std::result::Result<Vec<Square>, D::Error> {
    let mut squares = Vec::deserialize(from)?;
    squares.sort_unstable();
    squares.dedup();
    Ok(squares)
}

impl Area {
    /// The other methods need an area that has passed this.
    pub fn check(&self, board: &Board) -> Result<()> {
        match self {
            Self::Pattern(_) => Ok(()),
            Self::List(squares) => {
                squares.iter().try_for_each(|&square| board.check_on_board(square))
            }
            Self::Rectangle { from, to } if from.y > to.y || from.x > to.x => {
                Err(Error::new("a rectangle goes `from` its top left `to` its bottom right"))
            }
            Self::Rectangle { to, .. } => board.check_on_board(*to),
        }
    }

    pub fn contains(&self, board: &Board, square: Square) -> bool {
        match self {
            Self::Pattern(pattern) => pattern.contains(board, square),
            Self::List(squares) => squares.binary_search(&square).is_ok(),
            Self::Rectangle { from, to } => {
                (from.y..=to.y).contains(&square.y) && (from.x..=to.x).contains(&square.x)
            }
        }
    }

    /// No fewer than its squares.
    pub fn extent(&self, board: &Board) -> u128 {
        match self {
            Self::Pattern(pattern) => pattern.size(board),
            Self::List(squares) => squares.len() as u128,
            Self::Rectangle { from, to } => {
                u128::from(to.row() - from.row() + 1) * u128::from(to.column() - from.column() + 1)
            }
        }
    }

    /// Row by row.
    pub fn squares(&self, board: &Board) -> impl Iterator<Item = Square> + Clone + use<'_> {
        match self {
            Self::Pattern(pattern) => Left(pattern.squares(board)),
            Self::List(squares) => Right(Left(squares.iter().copied())),
            Self::Rectangle { from, to } => Right(Right(
                (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| Square { y, x })),
            )),
        }
    }

    /// Row by row. A rectangle has one for each row, or one for all if the rows are whole.
    pub fn runs(&self, board: &Board) -> impl Iterator<Item = Run> + Clone + use<'_> {
        let columns = board.columns();
        let index = move |y: u32, x: u32| u64::from(y) * columns + u64::from(x);
        let Self::Rectangle { from, to } = self else {
            return Left(self.squares(board).map(move |Square { y, x }| index(y, x)..=index(y, x)));
        };

        let joined = if to.column() - u64::from(from.x) == columns { to.y - from.y } else { 0 };
        Right((from.y..=to.y - joined).map(move |y| index(y, from.x)..=index(y + joined, to.x)))
    }

    /// As it follows "on", with the squares written by `name`.
    pub fn describe(&self, name: impl Fn(Square) -> String) -> String {
        match self {
            Self::Pattern(Pattern::Border) => "the border".into(),
            Self::Pattern(Pattern::Light) => "the light squares".into(),
            Self::Pattern(Pattern::Dark) => "the dark squares".into(),
            Self::Pattern(Pattern::Diagonal) => "the diagonal".into(),
            Self::Pattern(Pattern::Antidiagonal) => "the antidiagonal".into(),
            Self::List(squares) => format!("{} listed squares", squares.len()),
            Self::Rectangle { from, to } if from == to => name(*from),
            Self::Rectangle { from, to } => format!("{} to {}", name(*from), name(*to)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_lists_just_the_squares_that_it_contains() {
        for (rows, columns) in (1..6).flat_map(|rows| (1..6).map(move |columns| (rows, columns))) {
            let board = Board::new(rows, columns).unwrap();
            for (name, pattern) in Pattern::NAMED {
                let contained = board.squares().filter(|&square| pattern.contains(&board, square));
                assert!(pattern.squares(&board).eq(contained), "{name} on {rows}x{columns}");
                assert!(pattern.squares(&board).count() as u128 <= pattern.size(&board));
            }
        }
    }
}
