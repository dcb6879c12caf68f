//! The rules that the literature counts by. The values are from the OEIS, or from a brute force.

use crate::run::{number, run};

#[track_caller]
fn assert_numbers(cases: &[(&str, &str)]) {
    for (line, expected) in cases {
        assert_eq!(number(line), *expected, "{line}");
    }
}

#[test]
fn x_ray_passes_pieces_but_not_walls() {
    assert_numbers(&[
        ("cover queen 5 --times 2.. --x-ray", "4"),
        ("safe 1x6 --put rook@1,1 --put pawn@1,2 --wall 1,5", "3"),
        ("safe 1x6 --put rook@1,1 --put pawn@1,2 --wall 1,5 --x-ray", "1"),
        ("safe 1x3000000000 --put rook@1,1 --put pawn@1,2 --wall 1,n+9 --x-ray", "2999999990"),
        ("pack rook 1x5 --attacks ..2", "5"),
        ("pack rook 1x5 --attacks ..2 --x-ray", "3"),
    ]);
    run("cover cannon --x-ray").refused(&["--x-ray", "cannon"]);
    run("cover rook --put mao@a1 --x-ray").refused(&["--x-ray", "mao"]);
    run("trap rook --king a1 --x-ray").refused(&["--x-ray"]);
}
