//! What is to be best, as a sum over bits.

use std::collections::BTreeMap;

use super::attacked::attacks_on;
use super::constraint::Bit;
use super::draft::{Draft, Drafted};
use super::scene::{Attacker, BLOCKED_BY_ALL, Scene, carries, named};
use crate::question::choices::Measure;
use crate::verify::cells::Spot;
use crate::verify::measures;
use crate::verify::position::State;

/// The coefficients of the true bits add up to the measure.
pub(super) fn terms(
    scene: &Scene,
    measure: Measure,
    draft: &mut Draft,
) -> Drafted<Vec<(Bit, i64)>> {
    let new = || scene.attackers().filter(|attacker| attacker.part.is_some());
    let bits = match measure {
        Measure::Weight => {
            let weighed = new().map(|new| (new.stands, measures::weight(scene.question, new.at)));
            return Ok(weighed.filter(|term| term.1 != 0).collect());
        }
        Measure::Pieces => {
            (0..scene.question.army.len()).flat_map(|part| scene.variables_of(part)).collect()
        }
        Measure::Moves => {
            new().map(|new| moves(scene, new, draft)).collect::<Drafted<Vec<_>>>()?.concat()
        }
        Measure::Safe | Measure::Covered | Measure::Attacked => targets(scene, measure, draft)?,
    };
    Ok(bits.into_iter().map(|bit| (bit, 1)).collect())
}

/// For each target, whether the measure counts it.
fn targets(scene: &Scene, measure: Measure, draft: &mut Draft) -> Drafted<Vec<Bit>> {
    let mut counted = Vec::new();
    for (target, mut bits) in attacks_on(scene.position.targets(), scene, &carries, draft)? {
        if measure != Measure::Attacked {
            bits.extend(scene.occupants(target, |_| true));
        }

        let name = || named(&measure.to_string(), target);
        let counts = match measure {
            Measure::Safe => draft.all(bits.into_iter().map(|bit| !bit), name)?,
            _ => draft.any(bits, name)?,
        };
        counted.push(draft.all([counts, !scene.has_new_wall(target)], name)?);
    }
    Ok(counted)
}

/// For each square, whether the piece stands and can move there.
fn moves(scene: &Scene, mover: Attacker, draft: &mut Draft) -> Drafted<Vec<Bit>> {
    let Attacker { at, piece, color, stands, .. } = mover;
    let name = |to| move || named(&format!("{}_to", named("move", at)), to);
    let mut ways = BTreeMap::<Spot, Vec<Bit>>::new();

    for &step in piece.steps(color) {
        for (to, way) in scene.ways(at, step, BLOCKED_BY_ALL, draft)? {
            let takes =
                draft.any(scene.occupants(to, |other| other != color), || named("piece", to))?;
            let all = way.into_iter().chain([stands, takes]);
            ways.entry(to).or_default().push(draft.all(all, name(to))?);
        }
    }
    for step in scene.position.quiet_steps((at, piece, color)) {
        for (to, way) in scene.ways(at, step, BLOCKED_BY_ALL, draft)? {
            let is_open = Bit::Known(scene.position.state(to) == State::Open);
            let is_empty = (0..scene.question.army.len()).map(|part| !scene.holds(part, to));
            let all = way.into_iter().chain(is_empty).chain([stands, is_open]);
            ways.entry(to).or_default().push(draft.all(all, name(to))?);
        }
    }
    ways.into_iter().map(|(to, ways)| draft.any(ways, name(to))).collect()
}
