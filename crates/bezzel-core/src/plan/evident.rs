//! Placements that a person would try first, for when one of them meets a simple bound.

use bezzel_solve::{BitSet, Bounds, Budget, Certificate, Engine, Sense, Sets, Stop};

use super::heuristic;
use crate::board::step::{Step, UNLIMITED};
use crate::board::topology::Topology;
use crate::board::vector::Vector;
use crate::encode::layout::Layout;
use crate::question::choices::Score;
use crate::question::placement::Indices;
use crate::rules::check;

/// No shift goes down by more rows than this.
const STEEPEST_SHIFT: i64 = 3;
/// On a smaller board the search is as quick.
const FEWEST_SQUARES: usize = 400;

pub(super) fn find(layout: &Layout, budget: &Budget) -> Result<Option<Bounds<Indices>>, Stop> {
    let rules = layout.rules;
    let settled = |best: Indices| {
        let lower_bound = rules.cost(rules.number_of(&best));
        Bounds { lower_bound, ..Bounds::decided(Some(best), Engine::Local) }
    };

    if layout.geometry().area() < FEWEST_SQUARES {
        return Ok(None);
    } else if rules.sense() == Sense::Fewest
        && rules.score() == Some(Score::Pieces)
        && !layout.board.pieces.is_empty()
    {
        let nothing = vec![Vec::new(); rules.army.len()];
        let is_legal = check::judge(rules, layout.board, &nothing, 1, budget)?.faults.is_empty();
        return Ok(is_legal.then(|| settled(nothing)));
    }

    let is_plain_torus = layout.board.topology() == Topology::Torus
        && layout.squares.len() == layout.geometry().area();
    if !is_plain_torus || !rules.is_independent_set() {
        return Ok(None);
    }
    let size = match rules.sizes() {
        Some(sizes) => sizes[0],
        None => heuristic::most(layout, budget)?,
    };

    let Some(squares) = by_one_shift(layout, size, budget)? else { return Ok(None) };
    let certificate = if rules.objective.is_some() { lines(layout, size, budget)? } else { None };
    Ok(Some(Bounds { certificate, ..settled(vec![squares]) }))
}

/// A family of just so many lines, if there is one.
fn lines(layout: &Layout, number: usize, budget: &Budget) -> Result<Option<Certificate>, Stop> {
    let geometry = layout.geometry();
    let has_so_many = |step: &Step| {
        step.range == UNLIMITED && (geometry.room(*step) as usize + 1) * number == geometry.area()
    };
    let Some(step) = layout.undirected_steps(0).into_iter().find(has_so_many) else {
        return Ok(None);
    };
    let mut lines = Sets::default();
    layout.grid.for_each_run(step, budget, |run, _| {
        lines.push(run.iter().copied());
        Ok(())
    })?;
    Ok(Some(Certificate::Cliques(lines)))
}

/// So many pieces in peace, each one shift on from the last. A torus looks the same from each of
/// them, so it is enough that the first attacks none of the others and is attacked by none.
fn by_one_shift(layout: &Layout, size: usize, budget: &Budget) -> Result<Option<Vec<u32>>, Stop> {
    let (geometry, mut pace) = (layout.geometry(), budget.pace());
    let mut conflicts = BitSet::of(geometry.area(), [0usize]);
    for &step in layout.ahead(0).iter().chain(&layout.toward(0)) {
        for index in layout.grid.ray(0, step) {
            conflicts.insert(index);
            pace.step(0)?;
        }
    }

    for shift in geometry.shape.block().points().take_while(|shift| shift.y <= STEEPEST_SHIFT) {
        let squares = || {
            std::iter::successors(Some(Vector::ZERO), |&at| geometry.moved(at, shift))
                .map(|at| geometry.index_of(at))
        };
        let peaceful = squares()
            .skip(1)
            .take(size.saturating_sub(1))
            .take_while(|&index| !conflicts.contains(index))
            .count();
        if peaceful + 1 >= size {
            let mut placement: Vec<u32> = squares().take(size).map(|index| index as u32).collect();
            placement.sort_unstable();
            return Ok(Some(placement));
        }
        pace.step(peaceful)?;
    }
    Ok(None)
}
