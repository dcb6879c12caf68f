//! The packing with the best weight: for leapers from a minimum cut, and for riders from an assignment of lines.

use bezzel_solve::matching::{Assignment, Flow, Graph};
use bezzel_solve::{Bounds, Certificate, Engine, Meter, Sets, Stop};

use super::edges::Edges;
use crate::plan::task::Task;
use crate::question::placement::Indices;

/// The graph's vertices stand for `square`s, and its edges for their conflicts.
pub(super) fn by_flow(
    task: Task,
    graph: &impl Graph,
    square: impl Fn(u32) -> u32,
) -> Result<Bounds<Indices>, Stop> {
    let (roomy, lenient) = (&task.roomy(), &task.lenient());
    let flow = Flow::find(graph, |vertex| task.rules.gain(square(vertex)), &mut Meter::new(roomy))?;

    let (_memory, mut pace) =
        (lenient.reserve(size_of::<u32>() * graph.sides().len())?, lenient.pace());
    let mut squares = Vec::new();
    for square in flow.independent_set().map(&square) {
        squares.extend((task.rules.gain(square) > 0).then_some(square));
        pace.step(0)?;
    }

    let certify = || {
        let (mut cliques, mut amounts, mut memory) =
            (Sets::default(), Vec::new(), lenient.reserve(0)?);
        for (left, right, amount) in flow.edges() {
            cliques.push([left.min(right), left.max(right)].map(&square));
            amounts.push(amount);
            memory.cover(5 * size_of::<u32>() * amounts.capacity())?;
            pace.step(10)?;
        }
        Ok(Certificate::Flow { cliques, amounts })
    };
    Ok(bounds(task, squares, flow.bound(), certify, flow.stop))
}

pub(super) fn by_assignment(task: Task, edges: &Edges) -> Result<Bounds<Indices>, Stop> {
    let (&Edges { ref squares, ref first, ref second, left, lines }, roomy, lenient) =
        (edges, &task.roomy(), &task.lenient());
    let _memory = lenient.reserve(size_of::<u32>() * (2 * squares.len() + 2 * left))?;
    let mut gains: Vec<u32> = (0..squares.len() as u32).collect();
    let by_line = Sets::from_columns(left, [(first, &gains)], lenient)?;

    // Once the edges are in their lines, each one's number gives way to its weight.
    lenient.in_chunks(squares.len(), |chunk| {
        chunk.for_each(|edge| gains[edge] = task.rules.gain(squares[edge]))
    })?;
    let end = |edge: u32| (second[edge as usize], gains[edge as usize]);
    let assignment = Assignment::find(&by_line, lines, end, &mut Meter::new(roomy))?;
    let mut taken: Vec<u32> = assignment.edges().map(|edge| squares[edge as usize]).collect();
    taken.sort_unstable();

    let certify = || {
        let _memory = lenient.reserve(size_of::<u32>() * 2 * (lines + 2 * squares.len()))?;
        let all = Sets::from_columns(lines, [(first, squares), (second, squares)], lenient)?;
        let (mut cliques, mut amounts, mut pace) = (Sets::default(), Vec::new(), lenient.pace());
        for (line, &share) in all.iter().zip(&assignment.shares).filter(|line| *line.1 > 0) {
            cliques.push(line.iter().copied());
            amounts.push(share);
            pace.step(line.len())?;
        }
        Ok(Certificate::Flow { cliques, amounts })
    };
    let bound = assignment.shares.iter().map(|&share| u64::from(share)).sum();
    Ok(bounds(task, taken, bound, certify, assignment.stop))
}

/// No placement gains more than `bound`, which `certify` shows.
fn bounds(
    task: Task,
    squares: Vec<u32>,
    bound: u64,
    certify: impl FnOnce() -> Result<Certificate, Stop>,
    stop: Option<Stop>,
) -> Bounds<Indices> {
    // If the limits leave no room for the certificate, the answer stands without it.
    let certificate = if task.options.number_only { None } else { certify().ok() };
    Bounds {
        best: Some(vec![squares]),
        lower_bound: -(bound as i64),
        certificate,
        stop,
        engine: Engine::Matching,
    }
}
