//! The loop of the search.
//!
//! It decides the helpers last, and only asks whether they can be decided at all. So each choice is
//! one leaf, however many ways its helpers could go.

use std::collections::VecDeque;

use super::branching;
use super::probing::Prober;
use super::relaxation::{Relaxation, WHOLE};
use super::state::State;
use super::tableau::Tableau;
use super::tracer::Tracer;
use crate::bounds::NO_COST;
use crate::budget::Stop;
use crate::index::Var;
use crate::model::{Lit, Stabilizer};
use crate::parallel::{Meter, WorkQueue};
use crate::work::Incumbent;

/// Is given each choice, without its helpers.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(&[Var], &mut Meter) -> Result<(), Stop>;

/// What a search is after. A limit on the cost holds as far as the system or the relaxation knows the costs.
pub(crate) enum Wanted<'a> {
    /// The cheapest choice.
    Best(&'a Incumbent<'a>),
    /// Any one choice that costs at most so much.
    First { most: i64 },
    /// Each such choice.
    Each { most: i64, visitor: Visitor<'a> },
}

/// A node that is still to be visited.
#[derive(Default)]
pub(crate) struct Branch<'a> {
    /// The literals that lead to it from the search's state.
    pub decided: Vec<Lit>,
    /// The same as far as a tracer must be told of them.
    pub traced: Vec<Lit>,
    /// Its parent's, as a warm start.
    pub tableau: Option<Tableau>,
    /// With any symmetry, only one of each set of mirror images is sure to be found.
    pub stabilizer: Stabilizer<'a>,
}

impl<'a> Branch<'a> {
    /// Becomes the branch of this literal below a node with these symmetries.
    pub fn follow(&mut self, literal: Lit, stabilizer: &Stabilizer<'a>) {
        self.decided.clear();
        if literal.is_negated() {
            self.decided.extend(stabilizer.orbit(literal.var()).map(|image| !Lit::of(image)));
            self.stabilizer = stabilizer.clone();
        } else {
            self.decided.push(literal);
            self.stabilizer = stabilizer.fixing(literal.var());
        }
    }

    pub fn bytes(&self) -> usize {
        self.tableau.as_ref().map_or(0, Tableau::bytes)
    }
}

/// The other threads, to which a search gives some of its branches.
pub(crate) trait Colleagues<'a> {
    fn want_work(&mut self) -> bool;
    fn take(&mut self, branch: Branch<'a>);
}

impl Colleagues<'_> for () {
    fn want_work(&mut self) -> bool {
        false
    }

    fn take(&mut self, _: Branch) {
        unreachable!("it wants no work");
    }
}

impl<'a> Colleagues<'a> for &WorkQueue<Branch<'a>> {
    fn want_work(&mut self) -> bool {
        self.has_idle_thread()
    }

    fn take(&mut self, branch: Branch<'a>) {
        self.hand_over(branch);
    }
}

/// A node whose second branch is still to come.
struct Parent<'a> {
    mark: usize,
    second: Lit,
    tableau: Option<Tableau>,
    stabilizer: Stabilizer<'a>,
}

pub(crate) enum Visit {
    /// Nothing that is wanted lies below.
    Dead,
    /// To this literal, and afterwards to its negation.
    Branch(Lit),
    /// Every variable has a value, and every constraint holds.
    Leaf,
}

pub(crate) struct Search<'s, 'a, T = ()> {
    pub state: &'s mut State<'a>,
    wanted: Wanted<'s>,
    relaxation: Option<&'s Relaxation<'s>>,
    /// Where there is no relaxation to follow.
    rule: branching::Rule,
    prober: Option<Prober>,
    pub tracer: T,
    /// Of each variable, in the relaxation's last solution.
    values: Vec<f64>,
}

/// Once only helpers are open: the whole choice, for one way in which they can be decided.
pub(crate) fn complete(state: &mut State, meter: &mut Meter) -> Result<Option<Vec<Var>>, Stop> {
    let mut search = Search::new(state, Wanted::First { most: NO_COST });
    meter.limited(u64::MAX, async |meter| search.run(Branch::default(), &mut (), meter).await)
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(state: &'s mut State<'a>, wanted: Wanted<'s>) -> Self {
        Self {
            state,
            wanted,
            relaxation: None,
            rule: branching::tightest,
            prober: None,
            tracer: (),
            values: Vec::new(),
        }
    }

    /// It then [probes](super::probing) at the nodes that have no relaxation.
    pub fn probing(self) -> Self {
        Self { prober: Some(Prober::default()), ..self }
    }

    /// A tracer would not be told what probing finds, so there is none.
    pub fn traced_by<T: Tracer>(self, tracer: T) -> Search<'s, 'a, T> {
        let Self { state, wanted, relaxation, rule, prober: _, tracer: (), values } = self;
        Search { state, wanted, relaxation, rule, prober: None, tracer, values }
    }
}

impl<'s, T: Tracer> Search<'s, '_, T> {
    pub fn bounded_by(self, relaxation: Option<&'s Relaxation<'s>>) -> Self {
        Self { relaxation, ..self }
    }

    pub fn branching_by(self, rule: branching::Rule) -> Self {
        Self { rule, ..self }
    }

    /// Searches all of the branch that it does not hand over, and leaves the state as it was. Returns
    /// the choice, with its helpers, if the first is wanted and there is one.
    pub async fn run<'b>(
        &mut self,
        mut node: Branch<'b>,
        colleagues: &mut impl Colleagues<'b>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Var>>, T::Error> {
        let (start, mut parents) = (self.state.mark(), VecDeque::<Parent>::new());
        let mut memory = meter.budget.reserve(0)?;
        let first = loop {
            meter.give_way().await;
            match self.visit(&mut node, meter)? {
                Visit::Branch(literal) => {
                    let (mark, stabilizer) =
                        (self.state.mark(), std::mem::take(&mut node.stabilizer));
                    node.follow(literal, &stabilizer);
                    parents.push_back(Parent {
                        mark,
                        second: !literal,
                        tableau: node.tableau.clone(),
                        stabilizer,
                    });
                    self.tracer.branched(literal);

                    memory.cover(node.bytes() * parents.len())?;
                    meter.spend(node.bytes() / 32)?;
                    self.share(&mut parents, colleagues);
                    continue;
                }
                Visit::Leaf => match &mut self.wanted {
                    Wanted::Best(incumbent) => {
                        incumbent.offer(&self.state.chosen().collect::<Vec<_>>())
                    }
                    Wanted::First { .. } => break Some(self.state.chosen().collect()),
                    Wanted::Each { visitor, .. } => {
                        let system = self.state.system;
                        visitor(
                            &self
                                .state
                                .chosen()
                                .filter(|&var| system.is_branched_on(var))
                                .collect::<Vec<_>>(),
                            meter,
                        )?;
                        while parents
                            .pop_back_if(|parent| !system.is_branched_on(parent.second.var()))
                            .is_some()
                        {}
                    }
                },
                Visit::Dead => {}
            }

            let Some(Parent { mark, second, tableau, stabilizer }) = parents.pop_back() else {
                break None;
            };
            self.tracer.backtracked()?;
            self.state.undo_to(mark);
            node.follow(second, &stabilizer);
            node.tableau = tableau;
        };
        self.state.undo_to(start);
        Ok(first)
    }

    /// The oldest branches go first, since they are the largest.
    fn share<'b>(
        &mut self,
        parents: &mut VecDeque<Parent<'b>>,
        colleagues: &mut impl Colleagues<'b>,
    ) {
        while let Some(parent) = parents.pop_front_if(|_| colleagues.want_work()) {
            let mut other = Branch {
                traced: self.tracer.handed_over(),
                tableau: parent.tableau,
                ..Branch::default()
            };
            other.follow(parent.second, &parent.stabilizer);
            other.decided.extend(self.state.up_to(parent.mark));
            colleagues.take(other);
        }
    }

    /// The most that a wanted choice may cost; `None` once none is wanted.
    fn most(&self) -> Option<i64> {
        match self.wanted {
            Wanted::Best(incumbent) => (!incumbent.is_settled()).then(|| incumbent.cutoff() - 1),
            Wanted::First { most } | Wanted::Each { most, .. } => Some(most),
        }
    }

    /// Sets the node's literals and all that follows from them.
    pub fn visit(&mut self, node: &mut Branch, meter: &mut Meter) -> Result<Visit, T::Error> {
        let Some(most) = self.most() else { return Ok(Visit::Dead) };
        if !self.state.assume(node.decided.iter().copied(), meter)?
            || !self.state.limit_cost(most, meter)?
        {
            return Ok(Visit::Dead);
        }

        let literal = match self.relaxation {
            Some(relaxation) => {
                if !self.relax(relaxation, node, meter)? {
                    return Ok(Visit::Dead);
                }
                relaxation.branching_variable(self.state, &self.values).map(Lit::of)
            }
            None => {
                // A choice that is left out has just been found wanting, and little else has changed.
                let has_chosen = node.decided.first().is_none_or(|literal| !literal.is_negated());
                if let Some(prober) = self.prober.as_mut().filter(|_| has_chosen)
                    && !prober.probe(self.state, meter)?
                {
                    return Ok(Visit::Dead);
                }
                (self.rule)(self.state, meter)?
            }
        };
        if let Some(literal) = literal {
            return Ok(Visit::Branch(literal));
        }

        // The system's own helpers follow from the model's.
        let model = self.state.system.model;
        meter.spend(model.len())?;
        let helper = model.vars().find(|&var| self.state.is_open(var));
        Ok(helper.map_or(Visit::Leaf, |var| Visit::Branch(!Lit::of(var))))
    }

    /// Solves the relaxation and sets what it forces, until its values stand. Says whether the node lives.
    fn relax(
        &mut self,
        relaxation: &Relaxation,
        node: &mut Branch,
        meter: &mut Meter,
    ) -> Result<bool, T::Error> {
        let tableau = node.tableau.get_or_insert_with(|| relaxation.tableau());
        while self.state.free().next().is_some() {
            let Some(most) = self.most() else { return Ok(false) };
            let proof = relaxation.solve(tableau, self.state, most, &mut self.values, meter)?;
            if let Wanted::Best(incumbent) = self.wanted
                && proof.least_cost() <= most
            {
                if node.decided.is_empty() {
                    incumbent.raise_lower_bound(proof.least_cost());
                }
                self.offer_if_whole(incumbent, meter)?;
            }

            let Some(most) = self.most().filter(|&most| proof.least_cost() <= most) else {
                self.tracer.bounded(&proof)?;
                return Ok(false);
            };
            let forced = if self.tracer.allows_fixing() {
                proof.forced(self.state, most)
            } else {
                Vec::new()
            };
            if forced.is_empty() {
                break;
            }

            self.tracer.bounded(&proof)?;
            if !self.state.assume(forced, meter)? || !self.state.limit_cost(most, meter)? {
                return Ok(false);
            }
            if !relaxation.is_upset(self.state, &self.values) {
                break;
            }
        }
        Ok(true)
    }

    fn offer_if_whole(&self, incumbent: &Incumbent, meter: &mut Meter) -> Result<(), Stop> {
        if self.values.iter().all(|value| value.min(1.0 - value) < WHOLE) {
            let model = self.state.system.model;
            let choice: Vec<Var> = model.vars().filter(|&var| self.values[var] > 0.5).collect();
            meter.spend(model.size())?;
            if model.is_legal(&choice) {
                incumbent.offer(&choice);
            }
        }
        Ok(())
    }
}
