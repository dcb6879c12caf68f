//! The verifier as the brute force that the engines are tested against.

use super::cells::spot;
use super::claim::Pieces;
use super::position::Position;
use super::{rules, symmetry};
use crate::{Board, Cell, Question, Square};

/// The squares of each part of an army.
pub(crate) type Squares = Vec<Vec<Square>>;

fn score(question: &Question, position: &mut Position, squares: &[Vec<Square>]) -> Option<i64> {
    let lists = question.army.iter().zip(squares);
    let pieces =
        lists.map(|(part, squares)| (part.key(), squares.iter().copied().map(spot).collect()));
    rules::check(question, position, &Pieces(pieces.collect())).ok().map(|placed| placed.score)
}

/// Whether the question's one kind of piece may stand on just these squares.
pub(crate) fn is_legal(question: &Question, board: &Board, squares: &[Square]) -> bool {
    let (question, board) = question.settle(board).unwrap();
    score(&question, &mut Position::of(&question, &board).unwrap(), &[squares.to_vec()]).is_some()
}

/// Each way to fill the open squares from the army's parts, with its score if it is legal.
pub(crate) fn every_placement(question: &Question, board: &Board) -> Vec<(Squares, Option<i64>)> {
    let (question, board) = question.settle(board).unwrap();
    let mut all = vec![vec![Vec::new(); question.army.len()]];
    for square in board.squares().filter(|&square| board.cell(square) == Cell::Open) {
        for before in 0..all.len() {
            for (number, part) in question.army.iter().enumerate() {
                // One too many is enough to test the count.
                if part.number().is_none_or(|most| all[before][number].len() as u64 <= most) {
                    let mut larger = all[before].clone();
                    larger[number].push(square);
                    all.push(larger);
                }
            }
        }
    }
    let position = &mut Position::of(&question, &board).unwrap();
    let scored = |squares: Squares| {
        let score = score(&question, position, &squares);
        (squares, score)
    };
    all.into_iter().map(scored).collect()
}

/// Every legal placement of one kind of piece.
pub(crate) fn brute_force(question: &Question, board: &Board) -> Vec<Vec<Square>> {
    let legal =
        every_placement(question, board).into_iter().filter(|placement| placement.1.is_some());
    legal.map(|(squares, _)| squares.concat()).collect()
}

/// A placement under each symmetry of its question.
pub(crate) fn images(question: &Question, board: &Board, squares: &Squares) -> Vec<Squares> {
    let (question, board) = question.settle(board).unwrap();
    let image = |symmetry: symmetry::Symmetry| {
        let mut images = vec![Vec::new(); squares.len()];
        for (part, own) in squares.iter().enumerate() {
            let moved = own.iter().map(|&square| symmetry.image(spot(square)));
            let mut moved: Vec<_> = moved.map(|at| at.square()).collect();
            moved.sort();
            images[symmetry.part(&question.army, part).unwrap()] = moved;
        }
        images
    };
    symmetry::all(&question, &Position::of(&question, &board).unwrap())
        .into_iter()
        .map(image)
        .collect()
}
