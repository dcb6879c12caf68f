use serde_json::{Value, json};

use crate::run::{feed, run};

fn list<'a>(answer: &'a mut Value, pointer: &str) -> &'a mut Vec<Value> {
    answer.pointer_mut(pointer).unwrap().as_array_mut().unwrap()
}

#[track_caller]
fn assert_rejected(question: &str, fault: &str, tamper: impl Fn(&mut Value)) {
    let mut answer = run(&format!("{question} --json")).json();
    feed("verify -", answer.to_string()).ok();
    tamper(&mut answer);
    let ran = feed("verify -", answer.to_string());
    assert!(ran.code == 1 && ran.out.contains(fault), "{fault}: {ran:?}");
}

const KNIGHTS: &str = "pack knight 3 --hole 1,1 --hole 3,3";

#[test]
fn a_tampered_placement_is_rejected() {
    let add = |square: Value| {
        move |answer: &mut Value| list(answer, "/placement/knight").push(square.clone())
    };
    assert_rejected(KNIGHTS, "attacks the piece on", |answer| {
        let knights = list(answer, "/placement/knight");
        let free =
            [json!([1, 3]), json!([2, 1])].into_iter().find(|square| !knights.contains(square));
        knights.push(free.unwrap());
    });
    assert_rejected(KNIGHTS, "two pieces stand on (2,2)", add(json!([2, 2])));
    assert_rejected(KNIGHTS, "(4,1) is off the board", add(json!([4, 1])));
    assert_rejected(KNIGHTS, "(0,-1) is off the board", add(json!([0, -1])));
    assert_rejected(KNIGHTS, "(1,1), a hole", add(json!([1, 1])));
    assert_rejected(KNIGHTS, "has 4 pieces", |answer| {
        drop(list(answer, "/placement/knight").pop())
    });
    assert_rejected("trap queen --king b7", "can move to", |answer| {
        drop(list(answer, "/placement/queen").pop())
    });
    assert_rejected("safe 4 --put rook@a1", "exactly 9", |answer| answer["count"] = json!("10"));
}

#[test]
fn a_tampered_certificate_is_rejected() {
    for question in [KNIGHTS, "pack rook 5 --wall c3"] {
        assert_rejected(question, "in no group", |answer| {
            drop(list(answer, "/evidence/groups").pop())
        });
        assert_rejected(question, "do not conflict", |answer| {
            let mut last = list(answer, "/evidence/groups").pop().unwrap();
            let first = list(answer, "/evidence/groups/0");
            last.as_array_mut().unwrap().retain(|square| !first.contains(square));
            first.append(last.as_array_mut().unwrap());
        });
    }
    assert_rejected(KNIGHTS, "proves the bound 5", |answer| {
        list(answer, "/placement/knight").pop();
        ["value", "lower", "upper"].iter().for_each(|key| answer[key] = json!(4));
    });
    assert_rejected(KNIGHTS, "bounds", |answer| answer["upper"] = json!(6));
}

#[test]
fn strict_fails_on_what_rests_on_search() {
    let answer = run("cover queen 8 --json").ok();
    assert!(
        feed("verify -", &answer).ok().contains("not proved: that no placement has fewer than 5")
    );
    assert_eq!(feed("verify - --strict", &answer).code, 1);
    feed("verify - --strict", run(&format!("{KNIGHTS} --json")).ok()).ok();
}

#[test]
fn what_is_no_answer_is_refused() {
    for text in ["", "{}", "[1]", "{\"format\": 1", "{\"placement\": {}}"] {
        feed("verify -", text).refused(&["standard input"]);
    }
}
