//! Round trips, and the ways that people write boards and pieces.

use proptest::prelude::*;

use crate::testing::{boards, seeded};
use crate::{Board, Cell, Color, Legend, Piece};

fn read(text: &str) -> Board {
    Board::parse(text, &Legend::default()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn steps(notation: &str) -> Vec<(i64, i64)> {
    let piece: Piece = notation.parse().unwrap();
    piece.steps(Color::White).iter().map(|step| (-step.dy, step.dx)).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn each_form_of_a_board_reads_back(board in boards(1..13, 1..13)) {
        for text in [board.to_diagram().unwrap(), board.to_fen().unwrap(), serde_json::to_string(&board).unwrap()] {
            prop_assert_eq!(&read(&text), &board, "{}", text);
        }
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
            let legs = (step.dy.abs(), step.dx.abs());
            prop_assert!(step.range == range && (legs == (a, b) || legs == (b, a)));
        }
    }

    #[test]
    fn a_legend_gives_each_character_its_piece(symbol in "[a-zA-Z@%&]", name in crate::testing::pieces()) {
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
        ("..\n.x", 2, "--legend"),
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
    for (notation, column) in [("nN", 1), ("WpR", 2), ("fK", 1), ("WY", 2)] {
        assert_eq!(
            notation.parse::<Piece>().unwrap_err().place().unwrap().column,
            column,
            "{notation}"
        );
    }
}
