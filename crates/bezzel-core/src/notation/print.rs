//! Boards as diagrams and FEN that read back in.

use std::borrow::Cow;
use std::io::{self, Write};
use std::iter::empty;

use crate::board::piece::{Color, Piece};
use crate::board::square::Square;
use crate::board::topology::Topology;
use crate::board::{Board, Cell};
use crate::error::Result;
use crate::limits;
use crate::notation::fen::no_fen_of;

/// A letter for each kind of piece: the usual one, or a free one for a fairy piece.
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct Letters {
    /// The fairy pieces met so far, with their capital letters.
    pub(crate) fairies: Vec<(Piece, char)>,
    /// A board may have millions of one piece, and to compare moves is slow.
    latest: Option<(Piece, char)>,
}

impl Letters {
    /// The capital letter of `piece`.
    pub(crate) fn capital(&mut self, piece: &Piece) -> char {
        match &self.latest {
            Some((known, letter)) if known.is_copy_of(piece) => *letter,
            _ => {
                let letter = self.choose(piece);
                self.latest.insert((piece.clone(), letter)).1
            }
        }
    }

    fn choose(&mut self, piece: &Piece) -> char {
        if let Some(letter) = piece.orthodox_letter() {
            return letter;
        }
        if let Some((_, letter)) = self.fairies.iter().find(|(known, _)| known.moves_like(piece)) {
            return *letter;
        }
        // Cyrillic has both cases; ideographs, which have none, serve when that runs out too.
        let own = piece.name().chars().filter(char::is_ascii_alphabetic);
        let letter = (own.map(|c| c.to_ascii_uppercase()).chain('A'..='Z').chain('А'..='Я'))
            .chain(('\u{4e00}'..).step_by(2).skip(self.fairies.len()))
            .find(|c| !"KQRBNPXO".contains(*c) && self.fairies.iter().all(|(_, used)| used != c))
            .unwrap_or('?');
        self.fairies.push((piece.clone(), letter));
        letter
    }

    /// The capital for a white piece, and the small letter for a black one.
    pub fn symbol(&mut self, piece: &Piece, color: Color) -> char {
        let capital = self.capital(piece);
        match (color, capital.to_lowercase().next()) {
            (Color::White, _) => capital,
            (Color::Black, Some(small)) if small != capital => small,
            (Color::Black, _) => char::from_u32(capital as u32 + 1).unwrap_or('?'),
        }
    }
}

/// Writes a board's rows, and collects the notes that a reader needs.
#[derive(Default)]
struct Printer {
    letters: Letters,
    legend: Vec<String>,
    /// The ends of each run of targets along a row.
    targets: Vec<(Square, Square)>,
}

impl Printer {
    /// A new wall ends the square's being a target.
    fn note_target(&mut self, board: &Board, square: Square, cell: &Cell) {
        if !board.has_named_targets || !board.is_named_target(square) || *cell == Cell::Wall {
            return;
        }
        match self.targets.last_mut() {
            Some((_, last)) if Square { x: last.x + 1, ..*last } == square => *last = square,
            _ => self.targets.push((square, square)),
        }
    }

    fn symbol(&mut self, cell: &Cell, wall: char) -> char {
        match cell {
            Cell::Open => '.',
            Cell::Hole => '_',
            Cell::Wall => wall,
            Cell::Piece(piece, color) => {
                let symbol = self.letters.symbol(piece, *color);
                let listed = self.legend.iter().any(|entry| entry.starts_with(symbol));
                if !listed && !"KQRBNPkqrbnp".contains(symbol) {
                    let side = if *color == Color::Black { "black:" } else { "" };
                    let name: Vec<&str> = piece.name().split_whitespace().collect();
                    self.legend.push(format!("{symbol}={side}{}", name.join(" ")));
                }
                symbol
            }
        }
    }

    fn clue(&mut self, number: u8) -> char {
        let entry = format!("{number}=clue");
        if !self.legend.contains(&entry) {
            self.legend.push(entry);
        }
        char::from(b'0' + number)
    }

    fn notes(&self, board: &Board) -> impl Iterator<Item = String> {
        let legend = (!self.legend.is_empty()).then(|| format!("legend {}", self.legend.join(",")));
        let topology =
            (board.topology() != Topology::Flat).then(|| format!("topology {}", board.topology()));
        let run = |&(first, last): &(Square, Square)| match first == last {
            true => format!(" {}", board.square_name(first)),
            false => format!(" {}:{}", board.square_name(first), board.square_name(last)),
        };
        let runs = if self.targets.is_empty() {
            " none".into()
        } else {
            self.targets.iter().map(run).collect::<String>()
        };
        [legend, topology, board.has_named_targets.then(|| format!("targets{runs}"))]
            .into_iter()
            .flatten()
    }
}

impl Board {
    /// A diagram that [`Board::parse`] reads back, with a line for any shape, legend, topology or targets.
    pub fn to_diagram(&self) -> Result<String> {
        self.printed(|text| self.write_diagram(empty(), text))
    }

    /// A FEN that [`Board::parse`] reads back: `*` is a wall and `_` a hole.
    pub fn to_fen(&self) -> Result<String> {
        self.check_fen()?;
        self.printed(|text| self.write_fen(empty(), text))
    }

    /// Refuses a board that no FEN can show.
    #[doc(hidden)]
    pub fn check_fen(&self) -> Result<()> {
        if self.shape().is_rectangle() { Ok(()) } else { Err(no_fen_of(self.shape())) }
    }

    /// Refuses a board that is too large to print.
    #[doc(hidden)]
    pub fn check_print(&self) -> Result<()> {
        limits::check("a printed board", self.area(), limits::MATCHING_SQUARES, "squares")
    }

    fn printed(&self, write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<String> {
        self.check_print()?;
        let mut text = Vec::new();
        write(&mut text).expect("a vector takes any bytes");
        Ok(String::from_utf8(text).expect("only whole characters are written"))
    }

    /// Each square's cell, with the `new` ones standing. Those must come row by row.
    fn cells<'a>(
        &self,
        new: impl Iterator<Item = (Square, &'a Cell)>,
    ) -> impl Iterator<Item = (Square, Cow<'a, Cell>)> {
        let mut new = new.peekable();
        self.squares().map(move |square| match new.next_if(|new| new.0 == square) {
            Some((_, cell)) => (square, Cow::Borrowed(cell)),
            None => (square, Cow::Owned(self.cell(square))),
        })
    }

    /// Streams the diagram, with the `new` cells standing. Those must come row by row.
    #[doc(hidden)]
    pub fn write_diagram<'a>(
        &self,
        new: impl Iterator<Item = (Square, &'a Cell)>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let (mut printer, shape) = (Printer::default(), self.shape());
        if !shape.is_rectangle() {
            writeln!(out, "shape {shape}")?;
        }

        for (square, cell) in self.cells(new) {
            if shape.has_hexagons() {
                let gap = if square.x == 0 { self.columns() - shape.row_len(square.y) } else { 1 };
                write!(out, "{:1$}", "", gap as usize)?;
            } else if let Some(layer) =
                (square.x == 0 && square.y == 0).then(|| square.layer_name()).flatten()
            {
                writeln!(out, "layer {layer}")?;
            }
            printer.note_target(self, square, &cell);
            let wall = self.clue(square).map_or('#', |number| printer.clue(number));
            write_symbol(printer.symbol(&cell, wall), out)?;
            if square.column() == shape.row_len(square.y) {
                out.write_all(b"\n")?;
            }
        }
        printer.notes(self).try_for_each(|note| writeln!(out, "{note}"))
    }

    /// The same for the FEN.
    #[doc(hidden)]
    pub fn write_fen<'a>(
        &self,
        new: impl Iterator<Item = (Square, &'a Cell)>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let (mut printer, mut run) = (Printer::default(), 0);
        for (square, cell) in self.cells(new) {
            printer.note_target(self, square, &cell);
            let (is_open, ends_rank) = (*cell == Cell::Open, square.column() == self.columns());
            run += u64::from(is_open);
            if run > 0 && (ends_rank || !is_open) {
                write!(out, "{}", std::mem::take(&mut run))?;
            }
            if !is_open {
                write_symbol(printer.symbol(&cell, '*'), out)?;
            }
            // A lone rank keeps its slash, or `5` would read as a size.
            if ends_rank && (square.row() < self.rows() || self.rows() == 1) {
                out.write_all(b"/")?;
            }
        }

        // A digit is a run of open squares here, so clues are drawn as walls.
        let clues =
            self.clues().map(|(square, number)| format!(" {}={number}", self.square_name(square)));
        let clues = self.has_clues().then(|| format!("clues{}", clues.collect::<String>()));
        printer.notes(self).chain(clues).try_for_each(|note| write!(out, " {note};"))?;
        writeln!(out)
    }
}

fn write_symbol(symbol: char, out: &mut impl Write) -> io::Result<()> {
    out.write_all(symbol.encode_utf8(&mut [0; 4]).as_bytes())
}
