use std::fs;

use crate::run::{feed, run, run_in};

#[test]
fn the_statements_examples() {
    let expected: String = (1..)
        .zip([6, 0, 996998, 48])
        .map(|(board, safe)| format!("Board {board} has {safe} safe squares.\n"))
        .collect();
    assert_eq!(run("judge solve qkp examples/qkp.in").ok(), expected);
    assert_eq!(run("judge solve knights examples/knights.in").ok(), "5\n");
    let small = "2 3 2 1 1 2 1 0 0  2 4 1 1 1 2 1 2 2 4 0  1 1 0 0 0";
    let expected =
        "Board 1 has 0 safe squares.\nBoard 2 has 3 safe squares.\nBoard 3 has 1 safe squares.\n";
    assert_eq!(feed("judge solve qkp", small).ok(), expected);
}

/// Judged by geometry alone: with one or two queens, none can shade a square that the other needs.
#[test]
fn queenbl_is_right_on_all_64_squares() {
    let kings: Vec<(i32, i32)> = (0..64).map(|index| (index / 8, index % 8)).collect();
    let input: String = kings.iter().map(|(y, x)| format!("{} {}\n", y + 1, x + 1)).collect();
    let output = feed("judge solve queenbl", format!("64\n{input}")).ok();
    assert!(output.lines().all(|line| line.len() == 15));
    let cells: Vec<&str> = output.split_whitespace().collect();
    assert_eq!(cells.len(), 64 * 64);
    let sees = |a: (i32, i32), b: (i32, i32)| {
        a != b && (a.0 == b.0 || a.1 == b.1 || (a.0 - b.0).abs() == (a.1 - b.1).abs())
    };
    let traps = |king: (i32, i32), queens: &[(i32, i32)]| {
        let mut moves =
            kings.iter().filter(|to| (to.0 - king.0).abs().max((to.1 - king.1).abs()) == 1);
        queens.iter().all(|&queen| queen != king && !sees(queen, king))
            && moves.all(|&to| queens.iter().any(|&queen| sees(queen, to)))
    };
    for (&king, grid) in kings.iter().zip(cells.chunks(64)) {
        let holding = |digit| {
            kings
                .iter()
                .zip(grid)
                .filter(|pair| *pair.1 == digit)
                .map(|pair| *pair.0)
                .collect::<Vec<_>>()
        };
        assert_eq!(holding("1"), [king]);
        assert!(traps(king, &holding("2")), "{king:?}");
        let fewest = if kings.iter().any(|&queen| traps(king, &[queen])) { 1 } else { 2 };
        assert_eq!(holding("2").len(), fewest);
    }
}

#[test]
fn pasted_input_is_read() {
    assert_eq!(feed("judge solve knights", "\u{feff}3\u{a0}2\r\n\r\n1\t1  \r3 3").ok(), "5\n");
    assert_eq!(feed("judge solve knights", "300 0").ok(), "45000\n");
    assert_eq!(
        feed("judge solve qkp", "100000 100000 1 1 1 0 0").ok(),
        "Board 1 has 9999700002 safe squares.\n"
    );
    let repeated = feed("judge solve knights", "3 2\n1 1\n1 1\n");
    assert!(repeated.err.contains("warning") && repeated.err.contains("line 3"));
    assert_eq!(repeated.ok(), "5\n");
}

#[test]
fn bad_input_names_the_line_and_the_cause() {
    for (problem, input, words) in [
        ("knights", "3 2\n1 1\n4 1\n", ["line 3", "off the 3x3 board"]),
        ("knights", "3 2\n1 1\n", ["line 2", "cut short"]),
        ("knights", "3 1\n1 one\n", ["line 2", "\"one\""]),
        ("knights", "3 4000000000\n1 1\n", ["line 1", "4000000000"]),
        ("knights", "4000000000 0\n", ["line 1", "4000000000"]),
        ("knights", "3 1\n1 1\n2 2\n", ["line 3", "left over"]),
        ("knights", "", ["line 1", "ends here"]),
        (
            "qkp",
            "1 1\n0\n0\n0\n2 2\n1 1 1\n1 1 1\n0\n",
            ["line 7", "case 2: the square (1,1) is among both"],
        ),
        ("qkp", "2 2\n4000000000 1 1\n", ["line 2", "case 1"]),
        ("qkp", "2 2\n0\n0\n0\n0 0\n5", ["line 6", "left over"]),
        ("queenbl", "2\n1 1\n9 -1\n", ["line 3", "case 2"]),
    ] {
        feed(&format!("judge solve {problem}"), input).refused(&words);
    }
}

#[test]
fn the_contests_files_are_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("kni.in"), folder.path().join("kni.out"));
    fs::write(&input, "3 2\n1 1\n").unwrap();
    run_in(folder.path(), "judge solve knights --files", "").refused(&["kni.in", "line 2"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    fs::write(&input, "3 2\n1 1\n3 3\n").unwrap();
    assert_eq!(run_in(folder.path(), "judge solve knights --files", "").ok(), "");
    assert_eq!(fs::read_to_string(output).unwrap(), "5\n");
    run("judge solve qkp --files").refused(&["only for knights"]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_largest_knights_inputs_fit_in_half_of_the_memory_limit_and_a_small_stack() {
    let folder = tempfile::tempdir().unwrap();
    let removed: String =
        (1..40000).map(|index| format!("{} {}\n", index / 200 + 1, index % 200 + 1)).collect();
    for (input, expected) in
        [(format!("200 39999\n{removed}"), "1\n"), ("200 0\n".into(), "20000\n")]
    {
        fs::write(folder.path().join("in"), input).unwrap();
        assert_eq!(
            crate::run::shell(
                folder.path(),
                "ulimit -d 32768 -s 512; bezzel judge solve knights in"
            )
            .ok(),
            expected
        );
    }
}
