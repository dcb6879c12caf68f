//! Bit sets of any length, and tables of them.

use crate::sets::Sets;

/// A larger table keeps lists instead.
const MOST_WORDS: usize = 1 << 22;

pub(crate) fn bits_of(len: usize, members: impl IntoIterator<Item = u32>) -> Vec<u64> {
    let mut bits = vec![0; len.div_ceil(64)];
    members.into_iter().for_each(|bit| insert(&mut bits, bit));
    bits
}

#[inline(always)]
pub(crate) fn insert(bits: &mut [u64], bit: u32) {
    bits[bit as usize / 64] |= 1 << (bit % 64);
}

#[inline(always)]
pub(crate) fn remove(bits: &mut [u64], bit: u32) {
    bits[bit as usize / 64] &= !(1 << (bit % 64));
}

#[inline(always)]
pub(crate) fn contains(bits: &[u64], bit: u32) -> bool {
    bits[bit as usize / 64] >> (bit % 64) & 1 == 1
}

#[inline(always)]
pub(crate) fn population(bits: &[u64]) -> usize {
    bits.iter().map(|word| word.count_ones() as usize).sum()
}

#[inline(always)]
pub(crate) fn members(bits: &[u64]) -> impl Iterator<Item = u32> {
    let (mut index, mut word) = (0, bits.first().copied().unwrap_or(0));
    std::iter::from_fn(move || {
        while word == 0 {
            index += 1;
            word = *bits.get(index)?;
        }
        let bit = word.trailing_zeros();
        word &= word - 1;
        Some(index as u32 * 64 + bit)
    })
}

pub(super) struct Matrix {
    pub lists: Sets,
    /// Empty if it would be too large.
    words: Vec<u64>,
}

impl Matrix {
    pub fn is_dense(rows: usize, columns: usize) -> bool {
        rows * columns.div_ceil(64) <= MOST_WORDS
    }

    pub fn new(lists: Sets, columns: usize) -> Self {
        let dense = lists.iter().filter(|_| Self::is_dense(lists.len(), columns));
        Self { words: dense.flat_map(|row| bits_of(columns, row.iter().copied())).collect(), lists }
    }

    #[inline(always)]
    fn dense(&self, row: u32, len: usize) -> Option<&[u64]> {
        self.words.get(row as usize * len..)?.get(..len)
    }

    #[inline(always)]
    pub fn subtract(&self, row: u32, bits: &mut [u64]) {
        match self.dense(row, bits.len()) {
            Some(words) => bits.iter_mut().zip(words).for_each(|(bits, word)| *bits &= !word),
            None => self.lists[row].iter().for_each(|&bit| remove(bits, bit)),
        }
    }

    #[inline(always)]
    pub fn intersect(&self, row: u32, bits: &mut [u64]) {
        match self.dense(row, bits.len()) {
            Some(words) => bits.iter_mut().zip(words).for_each(|(bits, word)| *bits &= word),
            None => {
                let kept = bits_of(
                    64 * bits.len(),
                    self.lists[row].iter().copied().filter(|&bit| contains(bits, bit)),
                );
                bits.copy_from_slice(&kept);
            }
        }
    }

    #[inline(always)]
    pub fn overlap(&self, row: u32, bits: &[u64]) -> usize {
        match self.dense(row, bits.len()).filter(|_| bits.len() <= self.lists[row].len()) {
            Some(words) => {
                bits.iter().zip(words).map(|(bits, word)| (bits & word).count_ones() as usize).sum()
            }
            None => self.lists[row].iter().filter(|&&bit| contains(bits, bit)).count(),
        }
    }
}
