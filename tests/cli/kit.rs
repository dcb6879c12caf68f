use std::fs;

use crate::run::{Ran, feed, run, run_in};

fn check(problem: &str, input: &str, output: impl AsRef<[u8]>) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), input).unwrap();
    run_in(folder.path(), &format!("judge check {problem} in -"), output)
}

fn grid(king: (u64, u64), queens: &[(u64, u64)]) -> String {
    let entry = |at| {
        if at == king {
            "1 "
        } else if queens.contains(&at) {
            "2 "
        } else {
            "0 "
        }
    };
    (0..64).map(|at| entry((at / 8 + 1, at % 8 + 1))).collect()
}

#[test]
fn validate_holds_to_the_letter() {
    feed("judge validate knights", "3 2\n1 1\n3 3\n").ok();
    for bad in [
        "3 1\n1 1",
        "3 1\r\n1 1\r\n",
        "3  1\n1 1\n",
        "3 1\n1 1 \n",
        "3 1\n01 1\n",
        "3 1\n+1 1\n",
        "3 1\n1 1\n\n",
        "3 2\n1 1\n1 1\n",
        "201 0\n",
        "1 1\n1 1\n",
        "\u{feff}3 0\n",
        " 3 0\n",
        "",
    ] {
        let codes = ["", "--protocol testlib", "--protocol kattis"]
            .map(|protocol| feed(&format!("judge validate knights {protocol}"), bad).code);
        assert_eq!(codes, [1, 3, 43], "{bad:?}");
    }
    assert_eq!(feed("judge validate qkp", "1 1\n0\n0\n0\n").code, 1);
    assert_eq!(feed("judge validate queenbl --protocol kattis", "1\n8 8\n").code, 42);
}

#[test]
fn check_accepts_every_optimal_queenbl_placement() {
    let mut cases = Vec::new();
    for king in (0..64).map(|at| (at / 8 + 1, at % 8 + 1)) {
        for line in run(&format!("trap queen --king {},{} --all --json", king.0, king.1))
            .ok()
            .lines()
            .filter(|line| line.starts_with("{\"placement"))
        {
            let queens: Vec<(u64, u64)> = serde_json::from_value(
                serde_json::from_str::<serde_json::Value>(line).unwrap()["placement"]["queen"]
                    .take(),
            )
            .unwrap();
            cases.push((format!("{} {}\n", king.0, king.1), grid(king, &queens)));
        }
    }
    assert_eq!(cases.len(), 1432);
    for chunk in cases.chunks(64) {
        let (kings, grids): (String, String) = chunk.iter().cloned().unzip();
        check("queenbl", &format!("{}\n{kings}", chunk.len()), grids).ok();
    }
}

#[test]
fn check_explains_in_terms_of_the_board() {
    let queenbl = |output: String| check("queenbl", "1\n2 2\n", output);
    for (ran, words) in [
        (queenbl(grid((2, 2), &[(1, 4)])), "case 1: the king on (2,2) can move to (2,1)"),
        (queenbl(grid((2, 2), &[(1, 4), (5, 1), (8, 7)])), "3 queens, but 2 are enough"),
        (queenbl(grid((2, 2), &[(2, 8)])), "the queen on (2,8) attacks the king"),
        (queenbl(grid((3, 3), &[])), "the king is missing from (2,2)"),
        (queenbl("0 0 7".into()), "the square (1,3) has \"7\""),
        (queenbl("0 0".into()), "the output ends"),
        (check("qkp", "2 3\n1 1 2\n1 1 1\n0\n0 0\n", "Board 1 has 1 safe squares."), "is 0, not 1"),
        (check("qkp", "1 1\n0\n0\n0\n0 0\n", "Board 1 has 1 safe square."), "\"squares.\" belongs"),
        (check("knights", "2 0\n", "2"), "as many as 4 fit"),
        (check("knights", "2 0\n", "4 4"), "goes on after the answer"),
        (check("knights", "2 0\n", b"4\xff"), "not text"),
    ] {
        assert!(ran.code == 1 && ran.out.contains(words), "{words}: {ran:?}");
    }
}

#[test]
fn gen_and_export_refuse_what_they_cannot_do() {
    run("judge gen qkp --family nope").refused(&["--list"]);
    run("judge gen knights --size 201").refused(&["from 1 to 200"]);
    assert!(run("judge gen knights --size 7 --seed 5").ok().starts_with("7 "));
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "judge export queenbl .", "").ok();
    run_in(folder.path(), "judge check queenbl test/01-sample.in test/01-sample.out", "").ok();
    run_in(folder.path(), "judge export queenbl .", "").refused(&["not an empty folder"]);
}
