//! Diagrams: a line of text for each row.
//!
//! The layout is decided first, then which lines are rows, then what makes a square. Where a text
//! has two readings that differ, it is refused with both.

mod body;
mod cells;
mod labels;
mod layout;
mod margins;
pub(super) mod shaped;
mod spacing;
mod squares;
mod terrain;
#[cfg(test)]
mod tests;

use body::Body;
use cells::Unit;
use layout::{Layout, Line};
pub(super) use layout::{fields, is_markdown_rule, without_markup};
use margins::Margin;
use squares::Flips;

use super::legend::Legend;
use super::prose::field;
use super::settings::Settings;
use super::symbols::is_padding;
use super::text::{lines, skipped, two_readings};
use super::{brackets, fen};
use crate::board::square::Square;
use crate::board::{Board, Cell};
use crate::error::{Error, Result};

pub(super) fn read(text: &str, given: &Legend, notes: &mut Vec<Error>) -> Result<Board> {
    let (mut settings, mut others) = (Settings::default(), Vec::new());
    for line in lines(text) {
        if !settings.read(text, line)? {
            others.push(line);
        }
    }
    settings.legend.extend(given);

    let mut board = match settings.shape {
        Some(shape) => {
            let mut board = Board::of_shape(shape.0);
            settings.prepare(&mut board).map_err(|error| error.at_part(text, shape.1))?;
            shaped::read(text, board, shape.1, &others, &settings.legend, notes)?
        }
        None => read_rectangle(text, &others, &mut settings, notes).map_err(|error| {
            match shaped::suggested(&others, &settings.legend) {
                Some(shape) => error.with_help(format!(
                    "if these cells are hexagons, add the line `shape {shape}`"
                )),
                None => error,
            }
        })?,
    };
    settings.mark(text, &mut board)?;
    Ok(board)
}

/// `others` are the lines of `text` that are no settings.
fn read_rectangle(
    text: &str,
    others: &[&str],
    settings: &mut Settings,
    notes: &mut Vec<Error>,
) -> Result<Board> {
    let stated_fen = others.iter().find_map(|line| match field(line, &settings.legend) {
        Some((name, fen)) if name.eq_ignore_ascii_case("fen") && fen.contains('/') => Some(fen),
        _ => None,
    });
    if stated_fen.is_some() {
        settings.legend.add_fen_wall();
    }
    let legend = &settings.legend;

    let (layout, unit, body) = rows(text, others, legend, notes)?;
    let flips = orientation(text, &body, notes)?;
    let mut board = squares::read(text, &body.rows, unit, flips, legend)?;
    settings.prepare(&mut board)?;
    spacing::check_unmarked(text, layout, unit, &body, legend)?;
    spacing::check_marked(text, unit, &body, legend, notes)?;
    spacing::check_blocks(text, &body, board.columns() as usize, notes)?;
    check_size(text, &body, &board)?;
    check_clues(text, &body, &board)?;
    if let Some(stated) = stated_fen {
        check_fen(text, stated, &board, legend)?;
    }
    let prose = body.margins.iter().filter(|(margin, _)| *margin == Margin::Prose);
    let is_unread = |line: &&str| stated_fen.is_none_or(|fen| !line.contains(fen));
    notes.extend(skipped(text, prose.map(|(_, line)| line.text).filter(is_unread)));
    notes.extend(doubtful_mark(text, &body, &board, legend));
    Ok(board)
}

/// At least one row, with nothing but squares in it. `lines` are slices of `text`.
fn rows<'a>(
    text: &'a str,
    lines: &[&'a str],
    legend: &'a Legend,
    notes: &mut Vec<Error>,
) -> Result<(Layout, Unit, Body<'a>)> {
    let nothing = || Error::new("there is no board here").with_help("give a diagram, FEN or JSON");
    let is_filled =
        |line: &&str| !line.is_empty() && (legend.names(' ') || !line.trim_matches(' ').is_empty());
    let first = lines.iter().position(is_filled).ok_or_else(nothing)?;
    let filled = &lines[first..=lines.iter().rposition(is_filled).unwrap_or(first)];
    let line = |text, cells| Line { text, cells, blanks_above: 0 };

    if let Some(list) = brackets::list(text, filled, |c| legend.names(c)) {
        let trim = |cell: &'a str| cell.trim_matches(|c| is_padding(c, legend));
        let rows = brackets::rows(text, list)?
            .into_iter()
            .map(|(row, cells)| line(row, cells.into_iter().map(trim).collect()));
        let (layout, body) = (Layout::Delimited(b','), Body::bare(rows.collect(), legend));
        let unit = Unit::of(text, layout, &body.rows, legend)?;
        cells::check_listed_cells(text, unit, &body, legend)?;
        return Ok((layout, unit, body));
    }

    let layout = Layout::of(text, lines, legend);
    // Where a space is a square, nothing can be told for a margin.
    if layout == Layout::Plain && legend.names(' ') {
        let rows =
            filled.iter().map(|&row| line(row, Vec::from_iter((!row.is_empty()).then_some(row))));
        return Ok((layout, Unit::Character, Body::bare(rows.collect(), legend)));
    }

    let mut body = Body::find(text, layout, layout.split(lines, legend), legend, notes)?;
    if body.rows.is_empty() {
        return Err(nothing());
    }

    let unit = Unit::of(text, layout, &body.rows, legend)?;
    cells::settle_empty_cells(text, unit, &mut body, legend, notes)?;
    if body.rows.is_empty() { Err(nothing()) } else { Ok((layout, unit, body)) }
}

/// A note on a character that other sources use for something else, where the board suggests that this one does.
fn doubtful_mark(text: &str, body: &Body, board: &Board, legend: &Legend) -> Option<Error> {
    let find = |marks: [char; 2]| {
        let cells = body.rows.iter().flat_map(|row| &row.cells);
        cells.flat_map(|cell| cell.matches(|c| marks.contains(&c) && !legend.names(c))).next()
    };

    let is_closed =
        !body.marks_open && board.squares().all(|square| board.cell(square) != Cell::Open);
    let (mark, message, meaning) = if let Some(mark) = is_closed.then(|| find(['_', '#'])).flatten()
    {
        (
            mark,
            format!(
                "no square of this board is open: `{mark}` is a {}",
                if mark == "_" { "hole" } else { "wall" }
            ),
            "open",
        )
    } else {
        let mark = legend.has_clues().then(|| find(['B', 'b'])).flatten()?;
        (mark, format!("a bishop stands among the clues: `{mark}` is not a black square"), "wall")
    };
    Some(
        Error::new(message)
            .with_help(format!("`Legend` '{mark}={meaning}' changes that"))
            .naming(&["Legend"])
            .at_part(text, mark),
    )
}

/// Beside file letters, the square that is labelled a1 is a1, wherever it is drawn.
fn orientation(text: &str, body: &Body, notes: &mut Vec<Error>) -> Result<Flips> {
    let mut letters = body.files().filter(|(files, _)| files.are_letters);
    let Some((files, line)) = letters.next() else { return Ok(Flips::default()) };
    if let Some((_, other)) = letters.find(|(other, _)| other.are_reversed != files.are_reversed) {
        return Err(Error::new("the file letters above and below run opposite ways")
            .at_part(text, other.text));
    }

    let note = match body.ranks {
        None if files.are_reversed => {
            return Err(two_readings("a board seen from Black's side", "one that is mirrored")
                .with_help("number the ranks too")
                .at_part(text, line.text));
        }
        Some(ranks) if ranks.top.min(ranks.bottom) == 0 => {
            "the rows are numbered from 0 here, but ranks count from 1 at the bottom"
        }
        _ => "the board was turned to follow its labels, so that a1 is at the bottom left",
    };

    let rows = body.ranks.is_some_and(|ranks| ranks.top == 1 && ranks.bottom > 1);
    let flips = Flips { rows, columns: files.are_reversed };
    if flips != Flips::default() || body.ranks.is_some_and(|ranks| ranks.top.min(ranks.bottom) == 0)
    {
        notes.push(Error::new(note).at_part(text, line.text));
    }
    Ok(flips)
}

/// The labels and the stated size must agree with the rows.
fn check_size(text: &str, body: &Body, board: &Board) -> Result<()> {
    let (height, width) = (board.rows() as usize, board.columns() as usize);
    let sizes = body.sizes().filter(|(size, _)| *size != (height, width));
    let sizes = sizes.map(|((rows, columns), line)| (format!("says {rows}x{columns}"), line));
    let labels = body.files().filter(|(files, _)| files.count != width);
    let labels = labels.map(|(files, line)| (format!("names {} columns", files.count), line));
    match sizes.chain(labels).next() {
        Some((claim, line)) => {
            Err(Error::new(format!("this line {claim}, but the diagram is {height}x{width}"))
                .with_help("a size is rows, then columns; if these are squares, give a `Legend`")
                .naming(&["Legend"])
                .at_part(text, line.text))
        }
        None => Ok(()),
    }
}

/// On a small board, every rank number could be a clue.
fn check_clues(text: &str, body: &Body, board: &Board) -> Result<()> {
    let (height, last) = (board.rows() as u32, board.columns() as u32 - 1);
    let counts_rows = |x: u32| {
        let clues = || (0..height).map(|y| board.clue(Square::plane(y, x)).map(u32::from));
        clues().eq((1..=height).map(Some)) || clues().eq((1..=height).rev().map(Some))
    };
    if height < 3
        || last == 0
        || body.sizes().next().is_some()
        || !(counts_rows(0) || counts_rows(last))
    {
        return Ok(());
    }
    let as_ranks = format!("{height}x{last} beside row numbers");
    Err(two_readings(&format!("{height}x{}, with a column of clues", last + 1), &as_ranks)
        .with_help(
            "take row numbers out; if they are clues, put the size on a line above, as in `3 4`",
        )
        .at_part(text, body.rows[0].text))
}

/// An engine prints the position twice, and someone may have edited just one of the two.
fn check_fen(text: &str, stated: &str, drawn: &Board, legend: &Legend) -> Result<()> {
    let mut board = fen::read(text, stated, legend, &mut Vec::new())?;
    board.set_topology(drawn.topology());
    let (of_fen, of_diagram) = (board.to_fen()?, drawn.to_fen()?);
    if of_fen == of_diagram {
        return Ok(());
    }
    let shown = |what: &str, fen: &str| format!("the {what}, {}", fen.trim_end());
    Err(two_readings(&shown("diagram", &of_diagram), &shown("FEN", &of_fen))
        .with_help("keep just the one that is right")
        .at_part(text, stated))
}
