use crate::run::{feed, number, run, shell};

#[test]
fn other_judges_samples() {
    // UVa 10284, AtCoder ABC377 F, Luogu P5030 and UVa 639.
    assert_eq!(number("safe 5k1r/2q3p1/p3p2p/1B3p1Q/n4P2/6P1/bbP2N1P/1K1RR3"), "3");
    assert_eq!(number("safe 1000000000 --put queen@1,1"), "999999997000000002");
    assert_eq!(
        number("pack camel 8x7 --hole 1,1 --hole 5,4 --hole 2,3 --hole 4,7 --hole 8,3"),
        "28"
    );
    assert_eq!(feed("pack rook - --legend X=wall -q", ".X..\n....\nXX..\n....\n").ok(), "5\n");
}

#[test]
fn structure_not_the_name_leads_to_matching() {
    for question in [
        "zebra 30",
        "sWfF 30",
        "dabbaba 30",
        "knight 30 --topology torus",
        "RW 30 --wall c3",
        "lance 30",
        "NN 4",
    ] {
        let answer = run(&format!("pack {question} --json"));
        feed("verify - --strict", &answer.out).ok();
        assert_eq!(answer.json()["engine"], "matching", "{question}");
    }
}

#[test]
fn every_reader_takes_files_as_people_save_them() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
    };
    for (command, text, expected) in [
        ("safe - -q", "Q...\n.#..\n....\n", "5\n"),
        ("safe - -q", "Q3/1*2/4 w - -\n", "5\n"),
        ("safe - -q", "{\"rows\": 3, \"columns\": 4,\n\"walls\": [[2,2]]}\n", "11\n"),
        ("judge solve knights", "3 2\n1 1\n3 3\n", "5\n"),
        ("judge solve qkp", "2 3\n1 1 2\n1 1 1\n0\n0 0\n", "Board 1 has 0 safe squares.\n"),
        ("judge solve queenbl", "1\n2 2\n", &feed("judge solve queenbl", "1 2 2").ok()),
    ] {
        let ends = ["\r\n", "\r", "  \n", "\n\n"].map(|end| text.replace('\n', end).into_bytes());
        let marked = [
            format!("\u{feff}{text}").into_bytes(),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
        ];
        for bytes in ends.iter().chain(&marked) {
            assert_eq!(feed(command, bytes).ok(), expected, "{bytes:?}");
        }
    }
    feed("safe -", b"..\n.\xe9\n").refused(&["line 2", "UTF-8"]);
}

#[test]
fn a_printed_board_reads_back_in() {
    let question = "pack amazon 6x7 --topology torus --hole a1 --wall b2 --put black:(1,4)@g6";
    let size = run(&format!("{question} --json")).json()["value"].as_u64().unwrap();
    for form in ["diagram", "fen"] {
        let board =
            &feed("safe - --json", run(&format!("{question} --print {form}")).ok()).json()["board"];
        assert_eq!(
            (&board["topology"], board["pieces"].as_array().unwrap().len() as u64),
            (&"torus".into(), size + 1)
        );
    }
}

#[test]
fn bad_arguments_say_what_would_be_right() {
    run("pack nihgtrider").refused(&["did you mean `nightrider`"]);
    run("pack 8").refused(&["the piece comes before the board"]);
    run("safe boards/mine").refused(&["no such file"]);
    run("safe board.txt").refused(&["no such file"]);
    run("safe 8/8/8/9").refused(&["row 4 of this FEN has 9"]);
    run("safe 0").refused(&["at least one row"]);
    run("safe --hole i1").refused(&["--hole", "off the 8x8 board"]);
    run("safe --hole a1:c3 --wall c3").refused(&["(6,3) is both a hole and a wall"]);
    run("safe --put queen").refused(&["PIECE@SQUARE"]);
    run("safe --legend x=hoel").refused(&["did you mean `hole`"]);
    run("trap queen").refused(&["no black king", "--king"]);
    run("safe --picture board.gif").refused(&[".svg", ".png"]);
}

#[test]
#[cfg(target_os = "linux")]
fn past_a_limit_the_refusal_needs_no_memory() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("deep"), format!("{{\"board\":{}", "[".repeat(1_000_000)))
        .unwrap();
    std::fs::write(
        folder.path().join("question"),
        format!("{{\"question\":{{\"pieces\":{}", "[".repeat(1_000_000)),
    )
    .unwrap();
    for (arguments, word) in [
        ("safe 99999999999999999999999", "at most"),
        ("safe 100000 --topology torus", "at most"),
        ("safe 100000 --list", "at most"),
        ("safe 1000000000 --hole 1,1:999999999,999999999", "at most"),
        ("safe 60000 --put queen@1,1:60000,60000", "at most"),
        ("pack knight 100000", "at most"),
        ("pack knight 60000 --hole 1,1:60000,59999", "at most"),
        ("cover queen 5000", "at most"),
        ("pack knight 2000 --picture big.png", "at most"),
        ("safe deep", "line 1"),
        ("verify question", "line 1"),
    ] {
        shell(folder.path(), &format!("ulimit -v 400000; bezzel {arguments}")).refused(&[word]);
    }
}

#[test]
fn a_closed_pipe_ends_quietly_and_a_full_disk_does_not() {
    let ran = shell(".".as_ref(), "bezzel safe 2000 --list | head -1");
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    if cfg!(target_os = "linux") {
        shell(".".as_ref(), "bezzel safe > /dev/full").refused(&["can't write"]);
    }
}

const START: &str = "r,n,b,q,k,b,n,r\np,p,p,p,p,p,p,p\n,,,,,,,\n,,,,,,,\n,,,,,,,\n,,,,,,,\nP,P,P,P,P,P,P,P\nR,N,B,Q,K,B,N,R\n";
const MIDDLE_GAME: [&str; 8] = [
    "r...k...", "........", "..n.....", "........", "...Q....", "........", "P.......", ".......K",
];

/// The safe squares, rows and columns of the board in `text`.
#[track_caller]
fn safe(text: &str, options: &str) -> (String, u64, u64) {
    let answer = feed(&format!("safe - --json {options}"), text).json();
    let side = |name: &str| answer["board"][name].as_u64().unwrap();
    (answer["count"].as_str().unwrap().to_owned(), side("rows"), side("columns"))
}

fn cells(row: &str, open: &str, between: &str) -> String {
    row.chars().map(|c| c.to_string().replace('.', open)).collect::<Vec<_>>().join(between)
}

fn framed(rows: &[&str], has_ranks: bool) -> String {
    let rule = " +---+---+---+---+---+---+---+---+\n";
    rows.iter().zip((1..=8).rev()).fold(rule.to_owned(), |text, (row, rank)| {
        let rank = if has_ranks { format!(" {rank}") } else { String::new() };
        format!("{text} | {} |{rank}\n{rule}", cells(row, " ", " | "))
    })
}

#[test]
fn rows_of_empty_cells_are_rows() {
    let table: String =
        START.lines().map(|row| format!("|{}|\n", row.replace(',', " | "))).collect();
    let markdown = format!("|a|b|c|d|e|f|g|h|\n|{}\n{table}", "---|".repeat(8));
    for text in [START, &START.replace(',', "\t"), &START.replace(',', ";"), &markdown] {
        assert_eq!(safe(text, ""), ("16".into(), 8, 8), "{text}");
    }
    let mut rooks = ["........"; 8];
    (rooks[0], rooks[7]) = ("r......k", "R......K");
    for options in ["", "--legend empty=open"] {
        assert_eq!(safe(&framed(&rooks, false), options), ("38".into(), 8, 8));
    }
}

#[test]
fn pasted_positions_are_read() {
    let fen = "r3k3/8/2n5/8/3Q4/8/P7/7K";
    let engine = format!(
        "\n{}   a   b   c   d   e   f   g   h\n\nFen: {fen} w - - 0 1\nKey: 8F8F01D4562F59FB\nCheckers: \n",
        framed(&MIDDLE_GAME, true)
    );
    let each_row = |print: &dyn Fn(&str, usize) -> String| -> String {
        MIDDLE_GAME.iter().zip((1..=8).rev()).map(|(row, rank)| print(row, rank)).collect()
    };
    let table = each_row(&|row, rank| format!("| {rank} | {} |\n", cells(row, ".", " | ")));
    let aligned =
        format!("|   | {} |\n|{}\n{table}", cells("abcdefgh", "", " | "), ":-:|".repeat(9));
    let circles =
        each_row(&|row, _| cells(row, "⭘", " ").replace('r', "♜").replace('Q', "♕") + "\n");
    let fenced = format!("```\n{}\n```\n", MIDDLE_GAME.join("\n"));
    for text in [engine, aligned, circles, fenced] {
        assert_eq!(safe(&text, ""), ("20".into(), 8, 8), "{text}");
    }
}

#[test]
fn a_skipped_title_is_named_on_standard_error() {
    let ran = feed("safe - -q", "My board\nQ..\n...\n");
    assert_eq!(ran.err, "note: standard input, line 1: skipped `My board` as a title\n");
    assert_eq!(ran.ok(), "1\n");
}

#[test]
fn a_board_argument_gets_its_real_cause() {
    for (argument, cause) in [
        ("'+ps/2'", "promotion mark"),
        ("ks/Qs", "`s` has no meaning"),
        ("lnsgkgsnl/1r5b1/ppppppppp", "`l` has no meaning"),
        ("'2/2 /Q1'", "more of its rows"),
        ("'2/2/ Q1'", "more of its rows"),
        ("2x2x2x2x2x2x2", "at most 6 sides"),
        ("hexagn:3", "not a size"),
        ("'8*8'", "not a size"),
        ("8,8", "not a size"),
        ("4..", "not a size"),
        ("8..4", "smaller number"),
        ("2..8..0", "step of 0"),
        ("1..2..9", "step past its end"),
        (r#"'{"rows": 2.5}'"#, "floating point"),
        ("https://lichess.org/abcdEFGH", "never goes online"),
        ("src", "can't read src"),
    ] {
        let ran = run(&format!("safe {argument}"));
        assert!(!ran.err.contains("no such file"), "{ran:?}");
        ran.refused(&[cause]);
    }
    for path in ["src/b1", "test/data", "../b1", "board"] {
        run(&format!("safe {path}")).refused(&["no such file"]);
    }
    run("pack queen knight").refused(&["army"]);
    assert!(run("safe p1").err.contains("read as a FEN of one row"));
}

#[test]
fn a_position_may_be_the_argument() {
    let fen = "r3k3/8/2n5/8/3Q4/8/P7/7K";
    for argument in [
        format!("[FEN \"{fen} w - - 0 1\"]"),
        format!("https://lichess.org/editor/{fen}_w_-_-_0_1?color=white"),
        format!("https://lichess.org/analysis/{fen}_w_-_-_0_1"),
        MIDDLE_GAME.join("\n"),
    ] {
        assert_eq!(number(&format!("safe '{argument}'")), "20");
    }
    let ran = run("safe 'r1bqkb1r/pppp1ppp/8/8/8/8/PPPP1PPP/R1BQKB1R/PPNNppnn w'");
    assert!(ran.err.contains("9 rows were read") && ran.out.contains("9x8"), "{ran:?}");
}

#[test]
fn each_answers_every_board_of_a_file() {
    let fens = "2/2\nQ2/3/3\n1/\n";
    feed("safe -", fens).refused(&["3 boards", "--each"]);
    assert_eq!(feed("safe - --each -q", fens).ok(), "4\n2\n1\n");
    assert_eq!(feed("pack king - --each --pieces 1 --count -q", fens).ok(), "4\n2\n1\n");
    assert_eq!(
        feed("pack king - --each --pieces 2 -q", "3/3\n2/2\n3/").ok(),
        "2\n# no placement\n2\n"
    );
    assert!(feed("safe - --each", fens).ok().contains("\nBoard 2, at line 2:\n2 squares"));

    let answers = feed("pack rook - --each --json", fens).ok();
    assert_eq!(feed("verify - --strict", &answers).ok().matches("is verified").count(), 3);
    feed("safe -", &answers).refused(&["--each"]);
    assert_eq!(feed("safe - --each -q", &answers).ok(), "4\n2\n1\n");
    let solutions = run("pack queen 6 --all --print diagram").ok();
    feed("safe -", &solutions).refused(&["4 boards of 6x6", "--each"]);
    assert_eq!(feed("safe - --each -q", solutions).ok(), "0\n".repeat(4));

    feed("safe - --each", "2/2\n2/1x\n").refused(&["line 2, column 4"]);
    feed("safe - --each --hole b1", fens).refused(&["board 3", "line 3", "off the 1x1 board"]);
    feed("safe - --each --picture a.svg", fens).refused(&["one board"]);
    assert_eq!(feed("cover knight - --each --time-limit 0 -q", "40/".repeat(40)).code, 3);
}

#[test]
fn a_piece_that_xboard_reads_otherwise_gets_a_note() {
    for line in ["pieces sfN", "pieces vlN", "pack sfN 3", "safe --put black:vlN@a1"] {
        let ran = run(line);
        assert!(ran.err.contains("XBoard"), "{ran:?}");
        ran.ok();
    }
    assert!(run("pieces fmWfceF").ok().contains("attacks 2 squares"));
}

#[test]
fn a_column_of_remarks_is_named_as_the_cause() {
    feed("safe -", "r,.,k,Remarks\n.,#,.,checked\n.,Q,.,to do\n").refused(&["Remarks"]);
}

#[test]
fn a_board_in_brackets_is_read() {
    for text in [
        r##"[["Q", ".", "#"], [".", ".", "."]]"##,
        "['Q.#',\n '...']\n",
        "[['Q' '.' '#']\n ['.' '.' '.']]",
        r##"board = [["Q", "", "#"], [" ", "", ""]];"##,
        "{{2, 0, 1},\n {0, 0, 0}}\nlegend 0=open,1=wall,2=queen",
        "```python\n[\"wQ\", \"--\", \"#\"],\n[\"--\", \"--\", \"--\"],\n```",
    ] {
        assert_eq!(feed("safe - --print fen", text).ok(), "Q1*/3\n", "{text}");
    }
    feed("safe -", r#"[["Q", ".", ""], [".", ".", ""]]"#).refused(&["this cell is empty"]);
    feed("safe -", r#"["Q.", "..."]"#).refused(&["row 2 has 3"]);
}

#[test]
fn spaces_are_squares_only_where_a_legend_says_so() {
    for text in ["**\n **\n  **\n", "** \n* *\n **\n", "['** ', ' **']"] {
        feed("pack rook - --legend '*=open'", text).refused(&["spaced unlike", "space=hole"]);
    }
    for legend in ["*=open,space=hole", " =hole,*=open", "*=open, =hole"] {
        assert_eq!(
            feed(&format!("pack rook - -q --legend '{legend}'"), "**\n **\n  **\n").ok(),
            "3\n"
        );
    }
    assert_eq!(feed("safe - --legend space=open --print fen", " Q\n\n  #\n").ok(), "1Q1/3/2*\n");
}

#[test]
fn a_reading_that_may_not_be_meant_gets_a_note() {
    for (flags, text, words) in [
        ("", "_ _\n_ Q\n", "no square of this board is open"),
        ("--clues", "..B\n.1.\n", "a bishop stands among the clues"),
        ("", ",a,b,c\n,,,\n2,,Q,\n1,,,\n", "has no number"),
        ("", "Q..\n    ...\n    ...\n", "taken for an indent"),
    ] {
        let ran = feed(&format!("cover rook - {flags} --pieces any --count"), text);
        assert!(ran.code < 2 && ran.err.contains(words), "{ran:?}");
    }
}

#[test]
fn an_error_names_the_real_cause() {
    for (text, cause) in [
        (".,.,Comment\n.,Q,checked\n", "this cell holds `Comment`"),
        ("8/8/8/8/8/8/8/4K3_w_-_-_0_1", "`_` for its spaces"),
        ("8/8/8/8/8/8/8/4K3_b", "`_` for its spaces"),
        ("https://lichess.org/editor/8/8/8/8/8/8/4K3_w", "has 7 ranks"),
        ("7x7:a1b2cBd0e", "Tatham"),
        ("h = 2;\nb = [| -1, 1\n | 2, -1 |];\n", "MiniZinc"),
    ] {
        feed("safe -", text).refused(&[cause]);
    }
    run("cover rook 7x7:a1b2cBd0e --clues").refused(&["Tatham"]);
    assert_eq!(run("safe 4/2_b --print fen").ok(), "4/2_b\n");
}

#[test]
fn targets_and_clues_survive_printing() {
    for notation in ["diagram", "fen"] {
        let printed =
            run(&format!("cover rook 4 --target a1:c1 --target b3 --print {notation}")).ok();
        assert!(printed.contains("targets b3 a1:c1"), "{printed}");
        assert_eq!(feed("cover rook - --check -q", printed).ok(), "1\n");
        let printed = feed(&format!("safe - --legend 2=clue --print {notation}"), "2.\n..").ok();
        assert_eq!(feed("cover wazir - -q", printed).ok(), "2\n");
    }
    assert_eq!(feed("cover rook - -q", "..\n..\ntargets none").ok(), "0\n");
    assert_eq!(
        feed("cover wazir - -q", r#"{"rows": 2, "columns": 2, "clues": [[[1, 1], 2]]}"#).ok(),
        "2\n"
    );
    assert_eq!(feed("safe - -q", "targets for day 3\n..\n..").ok(), "4\n");
    feed("safe -", "..\n..\ntargets c9").refused(&["line 3, column 9"]);
}

#[test]
fn stored_boards_keep_their_targets_and_clues() {
    for name in ["marks.fen", "marks.json"] {
        let printed = run(&format!("safe tests/stored/{name} --print diagram")).ok();
        assert_eq!(printed, "2..\n...\nlegend 2=clue\ntargets b2:c2\n");
    }
}
