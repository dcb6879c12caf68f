//! The optimum, or one placement of a stated size.

use bezzel_solve::{Bounds, Budget, Stop};

use super::task::Task;
use super::{matching, search};
use crate::answer::Answer;
use crate::answer::gate::Conclusion;
use crate::answer::shard::{ShardRecord, WHOLE};
use crate::error::Result;
use crate::limits;
use crate::options::Engine;
use crate::question::placement::Indices;
use crate::status::Status;

pub(super) fn answer(task: Task) -> Result<Answer> {
    let (bounds, split, engine) = match task.start {
        Some(start) if task.rules.objective.is_none() => (
            Bounds::decided(Some(start.placement.clone()), bezzel_solve::Engine::Local),
            None,
            "start",
        ),
        _ => {
            let (bounds, split) = bounds(task)?;
            let engine = Engine(bounds.engine).name();
            (with_start(task, bounds), split, engine)
        }
    };

    // The start has been checked once, so there is time and room to check it again.
    let is_start = task.start.is_some_and(|start| bounds.best.as_ref() == Some(&start.placement));
    let budget = if is_start { &Budget::unlimited() } else { task.budget };
    let found = Conclusion::of_search(task.rules, task.board, bounds, budget)?;

    let split = match found.status() {
        Status::Bounds => split.filter(|_| found.stop.is_none()),
        _ => Some(WHOLE.into()),
    };
    let shard = task.options.shard.map(|shard| ShardRecord::of_search(shard, split.as_deref()));
    Ok(Answer { shard, ..Answer::new(task.question, task.board, found, engine) })
}

/// If there is no time to compare them, the search's own placement stays: its bound may rest on it.
fn with_start(task: Task, mut bounds: Bounds<Indices>) -> Bounds<Indices> {
    if let Some(start) = task.start
        && bounds
            .best
            .as_ref()
            .is_none_or(|best| task.cost(best).is_ok_and(|cost| cost > start.cost))
    {
        bounds.best = Some(start.placement.clone());
    }
    bounds
}

fn bounds(task: Task) -> Result<search::Found> {
    if let Some(rules) = &task.rules.without_implied() {
        let task = Task { rules, stricter: Some(task.rules), ..task };
        let (mut found, split) = bounds(task)?;
        let is_optimal = |best: &Indices| task.cost(best) == Ok(found.lower_bound);
        if let Some(best) = found.best.take_if(|best| !is_optimal(best)) {
            found.best = task.completed(best);
        }
        return Ok((found, split));
    }

    let searchable =
        limits::check("a search", task.board.area(), limits::SEARCH_SQUARES, "squares");
    match matching::pack(task) {
        Ok(Some(bounds)) => return Ok((bounds, None)),
        Ok(None) => searchable?,
        // The heuristic needs less memory.
        Err(Stop::Memory) if searchable.is_ok() => {}
        Err(why) => return Ok((Bounds::stopped(why, bezzel_solve::Engine::Matching), None)),
    }
    search::find(task).map_err(|refusal| Engine(refusal.0).unsupported())
}
