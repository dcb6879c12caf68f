//! The general search as two engines: `propagate` as it is, and `simplex` with the linear relaxation at
//! each node. That sees what counting shows, such as that 22 knights leave no room for 14 bishops.

use super::one_by_one::{self, Enumerator};
use super::solver::{Found, Goal, Solver, Task};
use crate::bounds::NO_COST;
use crate::budget::{Budget, Stop};
use crate::model::{Cube, Model, SizeFilter, Stabilizer};
use crate::parallel::{Meter, WorkQueue};
use crate::search::{Branch, Relaxation, Search, State, System, Visitor, WIDEST_TABLEAU, Wanted};
use crate::work::{Incumbent, Job, Tree};

pub(crate) type Propagate<'a> = General<'a, false>;
pub(crate) type Simplex<'a> = General<'a, true>;

pub(crate) struct General<'a, const IS_RELAXED: bool>(Task<'a>);

impl<'a, const IS_RELAXED: bool> Solver<'a> for General<'a, IS_RELAXED> {
    fn new(task: Task<'a>, _: &Budget) -> Result<Option<Self>, Stop> {
        Ok((!IS_RELAXED || task.model.len() <= WIDEST_TABLEAU).then_some(Self(task)))
    }

    async fn run(&self, job: &Job<'_>, meter: &mut Meter<'_>) -> Result<Found, Stop> {
        let (task, model) = (self.0, self.0.model);
        let filter = match task.goal {
            Goal::Optimize { incumbent, .. } => {
                return optimize(model, IS_RELAXED, incumbent, meter).await.map(Found::from);
            }
            Goal::Count(filter) | Goal::Find { filter, .. } | Goal::List { filter, .. } => filter,
        };

        meter.spend(20 * model.size())?;
        let system = &System::new(model, filter.rows(model), meter.budget)?;
        let (relaxation, most) = IS_RELAXED.then(|| relaxation_of(system, filter)).unzip();
        one_by_one::run(
            &Each { system, relaxation, most: most.unwrap_or(NO_COST) },
            task,
            job,
            meter,
        )
        .await
    }
}

struct Each<'a> {
    system: &'a System<'a>,
    relaxation: Option<Relaxation<'a>>,
    /// The most that a choice costs in the relaxation.
    most: i64,
}

impl Enumerator for Each<'_> {
    fn tree(&self) -> Option<&dyn Tree> {
        self.relaxation.is_none().then_some(self.system)
    }

    async fn visit(
        &self,
        cube: &Cube,
        visitor: Visitor<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let Some(mut state) = State::within(self.system, cube, meter)? else { return Ok(()) };
        let mut search = Search::new(&mut state, Wanted::Each { most: self.most, visitor })
            .probing()
            .bounded_by(self.relaxation.as_ref());
        search.run(Branch::default(), &mut (), meter).await.map(drop)
    }
}

fn costs(model: &Model) -> Vec<i32> {
    model.variables.iter().map(|variable| variable.cost).collect()
}

/// Settles the incumbent, on the meter's threads.
async fn optimize(
    model: &Model,
    is_relaxed: bool,
    incumbent: &Incumbent<'_>,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let system = System::with_cost(model, meter.budget)?;
    let relaxation =
        is_relaxed.then(|| Relaxation::new(&system, 0..system.first_of_cost, costs(model)));

    let root = Branch { stabilizer: Stabilizer::whole(&model.symmetries), ..Branch::default() };
    WorkQueue::run(meter, [root], async |branch, mut queue, meter| {
        let Some(mut state) = State::within(&system, &Cube::whole(model.len()), meter)? else {
            return Ok(());
        };
        incumbent.raise_lower_bound(state.least_cost());
        Search::new(&mut state, Wanted::Best(incumbent))
            .probing()
            .bounded_by(relaxation.as_ref())
            .run(branch, &mut queue, meter)
            .await
            .map(drop)
    })
    .await?;
    incumbent.exhausted();
    Ok(())
}

/// The relaxation of a system that was made with the filter's rows, and the most that a choice costs in it.
fn relaxation_of<'a>(system: &'a System, filter: &SizeFilter) -> (Relaxation<'a>, i64) {
    let model = system.model;
    let costs_its_size = |sign: &i64| {
        model
            .variables
            .iter()
            .all(|variable| i64::from(variable.cost) == sign * i64::from(variable.weight))
    };

    // As a limit on the cost, one size has reduced costs to decide variables by. As a row it has none.
    match [1, -1].into_iter().find(costs_its_size) {
        Some(sign) if filter.sizes.len() == 1 => {
            let most = if sign == 1 { filter.most() as i64 } else { -(filter.least() as i64) };
            (Relaxation::new(system, 0..system.first_of_more, costs(model)), most)
        }
        _ => (Relaxation::new(system, 0..system.first_of_cost, vec![0; model.len()]), 0),
    }
}
