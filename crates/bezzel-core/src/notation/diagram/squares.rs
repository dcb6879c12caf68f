//! From rows that hold nothing but squares to a board.

use super::cells::Unit;
use super::layout::Line;
use super::terrain::Terrain;
use crate::board::square::Square;
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::limits;
use crate::notation::legend::{EMPTY_CELL, Legend, Meaning};
use crate::notation::symbols::{symbols, two_letters};

/// Whether the first row is the bottom one, and whether the first column is the rightmost.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Flips {
    pub rows: bool,
    pub columns: bool,
}

pub(super) fn read(
    text: &str,
    rows: &[Line],
    unit: Unit,
    flips: Flips,
    legend: &Legend,
) -> Result<Board> {
    // Editors strip the spaces that end a line.
    let padding = legend.meaning(' ').filter(|_| unit == Unit::Character);
    let measured = if padding.is_some() { rows } else { &rows[..1] };
    let widths =
        measured.iter().map(|row| meanings(text, row, unit, legend).map(|squares| squares.len()));
    let (height, width) =
        (rows.len(), widths.collect::<Result<Vec<_>>>()?.into_iter().max().unwrap_or(0));
    let mut board =
        Board::new(height as u64, width as u64).map_err(|e| e.at_part(text, rows[0].text))?;

    // Unless it is padded, each square takes a byte, so a ragged text can't make us allocate more than it holds.
    let (held, most) = if padding.is_some() {
        (usize::MAX, limits::MATCHING_SQUARES)
    } else {
        (text.len() + height, limits::BITMAP_SQUARES)
    };
    let area = height.saturating_mul(width).min(held);
    limits::check("a diagram", area as u128, most, "squares")?;

    let mut terrain = Terrain::new(area, legend);
    for y in 0..height {
        let number = if flips.rows { height - y } else { y + 1 };
        let row = &rows[number - 1];
        if let ([word], Unit::Character, false) = (&row.cells[..], unit, flips.columns)
            && terrain.read_plain_row(word.as_bytes(), y * width, width)
        {
            continue;
        }

        let mut squares = meanings(text, row, unit, legend)?;
        if let Some(padding) = padding {
            squares.resize(width, (padding, row.text));
        }
        if squares.len() != width {
            let help = if row.blanks_above > 0 {
                "every row needs the same length; if these are several boards, `read_each` takes them in turn"
            } else {
                "every row needs the same length: `.` is an open square, `_` a hole"
            };
            let message =
                format!("row {number} has {} squares, but the first has {width}", squares.len());
            return Err(Error::new(message)
                .with_help(help)
                .naming(&["read_each"])
                .at_part(text, row.text));
        }

        if flips.columns {
            squares.reverse();
        }
        for (x, (meaning, part)) in squares.into_iter().enumerate() {
            match meaning {
                Meaning::Cell(cell @ (Cell::Hole | Cell::Wall)) => {
                    terrain.mark(cell, y * width + x)
                }
                Meaning::Clue(number) => {
                    terrain.mark(&Cell::Wall, y * width + x);
                    let square = Square::plane(y as u32, x as u32);
                    board.set_clue(square, *number).map_err(|error| error.at_part(text, part))?
                }
                _ => meaning
                    .apply(&mut board, Square::plane(y as u32, x as u32))
                    .map_err(|error| error.at_part(text, part))?,
            }
        }
    }

    terrain.lay_on(&mut board);
    Ok(board)
}

/// Each square of a row, and the text that stands for it.
fn meanings<'a, 'l>(
    text: &str,
    row: &Line<'a>,
    unit: Unit,
    legend: &'l Legend,
) -> Result<Vec<(&'l Meaning, &'a str)>> {
    const OPEN: &Meaning = &Meaning::Cell(Cell::Open);
    let mut squares = Vec::new();
    for &cell in &row.cells {
        if cell.is_empty() {
            squares.push((legend.meaning(EMPTY_CELL).unwrap_or(OPEN), cell));
        } else if let Some(letter) = two_letters(cell).filter(|_| unit == Unit::Cell) {
            squares.extend(legend.meaning(letter).map(|meaning| (meaning, cell)));
        } else {
            for (symbol, part) in symbols(cell, legend) {
                let unknown = || legend.unknown(symbol).at_part(text, part);
                squares.push((legend.meaning(symbol).ok_or_else(unknown)?, part));
            }
        }
    }
    Ok(squares)
}
