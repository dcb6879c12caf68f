//! Riders with two families of lines: the lines are the vertices, and each square is the edge
//! between the two that cross there. The lines of a smallest vertex cover are the certificate.

use bezzel_solve::matching::{Listed, Matching};
use bezzel_solve::{Budget, Sets};

use super::Packing;
use crate::grid::{Grid, Ground};
use crate::piece::{Step, UNLIMITED};

/// The open squares, in sets that all attack each other.
struct Family {
    lines: Sets,
    line_of: Vec<u32>,
}

impl Family {
    /// Without a step, each square is a line of its own.
    fn along(grid: &Grid, step: Option<Step>, first_id: usize) -> Self {
        let is_open = |index: &u32| grid.ground[*index as usize] == Ground::Open;
        let mut lines = Sets::default();
        match step {
            Some(step) => grid.for_each_run(step, |run, _| {
                lines.push_at_least(1, run.iter().copied().filter(is_open));
            }),
            None => {
                (0..grid.ground.len() as u32).filter(is_open).for_each(|index| lines.push([index]))
            }
        }
        let mut line_of = vec![0; grid.ground.len()];
        for (line, id) in lines.iter().zip(first_id as u32..) {
            line.iter().for_each(|&index| line_of[index as usize] = id);
        }
        Self { lines, line_of }
    }
}

pub(super) fn pack(
    grid: &Grid,
    steps: &[Step],
    with_groups: bool,
    budget: &Budget,
) -> Option<Packing> {
    let is_line = |step: &Step| step.range == UNLIMITED || grid.shape.room(*step) == 1;
    (steps.len() <= 2 && steps.iter().all(is_line)).then_some(())?;
    let first = Family::along(grid, steps.first().copied(), 0);
    let second = Family::along(grid, steps.get(1).copied(), first.lines.len());
    let crossings = first.lines.iter().map(|line| (line, &second.line_of));
    let crossings = crossings.chain(second.lines.iter().map(|line| (line, &first.line_of)));
    let neighbours =
        crossings.map(|(line, across)| line.iter().map(|&index| across[index as usize]));
    let graph = Listed::new(first.lines.len(), neighbours.collect());

    let matching = Matching::find(&graph, &mut budget.meter());
    let crossing = |(line, id): (&[u32], u32)| {
        let mate = matching.mate(id)?;
        line.iter().copied().find(|&index| second.line_of[index as usize] == mate)
    };
    let mut squares: Vec<u32> = first.lines.iter().zip(0..).filter_map(crossing).collect();
    squares.sort_unstable();
    let independent = matching.independent_set();
    let lines = first.lines.iter().chain(second.lines.iter()).zip(independent.iter());
    let cover =
        lines.filter(|(_, independent)| !**independent).map(|(line, _)| line.iter().copied());
    let groups = with_groups.then(|| cover.clone().collect());
    Some(Packing { squares, bound: cover.count(), groups, stop: matching.stop() })
}
