//! A measure as a sum over bits.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use bezzel_solve::{Sense, Stop};
use rustc_hash::FxHashSet;

use super::attacked;
use super::logic::{Bit, FALSE, TRUE};
use super::sides::{Colored, Parts};
use super::sight::{Look, Sight, Sought, View};
use crate::board::grid::Ground;
use crate::board::piece::Color;
use crate::board::step::Step;
use crate::question::choices::Measure;

type Terms = Vec<(Bit, i32)>;

/// The coefficients of the true bits add up to the measure of any legal placement.
pub(super) fn terms(sight: &mut Sight, measure: Measure, sense: Sense) -> Result<Terms, Stop> {
    let layout = sight.layout;
    let vars = |parts: Parts| parts.iter().flat_map(|part| layout.vars_of(part));
    Ok(match measure {
        Measure::Safe | Measure::Covered | Measure::Attacked => {
            attacked::measured(sight, measure)?.into_iter().map(|bit| (bit, 1)).collect()
        }
        Measure::Pieces => vars(layout.sides.all()).map(|var| (Bit::of(var), 1)).collect(),
        Measure::Weight => {
            let weight = |var| layout.rules.weights()[layout.index(var) as usize];
            vars(layout.sides.pieces()).map(|var| (Bit::of(var), weight(var))).collect()
        }
        Measure::Moves => {
            let mut terms = Vec::new();
            for (number, part) in layout.rules.army.iter().enumerate() {
                if let Some(piece) = part.piece() {
                    terms.extend(moves(sight, number, piece, sense)?);
                }
            }
            terms
        }
    })
}

/// The moves of one part. They are summed in the way that gives a search the best bound.
fn moves(sight: &mut Sight, part: usize, piece: Colored, sense: Sense) -> Result<Terms, Stop> {
    let layout = sight.layout;
    let quiet = [false, true]
        .map(|is_home| layout.geometry().fit(&piece.0.clear_quiet_steps(piece.1, is_home)));
    let stated =
        layout.rules.sizes().map(|sizes| sizes[part] as u64).or(layout.rules.army[part].number());
    let stated = stated
        .filter(|&number| sense == Sense::Most && number <= layout.vars_of(part).len() as u64);

    let mut terms = Vec::new();
    let is_by_target =
        stated.is_none() && quiet[0] == quiet[1] && are_apart(sight, part, &quiet[0])?;
    if is_by_target {
        terms = arrivals(sight, part, &quiet[0])?;
    }

    let mut sources = Vec::new();
    for var in layout.vars_of(part) {
        let from = layout.index(var) as usize;
        let is_home = layout.board.is_home(layout.geometry().square(from), piece.1);
        let quiet = if is_by_target { &[] } else { &quiet[usize::from(is_home)][..] };
        sources.push((Bit::of(var), possible_moves(sight, part, piece.1, from, quiet)?));
    }

    // With a stated number, each piece is given the most moves that any square has, less what it loses.
    // Every term but the constant then counts against the optimum, and a partial placement has a bound.
    let most = sources.iter().map(|source| source.1.len() as i32).max().unwrap_or(0);
    terms.extend(repeat_n((TRUE, most), stated.unwrap_or(0) as usize));
    for (stands, moves) in sources {
        terms.extend(stated.map(|_| (stands, moves.len() as i32 - most)));
        for is_possible in moves {
            terms.push(match stated {
                Some(_) => (sight.logic.all([stands, !is_possible])?, -1),
                None => (sight.logic.all([stands, is_possible])?, 1),
            });
        }
    }
    Ok(terms)
}

/// Whether no piece of the part reaches a square by two of these steps, and only the nearest on a ride does.
fn are_apart(sight: &mut Sight, part: usize, steps: &[Step]) -> Result<bool, Stop> {
    let (layout, mut reached) = (sight.layout, FxHashSet::default());
    if layout.rules.x_ray || !steps.iter().all(|step| step.is_plain()) {
        return Ok(false);
    }

    for var in layout.vars_of(part) {
        reached.clear();
        let mut ends =
            steps.iter().flat_map(|&step| layout.grid.ray(layout.index(var) as usize, step));
        if !ends.all(|to| reached.insert(to)) {
            return Ok(false);
        }
        sight.logic.spend(steps.len() + reached.len())?;
    }
    Ok(true)
}

/// For each open square and each step, whether it is empty and a piece of the part comes to it so.
/// However many pieces there are, that is one bit for each.
fn arrivals(sight: &mut Sight, part: usize, steps: &[Step]) -> Result<Terms, Stop> {
    let (layout, own, mut terms) = (sight.layout, Parts::of([part]), Vec::new());
    for to in (0..layout.geometry().area()).filter(|&to| layout.grid.ground[to] == Ground::Open) {
        let is_empty = is_empty(sight, to)?;
        for step in steps {
            let (sought, shields) = (Sought::new(own), layout.sides.all().without(own));
            let comes = sight
                .sees(to, Look { view: View(None), step: step.reversed(), sought, shields })?;
            terms.push((sight.logic.all([is_empty, comes])?, 1));
        }
    }
    Ok(terms)
}

fn is_empty(sight: &mut Sight, index: usize) -> Result<Bit, Stop> {
    if sight.layout.grid.ground[index] != Ground::Open {
        return Ok(FALSE);
    }
    Ok(!sight.logic.one_of(sight.vars(sight.layout.sides.all(), index))?)
}

/// For each square that a piece of the part might move to from `from`, whether it can: by a capture, or by
/// one of the `quiet` steps.
fn possible_moves(
    sight: &mut Sight,
    part: usize,
    color: Color,
    from: usize,
    quiet: &[Step],
) -> Result<Vec<Bit>, Stop> {
    let (layout, view) = (sight.layout, View(None));
    let enemies = Sought {
        parts: layout.sides.opposed_to(color),
        fixed: [Color::White, Color::Black].map(|other| other != color),
    };
    let has_enemies = !enemies.parts.is_empty() || !layout.board.pieces.is_empty();
    let captures = layout.ahead(part).iter().filter(|_| has_enemies).map(|&step| (step, true));

    let mut ways = BTreeMap::<usize, Vec<Bit>>::new();
    for (step, takes) in captures.chain(quiet.iter().map(|&step| (step, false))) {
        let blockers =
            if step.depends_on_others() { layout.sides.all() } else { layout.sides.stoppers() };
        for (to, reaches) in sight.reaches(view, blockers, from, step)? {
            let may_end =
                if takes { sight.holds(view, enemies, to)? } else { is_empty(sight, to)? };
            let way = sight.logic.all([reaches, may_end])?;
            if way != FALSE {
                sight.logic.grow(0)?;
                ways.entry(to).or_default().push(way);
            }
        }
    }
    ways.into_values().map(|ways| sight.logic.any(ways)).collect()
}
