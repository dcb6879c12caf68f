//! One row of the table of settings, from which the command's flags, Python's keywords and the page's
//! controls are all made.

use std::ffi::OsStr;
use std::str::FromStr;

use super::Kind::{self, *};
use super::range::Range;
use super::size::Size;
use crate::choice::Choice;
use crate::english::listed;
use crate::error::{Error, ErrorKind, Result};

pub(crate) const EVERY_VERB: &[Kind] = &[Safe, Pack, Cover, Trap, Place];
pub(crate) const PLACING: &[Kind] = &[Pack, Cover, Trap, Place];
pub(crate) const MEASURING: &[Kind] = &[Pack, Cover, Place];

#[derive(Debug, Clone, Copy)]
pub struct Setting {
    /// Python's keyword. The flag has dashes for its underscores.
    pub name: &'static str,
    /// What the library's errors call it.
    pub library_name: &'static str,
    pub heading: Heading,
    pub verbs: &'static [Kind],
    pub form: Form,
    /// What stands for its value in the help.
    pub value_name: &'static str,
    /// The first paragraph can stand alone.
    pub help: &'static str,
    /// The verbs for which it is in `-h`, and in plain sight on the page.
    pub basic_in: &'static [Kind],
    /// What the page calls it, if the page has it.
    pub label: Option<&'static str>,
    /// What its control shows while it is not set, if the page is to make that control from this row.
    pub placeholder: Option<&'static str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Heading {
    Rules,
    Board,
    Search,
    Limits,
}

/// The type of a setting's value.
#[derive(Debug, Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Form {
    Switch,
    /// One of these words, each with what the page calls it.
    Choice(fn() -> Vec<(&'static str, &'static str)>),
    /// The name of an engine.
    Engine,
    /// A whole number, or a text that stands for one.
    Number,
    Range,
    Seconds,
    Shard,
    Square,
    /// Squares or rectangles.
    Squares,
    /// The same, where none would mean all.
    SomeSquares,
    /// Pieces on squares.
    Pieces,
    Texts,
    Legend,
    /// A file or a folder to write.
    Path,
    /// A file to read, which each front end fetches in its own way.
    Input,
}

impl Form {
    pub fn may_repeat(self) -> bool {
        matches!(
            self,
            Self::Squares | Self::SomeSquares | Self::Pieces | Self::Texts | Self::Legend
        )
    }
}

impl Setting {
    pub(crate) const fn new(name: &'static str, heading: Heading, verbs: &'static [Kind]) -> Self {
        Self {
            name,
            library_name: name,
            heading,
            verbs,
            form: Form::Switch,
            value_name: "",
            help: "",
            basic_in: &[],
            label: None,
            placeholder: None,
        }
    }

    pub(crate) const fn value(self, form: Form, value_name: &'static str) -> Self {
        Self { form, value_name, ..self }
    }

    pub(crate) const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub(crate) const fn basic(self) -> Self {
        self.basic_in(self.verbs)
    }

    pub(crate) const fn basic_in(self, verbs: &'static [Kind]) -> Self {
        Self { basic_in: verbs, ..self }
    }

    pub(crate) const fn in_library(self, library_name: &'static str) -> Self {
        Self { library_name, ..self }
    }

    /// For a setting that the page offers in a way of its own.
    pub(crate) const fn label(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    pub(crate) const fn control(self, label: &'static str, placeholder: &'static str) -> Self {
        Self { placeholder: Some(placeholder), ..self.label(label) }
    }

    pub fn flag(&self) -> String {
        self.name.replace('_', "-")
    }

    /// The refusal of it by a verb that does not take it.
    pub(crate) fn check_verb(&'static self, kind: Kind) -> Result<()> {
        let name = self.library_name;
        let message = match self.verbs {
            verbs if verbs.contains(&kind) => return Ok(()),
            PLACING => format!("`safe` places no pieces, so it takes no `{name}`"),
            verbs => {
                let verbs = verbs.iter().map(|verb| format!("`{}`", verb.name()));
                format!("`{name}` is only for {}", listed(verbs.collect()))
            }
        };
        Err(Error::of(ErrorKind::Question, message)
            .naming(std::slice::from_ref(&self.library_name)))
    }
}

/// A field of a question or of the options, which a setting fills.
pub(crate) trait Field {
    fn is_set(&self) -> bool;

    /// A switch has no text.
    fn set(&mut self, text: &OsStr) -> Result<()>;
}

/// A value that a setting's text gives.
pub(crate) trait Value: Sized {
    fn read(text: &str) -> Result<Self>;
}

pub(crate) fn as_text(text: &OsStr) -> Result<&str> {
    text.to_str().ok_or_else(|| Error::new("this is not valid Unicode"))
}

impl Field for bool {
    fn is_set(&self) -> bool {
        *self
    }

    fn set(&mut self, _: &OsStr) -> Result<()> {
        *self = true;
        Ok(())
    }
}

impl Field for Size {
    fn is_set(&self) -> bool {
        *self != Self::Best
    }

    fn set(&mut self, text: &OsStr) -> Result<()> {
        as_text(text)?.parse().map(|size| *self = size)
    }
}

impl<T: Value> Field for Option<T> {
    fn is_set(&self) -> bool {
        self.is_some()
    }

    fn set(&mut self, text: &OsStr) -> Result<()> {
        T::read(as_text(text)?).map(|value| *self = Some(value))
    }
}

impl<T: Choice> Value for T {
    fn read(word: &str) -> Result<Self> {
        Self::named(word)
    }
}

impl Value for Range {
    fn read(text: &str) -> Result<Self> {
        Self::from_str(text)
    }
}
