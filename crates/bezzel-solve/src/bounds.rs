//! The one result of a search for a choice.

use crate::budget::Stop;
use crate::engine::Engine;
use crate::index::Var;
use crate::model::Sets;

/// A cost above that of any choice. As a lower bound, it says that there is none.
pub const NO_COST: i64 = i64::MAX / 4;

/// What a search knows when it ends. It has no word for "exact": that is for the caller to conclude,
/// from a choice that it has checked and a bound that meets its cost.
#[derive(Debug, Clone)]
pub struct Bounds<Choice = Vec<Var>> {
    /// The cheapest of the wanted choices that was found.
    pub best: Option<Choice>,
    /// No wanted choice costs less than this.
    pub lower_bound: i64,
    /// Shows that bound without a search.
    pub certificate: Option<Certificate>,
    /// Why it ended early, if it did.
    pub stop: Option<Stop>,
    /// The engine that did the most for it.
    pub engine: Engine,
}

impl<Choice> Bounds<Choice> {
    /// Knows nothing.
    pub fn stopped(why: Stop, engine: Engine) -> Self {
        Self { best: None, lower_bound: -NO_COST, certificate: None, stop: Some(why), engine }
    }

    /// The end of a search for any one choice, which found it or proved that there is none.
    pub fn decided(choice: Option<Choice>, engine: Engine) -> Self {
        let lower_bound = if choice.is_some() { -NO_COST } else { NO_COST };
        Self { best: choice, lower_bound, certificate: None, stop: None, engine }
    }

    pub fn is_infeasible(&self) -> bool {
        self.lower_bound >= NO_COST
    }

    /// The same where each cost is `unit` times as much.
    pub fn scaled(self, unit: i64) -> Self {
        let lower_bound = self.lower_bound.saturating_mul(unit).clamp(-NO_COST, NO_COST);
        Self { lower_bound, ..self }
    }

    pub fn map<Other>(self, translate: impl FnOnce(Choice) -> Other) -> Bounds<Other> {
        let Self { best, lower_bound, certificate, stop, engine } = self;
        Bounds { best: best.map(translate), lower_bound, certificate, stop, engine }
    }
}

/// Why no choice is cheaper. The numbers in it are the caller's names for variables and elements.
#[derive(Debug, Clone)]
pub enum Certificate {
    /// Cliques that hold every variable between them.
    Cliques(Sets),
    /// Elements of which no variable meets two.
    Elements(Vec<u32>),
    /// Weights on elements, of which no variable meets more than `capacity`.
    Weights { weights: Vec<(u32, u64)>, capacity: u64 },
    /// Cliques with an amount each. A choice gains no more than all amounts, and what each variable gains beyond
    /// those of its cliques.
    Flow { cliques: Sets, amounts: Vec<u32> },
}
