//! What people write around a diagram: a title, its size, a frame, file letters and rank numbers.
//!
//! A line is taken off only when it can't be a row, so that nothing is silently misread.

use super::grid_text::{is_delimiter, is_separator, row, words};
use super::legend::{EMPTY_CELL, Legend};
use crate::error::{Error, Result};
use crate::square::Square;

/// The rows of a diagram, without their margins.
pub(super) fn strip<'a>(
    text: &str,
    mut lines: Vec<&'a str>,
    legend: &Legend,
) -> Result<Vec<&'a str>> {
    lines.retain(|line| !is_frame(line, legend));
    let footer = lines.pop_if(|line| label_count(line, legend).is_some());
    let width = lines.last().map_or(0, |line| width_of(line, legend));
    let is_heading = |line: &&&str| {
        is_title(line, width, legend)
            || label_count(line, legend).is_some()
            || stated_size(line, width, legend).is_some()
    };
    let heading = lines.iter().take(lines.len().saturating_sub(1)).take_while(is_heading).count();
    let mut rows = lines.split_off(heading);
    strip_rank_numbers(&mut rows, legend, false);
    strip_rank_numbers(&mut rows, legend, true);

    let height = rows.len() as u64;
    let width = rows.first().map_or(0, |line| row(line, legend).len()) as u64;
    for line in lines.into_iter().chain(footer) {
        let labels = label_count(line, legend);
        if labels == Some(width) || is_title(line, width as usize, legend) {
            continue;
        }
        let message = match (stated_size(line, 0, legend), labels) {
            (Some(size), _) if size == (height, width) => continue,
            (Some((rows, columns)), _) => format!("this line says {rows}x{columns}"),
            (None, labels) => format!("this line names {} columns", labels.unwrap_or(0)),
        };
        return Err(Error::new(format!("{message}, but the diagram is {height}x{width}"))
            .with_help("a size is rows, then columns; if these are squares, give a --legend")
            .at_part(text, line));
    }
    Ok(rows)
}

fn is_meaningful(word: &str, legend: &Legend) -> bool {
    word.chars().all(|c| legend.meaning(c).is_some())
}

/// The squares on a line, not counting digits that have no meaning.
fn width_of(line: &str, legend: &Legend) -> usize {
    let is_square = |c: char| !c.is_ascii_digit() || legend.names(c);
    row(line, legend).iter().filter(|symbol| is_square(symbol.0)).count()
}

/// A ruled line, a spreadsheet's empty row, or its `sep=` hint.
fn is_frame(line: &str, legend: &Legend) -> bool {
    let is_rule = |c: char| ("+-=".contains(c) || ('─'..='╿').contains(&c)) && !legend.names(c);
    let is_ruled = line.chars().all(|c| is_rule(c) || is_separator(c, legend))
        && (line.contains(['+', '─', '═']) || line.contains("---") || !line.contains(is_rule));
    let is_empty_row = legend.names(EMPTY_CELL) && !line.contains(is_rule);
    (is_ruled && !is_empty_row) || line.trim_start_matches('"').starts_with("sep=")
}

/// How many columns the line names, if it reads `a b c ...` or `1 2 3 ...`.
fn label_count(line: &str, legend: &Legend) -> Option<u64> {
    let first = words(line, legend).next()?.chars().next()?;
    if !matches!(first, 'a' | 'A' | '0' | '1')
        || words(line, legend).all(|w| is_meaningful(w, legend))
    {
        return None;
    }
    let joined: String = words(line, legend).collect::<String>().to_ascii_lowercase();
    let label = |x: u32| match first {
        '0' => x.to_string(),
        '1' => (x + 1).to_string(),
        _ => Square { y: 0, x }.file(),
    };
    let (mut rest, mut count) = (joined.as_str(), 0);
    while !rest.is_empty() {
        rest = rest.strip_prefix(&label(count))?;
        count += 1;
    }
    // A lone `A` is far more often a piece, and `0` or `01` a row, than the name of a column.
    (count > 2 || first == 'a' || (count == 2 && first == '1')).then_some(count.into())
}

/// The rows and columns on a line of one or two numbers, unless it is a row `width` squares wide.
fn stated_size(line: &str, width: usize, legend: &Legend) -> Option<(u64, u64)> {
    let numbers = words(line, legend).take(3).map(|word| word.parse().ok().filter(|&n| n > 0));
    let numbers: Vec<u64> = numbers.collect::<Option<_>>()?;
    let is_row = words(line, legend).all(|word| is_meaningful(word, legend))
        && row(line, legend).len() == width;
    match numbers[..] {
        _ if is_row => None,
        [side] => Some((side, side)),
        [rows, columns] => Some((rows, columns)),
        _ => None,
    }
}

/// A line with a real word in it. One as wide as the board must look all the more like prose.
fn is_title(line: &str, width: usize, legend: &Legend) -> bool {
    let strangers = |word: &str| {
        let letters = word.chars().filter(|&c| c.is_alphabetic() && legend.meaning(c).is_none());
        let mut letters: Vec<char> = letters.take(64).collect();
        letters.sort_unstable();
        letters.dedup();
        letters.len()
    };
    let is_word = |word: &&str| {
        word.trim_matches(|c: char| !c.is_alphabetic()).chars().all(|c| c != '.' && c != '#')
    };
    let Some(most) = words(line, legend).filter(is_word).map(strangers).max() else { return false };
    if row(line, legend).len() != width {
        return most >= 2;
    }
    let is_capitalised = line.trim_start_matches(|c: char| !c.is_alphabetic());
    let is_capitalised = is_capitalised.starts_with(char::is_uppercase)
        && is_capitalised.chars().nth(1).is_some_and(char::is_lowercase);
    most >= 3 && (is_capitalised || words(line, legend).nth(1).is_some())
}

/// Takes off numbers that count the rows, up or down, at the start or the end of every row.
fn strip_rank_numbers(rows: &mut [&str], legend: &Legend, at_end: bool) {
    let mut numbers = Vec::new();
    let mut stripped = Vec::new();
    let mut all_meaningful = true;
    for line in rows.iter() {
        let is_digit = |c: char| c.is_ascii_digit();
        let is_space = |c: char| is_separator(c, legend) && !is_delimiter(c, legend);
        let is_gap = |c: char| is_separator(c, legend);
        let (digits, rest) = if at_end {
            let line = line.trim_end_matches(is_gap);
            let rest = line.trim_end_matches(is_digit);
            let cells = rest.trim_end_matches(is_space);
            (&line[rest.len()..], cells.strip_suffix(is_gap).unwrap_or(cells))
        } else {
            let line = line.trim_start_matches(is_gap);
            let rest = line.trim_start_matches(is_digit);
            let cells = rest.trim_start_matches(is_space);
            (&line[..line.len() - rest.len()], cells.strip_prefix(is_gap).unwrap_or(cells))
        };
        let Ok(number) = digits.parse::<usize>() else { return };
        all_meaningful &= is_meaningful(digits, legend);
        numbers.push(number);
        stripped.push(rest);
    }
    let count = rows.len();
    let numbers = || numbers.iter().copied();
    let counts_rows = numbers().eq(1..=count)
        || numbers().eq((1..=count).rev())
        || (count > 2 && numbers().eq(0..count));
    if counts_rows && !all_meaningful && stripped.iter().all(|rest| !rest.is_empty()) {
        rows.copy_from_slice(&stripped);
    }
}
