//! The rules on how many new pieces stand where, whatever they attack.

use super::constraint::Bit;
use super::draft::{Draft, Drafted};
use super::scene::Scene;
use crate::question::Size;
use crate::question::part::Amount;
use crate::question::range::Range;
use crate::verify::places;
use crate::verify::quotas::{self, Quota};

pub(super) fn write(scene: &Scene, draft: &mut Draft) -> Drafted {
    let (question, position) = (scene.question, &scene.position);
    let parts = 0..question.army.len();

    draft.comment("A square holds at most one new piece or wall.");
    for &at in &scene.open {
        draft.at_most(parts.clone().map(|part| (scene.holds(part, at), 1)), 1)?;
    }
    amounts(scene, draft)?;

    for quota in quotas::all(question, position) {
        draft.comment(format!(
            "Quota {}: its squares hold so many of what it counts.",
            quota.number
        ));
        draft.so_many(&counted_by(&quota, scene), quota.range)?;
    }

    let Some(symmetric) = question.symmetric else { return Ok(()) };
    draft.comment("What stands on a square stands on its image too.");
    for part in parts {
        for &at in &scene.open {
            draft.one_of([
                !scene.holds(part, at),
                scene.holds(part, places::image(symmetric, position, at)),
            ])?;
        }
    }
    Ok(())
}

/// One bit for each piece that the quota may count.
pub(super) fn counted_by(quota: &Quota, scene: &Scene) -> Vec<Bit> {
    let army = &scene.question.army;
    let parts = (0..army.len()).filter(|&part| quota.counted.includes(&army[part]));
    let new = parts.flat_map(|part| quota.spots.iter().map(move |&at| scene.holds(part, at)));
    new.chain(vec![Bit::Known(true); quota.given]).collect()
}

/// The variables that add up to the army's `k`, if it has one, and else all of them.
pub(super) fn scored(scene: &Scene) -> Vec<Bit> {
    let army = &scene.question.army;
    let unknown = army.iter().position(|part| part.amount == Amount::Unknown);
    let parts = (0..army.len()).filter(|&part| unknown.is_none_or(|first| first == part));
    parts.flat_map(|part| scene.variables_of(part)).collect()
}

fn amounts(scene: &Scene, draft: &mut Draft) -> Drafted {
    // No formula has as many variables as a range can count.
    let exactly = |number: u64| Range::exactly(u32::try_from(number).unwrap_or(u32::MAX));
    for (number, part) in scene.question.army.iter().enumerate() {
        let own = scene.variables_of(number);
        if let Some(amount) = part.number() {
            draft.comment(format!("Part {} has {amount}.", number + 1));
            draft.so_many(&own.collect::<Vec<_>>(), exactly(amount))?;
        } else if part.amount == Amount::Unknown {
            draft.comment(format!("Part {} has as many as the first part that has k.", number + 1));
            let first = scored(scene).into_iter().map(|bit| (bit, -1));
            let difference = own.map(|bit| (bit, 1)).chain(first);
            draft.at_least(difference.clone(), 0)?;
            draft.at_most(difference, 0)?;
        }
    }
    let Size::Exactly(size) = scene.question.pieces else { return Ok(()) };
    draft.comment(format!("There are {size} in all."));
    draft.so_many(&scored(scene), exactly(size))
}
