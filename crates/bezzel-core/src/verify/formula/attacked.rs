//! The rules on which squares are attacked: covers and traps.
//!
//! Where it matters only whether a square is attacked, a ride may pass the new pieces that carry it on:
//! the last of them attacks the square in its stead.

use std::collections::BTreeMap;

use super::constraint::Bit;
use super::draft::{Draft, Drafted};
use super::scene::{BLOCKED_BY_ALL, Passes, Scene, carries};
use crate::board::piece::Color;
use crate::question::range::Range;
use crate::verify::cells::Spot;
use crate::verify::position::State;
use crate::verify::trap;

/// For each square that must be attacked, the number of the constraint that says so.
pub(super) type Demands = BTreeMap<Spot, usize>;

/// For each of the `targets`, one bit for each piece that may attack it. A trapped king's side does not count.
pub(super) fn attacks_on(
    targets: impl IntoIterator<Item = Spot>,
    scene: &Scene,
    passes: Passes,
    draft: &mut Draft,
) -> Drafted<BTreeMap<Spot, Vec<Bit>>> {
    let mut attacks: BTreeMap<_, _> = targets.into_iter().map(|at| (at, Vec::new())).collect();
    draft.grow(2 * attacks.len())?;
    let has_sides = scene.question.king.is_some();
    for attacker in
        scene.attackers().filter(|attacker| !has_sides || attacker.color == Color::White)
    {
        let stands = |to, _: &mut Draft| {
            Ok(if attacks.contains_key(&to) { attacker.stands } else { Bit::Known(false) })
        };
        let reached = scene.reach("attack", attacker, passes, draft, stands)?;
        draft.grow(reached.len() / 2)?;
        reached.into_iter().for_each(|(to, bit)| attacks.entry(to).or_default().push(bit));
    }
    Ok(attacks)
}

/// For each target, the bits that the rule of a cover counts.
pub(super) fn coverers(scene: &Scene, draft: &mut Draft) -> Drafted<BTreeMap<Spot, Vec<Bit>>> {
    let range = scene.question.times.unwrap_or(Range::SOME);
    let passes: Passes = if range == Range::SOME { &carries } else { BLOCKED_BY_ALL };
    let mut coverers = attacks_on(scene.position.targets(), scene, passes, draft)?;
    for (&target, bits) in coverers.iter_mut().filter(|_| !scene.question.total) {
        bits.extend(scene.occupants(target, |_| true));
    }
    Ok(coverers)
}

pub(super) fn cover(scene: &Scene, draft: &mut Draft) -> Drafted<Demands> {
    let range = scene.question.times.unwrap_or(Range::SOME);
    let how = if scene.question.total { "attacked" } else { "occupied or attacked" };
    let by = if range == Range::SOME { "" } else { " by so many pieces" };
    draft.comment(format!("Each target, row by row, is {how}{by}."));
    let mut demands = Demands::new();
    for (target, bits) in coverers(scene, draft)? {
        if range == Range::SOME {
            demands.extend(draft.one_of(bits)?.map(|number| (target, number)));
        } else {
            draft.so_many(&bits, range)?;
        }
    }
    Ok(demands)
}

pub(super) fn trap(scene: &mut Scene, king: Spot, draft: &mut Draft) -> Drafted<Demands> {
    let (mate, mut demands) = (scene.question.mate, Demands::new());
    draft.comment(format!("The king is {}attacked.", if mate { "" } else { "not " }));
    for (_, checks) in attacks_on([king], scene, &carries, draft)? {
        if mate {
            demands.extend(draft.one_of(checks)?.map(|number| (king, number)));
        } else {
            draft.so_many(&checks, Range::exactly(0))?;
        }
    }
    draft.comment("Each square that the king could move to is attacked, once he has left his own.");
    let moves = trap::king_moves(&scene.position, king);
    scene.position.set(king, State::Open);
    for (to, bits) in attacks_on(moves, scene, &carries, draft)? {
        demands.extend(draft.one_of(bits)?.map(|number| (to, number)));
    }
    scene.position.set(king, State::Occupied);
    Ok(demands)
}
