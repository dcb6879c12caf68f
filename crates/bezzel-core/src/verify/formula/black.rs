//! The rules of chess on Black's pieces: none attacks a white king, and none has a legal move.

use std::collections::BTreeMap;

use super::attacked::attacks_on;
use super::constraint::Bit;
use super::draft::{Draft, Drafted};
use super::scene::{BLOCKED_BY_ALL, Scene, Way, carries, named};
use crate::board::piece::Color;
use crate::verify::cells::Spot;
use crate::verify::position::State;

pub(super) fn spare_white_kings(scene: &Scene, draft: &mut Draft) -> Drafted {
    draft.comment(
        "No black piece attacks a white king: the king is not there, or the way is blocked.",
    );
    for (from, piece, color) in
        scene.position.fixed_pieces().filter(|fixed| fixed.2 == Color::Black)
    {
        for &step in piece.steps(color) {
            for (to, way) in scene.ways(from, step, BLOCKED_BY_ALL, draft)? {
                let fixed = scene.position.fixed.get(&to);
                let is_fixed =
                    fixed.is_some_and(|fixed| fixed.0.is_king() && fixed.1 == Color::White);
                let new = scene.parts().filter(|part| part.1.is_king());
                for king in new.map(|part| scene.holds(part.0, to)).chain([Bit::Known(is_fixed)]) {
                    draft.one_of(way.iter().chain([&king]).map(|&bit| !bit))?;
                }
            }
        }
    }
    Ok(())
}

pub(super) fn forbid_other_moves(scene: &mut Scene, king: Spot, draft: &mut Draft) -> Drafted {
    let others =
        scene.position.fixed_pieces().filter(|fixed| fixed.2 == Color::Black && fixed.0 != king);
    for from in others.map(|fixed| fixed.0).collect::<Vec<_>>() {
        draft.comment(format!(
            "Each move of the black piece on {from} is impossible, or leaves the king attacked.\n\
             check_R_C_to_S_D is 1 just if he is attacked after the move from R,C to S,D."
        ));
        for (to, ways) in moves(scene, from, draft)? {
            let checks =
                after(scene, from, to, |scene| attacks_on([king], scene, &carries, draft))?;
            let name = || named(&format!("{}_to", named("check", from)), to);
            let is_check = draft.any(checks.into_values().flatten(), name)?;
            for way in ways {
                draft.one_of(way.into_iter().map(|bit| !bit).chain([is_check]))?;
            }
        }
    }
    Ok(())
}

/// For each square, the ways in which the black piece on `from` can capture there or move there.
fn moves(scene: &Scene, from: Spot, draft: &mut Draft) -> Drafted<BTreeMap<Spot, Vec<Way>>> {
    let (piece, color) = scene.position.fixed[&from];
    let mut moves = BTreeMap::<Spot, Vec<Way>>::new();
    for &step in piece.steps(color) {
        for (to, way) in scene.ways(from, step, BLOCKED_BY_ALL, draft)? {
            let victims = scene.occupants(to, |color| color == Color::White);
            for victim in victims.into_iter().filter(|&victim| victim != Bit::Known(false)) {
                moves.entry(to).or_default().push([&way[..], &[victim]].concat());
            }
        }
    }
    for step in scene.position.quiet_steps((from, piece, color)) {
        for (to, mut way) in scene.ways(from, step, BLOCKED_BY_ALL, draft)? {
            if scene.position.state(to) == State::Open {
                way.extend(scene.occupants(to, |_| true).into_iter().map(|stands| !stands));
                moves.entry(to).or_default().push(way);
            }
        }
    }
    Ok(moves)
}

/// Makes the move, looks at the scene, and takes the move back.
fn after<T>(scene: &mut Scene, from: Spot, to: Spot, look: impl FnOnce(&Scene) -> T) -> T {
    let (before, fixed) = (scene.position.state(to), scene.position.fixed.clone());
    scene.position.fixed.insert(to, fixed[&from]);
    scene.position.fixed.remove(&from);
    scene.position.set(from, State::Open);
    scene.position.set(to, State::Occupied);

    let seen = look(scene);

    scene.position.fixed = fixed;
    scene.position.set(from, State::Occupied);
    scene.position.set(to, before);
    seen
}
