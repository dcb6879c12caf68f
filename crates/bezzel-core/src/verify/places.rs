//! The rules on where new pieces stand, whatever they attack.

use std::collections::BTreeMap;

use super::claim::Spot;
use super::position::{Position, spot};
use super::verdict::Check;
use crate::board::area::{Area, Pattern};
use crate::question::Question;
use crate::question::choices::Symmetric;

fn size(position: &Position) -> (i64, i64) {
    (position.board.rows() as i64, position.board.columns() as i64)
}

fn is_in(area: &Area, position: &Position, at: Spot) -> bool {
    let ((rows, columns), Spot(row, column)) = (size(position), at);
    // a1 is dark, and has rank 1 and file 1.
    let (rank, file) = (rows + 1 - row, column);
    match area {
        Area::Pattern(Pattern::Border) => {
            [1, rows].contains(&row) || [1, columns].contains(&column)
        }
        Area::Pattern(Pattern::Dark) => (rank + file) % 2 == 0,
        Area::Pattern(Pattern::Light) => (rank + file) % 2 == 1,
        Area::Pattern(Pattern::Diagonal) => row == column,
        Area::Pattern(Pattern::Antidiagonal) => row - 1 == columns - column,
        Area::List(squares) => squares.binary_search_by_key(&at, |&square| spot(square)).is_ok(),
        Area::Rectangle { from, to } => {
            let (from, to) = (spot(*from), spot(*to));
            (from.0..=to.0).contains(&row) && (from.1..=to.1).contains(&column)
        }
    }
}

pub(super) fn spots_of(area: &Area, position: &Position) -> Vec<Spot> {
    match area {
        Area::Pattern(_) => position.spots().filter(|&at| is_in(area, position, at)).collect(),
        Area::List(squares) => squares.iter().copied().map(spot).collect(),
        Area::Rectangle { from, to } => {
            let (from, to) = (spot(*from), spot(*to));
            (from.0..=to.0)
                .flat_map(|row| (from.1..=to.1).map(move |column| Spot(row, column)))
                .collect()
        }
    }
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

pub(super) fn image(symmetric: Symmetric, position: &Position, Spot(row, column): Spot) -> Spot {
    let (rows, columns) = size(position);
    match symmetric {
        Symmetric::HalfTurn => Spot(rows + 1 - row, columns + 1 - column),
        Symmetric::QuarterTurn => Spot(columns + 1 - column, row),
        Symmetric::Mirror => Spot(row, columns + 1 - column),
        Symmetric::Diagonal => Spot(column, row),
    }
}
