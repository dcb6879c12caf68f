//! The quotas: the squares of each, and the pieces that it counts.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::Spot;
use super::places;
use super::position::Position;
use super::verdict::Check;
use crate::board::vector::Vector;
use crate::question::Question;
use crate::question::line_quota::{Family, LineQuota};
use crate::question::quota::{self, Counted};
use crate::question::range::Range;

pub(super) struct Quota<'a> {
    /// From 1. The lines of a family share one.
    pub number: usize,
    pub spots: Vec<Spot>,
    pub counted: &'a Counted,
    pub range: Range,
    pub given: usize,
    /// `None` for a line.
    listed: Option<&'a quota::Quota>,
}

impl Quota<'_> {
    /// `parts` has the number of the part of each new piece or wall.
    pub fn found(&self, question: &Question, parts: &BTreeMap<Spot, usize>) -> u64 {
        let new = self.spots.iter().filter_map(|at| parts.get(at));
        (self.given + new.filter(|&&part| self.counted.includes(&question.army[part])).count())
            as u64
    }

    fn place(&self) -> String {
        match self.listed {
            Some(quota) => quota.place(|square| square.to_string()),
            None => format!("on the line through {} and {}", self.spots[0], self.spots[1]),
        }
    }
}

/// `new` has each new piece or wall, with the number of its part.
pub(super) fn check(question: &Question, position: &Position, new: &[(Spot, usize)]) -> Check {
    let parts = new.iter().copied().filter(|_| question.has_quotas()).collect();
    for quota in all(question, position) {
        let found = quota.found(question, &parts);
        if !quota.range.contains(found) {
            let (number, range, place) = (quota.number, quota.range, quota.place());
            return Err(format!("quota {number} asks for {range} {place}, and there are {found}"));
        }
    }
    Ok(())
}

/// Those that name their squares.
pub(super) fn listed<'a>(
    question: &'a Question,
    position: &Position,
) -> impl Iterator<Item = Quota<'a>> {
    question.quotas.iter().zip(1..).map(|(quota, number)| {
        let (spots, counted) = (places::spots_of(&quota.area, position), &quota.counted);
        let given = given(question, position, counted, &spots);
        Quota { number, spots, counted, range: quota.range, given, listed: Some(quota) }
    })
}

/// The same, and then each line that is long enough to break its quota.
pub(super) fn all<'a>(
    question: &'a Question,
    position: &Position,
) -> impl Iterator<Item = Quota<'a>> {
    let families = question.line_quotas.iter().zip(question.quotas.len() + 1..);
    listed(question, position).chain(families.flat_map(move |(family, number)| {
        let LineQuota { ref counted, range, .. } = *family;
        lines(question, position, family).map(move |spots| {
            let given = given(question, position, counted, &spots);
            Quota { number, spots, counted, range, given, listed: None }
        })
    }))
}

fn given(question: &Question, position: &Position, counted: &Counted, spots: &[Spot]) -> usize {
    let is_counted = |at: &&Spot| match (position.fixed.get(at), counted) {
        (Some((piece, _)), Counted::Kind(kind)) => *piece == kind,
        (Some((piece, _)), Counted::Pieces) => question.kinds().any(|kind| *piece == kind),
        (None, _) | (_, Counted::Walls) => false,
    };
    if question.new_only { 0 } else { spots.iter().filter(is_counted).count() }
}

fn lines(
    question: &Question,
    position: &Position,
    quota: &LineQuota,
) -> impl Iterator<Item = Vec<Spot>> {
    // A line can break the quota only if it has so many squares after its first.
    let Range { least, most } = quota.range;
    let further = if least > 0 { 1 } else { i64::from(most.unwrap_or(u32::MAX)).max(1) };
    let longest = position.cells.sides.map(|side| (side - 1).max(0) / further);
    let directions: BTreeSet<Vector> = match quota.family {
        Family::Lines => {
            let rides =
                question.army.iter().flat_map(|part| part.steps()).filter(|step| step.range > 1);
            rides.map(|ride| ride.by.max(-ride.by)).collect()
        }
        Family::Slopes => {
            let all = places::between(longest.map(|span| -span), longest).map(Vector::of);
            all.filter(|&by| by > Vector::ZERO && by.divisor() == 1).collect()
        }
    };

    let fits =
        move |by: &Vector| by.axes().into_iter().zip(longest).all(|(by, most)| by.abs() <= most);
    directions.into_iter().filter(fits).flat_map(move |by| {
        let on = move |at, steps: i64| Some(position.cells.moved(at, by * steps)?.0);
        let firsts =
            position.spots().filter(move |&at| on(at, -1).is_none() && on(at, further).is_some());
        firsts.map(move |first| (0..).map_while(|steps| on(first, steps)).collect())
    })
}
