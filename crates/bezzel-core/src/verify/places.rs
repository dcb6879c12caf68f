//! The rules on where new pieces stand, whatever they attack.

use std::collections::BTreeMap;

use super::cells::{Cells, Spot, spot};
use super::position::Position;
use super::verdict::Check;
use crate::board::area::{Area, Pattern};
use crate::board::vector::AXES;
use crate::question::Question;
use crate::question::choices::Symmetric;

fn has_pattern(pattern: Pattern, cells: &Cells, at: Spot) -> bool {
    let (Spot { row, column, .. }, coordinates) = (at, at.coordinates());
    // Each coordinate before the row with its side, unless that is 1.
    let mut front =
        coordinates.into_iter().zip(cells.sides).take(AXES - 2).filter(|axis| axis.1 > 1);
    // a1 is dark, and has rank 1 and file 1. So is the same cell of a box's first layer.
    let sum = (cells.rows + 1 - row) + column + front.clone().map(|axis| axis.0 - 1).sum::<i64>();

    match pattern {
        Pattern::Border => {
            [1, cells.rows].contains(&row)
                || [1, cells.len_of(row)].contains(&column)
                || front.any(|(at, side)| [1, side].contains(&at))
        }
        Pattern::Dark => sum % 2 == 0,
        Pattern::Light => sum % 2 == 1,
        Pattern::Diagonal => row == column && front.all(|axis| axis.0 == row),
        Pattern::Antidiagonal => {
            row - 1 == cells.columns - column && front.all(|axis| axis.0 == row)
        }
    }
}

fn is_in(area: &Area, position: &Position, at: Spot) -> bool {
    match area {
        Area::Pattern(pattern) => has_pattern(*pattern, &position.cells, at),
        Area::List(squares) => squares.binary_search_by_key(&at, |&square| spot(square)).is_ok(),
        Area::Rectangle { from, to } => {
            let [low, at, high] = [spot(*from), at, spot(*to)].map(Spot::coordinates);
            (0..AXES).all(|axis| (low[axis]..=high[axis]).contains(&at[axis]))
        }
    }
}

pub(super) fn spots_of(area: &Area, position: &Position) -> Vec<Spot> {
    match area {
        Area::Pattern(_) => position.spots().filter(|&at| is_in(area, position, at)).collect(),
        Area::List(squares) => squares.iter().copied().map(spot).collect(),
        Area::Rectangle { from, to } => {
            let [low, high] = [*from, *to].map(|corner| spot(corner).coordinates());
            between(low, high).map(Spot::of).collect()
        }
    }
}

/// Each list of numbers that lies between these two, number by number.
pub(super) fn between(low: [i64; AXES], high: [i64; AXES]) -> impl Iterator<Item = [i64; AXES]> {
    std::iter::successors(Some(low), move |&(mut next)| {
        let axis = (0..AXES).rfind(|&axis| next[axis] < high[axis])?;
        next[axis] += 1;
        next[axis + 1..].copy_from_slice(&low[axis + 1..]);
        Some(next)
    })
}

pub(super) fn is_allowed(question: &Question, position: &Position, at: Spot) -> bool {
    question.only.is_empty() || question.only.iter().any(|area| is_in(area, position, at))
}

/// `new` has each new piece or wall, with the number of its part.
pub(super) fn check(question: &Question, position: &Position, new: &[(Spot, usize)]) -> Check {
    if let Some((at, _)) = new.iter().find(|new| !is_allowed(question, position, new.0)) {
        return Err(format!("a piece stands on {at}, where none may"));
    }

    let Some(symmetric) = question.symmetric else { return Ok(()) };
    let parts: BTreeMap<Spot, usize> = new.iter().copied().collect();
    for &(at, part) in new {
        let image = image(symmetric, position, at);
        if parts.get(&image) != Some(&part) {
            return Err(format!("{at} and its image {image} do not hold the same"));
        }
    }
    Ok(())
}

pub(super) fn image(symmetric: Symmetric, position: &Position, at: Spot) -> Spot {
    let (cells, Spot { row, column, .. }) = (&position.cells, at);
    let in_layer = |row, column| {
        let [a, b, c, d, ..] = at.coordinates();
        Spot::of([a, b, c, d, row, column])
    };
    let (up, back, [a, b, c]) =
        (cells.rows + 1 - row, cells.len_of(row) + 1 - column, cells.cube(at));

    match symmetric {
        Symmetric::HalfTurn => in_layer(up, back),
        Symmetric::QuarterTurn => in_layer(back, row),
        Symmetric::Mirror => in_layer(row, back),
        Symmetric::Diagonal => in_layer(column, row),
        Symmetric::ThirdTurn => cells.of_cube([b, c, a]),
        Symmetric::SixthTurn => cells.of_cube([-b, -c, -a]),
    }
}
