//! `judge stress --gen`.

use std::fs;

use crate::run::{Ran, run, shell};

/// The problem is to double the size, which is the second number of the input.
fn stress(options: &str, mine: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("double", "read seed size; echo $((2 * size))"),
        ("mine", mine),
        ("any even", "read n < \"$2\"; [ $((n % 2)) = 0 ] || { echo \"$n is odd\" >&2; exit 1; }"),
    ] {
        fs::write(folder.path().join(name), format!("#!/bin/sh\n{text}\n")).unwrap();
    }
    let stress = format!("bezzel judge stress {options} --save saved -- ./mine");
    shell(folder.path(), &format!("chmod +x *; {stress}; code=$?; cat saved >&2; exit $code"))
}

const PLAIN: &str = "--gen echo --reference 'sh double' --json";

#[test]
fn the_first_failure_is_the_smallest() {
    let ran = stress(PLAIN, "read seed size; echo $((2 * size - (size >= 7)))");
    assert!(ran.code == 1 && ran.err.ends_with(" 7\n"), "{ran:?}");
    let report = ran.json();
    assert_eq!((&report["expected"], &report["got"]), (&"14\n".into(), &"13\n".into()));
    assert_eq!(report["input"], format!("{} 7\n", report["origin"]["seed"]));
    assert_eq!(report["reason"], "as word 1 the reference has \"14\", and the output has \"13\"");
}

#[test]
fn outputs_are_compared_word_by_word() {
    for (format, verdict) in [
        ("\\t%d \\r\\n\\n", "accepted"),
        ("%d 0", "wrong-answer"),
        ("%.0s", "wrong-answer"),
        ("%d\\240", "wrong-answer"),
    ] {
        let mine = format!("read seed size; printf '{format}' $((2 * size))");
        assert_eq!(
            stress(&format!("{PLAIN} --runs 5"), &mine).json()["verdict"],
            verdict,
            "{format}"
        );
    }
    let largest = stress(
        &format!("{PLAIN} --runs 5 --size 1000"),
        "read seed size; echo $((2 * size % 2000))",
    );
    assert_eq!(largest.json()["origin"]["size"], 1000);
}

#[test]
fn a_checker_decides() {
    let options = format!("{PLAIN} --runs 5 --checker './any even'");
    assert_eq!(stress(&options, "echo 100").json()["verdict"], "accepted");
    assert_eq!(stress(&options, "echo 7").json()["reason"], "the checker says: 7 is odd");
}

#[test]
fn the_setters_failures_are_reported_as_theirs() {
    for (options, words) in [
        (
            "--gen 'sh -c \"echo oops >&2; exit 5\"' --reference cat",
            &["oops", "the generator ended", "seed 0 and size 1"][..],
        ),
        ("--gen true --reference cat", &["the generator printed nothing"]),
        ("--gen ./missing --reference cat", &["can't start the generator", "./missing"]),
        (
            "--gen echo --reference 'grep -v 9$' --seed 1",
            &["the reference ended", "no verdict on your program", "Input:\n  1000060 9"],
        ),
        (
            "--gen echo --reference cat --checker false",
            &["the checker rejects the reference's own output"],
        ),
        ("--gen echo --reference cat --checker 'sh -c \"exit 3\"'", &["the checker ended"]),
        ("--gen echo --reference cat --runs 0", &["no input"]),
    ] {
        stress(options, "cat").refused(words);
    }
    run("judge stress --gen echo -- cat").refused(&["--reference"]);
    run("judge stress qkp --gen echo --reference cat -- cat").refused(&["cannot be used with"]);
    run("judge stress -- cat").refused(&["PROBLEM"]);
}
