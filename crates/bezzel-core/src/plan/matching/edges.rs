//! Two families of lines as a graph: the lines are the vertices, and each open square is the edge between the two
//! that cross there.

use bezzel_solve::{Budget, Stop};

use crate::board::grid::{Grid, Ground};
use crate::board::step::Step;
use crate::board::vector::Vector;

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
    let Some(step) = step else {
        budget.in_chunks(line_of.len(), |chunk| {
            for index in chunk.filter(|&index| !grid.ground[index].blocks()) {
                (line_of[index], next) = (next, next + 1);
            }
        })?;
        return Ok((line_of, next));
    };
    let Some(rectangle) = geometry.flat_rectangle() else {
        grid.for_each_run(step, budget, |run, _| {
            budget.in_chunks(run.len(), |chunk| {
                run[chunk].iter().for_each(|&index| line_of[index as usize] = next)
            })?;
            next += 1;
            Ok(())
        })?;
        return Ok((line_of, next));
    };

    // Under x-ray a fixed piece may end a line too, since those that would attack through it are barred.
    // On a flat board a square takes the line of the one before it, which a pass by rows has seen.
    let Vector { y: dy, x: dx, .. } = step.forward().by;
    let (offset, columns) = ((dy * rectangle.columns + dx) as usize, rectangle.columns as usize);
    let followers = dx.max(0) as usize..(rectangle.columns + dx.min(0)) as usize;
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
    pub fn of(grid: &Grid, steps: &[Step], budget: &Budget) -> Result<Self, Stop> {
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
