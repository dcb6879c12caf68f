//! From a matching to a placement and its bound.

use bezzel_solve::matching::{Graph, Matching};
use bezzel_solve::{Bounds, Certificate, Engine, Meter, Sets, Stop};

use super::weighted;
use crate::plan::task::Task;
use crate::question::placement::Indices;

/// A largest independent set of a bipartite conflict graph whose vertices stand for `square`s.
pub(in crate::plan) fn pack(
    task: Task,
    graph: &impl Graph,
    square: impl Fn(u32) -> u32,
) -> Result<Bounds<Indices>, Stop> {
    if task.rules.weights.is_some() {
        return weighted::by_flow(task, graph, square);
    }

    let (roomy, lenient) = (&task.roomy(), &task.lenient());
    let matching = Matching::find(graph, &mut Meter::new(roomy))?;
    let bound = matching.bound(lenient)?;

    let _memory = lenient.reserve(size_of::<u32>() * bound)?;
    let (independent, mut squares) =
        (matching.independent_set(lenient)?, Vec::with_capacity(bound));
    lenient.in_chunks(independent.len(), |vertices| {
        // By masks, since a branch on each vertex would be unpredictable.
        for (chunk, first) in independent[vertices.clone()].chunks(64).zip(vertices.step_by(64)) {
            let mut mask =
                chunk.iter().rfold(0, |mask: u64, &inside| mask << 1 | u64::from(inside));
            while mask != 0 {
                squares.push(square(first as u32 + mask.trailing_zeros()));
                mask &= mask - 1;
            }
        }
    })?;

    let certify = || {
        let (_memory, mut pace) = (lenient.reserve(3 * size_of::<u32>() * bound)?, lenient.pace());
        let mut cliques = Sets::with_capacity(bound, 2 * bound);
        for (one, other) in matching.cliques() {
            cliques.push([one].into_iter().chain(other).map(&square));
            pace.step(0)?;
        }
        Ok(Certificate::Cliques(cliques))
    };
    Ok(bounds(task, squares, bound, certify, matching.stop()))
}

/// No placement has more than `bound` pieces, which `certify` shows.
pub(super) fn bounds(
    task: Task,
    mut squares: Vec<u32>,
    bound: usize,
    certify: impl FnOnce() -> Result<Certificate, Stop>,
    stop: Option<Stop>,
) -> Bounds<Indices> {
    let wanted = task.rules.sizes().map_or(squares.len(), |sizes| sizes[0]);
    squares.truncate(wanted);
    Bounds {
        best: (squares.len() == wanted).then(|| vec![squares]),
        lower_bound: -(bound as i64),
        // If the limits leave no room for the certificate, the answer stands without it.
        certificate: if task.options.number_only { None } else { certify().ok() },
        stop,
        engine: Engine::Matching,
    }
}
