//! True answers, with each field added, changed or removed in turn.

use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use super::testing::brute_force;
use super::verify;
use crate::testing::{questions, seeded};
use crate::{Board, Kind, Options, Question, Size, list, solve};

/// The lines that `--json` prints; with a `limit`, those of `--all`.
fn lines(question: &Question, board: &Board, limit: Option<usize>) -> Vec<Value> {
    let mut lines = Vec::new();
    let answer = match limit {
        None => solve(question, board, &Options::default()),
        Some(limit) => list(question, board, &Options::default(), |placement| {
            lines.push(json!({ "placement": placement }));
            if lines.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }),
    };
    lines.push(serde_json::to_value(answer.unwrap()).unwrap());
    lines
}

fn text(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn passes_strict(lines: &[Value]) -> bool {
    verify(&text(lines))
        .is_ok_and(|verdicts| verdicts[0].fault.is_none() && verdicts[0].unchecked.is_empty())
}

/// Whether all that the lines claim is so, by brute force and by the engines' counts.
fn is_true(lines: &[Value]) -> bool {
    let (answer, listed) = lines.split_last().unwrap();
    let mut question: Question = serde_json::from_value(answer["question"].clone()).unwrap();
    let board: Board = serde_json::from_value(answer["board"].clone()).unwrap();
    let has_only = |known: &str| {
        let known = format!("format question board status engine {known}");
        answer.as_object().unwrap().keys().all(|key| known.split(' ').any(|name| name == key))
    };
    let agrees =
        |truth: &Value, field: &str| answer.get(field).is_none_or(|claim| *claim == truth[field]);
    if question.kind() == Kind::Safe {
        question.list = true;
        let truth = &self::lines(&question, &board, None)[0];
        let is_settled = answer["status"] == "exact" && answer.get("count").is_some();
        return has_only("count squares")
            && listed.is_empty()
            && (is_settled || answer["status"] == "bounds")
            && agrees(truth, "count")
            && agrees(truth, "squares");
    }

    let mut legal: Vec<Value> =
        brute_force(&question, &board).iter().map(|squares| json!(squares)).collect();
    let size = |squares: &Value| squares.as_array().unwrap().len() as u64;
    if let Size::Exactly(asked) = question.size() {
        legal.retain(|squares| size(squares) == asked);
    }
    let sizes = || legal.iter().map(size);
    let best = if question.kind() == Kind::Pack { sizes().max() } else { sizes().min() };
    let squares = |placement: &Value| {
        let mut squares: Vec<Vec<u64>> = placement
            .as_object()
            .unwrap()
            .values()
            .flat_map(|list| serde_json::from_value::<Vec<_>>(list.clone()).unwrap())
            .collect();
        squares.sort_unstable();
        json!(squares)
    };
    let is_optimum = question.size() == Size::Best;
    let number = |field: &str| answer[field].as_u64();
    let is_status_true = match answer["status"].as_str().unwrap() {
        "infeasible" => legal.is_empty(),
        "exact" if is_optimum => best.is_some() && number("value") == best,
        "exact" => !legal.is_empty() || answer.get("count").is_some(),
        _ => true,
    };
    let are_bounds_true = number("lower")
        .is_none_or(|lower| is_optimum && best.is_none_or(|best| lower <= best))
        && number("upper").is_none_or(|upper| is_optimum && best.is_some_and(|best| best <= upper))
        && number("value").is_none_or(|value| sizes().any(|size| size == value));
    let placements = lines.iter().filter_map(|line| line.get("placement"));
    let are_placements_legal = placements.map(squares).all(|squares| legal.contains(&squares));

    question.count = true;
    let all = self::lines(&question, &board, Some(usize::MAX));
    let (truth, classes) = all.split_last().unwrap();
    let mut seen: Vec<&Value> = listed.iter().collect();
    seen.dedup();
    let is_list_true = seen.len() == listed.len() && listed.len() <= classes.len();
    has_only("value lower upper placement count by_size symmetries evidence")
        && is_status_true
        && are_bounds_true
        && are_placements_legal
        && is_list_true
        && ["count", "by_size", "symmetries"].iter().all(|field| agrees(truth, field))
}

/// `value` with one thing in it changed or removed, in every way.
fn changes(value: &Value) -> Vec<Value> {
    match value {
        Value::Bool(flag) => vec![json!(!flag)],
        Value::Number(number) => {
            let number = number.as_u64().unwrap();
            vec![json!(number + 1), json!(number.saturating_sub(1))]
        }
        Value::String(word) => match word.parse::<u64>() {
            Ok(number) => vec![json!((number + 1).to_string()), json!("0")],
            Err(_) => [
                "exact",
                "bounds",
                "infeasible",
                "pack",
                "cover",
                "safe",
                "search",
                "targets",
                "rook",
                "torus",
                "black",
            ]
            .map(Value::from)
            .to_vec(),
        },
        Value::Array(items) => {
            let mut all = vec![json!([&items[..], &items[..items.len().min(1)]].concat())];
            for at in (0..items.len()).filter(|&at| at < 2 || at + 1 == items.len()) {
                all.push(json!([&items[..at], &items[at + 1..]].concat()));
                all.extend(
                    changes(&items[at])
                        .into_iter()
                        .map(|item| json!([&items[..at], &[item], &items[at + 1..]].concat())),
                );
            }
            all
        }
        Value::Object(fields) => {
            let mut all = Vec::new();
            for (name, field) in fields {
                let mut without = fields.clone();
                without.remove(name);
                all.extend(changes(field).into_iter().map(|changed| with(value, name, changed)));
                all.push(without.into());
            }
            all
        }
        Value::Null => Vec::new(),
    }
}

fn with(object: &Value, name: &str, field: Value) -> Value {
    let mut object = object.clone();
    object[name] = field;
    object
}

/// `answer` with one more field, in every way.
fn additions(answer: &Value) -> Vec<Value> {
    let piece = answer["question"]["piece"].as_str().unwrap_or("queen");
    let mut fields = vec![
        ("placement", json!({ piece: [[1, 1]] })),
        ("placement", json!({ piece: [] })),
        ("count", json!("1")),
        ("by_size", json!(["1", "999"])),
        ("squares", json!([[1, 1]])),
        ("evidence", json!({"kind": "groups", "groups": []})),
        ("evidence", json!({"kind": "targets", "targets": [[1, 1]]})),
        ("shard", json!({"part": 1, "of": 1})),
        ("progress", json!(0.5)),
        ("optimum", json!(99)),
    ];
    for name in ["value", "lower", "upper", "symmetries"] {
        fields.extend([0, 1, 2, 99].map(|number| (name, json!(number))));
    }
    let of_question = [
        ("count", json!(true)),
        ("distinct", json!(true)),
        ("total", json!(true)),
        ("independent", json!(true)),
        ("pieces", json!(2)),
        ("pieces", json!("any")),
    ];
    fields.extend(
        of_question.map(|(name, field)| ("question", with(&answer["question"], name, field))),
    );
    fields.into_iter().map(|(name, field)| with(answer, name, field)).collect()
}

#[test]
fn strict_never_passes_a_false_answer() {
    let sizes = prop_oneof![3 => Just(Size::Best), 1 => Just(Size::Any), 2 => (0..4u64).prop_map(Size::Exactly)];
    let cases =
        (questions(1..4, 1..4), sizes, any::<[bool; 2]>(), prop::option::of(1..6usize), 0..8);
    let tally = std::cell::Cell::new((0, 0));
    let run = TestRunner::new(seeded(250)).run(
        &cases,
        |((mut question, board), size, flags, mut limit, kind)| {
            (question.pieces, question.count, question.distinct) =
                (size, flags[0] && kind < 4, flags[1] && kind < 6);
            question.count |= size == Size::Any && limit.is_none();
            if kind == 7 {
                (question, limit) = (Question::safe(), None);
                question.list = flags[0];
            }
            let original = lines(&question, &board, limit);
            prop_assert_eq!(
                &verify(&text(&original)).unwrap()[0].fault,
                &None,
                "{}",
                text(&original)
            );
            prop_assert!(is_true(&original), "{}", text(&original));

            let (answer, listed) = original.split_last().unwrap();
            let answers = changes(answer).into_iter().chain(additions(answer));
            let lists = changes(&json!(listed))
                .into_iter()
                .map(|list| [list.as_array().unwrap(), &original[listed.len()..]].concat());
            for changed in answers.map(|answer| [listed, &[answer]].concat()).chain(lists) {
                let passes = passes_strict(&changed);
                prop_assert!(!passes || is_true(&changed), "{}", text(&changed));
                tally.set((tally.get().0 + usize::from(passes), tally.get().1 + 1));
            }
            Ok(())
        },
    );
    run.unwrap();
    let (passed, tried) = tally.get();
    assert!(passed > 1000 && tried > 5 * passed, "{passed} of {tried} passed");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_list_of_classes_passes_and_a_list_of_all_does_not((mut question, board) in questions(1..5, 1..4), size in 1..4u64) {
        question.pieces = Size::Exactly(size);
        let mut all = lines(&question, &board, Some(usize::MAX));
        question.distinct = true;
        let mut classes = lines(&question, &board, Some(usize::MAX));
        prop_assume!(classes.len() > 1);
        let mut answer = classes.pop().unwrap();
        answer.as_object_mut().unwrap().remove("count");
        let has_twins = all.len() > classes.len() + 1;
        *all.last_mut().unwrap() = answer.clone();
        classes.push(answer);
        prop_assert!(passes_strict(&classes), "{}", text(&classes));
        prop_assert_eq!(passes_strict(&all), !has_twins, "{}", text(&all));
    }
}
