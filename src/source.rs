//! What the BOARD argument names: a size, a sweep, a file, or the text of a board.

use std::path::Path;

use bezzel_core::{Board, Error, Legend, Piece, Reading, SizeRange};

use crate::cli::request::Request;
use crate::failure::{Failure, Outcome, Within, note, note_on};
use crate::files::Input;

pub enum Source {
    One(Board),
    Sweep(SizeRange),
    /// The boards of `--each`, and the name of what holds them.
    Each(Vec<Reading>, String),
}

impl Source {
    pub fn read(request: &Request) -> Outcome<Self> {
        let (arguments, has_clues) = (&request.board, request.places.clues);
        let by_default = request
            .regions
            .as_ref()
            .map_or("8".into(), |regions| format!("{}x{}", regions.rows(), regions.columns()));
        let argument = arguments.board.as_deref().unwrap_or(&by_default);
        let legend = legend(request)?;
        let is_file = || argument == "-" || Path::new(argument).exists();
        match argument.parse::<SizeRange>() {
            Ok(_) if arguments.each => {
                Err(Failure::usage("--each takes a file of boards, not a size"))
            }
            Ok(_) if has_clues => Err(Failure::usage(
                "--clues reads the digits of a diagram, so BOARD must be one, and not a size",
            )),
            Ok(sizes) if sizes.is_sweep() => Ok(Self::Sweep(sizes)),
            Ok(size) => Ok(Self::One(size.board(0)?)),
            Err(_) if is_file() => {
                let input = Input::read(Path::new(argument))?;
                Self::from_text(&input.text()?, &input.name, &legend, arguments.each)
            }
            Err(error) if SizeRange::is_meant(argument) => Err(error.into()),
            Err(_) => Self::from_argument(argument, &legend, arguments.each),
        }
    }

    fn from_text(text: &str, name: &str, legend: &Legend, each: bool) -> Outcome<Self> {
        let show = |reading: &Reading| reading.notes.iter().for_each(|note| note_on(name, note));
        if each {
            let readings = Board::read_each(text, legend).within(name)?;
            readings.iter().for_each(show);
            return Ok(Self::Each(readings, name.to_owned()));
        }
        let reading = Board::read(text, legend).within(name)?;
        show(&reading);
        Ok(Self::One(reading.board))
    }

    /// No file has this name, so it is either a board or a mistyped path.
    fn from_argument(argument: &str, legend: &Legend, each: bool) -> Outcome<Self> {
        let text = argument.trim().trim_start_matches(['"', '`', '<']);
        let starts = ["{", "[", "http:", "https:", "www.", "lichess.org/", "FEN:", "Fen:", "fen:"];
        if text.contains('\n') || starts.iter().any(|start| text.starts_with(start)) {
            return Self::from_text(argument, "the BOARD argument", legend, each);
        }
        let field = text.split_whitespace().next().unwrap_or_default();
        let folder = Path::new(field.split('/').next().unwrap_or_default());
        let is_path = field.starts_with(['/', '~']) || field.contains(['.', '\\']);
        let is_board = Board::parse(argument, legend).is_ok();
        let is_fen = if text.contains('/') {
            is_board || (!folder.is_dir() && resembles_fen(text))
        } else {
            is_board && field.contains(|c: char| c.is_ascii_digit())
        };
        if is_path || !is_fen {
            let help = if argument.parse::<Piece>().is_ok() {
                "BOARD comes after one piece; several kinds are an army, such as '2 kings, 1 knight'"
            } else {
                "BOARD is a size (8 or 8x12), a sweep (4..12), a file, - or a FEN"
            };
            return Err(Error::new(format!("no such file: {argument}")).with_help(help).into());
        }
        if !text.contains('/') {
            note(&format!("there is no file {argument}, so it was read as a FEN of one row"));
        }
        Self::from_text(argument, "the FEN", legend, each)
    }
}

pub fn legend(request: &Request) -> Outcome<Legend> {
    let mut legend = if request.places.clues { Legend::clues() } else { Legend::default() };
    for entries in &request.board.legend {
        legend.extend(&entries.parse().within("--legend")?);
    }
    Ok(legend)
}

/// Whether a text with slashes is mostly FEN's characters, or has ranks of one length as a FEN has.
fn resembles_fen(text: &str) -> bool {
    let field = text.split_whitespace().next().unwrap_or_default();
    let is_usual = |c: &char| c.is_ascii_digit() || "KQRBNPkqrbnp/*+~".contains(*c);
    let length = |rank: &str| -> u64 {
        let runs =
            rank.split(|c: char| !c.is_ascii_digit()).filter_map(|run| run.parse::<u32>().ok());
        let pieces = rank.chars().filter(|c| !c.is_ascii_digit() && !"+~".contains(*c)).count();
        runs.map(u64::from).sum::<u64>() + pieces as u64
    };
    let lengths: Vec<u64> =
        field.split('[').next().unwrap_or(field).split('/').map(length).collect();
    let is_word = |rank: &str| rank.len() > 3 && rank.chars().all(|c| c.is_ascii_lowercase());
    let is_even =
        lengths.windows(2).all(|pair| pair[0] == pair[1]) && !field.split('/').all(is_word);
    is_even || 3 * field.chars().filter(is_usual).count() >= 2 * field.chars().count()
}
