//! The one search that takes any model: depth first, with propagation, and with no learning.
//!
//! What it is after, whether the simplex method bounds its nodes, and who writes its reasoning down are
//! parameters. So it serves the `propagate` and `simplex` engines, and the proofs.

pub(crate) mod branching;
mod checker;
mod depth_first;
mod probing;
mod propagator;
mod relaxation;
mod split;
mod state;
mod system;
mod tableau;
mod tracer;

pub(crate) use checker::Checker;
pub(crate) use depth_first::{Branch, Colleagues, Search, Visit, Visitor, Wanted};
pub(crate) use relaxation::{Proof, Relaxation};
pub(crate) use split::{Orbital, reduce};
pub(crate) use state::State;
pub(crate) use system::System;
pub(crate) use tableau::WIDEST_TABLEAU;
pub(crate) use tracer::Tracer;
