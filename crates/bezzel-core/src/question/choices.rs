//! The settings of a question that are one of a few words.

use std::fmt;

use bezzel_solve::Sense;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::board::Board;
use crate::board::square::Square;
use crate::choice::Choice;

/// The five questions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// How many open, empty squares does no fixed piece attack?
    Safe,
    /// How many new pieces fit with none attacking or attacked?
    Pack,
    /// How few new pieces occupy or attack every target?
    Cover,
    /// How few new pieces leave the black king without a move?
    Trap,
    /// Where does an army make a [`Measure`] the largest, or the smallest?
    Place,
}

impl Choice for Kind {
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Safe => ("safe", "Count the safe squares"),
            Self::Pack => ("pack", "Fit the most in peace"),
            Self::Cover => ("cover", "Guard with the fewest"),
            Self::Trap => ("trap", "Trap the black king"),
            Self::Place => ("place", "Place an army at its best"),
        }
    }
}

/// Whose attacks on each other count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Between {
    /// Only those of different colors.
    Colors,
    /// Each kind is judged as though the pieces of other kinds were absent.
    SameKind,
}

impl Choice for Between {
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Colors => ("colors", "Between colors"),
            Self::SameKind => ("same-kind", "Within each kind"),
        }
    }
}

/// What a placement is judged by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Measure {
    /// The targets that are empty and not attacked.
    Safe,
    /// Those that are occupied or attacked.
    Covered,
    /// Those that are attacked, occupied or not.
    Attacked,
    /// The new pieces and walls in all.
    Pieces,
    /// For each new piece, the different squares that it can move to: empty open ones, and those where
    /// it takes a piece of the other color. Checks play no part.
    Moves,
    /// The sum of the [weights](crate::Question::weights) under the new pieces.
    Weight,
}

impl Measure {
    pub(crate) fn counts_targets(self) -> bool {
        matches!(self, Self::Safe | Self::Covered | Self::Attacked)
    }
}

impl Choice for Measure {
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Safe => ("safe", "safe squares"),
            Self::Covered => ("covered", "occupied or attacked"),
            Self::Attacked => ("attacked", "squares attacked"),
            Self::Pieces => ("pieces", "pieces"),
            Self::Moves => ("moves", "moves"),
            Self::Weight => ("weight", "weight"),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A move of the board that must leave the new pieces as they were.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Symmetric {
    /// By 180 degrees.
    HalfTurn,
    /// By 90 degrees, on a square board.
    QuarterTurn,
    /// Swaps left and right.
    Mirror,
    /// Swaps rows and columns, on a square board.
    Diagonal,
}

impl Choice for Symmetric {
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::HalfTurn => ("half-turn", "Half turn"),
            Self::QuarterTurn => ("quarter-turn", "Quarter turn"),
            Self::Mirror => ("mirror", "Left and right"),
            Self::Diagonal => ("diagonal", "Diagonal"),
        }
    }
}

impl Symmetric {
    pub(crate) fn needs_a_square(self) -> bool {
        matches!(self, Self::QuarterTurn | Self::Diagonal)
    }

    pub(crate) fn image(self, board: &Board, Square { y, x }: Square) -> Square {
        let (up, back) = ((board.rows() - 1) as u32 - y, (board.columns() - 1) as u32 - x);
        match self {
            Self::HalfTurn => Square { y: up, x: back },
            Self::QuarterTurn => Square { y: x, x: up },
            Self::Mirror => Square { y, x: back },
            Self::Diagonal => Square { y: x, x: y },
        }
    }

    /// As the subject of a sentence.
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::HalfTurn => "a half turn",
            Self::QuarterTurn => "a quarter turn",
            Self::Mirror => "a swap of left and right",
            Self::Diagonal => "a swap of rows and columns",
        }
    }
}

/// What an optimum makes best, and which way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Objective {
    pub sense: Sense,
    pub score: Score,
}

/// What an optimum is the most or the fewest of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Score {
    /// New pieces and walls in all.
    Pieces,
    /// The army's `k`.
    Unknown,
    /// Any but [`Measure::Pieces`].
    Measure(Measure),
}
