//! The contest inputs.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A board of millions of squares is legal, but would spend the run on one input.
    let has_long_number =
        text.split(|c: char| !c.is_ascii_digit()).any(|digits| (3..10).contains(&digits.len()));
    for problem in bezzel_judge::PROBLEMS.iter().filter(|_| !has_long_number) {
        let _ = problem.solve(text);
    }
});
