//! A single-stroke alphabet. A glyph is 4 wide; capitals stand from 0 down to the baseline at 8.

use svg::node::element::{Group, Path};

const ADVANCE: f64 = 6.2;
const HEIGHT: f64 = 8.0;

fn glyph(character: char) -> &'static str {
    match character {
        ' ' => "",
        'a' => "M4 3v5M4 5.5a2 2.5 0 1 0 0 .01",
        'b' => "M0 0v8M4 5.5a2 2.5 0 1 0 0 .01",
        'c' => "M3.8 3.7a2.2 2.5 0 1 0 0 3.6",
        'd' => "M4 0v8M4 5.5a2 2.5 0 1 0 0 .01",
        'e' => "M0 5.4h4a2 2.5 0 1 0-.5 1.8",
        'f' => "M3.8 .1q-2.3-.5-2.3 2v5.9M0 3.2h3.5",
        'g' => "M4 3v5.5q0 3-3.6 1.6M4 5.5a2 2.5 0 1 0 0 .01",
        'h' => "M0 0v8M0 5a2 2 0 0 1 4 0v3",
        'i' => "M2 3v5M2 .6v.1",
        'j' => "M2.7 3v6q0 2-2.2 1.4M2.7 .6v.1",
        'k' => "M.3 0v8M3.7 3l-3.4 3M1.5 5l2.5 3",
        'l' => "M1.7 0v6.5q0 1.5 1.3 1.5",
        'm' => "M-.3 3v5M-.3 4.2a1.1 1.1 0 0 1 2.3 0v3.8M2 4.2a1.1 1.1 0 0 1 2.3 0v3.8",
        'n' => "M0 3v5M0 5a2 2 0 0 1 4 0v3",
        'o' => "M4.1 5.5a2.1 2.5 0 1 0 0 .01",
        'p' => "M0 3v7.5M4 5.5a2 2.5 0 1 0 0 .01",
        'q' => "M4 3v7.5M4 5.5a2 2.5 0 1 0 0 .01",
        'r' => "M.7 3v5M.7 5.3q.5-2.6 3.2-2.2",
        's' => "M3.6 3.4c-3.5-1.4-4.5 1.6-1.6 2.1s1.9 3.5-1.8 2",
        't' => "M1.5 1v5.5q0 2 2.2 1.4M0 3.2h3.6",
        'u' => "M4 3v5M0 3v3a2 2 0 0 0 4 0",
        'v' => "M0 3l2 5l2-5",
        'w' => "M-.4 3l1.2 5l1.2-4l1.2 4l1.2-5",
        'x' => "M0 3l4 5M4 3l-4 5",
        'y' => "M0 3l2.1 5M4 3l-2.6 6.6q-.4 1-1.3 .9",
        'z' => "M.2 3h3.6l-3.6 5h3.7",
        'A' => "M-.4 8l2.4-8l2.4 8M.4 5.5h3.2",
        'B' => "M0 3.8h2a1.9 1.9 0 0 0 0-3.8h-2v8h2a2.1 2.1 0 0 0 0-4.2",
        'C' => "M4.2 1.2a2.7 4 0 1 0 0 5.6",
        'D' => "M0 0v8h1a3.2 4 0 0 0 0-8z",
        'E' => "M4 0h-4v8h4M0 4h3.3",
        'F' => "M4 0h-4v8M0 4h3.3",
        'G' => "M4.2 1.2a2.7 4 0 1 0 0 5.6v-2.4h-2",
        'H' => "M0 0v8M4 0v8M0 4h4",
        'I' => "M2 0v8M.7 0h2.6M.7 8h2.6",
        'J' => "M3.6 0v6a1.8 2 0 0 1-3.6 0",
        'K' => "M0 0v8M4 0l-4 5M1.3 3.5l2.9 4.5",
        'L' => "M.2 0v8h3.8",
        'M' => "M-.4 8v-8l2.4 5l2.4-5v8",
        'N' => "M0 8v-8l4 8v-8",
        'O' | '0' => "M4.2 4a2.2 4 0 1 0 0 .01",
        'P' => "M0 8v-8h2a2.2 2.2 0 0 1 0 4.4h-2",
        'Q' => "M4.2 4a2.2 4 0 1 0 0 .01M2.4 6l2 2.8",
        'R' => "M0 8v-8h2a2.1 2.1 0 0 1 0 4.2h-2M2 4.2l2.2 3.8",
        'S' => "M3.8 .7c-3.8-2.2-5.5 2.2-1.8 3.3s2 5.6-2 3.2",
        'T' => "M-.3 0h4.6M2 0v8",
        'U' => "M0 0v6a2 2 0 0 0 4 0v-6",
        'V' => "M-.3 0l2.3 8l2.3-8",
        'W' => "M-.6 0l1.2 8l1.4-6l1.4 6l1.2-8",
        'X' => "M0 0l4 8M4 0l-4 8",
        'Y' => "M-.2 0l2.2 4.4l2.2-4.4M2 4.4v3.6",
        'Z' => "M0 0h4l-4 8h4",
        '1' => "M.6 1.5l1.8-1.5v8",
        '2' => "M.1 1.6a1.9 1.9 0 1 1 3.4 1.6l-3.5 4.8h4",
        '3' => "M.2 1a1.9 1.9 0 1 1 1.6 2.8a2.1 2.1 0 1 1-1.8 3.2",
        '4' => "M3.2 8v-8l-3.4 5.7h4.5",
        '5' => "M3.7 0h-3.2l-.3 3.7a2.3 2.4 0 1 1-.2 3.6",
        '6' => "M3.2 0q-3.2 1.5-3.2 5.7a2 2.3 0 1 0 0-.01",
        '7' => "M0 0h4l-2.8 8",
        '8' => "M2 3.7a1.8 1.8 0 1 0-.01 0a2.1 2.1 0 1 0 .01 0",
        '9' => "M.8 8q3.2-1.5 3.2-5.7a2 2.3 0 1 0 0 .01",
        '(' => "M3.2-.5q-3.4 5 0 10",
        ')' => "M.8-.5q3.4 5 0 10",
        ',' => "M2.2 7.5l-.7 2",
        '+' => "M0 4.5h4M2 2.5v4",
        '-' | '_' => "M.5 5h3",
        '.' => "M2 7.9v.1",
        _ => "M0 2h4v6h-4z",
    }
}

/// The width of `text` when its capitals are `size` high.
pub(super) fn width(text: &str, size: f64) -> f64 {
    (text.chars().count() as f64 * ADVANCE - (ADVANCE - 4.0)) * size / HEIGHT
}

/// `text` with the middle of its left edge at `(x, y)`.
pub(super) fn write(text: &str, (x, y): (f64, f64), size: f64, ink: &str) -> Group {
    let line = Group::new()
        .set(
            "transform",
            format!("translate({x:.1} {:.1}) scale({:.3})", y - size / 2.0, size / HEIGHT),
        )
        .set("fill", "none")
        .set("stroke", ink)
        .set("stroke-width", 1.05);
    let drawn = text.chars().zip(0..).filter(|pair| pair.0 != ' ');
    drawn.fold(line, |line, (character, place)| {
        let shift = format!("translate({:.1})", f64::from(place) * ADVANCE);
        line.add(Path::new().set("d", glyph(character)).set("transform", shift))
    })
}

pub(super) fn centered(text: &str, (x, y): (f64, f64), size: f64, ink: &str) -> Group {
    write(text, (x - width(text, size) / 2.0, y), size, ink)
}
