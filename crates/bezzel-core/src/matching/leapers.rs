//! Leapers whose conflicts are bipartite: the squares are the vertices, and the leaps the edges.

use bezzel_solve::Budget;
use bezzel_solve::matching::{Lattice, LatticeShape};

use super::{Packing, pack_graph};
use crate::grid::{Grid, Ground};
use crate::piece::Step;

pub(super) fn pack(
    grid: Grid,
    steps: &[Step],
    with_groups: bool,
    budget: &Budget,
) -> Option<Packing> {
    match (grid.shape.wraps_columns, steps.len()) {
        (true, _) => pack_on::<true, 0>(grid, steps, with_groups, budget),
        (_, 4) => pack_on::<false, 8>(grid, steps, with_groups, budget),
        _ => pack_on::<false, 0>(grid, steps, with_groups, budget),
    }
}

fn pack_on<const WRAPS: bool, const LINKS: u8>(
    grid: Grid,
    steps: &[Step],
    with_groups: bool,
    budget: &Budget,
) -> Option<Packing> {
    let Grid { shape, ground } = grid;
    let shape = LatticeShape {
        rows: shape.rows as usize,
        columns: shape.columns as usize,
        wraps_rows: shape.wraps_rows,
        wraps_columns: shape.wraps_columns,
    };
    let steps: Vec<_> = steps.iter().map(|step| (step.dy, step.dx)).collect();
    let lattice =
        Lattice::<WRAPS, LINKS>::new(shape, &steps, move |cell| ground[cell] == Ground::Open)?;
    Some(pack_graph(&lattice, |vertex| lattice.cell(vertex), with_groups, budget))
}
