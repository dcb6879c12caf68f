//! Whole weights on the needs, of which no variable meets more than a capacity.

use super::Sense;
use super::lagrange::{self, relaxation::UNIT};
use crate::bits::Bits;
use crate::budget::{Meter, Stop};
use crate::model::Model;
use crate::sets::Sets;
use crate::sweep::Turn;

pub struct NeedWeights {
    pub weights: Vec<i64>,
    pub capacity: i64,
}

impl NeedWeights {
    /// The best weights that come quickly, or any that prove `goal`.
    pub fn find(model: &Model, goal: i64, meter: &mut Meter) -> Result<Self, Stop> {
        let needs_only = Model {
            variables: model.variables.clone(),
            needs: model.needs.clone(),
            ..Model::default()
        };
        let mut weights =
            lagrange::relax(&needs_only, Sense::Fewest, goal.saturating_add(1), meter, |_| ())?
                .prove()
                .multipliers;
        let loads = |weights: &[i64], needs_of: &Sets| -> Vec<i64> {
            needs_of
                .iter()
                .map(|needs| needs.iter().map(|&need| weights[need as usize]).sum())
                .collect()
        };
        // Scale each need down by its most overloaded variable, then hand out what that frees.
        let needs_of = model.needs.transpose(model.len());
        let heaviest = |need: &[u32], loads: &[i64]| {
            need.iter().map(|&id| loads[id as usize]).max().unwrap_or(0)
        };
        let overloads = loads(&weights, &needs_of);
        for (weight, need) in weights.iter_mut().zip(model.needs.iter()) {
            *weight = *weight * UNIT / heaviest(need, &overloads).max(UNIT);
        }
        let mut loads = loads(&weights, &needs_of);
        for (weight, need) in weights.iter_mut().zip(model.needs.iter()) {
            let room = UNIT - heaviest(need, &loads);
            *weight += room;
            need.iter().for_each(|&id| loads[id as usize] += room);
        }
        Ok(Self { weights, capacity: UNIT })
    }

    pub(crate) fn total(&self) -> i64 {
        self.weights.iter().sum()
    }

    /// No legal choice is smaller.
    pub fn bound(&self) -> usize {
        (self.total() as u64).div_ceil(self.capacity as u64) as usize
    }

    /// The slot and weight of each need that a turn's variable meets.
    pub(crate) fn gains<const W: usize>(&self, turn: &Turn<W>) -> Vec<(u32, i64)> {
        turn.meets
            .iter()
            .map(|&(need, slot)| (slot, self.weights[need as usize]))
            .filter(|gain| gain.1 > 0)
            .collect()
    }

    /// The weight of those `gains` that a state has yet to meet.
    #[inline(always)]
    pub(crate) fn gained<const W: usize>(gains: &[(u32, i64)], state: Bits<W>) -> i64 {
        gains.iter().map(|&(slot, weight)| weight * i64::from(!state.contains(slot))).sum()
    }
}
