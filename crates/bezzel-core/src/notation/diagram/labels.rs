//! The file letters or column numbers of a diagram, and its rank numbers.

use super::layout::{Line, without_markup};
use crate::board::square::Square;
use crate::error::{Error, Result};
use crate::notation::legend::Legend;
use crate::notation::symbols::{is_meaningful, is_padding, words};

/// A line that names the columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Files {
    pub count: usize,
    pub are_letters: bool,
    /// As Black sees them: `h g f ...`.
    pub are_reversed: bool,
}

impl Files {
    /// The labels on a line that reads `a b c ...`, `... c b a`, `1 2 3 ...` or `0 1 2 ...`.
    pub fn read(line: &str, legend: &Legend) -> Option<Self> {
        let labels = || words(line, legend).map(without_markup);
        let first = labels().next()?.chars().next().filter(char::is_ascii_alphanumeric)?;
        let joined = labels().collect::<String>().to_ascii_lowercase();
        let are_reversed = first.is_ascii_alphabetic() && !joined.starts_with('a');
        let joined = if are_reversed { joined.chars().rev().collect() } else { joined };
        let label = |x: u32| match first {
            '0' => x.to_string(),
            '1'..='9' => (x + 1).to_string(),
            _ => Square::plane(0, x).file(),
        };
        let (mut rest, mut count) = (joined.as_str(), 0);
        while !rest.is_empty() {
            rest = rest.strip_prefix(&label(count))?;
            count += 1;
        }
        Some(Self { count: count as usize, are_letters: first.is_ascii_alphabetic(), are_reversed })
    }

    /// Whether the line is labels even where no rank numbers stand beside the rows. `A B` and `ab`
    /// may as well be fairy pieces that lack their legend.
    pub fn are_unmistakable(self, line: &str, legend: &Legend) -> bool {
        let is_pair = words(line, legend).eq(["a", "b"]) || words(line, legend).eq(["1", "2"]);
        (self.count > 2 || is_pair) && !words(line, legend).all(|word| is_meaningful(word, legend))
    }
}

/// The number of the top row, and that of the bottom row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Ranks {
    pub top: usize,
    pub bottom: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
}

/// A number at one end of a line.
pub(super) struct Number<'a> {
    value: usize,
    pub digits: &'a str,
    /// How many empty cells stand between it and the end.
    depth: usize,
    /// What else its cell holds.
    rest: &'a str,
}

impl Side {
    pub fn number<'a>(self, line: &Line<'a>, legend: &Legend) -> Option<Number<'a>> {
        let (is_digit, pads) = (|c: char| c.is_ascii_digit(), |c| is_padding(c, legend));
        let mut cells = line.cells.iter();
        let (depth, digits, rest) = if self == Self::Left {
            let (depth, cell) = cells.enumerate().find(|pair| !pair.1.is_empty())?;
            let rest = cell.trim_start_matches(is_digit);
            (depth, &cell[..cell.len() - rest.len()], rest)
        } else {
            let at = cells.rposition(|cell| !cell.is_empty())?;
            let rest = line.cells[at].trim_end_matches(is_digit);
            (line.cells.len() - 1 - at, &line.cells[at][rest.len()..], rest)
        };
        Some(Number { value: digits.parse().ok()?, digits, depth, rest: rest.trim_matches(pads) })
    }

    /// Takes off the numbers at this side, if they count the rows. Empty rows above the first number
    /// and below the last go too.
    pub fn take_ranks(
        self,
        text: &str,
        rows: &mut Vec<Line>,
        legend: &Legend,
    ) -> Result<Option<Ranks>> {
        let first = rows.iter().position(|row| !row.is_empty()).unwrap_or(0);
        let end = rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
        let numbered = &rows[first..end];
        let numbers = numbered.iter().map(|row| self.number(row, legend));
        let Some(numbers) = numbers.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
        else {
            return Ok(None);
        };

        let leaves_a_row = |(number, row): (&Number, &Line)| {
            number.depth == numbers[0].depth
                && (!number.rest.is_empty() || row.cells.len() > number.depth + 1)
        };
        if numbers.iter().all(|number| is_meaningful(number.digits, legend))
            || !numbers.iter().zip(numbered).all(leaves_a_row)
        {
            return Ok(None);
        }

        let Some(ranks) = count_of_rows(text, &numbers)? else { return Ok(None) };
        rows.truncate(end);
        rows.drain(..first);
        for (row, Number { depth, rest, .. }) in rows.iter_mut().zip(numbers) {
            let length = row.cells.len();
            let cut = if self == Self::Left { 0..depth + 1 } else { length - 1 - depth..length };
            row.cells.splice(cut, Some(rest).filter(|rest| !rest.is_empty()));
        }
        Ok(Some(ranks))
    }
}

/// `None` for numbers in no order, which may be squares that lack their legend.
fn count_of_rows(text: &str, numbers: &[Number]) -> Result<Option<Ranks>> {
    let (top, bottom) = (numbers[0].value, numbers[numbers.len() - 1].value);
    let is_sorted = |pair: &[Number]| pair[0].value.cmp(&pair[1].value) == top.cmp(&bottom);
    if (top == bottom && numbers.len() > 1) || !numbers.windows(2).all(is_sorted) {
        return Ok(None);
    }
    let gap = numbers.windows(2).find(|pair| pair[0].value.abs_diff(pair[1].value) > 1);
    let (message, place) = match (gap, top.min(bottom)) {
        (None, 1) => return Ok(Some(Ranks { top, bottom })),
        _ if numbers.len() <= 2 => return Ok(None),
        (None, 0) => return Ok(Some(Ranks { top, bottom })),
        (Some(pair), _) => {
            (format!("the row numbers skip from {} to {}", pair[0].value, pair[1].value), &pair[1])
        }
        (None, _) => (format!("the rows are numbered from {top} to {bottom}"), &numbers[0]),
    };
    Err(Error::new(message)
        .with_help("is a row missing? The numbers count every row, from 1")
        .at_part(text, place.digits))
}
