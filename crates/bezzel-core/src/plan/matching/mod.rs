//! A packing by matching, for the two structures that allow it on boards of any size.

mod edges;
pub(super) mod graph;
mod leapers;
mod lines;
mod weighted;

use bezzel_solve::{Bounds, Stop};

use super::task::Task;
use crate::board::geometry::Geometry;
use crate::board::grid::Grid;
use crate::board::step::{Step, UNLIMITED};
use crate::question::placement::Indices;

/// `None` if the rules, the steps and the board have neither structure. The model may still turn out to be bipartite.
pub(super) fn pack(task: Task) -> Result<Option<Bounds<Indices>>, Stop> {
    let Some(own) = task.matchable() else { return Ok(None) };
    let (geometry, budget) = (Geometry::of(task.board), &task.lenient());
    let steps = geometry.undirected(own);
    let are_leaps = steps.iter().all(|step| step.range == 1);
    let is_line = |&step: &Step| {
        (step.range == UNLIMITED || geometry.room(step) == 1) && geometry.has_simple_lines(step)
    };
    let is_lattice = !geometry.is_twisted() && !geometry.shape.has_hexagons();
    let suits = if are_leaps { is_lattice } else { steps.len() <= 2 && steps.iter().all(is_line) };
    if !suits {
        return Ok(None);
    }
    // Each table is reserved when its turn comes. This refuses before the first of them is made.
    let per_square = if are_leaps { leapers::BYTES_PER_SQUARE } else { lines::BYTES_PER_SQUARE };
    drop(budget.reserve(per_square * geometry.area())?);

    let memory = budget.reserve(geometry.area())?;
    let mut grid = Grid::of(task.board, task.rules.x_ray, budget)?;
    grid.keep_peace(task.board, own, budget)?;
    grid.keep_to(task.board, task.rules.only(), budget)?;
    budget.in_chunks(task.rules.weights().len(), |chunk| {
        chunk
            .filter(|&index| task.rules.gain(index as u32) == 0)
            .for_each(|index| grid.bar_square(index))
    })?;
    if are_leaps {
        leapers::pack(task, (grid, memory), &steps)
    } else {
        lines::pack(task, &grid, &steps).map(Some)
    }
}
