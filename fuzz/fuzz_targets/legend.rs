//! Legends, squares, rectangles and `--put`.
#![no_main]

use bezzel_core::{Board, Legend};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(legend) = text.parse::<Legend>() {
        let _ = Board::parse("x.Q\n1,A", &legend);
    }
    let mut board = Board::new(30, 30).unwrap();
    if let Ok(square) = board.square(text) {
        assert_eq!(board.square(&square.to_string()), Ok(square));
    }
    let _ = board.rectangle(text).map(Iterator::count);
    let _ = board.put(text);
});
