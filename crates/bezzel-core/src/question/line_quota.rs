//! A quota on each line of a family. There may be millions, so they are made only when they are needed.

use std::collections::BTreeSet;

use either::Either::{Left, Right};
use serde::{Deserialize, Serialize};

use super::part::Part;
use super::quota::{Counted, Quota};
use super::range::Range;
use crate::board::area::Area;
use crate::board::geometry::{Geometry, Point};
use crate::board::square::Square;
use crate::board::step::Step;
use crate::board::{Board, Topology};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;

/// A line has two squares or more, and runs from edge to edge whatever stands on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Family {
    /// Those along which the army rides.
    Lines,
    /// All straight lines through the centers of squares.
    Slopes,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LineQuota {
    #[serde(default, rename = "piece", skip_serializing_if = "Counted::is_default")]
    pub counted: Counted,
    #[serde(rename = "squares")]
    pub family: Family,
    pub range: Range,
}

impl LineQuota {
    /// One for each line that is long enough to break it. It must have passed [`check`].
    pub fn quotas<'a>(
        &'a self,
        army: &[Part],
        board: &Board,
    ) -> impl Iterator<Item = Quota> + use<'a> {
        let (geometry, shortest) = (Geometry::of(board), self.shortest());
        self.directions(army, geometry).flat_map(move |step| {
            let [rows, columns] = starts(geometry, step, shortest);
            let points = rows.flat_map(move |y| columns.clone().map(move |x| (y, x)));
            let is_first = move |&at: &Point| geometry.advance(at, step.reversed()).is_none();
            points.filter(is_first).map(move |first| {
                let line = std::iter::successors(Some(first), |&at| geometry.advance(at, step));
                let area = Area::List(line.map(Square::at).collect());
                Quota { is_line: true, ..Quota::new(self.counted.clone(), area, self.range) }
            })
        })
    }

    /// The fewest squares of a line that can break it.
    fn shortest(&self) -> i64 {
        match self.range.least {
            0 => (i64::from(self.range.most.unwrap_or(u32::MAX)) + 1).max(2),
            _ => 2,
        }
    }

    /// The step from each square of a line to the next, which comes later on the board.
    fn directions(&self, army: &[Part], geometry: Geometry) -> impl Iterator<Item = Step> + use<> {
        if self.family == Family::Lines {
            return Left(rides(army).into_iter());
        }

        let longest = |side: i64| (side - 1) / (self.shortest() - 1);
        let (down, across) = (longest(geometry.rows), longest(geometry.columns));
        let all = (0..=down).flat_map(move |dy| {
            (if dy == 0 { 1..=across.min(1) } else { -across..=across }).map(move |dx| (dy, dx))
        });
        Right(
            all.filter(|&(dy, dx)| num_integer::gcd(dy, dx) == 1)
                .map(|(dy, dx)| Step::leap(dy, dx)),
        )
    }
}

fn rides(army: &[Part]) -> BTreeSet<Step> {
    let rides = army.iter().flat_map(Part::steps).filter(|step| step.range > 1);
    rides.map(|ride| Step::leap(ride.dy, ride.dx).forward()).collect()
}

/// The rows and the columns from which a line has `length` squares or more ahead, its start included.
fn starts(geometry: Geometry, step: Step, length: i64) -> [std::ops::Range<i64>; 2] {
    [(geometry.rows, step.dy), (geometry.columns, step.dx)].map(|(side, delta)| {
        let span = delta.saturating_mul(length - 1).clamp(-side, side);
        (-span).max(0)..side - span.max(0)
    })
}

pub(crate) fn check(quotas: &[LineQuota], army: &[Part], board: &Board) -> Result<()> {
    let (geometry, mut squares) = (Geometry::of(board), 0);
    limits::check("a question", quotas.len() as u128, limits::QUOTAS, "quotas")?;

    for quota in quotas {
        let refusal = |why: &str| {
            let message = format!("a quota on {} needs {why}", quota.family);
            Err(Error::of(ErrorKind::Question, message).in_setting("quota"))
        };
        if board.topology() != Topology::Flat {
            return refusal("a flat board");
        } else if quota.family == Family::Lines && rides(army).is_empty() {
            return refusal("a piece that rides, such as the rook");
        }

        // A line of `shortest` + k squares has k + 1 starts for that length, and k for one more.
        let shortest = quota.shortest();
        for step in quota.directions(army, geometry) {
            let [own, longer] = [shortest, shortest + 1].map(|length| {
                let sides =
                    starts(geometry, step, length).map(|side| (side.end - side.start) as u128);
                sides[0] * sides[1]
            });
            squares += longer + (own - longer) * shortest as u128;
            limits::check(
                "a question",
                squares,
                limits::QUOTA_SQUARES,
                "squares on the lines of its quotas",
            )?;
        }
    }
    Ok(())
}
