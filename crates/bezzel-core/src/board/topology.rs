//! Which edges of a board touch.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::board::shape::{Form, Shape};
use crate::choice::Choice;
use crate::error::{Error, ErrorKind, Result};

/// Which edges of a board touch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Topology {
    /// None.
    #[default]
    Flat,
    /// The last column touches the first.
    Cylinder,
    /// Rows wrap as well as columns, and in a box every axis does.
    Torus,
    /// The last column touches the first upside down: what leaves the top row enters the bottom one.
    Mobius,
    /// The same, and rows wrap as on a torus.
    Klein,
}

impl Topology {
    pub(crate) fn is_twisted(self) -> bool {
        matches!(self, Self::Mobius | Self::Klein)
    }

    pub(crate) fn wraps_rows(self) -> bool {
        matches!(self, Self::Torus | Self::Klein)
    }

    /// Refuses a shape that has no such edges.
    pub(crate) fn check(self, shape: Shape) -> Result<()> {
        let why = match (self, shape.form) {
            (Self::Flat, _) | (_, Form::Rectangle) | (Self::Torus, Form::Box(_)) => return Ok(()),
            (_, Form::Box(_)) => "a box is flat, or a torus in which every axis wraps",
            (_, Form::Triangle | Form::Hexagon) => "a board of hexagons is always flat",
        };
        let message = format!("{shape} can't have the `topology` {self}: {why}");
        Err(Error::of(ErrorKind::Question, message).naming(&["topology"]))
    }
}

impl Choice for Topology {
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Flat => ("flat", "Flat"),
            Self::Cylinder => ("cylinder", "Cylinder"),
            Self::Torus => ("torus", "Torus"),
            Self::Mobius => ("mobius", "Möbius strip"),
            Self::Klein => ("klein", "Klein bottle"),
        }
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
