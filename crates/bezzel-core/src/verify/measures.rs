//! What a placement scores.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::Spot;
use super::position::{Position, Standing, State};
use crate::board::piece::Color;
use crate::question::Question;
use crate::question::choices::Measure;

/// The targets that are safe, covered or attacked.
pub(super) fn targets(measure: Measure, position: &Position, all: &[Standing]) -> i64 {
    let attacked = position.attacked(all.iter().copied());
    let counts = |&target: &Spot| {
        let is_attacked = attacked[position.index(target)];
        let is_covered = is_attacked || position.state(target) != State::Open;
        match measure {
            Measure::Safe => !is_covered,
            Measure::Covered => is_covered,
            _ => is_attacked,
        }
    };
    position.targets().filter(counts).count() as i64
}

pub(super) fn moves(position: &Position, all: &[Standing]) -> i64 {
    let colors: BTreeMap<Spot, Color> = all.iter().map(|piece| (piece.0, piece.2)).collect();
    let moves_of = |&(from, piece, color): &Standing| {
        let is_enemy = |to: &Spot| colors.get(to).is_some_and(|other| *other != color);
        let mut ends: BTreeSet<Spot> =
            position.attacks(from, piece, color).filter(is_enemy).collect();
        for step in position.quiet_steps((from, piece, color)) {
            ends.extend(position.ends(from, step).filter(|&to| position.state(to) == State::Open));
        }
        ends.len() as i64
    };
    all.iter().filter(|piece| !position.fixed.contains_key(&piece.0)).map(moves_of).sum()
}

/// 0 if the question has no weights.
pub(super) fn weight(question: &Question, at: Spot) -> i64 {
    question.weights.as_ref().and_then(|weights| weights.get(at.square())).unwrap_or(0)
}
