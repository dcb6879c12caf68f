//! A set of squares, kept as runs of consecutive indices until a bitmap is smaller.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use bezzel_solve::{BitSet, Budget, Stop};
use either::Either;
use serde::{Serialize, Serializer};

use crate::board::shape::Shape;
use crate::board::square::Square;
use crate::limits;

/// A tree spends about this many bits on a run.
const BITS_PER_RUN: u128 = 512;

/// Consecutive indices of squares. The largest board's last index is `u64::MAX`.
pub(crate) type Run = RangeInclusive<u64>;

/// Its clones share their members until one is changed.
#[derive(Debug, Clone)]
pub(crate) struct SquareSet {
    shape: Shape,
    members: Arc<Members>,
}

#[derive(Debug, Clone)]
enum Members {
    Runs(Runs),
    Bitmap(BitSet),
}

/// Disjoint runs. Those that touch are not joined, so that a single square is one quick insertion.
#[derive(Debug, Clone, Default)]
struct Runs {
    /// The last index of each run, by its first.
    ends: BTreeMap<u64, u64>,
    squares: u64,
}

impl Runs {
    fn iter(&self) -> impl Iterator<Item = Run> {
        self.ends.iter().map(|(&first, &last)| first..=last)
    }

    fn holding(&self, index: u64) -> Option<Run> {
        let (&first, &last) = self.ends.range(..=index).next_back()?;
        (index <= last).then_some(first..=last)
    }

    /// The parts of `run` that it holds.
    fn within(&self, run: Run) -> impl Iterator<Item = Run> {
        let (first, last) = run.into_inner();
        let from = self.holding(first).map_or(first, |own| *own.start());
        self.ends.range(from..=last).map(move |(&start, &end)| start.max(first)..=end.min(last))
    }

    /// The parts of `run` that it lacks.
    fn gaps(&self, run: Run) -> Vec<Run> {
        let (mut gaps, mut next) = (Vec::new(), Some(*run.start()));
        for held in self.within(run.clone()) {
            gaps.extend(
                next.filter(|next| next < held.start()).map(|next| next..=held.start() - 1),
            );
            next = held.end().checked_add(1);
        }
        gaps.extend(next.filter(|next| next <= run.end()).map(|next| next..=*run.end()));
        gaps
    }

    fn add(&mut self, gap: Run) {
        self.squares += length(&gap);
        self.ends.insert(*gap.start(), *gap.end());
    }
}

impl SquareSet {
    pub fn new(shape: Shape) -> Self {
        Self { shape, members: Arc::new(Members::Runs(Runs::default())) }
    }

    /// The set with a bit at the index of each member.
    pub fn from_bitmap(shape: Shape, bits: BitSet) -> Self {
        Self { shape, members: Arc::new(Members::Bitmap(bits)) }
    }

    fn index(&self, square: Square) -> u64 {
        self.shape.index(square)
    }

    fn square(&self, index: u64) -> Square {
        self.shape.square(index)
    }

    pub fn contains(&self, square: Square) -> bool {
        match &*self.members {
            Members::Runs(runs) => runs.squares > 0 && runs.holding(self.index(square)).is_some(),
            Members::Bitmap(bits) => bits.contains(self.index(square) as usize),
        }
    }

    /// The first member within `run`.
    pub fn first_in(&self, mut run: Run) -> Option<Square> {
        let index = match &*self.members {
            Members::Runs(runs) => runs.within(run).next().map(|held| *held.start()),
            Members::Bitmap(bits) => run.find(|&index| bits.contains(index as usize)),
        };
        index.map(|index| self.square(index))
    }

    fn area(&self) -> u128 {
        self.shape.area()
    }

    fn fits_bitmap(&self) -> bool {
        self.area() <= u128::from(limits::BITMAP_SQUARES)
    }

    /// Whether these disjoint runs keep it within the limit of a board too large for a bitmap.
    pub fn has_room_for(&self, more: impl Iterator<Item = Run>) -> bool {
        match &*self.members {
            Members::Runs(runs) if !self.fits_bitmap() => {
                let added: u64 = more.flat_map(|run| runs.gaps(run)).map(|gap| length(&gap)).sum();
                runs.squares + added <= limits::SPARSE_SQUARES
            }
            _ => true,
        }
    }

    #[inline]
    pub fn insert(&mut self, run: Run) {
        let (area, fits_bitmap) = (self.area(), self.fits_bitmap());
        let members = Arc::make_mut(&mut self.members);
        match members {
            Members::Bitmap(bits) => bits.insert_range(bit_range(&run)),
            Members::Runs(runs) => {
                if run.start() != run.end() {
                    runs.gaps(run).into_iter().for_each(|gap| runs.add(gap));
                } else if runs.holding(*run.start()).is_none() {
                    runs.add(run);
                }
                if fits_bitmap && runs.ends.len() as u128 * BITS_PER_RUN > area {
                    let mut bits = BitSet::new(area as usize);
                    runs.iter().for_each(|run| bits.insert_range(bit_range(&run)));
                    *members = Members::Bitmap(bits);
                }
            }
        }
    }

    pub fn remove(&mut self, square: Square) {
        let index = self.index(square);
        match Arc::make_mut(&mut self.members) {
            Members::Bitmap(bits) => bits.remove(index as usize),
            Members::Runs(runs) => {
                let Some((first, last)) = runs.holding(index).map(Run::into_inner) else { return };
                runs.squares -= 1;
                runs.ends.remove(&first);
                if first < index {
                    runs.ends.insert(first, index - 1);
                }
                if index < last {
                    runs.ends.insert(index + 1, last);
                }
            }
        }
    }

    pub fn len(&self) -> usize {
        match &*self.members {
            Members::Runs(runs) => runs.squares as usize,
            Members::Bitmap(bits) => bits.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.wide_indices().next().is_none()
    }

    /// Visits the members of a board that fits a bitmap, in ranges of indices.
    #[inline]
    pub fn try_for_each_run<E>(
        &self,
        mut visit: impl FnMut(Range<usize>) -> Result<(), E>,
    ) -> Result<(), E> {
        match &*self.members {
            Members::Runs(runs) => runs.iter().try_for_each(|run| visit(bit_range(&run))),
            Members::Bitmap(bits) => bits.indices().try_for_each(|index| visit(index..index + 1)),
        }
    }

    /// Sets each member's entry in a table of the board's squares.
    pub fn mark<T: Copy>(&self, table: &mut [T], value: T, budget: &Budget) -> Result<(), Stop> {
        let Members::Bitmap(bits) = &*self.members else {
            let mut pace = budget.pace();
            return self.try_for_each_run(|run| {
                table[run.clone()].fill(value);
                pace.step(run.len())
            });
        };
        budget.in_chunks(bits.words().len(), |words| {
            for (&word, entries) in
                bits.words()[words.clone()].iter().zip(table[64 * words.start..].chunks_mut(64))
            {
                let mut rest = word;
                while rest != 0 {
                    entries[rest.trailing_zeros() as usize] = value;
                    rest &= rest - 1;
                }
            }
        })
    }

    /// The index of each member, ascending.
    pub fn indices(&self) -> impl Iterator<Item = usize> + '_ {
        self.wide_indices().map(|index| index as usize)
    }

    fn wide_indices(&self) -> impl Iterator<Item = u64> + '_ {
        match &*self.members {
            Members::Runs(runs) => Either::Left(runs.iter().flatten()),
            Members::Bitmap(bits) => Either::Right(bits.indices().map(|index| index as u64)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Square> + '_ {
        self.wide_indices().map(|index| self.square(index))
    }
}

fn length(run: &Run) -> u64 {
    run.end() - run.start() + 1
}

fn bit_range(run: &Run) -> Range<usize> {
    *run.start() as usize..*run.end() as usize + 1
}

impl PartialEq for SquareSet {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Serialize for SquareSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn it_acts_as_a_plain_set(side in prop::sample::select(&[20u64, 90, 1 << 32][..]), edits in prop::collection::vec((0..300u64, 0..12u64), 0..30)) {
            let (mut set, mut plain) = (SquareSet::new(Shape::of_sides(&[side, side]).unwrap()), BTreeSet::new());
            let last = (side - 1) * side + (side - 1);
            for (back, length) in edits {
                let run = last - back - length..=last - back;
                prop_assert_eq!(set.first_in(run.clone()), plain.range(run.clone()).next().map(|&index| set.square(index)));
                if length == 0 {
                    set.remove(set.square(*run.start()));
                    plain.remove(run.start());
                } else {
                    set.insert(run.clone());
                    plain.extend(run);
                }
                prop_assert_eq!(set.len(), plain.len());
                prop_assert!(set.wide_indices().eq(plain.iter().copied()));
            }
        }
    }
}
