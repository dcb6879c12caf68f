//! The squares that a step lands on.
//!
//! Between two edges of a rectangle or a box, their indices are evenly spaced. So a line is followed stretch by stretch,
//! and most steps are one addition.

use std::ops::Range;

use crate::board::geometry::Geometry;
use crate::board::step::{Mode, Step};
use crate::board::vector::Vector;

/// What stands in the way of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Piece,
    Wall,
}

/// Evenly spaced indices.
#[derive(Clone, Copy)]
struct Stretch {
    first: u64,
    /// It wraps, to go back.
    stride: u64,
    len: u64,
    /// Whether a twisted edge lies before it.
    turns_over: bool,
}

/// How many more steps of this size stay on an axis.
#[inline(always)]
fn room(at: i64, length: i64, by: i64) -> u64 {
    let ahead = if by < 0 { at } else { length - 1 - at } as u64;
    match by.unsigned_abs() {
        0 => u64::MAX - 1,
        1 => ahead,
        size => ahead / size,
    }
}

impl Geometry {
    /// The stretch of at most `most` squares that begins one step from an index. The step is at most one lap long.
    #[inline(always)]
    fn stretch(self, from: u64, by: Vector, most: u64) -> Option<Stretch> {
        let Some(rectangle) = self.rectangle() else {
            return self.stretch_elsewhere(from, by, most);
        };
        let (rows, columns) = (rectangle.rows, rectangle.columns);
        let axis = |to: i64, length: i64, wraps: bool| match to {
            _ if (0..length).contains(&to) => Some(to),
            _ if !wraps => None,
            ..0 => Some(to + length),
            _ => Some(to - length),
        };

        let y = axis((from / columns as u64) as i64 + by.y, rows, rectangle.wraps_rows)?;
        let x = axis((from % columns as u64) as i64 + by.x, columns, rectangle.wraps_columns)?;
        Some(Stretch {
            first: y as u64 * columns as u64 + x as u64,
            stride: by.y.wrapping_mul(columns).wrapping_add(by.x) as u64,
            len: if most == 1 {
                1
            } else {
                most.min(1 + room(y, rows, by.y).min(room(x, columns, by.x)))
            },
            turns_over: false,
        })
    }

    #[inline(never)]
    fn stretch_elsewhere(self, from: u64, by: Vector, most: u64) -> Option<Stretch> {
        let shape = self.shape;
        let (at, turns_over) = self.wrapped(shape.point_of(from) + by)?;
        let (first, by) = (shape.index_of(at), if turns_over { by.upside_down() } else { by });

        // The rows of hexagons differ in length, so their indices are not evenly spaced.
        if most == 1 || shape.has_hexagons() || !shape.holds(at + by) {
            return Some(Stretch { first, stride: 0, len: 1, turns_over });
        }
        let axes = at.axes().into_iter().zip(shape.lengths()).zip(by.axes());
        let len = axes.fold(most, |len, ((at, length), by)| len.min(1 + room(at, length, by)));
        Some(Stretch {
            first,
            stride: shape.index_of(at + by).wrapping_sub(first),
            len,
            turns_over,
        })
    }

    /// Where a fitted step lands, up to its range and even on its start, and whether it is upside down there.
    #[inline(always)]
    pub fn course(self, start: u64, step: Step) -> impl Iterator<Item = (u64, bool)> {
        let (mut at, mut left, mut is_upside_down) = (start, step.range, false);
        let (mut stride, mut in_stretch, by) = (0, 0, step.by);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if in_stretch > 0 {
                    (at, in_stretch) = (at.wrapping_add(stride), in_stretch - 1);
                } else if left == 0 {
                    return None;
                } else {
                    let next =
                        self.stretch(at, if is_upside_down { by.upside_down() } else { by }, left)?;
                    (at, stride, in_stretch) = (next.first, next.stride, next.len - 1);
                    left =
                        if self.wraps() || self.shape.has_hexagons() { left - next.len } else { 0 };
                    is_upside_down ^= next.turns_over;
                }
                Some((at, is_upside_down))
            },
        )
    }

    /// The squares that a fitted step lands on from `start`, as if the board were empty. On a twisted board one may come twice.
    #[inline(always)]
    pub fn line(self, start: usize, step: Step) -> impl Iterator<Item = usize> {
        self.course(start as u64, step).map(|at| at.0 as usize).take_while(move |&at| at != start)
    }

    /// The square, if any, that each point of the lattice stands for, from this one rightwards without end.
    #[inline(always)]
    pub fn rightwards(self, mut next: Vector) -> impl Iterator<Item = Option<usize>> {
        let mut rest_of_row = 0..0;
        std::iter::repeat_with(
            #[inline(always)]
            move || {
                if rest_of_row.is_empty() {
                    rest_of_row = self.rest_of_row(next);
                }
                next.x += 1;
                rest_of_row.next()
            },
        )
    }

    #[inline(never)]
    fn rest_of_row(self, from: Vector) -> Range<usize> {
        self.wrapped(from).map_or(0..0, |(at, _)| {
            let index = self.index_of(at);
            index..index + 1 + self.shape.right_of(at) as usize
        })
    }

    /// A square and those on its lines along these fitted steps. They may repeat.
    pub fn around(self, start: usize, steps: &[Step]) -> impl Iterator<Item = usize> {
        std::iter::once(start).chain(steps.iter().flat_map(move |&step| self.line(start, step)))
    }

    /// The squares that a lame leap needs clear. On a small torus its own square may be one.
    pub fn leg(self, start: u64, step: Step) -> impl Iterator<Item = u64> {
        step.leg().into_iter().flat_map(move |leg| self.course(start, leg).map(|at| at.0))
    }

    /// The squares that a fitted step of any mode reaches, each with whether it attacks it. A hopper
    /// may pass billions before its first attack, and the caller must be able to stop among them.
    #[inline(always)]
    pub fn trace(
        self,
        start: u64,
        step: Step,
        obstacle: impl Fn(u64) -> Option<Obstacle>,
    ) -> impl Iterator<Item = (u64, bool)> {
        let mut has_ended =
            !step.is_plain() && self.leg(start, step).any(|at| obstacle(at).is_some());
        let (mut needs_hurdle, ends_at_once) =
            (matches!(step.mode, Mode::Hop | Mode::Grasshop), step.mode == Mode::Grasshop);
        let mut course = self.course(start, step);
        std::iter::from_fn(move || {
            let (at, _) =
                if has_ended { return None } else { course.next().filter(|at| at.0 != start)? };
            let attacks = !needs_hurdle;
            match obstacle(at) {
                Some(Obstacle::Wall) => return None,
                Some(Obstacle::Piece) if needs_hurdle => needs_hurdle = false,
                Some(Obstacle::Piece) => has_ended = true,
                None => has_ended = attacks && ends_at_once,
            }
            Some((at, attacks))
        })
    }
}
