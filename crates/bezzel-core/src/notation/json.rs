//! Boards as JSON.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{Board, Cell, Topology};
use crate::error::{Error, Result, shorten};
use crate::piece::{Color, Piece};
use crate::square::Square;

#[derive(Deserialize)]
#[serde(try_from = "[u64; 2]")]
struct JsonSquare(Square);

impl TryFrom<[u64; 2]> for JsonSquare {
    type Error = Error;

    fn try_from([row, column]: [u64; 2]) -> Result<Self> {
        Square::new(row, column).map(Self)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a board with `rows` and `columns`")]
struct Setup {
    rows: u64,
    columns: u64,
    #[serde(default)]
    topology: Topology,
    #[serde(default)]
    holes: Vec<JsonSquare>,
    #[serde(default)]
    walls: Vec<JsonSquare>,
    #[serde(default)]
    pieces: Vec<Fixed>,
    #[serde(default)]
    targets: Vec<JsonSquare>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a piece with `piece`, `color` and `square`")]
struct Fixed {
    piece: String,
    #[serde(default)]
    color: Color,
    square: JsonSquare,
}

impl Setup {
    fn validate(self) -> Result<Board> {
        let mut board = Board::new(self.rows, self.columns)?;
        board.set_topology(self.topology);
        let within = |list: &'static str, index: usize| {
            move |error: Error| {
                Error::new(format!("entry {} of `{list}`: {}", index + 1, brief(&error)))
            }
        };
        for (list, squares, cell) in
            [("holes", self.holes, Cell::Hole), ("walls", self.walls, Cell::Wall)]
        {
            for (index, square) in squares.into_iter().enumerate() {
                board.set(square.0, cell.clone()).map_err(within(list, index))?;
            }
        }
        let mut kinds = rustc_hash::FxHashMap::<String, Result<Piece>>::default();
        for (index, fixed) in self.pieces.into_iter().enumerate() {
            let piece = kinds.entry(fixed.piece).or_insert_with_key(|name| name.parse()).clone();
            piece
                .and_then(|piece| board.set(fixed.square.0, Cell::Piece(piece, fixed.color)))
                .map_err(within("pieces", index))?;
        }
        for (index, square) in self.targets.into_iter().enumerate() {
            board.add_target(square.0).map_err(within("targets", index))?;
        }
        Ok(board)
    }
}

/// The cause and the remedy, without a place in some inner text.
pub(crate) fn brief(error: &Error) -> String {
    let help = error.help().map(|help| format!("; {help}")).unwrap_or_default();
    format!("{}{help}", error.message())
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let board = Setup::deserialize(deserializer)?.validate();
        board.map_err(|error| serde::de::Error::custom(brief(&error)))
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Entry<'a> {
            piece: &'a str,
            color: Color,
            square: Square,
        }
        struct Pieces<'a>(&'a Board);
        impl Serialize for Pieces<'_> {
            fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
                to.collect_seq(self.0.pieces.iter().map(|(&square, (piece, color))| Entry {
                    piece: piece.name(),
                    color: *color,
                    square,
                }))
            }
        }
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("rows", &self.rows())?;
        map.serialize_entry("columns", &self.columns())?;
        map.serialize_entry("topology", &self.topology())?;
        map.serialize_entry("holes", &self.holes)?;
        map.serialize_entry("walls", &self.walls)?;
        map.serialize_entry("pieces", &Pieces(self))?;
        if !self.targets.is_empty() {
            map.serialize_entry("targets", &self.targets)?;
        }
        map.end()
    }
}

/// Reads a board, or an answer for its board.
pub(super) fn read_board(text: &str) -> Result<Board> {
    #[derive(Deserialize)]
    struct Holder<T> {
        board: Option<T>,
    }
    if parse::<Holder<IgnoredAny>>(text)?.board.is_none() {
        return parse(text);
    }
    parse::<Holder<Board>>(text)?.board.ok_or_else(|| Error::new("`board` is null"))
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| locate(text, &error))
}

/// serde_json's error with its place. It counts lines by LF and columns by bytes.
pub(crate) fn locate(text: &str, error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |pair| pair.0);
    let message = match message.split_once(", expected") {
        Some((found, expected)) => format!("{}, expected{expected}", shorten(found)),
        None => message.to_owned(),
    };
    let at = if error.line() == 0 {
        text.trim_end().len()
    } else {
        let lines = text.split_inclusive('\n').take(error.line() - 1);
        lines.map(str::len).sum::<usize>() + error.column()
    };
    Error::new(message).at(text, at.saturating_sub(1)..at)
}
