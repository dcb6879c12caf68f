//! The rules on one piece less or one more. For each such change the other rules are written again,
//! and what it leaves as it was gets the same helpers.

use std::collections::BTreeMap;

use super::constraint::Bit;
use super::draft::{Draft, Drafted};
use super::scene::{Scene, named};
use super::{attacked, attacking, numbers};
use crate::question::range::Range;
use crate::verify::cells::Spot;
use crate::verify::quotas;

type Coverers = BTreeMap<Spot, Vec<Bit>>;

pub(super) fn each_is_needed(scene: &mut Scene, draft: &mut Draft) -> Drafted {
    draft.comment(
        "A new piece is needed: some target is covered, and would not be if its square were empty.\n\
         met_R_C counts who covers R,C, with or without some piece, and lost_R_C says that the piece is needed there.",
    );
    let coverers = attacked::coverers(scene, draft)?;
    for at in scene.open.clone() {
        let losses = losses(scene, at, &coverers, draft)?;
        for stands in scene.occupants(at, |_| true) {
            draft.one_of(losses.iter().copied().chain([!stands]))?;
        }
    }
    Ok(())
}

/// For each target, whether it is covered, and would not be if this square were empty.
fn losses(
    scene: &mut Scene,
    at: Spot,
    coverers: &Coverers,
    draft: &mut Draft,
) -> Drafted<Vec<Bit>> {
    let Range { least, most } = scene.question.times.unwrap_or(Range::SOME);
    let without = scene.supposing(at, None, |scene| attacked::coverers(scene, draft))?;

    let mut losses = Vec::new();
    for ((&target, with), without) in
        coverers.iter().zip(without.values()).filter(|both| both.0.1 != both.1)
    {
        let mut is_met = |bits: &[Bit]| {
            let name = || named("met", target);
            let too_many =
                draft.reaches(bits, most.map_or(u64::MAX, |most| u64::from(most) + 1), name)?;
            let enough = draft.reaches(bits, least.into(), name)?;
            draft.all([enough, !too_many], name)
        };
        let all = [is_met(with)?, !is_met(without)?, !scene.has_new_wall(target)];
        losses.push(draft.all(all, || named("lost", target))?);
    }
    Ok(losses)
}

pub(super) fn none_fits(scene: &mut Scene, draft: &mut Draft) -> Drafted {
    let (question, army) = (scene.question, &scene.question.army);
    draft.comment(
        "A square is taken, or one more piece there would break a rule: full_R_C counts a quota that begins on R,C,\n\
         breach_R_C the attacks of the piece there, and spare_R_C says that no target would need that piece.",
    );

    let mut full = BTreeMap::<(usize, Spot), Vec<Bit>>::new();
    for quota in quotas::all(question, &scene.position) {
        let (Some(most), Some(&first)) = (quota.range.most, quota.spots.first()) else { continue };
        let is_full = draft
            .reaches(&numbers::counted_by(&quota, scene), most.into(), || named("full", first))?;
        for part in (0..army.len()).filter(|&part| quota.counted.includes(&army[part])) {
            draft.grow(quota.spots.len())?;
            quota.spots.iter().for_each(|&at| full.entry((part, at)).or_default().push(is_full));
        }
    }

    // The rules forbid these anyway.
    let unchanged = attacking::breaches(scene, draft)?;
    for part in (0..army.len()).filter(|&part| army[part].may_grow()) {
        for at in scene.open.clone() {
            let mut reasons = full.remove(&(part, at)).unwrap_or_default();
            reasons.extend((0..army.len()).map(|part| scene.holds(part, at)));
            scene.supposing(at, Some(part), |scene| {
                reasons.extend(attacking::breaches(scene, draft)?.difference(&unchanged));
                if question.irredundant {
                    reasons.extend(spare_pieces(scene, draft)?);
                }
                Ok(())
            })?;
            draft.one_of(reasons)?;
        }
    }
    Ok(())
}

/// For each square, whether a new piece stands there that no target needs.
fn spare_pieces(scene: &mut Scene, draft: &mut Draft) -> Drafted<Vec<Bit>> {
    let (coverers, mut spare) = (attacked::coverers(scene, draft)?, Vec::new());
    for at in scene.open.clone() {
        let stands = draft.any(scene.occupants(at, |_| true), || named("piece", at))?;
        let kept = losses(scene, at, &coverers, draft)?.into_iter().map(|loss| !loss);
        spare.push(draft.all(kept.chain([stands]), || named("spare", at))?);
    }
    Ok(spare)
}
