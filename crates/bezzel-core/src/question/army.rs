//! The new pieces of a question.

use std::fmt;
use std::str::FromStr;

use super::part::{Amount, Part};
use super::size::Size;
use crate::board::Cell;
use crate::board::piece::{Color, Piece};
use crate::board::space::Space;
use crate::error::{Error, Result, suggestion};
use crate::limits;
use crate::notation::text::split_list;

const FORM: &str = "for example '2 kings, 1 knight' or 'k queens, k black queens'";

/// The new pieces of a question. As text, it is parts of the form `AMOUNT [white|black] PIECE`
/// between commas. An amount is a number, a term such as `2n-1`, `any`, or the unknown `k`.
/// A bare piece is `any` of it, and `wall` may stand in place of a piece.
///
/// ```
/// use bezzel_core::{Army, Kind, Question};
///
/// let army = Army::of(2, &"king".parse()?).and(1, &"knight".parse()?)?;
/// assert_eq!(army, "2 kings, 1 knight".parse()?);
/// assert_eq!(Question::of(Kind::Pack, army)?.kinds().count(), 2);
/// # Ok::<(), bezzel_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Army {
    /// It reads back as these parts.
    pub(super) text: String,
    pub(super) parts: Vec<Part>,
}

impl Army {
    /// So many white pieces of one kind.
    pub fn of(number: u32, piece: &Piece) -> Self {
        let amount = Amount::Stated(Size::Exactly(number.into()));
        let part = Part { cell: Cell::Piece(piece.clone(), Color::White), amount };
        Self { text: part.to_string(), parts: vec![part] }
    }

    /// This army, and so many more white pieces of a kind.
    pub fn and(self, number: u32, piece: &Piece) -> Result<Self> {
        format!("{self}, {number} {piece}").parse()
    }
}

/// As many of this piece as the question needs.
impl From<Piece> for Army {
    fn from(piece: Piece) -> Self {
        let text = piece.name().to_owned();
        Self {
            text,
            parts: vec![Part { cell: Cell::Piece(piece, Color::White), amount: Amount::Any }],
        }
    }
}

impl FromStr for Army {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, None)
    }
}

impl Army {
    /// With a `space`, each piece has its steps there.
    pub(super) fn read(text: &str, space: Option<Space>) -> Result<Self> {
        let mut parts: Vec<Part> = Vec::new();
        for entry in split_list(text).map(str::trim) {
            let (amount, rest) = split_amount(text, entry)?;
            let cell = match (read_cell(text, rest)?, space) {
                (Cell::Piece(piece, color), Some(space)) => {
                    Cell::Piece(piece.on(space)?.clone(), color)
                }
                (cell, _) => cell,
            };
            match parts.iter_mut().find(|part| part.cell == cell) {
                Some(part) => {
                    part.amount = sum(part.amount, amount).ok_or_else(|| {
                        Error::new(format!("the army has two parts of {}", part.name()))
                            .with_help("pieces of one kind and color can't be told apart")
                            .at_part(text, entry)
                    })?
                }
                None => parts.push(Part { cell, amount }),
            }
            limits::check("an army", parts.len() as u128, limits::ARMY_KINDS as u64, "kinds")?;
        }
        Ok(Self { text: text.to_owned(), parts })
    }
}

impl PartialEq for Army {
    fn eq(&self, other: &Self) -> bool {
        self.parts == other.parts
    }
}

impl fmt::Display for Army {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

fn sum(one: Amount, other: Amount) -> Option<Amount> {
    let (Amount::Stated(one), Amount::Stated(other)) = (one, other) else { return None };
    one.plus(other).map(Amount::Stated)
}

/// The amount at the start of `entry`, a slice of `text`, and what follows it.
fn split_amount<'a>(text: &str, entry: &'a str) -> Result<(Amount, &'a str)> {
    let (word, after_word) = entry.split_at(entry.find(char::is_whitespace).unwrap_or(entry.len()));
    let after_digits = entry.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &entry[..entry.len() - after_digits.len()];
    let refuse = |message: &str, help: &str, part: &str| {
        Err(Error::new(message).with_help(help).at_part(text, part))
    };

    let is_term = |c: char| c.is_ascii_digit() || "kn+-*/".contains(c);
    let (amount, rest) = match Size::split_term(entry) {
        Some((term, rest)) => (Amount::Stated(term), rest),
        None if word == "k" => (Amount::Unknown, after_word),
        None if word.eq_ignore_ascii_case("any") => (Amount::Any, after_word),
        None if word != digits && !after_word.is_empty() && word.chars().all(is_term) => {
            let help = "an amount is a number, `any`, `k`, or such as `n` or `2n-1`";
            return refuse("this is not an amount", help, word);
        }
        None if digits.is_empty() => (Amount::Any, entry),
        None => match digits.parse::<u32>() {
            Ok(number) => (Amount::Stated(Size::Exactly(number.into())), after_digits),
            Err(_) => {
                return refuse("this number is too large", "no board has room for it", digits);
            }
        },
    };

    if rest.is_empty() || (!digits.is_empty() && rest.starts_with(['x', '.'])) {
        let help = format!("{FORM}; the piece comes before the board");
        return refuse("each part of an army is a piece, after any amount", &help, entry);
    }
    Ok((amount, rest.trim_start()))
}

/// Reads `[white|black] PIECE` or `wall` from `words`, a slice of `text`.
fn read_cell(text: &str, words: &str) -> Result<Cell> {
    let (first, rest) =
        words.split_once([' ', '\t', ':']).unwrap_or((words, &words[words.len()..]));
    let color = [Color::White, Color::Black]
        .into_iter()
        .find(|color| first.eq_ignore_ascii_case(&color.to_string()));
    let name = if color.is_some() { rest.trim_start() } else { words };

    if ["wall", "walls"].iter().any(|wall| name.eq_ignore_ascii_case(wall)) {
        return match color {
            Some(_) => Err(Error::new("a wall has no color").at_part(text, first)),
            None => Ok(Cell::Wall),
        };
    }
    match name.parse::<Piece>() {
        Ok(piece) => Ok(Cell::Piece(piece, color.unwrap_or_default())),
        // The piece's own error points at the very letter.
        Err(error) if name.len() == text.len() && rest.is_empty() => Err(error),
        Err(error) => {
            let is_part = |word: &&str| {
                ["and", "&", "k", "any"].contains(word) || word.parse::<u32>().is_ok()
            };
            if let Some(word) = name.split_whitespace().skip(1).find(is_part) {
                return Err(Error::new("the parts of an army stand between commas")
                    .with_help(FORM)
                    .at_part(text, word));
            }
            let is_slip = color.is_none() && rest.trim().parse::<Piece>().is_ok();
            let near = suggestion(first, ["white", "black", "any", "k", "n"]).filter(|_| is_slip);
            Err(match near {
                Some(help) => Error::new(format!("`{first}` is no amount or color"))
                    .with_help(help)
                    .at_part(text, first),
                None => error.at_part(text, name),
            })
        }
    }
}
