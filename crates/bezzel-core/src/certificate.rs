//! Certificates, as the library's users see them.

use bezzel_solve::Certificate as Indexed;

use crate::board::geometry::Geometry;
use crate::board::square::Square;

/// Why no placement is better than some size or weight, in a form that is quick to check.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Certificate {
    /// Groups of squares that all conflict, and that hold every square where a new piece may stand.
    /// There is at most one piece to a group.
    Groups(Vec<Vec<Square>>),
    /// Targets that need a new piece, of which no one piece covers two.
    Targets(Vec<Square>),
    /// Weights on such targets. It takes at least their sum over the capacity to cover them.
    Weights {
        /// Each target with its weight.
        weights: Vec<(Square, u64)>,
        /// No one piece covers more weight than this.
        capacity: u64,
    },
    /// For the measure weight: groups of squares that all conflict, each with an amount. No placement weighs
    /// more than all amounts, and what each square weighs beyond the amounts of its groups. For the least
    /// weight, all weights are negated first.
    Flow(Vec<(Vec<Square>, u64)>),
}

impl Certificate {
    pub(super) fn on(geometry: Geometry, indexed: &Indexed) -> Self {
        let square = |&index: &u32| geometry.square(index as usize);
        let squares = |indices: &[u32]| indices.iter().map(square).collect();
        match indexed {
            Indexed::Cliques(groups) => Self::Groups(groups.iter().map(squares).collect()),
            Indexed::Flow { cliques, amounts } => Self::Flow(
                cliques
                    .iter()
                    .map(squares)
                    .zip(amounts.iter().map(|&amount| amount.into()))
                    .collect(),
            ),
            Indexed::Elements(targets) => Self::Targets(squares(targets)),
            Indexed::Weights { weights, capacity } => Self::Weights {
                weights: weights.iter().map(|(index, weight)| (square(index), *weight)).collect(),
                capacity: *capacity,
            },
        }
    }
}
