//! A graph on the cells of a grid, whose edges are the same few offsets everywhere.

use super::graph::{Graph, Side, two_color};
use crate::budget::{Budget, Reservation, Stop};

/// The colors of this many columns are worked out once, and then copied to every row.
const STRIP: usize = 1 << 16;

#[derive(Debug, Clone, Copy)]
pub struct Axis {
    pub len: usize,
    pub wraps: bool,
}

/// What a step does along one axis, in vertices.
struct Leg {
    by: i64,
    /// From one end of the axis round to the same place.
    lap: u32,
    wraps: bool,
}

/// A flat lattice is padded with absent cells, so that a neighbour is one addition away.
/// `LINKS` is the number of neighbours, which lets their loops unroll; or 0 for any number.
pub struct Lattice<'a, const WRAPS: bool, const LINKS: u8> {
    /// Two or more. Cells that differ only in the last are numbered in a row.
    axes: Vec<Axis>,
    /// For each axis but the last, the vertices from one cell to the next, and the padding that ends them, counted in cells.
    strides: Vec<(u32, u32)>,
    /// The vertex of the first cell.
    origin: usize,
    /// Opposite steps stand side by side.
    steps: Vec<Vec<Leg>>,
    offsets: [u32; 256],
    sides: Vec<Side>,
    _memory: Reservation<'a>,
}

impl<'a, const WRAPS: bool, const LINKS: u8> Lattice<'a, WRAPS, LINKS> {
    /// The lattice on the cells that are `present` (numbered row by row), joined by `steps` and
    /// their opposites. `None` if it isn't bipartite, or has too many steps for a byte.
    pub fn new(
        axes: Vec<Axis>,
        steps: &[Vec<i64>],
        present: impl Fn(usize) -> bool,
        budget: &'a Budget,
    ) -> Result<Option<Self>, Stop> {
        let parity = Parity::find(&axes, steps);
        let opposite = |step: &Vec<i64>| step.iter().map(|offset| -offset).collect();
        let steps: Vec<Vec<i64>> =
            steps.iter().flat_map(|step| [step.clone(), opposite(step)]).collect();

        let (mut strides, mut stride, mut cells) = (Vec::new(), 1, 1);
        for (number, axis) in axes.iter().enumerate().skip(1).rev() {
            let padding =
                steps.iter().map(|step| step[number]).max().filter(|_| !WRAPS).unwrap_or(0);
            stride *= axis.len as i64 + padding;
            strides.insert(0, (stride, padding * cells));
            cells *= axis.len as i64;
        }
        let offset = |step: &Vec<i64>| {
            step.iter()
                .zip(strides.iter().map(|stride| stride.0).chain([1]))
                .map(|(at, by)| at * by)
                .sum::<i64>()
        };
        let origin = if WRAPS { 1 } else { steps.iter().map(offset).max().unwrap_or(0) };
        let len = axes[0].len as i64 * stride + 2 * origin;
        if steps.len() >= usize::from(Self::NO_LINK) || len >= u32::MAX.into() {
            return Ok(None);
        }

        let offsets = std::array::from_fn(|link| steps.get(link).map_or(0, offset) as u32);
        let legs = |step: &Vec<i64>| {
            let along = axes.iter().zip(strides.iter().map(|stride| stride.0).chain([1]));
            let moved = along.zip(step).filter(|(_, offset)| **offset != 0);
            let leg = |((axis, stride), offset): ((&Axis, i64), &i64)| Leg {
                by: offset * stride,
                lap: (axis.len as i64 * stride) as u32,
                wraps: axis.wraps,
            };
            moved.map(leg).collect()
        };
        let steps = steps.iter().map(legs).collect();
        let strides =
            strides.iter().map(|&(stride, padding)| (stride as u32, padding as u32)).collect();
        let _memory = budget.reserve(len as usize)?;
        let sides = budget.filled(Side::Absent, len as usize)?;
        let mut lattice =
            Self { axes, strides, origin: origin as usize, steps, offsets, sides, _memory };
        lattice.fill(parity.as_ref(), present, budget)?;

        match parity {
            Some(_) => Ok(Some(lattice)),
            None => Ok(two_color(&lattice, budget)?.map(|sides| Self { sides, ..lattice })),
        }
    }

    /// Gives each cell that is present its side, if that is known.
    fn fill(
        &mut self,
        parity: Option<&Parity>,
        present: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (last, mut pace) = (self.axes.len() - 1, budget.pace());
        let (columns, rows) =
            (self.axes[last].len, self.axes[..last].iter().map(|axis| axis.len).product());
        let flips = |axis: usize, at: usize| parity.is_some_and(|parity| parity.flips(axis, at));

        for first in (0..columns).step_by(STRIP) {
            let strip = first..columns.min(first + STRIP);
            let color = |is_flipped: bool| match parity {
                Some(_) if is_flipped => Side::Right,
                Some(_) => Side::Left,
                None => Side::Unknown,
            };
            let patterns: [Vec<Side>; 2] = [false, true].map(|is_flipped| {
                strip.clone().map(|x| color(is_flipped != flips(last, x))).collect()
            });

            for row in 0..rows {
                let (mut rest, mut start, mut is_flipped) = (row, self.origin + first, false);
                for (number, axis) in self.axes[..last].iter().enumerate().rev() {
                    let at;
                    (rest, at) =
                        if number == 0 { (0, rest) } else { (rest / axis.len, rest % axis.len) };
                    start += at * self.strides[number].0 as usize;
                    is_flipped ^= flips(number, at);
                }

                let pattern = &patterns[usize::from(is_flipped)];
                for ((side, &color), cell) in
                    self.sides[start..].iter_mut().zip(pattern).zip(row * columns + first..)
                {
                    *side = if present(cell) { color } else { Side::Absent };
                }
                pace.step(pattern.len())?;
            }
        }
        Ok(())
    }

    /// The number of a vertex's cell, row by row.
    #[inline]
    pub fn cell(&self, vertex: u32) -> u32 {
        let index = vertex - self.origin as u32;
        self.strides.iter().fold(index, |cell, (stride, padding)| cell - index / stride * padding)
    }

    #[inline]
    fn wrapped(&self, vertex: u32, step: &[Leg]) -> u32 {
        let (index, mut to) = (vertex.wrapping_sub(1), i64::from(vertex));
        for &Leg { by, lap, wraps } in step {
            let moved = i64::from(if index < lap { index } else { index % lap }) + by;
            let laps = i64::from(moved < 0) - i64::from(moved >= lap.into());
            if laps != 0 && !wraps {
                return 0;
            }
            to += by + laps * i64::from(lap);
        }
        to as u32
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
            self.steps.get(usize::from(link)).map_or(0, |step| self.wrapped(vertex, step))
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

/// A coloring by one bit of each coordinate, or none, as a chessboard's is by the lowest.
struct Parity(Vec<usize>);

impl Parity {
    fn find(axes: &[Axis], steps: &[Vec<i64>]) -> Option<Self> {
        // No step changes the bits below the lowest one that any step has.
        let lowest = |number: usize| {
            let all = steps.iter().fold(0, |all, step| all | step[number]);
            (all & all.wrapping_neg()) as usize
        };
        let of_subset = |subset: usize| {
            let is_used = |number: usize| subset >> (axes.len() - 1 - number) & 1;
            Self((0..axes.len()).map(|number| lowest(number) * is_used(number)).collect())
        };

        (1..1 << axes.len()).rev().map(of_subset).find(|parity| {
            let changes = |step: &Vec<i64>| {
                step.iter()
                    .enumerate()
                    .filter(|&(number, &by)| parity.flips(number, by as usize))
                    .count()
                    % 2
                    == 1
            };
            let survives = |(axis, &bit): (&Axis, &usize)| {
                !axis.wraps || bit == 0 || axis.len.is_multiple_of(2 * bit)
            };
            steps.iter().all(changes) && axes.iter().zip(&parity.0).all(survives)
        })
    }

    /// Whether this coordinate changes the color.
    fn flips(&self, axis: usize, at: usize) -> bool {
        at & self.0[axis] != 0
    }
}
