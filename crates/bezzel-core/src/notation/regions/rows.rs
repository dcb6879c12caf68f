//! The rows of a grid of regions, and the labels in each.
//!
//! Any character can be a label, so no line can be told for a title: every line but a size is a row.

use crate::error::{Error, Result, shorten};
use crate::limits;
use crate::notation::brackets::{self, Row};
use crate::notation::diagram::{fields, is_markdown_rule, without_markup};
use crate::notation::symbols::BARS;
use crate::notation::text::{layer_height, lines, stated_size, two_readings};
use crate::notation::{address, foreign};

/// At least one, and how many are in each layer, if blank lines make layers.
type Grid<'a> = (Vec<Row<'a>>, Option<usize>);

pub(super) fn read(text: &str) -> Result<Grid<'_>> {
    foreign::refusal(text).map_or(Ok(()), Err)?;
    let is_frame = |line: &str| {
        let line = line.trim();
        let is_ruled = line.starts_with("+-") && line.chars().all(|c| "+-".contains(c));
        line.starts_with("```") || line.starts_with("sep=") || is_ruled || is_markdown_rule(line)
    };
    let lines: Vec<&str> = lines(text).filter(|line| !is_frame(line)).collect();
    let filled: Vec<usize> = (0..lines.len()).filter(|&at| !is_blank(lines[at])).collect();
    if filled.is_empty() {
        return Err(Error::new("there are no regions here")
            .with_help("write a line for each row, such as `AABB`"));
    }
    let (first, lines) = (lines[filled[0]], &lines[filled[0]..=filled[filled.len() - 1]]);
    if address::is_address(first) {
        let error = Error::new("this is an address, and bezzel never goes online");
        return Err(error
            .with_help("write the regions out, with a line for each row")
            .at_part(text, first));
    }

    let below = lines.iter().skip(1).position(|line| !is_blank(line)).map(|gap| &lines[gap + 1..]);
    let sized = stated_size(first.split(is_separator)).zip(below).and_then(|(size, below)| {
        grid(text, below)
            .ok()
            .and_then(|(rows, height)| height.is_none().then_some(rows))
            .filter(|rows| rows.len() == size.0 && rows.iter().all(|row| row.1.len() == size.1))
    });
    let whole = grid(text, lines);
    let Some(rows) = sized else { return whole };
    let (height, width) = (rows.len(), rows[0].1.len());
    if whole.is_ok_and(|(whole, _)| whole.iter().all(|row| row.1.len() == whole[0].1.len()))
        && width <= 2
    {
        return Err(two_readings(
            &format!("{}x{width}", height + 1),
            &format!("{height}x{width} below its size"),
        )
        .with_help("take the size out, or give the regions other labels")
        .at_part(text, first));
    }
    Ok((rows, None))
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;".contains(character)
}

fn is_blank(line: &str) -> bool {
    line.chars().all(is_separator)
}

/// The rows in `lines`, which are slices of `text`. The first and the last are not blank.
fn grid<'a>(text: &'a str, lines: &[&'a str]) -> Result<Grid<'a>> {
    let list = brackets::list(text, lines, |_| false);
    let (mut rows, height) = list
        .map_or_else(|| split_lines(text, lines), |list| Ok((brackets::rows(text, list)?, None)))?;
    // Quotes or commas may stand around whole rows.
    if rows.iter().all(|row| row.1.len() == 1) {
        for (_, labels) in &mut rows {
            if labels[0].len() > 1 && labels[0].contains(['[', ']', '{', '}', '"', '\'']) {
                let error = Error::new(
                    "a bracket or a quote in this row could be a label, or part of a list",
                );
                return Err(error
                    .with_help("a list in brackets must be whole")
                    .at_part(text, labels[0]));
            }
            *labels = characters(labels[0]);
        }
    }
    let squares = rows.iter().map(|row| row.1.len() as u128).sum::<u128>();
    limits::check("a grid of regions", squares, limits::SEARCH_SQUARES, "squares")
        .map(|()| (rows, height))
}

fn split_lines<'a>(text: &str, lines: &[&'a str]) -> Result<Grid<'a>> {
    let filled: Vec<usize> = (0..lines.len()).filter(|&at| !is_blank(lines[at])).collect();
    let split = splitter(text, &filled.iter().map(|&at| lines[at]).collect::<Vec<_>>())?;

    let (mut rows, mut squares) = (Vec::<Row>::new(), 0);
    for line in filled.iter().map(|&at| lines[at]) {
        let mut labels = split(line);
        // A spreadsheet may save more columns than were filled in.
        labels.truncate(
            labels.iter().rposition(|label| !label.is_empty()).map_or(1, |last| last + 1),
        );
        squares += labels.len() as u128;
        limits::check("a grid of regions", squares, limits::SEARCH_SQUARES, "squares")?;
        rows.push((line, labels));
    }

    // Unless the rows make a square, a gap may stand below a title, or between two grids. Line ends
    // that were converted twice leave one after every row.
    let mut gaps = filled.windows(2).filter(|pair| pair[1] > pair[0] + 1);
    let is_harmless = rows.len() == rows[0].1.len() || gaps.clone().count() + 1 == rows.len();
    let height = layer_height(&filled).filter(|_| !is_harmless);
    match gaps.next().filter(|_| !is_harmless && height.is_none()) {
        Some(pair) => Err(Error::new("a blank line stands above this row")
            .with_help("the file holds one grid, with no title")
            .at_part(text, lines[pair[1]])),
        None => Ok((rows, height)),
    }
}

/// Each character but white space, with the marks that only modify it.
fn characters(line: &str) -> Vec<&str> {
    let starts = line
        .char_indices()
        .filter(|&(_, c)| !c.is_whitespace() && !matches!(c, '\u{fe0e}' | '\u{fe0f}'));
    starts
        .map(|(at, c)| &line[at..at + c.len_utf8()])
        .take(limits::SEARCH_SQUARES as usize + 1)
        .collect()
}

/// Without the single quotes of source code.
fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .and_then(|rest| rest.strip_suffix('\''))
        .filter(|inner| !inner.is_empty())
        .unwrap_or(cell)
}

type Splitter = Box<dyn for<'a> Fn(&'a str) -> Vec<&'a str>>;

/// How the lines part their labels.
fn splitter(text: &str, lines: &[&str]) -> Result<Splitter> {
    let is_used = |marks: &[char]| lines.iter().any(|line| line.trim().contains(marks));
    if is_used(&BARS) {
        return Ok(Box::new(|line| {
            let inner = line.trim();
            let inner = inner.strip_prefix(BARS).unwrap_or(inner);
            inner
                .strip_suffix(BARS)
                .unwrap_or(inner)
                .split(BARS)
                .map(|cell| without_markup(cell.trim()))
                .collect()
        }));
    }

    if let Some(delimiter) = b",;\t".iter().copied().find(|&mark| is_used(&[mark.into()])) {
        let trim = |c: char| c.is_whitespace() || c == '"';
        return Ok(Box::new(move |line| {
            fields(line, delimiter)
                .into_iter()
                .map(|cell| unquoted(cell.trim_matches(trim)))
                .collect()
        }));
    }

    let words = || lines.iter().flat_map(|line| line.split_whitespace());
    let long = words().find(|word| characters(word).len() > 1);
    let (Some(long), true) = (long, is_used(&[' ', '\u{a0}'])) else {
        return Ok(Box::new(|line| characters(unquoted(line.trim().trim_matches('"')))));
    };

    // Words of one length may as well be blocks of squares, as a sudoku is written.
    let (count, length) = (lines[0].split_whitespace().count(), characters(lines[0]).len());
    let are_blocks = lines.iter().all(|line| {
        line.split_whitespace().map(str::len).eq(lines[0].split_whitespace().map(str::len))
    });
    if are_blocks && count != lines.len() {
        let shown = shorten(long);
        let as_label = format!("{}x{count}, where `{shown}` is one label", lines.len());
        return Err(two_readings(
            &as_label,
            &format!("{}x{length}, where it is several", lines.len()),
        )
        .with_help("part the labels by commas, or take the spaces out")
        .at_part(text, long));
    }
    Ok(Box::new(|line| line.split_whitespace().collect()))
}
