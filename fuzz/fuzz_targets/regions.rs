//! Grids of regions, and diagrams with clues.
#![no_main]

use bezzel_core::{Board, Legend, Question, Regions};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(regions) = text.parse::<Regions>() {
        let board = Board::of_shape(regions.shape());
        let mut question = Question::pack("king").unwrap();
        question.add_quota(&board, "regions=1", Some(&regions)).unwrap();
        assert_eq!(question.review(&board).unwrap().faults().len(), regions.iter().count());
    }
    if let Ok(board) = Board::parse(text, &Legend::clues())
        && !board.squares().any(|square| board.is_named_target(square))
    {
        let again = Board::parse(&board.to_diagram().unwrap(), &Legend::default());
        assert!(
            again.is_err()
                || board.squares().all(|at| again.as_ref().unwrap().clue(at) == board.clue(at))
        );
        Question::cover("rook").unwrap().check(&board).unwrap();
    }
});
