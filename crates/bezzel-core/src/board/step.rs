//! One move of a piece: a leap, or a ride of such leaps.

use crate::board::vector::{AXES, Vector};

/// The range of a ride that only the board ends.
pub(crate) const UNLIMITED: u64 = u64::MAX;

/// How other pieces switch a step's attacks on or off.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mode {
    /// A leap ignores them, and a ride stops on the first.
    Plain,
    /// A leap that needs its leg clear: so many `squares` from its start, each one `unit` further.
    Lame { unit: [i8; AXES], squares: u16 },
    /// A ride that attacks beyond the first piece, up to and including the next.
    Hop,
    /// A ride that attacks only the square just beyond the first piece.
    Grasshop,
    /// It acts as a plain step, on a twisted board, but its piece lacks the same step upside down. So a piece of that
    /// kind beyond the edge does not carry it on, and its reverse does not lead back to the attackers.
    OneWay,
}

/// A move `by` a vector, repeated up to `range` times.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Step {
    pub by: Vector,
    pub mode: Mode,
    pub range: u64,
}

impl Mode {
    pub fn lame(unit: Vector, squares: u16) -> Self {
        Self::Lame { unit: unit.axes().map(|offset| offset as i8), squares }
    }
}

impl Step {
    pub fn leap(by: Vector) -> Self {
        Self { by, mode: Mode::Plain, range: 1 }
    }

    #[inline]
    pub fn is_plain(self) -> bool {
        self.mode == Mode::Plain
    }

    /// Whether it is a lame leap or a hop, which x-ray does not change.
    #[inline]
    pub fn depends_on_others(self) -> bool {
        !matches!(self.mode, Mode::Plain | Mode::OneWay)
    }

    /// On a rectangle, a plain move to a neighbouring square, or a ride of them: along a row, a column or a diagonal.
    pub fn is_plain_unit(self) -> bool {
        self.is_plain() && self.by.y.abs() <= 1 && self.by.x.abs() <= 1
    }

    /// The squares that a lame leap needs clear, as a ride from its start.
    #[inline]
    pub fn leg(self) -> Option<Self> {
        let Mode::Lame { unit, squares } = self.mode else { return None };
        Some(Self { range: squares.into(), ..Self::leap(Vector::of(unit.map(i64::from))) })
    }

    /// The step after a rotation or a reflection.
    #[inline]
    pub fn turned(self, turn: impl Fn(Vector) -> Vector) -> Self {
        let mode = self.leg().map_or(self.mode, |leg| Mode::lame(turn(leg.by), leg.range as u16));
        Self { by: turn(self.by), mode, ..self }
    }

    /// The opposite way. If it is plain, it leads from a square to those that attack it.
    #[inline]
    pub fn reversed(self) -> Self {
        self.turned(|by| -by)
    }

    /// As it goes on beyond a twisted edge.
    pub fn upside_down(self) -> Self {
        self.turned(Vector::upside_down)
    }

    /// This step or its reverse, whichever goes to later squares.
    pub fn forward(self) -> Self {
        if self.by < Vector::ZERO { self.reversed() } else { self }
    }
}

/// Sorts `steps`, and keeps the longest range of each.
pub(crate) fn merge_steps(mut steps: Vec<Step>) -> Vec<Step> {
    steps.sort_by_key(|step| (step.by, step.mode, std::cmp::Reverse(step.range)));
    steps.dedup_by_key(|step| (step.by, step.mode));
    steps
}
