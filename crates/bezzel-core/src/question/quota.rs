//! How many pieces stand on some squares.

use serde::{Deserialize, Serialize};

use super::part::Part;
use super::range::Range;
use crate::board::area::Area;
use crate::board::geometry::Geometry;
use crate::board::piece::Piece;
use crate::board::square::Square;
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::limits;

/// What a quota counts.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(into = "Option<String>", try_from = "Option<String>")]
pub(crate) enum Counted {
    /// Every kind, but no wall.
    #[default]
    Pieces,
    /// In either color.
    Kind(Piece),
    Walls,
}

impl Counted {
    pub fn read(name: &str) -> Result<Self> {
        let is_wall = ["wall", "walls"].iter().any(|wall| name.trim().eq_ignore_ascii_case(wall));
        if is_wall { Ok(Self::Walls) } else { name.parse().map(Self::Kind) }
    }

    pub fn includes(&self, part: &Part) -> bool {
        match (self, &part.cell) {
            (Self::Pieces, Cell::Piece(..)) | (Self::Walls, Cell::Wall) => true,
            (Self::Kind(kind), Cell::Piece(piece, _)) => kind == piece,
            _ => false,
        }
    }

    pub fn includes_fixed(&self, piece: &Piece, army: &[Part]) -> bool {
        match self {
            Self::Pieces => army.iter().filter_map(Part::piece).any(|own| own.0 == piece),
            Self::Kind(kind) => kind == piece,
            Self::Walls => false,
        }
    }

    /// What it counts, as the subject of a sentence.
    pub fn noun(&self) -> &str {
        match self {
            Self::Pieces => "piece",
            Self::Kind(piece) => piece.name(),
            Self::Walls => "wall",
        }
    }

    pub(super) fn is_default(&self) -> bool {
        *self == Self::Pieces
    }
}

impl From<Counted> for Option<String> {
    fn from(counted: Counted) -> Self {
        match counted {
            Counted::Pieces => None,
            Counted::Kind(piece) => Some(piece.name().to_owned()),
            Counted::Walls => Some("wall".to_owned()),
        }
    }
}

impl TryFrom<Option<String>> for Counted {
    type Error = String;

    fn try_from(name: Option<String>) -> std::result::Result<Self, String> {
        name.map_or(Ok(Self::Pieces), |name| {
            Self::read(&name).map_err(|error| error.message().into())
        })
    }
}

/// So many pieces stand on these squares. See [`Question::add_quota`](crate::Question::add_quota).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quota {
    #[serde(default, rename = "piece", skip_serializing_if = "Counted::is_default")]
    pub(crate) counted: Counted,
    #[serde(rename = "squares")]
    pub(crate) area: Area,
    pub(crate) range: Range,
    /// The label of the region that these squares are. It only serves to name and to draw them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) region: Option<String>,
    /// The wall whose number this quota is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) clue: Option<Square>,
    /// Whether it is one line of a family. It only serves to name it.
    #[serde(skip)]
    pub(crate) is_line: bool,
}

impl Quota {
    pub(crate) fn new(counted: Counted, area: Area, range: Range) -> Self {
        Self { counted, area, range, region: None, clue: None, is_line: false }
    }

    /// What a number on a wall asks of the squares that share a side with it.
    pub(crate) fn of_clue(board: &Board, wall: Square, number: u8) -> Self {
        let (geometry, sides) =
            (Geometry::of(board), board.space().leaps(&[0, 1]).unwrap_or_default());
        let beside =
            sides.into_iter().filter_map(|by| geometry.moved(geometry.shape.point(wall), by));
        let mut squares: Vec<Square> = beside.map(|at| geometry.shape.square_at(at)).collect();
        squares.sort_unstable();
        squares.dedup();
        let range = Range::exactly(number.into());
        Self { clue: Some(wall), ..Self::new(Counted::Pieces, Area::List(squares), range) }
    }

    /// The wall and the number of a quota that has passed [`check`].
    pub(crate) fn as_clue(&self) -> Option<(Square, u8)> {
        Some((self.clue?, self.range.least as u8))
    }

    /// The fixed pieces on its squares: those of its named kind, or else of any kind in the army.
    pub(crate) fn given(&self, army: &[Part], board: &Board) -> u32 {
        if board.pieces.is_empty() {
            return 0;
        }
        let fixed = self.area.squares(board).filter_map(|square| board.pieces.get(&square));
        fixed.filter(|fixed| self.counted.includes_fixed(&fixed.0, army)).count() as u32
    }

    /// Where it holds, with the squares written by `name`.
    pub(crate) fn place(&self, name: impl Fn(Square) -> String) -> String {
        match (self.clue, &self.region, &self.area) {
            (Some(wall), ..) => format!("beside the clue on {}", name(wall)),
            (_, Some(label), _) => format!("in region {label}"),
            (.., Area::List(line)) if self.is_line => {
                format!("on the line from {} to {}", name(line[0]), name(line[line.len() - 1]))
            }
            _ => format!("on {}", self.area.describe(name)),
        }
    }
}

/// Refuses so many quotas, with so many squares in all.
pub(crate) fn check_limits(quotas: u128, squares: u128) -> Result<()> {
    let counted = "quotas, with each row, column, region and clue as one";
    limits::check("a question", quotas, limits::QUOTAS, counted)?;
    limits::check("a question", squares, limits::QUOTA_SQUARES, "squares in all its quotas")
}

pub(crate) fn check(quotas: &[Quota], board: &Board) -> Result<()> {
    for quota in quotas {
        quota.area.check(board)?;
        if let Some((wall, number)) = quota.as_clue()
            && (board.cell(wall) != Cell::Wall
                || board.check_clue(number).is_err()
                || *quota != Quota::of_clue(board, wall, number))
        {
            return Err(Error::new(format!(
                "the quota with the clue {wall} is not that of a numbered wall there"
            )));
        }
    }
    check_limits(quotas.len() as u128, quotas.iter().map(|quota| quota.area.extent(board)).sum())
}
