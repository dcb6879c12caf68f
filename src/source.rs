//! The boards of the BOARD argument.

use std::path::Path;

use bezzel_core::front::{Source, SourceReader};

use crate::cli::request::Request;
use crate::failure::{Outcome, note_on};
use crate::files;

pub fn reader(request: &Request) -> Outcome<SourceReader> {
    Ok(SourceReader::new(&request.board.legend, request.places.clues, request.board.each)?)
}

pub fn read(request: &Request) -> Outcome<Source> {
    let reader = reader(request)?;
    let source = match request.board.board.as_deref() {
        Some("-") => reader.input(&files::read(Path::new("-"))?)?,
        Some(argument) => reader.argument(argument)?,
        None => reader.argument(&SourceReader::by_default(request.regions.as_ref()))?,
    };
    if let Source::Boards(readings, name) = &source {
        readings.iter().flat_map(|reading| &reading.notes).for_each(|note| note_on(name, note));
    }
    Ok(source)
}
