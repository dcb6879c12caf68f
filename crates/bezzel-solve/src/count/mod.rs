//! How many legal choices there are, and the choices themselves.

mod components;
pub(crate) mod counts;
mod few;
mod frontier;
mod halves;
mod lanes;
mod lines;
mod list;
pub(crate) mod portfolio;
mod search;
pub(crate) mod shard;
mod tree;
pub(crate) mod walker;

pub use components::count;
pub use counts::Counts;
pub use list::{Listed, list};
