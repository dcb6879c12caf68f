//! Tables under local rules, against the searches, on boards too large for a brute force.

use proptest::prelude::*;

use crate::testing::{any_boards, assert_verified, on, seeded};
use crate::{Answer, Board, ErrorKind, Options, Question, Size, solve};

const RULES: &[&str] = &[
    r#""kind": "pack", "attacks": [0, 1]"#,
    r#""kind": "pack", "attacks": [2, 2]"#,
    r#""kind": "pack", "irredundant": true"#,
    r#""kind": "cover", "times": [2, null]"#,
    r#""kind": "cover", "minimal": true"#,
    r#""kind": "cover", "connected": true"#,
    r#""kind": "cover", "connected": true, "total": true, "attacks": [0, 3]"#,
];

fn by(engine: &str, question: &Question, board: &Board) -> Option<Answer> {
    match solve(question, board, &Options { engine: engine.parse().ok(), ..Options::default() }) {
        Err(error) if error.kind() == ErrorKind::Unsupported => None,
        answer => Some(answer.unwrap()),
    }
}

#[test]
fn tables_agree_with_the_searches() {
    let leapers = || prop::sample::select(&["wazir", "king", "ferz", "knight", "pawn", "mao"][..]);
    let cases =
        (any_boards(3..6, 4..6, leapers().boxed()), leapers(), 0..RULES.len(), any::<bool>());
    let ran = std::cell::RefCell::new([0; RULES.len()]);

    proptest!(seeded(400), |((board, piece, rule, is_any_size) in cases)| {
        let json = format!(r#"{{{}, "piece": "{}", "count": true}}"#, RULES[rule], on(&board, piece));
        let mut question: Question = serde_json::from_str(&json).unwrap();
        if is_any_size && board.area() <= 18 {
            question.pieces = Size::Any;
        }
        if let Some(table) = by("frontier", &question, &board) {
            let search = by("propagate", &question, &board).unwrap();
            assert_verified(&table);
            prop_assert_eq!((table.score(), table.count(), table.by_size()), (search.score(), search.count(), search.by_size()));
            ran.borrow_mut()[rule] += usize::from(table.engine() == "frontier");
        }
    });
    assert!(ran.borrow().iter().all(|&runs| runs >= 5), "{ran:?}");
}
