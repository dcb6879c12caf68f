//! Boards and pieces as text.

pub(crate) mod betza;
mod diagram;
mod edit;
mod fen;
mod grid_text;
pub(crate) mod json;
mod legend;
mod margins;
pub(crate) mod print;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use legend::Legend;

use crate::board::Board;
use crate::error::{Error, Result};

/// The text in `bytes`: UTF-8, or UTF-16 after a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    let fault = text.find('\0').or_else(|| damaged.then(|| text.find('\u{fffd}')).flatten());
    match fault {
        Some(at) => Err(Error::new("this is not UTF-8 text, nor UTF-16 with a byte-order mark")
            .with_help("save the file as UTF-8")
            .at(&text, at..at + 1)),
        None => Ok(text),
    }
}

impl Board {
    /// Reads a JSON board or answer, a FEN or a diagram. The content decides which it is.
    ///
    /// ```
    /// use bezzel_core::{Board, Legend};
    ///
    /// let diagram = Board::parse("x.Q\n...", &"x=wall".parse()?)?;
    /// assert_eq!(diagram, Board::parse("*1Q/3", &Legend::default())?);
    /// # Ok::<(), bezzel_core::Error>(())
    /// ```
    pub fn parse(text: &str, legend: &Legend) -> Result<Self> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        if text.trim_start().starts_with('{') && !legend.names('{') {
            json::read_board(text)
        } else if let Some(line) = fen::only_line(text, legend) {
            fen::read(text, line, legend)
        } else {
            diagram::read(text, legend)
        }
    }
}

/// The lines of `text` that are not blank.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    // Splitting on one character at a time takes the fast byte search.
    let lines = text.split('\n').flat_map(|line| line.split('\r'));
    lines.filter(|line| !line.trim().is_empty())
}

/// Splits at the commas that stand outside brackets.
pub(crate) fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0usize;
    text.split(move |c| {
        match c {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == ',' && depth == 0
    })
}
