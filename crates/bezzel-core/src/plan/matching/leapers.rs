//! Leapers whose conflicts are bipartite: the squares are the vertices, and the leaps the edges.

use bezzel_solve::matching::{Axis, Lattice};
use bezzel_solve::{Bounds, Reservation, Stop};

use super::graph;
use crate::board::grid::{Grid, Ground};
use crate::board::step::Step;
use crate::board::vector::AXES;
use crate::plan::task::Task;
use crate::question::placement::Indices;

/// The least that the lattice and the search over it take.
pub(super) const BYTES_PER_SQUARE: usize = 10;

/// `None` if they are not bipartite. The grid and its memory are given up once the lattice stands.
pub(super) fn pack(
    task: Task,
    grid: (Grid, Reservation),
    steps: &[Step],
) -> Result<Option<Bounds<Indices>>, Stop> {
    match (grid.0.geometry.wraps(), steps.len()) {
        (true, _) => pack_on::<true, 0>(task, grid, steps),
        (_, 4) => pack_on::<false, 8>(task, grid, steps),
        _ => pack_on::<false, 0>(task, grid, steps),
    }
}

fn pack_on<const WRAPS: bool, const LINKS: u8>(
    task: Task,
    (grid, memory): (Grid, Reservation),
    steps: &[Step],
) -> Result<Option<Bounds<Indices>>, Stop> {
    let (Grid { geometry, ground, .. }, budget) = (grid, &task.lenient());
    let axes = AXES - geometry.shape.axes()..AXES;
    let axis = |number| Axis {
        len: geometry.shape.lengths()[number] as usize,
        wraps: geometry.wraps_axis(number),
    };
    let steps: Vec<_> = steps.iter().map(|step| step.by.axes()[axes.clone()].to_vec()).collect();
    let lattice = Lattice::<WRAPS, LINKS>::new(
        axes.map(axis).collect(),
        &steps,
        move |cell| ground[cell] == Ground::Open,
        budget,
    )?;
    drop(memory);
    lattice.map(|lattice| graph::pack(task, &lattice, |vertex| lattice.cell(vertex))).transpose()
}
