//! Names, Betza notation and armies: a piece's name reads back, and its attacks verify.
#![no_main]

use bezzel_core::{Board, Cell, Color, Options, Piece, Question, Topology, solve, verify};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = Question::pack(text);
    let Ok(piece) = text.parse::<Piece>() else { return };
    assert_eq!(piece.name().parse::<Piece>().unwrap(), piece);
    let mut board = Board::new(5, 6).unwrap();
    board.set_topology([Topology::Flat, Topology::Cylinder, Topology::Torus][text.len() % 3]);
    board.set(board.square("b2").unwrap(), Cell::Piece(piece, Color::Black)).unwrap();
    let answer = solve(&Question::safe(), &board, &Options::default()).unwrap();
    assert_eq!(verify(&answer.to_json()).unwrap()[0].fault, None);
});
