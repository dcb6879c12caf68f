//! The size of a board and how it wraps, and what that does to steps.

use std::marker::PhantomData;

use rustc_hash::FxHashMap;

use crate::board::square::Square;
use crate::board::step::{Mode, Step, UNLIMITED, merge_steps};
use crate::board::{Board, Topology};

/// A row and a column, from 0.
pub(crate) type Point = (i64, i64);

/// What stands in the way of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Piece,
    Wall,
}

/// A square's index is `y * columns + x`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Geometry {
    pub rows: i64,
    pub columns: i64,
    pub wraps_rows: bool,
    pub wraps_columns: bool,
}

impl Geometry {
    pub fn of(board: &Board) -> Self {
        let (wraps_rows, wraps_columns) = match board.topology() {
            Topology::Flat => (false, false),
            Topology::Cylinder => (false, true),
            Topology::Torus => (true, true),
        };
        Self {
            rows: board.rows() as i64,
            columns: board.columns() as i64,
            wraps_rows,
            wraps_columns,
        }
    }

    pub fn area(self) -> usize {
        (self.rows * self.columns) as usize
    }

    pub fn index(self, square: Square) -> usize {
        (i64::from(square.y) * self.columns + i64::from(square.x)) as usize
    }

    pub fn square(self, index: usize) -> Square {
        Square { y: (index as i64 / self.columns) as u32, x: (index as i64 % self.columns) as u32 }
    }

    #[inline]
    pub fn point(self, index: usize) -> Point {
        (index as i64 / self.columns, index as i64 % self.columns)
    }

    #[inline]
    pub fn index_of(self, (y, x): Point) -> usize {
        (y * self.columns + x) as usize
    }

    /// The most times that `step` can be repeated to new squares, whatever its range.
    pub fn room(self, step: Step) -> u64 {
        let axis = |length: i64, delta: i64, wraps: bool| {
            if wraps || delta == 0 {
                Err((length / num_integer::gcd(length, delta)) as u128)
            } else {
                Ok(((length - 1) / delta.abs()) as u64)
            }
        };
        match (
            axis(self.rows, step.dy, self.wraps_rows),
            axis(self.columns, step.dx, self.wraps_columns),
        ) {
            (Ok(a), Ok(b)) => a.min(b),
            (Ok(room), Err(_)) | (Err(_), Ok(room)) => room,
            (Err(a), Err(b)) => (num_integer::lcm(a, b) - 1) as u64,
        }
    }

    /// `steps` as they act here: wrapped to their shortest form, without those that never land,
    /// with range 1 where only one fits, and unlimited where the range is never reached.
    pub fn fit(self, steps: &[Step]) -> Vec<Step> {
        let wrap = |delta: i64, length: i64, wraps: bool| {
            let ahead = delta.rem_euclid(length);
            if !wraps {
                delta
            } else if 2 * ahead > length {
                ahead - length
            } else {
                ahead
            }
        };

        let fitted = steps.iter().filter_map(|step| {
            let dy = wrap(step.dy, self.rows, self.wraps_rows);
            let dx = wrap(step.dx, self.columns, self.wraps_columns);
            let range = match self.room(Step { dy, dx, ..*step }) {
                0 => return None,
                1 if matches!(step.mode, Mode::Hop | Mode::Grasshop) => return None,
                1 => 1,
                room if step.range >= room => UNLIMITED,
                _ => step.range,
            };
            Some(Step { dy, dx, range, ..*step })
        });
        merge_steps(fitted.collect())
    }

    /// The fitted reverses of `steps`.
    pub fn reversed(self, steps: &[Step]) -> Vec<Step> {
        self.fit(&steps.iter().map(|step| step.reversed()).collect::<Vec<_>>())
    }

    /// One of each opposite pair of fitted steps: conflicts have no direction.
    pub fn undirected(self, steps: &[Step]) -> Vec<Step> {
        let fitted = self.fit(steps).into_iter();
        merge_steps(fitted.map(|step| step.max(self.fit(&[step.reversed()])[0])).collect())
    }

    /// The square one step on. Along an axis that wraps, the step is at most one lap long.
    #[inline]
    pub fn advance(self, (y, x): Point, step: Step) -> Option<Point> {
        let axis = |to: i64, length: i64, wraps: bool| match to {
            _ if (0..length).contains(&to) => Some(to),
            _ if !wraps => None,
            ..0 => Some(to + length),
            _ => Some(to - length),
        };
        let y = axis(y + step.dy, self.rows, self.wraps_rows)?;
        Some((y, axis(x + step.dx, self.columns, self.wraps_columns)?))
    }

    /// The squares that a fitted step lands on from `start`, as if the board were empty.
    #[inline]
    pub fn line(self, start: usize, step: Step) -> impl Iterator<Item = usize> {
        let origin = self.point(start);
        let (mut at, mut left) = (origin, step.range);
        std::iter::from_fn(move || {
            left = left.checked_sub(1)?;
            at = self.advance(at, step).filter(|&to| to != origin)?;
            Some(self.index_of(at))
        })
    }

    /// A square and those on its lines along these fitted steps. They may repeat.
    pub fn around(self, start: usize, steps: &[Step]) -> impl Iterator<Item = usize> {
        std::iter::once(start).chain(steps.iter().flat_map(move |&step| self.line(start, step)))
    }

    /// The squares that a lame leap needs clear. On a small torus its own square may be one.
    pub fn leg(self, start: Point, step: Step) -> impl Iterator<Item = Point> {
        step.leg().into_iter().flat_map(move |leg| {
            let squares = std::iter::successors(Some(start), move |&at| self.advance(at, leg));
            squares.skip(1).take(leg.range as usize)
        })
    }

    /// The squares that a fitted step of any mode reaches, each with whether it attacks it. A hopper
    /// may pass billions before its first attack, and the caller must be able to stop among them.
    #[inline]
    pub fn trace(
        self,
        start: Point,
        step: Step,
        obstacle: impl Fn(Point) -> Option<Obstacle>,
    ) -> impl Iterator<Item = (Point, bool)> {
        let is_lamed = self.leg(start, step).any(|at| obstacle(at).is_some());
        let (mut at, mut left) = (start, if is_lamed { 0 } else { step.range });
        let mut needs_hurdle = matches!(step.mode, Mode::Hop | Mode::Grasshop);
        std::iter::from_fn(move || {
            left = left.checked_sub(1)?;
            at = self.advance(at, step).filter(|&to| to != start)?;
            let attacks = !needs_hurdle;
            match obstacle(at) {
                Some(Obstacle::Wall) => return None,
                Some(Obstacle::Piece) if needs_hurdle => needs_hurdle = false,
                Some(Obstacle::Piece) => left = 0,
                None if attacks && step.mode == Mode::Grasshop => left = 0,
                None => {}
            }
            Some((at, attacks))
        })
    }
}

/// Fitted steps, worked out once for each kind of fixed piece, since there may be millions of pieces.
pub(crate) struct FittedSteps<'a> {
    geometry: Geometry,
    /// By the address of a piece's steps, which all its copies share.
    known: FxHashMap<*const Step, Vec<Step>>,
    /// While the pieces are borrowed, no address can come to mean other steps.
    pieces: PhantomData<&'a Step>,
}

impl<'a> FittedSteps<'a> {
    pub fn new(geometry: Geometry) -> Self {
        Self { geometry, known: FxHashMap::default(), pieces: PhantomData }
    }

    pub fn of(&mut self, steps: &'a [Step]) -> &[Step] {
        self.known.entry(steps.as_ptr()).or_insert_with(|| self.geometry.fit(steps))
    }
}
