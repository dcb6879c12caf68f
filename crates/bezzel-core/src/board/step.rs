//! One move of a piece: a leap, or a ride of such leaps.

/// The range of a ride that only the board ends.
pub(crate) const UNLIMITED: u64 = u64::MAX;

/// How other pieces switch a step's attacks on or off.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mode {
    /// A leap ignores them, and a ride stops on the first.
    Plain,
    /// A leap that needs its leg clear: so many `squares` from its start, each `dy` and `dx` further.
    Lame { dy: i8, dx: i8, squares: u16 },
    /// A ride that attacks beyond the first piece, up to and including the next.
    Hop,
    /// A ride that attacks only the square just beyond the first piece.
    Grasshop,
}

/// A move of `dy` rows down and `dx` columns right, repeated up to `range` times.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Step {
    pub dy: i64,
    pub dx: i64,
    pub mode: Mode,
    pub range: u64,
}

impl Step {
    pub fn leap(dy: i64, dx: i64) -> Self {
        Self { dy, dx, mode: Mode::Plain, range: 1 }
    }

    #[inline]
    pub fn is_plain(self) -> bool {
        self.mode == Mode::Plain
    }

    /// A plain move to a neighbouring square, or a ride of them: along a row, a column or a diagonal.
    pub fn is_plain_unit(self) -> bool {
        self.is_plain() && self.dy.abs() <= 1 && self.dx.abs() <= 1
    }

    /// The squares that a lame leap needs clear, as a ride from its start.
    pub fn leg(self) -> Option<Self> {
        let Mode::Lame { dy, dx, squares } = self.mode else { return None };
        Some(Self { range: squares.into(), ..Self::leap(dy.into(), dx.into()) })
    }

    /// The step after a rotation or a reflection, which `turn` does to a pair of offsets.
    #[inline]
    pub fn turned(self, turn: impl Fn(i64, i64) -> (i64, i64)) -> Self {
        let mode = match self.mode {
            Mode::Lame { dy, dx, squares } => {
                let (dy, dx) = turn(dy.into(), dx.into());
                Mode::Lame { dy: dy as i8, dx: dx as i8, squares }
            }
            mode => mode,
        };
        let (dy, dx) = turn(self.dy, self.dx);
        Self { dy, dx, mode, ..self }
    }

    /// Turned half round. If it is plain, it leads from a square to those that attack it.
    #[inline]
    pub fn reversed(self) -> Self {
        self.turned(|dy, dx| (-dy, -dx))
    }

    /// This step or its reverse, whichever goes to later squares.
    pub fn forward(self) -> Self {
        if (self.dy, self.dx) < (0, 0) { self.reversed() } else { self }
    }
}

/// Sorts `steps`, and keeps the longest range of each.
pub(crate) fn merge_steps(mut steps: Vec<Step>) -> Vec<Step> {
    steps.sort_by_key(|step| (step.dy, step.dx, step.mode, std::cmp::Reverse(step.range)));
    steps.dedup_by_key(|step| (step.dy, step.dx, step.mode));
    steps
}
