//! What a placement scores on the finished board.

use super::position::{Paced, Position};
use crate::board::grid::Ground;
use crate::question::choices::Measure;

pub(super) fn score(position: &Position, measure: Measure) -> Paced<i64> {
    match measure {
        Measure::Safe => targets(position, |is_attacked, is_empty| is_empty && !is_attacked),
        Measure::Covered => targets(position, |is_attacked, is_empty| !is_empty || is_attacked),
        Measure::Attacked => targets(position, |is_attacked, _| is_attacked),
        Measure::Pieces => Ok(position.placement.iter().map(|part| part.len() as i64).sum()),
        Measure::Moves => moves(position),
        Measure::Weight => {
            let (weights, squares) =
                (position.rules.weights(), position.new_pieces().flat_map(|new| new.2));
            Ok(squares.map(|index| i64::from(weights[index])).sum())
        }
    }
}

/// Those that count, by whether they are attacked and whether they are empty.
fn targets(position: &Position, counts: fn(bool, bool) -> bool) -> Paced<i64> {
    let (attacked, ground) = (position.attacked()?, &position.grid.ground);
    let is_counted = |&index: &usize| counts(attacked.contains(index), !ground[index].blocks());
    Ok(position.targets().filter(is_counted).count() as i64)
}

fn moves(position: &Position) -> Paced<i64> {
    let Position { board, grid, budget, .. } = position;
    let (black, mut pace, mut total) = (position.black(), budget.pace(), 0);

    for (piece, color, indices) in position.new_pieces() {
        let captures = grid.geometry.fit(piece.steps(color));
        let quiet = [false, true]
            .map(|is_home| grid.geometry.fit(&piece.clear_quiet_steps(color, is_home)));
        for from in indices {
            let is_home = board.is_home(position.square(from), color);
            let is_enemy = |&to: &usize| {
                grid.ground[to].blocks() && black.contains(to) != black.contains(from)
            };

            let mut ends: Vec<usize> = grid.ends(from, &captures).filter(is_enemy).collect();
            let empty = grid.ends(from, &quiet[usize::from(is_home)]);
            ends.extend(empty.filter(|&to| grid.ground[to] == Ground::Open));
            ends.sort_unstable();
            ends.dedup();
            total += ends.len() as i64;
            pace.step(captures.len() + 10 * ends.len())?;
        }
    }
    Ok(total)
}
