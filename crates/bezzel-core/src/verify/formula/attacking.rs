//! The rules on attacks between pieces: peace, and how many each new piece attacks.

use std::collections::BTreeSet;

use super::constraint::Bit;
use super::draft::{Draft, Drafted};
use super::scene::{Attacker, BLOCKED_BY_ALL, Scene, carries, named};
use crate::board::step::{Step, UNLIMITED};
use crate::question::choices::Between;
use crate::question::part::Part;
use crate::question::range::Range;
use crate::verify::cells::Spot;
use crate::verify::position::State;

pub(super) fn write(scene: &mut Scene, draft: &mut Draft) -> Drafted {
    for_each_kind(scene, |scene| match scene.question.attacks {
        Some(range) => so_many_attacks(scene, range, draft),
        None if scene.question.asks_for_peace() => peace(scene, draft),
        None => Ok(()),
    })
}

/// Where kinds are judged apart, it shows each alone, and otherwise all at once.
fn for_each_kind(scene: &mut Scene, mut visit: impl FnMut(&Scene) -> Drafted) -> Drafted {
    let question = scene.question;
    if question.between != Some(Between::SameKind) {
        return visit(scene);
    }
    for kind in question.kinds() {
        let others = scene.position.fixed_pieces().filter(|fixed| fixed.1 != kind);
        let absent: Vec<Spot> = others.map(|fixed| fixed.0).collect();
        absent.iter().for_each(|&at| scene.position.set(at, State::Open));
        scene.kind = Some(kind);
        visit(scene)?;
        scene.kind = None;
        absent.iter().for_each(|&at| scene.position.set(at, State::Occupied));
    }
    Ok(())
}

/// One bit for each piece on which the attacker's attack would count. That of a fixed piece counts only on new ones.
fn hits(scene: &Scene, attacker: Attacker, draft: &mut Draft) -> Drafted<Vec<Bit>> {
    let by_color = scene.question.between == Some(Between::Colors);
    let has_victim = |to, draft: &mut Draft| {
        let may_count = attacker.part.is_some() || scene.position.state(to) != State::Occupied;
        let victims =
            scene.occupants(to, |color| may_count && (!by_color || color != attacker.color));
        draft.any(victims, || named("piece", to))
    };
    let hits = scene.reach("hit", attacker, BLOCKED_BY_ALL, draft, has_victim)?;
    Ok(hits.into_iter().map(|hit| hit.1).collect())
}

fn so_many_attacks(scene: &Scene, range: Range, draft: &mut Draft) -> Drafted {
    draft.comment("A new piece attacks so many pieces.");
    for attacker in scene.attackers().filter(|attacker| attacker.part.is_some()) {
        let hits = hits(scene, attacker, draft)?;
        draft.so_many_if(attacker.stands, &hits, range)?;
    }
    Ok(())
}

/// For each piece, whether it stands and breaks the peace, or attacks more than it may.
pub(super) fn breaches(scene: &mut Scene, draft: &mut Draft) -> Drafted<BTreeSet<Bit>> {
    let (is_peace, mut breaches) = (scene.question.asks_for_peace(), BTreeSet::new());
    let most = scene.question.attacks.and_then(|range| range.most);
    let Some(most) = most.or(is_peace.then_some(0)) else { return Ok(breaches) };

    for_each_kind(scene, |scene| {
        for attacker in scene.attackers().filter(|attacker| is_peace || attacker.part.is_some()) {
            let (hits, name) = (hits(scene, attacker, draft)?, || named("breach", attacker.at));
            let too_many = draft.reaches(&hits, u64::from(most) + 1, name)?;
            breaches.insert(draft.all([attacker.stands, too_many], name)?);
        }
        Ok(())
    })?;
    Ok(breaches)
}

/// A new piece on the way of a plain ride can't keep the peace, since it is attacked itself. Between
/// colors one of the rider's own color can, unless it carries the ride on.
fn peace(scene: &Scene, draft: &mut Draft) -> Drafted {
    let (army, by_color) = (&scene.question.army, scene.question.between == Some(Between::Colors));
    let passes_fixed = scene.position.x_ray && !scene.position.fixed.is_empty();
    let has_lines = !by_color && !passes_fixed && army.iter().all(|part| part.piece().is_some());
    // Across a twisted edge a slanting line meets others of its own family.
    let slants = |step: Step| scene.position.cells.is_twisted() && step.by.y != 0 && step.by.x != 0;
    let is_line =
        |step: Step| has_lines && step.is_plain() && step.range == UNLIMITED && !slants(step);
    let steps = scene.parts().flat_map(|(_, piece, color)| piece.steps(color).iter().copied());

    draft.comment("Peace on each line: at most one piece that rides along it, and none towards a fixed piece.");
    for step in steps.filter(|&step| is_line(step)).collect::<BTreeSet<_>>() {
        peace_on_lines(scene, step, draft)?;
    }

    draft.comment("Peace for each attack: the attacker is not there, or the victim is not, or the way is blocked.");
    for attacker in scene.attackers() {
        let clashes = |color| !by_color || color != attacker.color;
        let passes = |part: &Part, step| {
            part.piece().is_some_and(|own| clashes(own.1)) || carries(part, step)
        };
        for &step in attacker.piece.steps(attacker.color) {
            let is_on_line = attacker.part.is_some() && is_line(step);
            let is_left = |&(part, _, color): &(usize, _, _)| {
                clashes(color) && !(is_on_line && carries(&army[part], step))
            };
            let victims: Vec<usize> = scene.parts().filter(is_left).map(|part| part.0).collect();
            if is_on_line && victims.is_empty() {
                continue;
            }
            for (to, way) in scene.ways(attacker.at, step, &passes, draft)? {
                let fixed = (scene.position.state(to) == State::Occupied
                    && attacker.part.is_some())
                .then(|| Bit::Known(clashes(scene.position.fixed[&to].1)));
                for victim in victims.iter().map(|&part| scene.holds(part, to)).chain(fixed) {
                    draft.one_of(way.iter().chain(&[attacker.stands, victim]).map(|&bit| !bit))?;
                }
            }
        }
    }
    Ok(())
}

/// A line runs from one end of the ride to the other: an edge, a wall or a fixed piece.
fn peace_on_lines(scene: &Scene, step: Step, draft: &mut Draft) -> Drafted {
    let (position, mut is_done) = (&scene.position, scene.position.table::<bool>());
    let riders =
        scene.parts().map(|part| part.0).filter(|&part| carries(&scene.question.army[part], step));
    for &at in &scene.open {
        if is_done[position.index(at)] {
            continue;
        }
        let line: BTreeSet<Spot> =
            position.walk(at, step).chain(position.walk(at, step.reversed())).chain([at]).collect();
        line.iter().for_each(|&at| is_done[position.index(at)] = true);
        let meets_a_piece = position.walk(at, step).any(|to| position.state(to) == State::Occupied);
        let terms =
            riders.clone().flat_map(|part| line.iter().map(move |&at| (scene.holds(part, at), 1)));
        draft.at_most(terms, if meets_a_piece { 0 } else { 1 })?;
        draft.spend(line.len())?;
    }
    draft.spend(is_done.len() / 16)
}
