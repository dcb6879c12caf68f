//! The rules that the literature counts by. The values are from the OEIS, or from a brute force.

use crate::run::{assert_numbers, feed, number, run};

#[test]
fn x_ray_passes_pieces_but_not_walls() {
    assert_numbers(&[
        ("cover queen 5 --times 2.. --x-ray", "4"),
        ("safe 1x6 --put rook@1,1 --put pawn@1,2 --wall 1,5", "3"),
        ("safe 1x6 --put rook@1,1 --put pawn@1,2 --wall 1,5 --x-ray", "1"),
        ("safe 1x3000000000 --put rook@1,1 --put pawn@1,2 --wall 1,n+9 --x-ray", "2999999990"),
        ("pack rook 1x5 --attacks ..2", "5"),
        ("pack rook 1x5 --attacks ..2 --x-ray", "3"),
    ]);
    run("cover cannon --x-ray").refused(&["--x-ray", "cannon"]);
    run("cover rook --put mao@a1 --x-ray").refused(&["--x-ray", "mao"]);
    run("trap rook --king a1 --x-ray").refused(&["--x-ray"]);
}

#[test]
fn any_measure_is_the_objective_of_any_verb() {
    assert_numbers(&[
        ("pack queen 8 --attacks any --quota rows=..2 --most pieces", "16"),
        ("cover king 3 --most pieces", "9"),
        ("pack rook 4 --pieces 2 --most safe", "4"),
        ("cover wazir 1x3 --fewest attacked", "1"),
        ("pack 'k rooks, k black rooks' 4 --between colors --most pieces", "8"),
        ("place queen 4 --most moves", "40"),
        ("place '1 knight' 8 --fewest moves", "2"),
        // A pawn steps twice from its second row, and takes only what stands there.
        ("place '1 pawn' 5x3 --most moves", "2"),
        ("place '1 pawn' 5x3 --most moves --put black:rook@a3 --put rook@c3", "3"),
    ]);

    let packing = run("place knight 3 --independent --most pieces --json").ok();
    assert!(feed("verify - --strict", packing).ok().contains("pieces above 5"));

    let answer = run("cover king 3 --most pieces --json").json();
    assert_eq!((&answer["objective"], &answer["question"]["most"]), (&9.into(), &"pieces".into()));

    for (line, words) in [
        ("pack queen --most pieces --pieces 3", "size is stated"),
        ("pack queen --most safe --pieces any --count", "leave one"),
        ("pack queen --most weight", "--weights"),
        ("pack queen --most safe --fewest moves", "only one of"),
        ("pack queen --target dark", "--target changes nothing"),
        ("place mnNNcW --most moves", "not clear"),
    ] {
        run(line).refused(&[words]);
    }
}

#[test]
fn weights_may_be_negative_and_large() {
    let weighed = |line: &str, weights: &str| feed(&format!("{line} --weights - -q"), weights).ok();
    assert_eq!(weighed("pack knight", "1 2 3\n4 5 6\n7 8 9"), "29\n");
    assert_eq!(weighed("cover rook 2", "-1 2\n-3 -4"), "-8\n");
    assert_eq!(weighed("cover rook 2 --most weight", "-1 -2\n-3 -4"), "-3\n");
    assert_eq!(weighed("pack king 2", "-1 -2\n-3 -4"), "0\n");
    assert_eq!(
        weighed("pack queen", &"1000000000 1000000000 1000000000 999999999\n".repeat(4)),
        "3999999999\n"
    );

    let answer = feed("cover rook 2 --weights - --json", "-1 2\n-3 -4").ok();
    assert!(answer.contains(r#""objective":-8,"lower":-8,"upper":-8"#), "{answer}");
    assert!(feed("verify -", &answer).ok().contains("weight = -8"));
    assert_eq!(feed("verify -", answer.replace("[-3,", "[-2,")).code, 1);

    feed("pack king 3 --weights -", "1 2\n3 4").refused(&["--weights is 2x2", "3x3"]);
    feed("pack king --weights -", "1 2\n3 9223372036854775807").refused(&["overflow", ":2:3"]);
    feed("pack king 2 --weights - --distinct", "1 2\n3 999999999").refused(&["overflow", "b1"]);
    feed("pack king --weights -", "2 2\n1 2\n3 4").refused(&["size of the rest"]);
    feed("pack king 2 --weights - --most safe", "1 2\n3 4").refused(&["another"]);
    feed("pack king - --weights -", "").refused(&["both"]);
}

#[test]
fn quotas_hold_on_each_line_of_a_family() {
    assert_numbers(&[
        // No three in a line, A000769 and A000755.
        ("pack queen 6 --attacks any --quota slopes=..2 --distinct", "11"),
        ("pack queen 7 --attacks any --quota slopes=..2 --count", "132"),
        ("pack rook 4 --attacks any --quota lines=..2 --count", "90"),
        // A line goes on past a wall, and a corner alone is none.
        ("pack rook 1x5 --attacks any --quota lines=..1 --wall c1", "1"),
        ("cover bishop 2 --quota lines=1 --count", "4"),
        ("pack rook 1x5 --attacks any --quota slopes=..2 --put rook@a1", "1"),
        ("pack rook 1x5 --attacks any --quota slopes=..2 --put rook@a1 --new-only", "2"),
    ]);

    let check = run("pack queen 4Q/5/2Q2/5/Q4 --attacks any --quota slopes=..2 --check");
    assert!(check.out.contains("3 pieces on the line from e5 to a1"), "{}", check.out);
    run("pack king --quota lines=..1").refused(&["rides"]);
    run("pack rook --quota slopes=..2 --topology torus").refused(&["flat"]);
    run("pack rook 300 --quota slopes=..2").refused(&["squares on the lines"]);
}

#[test]
fn minimal_irredundant_and_maximal_sets() {
    assert_numbers(&[
        // A286883, A286871, A075692, A291103, A075550 and A219760.
        ("cover queen 4 --minimal --pieces any --count", "194"),
        ("pack king 3 --irredundant --pieces any --count", "43"),
        ("pack queen 6 --irredundant", "7"),
        ("pack queen 3 --irredundant --maximal --pieces any --count", "29"),
        ("pack king 4 --irredundant --maximal --fewest pieces", "3"),
        ("pack queen 5 --attacks any --quota lines=..2 --maximal --fewest pieces", "6"),
        // A knight that only shuts the rook's line is spare.
        ("cover knight 1x3 --put rook@a1 --minimal --pieces any --count", "1"),
    ]);

    for (line, words) in [
        ("pack queen --maximal --symmetric mirror", "--symmetric"),
        ("pack queen --maximal --attacks 1", "upper limits"),
        ("pack queen --maximal --quota rows=1", "upper limits"),
        ("pack '3 queens' --maximal", "--pieces"),
        ("pack queen --irredundant --between colors", "--between"),
        ("pack queen --minimal", "--minimal"),
    ] {
        run(line).refused(&[words]);
    }

    assert!(
        run("cover rook RR/1R --minimal --check").out.contains("no target needs the piece on a2")
    );
    assert!(
        run("pack rook R1/2 --maximal --check").out.contains("one more rook could stand on b1")
    );
}

#[test]
fn extremal_rules_keep_the_fast_engines() {
    let engine = |line: &str| run(&format!("{line} --json")).json()["engine"].clone();
    assert_eq!(engine("pack knight 300 --maximal"), "matching");
    assert_eq!(number("cover queen 9 --minimal --engine lines"), "5");
    assert_eq!(number("pack queen 9 --maximal --fewest pieces --engine lines"), "5");
    assert_eq!(
        number("pack king 9 --maximal --pieces any --count --engine frontier"),
        number("cover king 9 --independent --pieces any --count")
    );

    // What a stopped search shows is minimal too.
    let stopped = run("cover knight 60 --minimal --time-limit 0.05 --json");
    assert!(feed("verify -", &stopped.out).ok().contains("is legal"), "{}", stopped.out);
}

#[test]
fn connected_pieces_are_joined_by_attacks_either_way() {
    assert_numbers(&[
        // A382047, A369692, A381730 and A289196.
        ("cover knight 4 --connected", "7"),
        ("cover knight 4 --connected --count", "64"),
        ("cover wazir 5 --connected", "11"),
        ("cover wazir 4 --connected --count", "16"),
        ("cover rook 3 --connected --pieces any --count", "325"),
        // No pieces at all are connected, and a pawn is joined to the one that it attacks.
        ("pack pawn 2 --attacks any --connected --pieces any --count", "7"),
        // A fixed piece is no link.
        ("pack rook 1x3 --attacks any --connected --put rook@b1", "1"),
        ("pack rook 1x3 --attacks any --connected --put rook@b1 --x-ray", "2"),
    ]);

    let check = run("cover king K2K/4 --connected --check");
    assert!(
        check.out.contains("no chain of attacks joins the pieces on a2 and d2"),
        "{}",
        check.out
    );
    run("pack king --connected --maximal").refused(&["--connected", "--maximal"]);
}

#[test]
fn colors_swap_where_that_keeps_the_question() {
    let armies = "pack 'k queens, k black queens' 5 --between colors --distinct";
    // A260680.
    assert_eq!(number(&format!("{armies} --swap-colors")), "3");
    assert_numbers(&[
        ("pack '1 king, 1 black king' 1x4 --distinct", "3"),
        ("pack '1 king, 1 black king' 1x4 --distinct --swap-colors", "2"),
        // The two parts have the same size here, but not the same amount.
        ("pack 'k kings, 1 black king' 1x4 --distinct --swap-colors", "3"),
    ]);
    run("pack queen --swap-colors --count").refused(&["--distinct"]);
}

#[test]
fn a_weighted_packing_has_a_flow_that_the_verifier_checks() {
    let answer = feed("pack knight --weights - --json", "1 2 3\n4 5 6\n7 8 9").ok();
    assert!(feed("verify - --strict", &answer).ok().contains("no placement has weight above 29"));

    let forged = |edit: fn(&mut serde_json::Value)| {
        let mut json = serde_json::from_str(&answer).unwrap();
        edit(&mut json);
        feed("verify -", json.to_string()).code
    };
    assert_eq!(forged(|_| {}), 0);
    assert_eq!(forged(|json| json["evidence"]["amounts"][0] = 99.into()), 1);
    assert_eq!(forged(|json| json["evidence"]["groups"][0][0] = [2, 2].into()), 1);
    assert_eq!(forged(|json| json["evidence"]["amounts"] = [1].into()), 1);
    assert_eq!(forged(|json| json["question"]["attacks"] = [0, 1].into()), 1);

    // Far past the largest search.
    let ones = format!("{}\n", "1 ".repeat(1100)).repeat(1000);
    assert_eq!(feed("pack knight --weights - -q", &ones).ok(), "550000\n");
    assert_eq!(feed("pack rook --weights - -q", &ones).ok(), "1000\n");
}

#[test]
fn stored_answers_under_these_rules_still_open() {
    assert!(run("verify tests/stored/answer-flow.json --strict").ok().contains("weight above 29"));
    assert!(run("verify tests/stored/answer-swap.json").ok().contains("symmetries is 16"));
}
