//! The sizes past which a picture changes or is refused. `docs/pictures.md` states them for users.

/// A board with a longer side becomes a map, with a flat color for each square.
pub const DETAILED_SIDE: u64 = 64;
pub const SHEET_BOARDS: u64 = 1000;
pub const SHEET_SQUARES: u64 = 1 << 16;
pub const PNG_PIXELS: u64 = 1 << 26;
/// Each takes pdfTeX some 24 words, and TeX Live leaves a document about three million.
pub const TIKZ_POINTS: u64 = 115_000;
