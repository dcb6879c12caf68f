//! The rules on attacks between pieces: peace, and how many each new piece attacks.

use std::collections::BTreeSet;

use super::constraint::Bit;
use super::draft::{Draft, Drafted};
use super::scene::{BLOCKED_BY_ALL, Scene, carries, named};
use crate::board::step::{Step, UNLIMITED};
use crate::question::Kind;
use crate::question::choices::Between;
use crate::question::part::Part;
use crate::question::range::Range;
use crate::verify::claim::Spot;
use crate::verify::position::State;

pub(super) fn write(scene: &mut Scene, draft: &mut Draft) -> Drafted {
    let question = scene.question;
    if question.between != Some(Between::SameKind) {
        return among_those_shown(scene, draft);
    }
    for kind in question.kinds() {
        let others = scene.position.fixed_pieces().filter(|fixed| fixed.1 != kind);
        let absent: Vec<Spot> = others.map(|fixed| fixed.0).collect();
        absent.iter().for_each(|&at| scene.position.set(at, State::Open));
        scene.kind = Some(kind);
        among_those_shown(scene, draft)?;
        scene.kind = None;
        absent.iter().for_each(|&at| scene.position.set(at, State::Occupied));
    }
    Ok(())
}

fn among_those_shown(scene: &Scene, draft: &mut Draft) -> Drafted {
    match scene.question.attacks {
        Some(range) => so_many_attacks(scene, range, draft),
        None if scene.question.kind() == Kind::Pack || scene.question.independent => {
            peace(scene, draft)
        }
        None => Ok(()),
    }
}

fn so_many_attacks(scene: &Scene, range: Range, draft: &mut Draft) -> Drafted {
    draft.comment("A new piece attacks so many pieces.");
    let by_color = scene.question.between == Some(Between::Colors);
    for attacker in scene.attackers().filter(|attacker| attacker.part.is_some()) {
        let has_victim = |to, draft: &mut Draft| {
            draft.any(scene.occupants(to, |color| !by_color || color != attacker.color), || {
                named("piece", to)
            })
        };
        let hits = scene.reach("hit", attacker, BLOCKED_BY_ALL, draft, has_victim)?;
        draft.so_many_if(
            attacker.stands,
            &hits.iter().map(|hit| hit.1).collect::<Vec<_>>(),
            range,
        )?;
    }
    Ok(())
}

/// A new piece on the way of a plain ride can't keep the peace, since it is attacked itself. Between
/// colors one of the rider's own color can, unless it carries the ride on.
fn peace(scene: &Scene, draft: &mut Draft) -> Drafted {
    let (army, by_color) = (&scene.question.army, scene.question.between == Some(Between::Colors));
    let passes_fixed = scene.position.x_ray && !scene.position.fixed.is_empty();
    let has_lines = !by_color && !passes_fixed && army.iter().all(|part| part.piece().is_some());
    let is_line = |step: Step| has_lines && step.is_plain() && step.range == UNLIMITED;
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
