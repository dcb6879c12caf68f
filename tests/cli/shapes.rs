//! Hexagons, boxes and twisted edges. The values are from the OEIS, or small enough to see.

use std::fs;

use crate::run::{assert_numbers, feed, number, run, run_in};

#[test]
fn published_terms() {
    assert_numbers(&[
        ("pack rook triangle:5 --distinct", "5"),
        ("pack rook hexagon:5 --pieces 2n-1 --count", "244"),
        ("pack queen 4x4x4", "7"),
        ("cover wazir 4x4x4", "15"),
        ("pack queen 8 --topology mobius --pieces 4 --count", "3328"),
    ]);
    assert_eq!(number("cover wazir 2..4x2..4x2..4"), "2 2\n3 6\n4 15");
    assert_eq!(number("pack rook triangle:3..5"), "3 2\n4 3\n5 3");
}

#[test]
fn each_piece_attacks_what_the_manual_says() {
    for (piece, board, cells) in [
        ("wazir", "hexagon:6", 6),
        ("rook", "hexagon:6", 30),
        ("bishop", "hexagon:6", 12),
        ("king", "hexagon:6", 12),
        ("knight", "hexagon:6", 12),
        ("v[1,0,-1]0v[1,-1,0]0", "hexagon:6", 20),
        ("king", "3x3x3", 26),
        ("RB", "3x3x3", 18),
        ("knight", "5x5x5", 24),
        ("unicorn", "", 16),
        ("queen", "3x3x3x3", 80),
    ] {
        let said = run(&format!("pieces '{piece}' {board}")).ok();
        assert!(said.contains(&format!("attacks {cells} cells")), "{said}");
    }
    let attacked =
        |line: &str| run(&format!("safe {line} --list --json")).json()["squares"].to_string();
    assert_eq!(attacked("triangle:2 --put '[1,-1,0]@1,1'"), "[[2,2]]");
    // Up and to the right from the middle of the last column is the bottom row of the first.
    assert_eq!(attacked("3x2 --topology mobius --put '[-1,1]@2,2'"), "[[1,1],[1,2],[2,1],[3,2]]");
    // On a rectangle these two are one kind.
    assert_eq!(number("pack '1 queen, 1 RB' 2x2x2 --attacks any --count"), "56");
}

#[test]
fn each_board_has_its_true_symmetries() {
    for (board, symmetries) in [
        ("triangle:4", 6),
        ("hexagon:3", 12),
        ("2x3x4", 8),
        ("3x3x3", 48),
        ("3x3x3 --topology torus", 1296),
        ("5x6 --topology mobius", 24),
        ("5x6 --topology klein", 24),
        ("4x6 --topology klein", 48),
    ] {
        let answer = run(&format!("pack king {board} --pieces 1 --distinct --json"));
        feed("verify -", &answer.out).ok();
        assert_eq!(answer.json()["symmetries"], symmetries, "{board}");
    }
    assert_numbers(&[
        ("pack pawn 3x4 --topology mobius --pieces 1 --distinct", "6"),
        ("pack wazir hexagon:2 --attacks any --symmetric sixth-turn --pieces any --count", "4"),
        ("pack wazir triangle:4 --attacks any --symmetric third-turn --pieces any --count", "16"),
    ]);
}

#[test]
fn what_has_no_meaning_is_refused_with_the_reason() {
    for (line, words) in [
        ("pack pawn 3x3x3", "no way is forward"),
        ("safe hexagon:3 --put lance@1,1", "no meaning on hexagons"),
        ("pack unicorn 8", "needs 3 axes"),
        ("pack unicorn triangle:4", "add up to 0"),
        ("pack mao hexagon:3", "programs disagree"),
        ("pack '[1,2]' 3x3x3", "has 3 numbers"),
        ("pack rook hexagon:3 --print fen", "a FEN shows a rectangle"),
        ("pack rook hexagon:3 --topology torus", "always flat"),
        ("pack rook 3x3x3 --topology mobius", "a box is flat, or a torus"),
        ("pack rook hexagon:3 --hole d4", "row,place"),
        ("pack rook hexagon:3 --hole 1,4", "off the hexagon:3 board"),
        ("pack rook 3x3x3 --hole 1,1", "has 2 coordinates"),
        ("pack rook 8 --hole 1,1,1", "has 3 coordinates"),
        ("pack rook hexagon:3 --hole 1,1:2,2", "one row"),
        ("pack rook hexagon:3 --only dark", "three colors"),
        ("pack rook hexagon:3 --quota columns=1", "no columns"),
        ("pack rook triangle:3 --symmetric half-turn", "upside down"),
        ("pack rook 8 --symmetric third-turn", "a triangle or a hexagon"),
        ("pack rook hexagon:3x4", "several sides"),
        ("pack rook triangle:0", "at least 1"),
        ("safe hexagon:9000", "at most 200000000 cells"),
        ("safe triangle:99999999999999999999", "at most 200000000 cells"),
        ("safe 65535x65535x65535x65535x65535x65535", "at most 200000000 cells"),
        ("safe 70000x2x2", "at most 65535 cells a side"),
        ("cover queen 102x102x102", "at most 1048576"),
        ("pack knight hexagon:600", "at most 1048576"),
    ] {
        run(line).refused(&[words]);
    }
}

#[test]
fn a_diagram_must_be_of_its_shape() {
    let printed = "shape 2x2x2\nlayer 1\nQ.\n..\nlayer 2\n.#\n_.\n";
    for text in [
        printed,
        "My box\r\nshape 2x2x2\r\n\r\nQ,.\r\n.,.\r\n\r\n.,#\r\n_,.\r\n",
        "Q .\n. .\n. #\n_ .\nshape 2x2x2",
    ] {
        assert_eq!(feed("safe - --print diagram", text).ok(), printed, "{text}");
    }
    let clued = "shape hexagon:2\n. .\n. 6 .\n. .";
    assert_eq!(feed("pack rook - --clues --attacks any -q", clued).ok(), "6\n");

    for (text, words) in [
        ("  .\n . .\n. . .", "add the line `shape triangle:3`"),
        ("shape triangle:3\n.\n...\n...", "row 2 of triangle:3 has 2 cells, and this has 3"),
        ("shape triangle:3\n.\n..", "ends before the cell 3,1"),
        ("shape triangle:1\n.\n..", "one row more"),
        ("shape 2x3x1\n.\n.\n\n.\n.\n\n.\n.", "each layer of 2x3x1 has 3 rows"),
        ("shape 2x1x1\nlayer 2\n.\nlayer 1\n.", "the next layer of 2x1x1 is 1"),
        ("shape hexagon:8000\n.", "has 8000 cells, and this has 1"),
        ("shape hexagn:2\n..\n...\n..", "not a size"),
        ("shape triangle:1\n.\ntopology klein", "always flat"),
        (r#"{"shape": "hexagon:2", "rows": 3}"#, "and not both"),
        (r#"{"shape": "2x2x2", "holes": [[1,1]]}"#, "has 2 coordinates"),
    ] {
        feed("safe -", text).refused(&[words]);
    }
}

#[test]
fn weights_and_regions_follow_the_rows() {
    let asked = |line: &str, text: &str| feed(&format!("{line} -q"), text);
    assert_eq!(asked("pack rook triangle:3 --weights -", "1\n2 3\n4 5 9").ok(), "11\n");
    assert_eq!(asked("pack rook 2x2x2 --weights -", "1 2\n3 4\n\n5 6\n7 9").ok(), "19\n");
    assert_eq!(
        asked("pack wazir 2x2x3 --regions - --quota regions=..1", "AAA\nAAA\n\nBBB\nBBC").ok(),
        "3\n"
    );
    assert_eq!(
        asked("pack wazir hexagon:2 --regions - --quota regions=..1", " A A\nA A A\n B B").ok(),
        "2\n"
    );

    asked("pack rook --weights -", "1\n2 3\n4 5 9").refused(&["triangle:3", "give its size"]);
    asked("pack rook 3x2x1 --weights -", "1\n2\n3\n\n4\n5\n6")
        .refused(&["2x3x1, but the board is 3x2x1"]);
    asked("pack rook 4x3 --regions - --quota regions=1", "AAA\nAAA\n\nBBB\nBBC")
        .refused(&["2x2x3, but"]);
}

#[test]
fn matching_takes_large_boards() {
    let answer = run("pack knight 110x110x110 --hole 1,1,1:1,1,2 -q").ok();
    assert_eq!(answer, "665499\n");
    for line in [
        "knight 12x12x12 --topology torus",
        "rook 30x40 --topology klein",
        "knight 30x31 --topology mobius",
        "'v[1,0,-1]0v[1,-1,0]0' hexagon:20",
    ] {
        let answer = run(&format!("pack {line} --json"));
        feed("verify - --strict", &answer.out).ok();
        assert_eq!(answer.json()["engine"], "matching", "{line}");
    }
}

#[test]
fn each_kind_of_board_is_drawn_in_each_format() {
    let folder = tempfile::tempdir().unwrap();
    for board in ["triangle:3", "hexagon:40", "2x2x2x2", "20x20x20", "4 --topology klein"] {
        for (ending, style) in
            [("svg", "print"), ("png", "color"), ("pdf", "color"), ("tex", "print")]
        {
            run_in(
                folder.path(),
                &format!("safe {board} --picture p.{ending} --style {style} -q"),
                "",
            )
            .ok();
            assert!(fs::read(folder.path().join(format!("p.{ending}"))).unwrap().len() > 500);
        }
    }
}

/// These files are samples of what users have stored, and must never be edited.
#[test]
fn stored_files_of_these_boards_still_open() {
    let stored = |line: &str| run_in("tests/stored".as_ref(), line, "").ok();
    for name in ["hexagon.txt", "box.txt"] {
        let text = fs::read_to_string(format!("tests/stored/{name}")).unwrap();
        assert_eq!(stored(&format!("safe {name} --print diagram")), text);
    }
    for name in ["hexagon", "box", "klein"] {
        assert!(stored(&format!("verify answer-{name}.json")).contains("is legal"));
    }
    assert_eq!(stored("merge shards-box.json -q"), "1344\n");

    let folder = tempfile::tempdir().unwrap();
    fs::copy("tests/stored/checkpoint-triangle.json", folder.path().join("saved")).unwrap();
    let line =
        "pack rook triangle:13 --pieces any --distinct --engine branch --checkpoint saved -q";
    assert_eq!(
        run_in(folder.path(), line, "").ok().trim(),
        number("pack rook triangle:13 --pieces any --distinct")
    );
}
