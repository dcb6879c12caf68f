//! A grid with a whole number for each square.

use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::brackets::{self, Row};
use super::diagram::{fields, is_markdown_rule};
use super::foreign;
use super::text::{layer_height, lines, stated_size, two_readings};
use crate::board::Board;
use crate::board::shape::Shape;
use crate::board::square::Square;
use crate::english::counted;
use crate::error::{Error, ErrorKind, Result, shorten};
use crate::limits;

const FORM: &str =
    "write a line for each row, with a whole number for each square, holes and walls too";

/// What a new piece is worth on each square: a whole number, from -10^9 to 10^9.
///
/// As text it is a line for each row, with spaces, commas, semicolons, tabs or bars between the numbers.
/// The rows may also be lists in brackets, or follow a line with their size. The layers of a box follow each other.
///
/// ```
/// use bezzel_core::{Board, Options, Question, solve};
///
/// let mut question = Question::pack("knight")?;
/// question.weights = Some("1 2 3\n4 5 6\n7 8 9".parse()?);
/// assert_eq!(solve(&question, &Board::new(3, 3)?, &Options::default())?.score(), Some(29));
/// # Ok::<(), bezzel_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<Vec<i64>>")]
pub struct Weights {
    /// The grid's own, until a question is settled on a board.
    shape: Shape,
    /// Row by row.
    numbers: Arc<Vec<i32>>,
}

impl Weights {
    /// The grid's number of rows.
    pub fn rows(&self) -> u64 {
        self.shape.layers() * self.shape.height() as u64
    }

    /// The length of its longest row.
    pub fn columns(&self) -> u64 {
        self.shape.width() as u64
    }

    /// That of a board which the grid fits. The layers of a box count as rows until a question is asked on it.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The weight of a square; `None` if it is off the grid.
    pub fn get(&self, square: Square) -> Option<i64> {
        self.shape.contains(square).then(|| self.numbers[self.shape.index(square) as usize].into())
    }

    /// By the indices of their squares.
    pub(crate) fn numbers(&self) -> &[i32] {
        &self.numbers
    }

    /// Whether its first row could as well be the size of the others.
    pub(crate) fn may_begin_with_size(&self) -> bool {
        let size = [self.rows() - 1, self.columns()].map(|side| side as i32);
        self.numbers[..self.columns() as usize] == size
    }

    /// On the squares of a board. It refuses one of another size.
    pub(crate) fn on(&self, board: &Board) -> Result<Self> {
        let (own, shape) = (self.shape, board.shape());
        if own.is_grid_for(shape) {
            return Ok(Self { shape, ..self.clone() });
        }
        Err(Error::of(ErrorKind::Question, format!("`weights` is {own}, but the board is {shape}"))
            .naming(&["weights"]))
    }
}

/// The rows that have been read.
struct Rows {
    /// If the lengths of all rows are those of one.
    hexagons: Option<Shape>,
    columns: Option<usize>,
    numbers: Vec<i32>,
}

impl Rows {
    fn with_lengths(lengths: impl ExactSizeIterator<Item = usize> + Clone) -> Self {
        Self { hexagons: Shape::with_rows(lengths), columns: None, numbers: Vec::new() }
    }

    /// Makes room for a row of so many numbers.
    fn begin(&mut self, len: usize) -> Result<()> {
        let columns = *self.columns.get_or_insert(len);
        if len == 0 {
            return Err(Error::new("this row is empty").with_help(FORM));
        } else if len != columns && self.hexagons.is_none() {
            let (number, has) = (self.numbers.len() / columns + 1, counted(len, "number"));
            let message = format!("row {number} has {has}, but the first has {columns}");
            return Err(Error::new(message).with_help(FORM));
        }
        let squares = (self.numbers.len() + len) as u128;
        limits::check("a grid of weights", squares, limits::MATCHING_SQUARES, "squares")
    }

    fn finish(self) -> Result<Weights> {
        let columns =
            self.columns.ok_or_else(|| Error::new("there are no weights here").with_help(FORM))?;
        let rectangle =
            || Shape::of_sides(&[(self.numbers.len() / columns) as u64, columns as u64]);
        Ok(Weights {
            shape: self.hexagons.map_or_else(rectangle, Ok)?,
            numbers: Arc::new(self.numbers),
        })
    }
}

fn within_limit(weight: i64) -> Result<i32> {
    if weight.unsigned_abs() <= limits::WEIGHT {
        return Ok(weight as i32);
    }
    let message =
        format!("a weight lies from -{0} to {0}, so that no sum can overflow", limits::WEIGHT);
    Err(Error::of(ErrorKind::Limit, message))
}

/// A spreadsheet or NumPy may write 3 as `3.0` or `3.000e+00`.
fn read_number(cell: &str) -> Result<i32> {
    if let Ok(weight) = cell.parse() {
        return within_limit(weight);
    }

    let plain = cell.replace('−', "-");
    let decimals = plain.split_once('.').map(|pair| pair.1);
    match plain.parse::<f64>() {
        Ok(_) if decimals == Some("000") => {
            Err(two_readings(&cell.replace(".000", ""), &cell.replace('.', ""))
                .with_help("write it without a point"))
        }
        Ok(weight) if weight.fract() == 0.0 => within_limit(weight as i64),
        _ if cell.is_empty() => Err(Error::new("this cell is empty").with_help(FORM)),
        _ => Err(Error::new(format!("`{}` is not a whole number", shorten(cell))).with_help(FORM)),
    }
}

/// A comma comes last, since beside another mark it would be part of a number.
fn cells(line: &str) -> Vec<&str> {
    let Some(delimiter) =
        b"|;\t,".iter().copied().find(|&mark| line.trim().contains(char::from(mark)))
    else {
        return line.split_whitespace().collect();
    };
    let inner = if delimiter == b'|' { line.trim().trim_start_matches('|') } else { line };
    let mut cells: Vec<&str> = fields(inner, delimiter).into_iter().map(str::trim).collect();
    // A spreadsheet may save more columns than were filled in.
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// The rows are slices of `text`.
fn read_rows<'a>(
    text: &str,
    rows: impl ExactSizeIterator<Item = Row<'a>> + Clone,
) -> Result<Weights> {
    let mut read = Rows::with_lengths(rows.clone().map(|row| row.1.len()));
    for (row, cells) in rows {
        read.begin(cells.len()).map_err(|error| error.at_part(text, row))?;
        for cell in cells {
            read.numbers.push(read_number(cell).map_err(|error| error.at_part(text, cell))?);
        }
    }
    read.finish()
}

fn read_lines(text: &str, lines: &[&str]) -> Result<Weights> {
    match brackets::list(text, lines, |_| false) {
        Some(list) => read_rows(text, brackets::rows(text, list)?.into_iter()),
        None => read_rows(text, lines.iter().map(|&line| (line, cells(line)))),
    }
}

impl FromStr for Weights {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        foreign::refusal(text).map_or(Ok(()), Err)?;
        let is_row = |line: &&str| {
            let is_blank = line.chars().all(|c| c.is_whitespace() || ",;".contains(c));
            let is_frame = line.starts_with("```") || line.starts_with("sep=");
            !is_blank && !is_frame && !is_markdown_rule(line.trim())
        };
        let (numbers, lines): (Vec<usize>, Vec<&str>) =
            lines(text).enumerate().filter(|line| is_row(&line.1)).unzip();
        let whole = || {
            let weights = read_lines(text, &lines)?;
            let height = layer_height(&numbers).filter(|_| weights.rows() == lines.len() as u64);
            let shape =
                height.and_then(|height| weights.shape.in_layers(height)).unwrap_or(weights.shape);
            Ok(Weights { shape, ..weights })
        };
        if Shape::with_rows(lines.iter().map(|line| cells(line).len())).is_some() {
            return whole();
        }

        // The first line is a size only where it is too short to be a row.
        let [first, second, ..] = lines[..] else { return whole() };
        let size = stated_size(cells(first).into_iter());
        let Some((rows, columns)) =
            size.filter(|_| cells(first).len() < cells(second).len() || first.contains(['x', '×']))
        else {
            return whole();
        };

        let below = read_lines(text, &lines[1..])?;
        if below.shape.is_rectangle()
            && (below.rows(), below.columns()) == (rows as u64, columns as u64)
        {
            return Ok(below);
        }
        let message =
            format!("this line is no row, and not the size of the {} grid below it", below.shape);
        Err(Error::new(message).with_help(FORM).at_part(text, first))
    }
}

/// From the rows.
impl TryFrom<Vec<Vec<i64>>> for Weights {
    type Error = Error;

    fn try_from(rows: Vec<Vec<i64>>) -> Result<Self> {
        let mut read = Rows::with_lengths(rows.iter().map(Vec::len));
        for (row, y) in rows.iter().zip(0..) {
            read.begin(row.len())?;
            for (&weight, x) in row.iter().zip(0..) {
                let placed = |error: Error| {
                    Error::of(
                        error.kind(),
                        format!("on {}: {}", Square::plane(y, x), error.message()),
                    )
                };
                read.numbers.push(within_limit(weight).map_err(placed)?);
            }
        }
        read.finish()
    }
}

impl Serialize for Weights {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let row = |(first, len)| &self.numbers[self.shape.index(first) as usize..][..len as usize];
        serializer.collect_seq(self.shape.rows().map(row))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_reads_the_same_however_it_was_saved() {
        let expected = Weights::try_from(vec![vec![1, -20, 3], vec![0, 5, 600]]).unwrap();
        for text in [
            "1 -20 3\n0 5 600",
            "\u{feff}  1 -20   3 \r\n\r\n  0  +5 600\r\n\r\n",
            "1,-20,3,,\n0,5,600,,\n,,,,\n",
            "sep=;\n\"1\";\"−20\";3\n0;5;600",
            "1\t-20\t3\n0\t5\t600\n",
            "| 1 | -20 | 3 |\n|---|---|---|\n| 0 | 5 | 600 |",
            "2 3\n1 -20 3\n0 5 600",
            "w = [[1, -20, 3],\n [0, 5, 600]]",
            "[[  1. -20.   3.]\n [  0.   5. 600.]]",
            "1.000e+00 -2.0e+01 3.0\n0 5 6.000000000000000000e+02",
        ] {
            assert_eq!(text.parse(), Ok(expected.clone()), "{text:?}");
        }
    }

    #[test]
    fn a_faulty_grid_is_refused_with_the_line() {
        for (text, line, words) in [
            ("1 2\n3", 2, "row 2 has 1 number,"),
            ("1 2\n3 x", 2, "`x` is not"),
            ("1 2\n3 4.5", 2, "`4.5` is not"),
            ("1;2\n3;4,5", 2, "`4,5` is not"),
            ("1 2\n3 nan", 2, "`nan` is not"),
            ("1 2\n3 inf", 2, "`inf` is not"),
            ("1,,2\n3,4,5", 1, "empty"),
            ("1 2\n3 4.000", 2, "two ways"),
            ("1,000 2,000\n3 4", 1, "not a whole number"),
            ("1 2\n3 1000000001", 2, "overflow"),
            ("1 2\n3 -99999999999999999999999", 2, "overflow"),
            ("3 3\n1 2 3\n4 5 6", 1, "2x3"),
        ] {
            let error = text.parse::<Weights>().unwrap_err();
            assert!(error.message().contains(words), "{text:?}: {error}");
            assert_eq!(error.place().map(|place| place.line), Some(line), "{text:?}");
        }
    }
}
