//! A diagram's line as a row of symbols: side by side, parted by spaces, or in spreadsheet cells.

use super::legend::{EMPTY_CELL, Legend};

const DELIMITERS: [char; 5] = [',', ';', '\t', '|', '│'];

/// One character of a row, or an empty cell, and the text that it stands for.
pub(super) type Symbol<'a> = (char, &'a str);

pub(super) fn is_delimiter(character: char, legend: &Legend) -> bool {
    DELIMITERS.contains(&character) && !legend.names(character)
}

/// Spaces, a spreadsheet's quotes, and the selectors that pick text or emoji style.
fn is_padding(character: char, legend: &Legend) -> bool {
    (character.is_whitespace() || matches!(character, '"' | '\u{fe0e}' | '\u{fe0f}'))
        && !legend.names(character)
}

/// Whether `character` stands between squares.
pub(super) fn is_separator(character: char, legend: &Legend) -> bool {
    is_delimiter(character, legend) || is_padding(character, legend)
}

/// The symbols of `line`, with an [`EMPTY_CELL`] for each delimited cell that holds none.
pub(super) fn symbols<'a>(line: &'a str, legend: &Legend) -> Vec<Symbol<'a>> {
    let delimited = line.contains(|c| is_delimiter(c, legend));
    let mut symbols = Vec::new();
    for cell in line.split(|c| is_delimiter(c, legend)) {
        let before = symbols.len();
        let squares = cell.char_indices().filter(|&(_, c)| !is_padding(c, legend));
        symbols.extend(squares.map(|(at, c)| (c, &cell[at..at + c.len_utf8()])));
        if delimited && symbols.len() == before {
            symbols.push((EMPTY_CELL, cell));
        }
    }
    symbols
}

/// The symbols of `line` without the empty cells at its ends, unless the legend names those.
pub(super) fn row<'a>(line: &'a str, legend: &Legend) -> Vec<Symbol<'a>> {
    let mut symbols = symbols(line, legend);
    if !legend.names(EMPTY_CELL) {
        let filled = |symbol: &Symbol| symbol.0 != EMPTY_CELL;
        symbols.truncate(symbols.iter().rposition(filled).map_or(0, |last| last + 1));
        symbols.drain(..symbols.iter().position(filled).unwrap_or(0));
    }
    symbols
}

/// The runs of characters between separators.
pub(super) fn words<'a>(line: &'a str, legend: &'a Legend) -> impl Iterator<Item = &'a str> {
    line.split(|c| is_separator(c, legend)).filter(|word| !word.is_empty())
}
