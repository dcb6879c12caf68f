//! Text, measured in DejaVu Sans. PNG and PDF are drawn with that font, and SVG asks for it.

use std::sync::LazyLock;

use ttf_parser::Face;

use super::drawing::{Anchor, Ink, Point, Text};

/// Verdana is about as wide, for a viewer that lacks the first.
pub(super) const FAMILIES: &str = "DejaVu Sans, Verdana, sans-serif";
/// The height of the font's capitals, for a size of 1.
const CAPITALS: f64 = 0.73;

pub(super) fn font() -> &'static [u8] {
    dejavu::sans::regular()
}

/// For a size of 1. `None` if the font has no such character.
fn advance(character: char) -> Option<f64> {
    static FACE: LazyLock<Option<Face>> = LazyLock::new(|| Face::parse(font(), 0).ok());
    let face = FACE.as_ref()?;
    let units = face.glyph_hor_advance(face.glyph_index(character)?)?;
    Some(f64::from(units) / f64::from(face.units_per_em()))
}

pub(super) fn can_write(text: &str) -> bool {
    text.chars().all(|character| advance(character).is_some())
}

pub(super) fn width(text: &str, size: f64) -> f64 {
    text.chars().map(|character| advance(character).unwrap_or(1.0)).sum::<f64>() * size
}

/// `text` with the middle of its capitals at the height `y`.
pub(super) fn write(text: &str, (x, y): Point, anchor: Anchor, size: f64, ink: Ink) -> Text {
    // A piece's notation may hold line ends, which XML and TeX would not take as text.
    let text = text.replace(|c: char| c.is_whitespace() || c.is_control(), " ");
    Text { text, at: (x, y + CAPITALS * size / 2.0), anchor, size, ink }
}

/// `text` around `at`, made smaller if it would be wider than `room`.
pub(super) fn fitted(text: &str, at: Point, size: f64, room: f64, ink: Ink) -> Text {
    write(text, at, Anchor::Middle, size.min(room / width(text, 1.0)), ink)
}
