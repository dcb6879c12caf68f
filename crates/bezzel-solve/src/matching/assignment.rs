//! A heaviest matching of a bipartite graph, by the Hungarian method with shortest paths (Edmonds and Karp,
//! "Theoretical improvements in algorithmic efficiency for network flow problems", 1972).
//!
//! Each vertex has a share, and no edge weighs more than the shares of its ends. So no matching weighs more than
//! all shares. In the end each matched edge weighs just that, and a vertex with no mate has none.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::budget::{Reservation, Stop};
use crate::model::Sets;
use crate::parallel::Meter;

const NONE: u32 = u32::MAX;
/// Its share, its edge and its mate, and its place in a search.
const BYTES_PER_VERTEX: usize = 64;

/// Vertices are numbered through both sides, the left ones first.
pub struct Assignment<'a> {
    pub shares: Vec<u32>,
    /// For each right vertex, its left mate and their edge.
    mates: Vec<(u32, u32)>,
    /// Why the matching may not be the heaviest. The shares are a bound even so.
    pub stop: Option<Stop>,
    _memory: Reservation<'a>,
}

impl<'a> Assignment<'a> {
    /// `edges` has those of each left vertex, and `end` gives an edge's right vertex and its weight.
    /// An error means that it was stopped before it began.
    pub fn find<'m: 'a>(
        edges: &Sets,
        vertices: usize,
        end: impl Fn(u32) -> (u32, u32),
        meter: &mut Meter<'m>,
    ) -> Result<Self, Stop> {
        let _memory = meter.budget.reserve(BYTES_PER_VERTEX * vertices)?;
        let mut shares = vec![0; vertices];
        for (own, share) in edges.iter().zip(&mut shares) {
            *share = own.iter().map(|&edge| end(edge).1).max().unwrap_or(0);
            meter.spend(1 + own.len())?;
        }

        let mut assignment =
            Self { shares, mates: vec![(NONE, NONE); vertices], stop: None, _memory };
        let mut search = Search {
            distances: vec![u32::MAX; vertices],
            by: vec![(NONE, NONE); vertices],
            ..Search::default()
        };
        let mut all = 0..edges.len() as u32;
        assignment.stop =
            all.try_for_each(|left| assignment.admit(left, edges, &end, &mut search, meter)).err();
        Ok(assignment)
    }

    /// The edges of the matching.
    pub fn edges(&self) -> impl Iterator<Item = u32> {
        self.mates.iter().map(|mate| mate.1).filter(|&edge| edge != NONE)
    }

    /// Lowers the share of a left vertex until it has a mate, or it or a vertex that can give way has none left.
    fn admit(
        &mut self,
        start: u32,
        edges: &Sets,
        end: impl Fn(u32) -> (u32, u32),
        search: &mut Search,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // The left vertex that would be the first to run out, and the distance at which it would.
        let (mut poorest, mut limit) = (start, self.shares[start as usize]);
        let (mut left, mut distance, mut memory) = (start, 0, meter.budget.reserve(0)?);

        let free = loop {
            let reach = u64::from(distance) + u64::from(self.shares[left as usize]);
            if reach < limit.into() {
                (poorest, limit) = (left, reach as u32);
            }
            search.settled.push((left, distance));
            for &edge in &edges[left] {
                let (right, weight) = end(edge);
                let far = reach + u64::from(self.shares[right as usize]) - u64::from(weight);
                if far < limit.min(search.distances[right as usize]).into() {
                    search.reach(
                        right,
                        far as u32,
                        (left, edge),
                        self.mates[right as usize].0 != NONE,
                    );
                }
            }
            meter.spend(50 + 4 * edges[left].len())?;
            memory.cover(size_of::<[u32; 3]>() * search.heap.capacity())?;

            let Some((far, right)) = search.nearest().filter(|nearest| nearest.0 < limit) else {
                break None;
            };
            (left, distance) = (self.mates[right as usize].0, far);
            if left == NONE {
                limit = far;
                break Some(right);
            }
            search.settled.push((right, far));
            search.by[left as usize].0 = right;
        };

        for (vertex, distance) in search.settled.drain(..) {
            let share = &mut self.shares[vertex as usize];
            *share = if (vertex as usize) < edges.len() {
                *share - (limit - distance)
            } else {
                *share + (limit - distance)
            };
        }

        let left_by = |left: u32| (left != start).then(|| search.by[left as usize].0);
        let mut right = free.or_else(|| left_by(poorest));
        while let Some(own) = right {
            self.mates[own as usize] = search.by[own as usize];
            right = left_by(search.by[own as usize].0);
        }
        search.clear();
        Ok(())
    }
}

/// Dijkstra's, over what the shares exceed the weights by.
#[derive(Default)]
struct Search {
    /// Of the right vertices.
    distances: Vec<u32>,
    /// For each vertex the one before it, and for a right one the edge from there.
    by: Vec<(u32, u32)>,
    /// At one distance, a vertex without a mate comes first.
    heap: BinaryHeap<Reverse<(u32, bool, u32)>>,
    reached: Vec<u32>,
    settled: Vec<(u32, u32)>,
}

impl Search {
    fn reach(&mut self, right: u32, distance: u32, by: (u32, u32), has_mate: bool) {
        if std::mem::replace(&mut self.distances[right as usize], distance) == u32::MAX {
            self.reached.push(right);
        }
        self.by[right as usize] = by;
        self.heap.push(Reverse((distance, has_mate, right)));
    }

    fn nearest(&mut self) -> Option<(u32, u32)> {
        let mut all = std::iter::from_fn(|| self.heap.pop())
            .map(|Reverse((distance, _, right))| (distance, right));
        all.find(|&(distance, right)| self.distances[right as usize] == distance)
    }

    fn clear(&mut self) {
        self.heap.clear();
        self.reached.drain(..).for_each(|right| self.distances[right as usize] = u32::MAX);
    }
}
