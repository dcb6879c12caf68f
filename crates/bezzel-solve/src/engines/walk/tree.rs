//! The tree in which each wanted choice is one leaf.
//!
//! A node branches on the variables of its narrowest unmet element, or else of its narrowest clique,
//! and each branch leaves out its earlier siblings. Without weights the tree is the same on every machine.

use std::collections::BTreeMap;

use super::matrix::Matrix;
use crate::bit_set::BitSet;
use crate::budget::{Budget, Reservation, Stop};
use crate::engines::lagrange::weights::ElementWeights;
use crate::index::{Clique, Element, Idx, Var};
use crate::model::{Cube, Model, Sets, SizeFilter};
use crate::presolve::greedy;

/// With more parts, a node is expanded as if they were one.
pub(super) const MOST_PARTS: usize = 8;

pub(crate) struct BitTree<'a> {
    pub model: &'a Model,
    pub(super) filter: &'a SizeFilter,
    /// Each variable's conflicts, unless they are too many to list.
    conflicts: Option<Matrix<'a, Var, Var>>,
    cliques_of: Sets<Var, Clique>,
    /// The elements, and after them each condition's `any_of`.
    pub(super) elements: Matrix<'a, Element, Var>,
    pub(super) elements_of: Matrix<'a, Var, Element>,
    /// A partition of the variables into cliques of one part, each with its greatest weight.
    partition: Matrix<'a, u32, Var>,
    heaviest: Vec<usize>,
    /// The range of each part's cliques, with the parts that have the most conflicts first.
    parts: Vec<(usize, std::ops::Range<u32>)>,
    pub(super) of_part: Vec<BitSet>,
    /// The variables of each part and weight.
    classes: Vec<(usize, usize, BitSet)>,
    pub weights: Option<ElementWeights>,
    _memory: Reservation<'a>,
}

/// The choices below a node are those that add some of `alive` to the path.
#[derive(Clone, Default)]
pub(super) struct Node {
    pub(super) alive: BitSet,
    pub(super) unmet: BitSet,
    pub(super) candidates: BitSet,
    /// Whether choices with none of the candidates are left too.
    pub(super) has_rest: bool,
}

#[derive(Default)]
pub(super) struct Path {
    pub(super) vars: Vec<Var>,
    pub(super) is_chosen: Vec<bool>,
    pub(super) sizes: Vec<usize>,
    pub(super) gains: Vec<i64>,
    pub(super) work: usize,
}

#[derive(PartialEq, Clone, Copy)]
pub(super) enum Expansion {
    Dead,
    /// The path is the only choice.
    Leaf,
    /// The path with any one of `alive`.
    Fan,
    /// The path with any of `alive`, in any number that is wanted. It has candidates too.
    Free,
    Inner,
}

impl<'a> BitTree<'a> {
    pub fn new(model: &'a Model, filter: &'a SizeFilter, budget: &'a Budget) -> Result<Self, Stop> {
        let len = model.len();
        // Its tables and the copies that they are made from, and the cases that it may be cut into.
        let _memory =
            budget.reserve(2 * model.copy_bytes() + crate::work::tree::bytes(model, budget))?;
        let variable = |var: Var| model.variables[var];
        let cliques_of = model.at_most_one.transpose(len, budget)?;

        let (mut crowds, mut pace) = (vec![None; filter.sizes.len()], budget.pace());
        for (cliques, variable) in cliques_of.iter().zip(&model.variables) {
            let crowd: usize = cliques.iter().map(|&clique| model.at_most_one[clique].len()).sum();
            let most = &mut crowds[usize::from(variable.part)];
            *most = Some(crowd).max(*most);
            pace.step(cliques.len())?;
        }

        let mut order: Vec<usize> = (0..filter.sizes.len()).collect();
        order.sort_by_key(|&part| std::cmp::Reverse(crowds[part]));
        let conflicts_only = Model {
            variables: model.variables.clone(),
            at_most_one: model.at_most_one.copy(0, budget)?,
            ..Model::default()
        };
        let (mut partition, mut parts) = (Sets::default(), Vec::new());
        for part in order {
            let others = model.vars().filter(|&var| usize::from(variable(var).part) != part);
            let first = partition.len() as u32;
            if let Some(own) = conflicts_only.restrict(&Cube::without(len, others), budget)? {
                for clique in greedy::tight_partition(&own.model, budget)?.iter() {
                    partition.push(own.lift(clique));
                }
            }
            parts.push((part, first..partition.len() as u32));
        }
        drop(conflicts_only);

        let (mut classes, mut of_part) =
            (BTreeMap::new(), vec![BitSet::new(len); filter.sizes.len()]);
        for var in model.vars() {
            of_part[usize::from(variable(var).part)].insert(var);
            let class = (variable(var).part.into(), variable(var).weight as usize);
            classes.entry(class).or_insert_with(|| BitSet::new(len)).insert(var);
        }

        let heaviest = |clique: &[Var]| {
            clique.iter().map(|&var| variable(var).weight as usize).max().unwrap_or(0)
        };
        let mut conflicts = None;
        if Matrix::<Var, Var>::is_dense(len, len, budget) && model.has_few_conflicts() {
            conflicts = Some(Matrix::new(model.conflicts(budget)?, len, budget)?);
        }
        let elements = model.covering_sets(budget)?;

        Ok(Self {
            model,
            filter,
            conflicts,
            cliques_of,
            elements_of: Matrix::new(elements.transpose(len, budget)?, elements.len(), budget)?,
            elements: Matrix::new(elements, len, budget)?,
            heaviest: partition.iter().map(heaviest).collect(),
            partition: Matrix::new(partition, len, budget)?,
            parts,
            of_part,
            classes: classes
                .into_iter()
                .map(|((part, weight), vars)| (part, weight, vars))
                .collect(),
            weights: None,
            _memory,
        })
    }

    #[inline(always)]
    pub(super) fn rule_out_conflicts(&self, var: Var, alive: &mut BitSet) {
        alive.remove(var);
        match &self.conflicts {
            Some(conflicts) => conflicts.subtract(var, alive),
            None => self.cliques_of[var].iter().for_each(|&clique| {
                self.model.at_most_one[clique].iter().for_each(|&other| alive.remove(other))
            }),
        }
    }

    /// Settles what lies below a node, and for an inner one its candidates.
    #[inline(always)]
    pub(super) fn expand(&self, node: &mut Node, path: &mut Path) -> Expansion {
        let (model, sizes) = (self.model, &self.filter.sizes);
        node.candidates.clear();
        node.has_rest = false;
        path.work += 20 + 4 * node.alive.words().len() + 20 * model.conditions.len();

        let (mut lacking, mut room) = (0, 0);
        for (&(least, most), &size) in sizes.iter().zip(&path.sizes) {
            let Some(left) = most.checked_sub(size) else { return Expansion::Dead };
            (lacking, room) = (lacking + least.saturating_sub(size), room + left);
        }

        for (_, _, too_heavy) in self
            .classes
            .iter()
            .filter(|&&(part, weight, _)| path.sizes[part] + weight > sizes[part].1)
        {
            node.alive.subtract(too_heavy);
        }
        for (condition, element) in model.conditions.iter().zip(model.at_least_one.len() as u32..) {
            if !condition.holds(|var| path.is_chosen[var]) {
                node.unmet.insert(element);
            }
        }

        let unmet = node.unmet.len();
        if node.alive.is_empty() {
            return if unmet == 0 && lacking == 0 { Expansion::Leaf } else { Expansion::Dead };
        }
        if room == 1 && (lacking == 1 || unmet > 0) && model.conditions.is_empty() {
            // On a large board a few elements leave none alive, and all of them would take minutes.
            for element in node.unmet.elements() {
                self.elements.intersect(element, &mut node.alive);
                if node.alive.is_empty() {
                    break;
                }
            }
            return Expansion::Fan;
        }
        if (2..=MOST_PARTS).contains(&sizes.len()) && unmet > 0 && model.conditions.is_empty() {
            return self.expand_army(node, path);
        }
        if room < unmet && !self.can_meet(node, room, path) {
            return Expansion::Dead;
        }

        let by_cliques = lacking > 2 || (lacking > 0 && sizes.len() > 1);
        let clique = if by_cliques { self.narrowest_clique(node, path) } else { None };
        node.candidates.copy_from(&node.alive);
        path.work += unmet * (2 + node.alive.words().len());
        let element = node
            .unmet
            .elements()
            .min_by_key(|&element| self.elements.overlap(element, &node.alive));
        match (element, clique) {
            (_, None) if by_cliques => {
                node.candidates.clear();
                return Expansion::Dead;
            }
            (Some(element), _) => self.elements.intersect(element, &mut node.candidates),
            (_, Some((clique, may_skip))) => {
                self.partition.intersect(clique, &mut node.candidates);
                node.has_rest = may_skip;
            }
            _ => node.has_rest = lacking == 0,
        }

        let is_plain = model.at_most_one.is_empty()
            && model.conditions.is_empty()
            && matches!(self.classes[..], [(_, 1, _)]);
        if unmet == 0 && is_plain { Expansion::Free } else { Expansion::Inner }
    }

    /// Whether `room` more variables might meet the unmet elements. Those that could not help enough die.
    #[inline(always)]
    fn can_meet(&self, node: &mut Node, room: usize, path: &mut Path) -> bool {
        let Node { alive, unmet, candidates: kept, .. } = node;
        let weights = self.weights.as_ref().map(|weights| &weights.weights);
        let weigh = |weights: &Vec<i64>, element: Element| {
            weights.get(element.index()).copied().unwrap_or(0)
        };
        let gain = |var: Var| match weights {
            Some(weights) => self.elements_of.lists[var]
                .iter()
                .map(|&element| weigh(weights, element) * i64::from(unmet.contains(element)))
                .sum(),
            None => self.elements_of.overlap(var, unmet) as i64,
        };
        let owed = weights.map_or(unmet.len() as i64, |weights| {
            unmet.elements().map(|element| weigh(weights, element)).sum()
        });

        path.gains.clear();
        path.gains.extend(alive.vars().map(gain));
        let len = path.gains.len();
        path.work += len * (10 + unmet.words().len());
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

        alive
            .vars()
            .zip(gains)
            .filter(|pair| *pair.1 >= least)
            .for_each(|pair| kept.insert(pair.0));
        alive.copy_from(kept);
        true
    }

    /// The clique to branch on and whether it may stay empty; `None` if a part can't reach its size.
    #[inline(always)]
    fn narrowest_clique(&self, node: &Node, path: &mut Path) -> Option<(u32, bool)> {
        let mut choice = None;
        for (part, partition) in &self.parts {
            let lacking = self.filter.sizes[*part].0.saturating_sub(path.sizes[*part]);
            if lacking == 0 {
                continue;
            }
            let (mut reach, mut narrowest) = (0, (usize::MAX, 0));
            for clique in partition.clone() {
                let width = self.partition.overlap(clique, &node.alive);
                reach += self.heaviest[clique as usize] * usize::from(width > 0);
                narrowest = narrowest.min((width.wrapping_sub(1), clique));
            }
            path.work += 6 * partition.len();
            let spare = reach.checked_sub(lacking)?;
            choice = choice.or(Some((narrowest.1, spare >= self.heaviest[narrowest.1 as usize])));
        }
        choice
    }
}
