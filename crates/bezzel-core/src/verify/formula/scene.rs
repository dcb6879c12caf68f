//! The board with a variable for each new piece that might stand on it, and the ways in which they attack.

use std::collections::BTreeMap;

use super::constraint::Bit;
use super::draft::{Draft, Drafted};
use crate::board::piece::{Color, Piece};
use crate::board::step::{Mode, Step};
use crate::question::Question;
use crate::question::part::Part;
use crate::verify::cells::Spot;
use crate::verify::places;
use crate::verify::position::{Landing, Position, State};

pub(super) struct Scene<'a> {
    pub question: &'a Question,
    pub position: Position<'a>,
    /// Where new pieces may stand, in order. The variables go through them once for each part.
    pub open: Vec<Spot>,
    /// If kinds are judged apart, the one that is on the board now.
    pub kind: Option<&'a Piece>,
    /// Squares on which a part, or nothing, is supposed to stand. A later entry overrules an earlier one.
    supposed: Vec<(Spot, Option<usize>)>,
}

/// A fixed piece, or a new one that may stand there.
#[derive(Clone, Copy)]
pub(super) struct Attacker<'a> {
    pub at: Spot,
    pub piece: &'a Piece,
    pub color: Color,
    /// `None` if it is fixed.
    pub part: Option<usize>,
    pub stands: Bit,
}

/// What must all be true for a step to get to some square.
pub(super) type Way = Vec<Bit>;

/// Picks the parts that need not be kept off the way of a plain step.
pub(super) type Passes<'a> = &'a dyn Fn(&Part, Step) -> bool;

pub(super) const BLOCKED_BY_ALL: Passes = &|_, _| false;

/// Whether a piece of the part that blocks this plain step has the same step, and so carries it on.
pub(super) fn carries(part: &Part, step: Step) -> bool {
    part.steps()
        .iter()
        .any(|&own| own.range >= step.range && Step { range: step.range, ..own } == step)
}

pub(super) fn named(word: &str, at: Spot) -> String {
    format!("{word}_{}", at.joined_by("_"))
}

impl<'a> Scene<'a> {
    pub fn new(question: &'a Question, position: Position<'a>, draft: &mut Draft) -> Drafted<Self> {
        let mut open = Vec::new();
        for at in position.spots().filter(|&at| position.state(at) == State::Open) {
            draft.spend(1 + question.only.len() / 16)?;
            open.extend(places::is_allowed(question, &position, at).then_some(at));
        }
        for part in 1..=question.army.len() {
            for &at in &open {
                draft.variable(format!("{}_{part}", named("x", at)))?;
            }
        }
        Ok(Self { question, position, open, kind: None, supposed: Vec::new() })
    }

    /// What `write` gives where the part, or else nothing, stands on an open square.
    pub fn supposing<T>(
        &mut self,
        at: Spot,
        part: Option<usize>,
        write: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.supposed.push((at, part));
        let written = write(self);
        self.supposed.pop();
        written
    }

    /// Whether a new piece or wall of the part stands there.
    pub fn holds(&self, part: usize, at: Spot) -> Bit {
        if let Some(supposed) = self.supposed.iter().rfind(|supposed| supposed.0 == at) {
            return Bit::Known(supposed.1 == Some(part));
        }
        let variable = |number| Bit::of((part * self.open.len() + number) as u32);
        self.open.binary_search(&at).map_or(Bit::Known(false), variable)
    }

    pub fn has_new_wall(&self, at: Spot) -> Bit {
        let walls = self.question.army.iter().position(|part| part.piece().is_none());
        walls.map_or(Bit::Known(false), |part| self.holds(part, at))
    }

    pub fn variables_of(&self, part: usize) -> impl Iterator<Item = Bit> + Clone {
        (0..self.open.len()).map(move |number| Bit::of((part * self.open.len() + number) as u32))
    }

    fn shows(&self, piece: &Piece) -> bool {
        self.kind.is_none_or(|kind| kind == piece)
    }

    /// The parts that are pieces, and are on the board now.
    pub fn parts(&self) -> impl Iterator<Item = (usize, &'a Piece, Color)> + Clone {
        let pieces = self.question.army.iter().enumerate();
        let pieces =
            pieces.filter_map(|(number, part)| part.piece().map(|own| (number, own.0, own.1)));
        pieces.filter(|part| self.shows(part.1))
    }

    pub fn attackers(&self) -> impl Iterator<Item = Attacker<'a>> {
        let new = self.parts().flat_map(move |(part, piece, color)| {
            let on = move |&at| Attacker {
                at,
                piece,
                color,
                part: Some(part),
                stands: self.holds(part, at),
            };
            // In the position after a move, a black piece may stand on one of them.
            let is_free = |at: &&Spot| self.position.state(**at) == State::Open;
            self.open.iter().filter(is_free).map(on)
        });
        let fixed = self.position.fixed_pieces().filter(|fixed| self.shows(fixed.1));
        new.chain(fixed.map(|(at, piece, color)| Attacker {
            at,
            piece,
            color,
            part: None,
            stands: Bit::Known(true),
        }))
    }

    /// One bit for each piece that may stand there, of a color that `counts`.
    pub fn occupants(&self, at: Spot, counts: impl Fn(Color) -> bool) -> Vec<Bit> {
        if self.position.state(at) == State::Occupied {
            return vec![Bit::Known(counts(self.position.fixed[&at].1))];
        }
        self.parts().filter(|part| counts(part.2)).map(|part| self.holds(part.0, at)).collect()
    }

    /// Each square that the step may attack from `from`, with one way to it. The walks see to holes and
    /// to what is fixed, so a way speaks only of what is new.
    pub fn ways(
        &self,
        from: Spot,
        step: Step,
        passes: Passes,
        draft: &mut Draft,
    ) -> Drafted<Vec<(Spot, Way)>> {
        let (position, army) = (&self.position, &self.question.army);
        let blocks = |part: &Part| {
            let is_passed = (position.x_ray && !step.depends_on_others())
                || (step.is_plain() && passes(part, step));
            part.piece().is_none_or(|own| self.shows(own.0) && !is_passed)
        };
        let blocking: Vec<usize> = (0..army.len()).filter(|&part| blocks(&army[part])).collect();
        let clear = |at: Spot| blocking.iter().map(move |&part| !self.holds(part, at));

        let mut ways = Vec::new();
        let mut ride = |start: Landing, mut way: Way, draft: &mut Draft| {
            for to in position.beyond(from, start, step) {
                draft.spend(1 + way.len())?;
                ways.push((to, way.clone()));
                way.extend(clear(to));
            }
            draft.spend(1)
        };

        match step.mode {
            Mode::Plain | Mode::OneWay => ride((from, false), Vec::new(), draft)?,
            Mode::Lame { .. } => {
                if let Some(leg) = position.clear_leg(from, step) {
                    ride((from, false), leg.into_iter().flat_map(clear).collect(), draft)?;
                }
            }
            Mode::Hop | Mode::Grasshop => {
                let mut before = Vec::new();
                for landing @ (hurdle, _) in position.walk_on(from, (from, false), step) {
                    let stands =
                        draft.any(self.occupants(hurdle, |_| true), || named("piece", hurdle))?;
                    if stands != Bit::Known(false) {
                        ride(landing, [&before[..], &[stands]].concat(), draft)?;
                    }
                    before.extend(clear(hurdle));
                }
            }
        }
        Ok(ways)
    }

    /// For each square that the attacker may reach: whether it has a way there, and what `also` says of
    /// that square is true. The names of new helpers begin with the `word`.
    pub fn reach(
        &self,
        word: &str,
        attacker: Attacker,
        passes: Passes,
        draft: &mut Draft,
        mut also: impl FnMut(Spot, &mut Draft) -> Drafted<Bit>,
    ) -> Drafted<Vec<(Spot, Bit)>> {
        let mut ways = BTreeMap::<Spot, Vec<Way>>::new();
        for &step in attacker.piece.steps(attacker.color) {
            for (to, way) in self.ways(attacker.at, step, passes, draft)? {
                ways.entry(to).or_default().push(way);
            }
        }
        let mut reached = Vec::new();
        for (to, ways) in ways {
            let part = attacker.part.map_or(0, |part| part + 1);
            let name = || named(&format!("{}_{part}_on", named(word, attacker.at)), to);
            let (also, mut each) = (also(to, draft)?, Vec::new());
            for way in ways {
                each.push(draft.all(way.into_iter().chain([also]), name)?);
            }
            let bit = draft.any(each, name)?;
            reached.extend((bit != Bit::Known(false)).then_some((to, bit)));
        }
        Ok(reached)
    }
}
