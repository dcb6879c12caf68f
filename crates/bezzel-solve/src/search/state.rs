//! A partial assignment with its consequences.
//!
//! An inequality's slack is by how much its literals that are not false could pass its degree. Below
//! zero it is broken, and an open literal with a larger coefficient must be true (Chai and Kuehlmann,
//! "A fast pseudo-Boolean constraint solver", 2005).

use super::system::System;
use crate::budget::{Reservation, Stop};
use crate::index::Var;
use crate::model::{Cube, Lit};
use crate::parallel::Meter;

pub(crate) struct State<'a> {
    pub system: &'a System<'a>,
    /// For each literal.
    is_true: Vec<bool>,
    /// The true literals, in the order in which they were set.
    trail: Vec<Lit>,
    /// How much of the trail the two counters below take into account.
    counted: usize,
    slacks: Vec<i64>,
    /// For each inequality, its degree less the coefficients of its true literals.
    lacking: Vec<i64>,
    /// How much of the trail the propagators have seen.
    watched: usize,
    cost_limit: i64,
    _memory: Reservation<'a>,
}

impl<'a> State<'a> {
    /// All that the cube decides and implies; `None` if that breaks an inequality.
    pub fn within<'m: 'a>(
        system: &'a System<'a>,
        cube: &Cube,
        meter: &mut Meter<'m>,
    ) -> Result<Option<Self>, Stop> {
        let inequalities = 0..system.degrees.len() as u32;
        let mut state = Self {
            _memory: meter.budget.reserve(16 * inequalities.len() + 16 * system.len)?,
            system,
            is_true: vec![false; 2 * system.len],
            trail: Vec::new(),
            counted: 0,
            watched: 0,
            slacks: Vec::with_capacity(inequalities.len()),
            lacking: system.degrees.clone(),
            cost_limit: 0,
        };
        for (inequality, degree) in inequalities.clone().zip(&system.degrees) {
            state.slacks.push(system.terms(inequality).map(|term| term.1).sum::<i64>() - degree);
            meter.spend(4 + system.terms(inequality).len())?;
        }
        state.move_cost_limit(system.model.cost_row(0).extremes().1);

        cube.chosen.iter().for_each(|&var| state.set(Lit::of(var)));
        for var in system.model.vars() {
            if !cube.open.contains(var) && state.is_open(var) {
                state.set(!Lit::of(var));
            }
        }
        for inequality in inequalities {
            if !state.enforce(inequality, meter)? {
                return Ok(None);
            }
        }

        let is_alive =
            state.ask(0..system.propagators.len() as u32, meter)? && state.propagate(meter)?;
        Ok(is_alive.then_some(state))
    }

    #[inline]
    pub fn is_open(&self, var: Var) -> bool {
        !self.is_true[Lit::of(var).0 as usize] && !self.is_true[(!Lit::of(var)).0 as usize]
    }

    /// Whether it is open, and no helper.
    #[inline]
    pub fn is_free(&self, var: Var) -> bool {
        self.is_open(var) && self.system.is_branched_on(var)
    }

    pub fn free(&self) -> impl Iterator<Item = Var> {
        self.system.model.vars().filter(|&var| self.is_free(var))
    }

    #[inline]
    pub fn holds(&self, literal: Lit) -> bool {
        self.is_true[literal.0 as usize]
    }

    /// Whether the true literals meet the inequality already.
    #[inline]
    pub fn meets(&self, inequality: u32) -> bool {
        self.lacking[inequality as usize] <= 0
    }

    /// By how much the true literals fall short of the inequality's degree.
    #[inline]
    pub fn lacking(&self, inequality: u32) -> i64 {
        self.lacking[inequality as usize]
    }

    #[inline]
    pub fn slack(&self, inequality: u32) -> i64 {
        self.slacks[inequality as usize]
    }

    /// What [`State::undo_to`] comes back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// The literals that were true at that mark.
    pub fn up_to(&self, mark: usize) -> &[Lit] {
        &self.trail[..mark]
    }

    /// Sets the literals and all that follows, and says whether every inequality can still hold.
    pub fn assume(
        &mut self,
        literals: impl IntoIterator<Item = Lit>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        Ok(self.set_all(literals) && self.propagate(meter)?)
    }

    /// `false` if one of them is false already.
    #[inline]
    fn set_all(&mut self, literals: impl IntoIterator<Item = Lit>) -> bool {
        for literal in literals {
            if self.holds(!literal) {
                return false;
            }
            if !self.holds(literal) {
                self.set(literal);
            }
        }
        true
    }

    /// The model's variables that are true, its helpers too.
    pub fn chosen(&self) -> impl Iterator<Item = Var> {
        self.system.model.vars().filter(|&var| self.is_true[Lit::of(var).0 as usize])
    }

    #[inline]
    fn set(&mut self, literal: Lit) {
        debug_assert!(self.is_open(literal.var()));
        self.is_true[literal.0 as usize] = true;
        self.trail.push(literal);
    }

    /// Sets what the inequality's slack forces, and says whether it can still hold.
    #[inline]
    fn enforce(&mut self, inequality: u32, meter: &mut Meter) -> Result<bool, Stop> {
        let (system, slack) = (self.system, self.slacks[inequality as usize]);
        if slack >= 0 && self.lacking[inequality as usize] > 0 {
            for (literal, _) in system.terms(inequality).take_while(|term| term.1 > slack) {
                meter.spend(2)?;
                if self.is_open(literal.var()) {
                    self.set(literal);
                }
            }
        }
        Ok(slack >= 0)
    }

    /// Sets all that follows from the trail, and says whether every constraint can still hold. The
    /// propagators are slower than the inequalities, so they come last.
    fn propagate(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        while self.propagate_inequalities(meter)? {
            if self.system.propagators.is_empty() || self.watched == self.trail.len() {
                return Ok(true);
            }

            let watchers = |literal: &Lit| &self.system.watchers[literal.var()];
            let mut woken: Vec<u32> =
                self.trail[self.watched..].iter().flat_map(watchers).copied().collect();
            woken.sort_unstable();
            woken.dedup();
            self.watched = self.trail.len();
            if !self.ask(woken, meter)? {
                break;
            }
        }
        Ok(false)
    }

    /// Sets what these propagators imply, and says whether each can still hold.
    fn ask(
        &mut self,
        propagators: impl IntoIterator<Item = u32>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        for number in propagators {
            let propagator = self.system.propagators[number as usize];
            meter.spend(propagator.work())?;
            let values = |var: Var| (!self.is_open(var)).then(|| self.holds(Lit::of(var)));
            let implied = propagator.propagate(&values);
            if !implied.is_some_and(|implied| self.set_all(implied)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn propagate_inequalities(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        debug_assert!(self.counted <= self.trail.len());
        let system = self.system;
        while let Some(&literal) = self.trail.get(self.counted) {
            self.count(literal, -1);
            self.counted += 1;
            meter.spend(
                10 + 3 * (system.occurrences(literal).len() + system.occurrences(!literal).len()),
            )?;
            for (inequality, _) in system.occurrences(!literal) {
                if !self.enforce(inequality, meter)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Takes a true literal's coefficients off the counters, or with `sign` 1 gives them back.
    #[inline]
    fn count(&mut self, literal: Lit, sign: i64) {
        for (inequality, coefficient) in self.system.occurrences(literal) {
            self.lacking[inequality as usize] += sign * coefficient;
        }
        for (inequality, coefficient) in self.system.occurrences(!literal) {
            self.slacks[inequality as usize] += sign * coefficient;
        }
    }

    pub fn undo_to(&mut self, len: usize) {
        debug_assert!(len <= self.trail.len());
        for index in len..self.trail.len() {
            let literal = self.trail[index];
            self.is_true[literal.0 as usize] = false;
            if index < self.counted {
                self.count(literal, 1);
            }
        }
        self.trail.truncate(len);
        self.counted = self.counted.min(len);
        self.watched = self.watched.min(len);
    }

    fn of_cost(&self) -> std::ops::Range<u32> {
        self.system.first_of_cost..self.slacks.len() as u32
    }

    fn move_cost_limit(&mut self, most: i64) {
        let change = most - std::mem::replace(&mut self.cost_limit, most);
        for inequality in self.of_cost() {
            self.slacks[inequality as usize] += change;
            self.lacking[inequality as usize] -= change;
        }
    }

    /// From now on a choice may cost at most `most`. Says whether one here still might.
    pub fn limit_cost(&mut self, most: i64, meter: &mut Meter) -> Result<bool, Stop> {
        if self.of_cost().is_empty() {
            return Ok(true);
        }
        self.move_cost_limit(most);
        for inequality in self.of_cost() {
            if !self.enforce(inequality, meter)? {
                return Ok(false);
            }
        }
        self.propagate(meter)
    }

    /// No choice here costs less. The system must have been made with its cost.
    pub fn least_cost(&self) -> i64 {
        let slacks = self.of_cost().map(|inequality| self.slacks[inequality as usize]);
        self.cost_limit - slacks.min().expect("the system has a cost")
    }
}
