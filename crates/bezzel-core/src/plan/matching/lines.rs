//! Riders with two families of lines: the lines are the vertices, and each square is the edge
//! between the two that cross there. The lines of a smallest vertex cover are the certificate.

use bezzel_solve::matching::{Listed, Matching};
use bezzel_solve::{Bounds, Budget, Certificate, Meter, Sets, Stop};

use super::{graph, weighted};
use crate::board::grid::{Grid, Ground};
use crate::board::step::Step;
use crate::plan::task::Task;
use crate::question::placement::Indices;

/// The grid, the three columns of the edges, and each edge at both of its ends.
pub(super) const BYTES_PER_SQUARE: usize = 1 + 5 * size_of::<u32>();
/// Its start and its side in the graph.
const BYTES_PER_LINE: usize = size_of::<u32>() + 1;
/// The line of a wall or a fixed piece.
const NO_LINE: u32 = u32::MAX;

/// The line of each square in one family, numbered from `first`, and the number after the last.
/// Without a step, each square is a line of its own.
fn trace(
    grid: &Grid,
    step: Option<Step>,
    first: u32,
    budget: &Budget,
) -> Result<(Vec<u32>, u32), Stop> {
    let (geometry, mut pace) = (grid.geometry, budget.pace());
    let (mut line_of, mut next) = (budget.filled(NO_LINE, grid.ground.len())?, first);
    if let Some(step) = step.filter(|_| geometry.wraps_columns) {
        grid.for_each_run(step, budget, |run, _| {
            budget.in_chunks(run.len(), |chunk| {
                run[chunk].iter().for_each(|&index| line_of[index as usize] = next)
            })?;
            next += 1;
            Ok(())
        })?;
        return Ok((line_of, next));
    }

    // Under x-ray a fixed piece may end a line too, since those that would attack through it are barred.
    // On a flat board a square takes the line of the one before it, which a pass by rows has seen.
    let (dy, dx) = step.map_or((geometry.rows, 0), |step| (step.forward().dy, step.forward().dx));
    let (offset, columns) = ((dy * geometry.columns + dx) as usize, geometry.columns as usize);
    let followers = dx.max(0) as usize..(geometry.columns + dx.min(0)) as usize;
    for (y, row) in grid.ground.chunks(columns).enumerate() {
        let followers = if y >= dy as usize { followers.clone() } else { 0..0 };
        budget.in_chunks(columns, |chunk| {
            let (line_of, mut number) = (&mut line_of[..], next);
            for (x, ground) in chunk.clone().zip(&row[chunk]) {
                let index = y * columns + x;
                let before = if followers.contains(&x) { line_of[index - offset] } else { NO_LINE };
                let blocks = u32::from(ground.blocks());
                // A new line's number is the highest yet, and NO_LINE has every bit set.
                line_of[index] = before.min(number) | blocks.wrapping_neg();
                number += u32::from(before == NO_LINE) & !blocks;
            }
            next = number;
        })?;
        pace.step(columns)?;
    }
    Ok((line_of, next))
}

/// The open squares, with the line of each in both families.
pub(super) struct Edges {
    pub squares: Vec<u32>,
    pub first: Vec<u32>,
    pub second: Vec<u32>,
    /// The lines of the first family, and of both.
    pub left: usize,
    pub lines: usize,
}

impl Edges {
    fn of(grid: &Grid, steps: &[Step], budget: &Budget) -> Result<Self, Stop> {
        let (mut first, left) = trace(grid, steps.first().copied(), 0, budget)?;
        let (mut second, lines) = trace(grid, steps.get(1).copied(), left, budget)?;
        let (mut squares, mut len) = (vec![0; grid.ground.len()], 0);
        budget.in_chunks(grid.ground.len(), |chunk| {
            for index in chunk {
                (squares[len], first[len], second[len]) =
                    (index as u32, first[index], second[index]);
                len += usize::from(grid.ground[index] == Ground::Open);
            }
        })?;
        [&mut squares, &mut first, &mut second].into_iter().for_each(|column| column.truncate(len));
        Ok(Self { squares, first, second, left: left as usize, lines: lines as usize })
    }
}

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
