//! What the characters of a diagram or a FEN mean.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::LazyLock;

use super::text::{offset, split_list};
use crate::board::piece::{Color, parse_colored};
use crate::board::square::Square;
use crate::board::{Board, Cell};
use crate::error::{Error, Result, suggestion};

/// The key of the meaning that a spreadsheet's empty cell has; text never holds it.
pub(super) const EMPTY_CELL: char = '\0';

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Meaning {
    Cell(Cell),
    Target,
    /// A wall with this number.
    Clue(u8),
}

impl Meaning {
    pub fn apply(&self, board: &mut Board, square: Square) -> Result<()> {
        match self {
            Self::Cell(Cell::Open) => Ok(()),
            Self::Cell(cell) => board.set(square, cell.clone()),
            Self::Target => board.add_target(square),
            Self::Clue(number) => board.set_clue(square, *number),
        }
    }
}

static DEFAULTS: LazyLock<BTreeMap<char, Meaning>> = LazyLock::new(|| {
    let terrain = [
        ('.', Cell::Open),
        ('·', Cell::Open),
        ('⭘', Cell::Open),
        ('_', Cell::Hole),
        ('#', Cell::Wall),
    ];
    let mut cells = Vec::from(terrain);
    let names = ["king", "queen", "rook", "bishop", "knight", "pawn"];
    for (letters, color) in [("KQRBNP♔♕♖♗♘♙", Color::White), ("kqrbnp♚♛♜♝♞♟", Color::Black)]
    {
        let pieces = names.iter().filter_map(|name| name.parse().ok()).collect::<Vec<_>>();
        let pieces = pieces.into_iter().cycle().map(|piece| Cell::Piece(piece, color));
        cells.extend(letters.chars().zip(pieces));
    }
    cells.into_iter().map(|(character, cell)| (character, Meaning::Cell(cell))).collect()
});

/// Meanings that add to and override the default ones, such as `x=hole,A=amazon,z=black:zebra`.
#[derive(Debug, Clone, Default)]
pub struct Legend(BTreeMap<char, Meaning>);

impl Legend {
    /// Makes each digit from 0 to 4 in a diagram a [clue](Board::set_clue), as `0=clue,1=clue` and so on would.
    pub fn clues() -> Self {
        Self((0..=4).map(|number| (char::from(b'0' + number), Meaning::Clue(number))).collect())
    }

    pub(super) fn has_clues(&self) -> bool {
        self.0.values().any(|meaning| matches!(meaning, Meaning::Clue(_)))
    }

    /// Adds the entries of `other`, which win over those here.
    pub fn extend(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    /// Whether the user gave this character a meaning.
    pub(super) fn names(&self, character: char) -> bool {
        self.0.contains_key(&character)
    }

    pub(super) fn meaning(&self, character: char) -> Option<&Meaning> {
        self.0.get(&character).or_else(|| DEFAULTS.get(&character))
    }

    pub(super) fn has_target(&self) -> bool {
        self.0.values().any(|meaning| *meaning == Meaning::Target)
    }

    /// Makes `*` a wall, as in a FEN, unless it has a meaning.
    pub(super) fn add_fen_wall(&mut self) {
        self.0.entry('*').or_insert(Meaning::Cell(Cell::Wall));
    }

    pub(super) fn promotion_mark() -> Error {
        Error::new("the promotion mark `+` is not read")
            .with_help(
                "give the promoted piece a letter of its own, as in `Legend` 'G=gold general'",
            )
            .naming(&["Legend"])
    }

    pub(super) fn unknown(&self, character: char) -> Error {
        if character.is_ascii_digit() && self.has_clues() {
            return Error::new(format!(
                "a clue has four squares beside it, so it can't be {character}"
            ));
        }
        let (guess, examples) = if character.is_alphabetic() && !"xXoO".contains(character) {
            ("PIECE", "a piece such as amazon or black:zebra, or hole, wall, open or target")
        } else if ('0'..='4').contains(&character) {
            (
                "hole",
                "or wall, open, target or a piece; `Legend::clues` reads digits as numbered walls",
            )
        } else if "-+".contains(character) {
            ("open", "or hole, wall, target or a piece")
        } else {
            ("hole", "or wall, open, target or a piece")
        };
        let shown = character.escape_debug();
        Error::new(format!("`{shown}` has no meaning on this board"))
            .with_help(format!("say what it is with `Legend` '{shown}={guess}' ({examples})"))
            .naming(&["Legend", "Legend::clues"])
    }
}

impl FromStr for Legend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut legend = Self::default();
        let mut rest = text.trim();
        while let Some(first) = rest.chars().next() {
            // The key comes off first, since it may itself be a comma or a bracket.
            let (key, after) = match (rest.strip_prefix("empty"), rest.strip_prefix("space")) {
                (Some(after), _) => (EMPTY_CELL, after),
                (_, Some(after)) => (' ', after),
                _ if first == '='
                    && text[..offset(text, rest)].ends_with(' ')
                    && !rest[1..].trim_start().starts_with('=') =>
                {
                    (' ', rest)
                }
                _ => (first, &rest[first.len_utf8()..]),
            };

            let entry = split_list(after).next().unwrap_or_default();
            let Some(word) = entry.trim_start().strip_prefix('=') else {
                return Err(Error::new("a legend entry is one character, `=` and a meaning")
                    .with_help("for example `x=hole,A=amazon`")
                    .at_part(text, &rest[..rest.len() - after.len() + entry.len()]));
            };
            let meaning =
                read_meaning(key, word.trim()).map_err(|error| error.at_part(text, word))?;
            if legend.0.insert(key, meaning.clone()).is_some_and(|old| old != meaning) {
                return Err(Error::new("this character already has another meaning")
                    .at_part(text, &rest[..rest.len() - after.len()]));
            }

            rest = after.get(entry.len() + 1..).unwrap_or_default().trim_start();
        }
        Ok(legend)
    }
}

fn read_meaning(key: char, word: &str) -> Result<Meaning> {
    Ok(Meaning::Cell(match word.to_lowercase().as_str() {
        "open" => Cell::Open,
        "hole" => Cell::Hole,
        "wall" => Cell::Wall,
        "target" => return Ok(Meaning::Target),
        "clue" => {
            let number = key.to_digit(10).ok_or_else(|| Error::new("a clue is a digit"))?;
            return Ok(Meaning::Clue(number as u8));
        }
        _ => match parse_colored(word) {
            Ok((piece, color)) => Cell::Piece(piece, color),
            Err(error) => {
                let near = suggestion(word, ["open", "hole", "wall", "target"]);
                return Err(near.into_iter().fold(error, Error::with_help));
            }
        },
    }))
}
