//! One bit for each square of a board.

use bezzel_solve::{BitSet, Budget, Stop};
use multiversion::multiversion;

use crate::board::Board;
use crate::board::shape::Shape;
use crate::board::square::Square;
use crate::board::square_set::SquareSet;

/// The most that is filled between two steps of a pace.
const WORDS_AT_ONCE: usize = 1 << 16;

#[derive(Debug, Clone)]
pub(crate) struct Bitmap {
    shape: Shape,
    /// Clear bits after each row of a rectangle.
    padding: usize,
    pub bits: BitSet,
}

impl Bitmap {
    /// An empty bitmap; with `aligned`, each row of a rectangle starts a new word.
    pub fn new(shape: Shape, aligned: bool) -> Self {
        let (padding, len) = Self::extent(shape, aligned);
        Self { shape, padding: padding as usize, bits: BitSet::new(len as usize) }
    }

    /// The padding, and the bits in all.
    fn extent(shape: Shape, aligned: bool) -> (u64, u64) {
        let padding = if aligned { (-shape.width()).rem_euclid(64) as u64 } else { 0 };
        (padding, shape.area() as u64 + padding * shape.height() as u64)
    }

    pub fn bytes(shape: Shape, aligned: bool) -> usize {
        (Self::extent(shape, aligned).1 / 8) as usize
    }

    /// On a rectangle, the bits from one row to the next.
    pub fn stride(&self) -> usize {
        self.shape.width() as usize + self.padding
    }

    pub fn insert_all(&mut self, squares: &SquareSet, budget: &Budget) -> Result<(), Stop> {
        let (columns, mut pace) = (self.shape.width() as usize, budget.pace());
        squares.try_for_each_run(|mut run| {
            while !run.is_empty() {
                let (y, x) = (run.start / columns, run.start % columns);
                let (start, len) = (
                    run.start + y * self.padding,
                    run.len().min(columns - x).min(WORDS_AT_ONCE * 64),
                );
                self.bits.insert_range(start..start + len);
                run.start += len;
                pace.step(len / 64)?;
            }
            Ok(())
        })
    }

    /// Inserts the walls and the fixed pieces.
    pub fn insert_blockers(&mut self, board: &Board, budget: &Budget) -> Result<(), Stop> {
        let mut pace = budget.pace();
        for square in board.pieces.keys() {
            self.insert_square(*square);
            pace.step(0)?;
        }
        self.insert_all(&board.walls, budget)
    }

    #[inline(always)]
    fn bit(&self, index: u64) -> usize {
        let above = if self.padding == 0 { 0 } else { index / self.shape.width() as u64 };
        index as usize + above as usize * self.padding
    }

    #[inline(always)]
    fn bit_of(&self, square: Square) -> usize {
        self.shape.index(square) as usize + square.y as usize * self.padding
    }

    #[inline(always)]
    pub fn insert(&mut self, index: u64) {
        self.bits.insert(self.bit(index));
    }

    #[inline(always)]
    pub fn insert_square(&mut self, square: Square) {
        self.bits.insert(self.bit_of(square));
    }

    #[inline(always)]
    pub fn contains(&self, index: u64) -> bool {
        self.bits.contains(self.bit(index))
    }

    pub fn count(&self, budget: &Budget) -> Result<u64, Stop> {
        let (words, mut count) = (self.bits.words(), 0);
        budget.in_chunks(words.len(), |chunk| count += count_ones(BitSet(&words[chunk])))?;
        Ok(count)
    }

    /// The squares whose bit is clear, row by row.
    pub fn clear_squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.shape.squares().filter(|&square| !self.bits.contains(self.bit_of(square)))
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vpopcntdq", "x86_64+avx2+popcnt"))]
fn count_ones(bits: BitSet<&[u64]>) -> u64 {
    bits.len() as u64
}
