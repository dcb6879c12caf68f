//! The formula's text, read back by code of its own, against the verifier as a brute force.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::Formula;
use crate::testing::{chess_traps, puzzles, questions, seeded};
use crate::verify::testing::every_placement;
use crate::{Board, Question};

/// A coefficient, the value that earns it, and the number of a variable.
type Terms = Vec<(i64, bool, usize)>;

fn terms(text: &str, numbers: &BTreeMap<&str, usize>) -> Terms {
    let words: Vec<&str> = text.split_whitespace().collect();
    let term = |pair: &[&str]| {
        (
            pair[0].parse().unwrap(),
            !pair[1].starts_with('~'),
            numbers[pair[1].trim_start_matches('~')],
        )
    };
    words.chunks(2).map(term).collect()
}

/// Each of its variables must have its value.
fn sum(terms: &Terms, values: &[bool]) -> i64 {
    terms.iter().filter(|term| values[term.2] == term.1).map(|term| term.0).sum()
}

fn assert_solutions_are_the_legal_placements(question: &Question, board: &Board) {
    let (settled, with_king) = question.settle(board).unwrap();
    let formula = Formula::of(&settled, &with_king, &mut |_| true).unwrap();
    let numbers: BTreeMap<&str, usize> =
        formula.names().iter().map(String::as_str).zip(0..).collect();
    let (mut objective, mut constraints) = (None, vec![Vec::new(); numbers.len()]);
    for line in formula.lines(true).filter(|line| !line.starts_with('*')) {
        let line = line.strip_suffix(';').unwrap();
        let Some((left, degree)) = line.split_once(">=") else {
            objective = Some(terms(line.strip_prefix("min:").unwrap(), &numbers));
            continue;
        };
        // Each is filed under its last variable, so a helper's definition is among its own.
        let terms = terms(left, &numbers);
        let last = terms.iter().map(|term| term.2).max().unwrap();
        constraints[last].push((terms, degree.trim().parse::<i64>().unwrap()));
    }

    for (squares, score) in every_placement(question, board) {
        let (mut values, mut is_solution) = (vec![false; numbers.len()], true);
        for (squares, part) in squares.iter().zip(1..) {
            for square in squares {
                let number = numbers
                    .get(format!("x_{}_{part}", square.numbers().replace(',', "_")).as_str());
                is_solution &= number.inspect(|&&number| values[number] = true).is_some();
            }
        }

        for (number, own) in constraints.iter().enumerate() {
            let holds =
                |values: &[bool]| own.iter().all(|(terms, degree)| sum(terms, values) >= *degree);
            if number >= formula.choices() {
                let fits = [true, false].map(|value| {
                    values[number] = value;
                    holds(&values)
                });
                assert_ne!(fits, [true; 2], "{} is free", formula.names()[number]);
                values[number] = fits[0];
            }
            is_solution &= holds(&values);
            if !is_solution {
                break;
            }
        }
        assert_eq!(is_solution, score.is_some(), "{squares:?}");
        assert_eq!(objective.is_some(), settled.objective().is_some());
        if let Some((terms, score)) = objective.as_ref().zip(score) {
            assert_eq!(sum(terms, &values), score * if settled.seeks_most() { -1 } else { 1 });
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_solutions_of_a_puzzles_formula_are_its_legal_placements((question, board) in puzzles()) {
        assert_solutions_are_the_legal_placements(&question, &board);
    }

    #[test]
    fn the_same_holds_for_traps_by_the_rules_of_chess((question, board) in chess_traps().prop_filter("too large", |trap| trap.1.area() <= 10)) {
        assert_solutions_are_the_legal_placements(&question, &board);
    }

    #[test]
    fn the_same_holds_for_one_kind_on_longer_lines((question, board) in questions(1..3, 1..6)) {
        assert_solutions_are_the_legal_placements(&question, &board);
    }
}
