//! A grid in which equal labels make a region.

mod rows;

use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::brackets::{Row, has_lone_bracket};
use super::text::two_readings;
use crate::board::Board;
use crate::board::shape::Shape;
use crate::board::square::Square;
use crate::english::counted;
use crate::error::{Error, ErrorKind, Result, shorten};
use crate::limits;

/// Regions of a board, read from a grid in which equal labels make a region and `.` is in none.
/// A label is a character, or a cell between spaces, commas, semicolons, tabs or bars. The rows may also be
/// lists in brackets, or follow a line with their size.
///
/// ```
/// let regions: bezzel_core::Regions = "AAB\nA.B".parse()?;
/// assert_eq!((regions.rows(), regions.columns(), regions.iter().count()), (2, 3, 2));
/// # Ok::<(), bezzel_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Regions {
    shape: Shape,
    regions: Vec<(String, Vec<Square>)>,
}

impl Regions {
    /// The grid's number of rows.
    pub fn rows(&self) -> u64 {
        self.shape.layers() * self.shape.height() as u64
    }

    /// The grid's number of columns.
    pub fn columns(&self) -> u64 {
        self.shape.width() as u64
    }

    /// The board that the grid shows. It has hexagons if its rows are as long as theirs, and layers if blank lines part them.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The label and the squares of each region, in the order of their first squares.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[Square])> {
        self.regions.iter().map(|(label, squares)| (label.as_str(), &squares[..]))
    }

    /// What the user should be told: that some labels differ only in their case, or in spaces that look alike.
    pub fn notes(&self) -> Vec<Error> {
        let mut firsts = FxHashMap::default();
        let pairs = self.iter().filter_map(|(label, _)| {
            let is_seen = |c: &char| {
                !c.is_whitespace()
                    && !matches!(c, '\u{200b}'..='\u{200d}' | '\u{fe0f}' | '\u{feff}')
            };
            let first = *firsts
                .entry(label.chars().filter(is_seen).collect::<String>().to_lowercase())
                .or_insert(label);
            (first != label).then(|| format!("{:?} and {:?}", shorten(first), shorten(label)))
        });
        let pairs: Vec<String> = pairs.collect();

        let Some(pair) = pairs.first() else { return Vec::new() };
        let others = if pairs.len() > 1 {
            format!(", and likewise {}", counted(pairs.len() as u64 - 1, "more such pair"))
        } else {
            String::new()
        };
        vec![
            Error::new(format!("the labels {pair} were read as two regions{others}"))
                .with_help("if they are one, spell them alike"),
        ]
    }

    /// Refuses a board of another size.
    pub fn check(&self, board: &Board) -> Result<()> {
        let (own, shape) = (self.shape, board.shape());
        // Between the rows of a rectangle, a blank line may stand between two grids.
        if own.is_grid_for(shape) && own.axes() <= shape.axes() {
            return Ok(());
        }
        Err(Error::of(
            ErrorKind::Question,
            format!("the regions are {own}, but the board is {shape}"),
        ))
    }
}

impl FromStr for Regions {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let (rows, height) = rows::read(text)?;
        let hexagons = Shape::with_rows(rows.iter().map(|row| row.1.len()));
        check_shape(text, &rows, hexagons.is_some())?;
        let whole = hexagons
            .map_or_else(|| Shape::of_sides(&[rows.len() as u64, rows[0].1.len() as u64]), Ok)?;
        let shape = height.and_then(|height| whole.in_layers(height)).unwrap_or(whole);

        let (mut regions, mut numbers) =
            (Vec::<(String, Vec<Square>)>::new(), FxHashMap::default());
        let mut spellings = FxHashMap::default();
        for ((_, labels), (first, _)) in rows.iter().zip(shape.rows()) {
            for (&label, x) in labels.iter().zip(0..).filter(|cell| !matches!(*cell.0, "." | "·"))
            {
                let number = *numbers.entry(label).or_insert(regions.len());
                if number == regions.len() {
                    let value = label.parse::<f64>().ok().filter(|value| value.is_finite());
                    if let Some(other) =
                        value.and_then(|value| spellings.insert(value.to_bits(), label))
                    {
                        let (label_shown, other) = (shorten(label), shorten(other));
                        return Err(two_readings(
                            &format!("a region {label_shown}"),
                            &format!("more of region {other}"),
                        )
                        .with_help("write each number in one way")
                        .at_part(text, label));
                    }
                    limits::check("a grid", number as u128 + 1, limits::REGIONS, "regions")
                        .map_err(|error| error.at_part(text, label))?;
                    regions.push((label.to_owned(), Vec::new()));
                }
                regions[number].1.push(Square { x, ..first });
            }
        }

        if regions.is_empty() {
            return Err(Error::new("there is no region here: every square is `.`"));
        }
        Ok(Self { shape, regions })
    }
}

fn check_shape(text: &str, rows: &[Row], has_hexagons: bool) -> Result<()> {
    let (first, width) = (&rows[0], rows[0].1.len());
    let help = "every line is a row, with a label or `.` for each square; a title or coordinates can't be told from regions";
    for ((line, labels), number) in rows.iter().zip(1..) {
        if let Some(cell) = labels.iter().find(|label| has_lone_bracket(label)) {
            let help = "a list in brackets must be whole, with nothing but a name before it";
            return Err(Error::new("this label has half a pair of brackets")
                .with_help(help)
                .at_part(text, cell));
        } else if let Some(cell) =
            labels.iter().find(|label| ["null", "None", "nan"].contains(label))
        {
            let error = Error::new(format!("`{cell}` could be a label, or stand for none"));
            return Err(error
                .with_help("write `.` for a square that is in no region")
                .at_part(text, cell));
        } else if labels.is_empty() {
            return Err(Error::new("this row is empty").with_help(help).at_part(text, line));
        } else if labels.len() != width && !has_hexagons {
            let message =
                format!("row {number} has {} squares, but the first has {width}", labels.len());
            return Err(Error::new(message).with_help(help).at_part(text, line));
        } else if let Some(cell) = labels.iter().find(|label| label.is_empty()) {
            return Err(Error::new("this cell is empty").with_help(help).at_part(text, cell));
        } else if let Some(cell) = labels.iter().find(|label| label.contains(char::is_control)) {
            return Err(Error::new("this label holds a control character").at_part(text, cell));
        }
    }

    if has_hexagons {
        return Ok(());
    }

    // Coordinates would pass for a row or a column of one-square regions.
    let counts = |labels: Vec<&str>| {
        let from =
            |start: u32| labels.iter().zip(start..).all(|(label, at)| *label == at.to_string());
        let are_files = labels
            .iter()
            .zip(0..)
            .all(|(label, x)| label.eq_ignore_ascii_case(&Square::plane(0, x).file()));
        labels.len() > 2 && (from(0) || from(1) || are_files)
    };

    let ends = [first, &rows[rows.len() - 1]];
    let header = ends.into_iter().find(|row| rows.len() == width + 1 && counts(row.1.clone()));
    let side = || rows.iter().map(|row| row.1[0]);
    let has_ranks =
        width == rows.len() + 1 && (counts(side().collect()) || counts(side().rev().collect()));
    let Some(place) = header.map(|row| row.0).or(has_ranks.then_some(first.1[0])) else {
        return Ok(());
    };

    let square = rows.len().min(width);
    Err(two_readings(
        &format!("{}x{width}", rows.len()),
        &format!("{square}x{square} with coordinates"),
    )
    .with_help("take the coordinates out, or give the regions other labels")
    .at_part(text, place))
}
