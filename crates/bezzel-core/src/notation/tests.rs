//! Round trips, and the ways that people write boards and pieces.

use proptest::prelude::*;

use crate::testing::{any_boards, pieces, seeded};
use crate::{Board, Cell, Color, Legend, Piece};

fn read(text: &str) -> Board {
    Board::parse(text, &Legend::default()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn steps(notation: &str) -> Vec<(i64, i64)> {
    let piece: Piece = notation.parse().unwrap();
    piece.steps(Color::White).iter().map(|step| (-step.by.y, step.by.x)).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn each_form_of_a_board_reads_back(mut board in any_boards(1..13, 1..13, pieces().boxed()), bits: u64) {
        for (square, bit) in board.squares().zip(0..64).filter(|pair| bits % 3 == 0 && bits >> pair.1 & 1 == 1) {
            let _ = if board.cell(square) == Cell::Wall { board.set_clue(square, bit % 7) } else { board.add_target(square) };
        }
        prop_assert_eq!(board.to_fen().is_ok(), board.shape().is_rectangle());
        let diagram = board.to_diagram().unwrap();
        for text in [diagram.clone(), serde_json::to_string(&board).unwrap()].into_iter().chain(board.to_fen()) {
            prop_assert_eq!(&read(&text), &board, "{}", text);
        }
        let both = Board::read_each(&format!("{diagram}\n{diagram}"), &Legend::default()).unwrap();
        prop_assert!(both.iter().map(|reading| &reading.board).eq([&board; 2]), "{}", diagram);
    }

    #[test]
    fn both_names_of_a_square_read_back(row in 1..=900u64, column in 1..=900u64) {
        let board = Board::new(900, 900).unwrap();
        let square = board.square(&format!("{row},{column}")).unwrap();
        prop_assert_eq!((square.row(), square.column()), (row, column));
        prop_assert_eq!(board.square(&format!("{}{}", square.file(), 901 - row)).unwrap(), square);
    }

    #[test]
    fn atoms_read_back_as_their_steps(a in 0..9i64, b in 1..9i64, range in 2..30u64) {
        let piece: Piece = format!("({a},{b}){range}").parse().unwrap();
        prop_assert_eq!(&piece.name().parse::<Piece>().unwrap(), &piece);
        let steps = piece.steps(Color::White);
        prop_assert_eq!(steps.len(), if a == 0 || a == b { 4 } else { 8 });
        for step in steps {
            let legs = (step.by.y.abs(), step.by.x.abs());
            prop_assert!(step.range == range && (legs == (a, b) || legs == (b, a)));
        }
    }

    #[test]
    fn a_legend_gives_each_character_its_piece(symbol in "[a-zA-Z@%&]", name in pieces()) {
        let legend = format!("{symbol}=black:{name}").parse().unwrap();
        let board = Board::parse(&format!("..\n.{symbol}"), &legend).unwrap();
        prop_assert_eq!(board.cell(board.square("b1").unwrap()), Cell::Piece(name.parse().unwrap(), Color::Black));
    }
}

#[test]
fn diagrams_may_be_spaced_and_labelled() {
    for text in [
        "Q . #\n_ . k",
        "Q,.,#\n_,.,k",
        "Q;.;#\r\n_;.;k\r\n",
        "Q\t.\t#\n_\t.\tk",
        "\"Q\",\".\",\"#\"\n\"_\",\".\",\"k\"",
        "2 3\nQ.#\n_.k",
        "2 Q . #\n1 _ . k\n  a b c",
        "My board\n♕.#\n_.♚",
        "Q1*/_1k w - - 0 1",
        "Q~1*/_1k[Pp]  b - - bm e4;",
    ] {
        assert_eq!(read(text), read("Q.#\n_.k"), "{text}");
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, line, words) in [
        ("..\n.x", 2, "`Legend`"),
        ("...\n..", 2, "row"),
        ("8/7/8", 1, "row 2"),
        ("+P1/2", 1, "promot"),
        ("{\"rows\": 2,\n\"colums\": 2}", 2, "colums"),
    ] {
        let error = Board::parse(text, &Legend::default()).unwrap_err();
        assert_eq!(error.place().map(|place| place.line), Some(line), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn directions_pick_steps_as_the_rules_say() {
    assert_eq!(steps("fsW"), [(1, 0), (0, -1), (0, 1)]);
    assert_eq!(steps("flF"), steps("lfF"));
    assert_eq!(steps("fN"), [(2, -1), (2, 1)]);
    assert_eq!((steps("frN"), steps("rfN")), (vec![(1, 2)], vec![(2, 1)]));
    assert_eq!(steps("fhN").len(), 4);
    assert_eq!(steps("fmWfcF"), steps("pawn"));
    for (notation, column) in [
        ("nNN", 1),
        ("WpR3", 2),
        ("fsK", 1),
        ("hW", 1),
        ("cgK", 2),
        ("WY", 2),
        ("nC", 1),
        ("pgR", 2),
    ] {
        assert_eq!(
            notation.parse::<Piece>().unwrap_err().place().unwrap().column,
            column,
            "{notation}"
        );
    }
}

const POSITION: &str = "r3k3/8/2n5/8/3Q4/8/P7/7K";

#[track_caller]
fn refusal(text: &str) -> String {
    Board::parse(text, &Legend::default()).map(|board| board.to_fen()).unwrap_err().to_string()
}

fn notes(text: &str) -> String {
    let notes = Board::read(text, &Legend::default()).unwrap().notes;
    notes.iter().map(|note| format!("{note}\n")).collect()
}

#[test]
fn a_fen_is_found_in_what_people_paste() {
    let escaped = POSITION.replace('/', "%2F");
    for text in [
        format!("[FEN \"{POSITION} w - - 0 1\"]"),
        format!("[Event \"?\"]\r\n[SetUp \"1\"]\r\n[FEN \"{POSITION} w - - 0 1\"]\r\n\r\n*\r\n"),
        format!("FEN: {POSITION} b - - 3 9"),
        format!("`{POSITION}`"),
        format!("```fen\n{POSITION}\n```"),
        format!("https://lichess.org/editor/{POSITION}_w_-_-_0_1?color=white"),
        format!("lichess.org/analysis/standard/{POSITION}_b_-_-_0_1#0"),
        format!("https://lichess.org/analysis/{POSITION}%20w%20-%20-%200%201"),
        format!("https://lichess.org/analysis/crazyhouse/{POSITION}/PPNNppnn_w"),
        format!("https://lichess.org/editor?variant=standard&fen={escaped}+w+-+-+0+1"),
    ] {
        assert_eq!((read(&text), notes(&text)), (read(POSITION), String::new()), "{text}");
    }
    let game = format!("[FEN \"{POSITION} w - - 0 1\"]\n\n1. Qd5 Ke7 *");
    assert!(notes(&game).contains("line 3, column 1: the board is that of the FEN tag"));
    assert!(refusal("[Event \"?\"]\n\n1. e4 e5 *").contains("no FEN tag"));
    assert!(refusal("https://lichess.org/abcdEFGH").contains("never goes online"));
    assert!(refusal("https://lichess.org/analysis/pgn/e4_e5").contains("never goes online"));
}

#[test]
fn no_row_of_a_fen_is_lost_after_a_space() {
    for text in ["2/2 /Q1", "2/2/ Q1", "2/2 Q1", "2/2 / Q1", "2/2/ Q1/2 w", "1/1/ b", "Q1 /2"] {
        assert!(refusal(text).contains("more of its rows"), "{text}");
    }
    for text in ["2/2/ w - -", "2/2 b", "2/2 bm a1; id \"1/2\";"] {
        assert_eq!(read(text), Board::new(2, 2).unwrap(), "{text}");
    }
}

#[test]
fn a_last_row_that_may_be_a_pocket_gets_a_note() {
    let ranks = "r1bqkb1r/pppp1ppp/8/8/8/8/PPPP1PPP/R1BQKB1R";
    let nine = format!("{ranks}/PPNNppnn w");
    assert_eq!(read(&nine).rows(), 9);
    assert!(notes(&nine).contains("9 rows were read"));
    assert!(refusal(&format!("{ranks}/PPn w")).contains("in brackets"));
    assert_eq!(notes("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w"), "");
}

#[test]
fn several_boards_are_read_only_on_request() {
    let expected = [read("Q1/2"), read("2/1k")];
    let (first, second) = (
        serde_json::to_string(&expected[0]).unwrap(),
        serde_json::to_string_pretty(&expected[1]).unwrap(),
    );
    for (text, lines) in [
        ("Q1/2 w\n\n2/1k b".to_owned(), [1, 3]),
        ("# two boards\r\nQ1/2\r\n2/1k\r\n".to_owned(), [2, 3]),
        (format!("{first}\n{second}"), [1, 2]),
        (format!("[\n{first},\n{second}]"), [2, 3]),
        ("[FEN \"Q1/2\"]\n[FEN \"2/1k\"]".to_owned(), [1, 2]),
        ("[Event \"a\"]\n[FEN \"Q1/2\"]\n\n*\n\n[Event \"b\"]\n[FEN \"2/1k\"]".to_owned(), [1, 6]),
        ("Q.\n..\n\n..\n.k\n".to_owned(), [1, 4]),
        ("Q\t\n\t\n\n\t\n\tk\n".to_owned(), [1, 4]),
        ("```\nQ.\n..\n```\nAnd then\n```\n2/1k\n```".to_owned(), [2, 7]),
    ] {
        let each = Board::read_each(&text, &Legend::default()).unwrap();
        assert!(each.iter().map(|reading| &reading.board).eq(&expected), "{text}");
        assert!(each.iter().map(|reading| reading.line).eq(lines), "{text}");
        assert!(refusal(&text).contains("`read_each`"), "{text}: {}", refusal(&text));
    }
    let titled = "First\n\nA.\n..\n\nlegend A=queen\n\nSecond\n2 2\n\n..\n.k\n\nFen: 2/1k";
    let each = Board::read_each(titled, &Legend::default()).unwrap();
    assert!(each.iter().map(|reading| &reading.board).eq(&expected));
    assert_eq!(each[1].notes[0].place().unwrap().line, 8);
    let error = Board::read_each("2/2\n2/2\n2/1x", &Legend::default()).unwrap_err();
    assert_eq!(error.place().map(|place| (place.line, place.column)), Some((3, 4)));
}

#[test]
fn a_legend_for_targets_names_them_even_if_none_is_marked() {
    let cover = |board: &Board| {
        let question = crate::Question::cover("queen").unwrap();
        let answer = crate::solve(&question, board, &Default::default()).unwrap();
        assert!(crate::testing::assert_verified(&answer));
        answer.value().unwrap()
    };
    for text in [".", "2/2"] {
        let reading = Board::read(text, &"X=target".parse().unwrap()).unwrap();
        assert_eq!((cover(&reading.board), reading.notes.len()), (0, 1));
        assert_eq!(read(&serde_json::to_string(&reading.board).unwrap()), reading.board);
    }
    let empty_list = r#"{"rows": 1, "columns": 1, "targets": []}"#;
    assert_eq!(cover(&read(empty_list)), 1);
    assert!(notes(empty_list).contains("every square a target"));
}

#[test]
fn fairy_stockfishs_own_pieces_are_read_as_it_reads_them() {
    for (notation, same) in [
        ("fmWfceF", "pawn"),
        ("fmWfceFifmnD", "pawn"),
        ("KifmnD", "king"),
        ("WiN", "wazir"),
        ("fKbR", "fWfFbR"),
        ("mQmgQ", "mW"),
        ("mRmpRcK", "king"),
        ("hlNhrN", "knight"),
    ] {
        assert_eq!(steps(notation), steps(same), "{notation}");
    }
    assert_eq!(steps("hlN"), [(2, -1), (1, 2), (-1, -2), (-2, 1)]);
    assert_eq!(steps("mQmgQ"), []);
}

#[test]
fn a_notation_that_another_program_reads_otherwise_has_a_note() {
    assert_eq!((steps("sfN"), steps("vlN")), (steps("fN"), steps("lN")));
    let has_note = |notation: &str| notation.parse::<Piece>().unwrap().note().is_some();
    assert!(
        ["sfN", "vlN", "W+sbC", "fK", "fcrN", "fclF", "R10", "NN2", "sfF"]
            .into_iter()
            .all(has_note)
    );
    assert!(
        !["fsN", "lvN", "sfW", "ssN", "frcN", "fcsW", "R9", "pawn", "knight"]
            .into_iter()
            .any(has_note)
    );
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn a_list_with_a_slip_in_it_keeps_its_size_or_is_refused(
        form in 0..4usize,
        at in any::<prop::sample::Index>(),
        cut in 0..2usize,
        slip in r#"[]\[{}(),;"' \n=é\\]?"#,
    ) {
        let mut text = [
            "[[\"Q\", \".\", \"#\"],\n [\".\", \".\", \".\"]]",
            "['Q.#',\n '...']",
            "[[Q . #]\n [. . .]]",
            "b = array([['Q', '.', '#'], ['.', '.', '.']], dtype=str)",
        ][form].to_owned();
        let at = at.index(text.len());
        text.replace_range(at..at + cut, &slip);
        if let Ok(board) = Board::parse(&text, &Legend::default()) {
            prop_assert_eq!((board.rows(), board.columns()), (2, 3), "{}", text);
        }
        if let Ok(regions) = text.parse::<crate::Regions>() {
            prop_assert_eq!((regions.rows(), regions.columns()), (2, 3), "{}", text);
        }
    }
}
