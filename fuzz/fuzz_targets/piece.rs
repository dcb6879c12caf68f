//! Names, Betza notation and armies: a piece's name reads back, and its attacks verify.
#![no_main]

use bezzel_core::{Board, Cell, Color, Options, Piece, Question, Shape, Topology, solve, verify};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = Question::pack(text);
    let Ok(piece) = text.parse::<Piece>() else { return };
    assert_eq!(piece.name().parse::<Piece>().unwrap(), piece);

    let (rectangle, cuboid) = (Shape::of_sides(&[5, 6]), Shape::of_sides(&[3, 4, 3]));
    for (shape, topology) in [
        (&rectangle, Topology::Flat),
        (&rectangle, Topology::Cylinder),
        (&rectangle, Topology::Torus),
        (&rectangle, Topology::Mobius),
        (&rectangle, Topology::Klein),
        (&cuboid, Topology::Torus),
        (&Shape::hexagon(3), Topology::Flat),
    ] {
        let mut board = Board::of_shape(*shape.as_ref().unwrap());
        board.set_topology(topology);
        // A piece that has no meaning on this board is refused here.
        let square = board.squares().nth(8).unwrap();
        if board.set(square, Cell::Piece(piece.clone(), Color::Black)).is_ok() {
            let answer = solve(&Question::safe(), &board, &Options::default()).unwrap();
            assert_eq!(verify(&answer.to_json()).unwrap()[0].fault, None);
        }
    }
});
