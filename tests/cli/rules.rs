//! How armies, ranges, quotas, regions and clues are read, and what is refused.

use crate::run::{feed, number, run};

#[test]
fn contradictions_are_refused_with_the_reason() {
    for (line, reason) in [
        ("pack 'k queens' --pieces 3", "`k`"),
        ("trap 'black queen' --king a1", "only white"),
        ("cover '1 queen, 1 wall'", "only `pack`"),
        ("cover queen --attacks 1 --independent", "--attacks"),
        ("pack queen --symmetric mirror --distinct", "--distinct"),
        ("pack queen 4x5 --symmetric quarter-turn", "square board"),
        ("pack queen 4x5 --symmetric diagonal", "square board"),
        ("place queen --most safe", "stated size"),
        ("place 'k queens' --most safe", "stated size"),
        ("place '2 queens'", "--most"),
        ("place '2 queens' --most safe --fewest safe", "one of"),
        ("place '2 queens' --most safe --export a.cnf", "export to .lp"),
        ("pack queen --quota regions=1", "--regions"),
        ("pack queen 9 --regions examples/star-battle.txt", "10x10"),
        ("cover rook --clues", "diagram"),
        ("cover rook 2/2 --clues", "FEN"),
        ("pack queen 4..6 --check", "one board"),
        ("pack queen - --regions -", "both"),
    ] {
        run(line).refused(&[reason]);
    }
}

#[test]
fn malformed_texts_are_pointed_at() {
    for (line, marked, reason) in [
        ("pack '2 kings, 3 qeens'", "qeens", "did you mean `queen`"),
        ("pack '2 blak kings'", "blak", "did you mean `black`"),
        ("pack '2 kings and 1 rook'", "and", "commas"),
        ("pack '2k kings'", "2k", "not an amount"),
        ("pack 'k+1 kings'", "k+1", "not an amount"),
        ("pack '2 kings, k kings'", "k kings", "two parts"),
        ("pack '1 black wall'", "black", "no color"),
        ("pack '1 king, 99999999999 rooks'", "99999999999", "too large"),
        ("pack '1 king, any'", "any", "a piece"),
        ("pack queen --attacks 1-3", "1-3", "not a range"),
        ("pack queen --attacks 3..1", "3..1", "empty"),
        ("cover queen --times 1..x", "x", "not a range"),
        ("pack queen --quota rows=two", "two", "not a range"),
        ("pack queen --quota row=1", "row", "did you mean `rows`"),
        ("pack queen --quota qeen@rows=1", "qeen", "no piece"),
        ("pack queen --quota black:queen@rows=1", "black", "either color"),
        ("pack queen --quota a1:z9=1", "z9", "off the"),
        ("pack queen --only lihgt", "lihgt", "did you mean `light`"),
    ] {
        let ran = run(line);
        let lines: Vec<&str> = ran.err.lines().collect();
        let carets =
            lines.iter().position(|line| line.contains('^')).unwrap_or_else(|| panic!("{ran:?}"));
        let span = lines[carets].find('^').unwrap()..=lines[carets].rfind('^').unwrap();
        assert_eq!(&lines[carets - 1][span], marked, "{line}");
        ran.refused(&[reason]);
    }
}

const BY_REGIONS: &str = "pack wazir --regions - --quota regions=1 --count -q";

#[test]
fn regions_are_read_as_people_save_them() {
    for text in [
        "AAB\nA.B\nCCC\n",
        "\u{feff}AAB\r\nA.B\r\nCCC\r\n\r\n",
        "AAB\r\r\nA.B\r\r\nCCC",
        "  A A B\n  A . B\n  C C C",
        "10 10  2\n10  .  2\n 3  3  3\n",
        "red,red,\"sky blue\"\nred,.,\"sky blue\"\ngreen,green,green\n",
        "1,1,2,\n,,,\n1,.,2,\n3,3,3,\n,,,\n",
        "sep=;\n1;1;2\n1;.;2\n3;3;3\n",
        "1\t1\t2\n1\t.\t2\n3\t3\t3\n",
        "| A | A | B |\n|---|---|---|\n| A | . | B |\n| C | C | C |\n",
        "```\n🟥🟥🟦\n🟥.🟦\n⬜️⬜️⬜️\n```\n",
        "[[0, 0, 1],\r\n [0, \".\", 1],\r\n [2, 2, 2]]\r\n",
        "['A', 'A', 'B'],\n['A', '.', 'B'],\n['C', 'C', 'C'],\n",
        "[[10 10  2]\n [10  .  2]\n [ 3  3  3]]",
        "array([['A', 'A', 'B'],\n       ['A', '.', 'B'],\n       ['C', 'C', 'C']], dtype='<U1')",
        "char map[3][3] = {{'A','A','B'}, {'A','.','B'}, {'C','C','C'}};",
        "rows = (\n  \"AAB\",\n  \"A.B\",\n  \"CCC\",\n)\n",
        "\"AAB\",\n\"A.B\",\n\"CCC\"\n",
        "'AAB',\n'A.B',\n'CCC'\n",
        "[AAB]\n[A.B]\n[CCC]\n",
        "3\nAAB\nA.B\nCCC\n",
        "3 3\n\n112\n1.2\n333\n",
        "3x3\n1,1,2\n1,.,2\n3,3,3\n",
    ] {
        assert_eq!(feed(BY_REGIONS, text).ok(), "2\n", "{text}");
    }
}

#[test]
fn doubtful_regions_are_refused() {
    for (text, words) in [
        ("", &["no regions"][..]),
        ("...\n...\n", &["no region"]),
        ("AAB\nAB\nCCC\n", &["line 2", "2 squares"]),
        ("Monday\nAAB\nABB\n", &["line 2", "title"]),
        ("Map\n\nAAB\nABB\nCCC\n", &["line 3", "blank"]),
        ("A,A,B\nA,,B\n", &["line 2, column 3", "empty"]),
        ("1,1.0\n2,2\n", &["two ways", "line 1, column 3"]),
        ("a b c\nA A B\nA B B\nC C C\n", &["two ways", "coordinates"]),
        ("3 A A B\n2 A B B\n1 C C C\n", &["two ways", "coordinates"]),
        ("AA BB\nAA BB\nCC DD\nCC DD\n", &["two ways", "4x2", "4x4"]),
        ("2 2\n1 1\n3 3\n", &["two ways", "below its size"]),
        ("4\nAAB\nA.B\nCCC\n", &["line 2"]),
        ("0,0,1,1\n", &["one line", "1x4"]),
        ("[0, 0, 1, 1]", &["where its rows end"]),
        ("[[0, 0], [1, 1]", &["closing bracket"]),
        ("[[0, 0],\n [1, 1", &["half a pair", "line 1"]),
        ("[[0, 0], # top\n [1, 1]]", &["line 1"]),
        ("[[sky blue, red], [sky blue, red]]", &["commas"]),
        ("[[0 0 ... 1]\n [0 2 ... 1]]", &["cut short"]),
        ("[[[0, 0], [0, 1]], [[1, 0], [1, 1]]]", &["within a row"]),
        ("[[0, null], [1, 1]]", &["`null`", "no region"]),
        ("https://example.org/p/1", &["an address"]),
        ("\"\"\n", &["this row is empty"]),
        ("4x4:a1b2cBd", &["Tatham"]),
    ] {
        feed(BY_REGIONS, text).refused(words);
    }
    assert_eq!(feed("pack wazir 1x4 --regions - --quota regions=1 --count -q", "AABB").ok(), "3\n");
}

#[test]
fn labels_that_look_alike_get_a_note() {
    for (text, pair) in [
        ("red,Red\nred,Red", r#""red" and "Red""#),
        ("a b,a\u{a0}b\na b,a\u{a0}b", r#""a b" and "a\u{a0}b""#),
    ] {
        let ran = feed(BY_REGIONS, text);
        assert!(ran.out == "2\n" && ran.err.contains(pair), "{ran:?}");
    }
}

#[test]
fn limits_on_quotas_and_regions_are_refused_at_once() {
    run("pack king 70000x2 --quota rows=1").refused(&["65536 quotas"]);
    run(&format!("pack king 1024 {}", "--quota light=1.. ".repeat(9)))
        .refused(&["4194304 squares"]);
    run("pack king 2000 --quota a1=1").refused(&["1048576 squares"]);
    let labels = |row: usize| {
        (0..70).map(|column| (70 * row + column).to_string()).collect::<Vec<_>>().join(",") + "\n"
    };
    feed(BY_REGIONS, (0..70).map(labels).collect::<String>()).refused(&["4096 regions"]);
}

#[test]
fn clues_are_read_beside_labels_and_wrap_with_the_board() {
    let light_up = "cover rook - --independent --clues --count -q";
    for text in ["...\n.4.\n...\n", ",,\n,4,\n,,\n", "3 3\n. . .\n. 4 .\n. . .\n"] {
        assert_eq!(feed(light_up, text).ok(), "1\n", "{text}");
    }
    let labelled = "5 1 . .\n4 . . .\n3 . . .\n2 . . .\n1 . . 2\n  a b c\n";
    let print = "pack '0 rooks' - --clues --check";
    assert!(feed(print, labelled).out.contains("beside the clue on c1, where it needs exactly 2"));
    assert_eq!(
        feed("pack mW - --clues --topology cylinder --pieces 2 --count -q", "2...\n").ok(),
        "1\n"
    );
    feed(light_up, "...\n.5.\n...\n").refused(&["line 2, column 2", "four squares"]);
    feed(light_up, "3 . .\n2 . 1\n1 . .\n").refused(&["two ways"]);
    assert_eq!(feed("pack '0 rooks' - --clues --check", "3 3\n3 . .\n2 . 1\n1 . .\n").code, 1);
    feed("cover rook -", "...\n.4.\n...\n").refused(&["--clues"]);
}

#[test]
fn likely_slips_get_a_warning() {
    run("pack queen q2/3/2q --check").refused(&["nothing to check", "black queen on a3"]);
    assert!(run("pack queen 4 --quota rook@border=0").err.contains("army has none"));
    assert!(feed("pack queen --regions -", "AB\nAB\n").err.contains("--quota regions=1"));
    assert!(feed("pack queen - --clues", "..\n..\n").err.contains("no clue"));
}

#[test]
fn hoppers_work_on_a_board_of_any_size() {
    let board = "--put cannon@1,1 --put mW@1,3 --put mW@1,10 --put mW@5,1 --wall 3,1";
    assert_eq!(number(&format!("safe 1000000000 {board}")), (10u64.pow(18) - 5 - 6).to_string());
    assert_eq!(number(&format!("safe 20 {board}")), (400 - 5 - 6).to_string());
}

#[test]
fn every_option_takes_the_names_of_squares_and_coordinates_in_n() {
    for (line, expected) in [
        ("pack rook 4 --hole diagonal --count", "9"),
        ("safe 5 --wall border", "9"),
        ("safe 4 --put wazir@dark", "0"),
        ("safe 100000 --hole antidiagonal", "9999900000"),
        ("cover bishop 8 --target dark --only dark", "4"),
        ("cover king 3 --hole 2,2 --target dark", "2"),
        ("pack knight 3 --hole 1,1 --hole n,n", "5"),
        ("pack king 6 --only n-1,1:n,n", "3"),
        ("trap queen 8 --king n,n", "1"),
        ("pack queen 3 --attacks any", "9"),
    ] {
        assert_eq!(number(line), expected, "{line}");
    }

    // In a sweep n is its own, and not the number of rows.
    assert_eq!(number("safe 1x3..4 --put wazir@1,n"), "3 1\n4 2");
    run("safe 3 --hole n-5,1").refused(&["off the board", "n is 3"]);
    run("safe 3 --hole diagonl").refused(&["diagonal"]);
    run("safe 3 --hole diagonal --wall border").refused(&["both a hole and a wall"]);
    run("safe 60000 --hole dark").refused(&["at most 100000000 squares"]);
}
