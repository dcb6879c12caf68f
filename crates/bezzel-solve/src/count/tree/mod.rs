//! The tree in which each wanted choice is one leaf.
//!
//! A node branches on the variables of its narrowest unmet need, or else of its narrowest clique,
//! and each branch leaves out its earlier siblings. Without weights the tree is the same on every machine.

pub(super) mod matrix;
mod split;
mod walk;

use matrix::{Matrix, bits_of, insert, members, population, remove};
pub(super) use split::Task;
pub(super) use walk::Leaves;

use super::Wanted;
use crate::model::Model;
use crate::optimum::{NeedWeights, greedy};
use crate::sets::Sets;

pub(super) struct Tree<'a> {
    pub model: &'a Model,
    wanted: &'a Wanted,
    /// Each variable's conflicts, unless they are too many to list.
    conflicts: Option<Matrix>,
    groups_of: Sets,
    /// The needs, and after them each condition's `any_of`.
    rows: Matrix,
    rows_of: Matrix,
    /// A partition of the variables into cliques of one kind, each with its greatest weight.
    cliques: Matrix,
    heaviest: Vec<usize>,
    /// The range of each kind's cliques, with the kinds that have the most conflicts first.
    kinds: Vec<(usize, std::ops::Range<u32>)>,
    /// The variables of each kind and weight.
    classes: Vec<(usize, usize, Vec<u64>)>,
    pub weights: Option<NeedWeights>,
}

/// The choices below a node are those that add some of `alive` to the path.
#[derive(Clone, Default)]
struct Node {
    alive: Vec<u64>,
    unmet: Vec<u64>,
    candidates: Vec<u64>,
    /// Whether choices with none of the candidates are left too.
    has_rest: bool,
}

#[derive(Default)]
struct Path {
    ids: Vec<u32>,
    is_chosen: Vec<bool>,
    sizes: Vec<usize>,
    gains: Vec<i64>,
    work: usize,
}

#[derive(PartialEq, Clone, Copy)]
enum Shape {
    Dead,
    /// The path is the only choice.
    Leaf,
    /// The path with any one of `alive`.
    Fan,
    /// The path with any of `alive`, in any number that is wanted. It has candidates too.
    Free,
    Inner,
}

impl<'a> Tree<'a> {
    pub fn new(model: &'a Model, wanted: &'a Wanted) -> Self {
        let len = model.len();
        let variable = |id: &u32| model.variables[*id as usize];
        let (groups_of, rows) = (model.groups.transpose(len), model.rows());
        let mut order: Vec<usize> = (0..wanted.sizes.len()).collect();
        let crowd =
            |id: u32| groups_of[id].iter().map(|&group| model.groups[group].len()).sum::<usize>();
        order.sort_by_cached_key(|&kind| {
            std::cmp::Reverse(
                model.ids().filter(|id| usize::from(variable(id).kind) == kind).map(crowd).max(),
            )
        });
        let (mut cliques, mut kinds) = (Sets::default(), Vec::new());
        for kind in order {
            let others: Vec<u32> =
                model.ids().filter(|id| usize::from(variable(id).kind) != kind).collect();
            let first = cliques.len() as u32;
            let own = Model {
                variables: model.variables.clone(),
                groups: model.groups.clone(),
                ..Model::default()
            };
            for part in own.decide(&[], &others).iter() {
                greedy::tight_partition(&part.model)
                    .iter()
                    .for_each(|clique| cliques.push(part.lift(clique)));
            }
            kinds.push((kind, first..cliques.len() as u32));
        }
        let classes: std::collections::BTreeSet<_> =
            model.variables.iter().map(|variable| (variable.kind, variable.weight)).collect();
        let class = |(kind, weight): (u8, u32)| {
            (
                kind.into(),
                weight as usize,
                bits_of(
                    len,
                    model
                        .ids()
                        .filter(|id| (variable(id).kind, variable(id).weight) == (kind, weight)),
                ),
            )
        };
        Self {
            model,
            wanted,
            conflicts: (Matrix::is_dense(len, len) && model.has_few_conflicts())
                .then(|| Matrix::new(model.conflicts(), len)),
            groups_of,
            rows_of: Matrix::new(rows.transpose(len), rows.len()),
            rows: Matrix::new(rows, len),
            heaviest: cliques
                .iter()
                .map(|clique| {
                    clique.iter().map(|id| variable(id).weight as usize).max().unwrap_or(0)
                })
                .collect(),
            cliques: Matrix::new(cliques, len),
            kinds,
            classes: classes.into_iter().map(class).collect(),
            weights: None,
        }
    }

    #[inline(always)]
    fn rule_out_conflicts(&self, id: u32, alive: &mut [u64]) {
        remove(alive, id);
        match &self.conflicts {
            Some(conflicts) => conflicts.subtract(id, alive),
            None => self.groups_of[id].iter().for_each(|&group| {
                self.model.groups[group].iter().for_each(|&other| remove(alive, other))
            }),
        }
    }

    /// Settles what lies below a node, and for an inner one its candidates.
    #[inline(always)]
    fn expand(&self, node: &mut Node, path: &mut Path) -> Shape {
        let (model, sizes) = (self.model, &self.wanted.sizes);
        node.candidates.fill(0);
        node.has_rest = false;
        path.work += 20 + 4 * node.alive.len() + 20 * model.conditions.len();
        let (mut lacking, mut room) = (0, 0);
        for (&(least, most), &size) in sizes.iter().zip(&path.sizes) {
            let Some(left) = most.checked_sub(size) else { return Shape::Dead };
            (lacking, room) = (lacking + least.saturating_sub(size), room + left);
        }
        for (_, _, too_heavy) in self
            .classes
            .iter()
            .filter(|&&(kind, weight, _)| path.sizes[kind] + weight > sizes[kind].1)
        {
            node.alive.iter_mut().zip(too_heavy).for_each(|(alive, gone)| *alive &= !gone);
        }
        for (condition, row) in model.conditions.iter().zip(model.needs.len() as u32..) {
            if !condition.holds(|id| path.is_chosen[id as usize]) {
                insert(&mut node.unmet, row);
            }
        }
        let unmet = population(&node.unmet);
        if node.alive.iter().all(|&word| word == 0) {
            return if unmet == 0 && lacking == 0 { Shape::Leaf } else { Shape::Dead };
        }
        if room == 1 && (lacking == 1 || unmet > 0) && model.conditions.is_empty() {
            members(&node.unmet).for_each(|row| self.rows.intersect(row, &mut node.alive));
            return Shape::Fan;
        }
        if room < unmet && !self.can_meet(node, room, path) {
            return Shape::Dead;
        }
        let by_cliques = lacking > 2 || (lacking > 0 && sizes.len() > 1);
        let clique = if by_cliques { self.narrowest_clique(node, path) } else { None };
        node.candidates.copy_from_slice(&node.alive);
        path.work += unmet * (2 + node.alive.len());
        let row = members(&node.unmet).min_by_key(|&row| self.rows.overlap(row, &node.alive));
        match (row, clique) {
            (_, None) if by_cliques => {
                node.candidates.fill(0);
                return Shape::Dead;
            }
            (Some(row), _) => self.rows.intersect(row, &mut node.candidates),
            (_, Some((clique, may_skip))) => {
                self.cliques.intersect(clique, &mut node.candidates);
                node.has_rest = may_skip;
            }
            _ => node.has_rest = lacking == 0,
        }
        let is_plain = model.groups.is_empty()
            && model.conditions.is_empty()
            && matches!(self.classes[..], [(_, 1, _)]);
        if unmet == 0 && is_plain { Shape::Free } else { Shape::Inner }
    }

    /// Whether `room` more variables might meet the unmet needs. Those that could not help enough die.
    #[inline(always)]
    fn can_meet(&self, node: &mut Node, room: usize, path: &mut Path) -> bool {
        let Node { alive, unmet, candidates: kept, .. } = node;
        let weights = self.weights.as_ref().map(|weights| &weights.weights);
        let weigh = |weights: &Vec<i64>, row: u32| weights.get(row as usize).copied().unwrap_or(0);
        let gain = |id: u32| match weights {
            Some(weights) => self.rows_of.lists[id]
                .iter()
                .map(|&row| weigh(weights, row) * i64::from(matrix::contains(unmet, row)))
                .sum(),
            None => self.rows_of.overlap(id, unmet) as i64,
        };
        let owed = weights.map_or(population(unmet) as i64, |weights| {
            members(unmet).map(|row| weigh(weights, row)).sum()
        });
        path.gains.clear();
        path.gains.extend(members(alive).map(gain));
        let len = path.gains.len();
        path.work += len * (10 + unmet.len());
        if len <= room {
            return path.gains.iter().sum::<i64>() >= owed;
        }
        path.gains.extend_from_within(..);
        let (gains, sorted) = path.gains.split_at_mut(len);
        let (largest, last, _) = sorted.select_nth_unstable_by(room - 1, |a, b| b.cmp(a));
        let least = owed - largest.iter().sum::<i64>();
        if *last < least {
            return false;
        }
        members(alive)
            .zip(gains)
            .filter(|pair| *pair.1 >= least)
            .for_each(|pair| insert(kept, pair.0));
        alive.copy_from_slice(kept);
        true
    }

    /// The clique to branch on and whether it may stay empty; `None` if a kind can't reach its size.
    #[inline(always)]
    fn narrowest_clique(&self, node: &Node, path: &mut Path) -> Option<(u32, bool)> {
        let mut choice = None;
        for (kind, cliques) in &self.kinds {
            let lacking = self.wanted.sizes[*kind].0.saturating_sub(path.sizes[*kind]);
            if lacking == 0 {
                continue;
            }
            let (mut reach, mut narrowest) = (0, (usize::MAX, 0));
            for clique in cliques.clone() {
                let width = self.cliques.overlap(clique, &node.alive);
                reach += self.heaviest[clique as usize] * usize::from(width > 0);
                narrowest = narrowest.min((width.wrapping_sub(1), clique));
            }
            path.work += 6 * cliques.len();
            let spare = reach.checked_sub(lacking)?;
            choice = choice.or(Some((narrowest.1, spare >= self.heaviest[narrowest.1 as usize])));
        }
        choice
    }
}
