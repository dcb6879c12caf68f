//! The formula's text, read back by code of its own, against the verifier as a brute force.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::Formula;
use crate::testing::{chess_traps, puzzles, questions, seeded};
use crate::verify::testing::every_placement;
use crate::{Board, Question};

type Terms = Vec<(i64, bool, String)>;

fn terms(text: &str) -> Terms {
    let words: Vec<&str> = text.split_whitespace().collect();
    let term = |pair: &[&str]| {
        (pair[0].parse().unwrap(), !pair[1].starts_with('~'), pair[1].replace('~', ""))
    };
    words.chunks(2).map(term).collect()
}

/// The greatest that the sum can still be.
fn at_most(terms: &Terms, values: &BTreeMap<String, bool>) -> i64 {
    let worth = |(coefficient, wanted, name): &(i64, bool, String)| match values.get(name) {
        Some(value) => coefficient * i64::from(value == wanted),
        None => *coefficient.max(&0),
    };
    terms.iter().map(worth).sum()
}

fn assert_solutions_are_the_legal_placements(question: &Question, board: &Board) {
    let (settled, with_king) = question.settle(board).unwrap();
    let formula = Formula::of(&settled, &with_king, &mut |_| true).unwrap();
    let (mut objective, mut constraints) = (None, Vec::new());
    for line in formula.lines(true).filter(|line| !line.starts_with('*')) {
        let line = line.strip_suffix(';').unwrap();
        match line.split_once(">=") {
            Some((sum, degree)) => {
                constraints.push((terms(sum), degree.trim().parse::<i64>().unwrap()))
            }
            None => objective = Some(terms(line.strip_prefix("min:").unwrap())),
        }
    }
    let (choices, helpers) = formula.names().split_at(formula.choices());
    // The definitions come last, and those of a helper's inputs before its own.
    let definition = |name: &String| {
        let last = |terms: &Terms| terms.last().unwrap().2 == *name;
        constraints.iter().filter(|constraint| last(&constraint.0)).collect::<Vec<_>>()
    };
    let definitions: Vec<_> = helpers.iter().map(definition).collect();
    let holds = |(terms, degree): &(Terms, i64), values: &_| at_most(terms, values) >= *degree;
    for (squares, score) in every_placement(question, board) {
        let mut values: BTreeMap<_, _> = choices.iter().map(|name| (name.clone(), false)).collect();
        let mut is_solution = true;
        for (squares, part) in squares.iter().zip(1..) {
            for square in squares {
                let name = format!("x_{}_{}_{part}", square.row(), square.column());
                is_solution &= values.insert(name, true).is_some();
            }
        }
        for (name, own) in helpers.iter().zip(&definitions) {
            let fits = |&value: &bool| {
                values.insert(name.clone(), value);
                own.iter().all(|constraint| holds(constraint, &values))
            };
            let fitting: Vec<bool> = [false, true].into_iter().filter(fits).collect();
            assert!(fitting.len() < 2, "{name} is free");
            values.insert(name.clone(), fitting == [true]);
        }
        is_solution &= constraints.iter().all(|constraint| holds(constraint, &values));
        assert_eq!(is_solution, score.is_some(), "{squares:?}");
        assert_eq!(objective.is_some(), settled.objective().is_some());
        if let Some((terms, score)) = objective.as_ref().zip(score) {
            assert_eq!(at_most(terms, &values), score * if settled.seeks_most() { -1 } else { 1 });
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
