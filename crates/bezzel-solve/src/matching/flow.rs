//! A heaviest independent set of a bipartite graph, from a maximum flow.
//!
//! Each left vertex has its weight to send along its edges, and each right vertex takes up to its own. An
//! independent set loses at least the whole flow, and a minimum cut gives one that loses no more. The method
//! is push-relabel with two pushes at a time (Ahuja, Orlin, Stein and Tarjan, "Improved algorithms for
//! bipartite network flow", 1994). The labels only steer: the proof is the last breadth-first search.

use std::collections::VecDeque;

use super::graph::{Graph, Side};
use crate::budget::{Reservation, Stop};
use crate::parallel::Meter;

const UNREACHED: u32 = u32::MAX;
/// Between two searches, there is one discharge for so many vertices that the last has reached.
const REACHED_PER_DISCHARGE: usize = 3;

pub struct Flow<'a, G: Graph> {
    graph: &'a G,
    /// Along each edge, from left to right.
    amounts: Vec<u32>,
    /// What each left vertex has yet to send, and each right one can yet take.
    rests: Vec<u32>,
    /// An estimate of the distance to a right vertex with a rest.
    labels: Vec<u32>,
    /// The left vertices that have a rest and may get rid of it.
    active: VecDeque<u32>,
    /// Why the flow may not be the greatest.
    pub stop: Option<Stop>,
    _memory: Reservation<'a>,
}

impl<'a, G: Graph> Flow<'a, G> {
    /// An error means that it was stopped before it began.
    pub fn find<'m: 'a>(
        graph: &'a G,
        weight: impl Fn(u32) -> u32,
        meter: &mut Meter<'m>,
    ) -> Result<Self, Stop> {
        let (sides, budget) = (graph.sides(), meter.budget);
        let _memory =
            budget.reserve((graph.edges() + 4 * sides.len()).saturating_mul(size_of::<u32>()))?;
        let (mut rests, mut left) = (Vec::with_capacity(sides.len()), 0);
        budget.in_chunks(sides.len(), |chunk| {
            left += sides[chunk.clone()].iter().filter(|&&side| side == Side::Left).count();
            rests.extend(
                chunk.map(|at| if sides[at] == Side::Absent { 0 } else { weight(at as u32) }),
            )
        })?;

        let (amounts, labels, active) =
            (vec![0; graph.edges()], vec![0; sides.len()], VecDeque::with_capacity(left));
        let mut flow = Self { graph, amounts, rests, labels, active, stop: None, _memory };
        flow.stop = flow.run(meter).err();
        Ok(flow)
    }

    /// What the flow leaves of the weights of both sides, and the flow once: no independent set weighs more.
    pub fn bound(&self) -> u64 {
        self.rests.iter().chain(&self.amounts).map(|&amount| u64::from(amount)).sum()
    }

    /// Each edge that has some flow: its left end, its right end and the amount.
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32, u32)> {
        let all = self.on(Side::Left).flat_map(move |left| {
            let edge =
                move |(link, right)| (left, right, self.amounts[self.graph.edge(left, link)]);
            self.graph.neighbours(left).map(edge)
        });
        all.filter(|edge| edge.2 > 0)
    }

    /// A heaviest independent set, in order; after a stop, the heavier side.
    pub fn independent_set(&self) -> impl Iterator<Item = u32> {
        let rest =
            |side| self.on(side).map(|vertex| u64::from(self.rests[vertex as usize])).sum::<u64>();
        let heavier = self
            .stop
            .map(|_| if rest(Side::Left) > rest(Side::Right) { Side::Left } else { Side::Right });

        let vertices = self.graph.sides().iter().zip(&self.labels).zip(0..);
        vertices.filter_map(move |((&side, &label), vertex)| {
            let wanted =
                heavier.unwrap_or(if label == UNREACHED { Side::Left } else { Side::Right });
            (side == wanted).then_some(vertex)
        })
    }

    fn on(&self, side: Side) -> impl Iterator<Item = u32> + use<'a, G> {
        self.graph
            .sides()
            .iter()
            .zip(0..)
            .filter(move |vertex| *vertex.0 == side)
            .map(|vertex| vertex.1)
    }

    fn run(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        for left in self.on(Side::Left) {
            self.deliver(left);
            meter.spend(30)?;
        }

        let mut queue = Vec::with_capacity(self.labels.len());
        loop {
            self.relabel(&mut queue, meter)?;
            if self.active.is_empty() {
                return Ok(());
            }
            for _ in 0..64 + queue.len() / REACHED_PER_DISCHARGE {
                let Some(left) = self.active.pop_front() else { break };
                self.discharge(left);
                meter.spend(100)?;
            }
        }
    }

    /// Sets each label to the true distance, and makes the active vertices the farthest first.
    #[inline(never)]
    fn relabel(&mut self, queue: &mut Vec<u32>, meter: &mut Meter) -> Result<(), Stop> {
        let Self { graph, amounts, rests, labels, active, .. } = self;
        let sides = graph.sides();
        queue.clear();
        active.clear();
        meter.budget.in_chunks(sides.len(), |chunk| {
            for at in chunk {
                let is_sink = sides[at] == Side::Right && rests[at] > 0;
                labels[at] = if is_sink { 0 } else { UNREACHED };
                queue.extend(is_sink.then_some(at as u32));
            }
        })?;

        let mut next = 0;
        while let Some(&vertex) = queue.get(next) {
            let (label, is_left) = (labels[vertex as usize], sides[vertex as usize] == Side::Left);
            if is_left && rests[vertex as usize] > 0 {
                active.push_front(vertex);
            }
            for (link, other) in graph.neighbours(vertex) {
                let is_new =
                    labels[other as usize] == UNREACHED && sides[other as usize] != Side::Absent;
                if is_new && (!is_left || amounts[graph.edge(vertex, link)] > 0) {
                    labels[other as usize] = label + 1;
                    queue.push(other);
                }
            }
            next += 1;
            meter.spend(30)?;
        }
        Ok(())
    }

    /// Sends what its neighbours can take.
    #[inline]
    fn deliver(&mut self, left: u32) {
        for (link, right) in self.graph.neighbours(left) {
            let amount = self.rests[left as usize].min(self.rests[right as usize]);
            if amount > 0 {
                self.amounts[self.graph.edge(left, link)] += amount;
                self.rests[left as usize] -= amount;
                self.rests[right as usize] -= amount;
            }
        }
    }

    /// Sends its rest to its nearest neighbour, which hands as much back to others of its senders.
    fn discharge(&mut self, left: u32) {
        let graph = self.graph;
        self.deliver(left);
        if self.rests[left as usize] == 0 {
            return;
        }

        let (mut least, mut second, mut best) = (UNREACHED, UNREACHED, G::NO_LINK);
        for (link, right) in graph.neighbours(left) {
            let label = self.labels[right as usize];
            second = second.min(label.max(least));
            best = std::hint::select_unpredictable(label < least, link, best);
            least = least.min(label);
        }
        if least == UNREACHED {
            self.labels[left as usize] = UNREACHED;
            return;
        }

        // Whatever comes back to it must leave by its next best edge.
        let (right, mut surplus) =
            (graph.follow(left, best), std::mem::take(&mut self.rests[left as usize]));
        self.labels[left as usize] = second.saturating_add(1);
        self.amounts[graph.edge(left, best)] += surplus;
        while surplus > 0 {
            let edges =
                graph.neighbours(right).map(|(link, sender)| (sender, graph.edge(right, link)));
            let senders = edges.filter(|&(_, edge)| self.amounts[edge] > 0);
            let (sender, edge) = senders
                .min_by_key(|&(sender, _)| self.labels[sender as usize])
                .expect("it has just been sent more");

            let amount = surplus.min(self.amounts[edge]);
            self.labels[right as usize] = self.labels[sender as usize].saturating_add(1);
            (self.amounts[edge], surplus) = (self.amounts[edge] - amount, surplus - amount);
            if self.rests[sender as usize] == 0 {
                self.active.push_back(sender);
            }
            self.rests[sender as usize] += amount;
        }
        self.labels[left as usize] = second.min(self.labels[right as usize]).saturating_add(1);
    }
}
