//! A board, a question and a placement, as the page sends them.

use std::collections::BTreeMap;

use bezzel_core::front::{
    Form, Setting, Statement, cell_of, remarks, settings, slips, stated_shape,
};
use bezzel_core::{Board, Cell, Error, Question, Regions, Shape, Square};
use serde::Deserialize;
use serde::de::Error as _;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::refusal::{Reply, words};

pub const MOST_SIDE: u64 = 500;
/// The work of stating a question grows with its length times the board's area.
const MOST_QUESTION_BYTES: usize = 4096;

/// The library's JSON of a board, and its clues.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drawn {
    board: Box<RawValue>,
    clues: Vec<(Square, u8)>,
}

/// What is read of a board before any memory is spent on it.
#[derive(Deserialize)]
pub struct Size {
    shape: Option<String>,
    rows: Option<u64>,
    columns: Option<u64>,
}

impl Size {
    pub fn check(&self) -> Result<(), Error> {
        let shape = stated_shape(self.shape.as_deref(), self.rows, self.columns);
        check_shape(shape.map_err(|error| error.in_setting("board"))?)
    }
}

pub fn check_shape(shape: Shape) -> Result<(), Error> {
    let limit = if shape.sides().into_iter().any(|side| side > MOST_SIDE) {
        format!("{MOST_SIDE} squares a side")
    } else if shape.area() > MOST_SIDE.pow(2).into() {
        format!("{} cells", MOST_SIDE.pow(2))
    } else {
        return Ok(());
    };
    let message = format!("the page takes at most {limit}, and this is {shape}");
    Err(Error::new(message).with_help("the command takes far larger boards").in_setting("board"))
}

impl Drawn {
    pub fn read(&self) -> Reply<Board> {
        serde_json::from_str::<Size>(self.board.get())?.check()?;
        let in_board = |error: Error| Error::new(error.message()).in_setting("board");
        let mut board = Board::parse(self.board.get(), &Default::default()).map_err(in_board)?;
        self.clues
            .iter()
            .try_for_each(|&(square, number)| board.set_clue(square, number))
            .map_err(in_board)?;
        Ok(board)
    }

    pub fn write(board: &Board) -> Value {
        json!({"board": board, "clues": board.clues().collect::<Vec<_>>()})
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Posed {
    question: Box<RawValue>,
    drawn: Drawn,
    regions: Option<String>,
    weights: Option<String>,
}

#[derive(Deserialize)]
struct Asked {
    kind: String,
    piece: Option<String>,
    #[serde(flatten)]
    settings: BTreeMap<String, Given>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a setting is true, false, a text or a list of texts")]
enum Given {
    Switch(bool),
    One(String),
    Several(Vec<String>),
}

/// It takes only the settings that the page has, so none that names a file.
fn statement(given: BTreeMap<String, Given>) -> Reply<Statement> {
    let mut statement = Statement::default();
    for (name, value) in given {
        let is_offered =
            |setting: &&Setting| setting.label.is_some() && !matches!(setting.form, Form::Input);
        let setting = settings().filter(is_offered).find(|setting| setting.name == name);
        let texts = match (setting.map(|setting| setting.form), value) {
            (Some(Form::Switch), Given::Switch(is_on)) => vec![String::new(); is_on.into()],
            (None, _) => return Err(serde_json::Error::unknown_field(&name, &[]).into()),
            (Some(Form::Switch), _) | (_, Given::Switch(_)) => {
                return Err(
                    serde_json::Error::custom(format!("`{name}` has the wrong type")).into()
                );
            }
            (_, Given::One(text)) => vec![text],
            (_, Given::Several(texts)) => texts,
        };
        texts.into_iter().try_for_each(|text| statement.add(&name, text))?;
    }
    Ok(statement)
}

impl Posed {
    /// With what is allowed in it, but likely not meant.
    pub fn read(&self) -> Reply<(Question, Board, Vec<String>)> {
        if self.question.get().len() > MOST_QUESTION_BYTES {
            return Err(Error::new(format!(
                "the page takes a question of at most {MOST_QUESTION_BYTES} bytes"
            ))
            .into());
        }
        let Asked { kind, piece, settings } = serde_json::from_str(self.question.get())?;
        let statement = statement(settings)?;
        let mut question = statement.question(&kind, piece.as_deref())?;
        let weights = self.weights.as_deref().map(str::parse).transpose();
        question.weights = weights.map_err(|error: Error| error.in_setting("weights"))?;

        let (mut board, regions) =
            (self.drawn.read()?, self.regions.as_deref().map(str::parse::<Regions>));
        let regions = regions.transpose().map_err(|error| error.in_setting("board"))?;
        statement.edit(&mut question, &mut board, regions.as_ref())?;

        let slips = slips(&question, &board, regions.is_some(), false, false);
        let notes = slips.iter().map(words).chain(remarks(&question)).collect();
        Ok((question, board, notes))
    }
}

/// The squares of new pieces, by their keys.
#[derive(Deserialize)]
pub struct Placed(BTreeMap<String, Vec<Square>>);

impl Placed {
    pub fn read(&self) -> Reply<Vec<(Square, Cell)>> {
        let mut cells = Vec::new();
        for (key, squares) in &self.0 {
            let cell = cell_of(key)?;
            cells.extend(squares.iter().map(|&square| (square, cell.clone())));
        }
        Ok(cells)
    }
}
