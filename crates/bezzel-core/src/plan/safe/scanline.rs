//! Marks the rook and bishop lines of a flat board, 64 squares to a word.
//!
//! The rows are scanned down and then up, with a bit for each column and diagonal on which a line
//! is still running. The diagonal sets stay put and each row reads them at its own offset, so a
//! row costs a few vector operations and a piece a few single bits.

use bezzel_solve::{BitSet, Budget, Stop};
use multiversion::multiversion;

use crate::board::Board;
use crate::board::bitmap::Bitmap;
use crate::board::geometry::Geometry;
use crate::board::piece::Color;
use crate::board::square::Square;
use crate::board::step::{Step, UNLIMITED};

/// A wall or a piece: lines end here, and those in `starts` begin.
struct Blocker {
    square: Square,
    /// A [`direction_bit`] for each line.
    starts: u16,
}

fn direction_bit(dy: i64, dx: i64) -> u16 {
    1 << (3 * (dy + 1) + dx + 1)
}

pub(super) fn takes(step: Step) -> bool {
    step.range == UNLIMITED && step.is_plain_unit()
}

/// Not for narrow boards, whose rows would be mostly padding, nor crowded ones, whose lines are short.
pub(super) fn suits(board: &Board) -> bool {
    let blockers = (board.pieces.len() + board.walls.len()) as u128;
    Geometry::of(board).flat_rectangle().is_some()
        && board.columns() >= 32
        && board.rows() >= 4
        && blockers <= board.area() / 32
}

pub(super) fn mark(
    board: &Board,
    by: Option<Color>,
    out: &mut Bitmap,
    budget: &Budget,
) -> Result<(), Stop> {
    let (rows, columns) = (board.rows() as usize, board.columns() as usize);
    let len = board.pieces.len() + board.walls.len();
    let _memory = budget.reserve(size_of::<Blocker>() * len + 3 * (rows + columns) / 8)?;
    let blockers = blockers(board, by, len, budget)?;
    scan_dispatched(&blockers, rows, columns, &mut out.bits.0, budget)?;
    mark_rows(&blockers, columns, &mut out.bits.0, budget)
}

/// The board's `len` walls and pieces, row by row.
fn blockers(
    board: &Board,
    by: Option<Color>,
    len: usize,
    budget: &Budget,
) -> Result<Vec<Blocker>, Stop> {
    let (mut blockers, mut pace) = (Vec::with_capacity(len), budget.pace());
    for (square, piece) in board.blockers() {
        let steps = piece
            .filter(|piece| by.is_none_or(|by| by == piece.1))
            .map_or(&[][..], |(piece, color)| piece.steps(*color));
        let starts = steps
            .iter()
            .filter(|&&step| takes(step))
            .fold(0, |bits, step| bits | direction_bit(step.by.y, step.by.x));
        blockers.push(Blocker { square, starts });
        pace.step(steps.len())?;
    }
    Ok(blockers)
}

#[multiversion(targets("x86_64+avx2+bmi2"))]
fn scan_dispatched(
    blockers: &[Blocker],
    rows: usize,
    columns: usize,
    out: &mut [u64],
    budget: &Budget,
) -> Result<(), Stop> {
    scan(blockers, rows, columns, out, budget)
}

#[inline(always)]
fn scan(
    blockers: &[Blocker],
    rows: usize,
    columns: usize,
    out: &mut [u64],
    budget: &Budget,
) -> Result<(), Stop> {
    let mut pace = budget.pace();
    let width = columns.div_ceil(64);

    for dy in [1, -1] {
        // Lines that run left, straight on, and right.
        let mut running = [(); 3].map(|()| vec![0u64; (rows + columns) / 64 + 2]);
        let mut rest = blockers.iter();
        let mut next = move || if dy == 1 { rest.next() } else { rest.next_back() };
        let mut coming = next();
        for passed in 0..rows {
            let y = if dy == 1 { passed } else { rows - 1 - passed };
            let offsets = [passed, 0, rows - 1 - passed];
            let row = &mut out[y * width..][..width];
            let [left, straight, right] = &running;
            let windows = [(left, offsets[0]), (right, offsets[2])];
            add_lines(row, straight, windows.map(|(lines, at)| (&lines[at / 64..], at % 64)));
            while let Some(blocker) = coming.filter(|blocker| blocker.square.y as usize == y) {
                for ((lines, offset), dx) in running.iter_mut().zip(offsets).zip(-1..) {
                    let bit = offset + blocker.square.x as usize;
                    let starts = u64::from(blocker.starts & direction_bit(dy, dx) != 0);
                    lines[bit / 64] = lines[bit / 64] & !(1 << (bit % 64)) | starts << (bit % 64);
                }
                coming = next();
                pace.step(0)?;
            }
            pace.step(width)?;
        }
    }

    // Diagonals have run on into the padding.
    let last_word = u64::MAX >> (width * 64 - columns);
    budget.in_chunks(rows, |rows| rows.for_each(|y| out[(y + 1) * width - 1] &= last_word))
}

/// Adds the straight lines, and each diagonal set's bits from its shift on.
#[inline(always)]
fn add_lines(
    row: &mut [u64],
    straight: &[u64],
    [(a, a_shift), (b, b_shift)]: [(&[u64], usize); 2],
) {
    // Slices of one length leave the loop without bounds checks.
    let len = row.len();
    let (straight, a_low, a_high, b_low, b_high) =
        (&straight[..len], &a[..len], &a[1..=len], &b[..len], &b[1..=len]);
    for i in 0..len {
        let low = a_low[i] >> a_shift | b_low[i] >> b_shift;
        let high = a_high[i] << 1 << (63 - a_shift) | b_high[i] << 1 << (63 - b_shift);
        row[i] |= straight[i] | low | high;
    }
}

/// Marks the horizontal lines: each runs to the next blocker of its row.
fn mark_rows(
    blockers: &[Blocker],
    columns: usize,
    out: &mut [u64],
    budget: &Budget,
) -> Result<(), Stop> {
    let (width, mut pace) = (columns.div_ceil(64), budget.pace());
    for in_row in blockers.chunk_by(|a, b| a.square.y == b.square.y) {
        let mut row = BitSet(&mut out[in_row[0].square.y as usize * width..][..width]);
        let x_of = |i: usize| in_row.get(i).map(|blocker| blocker.square.x as usize);
        for (i, blocker) in in_row.iter().enumerate() {
            let x = blocker.square.x as usize;
            if blocker.starts & direction_bit(0, -1) != 0 {
                row.insert_range(x_of(i.wrapping_sub(1)).unwrap_or(0)..x + 1);
            }
            if blocker.starts & direction_bit(0, 1) != 0 {
                row.insert_range(x..x_of(i + 1).unwrap_or(columns - 1) + 1);
            }
            pace.step(0)?;
        }
        pace.step(width)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{boards, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn vector_code_equals_portable_code(board in boards(1..30, 1..700)) {
            let (rows, columns) = (board.rows() as usize, board.columns() as usize);
            let mut portable = vec![0; rows * columns.div_ceil(64)];
            let mut dispatched = portable.clone();
            let budget = &Budget::unlimited();
            let blockers = blockers(&board, None, 0, budget).unwrap();
            scan(&blockers, rows, columns, &mut portable, budget).unwrap();
            scan_dispatched(&blockers, rows, columns, &mut dispatched, budget).unwrap();
            prop_assert_eq!(portable, dispatched);
        }
    }
}
