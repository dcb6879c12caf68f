//! The optimum by a frontier table that keeps the cheapest way to each state.
//!
//! For the fewest variables, weights on the elements bound what a state has yet to pay. That prunes
//! most states when the cost that is asked for is low, so it is raised one at a time.

use serde::{Deserialize, Serialize};

use super::completion::{self, CompletionBounds};
use super::order::FrontierOrder;
use super::pass::advance;
use super::stages::GeneralTurn;
use super::table::Pricing;
use super::ways::Ways;
use crate::budget::Stop;
use crate::engines::lagrange::weights::ElementWeights;
use crate::engines::solver::Unicost;
use crate::index::Var;
use crate::model::Sense;
use crate::parallel::Meter;
use crate::work::Shelf;

/// One pass over the table.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Pass {
    /// The greatest cost that it looks for.
    most: i64,
    /// Whether that is the lower bound. Otherwise it is one less than the best choice's.
    is_at_bound: bool,
    /// Of the pass before.
    last_work: u64,
}

pub(super) async fn solve<const W: usize>(
    task: Unicost<'_>,
    order: &FrontierOrder,
    shelf: &Shelf<'_>,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let Unicost { model, sense, incumbent } = task;
    let turns = order.turns::<W>(model, meter.budget)?;
    let mut weights = None;
    if sense == Sense::Fewest {
        let found = shelf
            .within("weights", &())
            .remembered(ElementWeights::find(model, incumbent.cutoff(), meter))
            .await?;
        incumbent.raise_lower_bound(found.bound() as i64);
        weights = Some(found);
    }

    let next_pass = |is_at_bound: bool, last_work| {
        let most = if is_at_bound { incumbent.lower_bound() } else { incumbent.cutoff() - 1 };
        Pass { most, is_at_bound, last_work }
    };
    let stored_pass = shelf.within("pass", &());
    let mut pass = stored_pass.load().unwrap_or_else(|| next_pass(weights.is_some(), 0));
    while !incumbent.is_settled() {
        stored_pass.store(&pass);
        let mut completions = CompletionBounds::default();
        let pricing = match &weights {
            Some(weights) => {
                let pricing = Pricing::by_weights(weights, pass.most);
                completions = completion::find::<W>(model, order, pricing, shelf, meter).await?;
                Pricing { completions: &completions.by_turn, ..pricing }
            }
            None => Pricing { price: -1, weights: &[], limit: i64::MAX, completions: &[] },
        };

        let last = advance(&turns, pricing, Ways::new(), shelf, meter).await?;
        match last.costs.first() {
            Some(estimate) => {
                incumbent.offer(&last.cargo.choice());
                incumbent.raise_lower_bound(estimate / pricing.price.abs());
            }
            None => incumbent.raise_lower_bound(pass.most + 1),
        }

        // Once a pass is hardly longer than the one before, the pruning has stopped paying.
        let work = completions.work + last.work;
        pass = next_pass(pass.is_at_bound && 2 * work > 3 * pass.last_work, work);
    }
    Ok(())
}

/// The cheapest way through the turns, if there is any. It lacks its helpers.
pub(super) async fn cheapest<const W: usize>(
    turns: &[GeneralTurn<W>],
    shelf: &Shelf<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Var>>, Stop> {
    let pricing = Pricing { price: 0, weights: &[], limit: i64::MAX, completions: &[] };
    let last = advance(turns, pricing, Ways::new(), shelf, meter).await?;
    Ok((!last.keys.is_empty()).then(|| last.cargo.choice()))
}
