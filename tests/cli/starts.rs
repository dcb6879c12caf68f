//! `--start`, and the shards of a search.

use crate::run::{Ran, feed, run, shell};

fn script(script: &str) -> Ran {
    shell(tempfile::tempdir().unwrap().path(), script)
}

#[test]
fn a_start_is_an_answer_or_a_board() {
    for (question, number) in [
        ("cover queen 8 --put black:rook@a1 --wall d4", "4"),
        ("trap queen --king b7", "2"),
        ("pack '4 rooks, any wall' 3 --pieces 8", "8"),
    ] {
        for form in ["--json", "--print diagram"] {
            let start = run(&format!("{question} {form}")).ok();
            let hurried =
                feed(&format!("{question} --start - --time-limit 0 --json"), &start).json();
            assert_eq!(hurried["value"].to_string(), number, "{question} {form}");
            assert_eq!(feed(&format!("{question} --start - -q"), &start).ok().trim(), number);
        }
    }
}

#[test]
fn a_poor_start_is_improved_and_a_wrong_one_refused() {
    let from = |line: &str, start: &str| feed(&format!("{line} --start -"), start);
    assert_eq!(from("cover queen 4 -q", "Q3/1Q2/2Q1/3Q").ok(), "2\n");
    assert_eq!(from("pack queen 4 --count -q", "Q3/4/4/4").ok(), "2\n");
    from("pack queen 4", "Q3/1Q2/4/4").refused(&["--start is no legal placement", "a4", "b3"]);
    from("pack queen 4", "N3/4/4/4").refused(&["no legal placement", "a4"]);
    from("pack queen 4 --hole a4", "Q3/4/4/4").refused(&["no legal placement", "a4"]);
    from("pack queen 5", "Q3/4/4/4").refused(&["4x4", "5x5"]);
    from("pack queen 3", &run("pack queen 3 --pieces 3 --json").out).refused(&["no placement"]);
    from("pack queen 4 --pieces 1 --count", "Q3/4/4/4").refused(&["needs none"]);
    from("pack queen -", "Q3/4/4/4").refused(&["standard input"]);
}

#[test]
fn the_shards_of_a_search_merge_to_its_answer() {
    let merged = |question: &str| {
        script(&format!(
            "for i in 1 2 3 4; do bezzel {question} --shard $i/4 > $i.json; done; bezzel merge ?.json -q"
        ))
    };
    assert_eq!(merged("cover queen 12 --engine lines").ok(), "6\n");
    assert_eq!(merged("cover knight 9").ok(), "14\n");
    assert_eq!(merged("pack 'k queens, k black queens' 7 --between colors").ok(), "7\n");
    assert_eq!(merged("cover queen 8 --pieces 5").ok(), "5\n");
    let none = merged("cover queen 8 --pieces 4");
    assert_eq!((none.code, none.out.as_str(), none.err.as_str()), (1, "", ""));
}

#[test]
fn a_shard_of_a_search_claims_only_bounds_on_the_whole() {
    let shard = run("cover queen 8 --shard 2/3");
    assert_eq!(shard.code, 0);
    assert_eq!(feed("verify - --strict", &shard.out).code, 1);
    assert_eq!(shard.json()["status"], "bounds");
    let merge = |last: &str| {
        script(&format!(
            "(bezzel cover queen 8 --shard 1/3; bezzel cover queen 8 --shard 2/3; {last}; true) | bezzel merge -"
        ))
    };
    merge("true").refused(&["missing shards, of 3: 3"]);
    script("bezzel cover queen 24 --shard 3/3 --time-limit 0.1 2> notes | bezzel merge -")
        .refused(&["3/3 was stopped"]);
    merge("bezzel cover queen 8 --shard 3/3 --engine branch").refused(&["another split"]);
    merge("bezzel cover queen 8 --shard 3/3 --total").refused(&["another question"]);
    merge("bezzel cover queen 8 --shard 3/3 | sed 's/\"value\":./\"value\":4/'")
        .refused(&["damaged"]);
}

#[test]
fn stored_shards_of_a_search_still_merge() {
    assert_eq!(run("merge tests/stored/shards-search.json -q").ok(), "5\n");
}
