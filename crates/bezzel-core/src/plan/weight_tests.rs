//! Packings with the best weight on boards past any brute force, where the verifier checks the flow.

use proptest::prelude::*;

use crate::testing::{any_boards, assert_verified, on, pieces, with_engines};
use crate::{Measure, Options, Question, Status, solve};

#[test]
fn a_flow_proves_the_best_weight() {
    let matched = prop::sample::select(
        &["knight", "wazir", "camel", "pawn", "rook", "bishop", "lance", "DD"][..],
    );
    let weights =
        (prop::collection::vec(0..1000i64, 400), prop::sample::select(&[2, 5, 1000][..]), 0..3i64);
    let cases = (
        any_boards(1..20, 1..20, pieces().boxed()),
        prop_oneof![4 => matched, 1 => pieces()],
        weights,
        any::<bool>(),
    );

    with_engines(400, cases, &["matching"], |(board, piece, (draws, spread, shift), is_least)| {
        let mut question = Question::pack(on(&board, piece)).unwrap();
        let sign = if is_least { -1 } else { 1 };
        let rows = board
            .shape()
            .rows()
            .map(|(first, len)| &draws[board.shape().index(first) as usize..][..len as usize]);
        let weight = |draw: &i64| sign * 999_999 * (draw % spread + 1 - shift);
        let rows: Vec<Vec<i64>> = rows.map(|row| row.iter().map(weight).collect()).collect();
        question.weights = Some(rows.try_into().unwrap());
        question.fewest = is_least.then_some(Measure::Weight);

        let options = Options { engine: "matching".parse().ok(), ..Options::default() };
        let Ok(answer) = solve(&question, &board, &options) else { return Vec::new() };
        assert_eq!(
            (answer.status(), answer.evidence()),
            (Status::Exact, Some("flow")),
            "{}",
            answer.to_json()
        );
        assert!(assert_verified(&answer), "{}", answer.to_json());
        vec![answer]
    });
}
