//! The rules on attacked squares, for any army: covers, traps and measures.

use std::collections::{BTreeMap, BTreeSet};

use bezzel_solve::{Stop, Var};
use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::board_targets;
use super::logic::{Bit, FALSE, TRUE};
use super::sides::Parts;
use super::sight::{Look, Sight, Sought, View};
use crate::board::geometry::FittedSteps;
use crate::board::grid::Ground;
use crate::board::square::Square;
use crate::board::step::Step;
use crate::question::choices::Measure;
use crate::question::range::Range;

/// On a larger board the rows that ignore blocking take more room than they are worth.
const MOST_RELAXED_SQUARES: usize = 1024;

/// A fixed piece, or a lame or hopping step of a new one, that may attack a square.
struct Source {
    index: usize,
    /// `None` for a fixed piece.
    var: Option<Var>,
    /// Whether it stands there and attacks.
    attacks: Bit,
}

/// Who may attack some squares.
struct Attackers {
    view: View,
    /// Each plain step of the army, with the parts that have it.
    steps: Vec<(Step, Parts)>,
    others: FxHashMap<usize, Vec<Source>>,
}

impl Attackers {
    fn of(sight: &mut Sight, view: View, squares: &[u32]) -> Result<Self, Stop> {
        let (layout, all) = (sight.layout, sight.layout.sides.all());
        let matters = FxHashSet::from_iter(squares.iter().map(|&square| square as usize));
        let mut others = FxHashMap::<usize, Vec<Source>>::default();

        let mut note = |sight: &mut Sight, index: usize, var: Option<Var>, step: Step| {
            for (to, reaches) in sight.reaches(view, layout.sides.stoppers(), index, step)? {
                if matters.contains(&to) {
                    let attacks =
                        sight.logic.all([var.map_or(TRUE, |var| sight.bit(var)), reaches])?;
                    sight.logic.grow(0)?;
                    others.entry(to).or_default().push(Source { index, var, attacks });
                }
            }
            sight.logic.spend(1)
        };

        let mut fitted = FittedSteps::new(layout.geometry());
        for (square, steps) in layout.board.attackers(layout.rules.attacking_side()) {
            let index = layout.geometry().index(square);
            fitted.of(steps).iter().try_for_each(|&step| note(sight, index, None, step))?;
        }

        let mut plain = BTreeSet::new();
        for part in all.iter() {
            for &step in layout.ahead(part) {
                if step.is_plain() {
                    plain.insert(step);
                } else {
                    layout.vars_of(part).try_for_each(|var| {
                        note(sight, layout.index(var) as usize, Some(var), step)
                    })?;
                }
            }
        }

        let steps = plain.into_iter().map(|step| (step, layout.sides.having(step))).collect();
        Ok(Self { view, steps, others })
    }

    fn others(&self, target: usize) -> &[Source] {
        self.others.get(&target).map_or(&[], Vec::as_slice)
    }

    /// The variables that would attack the target by a plain step if no new piece were in the way.
    fn along(&self, sight: &Sight, target: usize, (step, parts): (Step, Parts)) -> Vec<Var> {
        sight
            .grid(self.view)
            .ray(target, step.reversed())
            .flat_map(|index| sight.vars(parts, index))
            .collect()
    }

    fn look(&self, step: Step, parts: Parts, shields: Parts) -> Look {
        Look { view: self.view, step: step.reversed(), sought: Sought::new(parts), shields }
    }

    /// Bits of which one is true just if the target is attacked.
    fn any(&self, sight: &mut Sight, target: usize) -> Result<Vec<Bit>, Stop> {
        let mut bits: Vec<Bit> = self.others(target).iter().map(|source| source.attacks).collect();
        let sides = &sight.layout.sides;
        for &(step, parts) in &self.steps {
            let shields = sides.stoppers().without(sides.carriers(step));
            if step.range == 1 || shields.is_empty() {
                bits.extend(
                    self.along(sight, target, (step, parts)).into_iter().map(|var| sight.bit(var)),
                );
            } else {
                bits.push(sight.sees(target, self.look(step, parts, shields))?);
            }
        }
        sight.logic.spend(self.steps.len() + bits.len())?;
        Ok(bits)
    }

    /// Bits of which one is true for each different piece that attacks the target.
    fn each(&self, sight: &mut Sight, target: usize) -> Result<Vec<Bit>, Stop> {
        let (stoppers, mut bits, mut ways) =
            (sight.layout.sides.stoppers(), Vec::new(), BTreeMap::<usize, Vec<Bit>>::new());
        let mut seen = FxHashSet::default();
        for source in self.others(target) {
            ways.entry(source.index).or_default().push(source.attacks);
            seen.extend(source.var);
        }

        let are_apart = self
            .steps
            .iter()
            .all(|&step| self.along(sight, target, step).into_iter().all(|var| seen.insert(var)));
        sight.logic.spend(self.steps.len() + seen.len())?;

        for &(step, parts) in &self.steps {
            if are_apart && (step.range == 1 || stoppers.is_empty()) {
                bits.extend(
                    self.along(sight, target, (step, parts)).into_iter().map(|var| sight.bit(var)),
                );
            } else if are_apart {
                bits.push(sight.sees(target, self.look(step, parts, stoppers.without(parts)))?);
            } else {
                for (from, is_clear) in
                    sight.reaches(self.view, stoppers, target, step.reversed())?
                {
                    let stands = sight.holds(self.view, Sought::new(parts), from)?;
                    ways.entry(from).or_default().push(sight.logic.all([stands, is_clear])?);
                }
            }
        }

        for ways in ways.into_values() {
            bits.push(sight.logic.any(ways)?);
        }
        Ok(bits)
    }

    /// Bits of which a number in `range` are true just if so many pieces cover the target.
    fn coverers(
        &self,
        sight: &mut Sight,
        target: usize,
        total: bool,
        range: Range,
    ) -> Result<Vec<Bit>, Stop> {
        let mut bits =
            if range == Range::SOME { self.any(sight, target)? } else { self.each(sight, target)? };
        if !total {
            bits.extend(occupants(sight, target));
        }
        Ok(bits)
    }

    /// The target is covered a number of times in `range`.
    fn require(
        &self,
        sight: &mut Sight,
        target: usize,
        total: bool,
        range: Range,
    ) -> Result<(), Stop> {
        let bits = self.coverers(sight, target, total, range)?;
        let has_helpers = bits.iter().any(|&bit| !sight.logic.is_plain(bit));
        match range {
            Range::SOME => sight.logic.require_any(bits)?,
            _ => sight.logic.require_count(bits, range)?,
        }
        if !has_helpers || sight.layout.geometry().area() > MOST_RELAXED_SQUARES {
            return Ok(());
        }
        // Blocking only takes attacks away. Said without it, the demand is one that the fast engines take.
        let mut possible: BTreeSet<Var> =
            self.others(target).iter().filter_map(|source| source.var).collect();
        possible.extend(self.steps.iter().flat_map(|&step| self.along(sight, target, step)));
        let fixed = self.others(target).iter().filter(|source| source.var.is_none()).map(|_| TRUE);
        let own = if total { Vec::new() } else { occupants(sight, target) };
        let all = possible.into_iter().map(Bit::of).chain(fixed).chain(own);
        sight.logic.require_count(all, Range { most: None, ..range })
    }
}

/// Bits of which one is true if a piece stands on the square, and no more.
fn occupants(sight: &Sight, index: usize) -> Vec<Bit> {
    let fixed = Bit::Known(sight.layout.grid.ground[index] == Ground::Piece);
    sight.vars(sight.layout.sides.all(), index).map(|var| sight.bit(var)).chain([fixed]).collect()
}

/// Each target but the trapped king's own square is attacked so often.
pub(super) fn cover(sight: &mut Sight, total: bool, range: Range) -> Result<(), Stop> {
    let layout = sight.layout;
    let king = layout.rules.king().map(|king| layout.geometry().index(king) as u32);
    let targets: Vec<u32> =
        layout.targets.iter().copied().filter(|&target| Some(target) != king).collect();

    let attackers = Attackers::of(sight, View(None), &targets)?;
    targets.iter().try_for_each(|&target| attackers.require(sight, target as usize, total, range))
}

/// For each of the targets, the bits that the [rules' coverage](crate::rules::Rules::coverage) counts.
/// They are sorted, and none is sure to be false.
pub(super) fn coverers(sight: &mut Sight, targets: &[u32]) -> Result<Vec<Vec<Bit>>, Stop> {
    let (total, range) = sight.layout.rules.coverage();
    let attackers = Attackers::of(sight, View(None), targets)?;
    let of_target = |&target: &u32| {
        let mut bits = attackers.coverers(sight, target as usize, total, range)?;
        bits.retain(|&bit| bit != FALSE);
        bits.sort_unstable();
        if range == Range::SOME {
            bits.dedup();
        }
        Ok(bits)
    };
    targets.iter().map(of_target).collect()
}

/// The king is in check, or he is not.
pub(super) fn check(sight: &mut Sight, king: Square, is_wanted: bool) -> Result<(), Stop> {
    let king = sight.layout.geometry().index(king);
    let attackers = Attackers::of(sight, View(Some(0)), &[king as u32])?;
    if is_wanted {
        return attackers.require(sight, king, true, Range::SOME);
    }

    let checks = attackers.any(sight, king)?;
    checks.into_iter().try_for_each(|check| sight.logic.require_any([!check]))
}

/// For each target, whether this measure of targets counts it. One under a new wall is none.
pub(super) fn measured(sight: &mut Sight, measure: Measure) -> Result<Vec<Bit>, Stop> {
    let layout = sight.layout;
    let targets = board_targets(layout.board, &layout.grid, true);
    let attackers = Attackers::of(sight, View(None), &targets)?;
    let is_counted = |&target: &u32| {
        let mut bits = attackers.any(sight, target as usize)?;
        if measure != Measure::Attacked {
            bits.extend(occupants(sight, target as usize));
        }
        let is_met = sight.logic.any(bits)?;
        let is_walled = sight.logic.one_of(sight.vars(layout.sides.walls(), target as usize))?;
        sight.logic.all([if measure == Measure::Safe { !is_met } else { is_met }, !is_walled])
    };
    targets.iter().map(is_counted).collect()
}
