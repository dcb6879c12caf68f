//! An answer as its JSON states it, before any of it is believed.

use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::answer::Status;
use crate::board::Board;
use crate::question::Question;

/// A row and a column from 1, which may lie anywhere.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(super) struct Spot(pub i64, pub i64);

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.0, self.1)
    }
}

/// Squares by the name of their piece. A name that stands twice keeps both of its lists.
pub(super) struct Pieces(pub Vec<(String, Vec<Spot>)>);

impl Pieces {
    pub fn sorted(&self) -> Vec<(Spot, &str)> {
        let named = self
            .0
            .iter()
            .flat_map(|(name, spots)| spots.iter().map(move |&spot| (spot, name.as_str())));
        let mut sorted: Vec<_> = named.collect();
        sorted.sort_unstable();
        sorted
    }
}

impl<'de> Deserialize<'de> for Pieces {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries;
        impl<'de> Visitor<'de> for Entries {
            type Value = Pieces;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("squares by the name of their piece")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Pieces, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Pieces)
            }
        }
        deserializer.deserialize_map(Entries)
    }
}

/// All kinds in one struct: a tagged enum would buffer millions of squares a second time.
#[derive(Deserialize)]
pub(super) struct Evidence {
    pub kind: String,
    #[serde(default)]
    pub groups: Vec<Box<[Spot]>>,
    #[serde(default)]
    pub targets: Vec<Spot>,
    #[serde(default)]
    pub weights: Vec<(Spot, u64)>,
    #[serde(default)]
    pub capacity: u64,
}

pub(super) struct Claim {
    pub format: u32,
    pub question: Question,
    pub board: Board,
    pub status: Status,
    pub value: Option<u64>,
    pub lower: Option<u64>,
    pub upper: Option<u64>,
    pub placement: Option<Pieces>,
    pub count: Option<String>,
    pub by_size: Option<Vec<String>>,
    pub squares: Option<Vec<Spot>>,
    pub evidence: Option<Evidence>,
    pub shard: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(try_from = "Fields")]
pub(super) enum Line {
    Listed(Pieces),
    Answer(Box<Claim>),
}

#[derive(Deserialize)]
#[serde(expecting = "an answer")]
struct Fields {
    format: Option<u32>,
    question: Option<Question>,
    board: Option<Board>,
    status: Option<Status>,
    value: Option<u64>,
    lower: Option<u64>,
    upper: Option<u64>,
    placement: Option<Pieces>,
    count: Option<String>,
    by_size: Option<Vec<String>>,
    squares: Option<Vec<Spot>>,
    evidence: Option<Evidence>,
    shard: Option<IgnoredAny>,
}

impl TryFrom<Fields> for Line {
    type Error = &'static str;

    fn try_from(fields: Fields) -> Result<Self, Self::Error> {
        let Fields {
            value, lower, upper, placement, count, by_size, squares, evidence, shard, ..
        } = fields;
        match (fields.format, fields.question, fields.board, fields.status, placement) {
            (None, None, None, None, Some(pieces)) => Ok(Self::Listed(pieces)),
            (Some(format), Some(question), Some(board), Some(status), placement) => {
                Ok(Self::Answer(Box::new(Claim {
                    format,
                    question,
                    board,
                    status,
                    value,
                    lower,
                    upper,
                    placement,
                    count,
                    by_size,
                    squares,
                    evidence,
                    shard,
                })))
            }
            _ => Err("an answer has `format`, `question`, `board` and `status`"),
        }
    }
}
