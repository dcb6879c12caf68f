//! The settings of a question that are one of a few words.

use std::fmt;

use bezzel_solve::Sense;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::board::Board;
use crate::board::geometry::Geometry;
use crate::board::motion::{Motion, Turn};
use crate::board::shape::{Form, Shape};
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

/// A move of the board that must leave the new pieces as they were. In a box it moves each layer alike.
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
    /// By 120 degrees, on hexagons.
    ThirdTurn,
    /// By 60 degrees, on a hexagon.
    SixthTurn,
}

impl Choice for Symmetric {
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::HalfTurn => ("half-turn", "Half turn"),
            Self::QuarterTurn => ("quarter-turn", "Quarter turn"),
            Self::Mirror => ("mirror", "Left and right"),
            Self::Diagonal => ("diagonal", "Diagonal"),
            Self::ThirdTurn => ("third-turn", "Third of a turn"),
            Self::SixthTurn => ("sixth-turn", "Sixth of a turn"),
        }
    }
}

impl Symmetric {
    /// What a board must be for it, unless this one is.
    pub(crate) fn unmet_need(self, shape: Shape) -> Option<&'static str> {
        let is_square = !shape.has_hexagons() && shape.height() == shape.width();
        let (is_met, need) = match self {
            Self::Mirror => return None,
            Self::HalfTurn => {
                (shape.form != Form::Triangle, "a board that looks the same upside down")
            }
            Self::QuarterTurn | Self::Diagonal => (is_square, "a square board"),
            Self::ThirdTurn => (shape.has_hexagons(), "a triangle or a hexagon"),
            Self::SixthTurn => (shape.form == Form::Hexagon, "a hexagon"),
        };
        (!is_met).then_some(need)
    }

    /// How often it is made until every square is back.
    pub(crate) fn order(self) -> usize {
        match self {
            Self::HalfTurn | Self::Mirror | Self::Diagonal => 2,
            Self::ThirdTurn => 3,
            Self::QuarterTurn => 4,
            Self::SixthTurn => 6,
        }
    }

    pub(crate) fn image(self, board: &Board, square: Square) -> Square {
        let turn = Turn::Plane(match self {
            Self::HalfTurn => [[-1, 0], [0, -1]],
            Self::QuarterTurn => [[0, 1], [-1, 0]],
            Self::Mirror if board.shape().has_hexagons() => [[1, 0], [-1, -1]],
            Self::Mirror => [[1, 0], [0, -1]],
            Self::Diagonal => [[0, 1], [1, 0]],
            Self::ThirdTurn => [[0, 1], [-1, -1]],
            Self::SixthTurn => [[0, -1], [1, 1]],
        });
        let Motion { shift, .. } = Motion::about_middle(turn, Geometry::of(board));
        board.shape().square_at(turn.apply(board.shape().point(square)) + shift)
    }

    /// As the subject of a sentence.
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::HalfTurn => "a half turn",
            Self::QuarterTurn => "a quarter turn",
            Self::Mirror => "a swap of left and right",
            Self::Diagonal => "a swap of rows and columns",
            Self::ThirdTurn => "a third of a turn",
            Self::SixthTurn => "a sixth of a turn",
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
