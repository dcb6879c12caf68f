//! A graph on the cells of a grid, whose edges are the same few offsets everywhere.

use super::graph::{Graph, Side, two_color};
use crate::budget::{Budget, Reservation, Stop};

/// The colors of this many columns are worked out once, and then copied to every row.
const STRIP: usize = 1 << 16;

#[derive(Debug, Clone, Copy)]
pub struct LatticeSize {
    pub rows: usize,
    pub columns: usize,
    pub wraps_rows: bool,
    pub wraps_columns: bool,
}

/// A flat lattice is padded with absent cells, so that a neighbour is one addition away.
/// `LINKS` is the number of neighbours, which lets their loops unroll; or 0 for any number.
pub struct Lattice<'a, const WRAPS: bool, const LINKS: u8> {
    size: LatticeSize,
    stride: usize,
    /// The vertex of the first cell.
    origin: usize,
    /// Opposite steps stand side by side.
    steps: Vec<(i64, i64)>,
    offsets: [u32; 256],
    sides: Vec<Side>,
    _memory: Reservation<'a>,
}

impl<'a, const WRAPS: bool, const LINKS: u8> Lattice<'a, WRAPS, LINKS> {
    /// The lattice on the cells that are `present` (numbered row by row), joined by `steps` and
    /// their opposites. `None` if it isn't bipartite, or has too many steps for a byte.
    pub fn new(
        size: LatticeSize,
        steps: &[(i64, i64)],
        present: impl Fn(usize) -> bool,
        budget: &'a Budget,
    ) -> Result<Option<Self>, Stop> {
        let parity = Parity::find(size, steps);
        let steps: Vec<_> = steps.iter().flat_map(|&(dy, dx)| [(dy, dx), (-dy, -dx)]).collect();
        let padding = if WRAPS { 0 } else { steps.iter().map(|step| step.1).max().unwrap_or(0) };
        let stride = size.columns + padding as usize;
        let offset = |&(dy, dx): &(i64, i64)| dy * stride as i64 + dx;
        let origin = if WRAPS { 1 } else { steps.iter().map(offset).max().unwrap_or(0) as usize };
        let len = size.rows * stride + 2 * origin;
        if steps.len() >= usize::from(Self::NO_LINK) || len >= u32::MAX as usize {
            return Ok(None);
        }

        let (_memory, mut pace) = (budget.reserve(len)?, budget.pace());
        let mut sides = budget.filled(Side::Absent, len)?;
        for first in (0..size.columns).step_by(STRIP) {
            let strip = first..size.columns.min(first + STRIP);
            let pattern =
                |y| strip.clone().map(|x| parity.map_or(Side::Unknown, |p| p.side(y, x))).collect();
            let patterns: [Vec<Side>; 2] = [pattern(0), pattern(parity.map_or(0, |p| p.row_bit))];
            for (y, row) in sides[origin..].chunks_mut(stride).take(size.rows).enumerate() {
                let pattern = &patterns[usize::from(parity.is_some_and(|p| y & p.row_bit != 0))];
                for ((side, &color), cell) in
                    row[first..].iter_mut().zip(pattern).zip(y * size.columns + first..)
                {
                    *side = if present(cell) { color } else { Side::Absent };
                }
                pace.step(pattern.len())?;
            }
        }

        let offsets = std::array::from_fn(|link| steps.get(link).map_or(0, offset) as u32);
        let lattice = Self { size, stride, origin, steps, offsets, sides, _memory };
        match parity {
            Some(_) => Ok(Some(lattice)),
            None => Ok(two_color(&lattice, budget)?.map(|sides| Self { sides, ..lattice })),
        }
    }

    /// The number of a vertex's cell, row by row.
    #[inline]
    pub fn cell(&self, vertex: u32) -> u32 {
        let index = vertex - self.origin as u32;
        index - index / self.stride as u32 * (self.stride - self.size.columns) as u32
    }

    #[inline]
    fn wrapped(&self, vertex: u32, (dy, dx): (i64, i64)) -> u32 {
        let axis = |to: i64, length: usize, wraps: bool| {
            let length = length as i64;
            let lap = i64::from(to < 0) - i64::from(to >= length);
            (lap == 0 || wraps).then_some(to + lap * length)
        };
        let (index, stride) = (vertex.wrapping_sub(1), self.stride as u32);
        let y = axis(i64::from(index / stride) + dy, self.size.rows, self.size.wraps_rows);
        let x = axis(i64::from(index % stride) + dx, self.size.columns, self.size.wraps_columns);
        y.zip(x).map_or(0, |(y, x)| (y * i64::from(stride) + x + 1) as u32)
    }
}

impl<const WRAPS: bool, const LINKS: u8> Graph for Lattice<'_, WRAPS, LINKS> {
    type Link = u8;
    const NO_LINK: u8 = u8::MAX;

    const LINKS: usize = LINKS as usize;

    fn degrees(&self, budget: &Budget) -> Result<Vec<u8>, Stop> {
        let is_present = |side: &Side| u8::from(*side != Side::Absent);
        let mut degrees = vec![0; self.sides.len()];
        budget.in_chunks(self.sides.len() - 2 * self.origin, |chunk| {
            let first = self.origin + chunk.start;
            let degrees = &mut degrees[first..][..chunk.len()];
            for link in 0..self.steps.len() as u8 {
                if WRAPS {
                    degrees.iter_mut().zip(first as u32..).for_each(|(degree, vertex)| {
                        *degree += is_present(&self.sides[self.follow(vertex, link) as usize])
                    });
                } else {
                    let shifted = &self.sides[self.follow(first as u32, link) as usize..];
                    degrees
                        .iter_mut()
                        .zip(shifted)
                        .for_each(|(degree, side)| *degree += is_present(side));
                }
            }
            degrees
                .iter_mut()
                .zip(&self.sides[first..])
                .for_each(|(degree, side)| *degree *= is_present(side));
        })?;
        Ok(degrees)
    }

    fn sides(&self) -> &[Side] {
        &self.sides
    }

    #[inline]
    fn neighbours(&self, vertex: u32) -> impl Iterator<Item = (u8, u32)> {
        (0..if LINKS > 0 { LINKS } else { self.steps.len() as u8 })
            .map(move |link| (link, self.follow(vertex, link)))
    }

    #[inline]
    fn follow(&self, vertex: u32, link: u8) -> u32 {
        if WRAPS {
            self.steps.get(usize::from(link)).map_or(0, |&step| self.wrapped(vertex, step))
        } else {
            vertex.wrapping_add(self.offsets[usize::from(link)])
        }
    }

    #[inline]
    fn back(&self, _: u32, link: u8) -> u8 {
        link ^ 1
    }

    fn edges(&self) -> usize {
        self.sides.len() * (self.steps.len() / 2)
    }

    /// An edge belongs to the end from which its link is even.
    #[inline]
    fn edge(&self, vertex: u32, link: u8) -> usize {
        let owner = if link & 1 == 0 { vertex } else { self.follow(vertex, link) };
        let owned = if LINKS > 0 { usize::from(LINKS) } else { self.steps.len() } / 2;
        owner as usize * owned + usize::from(link / 2)
    }
}

/// A coloring by one bit of the row and one of the column, as a chessboard's is by the lowest.
#[derive(Clone, Copy)]
struct Parity {
    row_bit: usize,
    column_bit: usize,
}

impl Parity {
    fn find(size: LatticeSize, steps: &[(i64, i64)]) -> Option<Self> {
        // No step changes the bits below the lowest one that any step has.
        let lowest = |all: i64| (all & all.wrapping_neg()) as usize;
        let row_bit = lowest(steps.iter().fold(0, |all, step| all | step.0));
        let column_bit = lowest(steps.iter().fold(0, |all, step| all | step.1));
        let survives = |bit: usize, length: usize, wraps: bool| {
            !wraps || bit == 0 || length.is_multiple_of(2 * bit)
        };
        [(row_bit, column_bit), (row_bit, 0), (0, column_bit)]
            .map(|(row_bit, column_bit)| Self { row_bit, column_bit })
            .into_iter()
            .find(|parity| {
                steps.iter().all(|&(dy, dx)| parity.side(dy as usize, dx as usize) == Side::Right)
                    && survives(parity.row_bit, size.rows, size.wraps_rows)
                    && survives(parity.column_bit, size.columns, size.wraps_columns)
            })
    }

    fn side(self, y: usize, x: usize) -> Side {
        if (y & self.row_bit != 0) == (x & self.column_bit != 0) { Side::Left } else { Side::Right }
    }
}
