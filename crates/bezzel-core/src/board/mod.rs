//! A board: its shape, how it wraps, and what stands on it.

pub(crate) mod area;
mod attacks;
mod betza;
pub(crate) mod bitmap;
pub(crate) mod block;
pub(crate) mod geometry;
pub(crate) mod grid;
pub(crate) mod line;
pub(crate) mod motion;
pub(crate) mod piece;
pub(crate) mod shape;
pub(crate) mod space;
pub(crate) mod square;
pub(crate) mod square_set;
pub(crate) mod step;
pub(crate) mod topology;
pub(crate) mod vector;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt;
use std::iter::once;
use std::sync::Arc;

use crate::board::piece::{Color, Piece};
use crate::board::shape::Shape;
use crate::board::space::Space;
use crate::board::square::Square;
use crate::board::square_set::{Run, SquareSet};
use crate::board::step::Step;
use crate::board::topology::Topology;
use crate::error::{Error, ErrorKind, Result, shorten};
use crate::limits;

/// What a square is.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cell {
    /// A new piece may stand here.
    Open,
    /// A removed square: lines pass over it.
    Hole,
    /// Lines end before it.
    Wall,
    /// A fixed piece.
    Piece(Piece, Color),
}

/// The squares of some [`Shape`]. A square has one meaning, and all that is set lies on the board.
///
/// ```
/// use bezzel_core::{Board, Cell};
///
/// let mut board = Board::new(8, 8)?;
/// board.set(board.square("d4")?, Cell::Wall)?;
/// assert_eq!(board.cell(board.square("5,4")?), Cell::Wall);
/// assert!(board.set(board.square("d4")?, Cell::Hole).is_err());
/// # Ok::<(), bezzel_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Board {
    shape: Shape,
    topology: Topology,
    pub(crate) holes: SquareSet,
    pub(crate) walls: SquareSet,
    pub(crate) targets: SquareSet,
    /// If not, every square that is no hole or wall is a target.
    pub(crate) has_named_targets: bool,
    /// Shared, so that an answer holds its board without a copy.
    pub(crate) pieces: Arc<BTreeMap<Square, (Piece, Color)>>,
    /// The numbers on walls. A question takes them over as quotas, and JSON has them only there.
    pub(crate) clues: Arc<BTreeMap<Square, u8>>,
}

impl Board {
    /// An empty flat rectangle.
    pub fn new(rows: u64, columns: u64) -> Result<Self> {
        Shape::of_sides(&[rows, columns]).map(Self::of_shape)
    }

    /// An empty flat board of any shape.
    pub fn of_shape(shape: Shape) -> Self {
        let empty = SquareSet::new(shape);
        Self {
            shape,
            topology: Topology::Flat,
            holes: empty.clone(),
            walls: empty.clone(),
            targets: empty,
            has_named_targets: false,
            pieces: Arc::default(),
            clues: Arc::default(),
        }
    }

    /// What cells it has.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of rows; in a box, of each layer.
    pub fn rows(&self) -> u64 {
        self.shape.height() as u64
    }

    /// The number of columns; on hexagons, the length of the longest row.
    pub fn columns(&self) -> u64 {
        self.shape.width() as u64
    }

    /// Which edges touch.
    #[inline]
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// Changes which edges touch. If the shape has no such edges, each question on the board is refused.
    pub fn set_topology(&mut self, topology: Topology) {
        let before = self.space();
        self.topology = topology;

        let space = self.space();
        if space != before {
            for (piece, _) in Arc::make_mut(&mut self.pieces).values_mut() {
                *piece = piece.on(space).expect("a twist takes no step away").clone();
            }
        }
    }

    /// The same, but it refuses such a topology at once.
    pub fn try_set_topology(&mut self, topology: Topology) -> Result<()> {
        topology.check(self.shape).map(|()| self.set_topology(topology))
    }

    #[inline]
    pub(crate) fn space(&self) -> Space {
        Space::of(self.shape, self.topology)
    }

    pub(crate) fn area(&self) -> u128 {
        self.shape.area()
    }

    /// The square named `d4` (file, and rank from the bottom) or `5,4` (row from the top, column). A cell of hexagons
    /// is `row,place`, and one of a box `layer,row,column`. A number may be such as `n` or `n-1`, where n is the
    /// number of rows, or the side of a hexagon.
    pub fn square(&self, name: &str) -> Result<Square> {
        self.square_with_n(name, self.shape.n())
    }

    pub(crate) fn square_with_n(&self, name: &str, n: u64) -> Result<Square> {
        if !self.shape.is_rectangle() && !name.contains(',') {
            let message = format!("`{}` is not a cell of {}", shorten(name), self.shape);
            return Err(Error::new(message).with_help(self.naming_help()));
        }

        let square = Square::parse(name, self.rows(), n)?;
        if self.check_on_board(square).is_err() && !name.contains(',') {
            let last = Square::plane(0, (self.columns() - 1) as u32).file();
            let message = format!("the square {} is off the {} board", name.trim(), self.shape);
            return Err(Error::new(message).with_help(format!("files run from a to {last}")));
        }
        self.check_on_board(square).map(|()| square)
    }

    fn naming_help(&self) -> String {
        let last = self.shape.square((self.area() - 1) as u64).numbers();
        match self.shape.axes() {
            _ if self.shape.has_hexagons() => {
                format!(
                    "a cell is row,place, from 1,1 at the top to {last}; each row counts from 1 at its left"
                )
            }
            2 => format!(
                "rows run from 1 to {}, and columns from 1 to {}",
                self.rows(),
                self.columns()
            ),
            3 => format!("a cell is layer,row,column, from 1,1,1 to {last}"),
            axes => format!(
                "a cell has {axes} numbers, which end with its row and its column; the last cell is {last}"
            ),
        }
    }

    /// The square's file and rank, such as `d4`. On a board that is no rectangle, or off the board, its coordinates.
    pub fn square_name(&self, square: Square) -> String {
        match self.shape.contains(square) {
            true if self.shape.is_rectangle() => {
                format!("{}{}", square.file(), self.rows() + 1 - square.row())
            }
            true => square.numbers(),
            false => square.to_string(),
        }
    }

    #[inline]
    pub(crate) fn check_on_board(&self, square: Square) -> Result<()> {
        if self.shape.contains(square) { Ok(()) } else { Err(self.off_board(square)) }
    }

    fn off_board(&self, square: Square) -> Error {
        let (shape, noun) = (self.shape, self.shape.noun());
        let message = match (square.axes(), shape.axes()) {
            (found, wanted) if found != wanted => {
                format!(
                    "{square} has {found} coordinates, and a {noun} of the {shape} board has {wanted}"
                )
            }
            _ => format!("the {noun} {square} is off the {shape} board"),
        };
        Error::new(message).with_help(self.naming_help())
    }

    /// What a square is. Squares off the board read as holes.
    pub fn cell(&self, square: Square) -> Cell {
        if self.check_on_board(square).is_err() || self.holes.contains(square) {
            Cell::Hole
        } else if self.walls.contains(square) {
            Cell::Wall
        } else {
            let piece = self.pieces.get(&square).cloned();
            piece.map_or(Cell::Open, |(piece, color)| Cell::Piece(piece, color))
        }
    }

    /// Gives an open square a meaning. Saying the same twice is harmless; anything else is an error.
    pub fn set(&mut self, square: Square, cell: Cell) -> Result<()> {
        self.check_on_board(square)?;
        let (shape, space) = (self.shape, self.space());
        let cell = match cell {
            Cell::Piece(piece, color) if piece.space() != space => {
                Cell::Piece(piece.on(space)?.clone(), color)
            }
            cell => cell,
        };

        let conflict =
            |old: &dyn fmt::Display, new: &Cell| Err(two_meanings(shape, square, old, new));
        for (set, old) in [(&self.holes, Cell::Hole), (&self.walls, Cell::Wall)] {
            if set.contains(square) {
                return if cell == old { Ok(()) } else { conflict(&old, &cell) };
            }
        }

        let count = self.pieces.len() as u128;
        let index = shape.index(square);
        match cell {
            Cell::Piece(piece, color) => match Arc::make_mut(&mut self.pieces).entry(square) {
                Entry::Vacant(entry) => {
                    limits::check("a board", count + 1, limits::FIXED_PIECES, "fixed pieces")?;
                    entry.insert((piece, color));
                    Ok(())
                }
                Entry::Occupied(entry) => {
                    let (old, new) = (
                        Cell::Piece(entry.get().0.clone(), entry.get().1),
                        Cell::Piece(piece, color),
                    );
                    if new == old { Ok(()) } else { conflict(&old, &new) }
                }
            },
            _ if self.pieces.contains_key(&square) => conflict(&self.cell(square), &cell),
            Cell::Open => Ok(()),
            _ if self.targets.contains(square) => conflict(&"a target", &cell),
            Cell::Hole => insert(&mut self.holes, once(index..=index)),
            Cell::Wall => insert(&mut self.walls, once(index..=index)),
        }
    }

    /// Makes a square open and empty again. It stays a target if it was named as one.
    pub fn clear(&mut self, square: Square) -> Result<()> {
        self.check_on_board(square)?;
        self.holes.remove(square);
        self.walls.remove(square);
        if self.pieces.contains_key(&square) {
            Arc::make_mut(&mut self.pieces).remove(&square);
        }
        if self.clues.contains_key(&square) {
            Arc::make_mut(&mut self.clues).remove(&square);
        }
        Ok(())
    }

    /// Makes a square a wall with a number: just so many of the army's kinds stand on the squares that share a side with it.
    pub fn set_clue(&mut self, square: Square, number: u8) -> Result<()> {
        self.check_clue(number)?;
        limits::check("a board", self.clues.len() as u128 + 1, limits::QUOTAS, "clues")?;
        self.set(square, Cell::Wall)?;
        Arc::make_mut(&mut self.clues).insert(square, number);
        Ok(())
    }

    pub(crate) fn check_clue(&self, number: u8) -> Result<()> {
        let sides = if self.shape.has_hexagons() { 6 } else { 2 * self.shape.axes() };
        let why = match sides {
            _ if usize::from(number) <= sides.min(9) => return Ok(()),
            4 => "has four squares beside it".into(),
            ..10 => format!("has {sides} cells beside it"),
            _ => "is one digit".into(),
        };
        Err(Error::new(format!("a clue {why}, so it can't be {number}")))
    }

    /// Whether any wall has a number.
    pub fn has_clues(&self) -> bool {
        !self.clues.is_empty()
    }

    /// The numbered walls, row by row.
    pub fn clues(&self) -> impl Iterator<Item = (Square, u8)> {
        self.clues.iter().map(|(&square, &number)| (square, number))
    }

    /// The number on this wall, if it has one.
    pub fn clue(&self, square: Square) -> Option<u8> {
        self.clues.get(&square).copied()
    }

    /// The fixed pieces, row by row.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, &Piece, Color)> {
        self.pieces.iter().map(|(&square, (piece, color))| (square, piece, *color))
    }

    /// Makes a square one of the only targets of `cover` and `place`. It may hold a piece.
    pub fn add_target(&mut self, square: Square) -> Result<()> {
        self.check_on_board(square)?;
        let index = self.shape.index(square);
        self.add_target_runs(once(index..=index))
    }

    pub(crate) fn add_target_runs(
        &mut self,
        runs: impl Iterator<Item = Run> + Clone,
    ) -> Result<()> {
        let clash =
            |run: Run| self.holes.first_in(run.clone()).or_else(|| self.walls.first_in(run));
        if let Some(square) = runs.clone().find_map(clash) {
            return Err(two_meanings(self.shape, square, &self.cell(square), &"a target"));
        }
        insert(&mut self.targets, runs)?;
        self.name_targets();
        Ok(())
    }

    /// Makes all of `runs` walls or holes, or none of them.
    pub(crate) fn remove_runs(
        &mut self,
        runs: impl Iterator<Item = Run> + Clone,
        as_walls: bool,
    ) -> Result<()> {
        let (cell, other) =
            if as_walls { (Cell::Wall, &self.holes) } else { (Cell::Hole, &self.walls) };
        let clash = |run: Run| {
            let squares = self.shape.square(*run.start())..=self.shape.square(*run.end());
            let piece = self.pieces.range(squares).next().map(|entry| *entry.0);
            piece.or_else(|| other.first_in(run.clone())).or_else(|| self.targets.first_in(run))
        };
        match runs.clone().find_map(clash) {
            // Setting that square alone gives the error.
            Some(square) => self.set(square, cell),
            None => insert(if as_walls { &mut self.walls } else { &mut self.holes }, runs),
        }
    }

    /// For a file that holds a question too, whose quotas say what the clues did.
    pub(crate) fn without_clues(&self) -> Cow<'_, Self> {
        if self.has_clues() {
            Cow::Owned(Self { clues: Arc::default(), ..self.clone() })
        } else {
            Cow::Borrowed(self)
        }
    }

    /// From now on only named squares are targets, even if none is named.
    pub(crate) fn name_targets(&mut self) {
        self.has_named_targets = true;
    }

    pub(crate) fn names_no_targets(&self) -> bool {
        self.has_named_targets && self.targets.is_empty()
    }

    /// Whether the square was named as a target.
    pub fn is_named_target(&self, square: Square) -> bool {
        self.check_on_board(square).is_ok() && self.targets.contains(square)
    }

    /// The fixed pieces whose attacks count, with their steps.
    pub(crate) fn attackers(&self, by: Option<Color>) -> impl Iterator<Item = (Square, &[Step])> {
        let counted =
            self.pieces.iter().filter(move |(_, (_, color))| by.is_none_or(|by| by == *color));
        counted.map(|(&square, (piece, color))| (square, piece.steps(*color)))
    }

    /// The moves to empty squares of the fixed piece on this square.
    pub(crate) fn quiet_steps(&self, square: Square) -> Vec<Step> {
        let Some((piece, color)) = self.pieces.get(&square) else { return Vec::new() };
        piece.clear_quiet_steps(*color, self.is_home(square, *color))
    }

    /// Whether a piece of this color has its first moves there, as a pawn has on its second row.
    pub(crate) fn is_home(&self, square: Square, color: Color) -> bool {
        let second_row = if color == Color::Black { 2 } else { self.rows() - 1 };
        self.topology == Topology::Flat && square.row() == second_row
    }

    /// The walls and the fixed pieces, row by row.
    pub(crate) fn blockers(&self) -> impl Iterator<Item = (Square, Option<&(Piece, Color)>)> {
        let (mut walls, mut pieces) = (self.walls.iter().peekable(), self.pieces.iter().peekable());
        std::iter::from_fn(move || {
            match walls.next_if(|wall| pieces.peek().is_none_or(|piece| wall < piece.0)) {
                Some(wall) => Some((wall, None)),
                None => pieces.next().map(|(&square, piece)| (square, Some(piece))),
            }
        })
    }

    /// Every square, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        self.shape.squares()
    }
}

/// Names the square both ways, since the user may have written either.
fn two_meanings(
    shape: Shape,
    square: Square,
    old: &dyn fmt::Display,
    new: &dyn fmt::Display,
) -> Error {
    let name = match shape.is_rectangle() {
        true => format!("square {}{}", square.file(), shape.height() as u64 + 1 - square.row()),
        false => "cell".into(),
    };
    Error::new(format!("the {name} {square} is both {old} and {new}"))
}

fn insert(set: &mut SquareSet, runs: impl Iterator<Item = Run> + Clone) -> Result<()> {
    if !set.has_room_for(runs.clone()) {
        return Err(Error::of(
            ErrorKind::Limit,
            format!(
                "a board of more than {} squares takes at most {} holes, walls or targets",
                limits::BITMAP_SQUARES,
                limits::SPARSE_SQUARES
            ),
        ));
    }
    runs.for_each(|run| set.insert(run));
    Ok(())
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open => f.write_str("open"),
            Self::Hole => f.write_str("a hole"),
            Self::Wall => f.write_str("a wall"),
            Self::Piece(piece, color) => write!(f, "a {color} {piece}"),
        }
    }
}
