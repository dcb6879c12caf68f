//! Many small lists of numbers, in one allocation.

use std::marker::PhantomData;
use std::ops::{Index, Range};

use serde::Serialize;

use crate::budget::{Budget, Stop};
use crate::index::Idx;

/// Items that are handled between two steps of a pace.
const CHUNK: usize = 1 << 14;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Sets<Key = u32, Item = u32> {
    starts: Vec<u32>,
    items: Vec<Item>,
    #[serde(skip)]
    keys: PhantomData<Key>,
}

impl<Key: Idx, Item: Idx> Default for Sets<Key, Item> {
    fn default() -> Self {
        Self::with_capacity(0, 0)
    }
}

impl<Key: Idx, Item: Idx> Sets<Key, Item> {
    fn of(starts: Vec<u32>, items: Vec<Item>) -> Self {
        Self { starts, items, keys: PhantomData }
    }

    pub fn with_capacity(sets: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(sets + 1);
        starts.push(0);
        Self::of(starts, Vec::with_capacity(items))
    }

    /// Makes room for this many more items, so that no push has to copy gigabytes in one step.
    pub fn reserve(&mut self, items: usize) {
        self.items.reserve_exact(items);
    }

    /// `len` sets from (set, item) pairs, which are walked twice. Items keep their order.
    pub fn from_pairs(len: usize, pairs: impl Iterator<Item = (Key, Item)> + Clone) -> Self {
        let mut starts = vec![0u32; len + 2];
        pairs.clone().for_each(|(set, _)| starts[set.index() + 2] += 1);
        for set in 2..starts.len() {
            starts[set] += starts[set - 1];
        }
        let mut items = vec![Item::new(0); starts[len + 1] as usize];
        pairs.for_each(|(set, item)| {
            let next = &mut starts[set.index() + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        starts.pop();
        Self::of(starts, items)
    }

    /// The same for pairs that are too many to walk at one go. Each column of sets has its column of items.
    pub fn from_columns<const PAIRS: usize>(
        len: usize,
        columns: [(&[Key], &[Item]); PAIRS],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut starts = budget.filled(0u32, len + 2)?;
        for (sets, _) in columns {
            budget.in_chunks(sets.len(), |chunk| {
                sets[chunk].iter().for_each(|&set| starts[set.index() + 2] += 1)
            })?;
        }
        budget.in_chunks(len, |chunk| chunk.for_each(|set| starts[set + 2] += starts[set + 1]))?;
        let mut all = budget.filled(Item::new(0), starts[len + 1] as usize)?;
        for (sets, items) in columns {
            budget.in_chunks(sets.len(), |chunk| {
                for (&set, &item) in sets[chunk.clone()].iter().zip(&items[chunk]) {
                    let next = &mut starts[set.index() + 1];
                    all[*next as usize] = item;
                    *next += 1;
                }
            })?;
        }
        starts.pop();
        Ok(Self::of(starts, all))
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The items of all sets, one set after another.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Where a set lies in [`Sets::items`].
    #[inline]
    pub(crate) fn span(&self, set: Key) -> Range<usize> {
        self.starts[set.index()] as usize..self.starts[set.index() + 1] as usize
    }

    pub fn push(&mut self, set: impl IntoIterator<Item = Item>) {
        self.items.extend(set);
        self.starts.push(self.items.len() as u32);
    }

    /// Adds the set if it has at least `least` items, and says whether it did.
    pub fn push_at_least(&mut self, least: usize, set: impl IntoIterator<Item = Item>) -> bool {
        let start = self.items.len();
        self.items.extend(set);
        let kept = self.items.len() - start >= least;
        if kept {
            self.starts.push(self.items.len() as u32);
        } else {
            self.items.truncate(start);
        }
        kept
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Item]> + DoubleEndedIterator + Clone {
        self.starts.windows(2).map(|ends| &self.items[ends[0] as usize..ends[1] as usize])
    }

    /// For each of `len` items, the sets that hold it, ascending.
    pub fn transpose(&self, len: usize, budget: &Budget) -> Result<Sets<Item, Key>, Stop> {
        let (mut starts, mut pace) = (vec![0u32; len + 2], budget.pace());
        for items in self.items.chunks(CHUNK) {
            items.iter().for_each(|&item| starts[item.index() + 2] += 1);
            pace.step(items.len())?;
        }
        for item in 2..starts.len() {
            starts[item] += starts[item - 1];
        }
        // Written in order first: scattered writes would fault in every page within one step.
        let mut items = budget.filled(Key::new(0), self.items.len())?;
        for (set, id) in self.iter().zip(Key::all()) {
            for &item in set {
                let next = &mut starts[item.index() + 1];
                items[*next as usize] = id;
                *next += 1;
            }
            pace.step(set.len())?;
        }
        starts.pop();
        Ok(Sets::of(starts, items))
    }

    /// The same numbers, taken for those of other things.
    pub fn renamed<OtherKey: Idx, Other: Idx>(self) -> Sets<OtherKey, Other> {
        Sets::of(self.starts, self.items.into_iter().map(|item| Other::new(item.index())).collect())
    }

    /// A clone that can be stopped, with room for `more` items.
    pub fn copy(&self, more: usize, budget: &Budget) -> Result<Self, Stop> {
        let (mut items, mut pace) = (Vec::with_capacity(self.items.len() + more), budget.pace());
        for chunk in self.items.chunks(CHUNK) {
            items.extend_from_slice(chunk);
            pace.step(chunk.len())?;
        }
        Ok(Self::of(self.starts.clone(), items))
    }
}

impl<Key: Idx, Item: Idx> Index<Key> for Sets<Key, Item> {
    type Output = [Item];

    #[inline]
    fn index(&self, set: Key) -> &[Item] {
        &self.items[self.span(set)]
    }
}

impl<Key: Idx, Item: Idx, S: IntoIterator<Item = Item>> FromIterator<S> for Sets<Key, Item> {
    fn from_iter<I: IntoIterator<Item = S>>(sets: I) -> Self {
        let mut all = Self::default();
        sets.into_iter().for_each(|set| all.push(set));
        all
    }
}
