//! What a printed board says about itself, so that it reads back in without options.

use super::legend::Legend;
use crate::board::Board;
use crate::board::shape::Shape;
use crate::board::topology::Topology;
use crate::choice::Choice;
use crate::error::{Error, Result, shorten};
use crate::notation::size::SizeRange;

#[derive(Default)]
pub(super) struct Settings<'a> {
    pub legend: Legend,
    pub topology: Topology,
    /// One that is no rectangle, with the words that name it.
    pub shape: Option<(Shape, &'a str)>,
    /// The words after `targets` and after `clues`.
    marks: Vec<(&'a str, &'a str)>,
}

/// `targets a1:c1 d4`, `targets none` or `clues b2=1`, in two parts. A title may begin with those words too.
fn marks(note: &str) -> Option<(&str, &str)> {
    let (name, list) = note.split_once(' ').filter(|pair| matches!(pair.0, "targets" | "clues"))?;
    let is_square =
        |word: &str| word.ends_with(|c: char| c.is_ascii_digit()) && word.parse::<u64>().is_err();
    (note == "targets none" || list.split_whitespace().all(is_square)).then_some((name, list))
}

/// The words of `shape hexagon:3` or `shape 4x4x4`. A title may begin with that word too.
pub(super) fn shape_in(note: &str) -> Option<&str> {
    let words = note.trim().strip_prefix("shape ")?.trim();
    let is_rectangle = words.parse().is_ok_and(Shape::is_rectangle);
    (SizeRange::is_meant(words) && !is_rectangle).then_some(words)
}

impl<'a> Settings<'a> {
    pub fn is_setting(line: &str) -> bool {
        ["legend ", "topology "].iter().any(|word| line.trim().starts_with(word))
            || marks(line.trim()).is_some()
            || shape_in(line).is_some()
    }

    /// Takes in `note`, a slice of `text`, if it is a setting.
    pub fn read(&mut self, text: &str, note: &'a str) -> Result<bool> {
        let note = note.trim();
        if let Some(entries) = note.strip_prefix("legend ") {
            let legend = entries.parse().map_err(|error: Error| error.at_part(text, entries))?;
            self.legend.extend(&legend);
        } else if let Some(name) = note.strip_prefix("topology ") {
            self.topology = Topology::named(name.trim()).map_err(|error| {
                Error::new(format!("`{}` is not a topology", shorten(name)))
                    .with_help(error.help().unwrap_or_default())
                    .at_part(text, name)
            })?;
        } else if let Some(words) = shape_in(note) {
            let shape = words.parse().map_err(|error: Error| error.at_part(text, words))?;
            if self.shape.replace((shape, words)).is_some() {
                return Err(Error::new("a board has one shape, and this is a second")
                    .with_help("if these are several boards, `read_each` takes them in turn")
                    .naming(&["read_each"])
                    .at_part(text, note));
            }
        } else if let Some(marks) = marks(note) {
            self.marks.push(marks);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Gives the board its topology. With a target in the legend, only marked squares are targets.
    pub fn prepare(&self, board: &mut Board) -> Result<()> {
        if self.legend.has_target() {
            board.name_targets();
        }
        board.try_set_topology(self.topology)
    }

    /// Gives the board its targets and clues.
    pub fn mark(&self, text: &str, board: &mut Board) -> Result<()> {
        for &(name, list) in &self.marks {
            for word in list.split_whitespace() {
                let marked = match (
                    name,
                    word.split_once('=').map(|(square, number)| (square, number.parse())),
                ) {
                    ("targets", _) if word == "none" => {
                        board.name_targets();
                        Ok(())
                    }
                    ("targets", _) => board.add_targets(word),
                    (_, Some((square, Ok(number)))) => {
                        board.square(square).and_then(|square| board.set_clue(square, number))
                    }
                    _ => Err(Error::new("a clue is a square, `=` and a digit, as in `b2=1`")),
                };
                marked.map_err(|error| error.at_part(text, word))?;
            }
        }
        Ok(())
    }
}
