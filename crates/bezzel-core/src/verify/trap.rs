//! When Black is mated or stalemated. Each move is made on the board, and taken back.

use super::cells::Spot;
use super::position::{Position, Standing, State};
use super::verdict::Check;
use crate::board::piece::Color;
use crate::question::Question;

pub(super) fn check(
    question: &Question,
    position: &mut Position,
    king: Spot,
    all: &[Standing],
) -> Check {
    let (white, black): (Vec<Standing>, Vec<Standing>) =
        all.iter().partition(|piece| piece.2 == Color::White);
    match attacker(position, &white, king) {
        Some((from, piece, _)) if !question.mate => {
            return Err(format!("the {piece} on {from} attacks the king on {king}"));
        }
        None if question.mate => return Err(format!("nothing attacks the king on {king}")),
        _ => {}
    }
    let mut moves: Vec<(Spot, Spot)> =
        king_moves(position, king).into_iter().map(|to| (king, to)).collect();

    if !question.king_only {
        for &(at, ..) in white.iter().filter(|piece| piece.1.is_king()) {
            if let Some((from, piece, _)) = attacker(position, &black, at) {
                return Err(format!("the black {piece} on {from} attacks the white king on {at}"));
            }
        }
        for &(from, piece, color) in black.iter().filter(|piece| piece.0 != king) {
            let captures = position.attacks(from, piece, color);
            moves.extend(
                captures.filter(|&to| white.iter().any(|piece| piece.0 == to)).map(|to| (from, to)),
            );
            for step in position.quiet_steps((from, piece, color)) {
                let ends =
                    position.ends(from, step).filter(|&to| position.state(to) == State::Open);
                moves.extend(ends.map(|to| (from, to)));
            }
        }
    }

    for (from, to) in moves {
        let before = position.state(to);
        position.set(from, State::Open);
        position.set(to, State::Occupied);
        let left: Vec<Standing> = white.iter().copied().filter(|piece| piece.0 != to).collect();
        let is_legal = attacker(position, &left, if from == king { to } else { king }).is_none();
        position.set(from, State::Occupied);
        position.set(to, before);

        if is_legal {
            let deed = if before == State::Occupied { "take on" } else { "move to" };
            let side = if from == king { "" } else { "black " };
            return Err(format!("the {side}{} on {from} can {deed} {to}", position.fixed[&from].0));
        }
    }
    Ok(())
}

fn attacker<'a>(position: &Position, side: &[Standing<'a>], target: Spot) -> Option<Standing<'a>> {
    let attacks = |&(from, piece, color): &Standing| {
        position.attacks(from, piece, color).any(|to| to == target)
    };
    side.iter().copied().find(attacks)
}

/// The squares that the king could move to if nothing attacked them.
pub(super) fn king_moves(position: &Position, king: Spot) -> Vec<Spot> {
    let steps = position.fixed[&king].0.steps(Color::Black).iter();
    let is_black = |to: &Spot| position.fixed.get(to).is_some_and(|fixed| fixed.1 == Color::Black);
    steps
        .flat_map(|&step| position.walk(king, step))
        .filter(|to| position.is_square(*to) && !is_black(to))
        .collect()
}
