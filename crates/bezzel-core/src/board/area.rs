//! Some squares of a board, as a rule names them.

use std::iter::successors;

use either::Either::{Left, Right};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::board::block::Block;
use crate::board::shape::Shape;
use crate::board::square::Square;
use crate::board::square_set::Run;
use crate::board::vector::{AXES, Vector};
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

    fn check(self, shape: Shape) -> Result<()> {
        let (name, why) = match self {
            _ if !shape.has_hexagons() => return Ok(()),
            Self::Border => return Ok(()),
            Self::Light | Self::Dark => ("light and dark", "hexagons have three colors"),
            Self::Diagonal | Self::Antidiagonal => {
                ("diagonal and antidiagonal", "hexagons have no such two")
            }
        };
        Err(Error::new(format!("{name} name no cells of {shape}: {why}")))
    }

    /// No fewer than its squares.
    fn size(self, shape: Shape) -> u128 {
        let sides = || long_axes(shape).map(|axis| shape.lengths()[axis] as u128);
        match self {
            Self::Border if shape.has_hexagons() => 6 * u128::from(shape.n()),
            Self::Border => {
                shape.area() - sides().map(|side| side.saturating_sub(2)).product::<u128>()
            }
            Self::Light | Self::Dark => shape.area().div_ceil(2),
            Self::Diagonal | Self::Antidiagonal => sides().min().unwrap_or(0),
        }
    }

    /// Its squares in the row that has so many and begins with `first`: the place of one, and the gap to each next.
    fn in_row(self, shape: Shape, first: Square, len: u64) -> Option<(u64, u64)> {
        let (at, lengths, y) = (shape.point(first).axes(), shape.lengths(), u64::from(first.y));
        let mut across = long_axes(shape).filter(|&axis| axis < AXES - 1);
        match self {
            Self::Border if across.any(|axis| at[axis] == 0 || at[axis] == lengths[axis] - 1) => {
                Some((0, 1))
            }
            Self::Border => Some((0, (len - 1).max(1))),
            Self::Light | Self::Dark => {
                Some((u64::from(shape.color(first) != u8::from(self == Self::Dark)), 2))
            }
            _ if y >= len || across.any(|axis| at[axis] != y as i64) => None,
            Self::Diagonal => Some((y, len)),
            Self::Antidiagonal => Some((len - 1 - y, len)),
        }
    }

    /// Its squares, row by row, without a look at the others.
    fn squares(self, shape: Shape) -> impl Iterator<Item = Square> + Clone + use<> {
        // A rectangle may have billions of rows below the end of its diagonal.
        let ends_early =
            shape.is_rectangle() && matches!(self, Self::Diagonal | Self::Antidiagonal);
        let rows =
            shape.rows().take_while(move |(first, len)| !ends_early || u64::from(first.y) < *len);
        rows.flat_map(move |(first, len)| {
            let (start, gap) = self.in_row(shape, first, len).unwrap_or((len, 1));
            let across = successors(Some(start), move |x| Some(x + gap));
            across.take_while(move |&x| x < len).map(move |x| Square { x: x as u32, ..first })
        })
    }

    fn contains(self, shape: Shape, square: Square) -> bool {
        let (first, x) = (Square { x: 0, ..square }, u64::from(square.x));
        let found = self.in_row(shape, first, shape.row_len(square.y));
        found.is_some_and(|(start, gap)| x >= start && (x - start) % gap == 0)
    }
}

/// The rows, the columns, and the axes before them that have some length. So a box of one layer has its rectangle's border.
fn long_axes(shape: Shape) -> impl Iterator<Item = usize> {
    (0..AXES).filter(move |&axis| axis >= AXES - 2 || shape.lengths()[axis] > 1)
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
    /// From its top left to its bottom right. In a box it is a smaller box, and on hexagons part of a row.
    Rectangle {
        from: Square,
        to: Square,
    },
}

/// A square's coordinates, from 0.
fn numbers(square: Square) -> Vector {
    Vector { front: square.layer(), y: square.y.into(), x: square.x.into() }
}

/// The square with these coordinates, which has as many as `like`.
fn named(at: Vector, like: Square) -> Square {
    Square::plane(at.y as u32, at.x as u32).in_layer(at.front, like.axes())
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
    /// The least and the greatest of each coordinate of two squares.
    pub fn corners(one: Square, other: Square) -> (Square, Square) {
        let (own, theirs) = (numbers(one), numbers(other));
        [i64::min, i64::max].map(|pick| named(own.zip(theirs, pick), one)).into()
    }

    /// The other methods need an area that has passed this.
    pub fn check(&self, board: &Board) -> Result<()> {
        match *self {
            Self::Pattern(pattern) => pattern.check(board.shape()),
            Self::List(ref squares) => {
                squares.iter().try_for_each(|&square| board.check_on_board(square))
            }
            Self::Rectangle { from, to } if from.y != to.y && board.shape().has_hexagons() => {
                Err(Error::new("hexagons make no rectangle, so both ends must lie in one row"))
            }
            Self::Rectangle { from, to } => {
                board.check_on_board(to).and(board.check_on_board(from))?;
                match (from, to) == Self::corners(from, to) {
                    true => Ok(()),
                    false => Err(Error::new(
                        "a rectangle goes `from` its top left `to` its bottom right",
                    )),
                }
            }
        }
    }

    pub fn contains(&self, board: &Board, square: Square) -> bool {
        match *self {
            Self::Pattern(pattern) => pattern.contains(board.shape(), square),
            Self::List(ref squares) => squares.binary_search(&square).is_ok(),
            Self::Rectangle { from, to } => {
                let [at, low, high] = [square, from, to].map(|square| numbers(square).axes());
                (0..AXES).all(|axis| (low[axis]..=high[axis]).contains(&at[axis]))
            }
        }
    }

    /// No fewer than its squares.
    pub fn extent(&self, board: &Board) -> u128 {
        match *self {
            Self::Pattern(pattern) => pattern.size(board.shape()),
            Self::List(ref squares) => squares.len() as u128,
            Self::Rectangle { from, to } => Block::between(numbers(from), numbers(to)).len(),
        }
    }

    /// Row by row.
    pub fn squares(&self, board: &Board) -> impl Iterator<Item = Square> + Clone + use<'_> {
        match *self {
            Self::Pattern(pattern) => Left(pattern.squares(board.shape())),
            Self::List(ref squares) => Right(Left(squares.iter().copied())),
            Self::Rectangle { from, to } => Right(Right(Self::between(from, to))),
        }
    }

    /// The squares of a rectangle.
    pub fn between(from: Square, to: Square) -> impl Iterator<Item = Square> + Clone {
        Block::between(numbers(from), numbers(to)).points().map(move |at| named(at, from))
    }

    /// Row by row. A rectangle has one for each row, or one for each layer if the rows are whole.
    pub fn runs(&self, board: &Board) -> impl Iterator<Item = Run> + Clone + use<'_> {
        let shape = board.shape();
        let Self::Rectangle { from, to } = *self else {
            return Left(
                self.squares(board).map(move |square| shape.index(square)..=shape.index(square)),
            );
        };

        let is_whole = to.column() - u64::from(from.x) == board.columns();
        let joined = if is_whole { to.y - from.y } else { 0 };
        let firsts = Self::between(from, Square { y: to.y - joined, x: from.x, ..to });
        Right(firsts.map(move |first| {
            shape.index(first)..=shape.index(Square { y: first.y + joined, x: to.x, ..first })
        }))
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
        let sizes = (1..6).flat_map(|rows| (1..6).map(move |columns| format!("{rows}x{columns}")));
        let others =
            ["3x4x5", "1x3x3", "4x3x1", "3x3x3x3", "triangle:1", "triangle:5", "hexagon:3"];
        for shape in
            sizes.chain(others.map(String::from)).map(|size| size.parse::<Shape>().unwrap())
        {
            for (name, pattern) in
                Pattern::NAMED.into_iter().filter(|named| named.1.check(shape).is_ok())
            {
                let contained = shape.squares().filter(|&square| pattern.contains(shape, square));
                assert!(pattern.squares(shape).eq(contained), "{name} on {shape}");
                assert!(pattern.squares(shape).count() as u128 <= pattern.size(shape));
            }
        }
    }
}
