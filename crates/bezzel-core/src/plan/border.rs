//! A lower bound for covering a whole rectangle with queens, or with pieces that attack less.
//!
//! If k pieces leave two rows and two columns empty, take the crossings on the border of the box that
//! the empty lines span. Only diagonals can cover them, and a diagonal meets that border at most twice.
//! So 2(rows - k) + 2(columns - k) - 4 is at most 4k (Raghavan and Venkatesan's bound).
//!
//! ```text
//! x . x . x    Two queens leave three rows and three columns empty, which cross in eight
//! . Q . . .    squares x on the border of their box. Four diagonals meet it eight times at most.
//! x . . . x
//! . . . Q .
//! x . x . x
//! ```

use crate::encode::layout::Layout;

/// 0 where the argument does not apply.
pub(super) fn bound(layout: &Layout) -> usize {
    let (rules, geometry) = (layout.rules, layout.geometry());
    let is_plain_cover = rules.is_cover() && rules.keeps_bounds();
    let Some(rectangle) = geometry.flat_rectangle() else { return 0 };
    let is_whole = layout.targets.len() == geometry.area() && layout.board.pieces.is_empty();
    let keeps_to_lines = || {
        layout
            .ahead(0)
            .iter()
            .all(|step| step.by.y * step.by.x == 0 || step.by.y.abs() == step.by.x.abs())
    };
    if !is_plain_cover || !is_whole || !keeps_to_lines() {
        return 0;
    }

    let (rows, columns) = (rectangle.rows as usize, rectangle.columns as usize);
    (rows + columns - 2).div_ceil(4).min(rows.min(columns) - 1)
}
