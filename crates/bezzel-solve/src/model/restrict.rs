//! What is left of a model once some variables are decided.

use super::{Condition, Model};
use crate::sets::Sets;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Open,
    In,
    Out,
}

/// A model cut from a larger one, and where its pieces came from.
#[derive(Debug, Clone, Default)]
pub(crate) struct Part {
    pub model: Model,
    /// The larger model's variables that were chosen on the way.
    pub chosen: Vec<u32>,
    pub variable_origin: Vec<u32>,
    pub group_origin: Vec<u32>,
    /// [`Part::NONE`] for a need that was a condition.
    pub need_origin: Vec<u32>,
}

impl Part {
    pub const NONE: u32 = u32::MAX;

    /// A choice in this part as one in the larger model.
    pub fn lift(&self, choice: &[u32]) -> Vec<u32> {
        let lifted = choice.iter().map(|&id| self.variable_origin[id as usize]);
        self.chosen.iter().copied().chain(lifted).collect()
    }

    /// `inner`, which was cut from this part, as a part of the larger model.
    pub fn narrow(&self, mut inner: Self) -> Self {
        let through = |ids: &mut Vec<u32>, origin: &[u32]| {
            ids.iter_mut()
                .filter(|id| **id != Self::NONE)
                .for_each(|id| *id = origin[*id as usize]);
        };
        inner.chosen = self.lift(&inner.chosen);
        through(&mut inner.variable_origin, &self.variable_origin);
        through(&mut inner.group_origin, &self.group_origin);
        through(&mut inner.need_origin, &self.need_origin);
        inner
    }

    /// For each of the larger model's `len` variables, its number here or [`Part::NONE`].
    pub fn renumbering(&self, len: usize) -> Vec<u32> {
        let mut new_id = vec![Self::NONE; len];
        self.variable_origin.iter().zip(0..).for_each(|(&old, new)| new_id[old as usize] = new);
        new_id
    }
}

/// The members of `set` that have a new number, by that number.
pub(crate) fn renumbered<'a>(set: &'a [u32], new_id: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
    set.iter().map(|&id| new_id[id as usize]).filter(|&id| id != Part::NONE)
}

impl Model {
    /// The rest of the model when `chosen` are in and `excluded` are out; `None` if that is illegal.
    pub(crate) fn decide(&self, chosen: &[u32], excluded: &[u32]) -> Option<Part> {
        let mut fates = vec![Fate::Open; self.len()];
        excluded.iter().for_each(|&id| fates[id as usize] = Fate::Out);
        chosen.iter().for_each(|&id| fates[id as usize] = Fate::In);
        self.restrict(fates, &[])
    }

    /// The rest of the model under `fates`, less the needs that are marked as `implied` by others.
    pub(crate) fn restrict(&self, mut fates: Vec<Fate>, implied: &[bool]) -> Option<Part> {
        for group in self.groups.iter() {
            match group.iter().filter(|&&id| fates[id as usize] == Fate::In).count() {
                0 => {}
                1 => {
                    for &id in group {
                        if fates[id as usize] == Fate::Open {
                            fates[id as usize] = Fate::Out;
                        }
                    }
                }
                _ => return None,
            }
        }
        let with_fate = |fate| self.ids().filter(|&id| fates[id as usize] == fate).collect();
        let mut part = Part {
            chosen: with_fate(Fate::In),
            variable_origin: with_fate(Fate::Open),
            ..Part::default()
        };
        let new_id = part.renumbering(self.len());
        let open = |set| renumbered(set, &new_id);
        let is_hit = |set: &[u32]| set.iter().any(|&id| fates[id as usize] == Fate::In);

        let model = &mut part.model;
        model.variables =
            part.variable_origin.iter().map(|&id| self.variables[id as usize]).collect();
        model.groups = Sets::with_capacity(self.groups.len(), self.groups.items().len());
        model.needs = Sets::with_capacity(self.needs.len(), self.needs.items().len());
        for (group, index) in self.groups.iter().zip(0..) {
            if model.groups.push_at_least(2, open(group)) {
                part.group_origin.push(index);
            }
        }
        for (need, index) in self.needs.iter().zip(0..) {
            if implied.get(index as usize) != Some(&true) && !is_hit(need) {
                model.needs.push_at_least(1, open(need)).then_some(())?;
                part.need_origin.push(index);
            }
        }
        for condition in self.conditions.iter().filter(|condition| !is_hit(&condition.any_of)) {
            let paths = condition.or_clear.iter().filter(|path| !is_hit(path));
            let or_clear: Vec<Vec<u32>> = paths.map(|path| open(path).collect()).collect();
            if or_clear.is_empty() {
                model.needs.push_at_least(1, open(&condition.any_of)).then_some(())?;
                part.need_origin.push(Part::NONE);
            } else if !or_clear.iter().any(Vec::is_empty) {
                let any_of = open(&condition.any_of).collect();
                model.conditions.push(Condition { any_of, or_clear });
            }
        }
        let keeps_fates = |image: &&Vec<u32>| {
            image.iter().zip(&fates).all(|(&to, fate)| fates[to as usize] == *fate)
        };
        let kept = self.symmetries.iter().filter(keeps_fates);
        model.symmetries = carry_symmetries(kept, &part.variable_origin, &new_id);
        Some(part)
    }
}

/// Symmetries that map the variables `origin` onto themselves, renumbered, each once.
pub(super) fn carry_symmetries<'a>(
    symmetries: impl Iterator<Item = &'a Vec<u32>>,
    origin: &[u32],
    new_id: &[u32],
) -> Vec<Vec<u32>> {
    let carry =
        |image: &Vec<u32>| origin.iter().map(|&id| new_id[image[id as usize] as usize]).collect();
    let mut carried: Vec<Vec<u32>> = symmetries.map(carry).collect();
    carried.retain(|image| !image.is_sorted());
    carried.sort_unstable();
    carried.dedup();
    carried
}
