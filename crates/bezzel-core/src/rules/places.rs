//! The faults of where the new pieces stand, whatever they attack.

use super::fault::{Fault, Faults};
use super::position::{Paced, Position};
use crate::board::area::Area;
use crate::board::square::Square;
use crate::question::choices::Symmetric;
use crate::question::quota::Quota;

/// In a table of the part on each square.
const NO_PART: u8 = u8::MAX;

/// Each new piece or wall, with the number of its part.
fn placed<'a>(position: &'a Position) -> impl Iterator<Item = (Square, u8)> + 'a {
    position.placement.iter().zip(0..).flat_map(move |(indices, part)| {
        indices.iter().map(move |&index| (position.square(index as usize), part))
    })
}

/// A look-up of the part that stands on a square.
fn parts(position: &Position) -> impl Fn(Square) -> u8 {
    let geometry = position.grid.geometry;
    let mut parts = vec![NO_PART; geometry.area()];
    placed(position).for_each(|(square, part)| parts[geometry.index(square)] = part);
    move |square| parts[geometry.index(square)]
}

pub(super) fn only(position: &Position, areas: &[Area], faults: &mut Faults) -> Paced {
    let mut pace = position.budget.pace();
    for (square, _) in placed(position) {
        if !areas.iter().any(|area| area.contains(position.board, square)) {
            faults.push(Fault::NotAllowed(square))?;
        }
        pace.step(areas.len())?;
    }
    Ok(())
}

/// A count of the new pieces that a quota is about.
pub(super) fn counter(position: &Position) -> impl Fn(&Quota) -> u64 {
    let part_on = parts(position);
    move |quota| {
        let is_counted = |square: &Square| {
            let part = position.rules.army.get(usize::from(part_on(*square)));
            part.is_some_and(|part| quota.counted.includes(part))
        };
        quota.area.squares(position.board).filter(is_counted).count() as u64
    }
}

pub(super) fn quotas(position: &Position, faults: &mut Faults) -> Paced {
    let Position { rules, board, budget, .. } = position;
    let (count, mut pace) = (counter(position), budget.pace());

    for (quota, given) in rules.quotas(board) {
        let found = u64::from(given) + count(&quota);
        if !quota.range.contains(found) {
            let squares = quota.area.squares(board).collect();
            faults.push(Fault::Quota { quota: Box::new(Quota::clone(&quota)), squares, found })?;
        }
        pace.step(quota.area.extent(board) as usize)?;
    }
    Ok(())
}

pub(super) fn symmetric(position: &Position, symmetric: Symmetric, faults: &mut Faults) -> Paced {
    let part_on = parts(position);
    for (from, part) in placed(position) {
        let to = symmetric.image(position.board, from);
        if part_on(to) != part {
            faults.push(Fault::Asymmetric { symmetric, from, to })?;
        }
    }
    Ok(())
}
