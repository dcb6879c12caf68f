//! FEN of any size. What follows the board is ignored, but for `legend` and `topology` operations.

use super::legend::{Legend, Meaning, Notes};
use super::lines;
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::square::Square;

/// The line of `text`, if it has just one and that one is a FEN rather than a row of a diagram.
pub(super) fn only_line<'a>(text: &'a str, legend: &Legend) -> Option<&'a str> {
    let mut lines = lines(text);
    let line = lines.next().filter(|_| lines.next().is_none())?.trim().trim_matches('"');
    let field = line.split_whitespace().next()?;
    let unnamed = |c: char| !legend.names(c);
    let has_ranks = field.contains('/') && unnamed('/');
    let is_one_rank = field.contains(|c: char| c.is_ascii_digit() && unnamed(c))
        && field.contains(|c: char| legend.meaning(c).is_some())
        && field.chars().all(|c| c.is_alphanumeric() || c == '*');
    (has_ranks || is_one_rank).then_some(line.trim_start())
}

/// Reads `line`, a slice of `text`.
pub(super) fn read(text: &str, line: &str, given: &Legend) -> Result<Board> {
    let field = line.split_whitespace().next().unwrap_or_default();
    let mut notes = Notes::default();
    for operation in line[field.len()..].split(';') {
        notes.read(text, operation)?;
    }
    notes.legend.extend(given);

    let ranks = field.trim_end_matches(';');
    let ranks = ranks.split_once('[').filter(|_| ranks.ends_with(']')).map_or(ranks, |pair| pair.0);
    let ranks: Vec<&str> = ranks.strip_suffix('/').unwrap_or(ranks).split('/').collect();
    let reader = Ranks { text, legend: &notes.legend };
    let columns = reader.walk(ranks[0], |_, _| Ok(()))?;
    let mut board =
        Board::new(ranks.len() as u64, columns).map_err(|error| error.at_part(text, ranks[0]))?;
    board.set_topology(notes.topology);
    for (row, rank) in (1..).zip(&ranks) {
        let length = reader.walk(rank, |_, _| Ok(()))?;
        if length != columns {
            return Err(Error::new(format!(
                "row {row} of this FEN has {length} squares, but the first has {columns}"
            ))
            .at_part(text, rank));
        }
        reader
            .walk(rank, |column, meaning| meaning.apply(&mut board, Square::new(row, column)?))?;
    }
    Ok(board)
}

struct Ranks<'a> {
    text: &'a str,
    legend: &'a Legend,
}

impl Ranks<'_> {
    /// Gives `visit` the column and meaning of each character, and returns the rank's length.
    fn walk(&self, rank: &str, mut visit: impl FnMut(u64, &Meaning) -> Result<()>) -> Result<u64> {
        let (mut length, mut run) = (0u64, 0u64);
        for (at, character) in rank.char_indices() {
            let locate =
                |error: Error| error.at_part(self.text, &rank[at..at + character.len_utf8()]);
            let meaning = match (self.legend.meaning(character), character) {
                (Some(meaning), _) => meaning,
                (None, '*') => &Meaning::Cell(Cell::Wall),
                (None, '~') => continue,
                (None, '1'..='9') | (None, '0') if character != '0' || run > 0 => {
                    run = run.saturating_mul(10).saturating_add(character as u64 - '0' as u64);
                    continue;
                }
                (None, '+') => {
                    return Err(locate(Error::new("the promotion mark `+` is not read").with_help(
                        "give the promoted piece a letter of its own, as in --legend 'G=gold general'",
                    )));
                }
                (None, _) => return Err(locate(Legend::unknown(character))),
            };
            length = length.saturating_add(std::mem::take(&mut run)).saturating_add(1);
            visit(length, meaning).map_err(locate)?;
        }
        Ok(length.saturating_add(run))
    }
}
