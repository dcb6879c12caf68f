//! The rules on how many new pieces there are: on a square, in a quota, and in each part.

use std::iter::repeat_n;

use bezzel_solve::{Stop, Var};

use super::layout::Layout;
use super::logic::{Bit, Logic, TRUE};
use super::sides::Parts;
use crate::question::Size;
use crate::question::part::Amount;
use crate::question::quota::Quota;
use crate::question::range::Range;
use crate::rules::BEYOND_ANY_SIZE;

pub(super) fn add_one_to_a_square(layout: &Layout, logic: &mut Logic) -> Result<(), Stop> {
    (0..layout.geometry().area()).try_for_each(|index| {
        let vars = layout.sides.all().iter().filter_map(|part| layout.var(part, index));
        logic.require_count(vars.map(Bit::of), Range { least: 0, most: Some(1) })
    })
}

/// The variables that a quota counts.
fn counted_by(layout: &Layout, quota: &Quota) -> impl Iterator<Item = Var> {
    let army = &layout.rules.army;
    let parts = Parts::of((0..army.len()).filter(|&part| quota.counted.includes(&army[part])));
    let indices = quota.area.squares(layout.board).map(|square| layout.geometry().index(square));
    indices.flat_map(move |index| parts.iter().filter_map(move |part| layout.var(part, index)))
}

pub(super) fn add_quotas(layout: &Layout, logic: &mut Logic) -> Result<(), Stop> {
    for (quota, given) in layout.rules.quotas(layout.board) {
        let bits = counted_by(layout, &quota).map(Bit::of).chain(repeat_n(TRUE, given as usize));
        logic.require_count(bits, quota.range)?;
        logic.spend(quota.area.extent(layout.board) as usize)?;
    }
    Ok(())
}

/// For each variable that is not chosen, bits of which one is true just if a quota leaves no room for it.
pub(super) fn full_quotas(layout: &Layout, logic: &mut Logic) -> Result<Vec<Vec<Bit>>, Stop> {
    let mut full = vec![Vec::new(); layout.squares.len()];
    for (quota, given) in layout.rules.quotas(layout.board) {
        let Some(room) = quota.range.most.map(|most| most.saturating_sub(given)) else { continue };
        let bits: Vec<Bit> = counted_by(layout, &quota).map(Bit::of).collect();
        logic.grow(bits.len() / 4)?;

        // With room for one, the variables themselves say it, and the rule stays a set.
        let reasons = match room as usize {
            room if room >= bits.len() => continue,
            1 => bits,
            _ => vec![logic.at_least(&bits, room.into())?],
        };
        for var in counted_by(layout, &quota) {
            logic.grow(reasons.len() / 4)?;
            full[var].extend(&reasons);
        }
    }
    Ok(full)
}

/// What the army says of each part's number, and for an optimum what the question says of their sum.
pub(super) fn add_amounts(layout: &Layout, logic: &mut Logic) -> Result<(), Stop> {
    let rules = layout.rules;
    let terms = |part: usize, sign: i32| layout.vars_of(part).map(move |var| (Bit::of(var), sign));
    let limit = |number: u64| Some(number.min(BEYOND_ANY_SIZE) as i64);

    for (number, part) in rules.army.iter().enumerate() {
        match (part.number(), rules.unknown_part()) {
            (Some(stated), _) => {
                logic.require_sum(terms(number, 1), limit(stated), limit(stated))?
            }
            (_, Some(first)) if part.amount == Amount::Unknown && first != number => {
                logic.require_sum(terms(number, 1).chain(terms(first, -1)), Some(0), Some(0))?
            }
            _ => {}
        }
    }

    let has_any = rules.army.iter().any(|part| part.amount == Amount::Any);
    match rules.size {
        Size::Exactly(total) if has_any && rules.objective.is_some() => {
            let all = (0..rules.army.len()).flat_map(|part| terms(part, 1));
            logic.require_sum(all, limit(total), limit(total))
        }
        _ => Ok(()),
    }
}
