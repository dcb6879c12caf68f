//! Diagrams, FEN and JSON: whatever is read prints in each form, and reads back the same.
#![no_main]

use bezzel_core::{Board, Legend, decode};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((choice, bytes)) = bytes.split_first() else { return };
    let Ok(text) = decode(bytes) else { return };
    let legends = ["", "x=hole,A=amazon,z=black:(1,4)", "0=open,1=wall", "empty=open"];
    let legend = legends[usize::from(choice % 4)].parse().unwrap();
    let each = Board::read_each(&text, &legend);
    let Ok(board) = Board::parse(&text, &legend) else { return };
    if let Ok([only]) = each.as_deref() {
        assert_eq!(only.board, board);
    }
    let read = |text: String| Board::parse(&text, &Legend::default()).unwrap();
    assert_eq!(read(serde_json::to_string(&board).unwrap()), board);
    if board.shape().area() <= 1600 {
        let fen = board.shape().is_rectangle().then(|| board.to_fen().unwrap());
        for copy in fen.into_iter().chain([board.to_diagram().unwrap()]).map(read) {
            assert_eq!((copy.shape(), copy.topology()), (board.shape(), board.topology()));
            assert!(board.squares().all(|square| copy.cell(square) == board.cell(square)));
        }
    }
});
