//! Answers to `safe`, which are checked by following every attack again.

use super::cells::{Spot, spot};
use super::claim::Claim;
use super::lines;
use super::position::Position;
use super::verdict::{Check, Verdict};
use crate::board::piece::Color;
use crate::board::topology::Topology;
use crate::limits;
use crate::status::Status;

/// With no more pieces than this, a large board is quicker to take line by line than square by square.
const FEW_PIECES: usize = 1000;

/// A bit for each square that is not safe.
pub(super) fn unsafe_squares(position: &Position, by: Option<Color>) -> Vec<u64> {
    let board = position.board;
    let mut words = vec![0; (board.area() as usize).div_ceil(64)];
    let mut mark = |at: Spot| words[position.index(at) / 64] |= 1 << (position.index(at) % 64);
    board.holes.iter().chain(board.walls.iter()).map(spot).for_each(&mut mark);
    for (from, piece, color) in position.fixed_pieces() {
        mark(from);
        if by.is_none_or(|by| by == color) {
            position.attacks(from, piece, color).for_each(&mut mark);
        }
    }
    words
}

pub(super) fn check(claim: &Claim, verdict: &mut Verdict) -> Check {
    if claim.status == Status::Bounds {
        return Ok(());
    }
    let (board, by) = (&claim.board, claim.question.by);
    let position = &Position::of(&claim.question, board)
        .unwrap_or_else(|| Position::without_table(&claim.question, board));
    let has_bits = board.area() <= limits::BITMAP_SQUARES.into();
    let is_sparse =
        board.area() > limits::MATCHING_SQUARES.into() && board.pieces.len() <= FEW_PIECES;
    let suits_lines = board.shape().is_rectangle()
        && board.topology() == Topology::Flat
        && claim.squares.is_none()
        && (is_sparse || !has_bits);

    let (taken, words) = match suits_lines.then(|| lines::unsafe_squares(position, by)).flatten() {
        Some(taken) => (taken, Vec::new()),
        None if has_bits => {
            let words = unsafe_squares(position, by);
            (words.iter().map(|word| u128::from(word.count_ones())).sum(), words)
        }
        None => {
            verdict.is_out_of_reach = true;
            return Ok(());
        }
    };
    let count = (board.area() - taken).to_string();
    if claim.count.as_ref() != Some(&count) {
        return Err(format!(
            "there are exactly {count} safe squares, which the answer does not say"
        ));
    }
    verdict.proved.push(format!("there are {count} safe squares"));

    let Some(listed) = &claim.squares else { return Ok(()) };
    let is_safe = |&at: &Spot| words[position.index(at) / 64] >> (position.index(at) % 64) & 1 == 0;
    let mut safe = position.spots().filter(is_safe);
    for &square in listed {
        match safe.next() {
            Some(next) if next == square => {}
            Some(next) => {
                return Err(format!("the list has {square} where the next safe square is {next}"));
            }
            None => return Err(format!("the list has {square} after the last safe square")),
        }
    }
    if let Some(square) = safe.next() {
        return Err(format!("the list leaves out the safe square {square}"));
    }
    verdict.proved.push("they are the listed ones".into());
    Ok(())
}
