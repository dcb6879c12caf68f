//! Whose attacks on whom count, and where a new piece between them can matter.

use crate::board::geometry::Geometry;
use crate::board::piece::{Color, Piece};
use crate::board::step::Step;
use crate::rules::Rules;

/// Some parts of an army, a bit for each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Parts(u32);

impl Parts {
    pub fn of(members: impl IntoIterator<Item = usize>) -> Self {
        Self(members.into_iter().fold(0, |bits, part| bits | 1 << part))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, part: usize) -> bool {
        self.0 >> part & 1 == 1
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        (0..(u32::BITS - self.0.leading_zeros()) as usize).filter(move |&part| self.contains(part))
    }
}

/// A piece, new or fixed.
pub(crate) type Colored<'a> = (&'a Piece, Color);

pub(crate) struct Sides<'a> {
    rules: &'a Rules,
    /// The fitted steps of each part.
    steps: Vec<Vec<Step>>,
}

impl<'a> Sides<'a> {
    pub fn new(rules: &'a Rules, geometry: Geometry) -> Self {
        Self { rules, steps: rules.army.iter().map(|part| geometry.fit(part.steps())).collect() }
    }

    pub fn steps(&self, part: usize) -> &[Step] {
        &self.steps[part]
    }

    /// The parts that pass a test of their piece, which is `None` for walls.
    fn select(&self, test: impl Fn(Option<Colored>) -> bool) -> Parts {
        Parts::of((0..self.steps.len()).filter(|&part| test(self.rules.army[part].piece())))
    }

    pub fn all(&self) -> Parts {
        self.select(|_| true)
    }

    pub fn walls(&self) -> Parts {
        self.select(|piece| piece.is_none())
    }

    pub fn pieces(&self) -> Parts {
        self.select(|piece| piece.is_some())
    }

    /// The parts of the other color.
    pub fn opposed_to(&self, color: Color) -> Parts {
        self.select(|piece| piece.is_some_and(|piece| piece.1 != color))
    }

    /// The parts that end a ride.
    pub fn stoppers(&self) -> Parts {
        if self.rules.x_ray { self.walls() } else { self.all() }
    }

    /// The parts that block this kind's lines, when its attacks on pieces are judged.
    pub fn blockers(&self, kind: &Piece) -> Parts {
        let absent =
            self.select(|other| other.is_some_and(|other| !self.rules.meet(kind, other.0)));
        self.stoppers().without(absent)
    }

    /// The parts on which this piece's attacks count.
    pub fn victims(&self, attacker: Colored) -> Parts {
        self.select(|other| other.is_some_and(|other| self.rules.clash(attacker, other)))
    }

    /// The parts that have just this fitted step.
    pub fn having(&self, step: Step) -> Parts {
        Parts::of(
            (0..self.steps.len()).filter(|&part| self.steps[part].binary_search(&step).is_ok()),
        )
    }

    /// The parts that have this plain step with no shorter a range. One that blocks it carries it on.
    pub fn carriers(&self, step: Step) -> Parts {
        let carries = |steps: &Vec<Step>| {
            let next = steps.get(steps.partition_point(|own| *own < step));
            next.is_some_and(|own| Step { range: step.range, ..*own } == step)
        };
        Parts::of((0..self.steps.len()).filter(|&part| carries(&self.steps[part])))
    }

    /// The parts that can keep the peace by blocking this plain step. Any other would be attacked
    /// itself, or would carry the attack on.
    pub fn shields(&self, attacker: Colored, step: Step) -> Parts {
        let harmless = self.blockers(attacker.0).without(self.victims(attacker));
        if step.range == 1 || harmless.is_empty() {
            Parts::default()
        } else {
            harmless.without(self.carriers(step))
        }
    }

    /// Whether the step breaks the peace with any victim in its reach, whatever else is placed.
    pub fn is_direct(&self, attacker: Colored, step: Step) -> bool {
        step.is_plain() && self.shields(attacker, step).is_empty()
    }

    pub fn direct_steps(&self, part: usize) -> Vec<Step> {
        let piece = self.rules.army[part].piece();
        let is_direct = |step: &Step| piece.is_some_and(|piece| self.is_direct(piece, *step));
        self.steps[part].iter().copied().filter(is_direct).collect()
    }
}
