//! The rules on attacks between pieces, as far as cliques can't state them.

use std::collections::{BTreeMap, BTreeSet};

use bezzel_solve::{Budget, Stop, Var};
use rustc_hash::{FxHashMap, FxHashSet};

use super::logic::{Bit, TRUE};
use super::sides::{Colored, Parts};
use super::sight::{Look, Sight, Sought, View};
use crate::board::geometry::FittedSteps;
use crate::board::piece::Color;
use crate::board::step::{Step, UNLIMITED};
use crate::question::range::Range;

/// The pieces on which a new piece's attacks count.
fn victims(sight: &Sight, attacker: Colored) -> Sought {
    // A fixed piece of another kind either counts as this kind would, or is not in view.
    let fixed = [Color::White, Color::Black]
        .map(|color| sight.layout.rules.clash(attacker, (attacker.0, color)));
    Sought { parts: sight.layout.sides.victims(attacker), fixed }
}

/// One step of a piece that may stand on a square.
#[derive(Clone, Copy)]
struct Threat<'a> {
    view: View,
    piece: Colored<'a>,
    sought: Sought,
    from: usize,
    stands: Bit,
    step: Step,
}

impl<'a> Threat<'a> {
    fn of_new(sight: &Sight<'a, '_>, var: Var, piece: Colored<'a>, step: Step) -> Self {
        let (view, from) = (View(Some(sight.layout.part(var))), sight.layout.index(var) as usize);
        Self { view, piece, sought: victims(sight, piece), from, stands: sight.bit(var), step }
    }

    /// Visits those of the fixed pieces whose steps are not direct.
    fn for_each_fixed(
        sight: &mut Sight<'a, '_>,
        mut visit: impl FnMut(&mut Sight, Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let layout = sight.layout;
        let mut fitted = FittedSteps::new(layout.geometry());
        for (square, piece, color) in layout.board.pieces() {
            let (piece, from) = ((piece, color), layout.geometry().index(square));
            let sought = Sought::new(layout.sides.victims(piece));
            let Some(victim) = sought.parts.iter().next() else { continue };
            for &step in fitted.of(piece.0.steps(color)) {
                sight.logic.spend(layout.rules.army.len())?;
                if !layout.sides.is_direct(piece, step) {
                    visit(
                        sight,
                        Self { view: View(Some(victim)), piece, sought, from, stands: TRUE, step },
                    )?;
                }
            }
        }
        Ok(())
    }

    /// It breaks the peace just if all the bits of one of these are true.
    fn breaches(self, sight: &mut Sight) -> Result<Vec<[Bit; 3]>, Stop> {
        let Self { view, piece, sought, from, stands, step } = self;
        let sides = &sight.layout.sides;
        if step.is_plain() {
            let look = Look { view, step, sought, shields: sides.shields(piece, step) };
            return Ok(vec![[stands, sight.sees(from, look)?, TRUE]]);
        }
        let reached = sight.reaches(view, sides.blockers(piece.0), from, step)?;
        let breach = |(to, attacks)| Ok([stands, attacks, sight.holds(view, sought, to)?]);
        reached.into_iter().map(breach).collect()
    }

    fn forbid(self, sight: &mut Sight) -> Result<(), Stop> {
        let breaches = self.breaches(sight)?;
        breaches.into_iter().try_for_each(|breach| sight.logic.require_any(breach.map(|bit| !bit)))
    }
}

/// The rule of peace for the steps that are not direct.
pub(super) fn keep_peace(sight: &mut Sight, budget: &Budget) -> Result<(), Stop> {
    let layout = sight.layout;
    for (number, part) in layout.rules.army.iter().enumerate() {
        let Some(piece) = part.piece() else { continue };
        for &step in
            layout.ahead(number).iter().filter(|&&step| !layout.sides.is_direct(piece, step))
        {
            for var in layout.vars_of(number) {
                Threat::of_new(sight, var, piece, step).forbid(sight)?;
            }
        }
        if victims(sight, piece).parts.contains(number) && !layout.sides.walls().is_empty() {
            add_walled_lines(sight, number, budget)?;
        }
    }
    Threat::for_each_fixed(sight, |sight, threat| threat.forbid(sight))
}

/// Bits of which one is true just if the added piece breaks a peace that held without it.
pub(super) fn peace_broken_by(sight: &mut Sight, added: Var) -> Result<Vec<Bit>, Stop> {
    let (layout, mut bits) = (sight.layout, Vec::new());
    let (geometry, index) = (layout.geometry(), layout.index(added) as usize);
    let mut threats = Vec::new();

    for (number, part) in layout.rules.army.iter().enumerate() {
        let Some(piece) = part.piece() else { continue };
        let (victims, view) = (layout.sides.victims(piece), layout.view(number));
        for &step in layout.ahead(number) {
            let own_vars = |from| layout.var(number, from);
            if !layout.sides.is_direct(piece, step) {
                let toward = geometry.reversed(&[step]);
                let behind = geometry.around(index, &toward).filter_map(own_vars);
                threats.extend(behind.map(|var| Threat::of_new(sight, var, piece, step)));
                continue;
            }
            if victims.contains(layout.part(added)) {
                bits.extend(view.ray(index, step.reversed()).filter_map(own_vars).map(Bit::of));
            }
            if number == layout.part(added) {
                bits.extend(
                    view.ray(index, step).flat_map(|to| sight.vars(victims, to)).map(Bit::of),
                );
            }
        }
    }
    Threat::for_each_fixed(sight, |sight, threat| {
        threats.extend(
            geometry.line(threat.from, threat.step).any(|to| to == index).then_some(threat),
        );
        sight.logic.spend(geometry.room(threat.step) as usize)
    })?;

    for threat in threats {
        for breach in threat.breaches(sight)? {
            bits.push(sight.logic.all(breach)?);
        }
    }
    Ok(bits)
}

/// Bits of which one is true just if, with the added piece, a new one attacks more than `most`.
pub(super) fn limit_broken_by(sight: &mut Sight, added: Var, most: u32) -> Result<Vec<Bit>, Stop> {
    let (layout, mut bits) = (sight.layout, Vec::new());
    for (number, part) in layout.rules.army.iter().enumerate() {
        let Some(piece) = part.piece() else { continue };
        let toward = layout.toward(number);
        let behind: BTreeSet<usize> =
            layout.geometry().around(layout.index(added) as usize, &toward).collect();
        for var in behind.into_iter().filter_map(|from| layout.var(number, from)) {
            let hits = hits(sight, number, piece, layout.index(var) as usize)?;
            let hits: Vec<Bit> = hits.into_iter().map(|hit| hit.1).collect();
            let both = [sight.bit(var), sight.logic.at_least(&hits, u64::from(most) + 1)?];
            bits.push(sight.logic.all(both)?);
        }
    }
    Ok(bits)
}

/// A line holds at most one more rider than it has new walls. The rule implies this, but an engine
/// would not see it.
fn add_walled_lines(sight: &mut Sight, part: usize, budget: &Budget) -> Result<(), Stop> {
    let layout = sight.layout;
    for step in layout.undirected_steps(part).into_iter().filter(|&step| {
        step.is_plain() && step.range == UNLIMITED && layout.geometry().has_simple_lines(step)
    }) {
        layout.view(part).for_each_run(step, budget, |run, _| {
            let on_run = |parts, sign| {
                let vars = run.iter().flat_map(|&index| sight.vars(parts, index as usize));
                vars.map(|var| (Bit::of(var), sign)).collect::<Vec<_>>()
            };
            let terms = [on_run(Parts::of([part]), 1), on_run(layout.sides.walls(), -1)].concat();
            sight.logic.require_sum(terms, None, Some(1))
        })?;
    }
    Ok(())
}

/// Each new piece attacks a number of pieces in `range`.
pub(super) fn count_attacks(sight: &mut Sight, range: Range, budget: &Budget) -> Result<(), Stop> {
    let layout = sight.layout;

    // For each variable and ride, whether a piece stands there and hits another by that ride.
    let mut by_ride = FxHashMap::<(Var, Step), Bit>::default();
    for (number, part) in layout.rules.army.iter().enumerate() {
        let Some(piece) = part.piece() else { continue };
        for var in layout.vars_of(number) {
            let mut terms = Vec::new();
            for (step, hit) in hits(sight, number, piece, layout.index(var) as usize)? {
                let hit = sight.logic.all([Bit::of(var), hit])?;
                by_ride.extend(
                    step.filter(|step| step.range == UNLIMITED).map(|step| ((var, step), hit)),
                );
                terms.push((hit, 1));
            }
            // No piece has more victims than terms, so a larger limit says the same as this one.
            let beyond = terms.len() as u32 + 1;
            let less = |limit: u32| {
                terms.iter().copied().chain([(Bit::of(var), -(limit.min(beyond) as i32))])
            };
            match range.most {
                Some(most) if most == range.least => {
                    sight.logic.require_sum(less(most), Some(0), Some(0))?
                }
                most => {
                    sight.logic.require_sum(less(range.least), Some(0), None)?;
                    if let Some(most) = most.filter(|&most| most.saturating_add(1) < beyond) {
                        sight.logic.require_sum(less(most), None, Some(0))?;
                    }
                }
            }
        }
    }

    if range.most.is_some() && layout.rules.between().is_none() {
        add_crowded_lines(sight, &by_ride, budget)
    } else {
        Ok(())
    }
}

/// For each piece that one of a part on `from` may attack, whether it does, and by which step if
/// only one can reach it.
fn hits(
    sight: &mut Sight,
    part: usize,
    piece: Colored,
    from: usize,
) -> Result<Vec<(Option<Step>, Bit)>, Stop> {
    let (layout, view) = (sight.layout, View(Some(part)));
    let (sought, blockers, steps) =
        (victims(sight, piece), layout.sides.blockers(piece.0), layout.ahead(part));

    let mut reached = FxHashSet::default();
    let are_apart = steps.iter().all(|&step| {
        let hits_one = step.is_plain() && (step.range == 1 || !layout.rules.x_ray);
        hits_one && layout.view(part).ray(from, step).all(|to| reached.insert(to))
    });
    sight.logic.spend(reached.len())?;
    if are_apart {
        let shields = blockers.without(sought.parts);
        let look = |&step: &Step| {
            Ok((Some(step), sight.sees(from, Look { view, step, sought, shields })?))
        };
        return steps.iter().map(look).collect();
    }

    let mut ways = BTreeMap::<usize, Vec<Bit>>::new();
    for &step in steps {
        for (to, attacks) in sight.reaches(view, blockers, from, step)? {
            ways.entry(to).or_default().push(attacks);
        }
    }

    let hit = |(to, ways): (usize, Vec<Bit>)| {
        let both = [sight.logic.any(ways)?, sight.holds(view, sought, to)?];
        Ok((None, sight.logic.all(both)?))
    };
    ways.into_iter().map(hit).collect()
}

/// Where every part rides a line, all but one of the pieces on it hit the next. The rule implies this,
/// but an engine would not see it.
fn add_crowded_lines(
    sight: &mut Sight,
    by_ride: &FxHashMap<(Var, Step), Bit>,
    budget: &Budget,
) -> Result<(), Stop> {
    let (layout, all) = (sight.layout, sight.layout.sides.all());
    for &step in layout
        .ahead(0)
        .iter()
        .filter(|&&step| step.range == UNLIMITED && layout.geometry().has_simple_lines(step))
        .filter(|&&step| layout.sides.having(step) == all)
    {
        layout.view(0).for_each_run(step, budget, |run, _| {
            let vars = run.iter().flat_map(|&index| sight.vars(all, index as usize));
            let terms =
                vars.map(|var| Some([(Bit::of(var), 1), (*by_ride.get(&(var, step))?, -1)]));
            match terms.collect::<Option<Vec<_>>>() {
                Some(terms) => sight.logic.require_sum(terms.concat(), None, Some(1)),
                None => Ok(()),
            }
        })?;
    }
    Ok(())
}
