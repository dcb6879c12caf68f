//! Diagrams: a line of text for each row.

use fixedbitset::FixedBitSet;

use super::grid_text::{row, symbols};
use super::legend::{EMPTY_CELL, Legend, Meaning, Notes};
use super::{lines, margins};
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::limits;
use crate::square::Square;
use crate::square_set::SquareSet;

const HOLE: u8 = 1;
const WALL: u8 = 2;
/// A byte that is not open ground, a hole or a wall.
const OTHER: u8 = 4;

pub(super) fn read(text: &str, given: &Legend) -> Result<Board> {
    let mut notes = Notes::default();
    let mut body = Vec::new();
    for line in lines(text) {
        if !notes.read(text, line)? {
            body.push(line);
        }
    }
    notes.legend.extend(given);
    let legend = &notes.legend;

    let rows = margins::strip(text, body, legend)?;
    let Some(first) = rows.first() else {
        return Err(Error::new("there is no board here").with_help("give a diagram, FEN or JSON"));
    };
    check_empty_cells(text, &rows, legend)?;
    let (height, width) = (rows.len(), row(first, legend).len());
    let mut board = Board::new(height as u64, width as u64)?;
    board.set_topology(notes.topology);
    // Each square takes a byte at least, so a ragged text can't make us allocate more than it holds.
    let area = height.saturating_mul(width).min(text.len() + height);
    limits::check("a diagram", area as u128, limits::BITMAP_SQUARES, "squares")?;

    let mut terrain = Terrain::new(area, legend);
    for (y, line) in rows.iter().enumerate() {
        if terrain.read_plain_row(line.trim().as_bytes(), y * width, width) {
            continue;
        }
        let symbols = row(line, legend);
        if let Some(&(character, part)) = symbols.iter().find(|s| legend.meaning(s.0).is_none()) {
            let error =
                if character == EMPTY_CELL { empty_cell() } else { Legend::unknown(character) };
            return Err(error.at_part(text, part));
        }
        if symbols.len() != width {
            let message =
                format!("row {} has {} squares, but the first has {width}", y + 1, symbols.len());
            return Err(Error::new(message)
                .with_help("every row needs the same length: `.` is an open square, `_` a hole")
                .at_part(text, line));
        }
        for (x, (character, part)) in symbols.into_iter().enumerate() {
            match legend.meaning(character) {
                Some(Meaning::Cell(Cell::Hole)) => terrain.mark(HOLE, y * width + x),
                Some(Meaning::Cell(Cell::Wall)) => terrain.mark(WALL, y * width + x),
                Some(meaning) => meaning
                    .apply(&mut board, Square { y: y as u32, x: x as u32 })
                    .map_err(|error| error.at_part(text, part))?,
                None => {}
            }
        }
    }
    let set = |words: Vec<usize>| {
        let bits = FixedBitSet::with_capacity_and_blocks(area, words);
        SquareSet::from_bitmap(height as u64, width as u64, bits)
    };
    (board.holes, board.walls) = (set(terrain.holes), set(terrain.walls));
    Ok(board)
}

fn empty_cell() -> Error {
    Error::new("this cell is empty, which could mean an open square, a hole or nothing")
        .with_help("write `.` in it, or say what it is with --legend 'empty=open'")
}

/// Empty cells at the ends of rows are a margin only if the rows line up, and open squares are marked.
fn check_empty_cells(text: &str, rows: &[&str], legend: &Legend) -> Result<()> {
    let has_cells = |line: &&str| [',', ';', '\t', '|'].iter().any(|&c| line.contains(c));
    if legend.names(EMPTY_CELL) || !rows.iter().any(has_cells) {
        return Ok(());
    }
    let is_open = |c: char| legend.meaning(c) == Some(&Meaning::Cell(Cell::Open));
    let marks_open_squares = rows.iter().any(|line| line.contains(is_open));
    let indent =
        |line: &str| symbols(line, legend).iter().take_while(|s| s.0 == EMPTY_CELL).count();
    let margin = rows.iter().map(|line| indent(line)).min().unwrap_or(0);
    for line in rows {
        let is_spreadsheet = line.contains([',', ';']);
        let doubtful = indent(line) > margin || (is_spreadsheet && !marks_open_squares);
        let empty = symbols(line, legend).into_iter().find(|symbol| symbol.0 == EMPTY_CELL);
        if let (true, Some((_, part))) = (doubtful, empty) {
            return Err(empty_cell().at_part(text, part));
        }
    }
    Ok(())
}

/// The holes and walls of a diagram, as bits.
struct Terrain {
    holes: Vec<usize>,
    walls: Vec<usize>,
    class_of_byte: [u8; 256],
}

impl Terrain {
    const WORD: usize = usize::BITS as usize;

    fn new(area: usize, legend: &Legend) -> Self {
        let class_of_byte = std::array::from_fn(|byte| {
            match legend.meaning(char::from(byte as u8)).filter(|_| byte < 128) {
                Some(Meaning::Cell(Cell::Open)) => 0,
                Some(Meaning::Cell(Cell::Hole)) => HOLE,
                Some(Meaning::Cell(Cell::Wall)) => WALL,
                _ => OTHER,
            }
        });
        let words = vec![0; area / Self::WORD + 2];
        Self { holes: words.clone(), walls: words, class_of_byte }
    }

    fn mark(&mut self, class: u8, index: usize) {
        let words = if class == HOLE { &mut self.holes } else { &mut self.walls };
        words[index / Self::WORD] |= 1 << (index % Self::WORD);
    }

    /// Reads a row of nothing but terrain, as nearly all rows of a large board are.
    fn read_plain_row(&mut self, bytes: &[u8], start: usize, width: usize) -> bool {
        let class = |byte: &u8| self.class_of_byte[usize::from(*byte)];
        if bytes.len() != width || bytes.iter().map(class).fold(0, |a, b| a | b) & OTHER != 0 {
            return false;
        }
        for (at, chunk) in (start..).step_by(Self::WORD).zip(bytes.chunks(Self::WORD)) {
            let (mut hole_bits, mut wall_bits) = (0usize, 0usize);
            for class in chunk.iter().rev().map(class) {
                hole_bits = hole_bits << 1 | usize::from(class & HOLE);
                wall_bits = wall_bits << 1 | usize::from(class / WALL);
            }
            for (words, bits) in [(&mut self.holes, hole_bits), (&mut self.walls, wall_bits)] {
                let bits = (bits as u128) << (at % Self::WORD);
                words[at / Self::WORD] |= bits as usize;
                words[at / Self::WORD + 1] |= (bits >> Self::WORD) as usize;
            }
        }
        true
    }
}
