//! What a reader is given.

use std::path::PathBuf;

use bezzel_core::Error;
use bezzel_core::front::Input;
use pyo3::prelude::*;

/// A text itself, or the path of a file that holds it.
#[derive(FromPyObject)]
pub enum Text {
    Itself(String),
    File(PathBuf),
}

impl Text {
    pub fn input(self, name: &str) -> Result<Input, Error> {
        match self {
            Self::Itself(text) => Ok(Input { name: name.into(), bytes: text.into_bytes() }),
            Self::File(path) => Input::of_file(&path),
        }
    }
}
