//! How a picture looks, and what kind of file it is.

use std::num::NonZeroU32;
use std::path::Path;

use crate::board::Board;
use crate::board::square::Square;
use crate::error::{Error, Result, shorten};
use crate::files::by_ending;

/// The kinds of file that a [`Picture`](crate::Picture) becomes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// Its lettering is real text.
    Svg,
    /// Pixels; [`PictureOptions::width`] says how many.
    Png,
    /// One page of the picture's size. Its lettering is outlines, so it needs no font.
    Pdf,
    /// A TikZ picture, which LaTeX compiles alone or by `\input`.
    Tex,
}

impl PictureFormat {
    /// The format that a file's ending names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Result<Self> {
        let endings =
            [("svg", Self::Svg), ("png", Self::Png), ("pdf", Self::Pdf), ("tex", Self::Tex)];
        by_ending(path.as_ref(), &endings)
    }
}

/// The inks of a picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Style {
    /// New pieces stand on blue discs.
    #[default]
    Color,
    /// Black and white, as in a chess book.
    Print,
}

/// What is laid over the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overlay {
    /// The answer's [certificate](crate::Certificate).
    Certificate,
    /// The attacks of the new or fixed piece on this square.
    Attacks(Square),
}

impl Overlay {
    /// Reads `certificate`, or a square of `board`.
    pub fn parse(text: &str, board: &Board) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("certificate") {
            return Ok(Self::Certificate);
        } else if !text.contains(|c: char| c.is_ascii_digit()) {
            return Err(Error::new(format!("`{}` is no overlay", shorten(text)))
                .with_help("write `certificate`, or the square of a piece, such as d4"));
        }
        board.square(text).map(Self::Attacks)
    }
}

/// How a [`Picture`](crate::Picture) looks. Start from the default and set what you need.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PictureOptions {
    /// In color by default.
    pub style: Style,
    /// Whether a key stands below the board, as it does by default.
    pub key: bool,
    /// Whether files and ranks are named, as they are by default.
    pub coordinates: bool,
    /// The pixels across a PNG. The default gives a square 80, or fewer in a very large picture.
    pub width: Option<NonZeroU32>,
    /// None by default.
    pub overlay: Option<Overlay>,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self { style: Style::Color, key: true, coordinates: true, width: None, overlay: None }
    }
}
