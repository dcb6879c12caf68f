//! The engines against brute force, the verifier and each other.

use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;

use crate::board::area::Area;
use crate::board::space::Space;
use crate::testing::puzzles;
use crate::testing::{
    any_boards, assert_verified, boards, by_each_engine, on, pieces, questions, seeded,
    with_engines,
};
use crate::verify::testing::brute_force;
use crate::{Answer, Board, ErrorKind, Kind, Options, Question, Size, Status, Topology, solve};
use crate::{Piece, Shape};

fn best_size(question: &Question, board: &Board) -> Option<u64> {
    let sizes = brute_force(question, board).into_iter().map(|placement| placement.len() as u64);
    if question.kind() == Kind::Pack { sizes.max() } else { sizes.min() }
}

/// One row, one column, and widths on both sides of each word boundary.
fn boards_at_word_edges() -> impl Strategy<Value = Board> {
    let widths = prop::sample::select(&[1u64, 2, 63, 64, 65, 127, 128, 129, 255, 256, 257][..]);
    let heights = prop::sample::select(&[1u64, 2, 5, 17, 70][..]);
    (heights, widths).prop_flat_map(|(rows, columns)| boards(rows..rows + 1, columns..columns + 1))
}

const PROVERS: &[&str] = &["matching", "branch", "lagrange", "frontier", "sat"];

#[test]
fn optima_match_brute_force() {
    with_engines(
        500,
        questions(1..5, 1..4),
        &[PROVERS, &["propagate"]].concat(),
        |(question, board)| {
            let (best, answers) = (best_size(&question, &board), by_each_engine(&question, &board));
            answers
                .iter()
                .for_each(|answer| assert_eq!(answer.value(), best, "{}", answer.engine()));
            answers
        },
    );
}

#[test]
fn stated_sizes_match_brute_force() {
    with_engines(
        500,
        (prop_oneof![questions(1..5, 1..4), questions(3..5, 3..4)], 0..7u64),
        PROVERS,
        |((mut question, board), size)| {
            // Half of the sizes are just beyond the optimum, where the first bounds seldom decide.
            let size = match best_size(&question, &board).filter(|_| size % 2 == 0) {
                Some(best) if question.kind() == Kind::Pack => best + 1,
                Some(best) => best.saturating_sub(1),
                None => size,
            };
            let exists = brute_force(&question, &board)
                .iter()
                .any(|placement| placement.len() as u64 == size);
            question.pieces = Size::Exactly(size);
            let answers = by_each_engine(&question, &board);
            answers.iter().for_each(|answer| {
                assert_eq!(answer.value(), exists.then_some(size), "{}", answer.engine())
            });
            answers
        },
    );
}

#[test]
fn engines_agree_on_larger_boards() {
    with_engines(500, questions(4..8, 4..7), PROVERS, |(question, board)| {
        let answers = by_each_engine(&question, &board);
        let values: Vec<_> = answers.iter().map(Answer::value).collect();
        assert!(values.iter().all(|value| *value == values[0]), "{values:?}");
        answers
    });
}

#[test]
fn every_matching_is_certified() {
    with_engines(
        500,
        (any_boards(1..14, 1..14, pieces().boxed()), pieces()),
        &["matching"],
        |(board, piece)| {
            let piece = on(&board, piece);
            let options = Options { engine: "matching".parse().ok(), ..Options::default() };
            match solve(&Question::pack(piece).unwrap(), &board, &options) {
                Ok(answer) => {
                    assert!(answer.status() == Status::Exact && assert_verified(&answer));
                    vec![answer]
                }
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::Unsupported);
                    assert!(
                        !["rook", "bishop", "lance"].contains(&piece)
                            || board.space() != Space::Plane,
                        "two families of lines always match"
                    );
                    Vec::new()
                }
            }
        },
    );
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn stopped_searches_bracket_the_optimum((question, board) in questions(5..9, 5..8), micros in 0..1500u64, bytes in 100..200_000u64) {
        let exact = solve(&question, &board, &Options::default()).unwrap().value();
        let hurried = Options { time_limit: Some(Duration::from_micros(micros)), ..Options::default() };
        for options in [hurried, Options { memory: Some(bytes), ..Options::default() }] {
            let answer = solve(&question, &board, &options).unwrap();
            assert_verified(&answer);
            match (answer.status(), exact) {
                (Status::Bounds, Some(exact)) => {
                    prop_assert!((answer.lower().unwrap_or(0)..=answer.upper().unwrap_or(u64::MAX)).contains(&exact));
                }
                _ => prop_assert_eq!(answer.value(), exact),
            }
        }
    }

    #[test]
    fn safe_squares_match_the_verifiers_walk(board in boards_at_word_edges()) {
        let mut question = Question::safe();
        question.list = true;
        prop_assert!(assert_verified(&solve(&question, &board, &Options::default()).unwrap()));
    }

    #[test]
    fn knights_are_certified_at_every_width(mut board in boards_at_word_edges()) {
        board.set_topology(Topology::Flat);
        let answer = solve(&Question::pack("knight").unwrap(), &board, &Options::default()).unwrap();
        prop_assert_eq!(answer.status(), Status::Exact);
        prop_assert!(assert_verified(&answer));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_box_of_one_layer_answers_as_its_rectangle((mut question, flat) in puzzles(), layers in 1..4usize) {
        let is_usable = |piece: &Piece| piece.on(Space::Box(3)).is_ok();
        prop_assume!(flat.shape().is_rectangle() && flat.topology() == Topology::Flat && !flat.has_clues());
        prop_assume!(question.kinds().chain(flat.pieces().map(|fixed| fixed.1)).all(is_usable));
        question.only.retain(|area| matches!(area, Area::Pattern(_)));
        Arc::make_mut(&mut question.quotas).retain(|quota| matches!(quota.area, Area::Pattern(_)));
        (question.count, question.distinct) = (true, question.symmetric.is_none());

        let mut board = Board::of_shape(Shape::of_sides(&[vec![1; layers], flat.shape().sides()].concat()).unwrap());
        let mut asked = question.clone();
        for (own, square) in board.squares().zip(flat.squares()) {
            board.set(own, flat.cell(square)).unwrap();
            if flat.is_named_target(square) {
                board.add_target(own).unwrap();
            }
            asked.king = if question.king == Some(square) { Some(own) } else { asked.king };
        }

        let [one, other] = [(&question, &flat), (&asked, &board)].map(|(question, board)| solve(question, board, &Options::default()).unwrap());
        prop_assert_eq!((one.status(), one.score(), one.count()), (other.status(), other.score(), other.count()));
    }
}
