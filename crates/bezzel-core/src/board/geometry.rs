//! The cells of a board and how it wraps, and what that does to steps.

use std::marker::PhantomData;

use rustc_hash::FxHashMap;

use crate::board::Board;
use crate::board::shape::Shape;
use crate::board::square::Square;
use crate::board::step::{Mode, Step, UNLIMITED, merge_steps};
use crate::board::topology::Topology;
use crate::board::vector::{AXES, Vector};

/// All that rules and encoders know of a board: its cells by their indices, and the lines between them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Geometry {
    pub shape: Shape,
    pub topology: Topology,
}

/// A rectangle whose edges do not twist, for the methods that need rows and columns. A square's index is `y * columns + x`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rectangle {
    pub rows: i64,
    pub columns: i64,
    pub wraps_rows: bool,
    pub wraps_columns: bool,
}

impl Geometry {
    #[inline]
    pub fn of(board: &Board) -> Self {
        Self { shape: board.shape(), topology: board.topology() }
    }

    #[inline(always)]
    pub fn rectangle(self) -> Option<Rectangle> {
        (self.shape.is_rectangle() && !self.is_twisted()).then_some(Rectangle {
            rows: self.shape.height(),
            columns: self.shape.width(),
            wraps_rows: self.topology.wraps_rows(),
            wraps_columns: self.wraps(),
        })
    }

    pub fn flat_rectangle(self) -> Option<Rectangle> {
        self.rectangle().filter(|_| !self.wraps())
    }

    /// Whether any edges touch.
    #[inline]
    pub fn wraps(self) -> bool {
        self.topology != Topology::Flat
    }

    #[inline]
    pub fn is_twisted(self) -> bool {
        self.topology.is_twisted()
    }

    #[inline]
    pub fn wraps_axis(self, axis: usize) -> bool {
        if axis == AXES - 1 { self.wraps() } else { self.topology.wraps_rows() }
    }

    /// Of each axis. Across a twisted edge it takes two laps to come back the same way up.
    fn periods(self) -> [i64; AXES] {
        let mut lengths = self.shape.lengths();
        lengths[AXES - 1] <<= u32::from(self.is_twisted());
        lengths
    }

    pub fn area(self) -> usize {
        self.shape.area() as usize
    }

    #[inline]
    pub fn index(self, square: Square) -> usize {
        self.shape.index(square) as usize
    }

    #[inline]
    pub fn square(self, index: usize) -> Square {
        self.shape.square(index as u64)
    }

    #[inline(always)]
    pub fn point(&self, index: usize) -> Vector {
        self.shape.point_of(index as u64)
    }

    #[inline(always)]
    pub fn index_of(&self, at: Vector) -> usize {
        self.shape.index_of(at) as usize
    }

    /// The most times that `step` can be repeated to new squares, whatever its range. On a twisted board it may be fewer.
    pub fn room(self, step: Step) -> u64 {
        let (periods, mut room, mut laps) = (self.periods(), None, 1u128);
        let mut keep_within = |length: i64, offset: i64| {
            let own = ((length - 1) / offset.abs()) as u64;
            room = Some(room.unwrap_or(own).min(own));
        };

        for (axis, offset) in step.by.axes().into_iter().enumerate().filter(|pair| pair.1 != 0) {
            let length = periods[axis];
            if self.wraps_axis(axis) {
                laps = num_integer::lcm(laps, (length / num_integer::gcd(length, offset)) as u128);
            } else {
                keep_within(length, offset);
            }
        }
        if self.shape.has_hexagons() && step.by.y + step.by.x != 0 {
            keep_within(self.shape.height(), step.by.y + step.by.x);
        }
        room.unwrap_or((laps - 1).try_into().unwrap_or(UNLIMITED))
    }

    /// `steps` as they act here: wrapped to their shortest form, without those that never land,
    /// with range 1 where only one fits, and unlimited where the range is never reached.
    pub fn fit(self, steps: &[Step]) -> Vec<Step> {
        let fitted = steps.iter().filter_map(|step| {
            let by = self.shortest(step.by);
            let range = match self.room(Step { by, ..*step }) {
                0 => return None,
                1 if matches!(step.mode, Mode::Hop | Mode::Grasshop) => return None,
                1 => 1,
                room if step.range >= room => UNLIMITED,
                _ => step.range,
            };
            Some(Step { by, range, ..*step })
        });
        merge_steps(fitted.collect())
    }

    /// The shortest vector that leads to the same squares.
    pub fn shortest(self, by: Vector) -> Vector {
        if !self.wraps() {
            return by;
        }
        let (mut offsets, periods) = (by.axes(), self.periods());
        for axis in (AXES - self.shape.axes()..AXES).filter(|&axis| self.wraps_axis(axis)) {
            let ahead = offsets[axis].rem_euclid(periods[axis]);
            offsets[axis] = if 2 * ahead > periods[axis] { ahead - periods[axis] } else { ahead };
        }
        Vector::of(offsets)
    }

    /// `steps` fitted, each also as it may go on beyond an edge.
    pub fn either_way_up(self, steps: &[Step]) -> Vec<Step> {
        let turned = steps.iter().filter(|_| self.is_twisted()).map(|step| step.upside_down());
        self.fit(&steps.iter().copied().chain(turned).collect::<Vec<_>>())
    }

    /// Fitted steps that lead from a square to all from which `steps` reach it. Unless those are plain, they may lead to more.
    pub fn reversed(self, steps: &[Step]) -> Vec<Step> {
        self.either_way_up(&steps.iter().map(|step| step.reversed()).collect::<Vec<_>>())
    }

    /// One of each opposite pair of fitted steps: conflicts have no direction.
    pub fn undirected(self, steps: &[Step]) -> Vec<Step> {
        let fitted = self.fit(steps).into_iter();
        merge_steps(fitted.map(|step| step.max(self.fit(&[step.reversed()])[0])).collect())
    }

    /// Whether each square lies on just one line along this step, and once. A slanting line that has passed a twisted
    /// edge slants the other way, and may cross itself.
    pub fn has_simple_lines(self, step: Step) -> bool {
        !self.is_twisted() || step.by.y == 0 || step.by.x == 0
    }

    /// The point of the board that any point of the lattice stands for, and whether it lies upside down there.
    #[inline(always)]
    pub fn wrapped(&self, at: Vector) -> Option<(Vector, bool)> {
        match self.shape.holds(at) {
            true => Some((at, false)),
            false if self.wraps() => self.brought_back(at),
            false => None,
        }
    }

    #[inline(always)]
    fn brought_back(self, mut at: Vector) -> Option<(Vector, bool)> {
        let (rows, columns) = (self.shape.height(), self.shape.width());
        let laps = |at: i64, length: i64| match at {
            _ if (-length..2 * length).contains(&at) => i64::from(at >= length) - i64::from(at < 0),
            _ => at.div_euclid(length),
        };

        let across = laps(at.x, columns);
        let is_upside_down = self.is_twisted() && across & 1 == 1;
        at.x -= across * columns;
        if is_upside_down {
            at.y = rows - 1 - at.y;
        }
        if self.topology.wraps_rows() {
            at.y -= laps(at.y, rows) * rows;
            if !self.shape.is_rectangle() {
                at =
                    at.zip(Vector::of(self.shape.lengths()), |at, side| at - laps(at, side) * side);
            }
        }
        self.shape.holds(at).then_some((at, is_upside_down))
    }

    /// The square one step on.
    #[inline(always)]
    pub fn moved(&self, at: Vector, by: Vector) -> Option<Vector> {
        self.wrapped(at + by).map(|to| to.0)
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
