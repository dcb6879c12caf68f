//! What an engine is asked, and what it answers.

use crate::budget::{Budget, Stop};
use crate::engine::Engine;
use crate::index::Var;
use crate::model::{Model, Sense, SizeFilter, SizesByCost};
use crate::parallel::Meter;
use crate::work::shelf::NO_SHELF;
use crate::work::{Counts, Incumbent, Job, Part, Shelf};

/// Is given each choice of a list, without its helpers, on any thread.
pub(crate) type Reader<'a> = &'a (dyn Fn(&[Var], &mut Meter) -> Result<(), Stop> + Sync);

#[derive(Clone, Copy)]
pub(crate) enum Goal<'a> {
    /// To settle the incumbent. `by_cost` says how the sizes of a choice's parts follow from its cost.
    Optimize { incumbent: &'a Incumbent<'a>, by_cost: Option<&'a SizesByCost> },
    /// The numbers of choices by size. Those of sizes that the filter does not pass may be wrong.
    Count(&'a SizeFilter),
    /// So many choices, or all that there are up to symmetry.
    Find { filter: &'a SizeFilter, wanted: usize },
    /// Each choice within these parts.
    List { filter: &'a SizeFilter, parts: &'a [Part], reader: Reader<'a> },
}

#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    /// For a count, or the optimum of a packing or a covering, it has no empty set, as after [`Model::restrict`].
    pub model: &'a Model,
    pub goal: Goal<'a>,
    /// The engine that the user insists on.
    pub forced: Option<Engine>,
    /// For a table's layers.
    pub shelf: &'a Shelf<'a>,
}

/// The optimum of a packing or a covering in which all variables cost the same.
#[derive(Clone, Copy)]
pub(crate) struct Unicost<'a> {
    pub model: &'a Model,
    pub sense: Sense,
    pub incumbent: &'a Incumbent<'a>,
}

impl<'a> Task<'a> {
    pub fn new(model: &'a Model, goal: Goal<'a>, forced: Option<Engine>) -> Self {
        Self { model, goal, forced, shelf: &NO_SHELF }
    }

    pub fn incumbent(self) -> Option<&'a Incumbent<'a>> {
        if let Goal::Optimize { incumbent, .. } = self.goal { Some(incumbent) } else { None }
    }

    pub fn unicost(self) -> Option<Unicost<'a>> {
        Some(Unicost {
            model: self.model,
            incumbent: self.incumbent()?,
            sense: self.model.sense()?,
        })
    }

    /// The filter of a count in which the model has only sets, and one part.
    pub fn count_of_sets(self) -> Option<&'a SizeFilter> {
        let Goal::Count(filter) = self.goal else { return None };
        (filter.sizes.len() == 1 && self.model.has_only_sets()).then_some(filter)
    }

    pub fn filter(self) -> Option<&'a SizeFilter> {
        match self.goal {
            Goal::Optimize { .. } => None,
            Goal::Count(filter) | Goal::Find { filter, .. } | Goal::List { filter, .. } => {
                Some(filter)
            }
        }
    }
}

/// The result of a count, or a choice that was to be found. An optimum is left in its incumbent.
#[derive(Default)]
pub(crate) struct Found {
    pub counts: Counts,
    pub choice: Option<Vec<Var>>,
}

impl From<Counts> for Found {
    fn from(counts: Counts) -> Self {
        Self { counts, choice: None }
    }
}

impl From<()> for Found {
    fn from((): ()) -> Self {
        Self::default()
    }
}

/// What an engine thinks of a task that it takes. The planner's table turns that into shares.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fit {
    pub suits: Suits,
    /// The bits of a table's state.
    pub width: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Suits {
    Poorly,
    #[default]
    Well,
    Ideally,
}

impl Fit {
    pub fn well_if(suits: bool) -> Self {
        Self { suits: if suits { Suits::Well } else { Suits::Poorly }, width: 0 }
    }

    pub fn of_width(width: usize) -> Self {
        Self { width, ..Self::default() }
    }
}

/// An engine, made ready for one task.
pub(crate) trait Solver<'a>: Sized + Sync {
    /// `None` if it does not take the task. This is the one place that says so.
    fn new(task: Task<'a>, budget: &Budget) -> Result<Option<Self>, Stop>;

    fn fit(&self) -> Fit {
        Fit::default()
    }

    /// Does the task. It splits the job and runs its parts here, since most engines first build tables
    /// that all parts share. It spends its work through the meter, and gives way when that says so.
    async fn run(&self, job: &Job<'_>, meter: &mut Meter<'_>) -> Result<Found, Stop>;
}
