//! Diagrams of hexagons and of boxes. Their `shape` line gives the length of each row, so spaces and blank lines say nothing.

use super::terrain::Terrain;
use crate::board::shape::Shape;
use crate::board::square::Square;
use crate::board::{Board, Cell};
use crate::english::counted;
use crate::error::{Error, Result};
use crate::notation::legend::{Legend, Meaning};
use crate::notation::prose::has_word;
use crate::notation::symbols::is_separator;
use crate::notation::text::skipped;

/// Whether a line of such a diagram is one of its rows, and not blank, a title or the heading of a layer.
pub(in crate::notation) fn is_row(line: &str, legend: &Legend) -> bool {
    !line.chars().all(|c| is_separator(c, legend))
        && heading(line).is_none()
        && !has_word(line, legend)
}

/// The numbers of `layer 2` or `layer 1,3`.
fn heading(line: &str) -> Option<&str> {
    let (word, numbers) = line.trim().trim_end_matches([',', ';', ':']).split_once(' ')?;
    word.eq_ignore_ascii_case("layer").then_some(numbers.trim())
}

/// Fills an empty board, whose shape the `words` name. They and `lines` are slices of `text`.
pub(super) fn read(
    text: &str,
    mut board: Board,
    words: &str,
    lines: &[&str],
    legend: &Legend,
    notes: &mut Vec<Error>,
) -> Result<Board> {
    let shape = board.shape();
    // Each cell takes a byte, so a short text can't make us allocate more than it holds.
    let mut terrain = Terrain::new((shape.area() as usize).min(text.len()), legend);
    let (mut rows, mut start) = (shape.rows().peekable(), 0);
    let (mut titles, mut follows_gap) = (Vec::new(), false);

    for &line in lines {
        let refusal = |message: String| Error::new(message).at_part(text, line);
        if let Some(numbers) = heading(line) {
            let next = rows.peek().filter(|row| row.0.y == 0).and_then(|row| row.0.layer_name());
            if next.as_deref() != Some(numbers) {
                return Err(refusal(match next {
                    Some(next) => format!("the next layer of {shape} is {next}"),
                    None => format!("no layer of {shape} begins here"),
                }));
            }
            continue;
        } else if !is_row(line, legend) {
            titles.extend(has_word(line, legend).then_some(line));
            follows_gap = true;
            continue;
        }

        let (first, len) =
            rows.next().ok_or_else(|| refusal(format!("this is one row more than {shape} has")))?;
        if std::mem::take(&mut follows_gap) && first.y > 0 && shape.layers() > 1 {
            let height = counted(board.rows(), "row");
            return Err(refusal(format!(
                "a gap stands above this row, but each layer of {shape} has {height}"
            )));
        }
        if !terrain.read_plain_row(line.as_bytes(), start, len as usize) {
            read_row(text, line, (first, len), legend, &mut board, &mut terrain)?;
        }
        start += len as usize;
    }

    if let Some((first, _)) = rows.next() {
        let message = format!("the diagram ends before the cell {} of this shape", first.numbers());
        return Err(Error::new(message).at_part(text, words));
    }
    notes.extend(skipped(text, titles.into_iter()));
    terrain.lay_on(&mut board);
    Ok(board)
}

fn read_row(
    text: &str,
    line: &str,
    (first, len): (Square, u64),
    legend: &Legend,
    board: &mut Board,
    terrain: &mut Terrain,
) -> Result<()> {
    let (shape, symbols) =
        (board.shape(), line.char_indices().filter(|symbol| !is_separator(symbol.1, legend)));
    let found = symbols.clone().count();
    if found as u64 != len {
        let message = format!(
            "row {} of {shape} has {}, and this has {found}",
            first.row(),
            counted(len, "cell")
        );
        return Err(Error::new(message)
            .with_help("write one character for each cell, and no coordinates")
            .at_part(text, line));
    }

    for ((at, symbol), x) in symbols.zip(0..) {
        let (square, placed) = (Square { x, ..first }, |error: Error| {
            error.at_part(text, &line[at..at + symbol.len_utf8()])
        });
        // A cell here has more neighbours than a square, so its clue may be higher.
        let clue = symbol
            .to_digit(10)
            .filter(|_| legend.has_clues())
            .map(|number| Meaning::Clue(number as u8));
        match legend
            .meaning(symbol)
            .or(clue.as_ref())
            .ok_or_else(|| placed(legend.unknown(symbol)))?
        {
            Meaning::Cell(cell @ (Cell::Hole | Cell::Wall)) => {
                terrain.mark(cell, shape.index(square) as usize)
            }
            meaning => {
                if matches!(meaning, Meaning::Clue(_)) {
                    terrain.mark(&Cell::Wall, shape.index(square) as usize);
                }
                meaning.apply(board, square).map_err(placed)?
            }
        }
    }
    Ok(())
}

/// The triangle or the hexagon that these lines would show, if they said so.
pub(super) fn suggested(lines: &[&str], legend: &Legend) -> Option<Shape> {
    let rows = lines.iter().filter(|line| is_row(line, legend));
    let lengths: Vec<usize> =
        rows.map(|row| row.chars().filter(|&c| !is_separator(c, legend)).count()).collect();
    Shape::with_rows(lengths.into_iter()).filter(|shape| shape.height() > 2)
}
