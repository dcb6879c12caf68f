//! Grids of weights.
#![no_main]

use bezzel_core::{Board, Options, Question, Weights, solve};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(weights) = text.parse::<Weights>() {
        let board = Board::of_shape(weights.shape());
        let heaviest = board.squares().map(|square| weights.get(square).unwrap()).max();

        let mut question = Question::pack("knight").unwrap();
        question.weights = Some(weights);
        assert!(solve(&question, &board, &Options::default()).unwrap().score() >= heaviest);
    }
});
