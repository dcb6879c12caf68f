//! A piece is a set of steps.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::board::betza::{self, Moves, QuietMoves};
use crate::board::step::{Step, merge_steps};
use crate::choice::Choice;
use crate::error::{Error, Result, shorten, suggestion};

/// Each piece's names, the usual one first, and its Betza notation.
const NAMED: &[(&[&str], &str)] = &[
    (&["king"], "K"),
    (&["queen"], "Q"),
    (&["rook"], "R"),
    (&["bishop"], "B"),
    (&["knight"], "N"),
    (&["pawn"], "fmWfcFifmnD"),
    (&["nightrider"], "NN"),
    (&["giraffe"], "(1,4)"),
    (&["fiveleaper"], "(0,5)(3,4)"),
    (&["wazir"], "W"),
    (&["ferz"], "F"),
    (&["dabbaba"], "D"),
    (&["alfil"], "A"),
    (&["threeleaper"], "H"),
    (&["tripper"], "G"),
    (&["camel"], "C"),
    (&["zebra"], "Z"),
    (&["lance"], "fR"),
    (&["amazon", "superqueen"], "QN"),
    (&["empress", "chancellor"], "RN"),
    (&["princess", "archbishop"], "BN"),
    (&["centaur"], "KN"),
    (&["dragon king"], "RF"),
    (&["dragon horse"], "BW"),
    (&["gold general"], "WfF"),
    (&["silver general"], "FfW"),
    (&["mao", "xiangqi horse"], "nN"),
    (&["xiangqi elephant"], "nA"),
    (&["cannon"], "mRcpR"),
    (&["grasshopper"], "gQ"),
];

/// From the king to the pawn.
static ORTHODOX: LazyLock<Vec<Piece>> =
    LazyLock::new(|| NAMED[..6].iter().filter_map(|(_, notation)| notation.parse().ok()).collect());

/// A side. White's forward is up.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize, VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    /// Moves up the board, toward row 1.
    #[default]
    White,
    /// Has white's steps, turned by 180 degrees.
    Black,
}

impl Color {
    pub(crate) fn other(self) -> Self {
        if self == Self::White { Self::Black } else { Self::White }
    }
}

impl Choice for Color {
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::White => ("white", "White"),
            Self::Black => ("black", "Black"),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A kind of piece, read from a name or from Betza notation. Pieces with the same attacks are equal.
///
/// ```
/// use bezzel_core::Piece;
///
/// assert_eq!("Superqueens".parse::<Piece>()?.name(), "amazon");
/// assert_eq!("queen+knight".parse::<Piece>()?, "QN".parse()?);
/// # Ok::<(), bezzel_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Piece(Arc<Definition>);

#[derive(Debug)]
struct Definition {
    name: String,
    white: Vec<Step>,
    black: Vec<Step>,
    is_plain: bool,
    /// White's.
    quiet: Result<QuietMoves>,
    note: Option<String>,
}

impl Piece {
    /// The usual name if the piece was read from a name, or else the notation as it was typed.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// A remark for the user, where another program reads the notation otherwise.
    pub fn note(&self) -> Option<&str> {
        self.0.note.as_deref()
    }

    /// The names of each named piece, the usual one first, and its Betza notation.
    pub fn catalogue() -> impl Iterator<Item = (&'static [&'static str], &'static str)> {
        NAMED.iter().copied()
    }

    pub(crate) fn steps(&self, color: Color) -> &[Step] {
        match color {
            Color::White => &self.0.white,
            Color::Black => &self.0.black,
        }
    }

    /// Its moves to empty squares, with those of a first move if it stands where it has one.
    pub(crate) fn quiet_steps(&self, color: Color, has_first_move: bool) -> Result<Vec<Step>> {
        let QuietMoves { anywhere, initial } = self.0.quiet.as_ref().map_err(Error::clone)?;
        let steps = anywhere.iter().chain(initial.iter().filter(|_| has_first_move));
        let turned = |&step: &Step| if color == Color::White { step } else { step.reversed() };
        Ok(merge_steps(steps.map(turned).collect()))
    }

    /// The same for a settled question, which has refused those that have no agreed reading.
    pub(crate) fn clear_quiet_steps(&self, color: Color, has_first_move: bool) -> Vec<Step> {
        self.quiet_steps(color, has_first_move).unwrap_or_default()
    }

    /// Whether it moves further from its second row, as a pawn does.
    pub(crate) fn has_first_move(&self) -> bool {
        self.clear_quiet_steps(Color::White, true) != self.clear_quiet_steps(Color::White, false)
    }

    /// Whether it has the other's quiet moves as well as its attacks.
    pub(crate) fn moves_like(&self, other: &Self) -> bool {
        self == other && self.0.quiet == other.0.quiet
    }

    pub(crate) fn is_king(&self) -> bool {
        *self == ORTHODOX[0]
    }

    /// Whether it is a lame leaper or a hopper, whose attacks other pieces switch off or on.
    pub fn depends_on_others(&self) -> bool {
        !self.is_plain()
    }

    /// Whether it has no lame leap and no hop.
    pub(crate) fn is_plain(&self) -> bool {
        self.0.is_plain
    }

    /// The letter of an orthodox piece, whatever notation it was read from.
    pub(crate) fn orthodox_letter(&self) -> Option<char> {
        let mut lettered = "KQRBNP".chars().zip(ORTHODOX.iter());
        lettered.find(|(_, piece)| piece.moves_like(self)).map(|pair| pair.0)
    }
}

fn look_up(typed: &str) -> Option<(&'static str, &'static str)> {
    // This is much of the time of a small question, so the names are compared without a copy.
    let typed = typed.to_lowercase().replace([' ', '-', '_'], "");
    let is_named = |name: &&str| {
        let ending = name.split(' ').try_fold(typed.as_str(), |rest, word| rest.strip_prefix(word));
        matches!(ending, Some("" | "s" | "es"))
    };
    let (names, notation) = NAMED.iter().find(|(names, _)| names.iter().any(is_named))?;
    Some((names[0], notation))
}

/// The moves of one `+`-separated part of `text`.
fn read_part(text: &str, part: &str) -> Result<Moves> {
    if let Some((_, notation)) = look_up(part) {
        return betza::parse(notation, notation);
    }
    betza::parse(text, part).map_err(|error| {
        let near = suggestion(part, NAMED.iter().flat_map(|(names, _)| names.iter().copied()));
        let is_word =
            part.len() > 2 && part.chars().skip(1).all(|c| c.is_lowercase() || " -_".contains(c));
        if near.is_none() && !is_word {
            return error;
        }
        Error::new(format!("there is no piece called `{}`", shorten(part)))
            .with_help(near.unwrap_or_else(|| "`Piece::catalogue` lists the names".into()))
            .naming(&["Piece::catalogue"])
            .at_part(text, part)
    })
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut moves = Moves::none();
        for part in text.split('+') {
            moves = moves.joined(read_part(text, part.trim())?)?;
        }
        let Moves { steps: white, quiet, note } = moves;
        let name = look_up(text.trim()).map_or(text.trim(), |(name, _)| name).to_owned();
        let black = merge_steps(white.iter().map(|step| step.reversed()).collect());
        let is_plain = white.iter().all(|step| step.is_plain());
        Ok(Self(Arc::new(Definition { name, white, black, is_plain, quiet, note })))
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.white == other.0.white
    }
}

impl Eq for Piece {}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Reads `PIECE`, `white:PIECE` or `black:PIECE`.
pub(crate) fn parse_colored(text: &str) -> Result<(Piece, Color)> {
    let Some((color, piece)) = text.split_once(':') else {
        return Ok((text.parse()?, Color::White));
    };
    match color.trim().to_lowercase().as_str() {
        "white" => Ok((piece.parse()?, Color::White)),
        "black" => Ok((piece.parse()?, Color::Black)),
        _ => Err(Error::new(format!("`{}` is not a color", shorten(color)))
            .with_help("write `white:` or `black:` before the piece")
            .at_part(text, color)),
    }
}
