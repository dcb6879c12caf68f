//! A board on the terminal, with coordinates and a key.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anstyle::{Ansi256Color, Style};
use bezzel_core::{Board, Cell, Color, Letters, Piece, Placement, Square};

const MOST_ROWS: u64 = 64;
const MOST_COLUMNS: u64 = 40;

pub fn fits(board: &Board) -> bool {
    board.rows() <= MOST_ROWS && board.columns() <= MOST_COLUMNS
}

pub struct Drawing<'a> {
    board: &'a Board,
    new: BTreeMap<Square, &'a Piece>,
    marked: BTreeSet<Square>,
    mark: (char, &'a str),
    is_numbered: bool,
}

/// One square: its symbol, what that means, and its ink.
struct Glyph(char, Option<String>, u8);

impl<'a> Drawing<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,
            new: BTreeMap::new(),
            marked: BTreeSet::new(),
            mark: (' ', ""),
            is_numbered: false,
        }
    }

    /// Rows and columns are numbered as in contests.
    pub fn numbered(self) -> Self {
        Self { is_numbered: true, ..self }
    }

    pub fn with_new(self, placement: Option<Placement<'a>>) -> Self {
        let new = placement.iter().flat_map(|placement| placement.pieces());
        Self { new: new.map(|(piece, square)| (square, piece)).collect(), ..self }
    }

    pub fn with_marks(
        self,
        squares: impl IntoIterator<Item = Square>,
        symbol: char,
        meaning: &'a str,
    ) -> Self {
        Self { marked: squares.into_iter().collect(), mark: (symbol, meaning), ..self }
    }

    fn glyph(&self, square: Square, letters: &mut Letters) -> Glyph {
        match (self.board.cell(square), self.new.get(&square)) {
            (_, Some(piece)) => {
                Glyph(letters.symbol(piece, Color::White), Some(format!("new {piece}")), 19)
            }
            (Cell::Piece(piece, Color::White), _) => {
                Glyph(letters.symbol(&piece, Color::White), Some(format!("white {piece}")), 231)
            }
            (Cell::Piece(piece, color), _) => {
                Glyph(letters.symbol(&piece, color), Some(format!("{color} {piece}")), 16)
            }
            (Cell::Hole, _) => Glyph('_', Some("hole".into()), 244),
            (Cell::Wall, _) => Glyph('#', Some("wall".into()), 250),
            _ if self.marked.contains(&square) => Glyph(self.mark.0, Some(self.mark.1.into()), 22),
            _ if self.board.is_named_target(square) => Glyph('*', Some("target".into()), 88),
            _ => Glyph('.', None, 94),
        }
    }

    /// Fixed pieces stand in brackets where there are new ones too.
    pub fn render(&self, colored: bool) -> String {
        let (rows, columns) = (self.board.rows(), self.board.columns());
        let margin = rows.to_string().len();
        let (mut text, mut key, mut letters) = (String::new(), Vec::new(), Letters::default());
        let mut files = " ".repeat(margin + 1);
        for square in self.board.squares() {
            if square.column() == 1 {
                let _ = write!(
                    text,
                    "{:>margin$} ",
                    if self.is_numbered { square.row() } else { rows + 1 - square.row() }
                );
            }
            if square.row() == 1 {
                let _ = write!(
                    files,
                    "{:>2} ",
                    if self.is_numbered { square.column().to_string() } else { square.file() }
                );
            }
            let (cell, Glyph(symbol, meaning, ink)) =
                (self.board.cell(square), self.glyph(square, &mut letters));
            let is_bracketed = matches!(cell, Cell::Piece(..)) && !self.new.is_empty();
            let is_marked_piece = matches!(cell, Cell::Piece(..)) && self.marked.contains(&square);
            let shown = match (is_marked_piece, is_bracketed) {
                (true, _) => format!("{}{symbol} ", self.mark.0),
                (_, true) => format!("[{symbol}]"),
                _ => format!(" {symbol} "),
            };
            let meaning = meaning.map(|meaning| {
                if is_marked_piece { format!("{} {meaning}", self.mark.1) } else { meaning }
            });
            let entry = meaning.map(|meaning| format!("{} {meaning}", shown.trim()));
            key.extend(entry.filter(|entry| !key.contains(entry)));
            let paper = match cell {
                Cell::Hole => None,
                Cell::Wall => Some(238),
                _ if (rows - square.row() + square.column()) % 2 == 1 => Some(137),
                _ => Some(180),
            };
            let style = Style::new().bold().fg_color(Some(Ansi256Color(ink).into()));
            let style = if colored {
                style.bg_color(paper.map(|paper| Ansi256Color(paper).into()))
            } else {
                Style::new()
            };
            let _ = write!(text, "{style}{shown}{style:#}");
            if square.column() == columns {
                text.truncate(text.trim_end().len());
                text.push('\n');
            }
        }
        let key = if key.is_empty() { String::new() } else { format!("\n\n{}", key.join(", ")) };
        format!("{text}{}{key}", files.trim_end())
    }
}
