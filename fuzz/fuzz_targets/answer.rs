//! Answers, as `verify` reads them. Seed it with tests/format-1.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A board of millions of squares is legal, but would spend the run on one input.
    let has_long_number =
        text.split(|c: char| !c.is_ascii_digit()).any(|digits| (4..10).contains(&digits.len()));
    if !has_long_number {
        let _ = bezzel_core::verify(text);
    }
});
