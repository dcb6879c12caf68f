//! Riders with two families of lines, by a matching of those. The lines of a smallest vertex cover are the certificate.

use bezzel_solve::matching::{Listed, Matching};
use bezzel_solve::{Bounds, Certificate, Meter, Sets, Stop};

use super::edges::Edges;
use super::{graph, weighted};
use crate::board::grid::Grid;
use crate::board::step::Step;
use crate::plan::task::Task;
use crate::question::placement::Indices;

/// The grid, the three columns of the edges, and each edge at both of its ends.
pub(super) const BYTES_PER_SQUARE: usize = 1 + 5 * size_of::<u32>();
/// Its start and its side in the graph.
const BYTES_PER_LINE: usize = size_of::<u32>() + 1;

pub(super) fn pack(task: Task, grid: &Grid, steps: &[Step]) -> Result<Bounds<Indices>, Stop> {
    let (roomy, lenient) = (&task.roomy(), &task.lenient());
    let _squares = lenient.reserve((BYTES_PER_SQUARE - 1) * grid.ground.len())?;
    let edges = Edges::of(grid, steps, lenient)?;
    if task.rules.weights.is_some() {
        return weighted::by_assignment(task, &edges);
    }

    let Edges { squares, first, second, left, lines } = edges;
    let _lines = lenient.reserve(BYTES_PER_LINE * lines + (1 + size_of::<u32>()) * left)?;

    let graph = Listed::new(
        left,
        Sets::from_columns(lines, [(&first, &second), (&second, &first)], lenient)?,
    );
    let matching = Matching::find(&graph, &mut Meter::new(roomy))?;

    // Two lines may cross more than once, and then only the first crossing is taken.
    let (mut is_taken, mut taken, mut len) = (vec![false; left], vec![0; left + 1], 0);
    lenient.in_chunks(squares.len(), |edges| {
        // Each square is written and few are kept, since a branch would be unpredictable.
        for edge in edges {
            let is_matched = matching.are_mates(first[edge], second[edge]);
            let is_taken = &mut is_taken[first[edge] as usize];
            taken[len] = squares[edge];
            len += usize::from(is_matched & !*is_taken);
            *is_taken |= is_matched;
        }
    })?;
    taken.truncate(len);

    let independent = matching.independent_set(lenient)?;
    let bound = lenient.count(&independent, |&independent| !independent)?;
    let certify = || {
        let _memory = lenient.reserve(size_of::<u32>() * 2 * (lines + 2 * squares.len()))?;
        let all = Sets::from_columns(lines, [(&first, &squares), (&second, &squares)], lenient)?;
        let (mut cover, mut pace) = (Sets::with_capacity(bound, all.items().len()), lenient.pace());
        for (line, &is_independent) in all.iter().zip(independent.iter()) {
            if !is_independent {
                cover.push(line.iter().copied());
            }
            pace.step(line.len())?;
        }
        Ok(Certificate::Cliques(cover))
    };
    Ok(graph::bounds(task, taken, bound, certify, matching.stop()))
}
