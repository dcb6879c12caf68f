//! The verifier's own idea of a board's cells: their names, their order, and where a step leads.
//!
//! The rows of hexagons are centred on each other. So a step down to the right goes half a cell across.

use std::fmt;

use serde::{Deserialize, Deserializer};

use crate::board::Board;
use crate::board::shape::Form;
use crate::board::square::{Square, read_coordinates};
use crate::board::topology::Topology;
use crate::board::vector::{AXES, Vector};

/// Coordinates from 1, which may lie anywhere.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    /// Those of a box before the row, as digits to the base 2^16.
    front: u64,
    pub row: i64,
    pub column: i64,
}

pub(super) fn spot(square: Square) -> Spot {
    Spot { front: square.front, row: square.row() as i64, column: square.column() as i64 }
}

impl Spot {
    pub fn new(row: i64, column: i64) -> Self {
        Self { front: 0, row, column }
    }

    /// With 0 for those that it lacks.
    pub fn coordinates(self) -> [i64; AXES] {
        let [a, b, c, d] = [48, 32, 16, 0].map(|shift| i64::from((self.front >> shift) as u16));
        [a, b, c, d, self.row, self.column]
    }

    pub fn of([a, b, c, d, row, column]: [i64; AXES]) -> Self {
        Self {
            front: [a, b, c, d].into_iter().fold(0, |front, at| front << 16 | at as u64),
            row,
            column,
        }
    }

    /// It must lie on a board.
    pub fn square(self) -> Square {
        Square { front: self.front, y: (self.row - 1) as u32, x: (self.column - 1) as u32 }
    }

    pub fn joined_by(self, mark: &str) -> String {
        let leading = self.coordinates().into_iter().take(AXES - 2).filter(|&at| at > 0);
        leading
            .chain([self.row, self.column])
            .map(|at| at.to_string())
            .collect::<Vec<_>>()
            .join(mark)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({})", self.joined_by(","))
    }
}

impl<'de> Deserialize<'de> for Spot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (coordinates, len) = read_coordinates::<_, i64>(deserializer)?;
        if coordinates[..len - 2].iter().any(|at| !(1..1 << 16).contains(at)) {
            return Err(serde::de::Error::custom("no box has such a layer"));
        }
        let front = coordinates[..len - 2].iter().fold(0, |front, &at| front << 16 | at as u64);
        Ok(Self { front, row: coordinates[len - 2], column: coordinates[len - 1] })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cells {
    pub form: Form,
    pub topology: Topology,
    /// With 0 for those that the board lacks.
    pub sides: [i64; AXES],
    pub rows: i64,
    pub columns: i64,
}

impl Cells {
    pub fn of(board: &Board) -> Self {
        let mut sides = [0; AXES];
        for (own, side) in sides.iter_mut().rev().zip(board.shape().sides().into_iter().rev()) {
            *own = side as i64;
        }
        let [.., rows, columns] = sides;
        Self { form: board.shape().form, topology: board.topology(), sides, rows, columns }
    }

    pub fn has_hexagons(&self) -> bool {
        matches!(self.form, Form::Triangle | Form::Hexagon)
    }

    pub fn is_twisted(&self) -> bool {
        matches!(self.topology, Topology::Mobius | Topology::Klein)
    }

    /// The axes that the board has.
    pub fn axes(&self) -> std::ops::Range<usize> {
        self.sides.iter().take_while(|&&side| side == 0).count()..AXES
    }

    /// Of hexagons.
    fn longest_row(&self) -> i64 {
        if self.form == Form::Hexagon { (self.rows + 1) / 2 } else { self.rows }
    }

    pub fn len_of(&self, row: i64) -> i64 {
        self.columns - if self.has_hexagons() { (row - self.longest_row()).abs() } else { 0 }
    }

    /// Row by row.
    pub fn spots(self) -> impl Iterator<Item = Spot> + Clone {
        let first = Spot::of(self.sides.map(|side| side.min(1)));
        std::iter::successors(Some(first), move |&at| {
            if at.column < self.len_of(at.row) {
                return Some(Spot { column: at.column + 1, ..at });
            }
            let mut next = at.coordinates();
            let axis = (0..AXES - 1).rfind(|&axis| next[axis] < self.sides[axis])?;
            next[axis] += 1;
            next[axis + 1..].fill(1);
            Some(Spot::of(next))
        })
    }

    /// How many cells come before this one.
    #[inline]
    pub fn index(&self, at: Spot) -> usize {
        let (above, before) = (at.row - 1, at.column - 1);
        match self.form {
            Form::Rectangle => above as usize * self.columns as usize + before as usize,
            Form::Box(_) => {
                let at = at.coordinates();
                self.axes().fold(0, |index, axis| index * self.sides[axis] + at[axis] - 1) as usize
            }
            Form::Triangle | Form::Hexagon => {
                // Each row is one longer than the last, and below the longest two shorter than that.
                let shrinking = (above - self.longest_row()).max(0);
                let cells =
                    above * self.len_of(1) + above * (above - 1) / 2 - shrinking * (shrinking + 1);
                (cells + before) as usize
            }
        }
    }

    #[inline]
    pub fn holds(&self, at: Spot) -> bool {
        let is_in_a_layer = || {
            let mut front = at.coordinates().into_iter().zip(self.sides).take(AXES - 2);
            front.all(|(at, side)| (side.min(1)..=side).contains(&at))
        };
        (1..=self.rows).contains(&at.row)
            && (1..=self.len_of(at.row)).contains(&at.column)
            && if self.sides[AXES - 3] == 0 { at.front == 0 } else { is_in_a_layer() }
    }

    /// Where a vector leads, if that is on the board, and whether a twisted edge has turned it upside down.
    #[inline]
    pub fn moved(&self, from: Spot, by: Vector) -> Option<(Spot, bool)> {
        let to = Spot { row: from.row + by.y, column: from.column + by.x, ..from };
        let is_plain = self.form == Form::Rectangle && self.holds(to);
        if is_plain { Some((to, false)) } else { self.corrected(from, by, to) }
    }

    /// The same, given where it would lead on an endless board of squares.
    fn corrected(&self, from: Spot, by: Vector, mut to: Spot) -> Option<(Spot, bool)> {
        let wrapped = |at: i64, length: i64| (at - 1).rem_euclid(length) + 1;

        if self.has_hexagons() {
            to.column += (by.y + self.len_of(to.row) - self.len_of(from.row)) / 2;
        } else if from.front != 0 {
            let mut coordinates = to.coordinates();
            for (axis, offset) in by.front.into_iter().enumerate().skip(self.axes().start) {
                let at = coordinates[axis] + i64::from(offset);
                coordinates[axis] = wrapped(at, self.sides[axis]);
                if coordinates[axis] != at && self.topology != Topology::Torus {
                    return None;
                }
            }
            to = Spot::of(coordinates);
        }

        let is_upside_down = self.is_twisted() && (to.column - 1).div_euclid(self.columns) % 2 != 0;
        if is_upside_down {
            to.row = self.rows + 1 - to.row;
        }
        match self.topology {
            Topology::Flat => {}
            Topology::Cylinder | Topology::Mobius => to.column = wrapped(to.column, self.columns),
            Topology::Torus | Topology::Klein => {
                (to.row, to.column) = (wrapped(to.row, self.rows), wrapped(to.column, self.columns))
            }
        }
        self.holds(to).then_some((to, is_upside_down))
    }

    /// A hexagon's three coordinates, one for each family of lines. On a triangle they are its distances from the sides.
    pub fn cube(&self, Spot { row, column, .. }: Spot) -> [i64; 3] {
        let sum = if self.form == Form::Triangle { self.rows - 1 } else { 0 };
        let (up, right) = (self.longest_row() - row, 2 * column - self.len_of(row) - 1);
        [up, (sum - up + right) / 2, (sum - up - right) / 2]
    }

    pub fn of_cube(&self, [up, one, other]: [i64; 3]) -> Spot {
        let row = self.longest_row() - up;
        Spot::new(row, (one - other + self.len_of(row) + 1) / 2)
    }
}
