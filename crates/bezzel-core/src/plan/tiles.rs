//! An upper bound for packing a piece that attacks all that is near it, such as a king.
//!
//! If any two squares of an a x b tile conflict, the board holds no more pieces than it takes tiles
//! to cover it. Where rows wrap, each band of a rows is a ring with room for only a whole number of
//! pieces, and each piece lies in a such bands.
//!
//! ```text
//! a a b b c    Six tiles of 2 x 2 cover this board, so it holds at most six kings.
//! a a b b c
//! d d e e f
//! ```

use bezzel_solve::{BitSet, Budget, Element, Idx, Sets, Stop, Var};

use crate::board::geometry::Rectangle;
use crate::board::step::Step;
use crate::board::vector::Vector;
use crate::encode::layout::Layout;
use crate::rules::Rule;

/// No tile with a longer side is tried.
const LONGEST: i64 = 8;

/// The height and the width of the largest tiles; none where the argument does not apply.
fn shapes(layout: &Layout) -> Vec<(i64, i64)> {
    let (rules, geometry) = (layout.rules, layout.geometry());
    let applies = rules.keeps_bounds() && rules.has(Rule::Peace);
    let Some(Rectangle { rows, columns, .. }) = geometry.rectangle().filter(|_| applies) else {
        return Vec::new();
    };
    // The first step of a ride can't be blocked, so it serves as a leap.
    let steps = [layout.ahead(0), &layout.toward(0)].concat();
    let conflicts = |dy: i64, dx: i64| {
        geometry
            .fit(&[Step::leap(Vector::plane(dy, dx))])
            .iter()
            .all(|leap| steps.iter().any(|step| step.by == leap.by))
    };
    let widths = (0..LONGEST.min(rows)).scan(LONGEST.min(columns), |width, dy| {
        *width =
            (0..*width).take_while(|&dx| conflicts(dy, dx) && conflicts(dy, -dx)).count() as i64;
        Some((dy + 1, *width))
    });
    widths.filter(|(height, width)| height * width > 1).collect()
}

/// The index of the tile that holds a variable, where tiles are laid from the top left.
fn tile_of(layout: &Layout, var: usize, (height, width): (i64, i64)) -> usize {
    let Vector { y, x, .. } = layout.geometry().point(layout.squares[var] as usize);
    layout.geometry().index_of(Vector::plane(y / height, x / width))
}

fn occupied_tiles(layout: &Layout, shape: (i64, i64), budget: &Budget) -> Result<usize, Stop> {
    let mut tiles = BitSet::new(layout.geometry().area());
    budget.in_chunks(layout.squares.len(), |vars| {
        vars.for_each(|var| tiles.insert(tile_of(layout, var, shape)))
    })?;
    Ok(tiles.len())
}

/// `usize::MAX` where the argument does not apply.
pub(super) fn bound(layout: &Layout, budget: &Budget) -> Result<usize, Stop> {
    let Some(Rectangle { rows, columns, wraps_rows, wraps_columns }) =
        layout.geometry().rectangle()
    else {
        return Ok(usize::MAX);
    };
    let mut best = usize::MAX;
    for (height, width) in shapes(layout) {
        let across = if wraps_columns { columns / width } else { (columns + width - 1) / width };
        let by_bands = match wraps_rows {
            true => (rows * across / height).min(columns * (rows / height) / width),
            false => (rows + height - 1) / height * across,
        };
        best = best.min(by_bands as usize).min(occupied_tiles(layout, (height, width), budget)?);
    }
    Ok(best)
}

/// If so many pieces leave no tile empty, the variables of each. A count that is told so can drop at
/// once whatever skips a tile.
pub(super) fn tight(
    layout: &Layout,
    pieces: usize,
    budget: &Budget,
) -> Result<Option<Sets<Element, Var>>, Stop> {
    for shape in shapes(layout).into_iter().filter(|shape| shape.0 > 1 && shape.1 > 1) {
        if occupied_tiles(layout, shape, budget)? == pieces {
            let pairs = (0..layout.squares.len())
                .map(|var| (tile_of(layout, var, shape) as u32, Var::new(var)));
            let tiles = Sets::from_pairs(layout.geometry().area(), pairs);
            return Ok(Some(
                tiles
                    .iter()
                    .filter(|tile| !tile.is_empty())
                    .map(|tile| tile.iter().copied())
                    .collect(),
            ));
        }
    }
    Ok(None)
}
