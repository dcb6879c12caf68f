//! The rules on what the pieces attack: each other, and the targets.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::Spot;
use super::position::{Position, Standing, State};
use super::verdict::Check;
use crate::board::piece::Color;
use crate::question::Question;
use crate::question::choices::Between;
use crate::question::range::Range;

/// The attacks of the `judged` pieces on `all`: their number if the question gives one, or the rule of peace.
pub(super) fn check_attacks(
    question: &Question,
    position: &mut Position,
    all: &[Standing],
    judged: &[Standing],
) -> Check {
    if question.attacks.is_none() && !question.asks_for_peace() {
        return Ok(());
    } else if question.between != Some(Between::SameKind) {
        return check_attacks_as_set(question, position, all, judged);
    }

    for kind in question.kinds() {
        let own: Vec<Standing> = judged.iter().copied().filter(|piece| piece.1 == kind).collect();
        let others = all.iter().filter(|piece| piece.1 != kind);
        others.clone().for_each(|absent| position.set(absent.0, State::Open));
        let checked = check_attacks_as_set(question, position, all, &own);
        others.for_each(|absent| position.set(absent.0, State::Occupied));
        checked?;
    }
    Ok(())
}

fn check_attacks_as_set(
    question: &Question,
    position: &Position,
    all: &[Standing],
    judged: &[Standing],
) -> Check {
    let by_color = question.between == Some(Between::Colors);
    let colors: BTreeMap<Spot, Color> =
        all.iter().filter(|_| by_color).map(|piece| (piece.0, piece.2)).collect();
    let is_fixed = |spot: &Spot| position.fixed.contains_key(spot);
    for &(from, piece, color) in judged {
        let counts =
            |to: &Spot| position.state(*to) == State::Occupied && colors.get(to) != Some(&color);
        let mut hit = position.attacks(from, piece, color).filter(counts);
        if let Some(range) = question.attacks {
            let found = hit.collect::<BTreeSet<Spot>>().len() as u64;
            if !is_fixed(&from) && !range.contains(found) {
                return Err(format!("the {piece} on {from} attacks {found} pieces, not {range}"));
            }
        } else if let Some(to) = hit.find(|to| !is_fixed(&from) || !is_fixed(to)) {
            return Err(format!("the {piece} on {from} attacks the piece on {to}"));
        }
    }
    Ok(())
}

pub(super) fn check_connected(position: &Position, all: &[Standing]) -> Check {
    let new = all.iter().filter(|piece| !position.fixed.contains_key(&piece.0));
    let mut unreached: BTreeMap<Spot, Vec<Spot>> =
        new.clone().map(|piece| (piece.0, Vec::new())).collect();
    for &(from, piece, color) in new {
        for to in position.attacks(from, piece, color) {
            if let Some(links) = unreached.get_mut(&to) {
                links.push(from);
                unreached.entry(from).or_default().push(to);
            }
        }
    }

    let Some((first, mut next)) = unreached.pop_first() else { return Ok(()) };
    while let Some(at) = next.pop() {
        next.extend(unreached.remove(&at).unwrap_or_default());
    }
    match unreached.keys().next() {
        Some(other) => Err(format!("no chain of attacks joins the pieces on {first} and {other}")),
        None => Ok(()),
    }
}

pub(super) fn covered_by(
    question: &Question,
    position: &Position,
    (from, piece, color): Standing,
) -> BTreeSet<Spot> {
    position.attacks(from, piece, color).chain((!question.total).then_some(from)).collect()
}

pub(super) fn check_cover(question: &Question, position: &Position, all: &[Standing]) -> Check {
    let mut coverers: Vec<u32> = position.table();
    for &piece in all {
        covered_by(question, position, piece)
            .into_iter()
            .for_each(|spot| coverers[position.index(spot)] += 1);
    }
    let range = question.times.unwrap_or(Range::SOME);
    let found = |target: Spot| u64::from(coverers[position.index(target)]);
    match position.targets().find(|&target| !range.contains(found(target))) {
        Some(target) if found(target) == 0 => Err(format!("nothing attacks the target {target}")),
        Some(target) => {
            Err(format!("{} pieces cover the target {target}, not {range}", found(target)))
        }
        None => Ok(()),
    }
}
