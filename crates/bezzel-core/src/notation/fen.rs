//! FEN of any size. What follows the board is ignored, but for the operations of `Settings`.

use super::legend::{Legend, Meaning};
use super::settings::Settings;
use crate::board::shape::Shape;
use crate::board::square::Square;
use crate::board::{Board, Cell};
use crate::error::{Error, ErrorKind, Result};

/// Whether `line` starts with several ranks.
pub(super) fn has_ranks(line: &str, legend: &Legend) -> bool {
    first_field(line).contains('/') && !legend.names('/')
}

/// Whether a line that stands alone is a FEN of one rank, rather than the row of a diagram.
pub(super) fn is_one_rank(line: &str, legend: &Legend) -> bool {
    let field = first_field(line);
    field.contains(|c: char| c.is_ascii_digit() && !legend.names(c))
        && !legend.has_clues()
        && field.contains(|c: char| legend.meaning(c).is_some())
        && field.chars().all(|c| c.is_alphanumeric() || c == '*')
}

fn first_field(line: &str) -> &str {
    unquoted(line).split_whitespace().next().unwrap_or_default()
}

fn unquoted(line: &str) -> &str {
    line.trim().trim_matches(['"', '`']).trim_start()
}

/// Reads `line`, a slice of `text`.
pub(super) fn read(
    text: &str,
    line: &str,
    given: &Legend,
    notes: &mut Vec<Error>,
) -> Result<Board> {
    let (field, line) = (first_field(line), unquoted(line));
    let (mut settings, after) = (Settings::default(), &line[field.len()..]);
    for operation in after.split(';') {
        settings.read(text, operation)?;
    }
    settings.legend.extend(given);
    if let Some((shape, words)) = settings.shape {
        return Err(no_fen_of(shape).at_part(text, words));
    }

    if settings.legend.has_clues() {
        return Err(Error::new(
            "a digit in a FEN is a run of open squares, so clues need a diagram",
        )
        .at_part(text, field));
    }

    let field = field.trim_end_matches(';');
    let ranks = field.split_once('[').filter(|_| field.ends_with(']')).map_or(field, |pair| pair.0);
    let ranks: Vec<&str> = ranks.strip_suffix('/').unwrap_or(ranks).split('/').collect();
    let reader = Ranks { text, legend: &settings.legend };
    let columns = reader.length(ranks[0])?;
    reader.check_underscores(ranks[ranks.len() - 1], columns)?;

    let mut board =
        Board::new(ranks.len() as u64, columns).map_err(|error| error.at_part(text, ranks[0]))?;
    settings.prepare(&mut board)?;
    let pocket = may_be_pocket(&ranks, columns);

    for (row, rank) in (1..).zip(&ranks) {
        let length = reader.length(rank)?;
        if length != columns {
            let message =
                format!("row {row} of this FEN has {length} squares, but the first has {columns}");
            let error = Error::new(message).at_part(text, rank);
            let is_pocket = pocket && row == board.rows();
            return Err(if is_pocket { error.with_help(POCKET_HELP) } else { error });
        }
        reader
            .walk(rank, |column, meaning| meaning.apply(&mut board, Square::new(row, column)?))?;
    }

    if let Some(next) = after.split_whitespace().next()
        && reader.continues_the_board(field, next, columns)
    {
        return Err(Error::new(
            "a space ends the board of a FEN, but this looks like more of its rows",
        )
        .with_help("part the rows by `/`, with no spaces")
        .at_part(text, next));
    }
    if pocket {
        let note = format!("{} rows were read, though the last may be a pocket", ranks.len());
        notes.push(Error::new(note).with_help(POCKET_HELP).at_part(text, ranks[ranks.len() - 1]));
    }

    settings.mark(text, &mut board)?;
    Ok(board)
}

pub(super) fn no_fen_of(shape: Shape) -> Error {
    let message = format!("a FEN shows a rectangle of squares, and {shape} is none");
    Error::of(ErrorKind::Question, message).with_help("a diagram or JSON shows any board")
}

const POCKET_HELP: &str =
    "if these pieces are in hand, put them in brackets, as in `.../RNBQKBNR[Pn]`";

/// Fairy-Stockfish and lichess write pieces in hand after one more `/`. No king is ever in hand.
fn may_be_pocket(ranks: &[&str], columns: u64) -> bool {
    let Some((last, others)) = ranks.split_last() else { return false };
    let has_king = |rank: &&str| rank.contains(['K', 'k']);
    let is_pieces = last.chars().all(|c| c.is_ascii_alphabetic()) && !has_king(last);
    let fills_a_board = others.len() as u64 == columns || others.len() == 8;
    is_pieces && others.len() >= 4 && (fills_a_board || others.iter().any(has_king))
}

struct Ranks<'a> {
    text: &'a str,
    legend: &'a Legend,
}

impl Ranks<'_> {
    fn length(&self, rank: &str) -> Result<u64> {
        self.walk(rank, |_, _| Ok(()))
    }

    /// An address has `_` for the spaces of its FEN, and here that would be a hole.
    fn check_underscores(&self, last: &str, columns: u64) -> Result<()> {
        let is_end = |&(at, _): &(usize, &str)| {
            matches!(last[at + 1..].split('_').next(), Some("w" | "b"))
                && self.length(&last[..at]) == Ok(columns)
        };
        match last.match_indices('_').rev().take(6).find(is_end) {
            Some((_, mark)) => Err(Error::new(
                "this FEN has `_` for its spaces, as in an address, but here `_` is a hole",
            )
            .with_help("write spaces, or give the whole address")
            .at_part(self.text, mark)),
            None => Ok(()),
        }
    }

    /// Whether `next`, the word after the board's `field`, is rows and not the side to move.
    fn continues_the_board(&self, field: &str, next: &str, columns: u64) -> bool {
        let is_side = matches!(next, "w" | "b") && !(field.ends_with('/') && columns == 1);
        let is_setting = matches!(next, "legend" | "topology" | "targets" | "clues");
        let as_rank = self.length(next).ok().filter(|_| !is_side && !is_setting);
        next.contains('/')
            || as_rank.is_some_and(|length| length == columns || field.ends_with('/'))
    }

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
                (None, '+') => return Err(locate(Legend::promotion_mark())),
                (None, _) => return Err(locate(self.legend.unknown(character))),
            };
            length = length.saturating_add(std::mem::take(&mut run)).saturating_add(1);
            visit(length, meaning).map_err(locate)?;
        }
        Ok(length.saturating_add(run))
    }
}
