//! Boards as JSON.

use serde::de::IgnoredAny;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::board::piece::{Color, Piece};
use crate::board::shape::Shape;
use crate::board::square::Square;
use crate::board::topology::Topology;
use crate::board::{Board, Cell};
use crate::error::{Error, Result, shorten};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a board with `rows` and `columns`")]
struct Setup {
    shape: Option<String>,
    rows: Option<u64>,
    columns: Option<u64>,
    #[serde(default)]
    topology: Topology,
    #[serde(default)]
    holes: Vec<Square>,
    #[serde(default)]
    walls: Vec<Square>,
    #[serde(default)]
    pieces: Vec<Fixed>,
    targets: Option<Vec<Square>>,
    #[serde(default)]
    no_targets: bool,
    #[serde(default)]
    clues: Vec<(Square, u8)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a piece with `piece`, `color` and `square`")]
struct Fixed {
    piece: String,
    #[serde(default)]
    color: Color,
    square: Square,
}

/// What a JSON board's `shape`, `rows` and `columns` say.
pub fn stated_shape(shape: Option<&str>, rows: Option<u64>, columns: Option<u64>) -> Result<Shape> {
    match (shape, rows, columns) {
        (Some(shape), None, None) => shape.parse(),
        (None, Some(rows), Some(columns)) => Shape::of_sides(&[rows, columns]),
        (Some(_), ..) => {
            Err(Error::new("a board has `shape`, or else `rows` and `columns`, and not both"))
        }
        (None, None, _) => Err(Error::new("missing field `rows`")
            .with_help("a board has `rows` and `columns`, or a `shape`")),
        (None, _, None) => Err(Error::new("missing field `columns`")),
    }
}

impl Setup {
    fn validate(self) -> Result<Board> {
        let mut board =
            Board::of_shape(stated_shape(self.shape.as_deref(), self.rows, self.columns)?);
        board.try_set_topology(self.topology)?;
        let within = |list: &'static str, index: usize| {
            move |error: Error| {
                Error::new(format!("entry {} of `{list}`: {}", index + 1, brief(&error)))
            }
        };

        for (list, squares, cell) in
            [("holes", self.holes, Cell::Hole), ("walls", self.walls, Cell::Wall)]
        {
            for (index, square) in squares.into_iter().enumerate() {
                board.set(square, cell.clone()).map_err(within(list, index))?;
            }
        }
        for (index, (square, number)) in self.clues.into_iter().enumerate() {
            board.set_clue(square, number).map_err(within("clues", index))?;
        }

        let mut kinds = rustc_hash::FxHashMap::<String, Result<Piece>>::default();
        for (index, fixed) in self.pieces.into_iter().enumerate() {
            let piece = kinds.entry(fixed.piece).or_insert_with_key(|name| name.parse()).clone();
            piece
                .and_then(|piece| board.set(fixed.square, Cell::Piece(piece, fixed.color)))
                .map_err(within("pieces", index))?;
        }

        let targets = self.targets.unwrap_or_default();
        if self.no_targets && !targets.is_empty() {
            return Err(Error::new("`no_targets` is true, but `targets` lists some"));
        } else if self.no_targets {
            board.name_targets();
        }
        for (index, square) in targets.into_iter().enumerate() {
            board.add_target(square).map_err(within("targets", index))?;
        }
        Ok(board)
    }
}

/// The cause and the remedy, without a place in some inner text.
pub(crate) fn brief(error: &Error) -> String {
    let help = error.help().map(|help| format!("; {help}")).unwrap_or_default();
    format!("{}{help}", error.message())
}

#[derive(Deserialize)]
#[serde(try_from = "Setup")]
struct Checked {
    board: Board,
    has_empty_targets: bool,
}

impl TryFrom<Setup> for Checked {
    type Error = String;

    fn try_from(setup: Setup) -> std::result::Result<Self, String> {
        let has_empty_targets =
            setup.targets.as_ref().is_some_and(Vec::is_empty) && !setup.no_targets;
        Ok(Self { board: setup.validate().map_err(|error| brief(&error))?, has_empty_targets })
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Checked::deserialize(deserializer).map(|checked| checked.board)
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
        if self.shape().is_rectangle() {
            map.serialize_entry("rows", &self.rows())?;
            map.serialize_entry("columns", &self.columns())?;
        } else {
            map.serialize_entry("shape", &self.shape().to_string())?;
        }
        map.serialize_entry("topology", &self.topology())?;
        map.serialize_entry("holes", &self.holes)?;
        map.serialize_entry("walls", &self.walls)?;
        map.serialize_entry("pieces", &Pieces(self))?;

        if self.names_no_targets() {
            map.serialize_entry("no_targets", &true)?;
        } else if self.has_named_targets {
            map.serialize_entry("targets", &self.targets)?;
        }
        if self.has_clues() {
            map.serialize_entry("clues", &self.clues().collect::<Vec<_>>())?;
        }
        map.end()
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a board with `rows` and `columns`")]
struct Holder<T> {
    board: Option<T>,
}

/// The objects in a text of one or more, or in an array, and whether each is a whole answer.
pub(super) fn split(text: &str) -> Result<Vec<(&str, bool)>> {
    if text.trim_start().starts_with('[') {
        let values: Vec<&RawValue> = parse(text)?;
        let entry = |value: &'_ str| {
            let holder =
                parse::<Holder<IgnoredAny>>(value).map_err(|error| error.within(text, value));
            holder.map(|holder| holder.board.is_some())
        };
        return values.into_iter().map(|value| Ok((value.get(), entry(value.get())?))).collect();
    }
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<Holder<IgnoredAny>>();
    let (mut values, mut start) = (Vec::new(), 0);
    while let Some(holder) = stream.next() {
        let is_answer = holder.map_err(|error| locate(text, &error))?.board.is_some();
        values.push((text[start..stream.byte_offset()].trim_start(), is_answer));
        start = stream.byte_offset();
    }
    Ok(values)
}

pub(super) fn read_board(text: &str, notes: &mut Vec<Error>) -> Result<Board> {
    let Checked { board, has_empty_targets } = parse(text)?;
    if has_empty_targets {
        notes.push(
            Error::new("`targets` is an empty list, which makes every square a target")
                .with_help("leave it out, or write \"no_targets\": true for a board that has none"),
        );
    }
    Ok(board)
}

/// Reads an answer for its board.
pub(super) fn read_answer(text: &str) -> Result<Board> {
    parse::<Holder<Board>>(text)?.board.ok_or_else(|| Error::new("`board` is null"))
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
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
