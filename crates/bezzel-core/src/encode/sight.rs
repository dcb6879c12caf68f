//! What a step reaches, as statements about the new pieces that may stand in its way.

use bezzel_solve::{Stop, Var};
use rustc_hash::FxHashMap;

use super::layout::Layout;
use super::logic::{Bit, FALSE, Logic, TRUE};
use super::sides::Parts;
use crate::board::grid::{Grid, Ground};
use crate::board::piece::Color;
use crate::board::step::{Mode, Step, UNLIMITED};

/// The board as one part sees it when it attacks pieces, or else as the rules on targets do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct View(pub Option<usize>);

/// Which pieces are looked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Sought {
    pub parts: Parts,
    /// Whether white fixed pieces are, and whether black ones are.
    pub fixed: [bool; 2],
}

impl Sought {
    pub fn new(parts: Parts) -> Self {
        Self { parts, fixed: [false; 2] }
    }
}

/// Asks whether a plain step meets a sought piece before a shield, a wall or another fixed piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Look {
    pub view: View,
    pub step: Step,
    pub sought: Sought,
    pub shields: Parts,
}

/// What is supposed of the new pieces, whatever their variables say.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Change {
    /// This one stands, and no other on its square.
    pub added: Option<Var>,
    /// None stands on this square, not even the added one.
    pub vacated: Option<usize>,
}

/// How a step of any mode stands as it comes to a square.
pub(super) struct Course {
    mode: Mode,
    /// Whether it has met nothing yet, and needs a hurdle.
    approaches: Bit,
    /// Whether it attacks that square.
    pub attacks: Bit,
}

impl Course {
    /// At its first square. A lame leap needs all of its `leg` to be true.
    pub fn new(logic: &mut Logic, Step { mode, .. }: Step, leg: Vec<Bit>) -> Result<Self, Stop> {
        Ok(match mode {
            Mode::Hop | Mode::Grasshop => Self { mode, approaches: TRUE, attacks: FALSE },
            _ => Self { mode, approaches: FALSE, attacks: logic.all(leg)? },
        })
    }

    /// Goes on from a square that may be clear, or hold a hurdle.
    pub fn pass(&mut self, logic: &mut Logic, is_clear: Bit, is_hurdle: Bit) -> Result<(), Stop> {
        let goes_on = if self.mode == Mode::Grasshop {
            FALSE
        } else {
            logic.all([self.attacks, is_clear])?
        };
        let hops = logic.all([self.approaches, is_hurdle])?;
        (self.approaches, self.attacks) =
            (logic.all([self.approaches, is_clear])?, logic.any([goes_on, hops])?);
        Ok(())
    }
}

pub(super) struct Sight<'l, 'a> {
    pub layout: &'l Layout<'l>,
    pub logic: Logic<'a>,
    change: Change,
    /// What a look finds from the square on that it has come to, with no change.
    onward: FxHashMap<(Look, usize), Bit>,
}

impl<'l, 'a> Sight<'l, 'a> {
    pub fn new(layout: &'l Layout<'l>, logic: Logic<'a>) -> Self {
        Self { layout, logic, change: Change::default(), onward: FxHashMap::default() }
    }

    /// Statements about the board after a change.
    pub fn after<T>(&mut self, change: Change, state: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.change, change);
        let stated = state(self);
        self.change = before;
        stated
    }

    /// Whether a variable's piece stands.
    pub fn bit(&self, var: Var) -> Bit {
        let index = self.layout.index(var);
        match self.change {
            Change { vacated, .. } if vacated == Some(index as usize) => FALSE,
            Change { added: Some(added), .. } if self.layout.index(added) == index => {
                Bit::Known(added == var)
            }
            _ => Bit::of(var),
        }
    }

    /// Whether one of these parts stands on a square.
    pub fn stands(&mut self, parts: Parts, index: usize) -> Result<Bit, Stop> {
        if self.vars(parts, index).any(|var| self.bit(var) != Bit::of(var)) {
            return Ok(Bit::Known(self.vars(parts, index).any(|var| self.bit(var) == TRUE)));
        }
        self.logic.one_of(self.vars(parts, index))
    }

    pub fn grid(&self, view: View) -> &'l Grid {
        view.0.map_or(&self.layout.grid, |part| self.layout.view(part))
    }

    /// The variables of some parts on a square.
    pub fn vars(&self, parts: Parts, index: usize) -> impl Iterator<Item = Var> + use<'l> {
        let layout = self.layout;
        parts.iter().filter_map(move |part| layout.var(part, index))
    }

    /// Whether a sought piece stands on the square.
    pub fn holds(&mut self, view: View, sought: Sought, index: usize) -> Result<Bit, Stop> {
        if self.grid(view).ground[index] != Ground::Piece {
            return self.stands(sought.parts, index);
        }
        let fixed = self.layout.board.pieces.get(&self.layout.geometry().square(index));
        Ok(Bit::Known(
            fixed.is_some_and(|fixed| sought.fixed[usize::from(fixed.1 == Color::Black)]),
        ))
    }

    pub fn sees(&mut self, from: usize, look: Look) -> Result<Bit, Stop> {
        // Such a ride ends at the same place wherever it starts, so its rays share their ends.
        let shares = look.step.range == UNLIMITED
            && !self.layout.geometry().wraps()
            && self.change == Change::default();
        let (mut passed, mut found) = (Vec::new(), FALSE);
        for index in self.grid(look.view).ray(from, look.step) {
            if let Some(&known) = self.onward.get(&(look, index)).filter(|_| shares) {
                found = known;
                break;
            }
            passed.push(index);
        }
        self.logic.spend(passed.len())?;

        for index in passed.into_iter().rev() {
            let here = self.holds(look.view, look.sought, index)?;
            let shield = if found == FALSE { FALSE } else { self.stands(look.shields, index)? };
            found = self.logic.or_unless(here, found, shield)?;
            if shares {
                self.logic.grow(0)?;
                self.onward.insert((look, index), found);
            }
        }

        Ok(found)
    }

    /// Each square that a step of any mode may attack from `from`, and when it does. `blockers` are
    /// the parts that can stand in its way.
    pub fn reaches(
        &mut self,
        view: View,
        blockers: Parts,
        from: usize,
        step: Step,
    ) -> Result<Vec<(usize, Bit)>, Stop> {
        let (grid, geometry) = (self.grid(view), self.layout.geometry());
        let hurdles =
            Sought { parts: blockers.without(self.layout.sides.walls()), fixed: [true; 2] };
        let stops = |index: usize| {
            if step.depends_on_others() { grid.ground[index].blocks() } else { grid.stops(index) }
        };
        let is_clear = |sight: &mut Self, index: usize| match stops(index) {
            true => Ok(FALSE),
            false => sight.stands(blockers, index).map(|bit| !bit),
        };

        let leg = geometry.leg(from as u64, step).map(|at| is_clear(self, at as usize));
        let leg = leg.collect::<Result<Vec<Bit>, Stop>>()?;
        self.logic.spend(leg.len())?;

        let mut course = Course::new(&mut self.logic, step, leg)?;
        let mut line = geometry
            .line(from, step)
            .take_while(|&index| grid.ground[index] != Ground::Wall)
            .peekable();

        let mut reached = Vec::new();
        while let Some(index) =
            line.next().filter(|_| (course.approaches, course.attacks) != (FALSE, FALSE))
        {
            self.logic.spend(1)?;
            if course.attacks != FALSE {
                reached.push((index, course.attacks));
            }
            if line.peek().is_none() {
                break;
            }

            let clear = is_clear(self, index)?;
            let hurdle =
                if course.approaches == FALSE { FALSE } else { self.holds(view, hurdles, index)? };
            course.pass(&mut self.logic, clear, hurdle)?;
        }
        Ok(reached)
    }
}
