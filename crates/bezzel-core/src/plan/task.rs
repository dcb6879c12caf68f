//! All that the planner works from.

use bezzel_solve::{Budget, Engine, Shard, Stop};

use super::checkpoint::Checkpoint;
use super::herald::Herald;
use super::start::Start;
use crate::board::Board;
use crate::board::step::Step;
use crate::limits;
use crate::options::Options;
use crate::question::Question;
use crate::question::placement::Indices;
use crate::rules::{Rules, check};

#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    /// Only for the answer, and for what is to be counted.
    pub question: &'a Question,
    pub rules: &'a Rules,
    /// The question's own rules, while the work is done [without the implied one](Rules::without_implied).
    pub stricter: Option<&'a Rules>,
    pub board: &'a Board,
    pub options: &'a Options,
    pub budget: &'a Budget,
    /// Only better placements are wanted.
    pub start: Option<&'a Start>,
    pub checkpoint: Option<&'a Checkpoint<'a>>,
    pub herald: Option<&'a Herald<'a>>,
}

impl<'a> Task<'a> {
    /// The engine that the user insists on.
    pub fn forced(self) -> Option<Engine> {
        self.options.engine.map(|engine| engine.0)
    }

    pub fn shard(self) -> Option<Shard> {
        self.options.shard.map(|shard| shard.0)
    }

    /// Whether its jobs are saved or shared.
    pub fn has_lasting_jobs(self) -> bool {
        self.checkpoint.is_some() || self.shard().is_some_and(|shard| shard.of > 1)
    }

    /// The steps of the one kind of piece, if matching may be tried.
    pub fn matchable(self) -> Option<&'a [Step]> {
        let may_match = self.forced().is_none_or(|engine| engine == Engine::Matching);
        (may_match && self.rules.may_match()).then(|| self.rules.army[0].steps())
    }

    /// The cost of a legal placement.
    pub fn cost(self, placement: &Indices) -> Result<i64, Stop> {
        let score = match self.rules.measure() {
            Some(_) => {
                let budget = self.roomy().with_grace_from_now(limits::GRACE_TO_CHECK);
                check::judge(self.rules, self.board, placement, 1, &budget)?.score
            }
            None => self.rules.number_of(placement),
        };
        Ok(self.rules.cost(score))
    }

    /// A placement that is legal under the question's own rules, and no worse. `None` if the limits forbid.
    pub fn completed(self, placement: Indices) -> Option<Indices> {
        let Some(rules) = self.stricter else { return Some(placement) };
        let budget = self.roomy().with_grace_from_now(limits::GRACE_TO_CHECK);
        check::completed(rules, self.board, &placement, &budget).ok()
    }

    /// Tells the host of a legal placement, if it listens and knows none as good.
    pub fn announce(self, placement: impl FnOnce() -> Option<Indices>) {
        if let Some(herald) = self.herald
            && let Some(placement) = placement().and_then(|placement| self.completed(placement))
            && let Ok(cost) = self.cost(&placement)
            && self.start.is_none_or(|start| cost < start.cost)
        {
            herald.offer(cost, placement);
        }
    }

    /// The budget for tables of the board.
    pub fn roomy(self) -> Budget {
        self.budget.with_slack(limits::BOARD_TABLES)
    }

    /// The budget for what a run shows even if it is stopped.
    pub fn lenient(self) -> Budget {
        self.roomy().with_grace(limits::GRACE_TO_FIND)
    }
}
