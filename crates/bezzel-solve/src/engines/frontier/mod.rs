//! Dynamic programming over a frontier, for optima and for counts.

mod automaton;
mod completion;
mod count;
mod general;
mod groups;
mod helpers;
pub(crate) mod layer;
mod optimum;
mod order;
mod pass;
pub(crate) mod slots;
mod stages;
pub(crate) mod states;
pub(crate) mod table;
pub(crate) mod ways;

use automaton::Automaton;
use general::GeneralOrder;
use order::FrontierOrder;

use super::solver::{Fit, Found, Goal, Solver, Task};
use crate::bit_set::with_width;
use crate::budget::{Budget, Stop};
use crate::parallel::Meter;
use crate::work::Job;

pub(crate) struct Frontier<'a> {
    task: Task<'a>,
    order: Order,
}

enum Order {
    /// Their relaxation prunes the table.
    OfSets(FrontierOrder),
    General(Box<GeneralOrder>),
}

impl<'a> Solver<'a> for Frontier<'a> {
    fn new(task: Task<'a>, budget: &Budget) -> Result<Option<Self>, Stop> {
        let model = task.model;
        let order = match task.goal {
            _ if task.unicost().is_some() || task.count_of_sets().is_some() => {
                FrontierOrder::plan(model, budget)?.map(Order::OfSets)
            }
            Goal::Count(filter) if filter.sizes.len() > 1 => {
                GeneralOrder::plan(model, filter.rows(model), budget)?
                    .map(Box::new)
                    .map(Order::General)
            }
            Goal::Count(_) | Goal::Optimize { .. } => {
                GeneralOrder::plan(model, Vec::new(), budget)?.map(Box::new).map(Order::General)
            }
            Goal::Find { .. } | Goal::List { .. } => None,
        };
        Ok(order.map(|order| Self { task, order }))
    }

    fn fit(&self) -> Fit {
        Fit::of_width(match &self.order {
            Order::OfSets(order) => order.slots,
            Order::General(order) => order.width,
        })
    }

    async fn run(&self, _: &Job<'_>, meter: &mut Meter<'_>) -> Result<Found, Stop> {
        match &self.order {
            Order::OfSets(order) => {
                with_width!(order.slots, [1, 2, 4], W => self.run_sets::<W>(order, meter).await)
            }
            Order::General(order) => {
                let mut memory = meter.budget.reserve(0)?;
                let tightened = order.tightened(self.task.model, &mut memory, meter).await?;
                let automata = tightened.as_ref().unwrap_or(&order.automata);
                with_width!(order.bits(automata), [1, 2, 4], W => self.run_general::<W>(order, automata, meter).await)
            }
        }
    }
}

impl Frontier<'_> {
    async fn run_sets<const W: usize>(
        &self,
        order: &FrontierOrder,
        meter: &mut Meter<'_>,
    ) -> Result<Found, Stop> {
        let (task, shelf) = (self.task, &self.task.shelf.within("frontier", &()));
        let _memory = meter.budget.reserve(FrontierOrder::bytes::<W>(task.model))?;
        match (task.unicost(), task.filter()) {
            (Some(task), _) => {
                optimum::solve::<W>(task, order, shelf, meter).await.map(Found::from)
            }
            (_, Some(filter)) => {
                count::count::<W>(task.model, order, filter, shelf, meter).await.map(Found::from)
            }
            _ => unreachable!("it takes no other task"),
        }
    }

    async fn run_general<const W: usize>(
        &self,
        order: &GeneralOrder,
        automata: &[Automaton],
        meter: &mut Meter<'_>,
    ) -> Result<Found, Stop> {
        let (task, shelf) = (self.task, &self.task.shelf.within("frontier", &()));
        let _memory = meter.budget.reserve(order.bytes::<W>(task.model))?;
        let turns = order.turns::<W>(automata, task.incumbent().is_some(), meter.budget)?;
        match task.goal {
            Goal::Optimize { incumbent, .. } => {
                if let Some(way) = optimum::cheapest(&turns, shelf, meter).await? {
                    incumbent.offer(&order.constraints.with_helpers(task.model, way));
                }
                incumbent.exhausted();
                Ok(Found::default())
            }
            Goal::Count(filter) => {
                count::count_general(&turns, filter, shelf, meter).await.map(Found::from)
            }
            Goal::Find { .. } | Goal::List { .. } => unreachable!("it takes no such task"),
        }
    }
}
