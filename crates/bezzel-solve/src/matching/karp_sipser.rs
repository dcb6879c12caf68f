//! A first matching (Karp and Sipser, 1981): a vertex with one free neighbour takes it, which is
//! never a mistake; when there is none, the next vertex takes its neighbour of least degree.

use super::{Graph, Side};
use crate::budget::{Meter, Stop};

pub(super) fn start<G: Graph>(
    graph: &G,
    mates: &mut [G::Link],
    meter: &mut Meter,
) -> Result<(), Stop> {
    let sides = graph.sides();
    // Free neighbours of each free vertex; 0 for all others. Large degrees stick at the top.
    let mut degrees = vec![0u8; sides.len()];
    let mut forced = Vec::new();
    for vertex in (0..sides.len() as u32).filter(|&v| sides[v as usize] != Side::Absent) {
        let present =
            graph.neighbours(vertex).filter(|&(_, to)| sides[to as usize] != Side::Absent);
        degrees[vertex as usize] = present.count().min(u8::MAX.into()) as u8;
        forced.extend((degrees[vertex as usize] == 1).then_some(vertex));
        meter.spend(10)?;
    }
    let mut unforced = 0..sides.len() as u32;
    while let Some(vertex) = forced.pop().or_else(|| unforced.find(|&v| degrees[v as usize] > 0)) {
        if degrees[vertex as usize] == 0 {
            continue;
        }
        let choices = graph.neighbours(vertex);
        let choice = choices.min_by_key(|&(_, to)| degrees[to as usize].wrapping_sub(1));
        let Some((link, mate)) = choice.filter(|&(_, to)| degrees[to as usize] > 0) else {
            continue;
        };
        (mates[vertex as usize], mates[mate as usize]) = (link, graph.back(vertex, link));
        (degrees[vertex as usize], degrees[mate as usize]) = (0, 0);
        for taken in [vertex, mate] {
            for (_, neighbour) in graph.neighbours(taken) {
                let degree = &mut degrees[neighbour as usize];
                if *degree == 2 {
                    forced.push(neighbour);
                }
                *degree -= u8::from(*degree != 0 && *degree != u8::MAX);
            }
        }
        meter.spend(60)?;
    }
    Ok(())
}
