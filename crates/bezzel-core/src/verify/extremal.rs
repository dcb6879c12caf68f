//! The rules on one piece less or one more. Each change is made on the board, and the attacks of all
//! pieces that could notice it are walked again.

use std::collections::{BTreeMap, BTreeSet};

use super::attacks::{check_attacks, covered_by};
use super::cells::Spot;
use super::position::{Position, Standing, State};
use super::verdict::Check;
use super::{places, quotas};
use crate::board::step::Step;
use crate::question::Question;
use crate::question::range::Range;

/// It leaves the position as it found it.
struct Trial<'a, 'b> {
    question: &'a Question,
    position: &'a mut Position<'b>,
    pieces: BTreeMap<Spot, Standing<'a>>,
    /// Each step and each lame leap's leg of any piece, reversed. On a twisted board also upside down.
    toward: BTreeSet<Step>,
    /// For each square, by how many pieces it is covered. Empty if no rule asks.
    coverers: Vec<u32>,
    is_target: Vec<bool>,
}

pub(super) fn check_each_is_needed(
    question: &Question,
    position: &mut Position,
    all: &[Standing],
) -> Check {
    match Trial::new(question, position, all).spare_piece(all.iter().copied()) {
        Some(at) => Err(format!("no target needs the piece on {at}")),
        None => Ok(()),
    }
}

/// `new` has each new piece or wall, with the number of its part. The placement meets all other rules.
pub(super) fn check_none_fits(
    question: &Question,
    position: &mut Position,
    new: &[(Spot, usize)],
    all: &[Standing],
) -> Check {
    let (parts, mut all) = (BTreeMap::from_iter(new.iter().copied()), all.to_vec());
    let mut trial = Trial::new(question, position, &all);

    for part in question.army.iter().filter(|part| part.may_grow()) {
        let mut is_full: Vec<bool> = trial.position.table();
        for quota in
            quotas::all(question, trial.position).filter(|quota| quota.counted.includes(part))
        {
            if !quota.range.contains(quota.found(question, &parts) + 1) {
                quota.spots.iter().for_each(|&at| is_full[trial.position.index(at)] = true);
            }
        }

        for (at, is_full) in trial.position.spots().zip(is_full) {
            let is_free = trial.position.state(at) == State::Open
                && places::is_allowed(question, trial.position, at);
            let piece = part.piece().map(|(piece, color)| (at, piece, color));
            if is_free && !is_full && trial.fits(at, piece, &mut all) {
                return Err(format!("one more {} could stand on {at}", part.name()));
            }
        }
    }
    Ok(())
}

impl<'a, 'b> Trial<'a, 'b> {
    fn new(question: &'a Question, position: &'a mut Position<'b>, all: &[Standing<'a>]) -> Self {
        let standing = all.iter().flat_map(|piece| piece.1.steps(piece.2));
        let steps = standing.chain(question.army.iter().flat_map(|part| part.steps()));
        let toward = steps
            .flat_map(|&step| step.leg().into_iter().chain([step]))
            .map(Step::reversed)
            .flat_map(|step| {
                [step, if position.cells.is_twisted() { step.upside_down() } else { step }]
            })
            .collect();

        let (mut coverers, mut is_target) = (Vec::new(), position.table());
        position.targets().for_each(|at| is_target[position.index(at)] = true);
        if question.minimal || question.irredundant {
            coverers = position.table();
            let covered = all.iter().flat_map(|&piece| covered_by(question, position, piece));
            covered.for_each(|at| coverers[position.index(at)] += 1);
        }

        let pieces = all.iter().map(|&piece| (piece.0, piece)).collect();
        Self { question, position, pieces, toward, coverers, is_target }
    }

    /// The piece on a square, and all whose attacks may depend on what stands there.
    fn onlookers(&self, at: Spot) -> Vec<Standing<'a>> {
        let lines = self.toward.iter().flat_map(|&step| self.position.line(at, step)).chain([at]);
        let spots: BTreeSet<Spot> =
            lines.filter(|&at| self.position.state(at) == State::Occupied).collect();
        spots.iter().map(|at| self.pieces[at]).collect()
    }

    /// Changes a square. Returns the former count of each square that its onlookers cover or covered.
    fn set(&mut self, at: Spot, state: State, piece: Option<Standing<'a>>) -> BTreeMap<Spot, u32> {
        let mut before = BTreeMap::new();
        self.count(at, -1, &mut before);
        self.position.set(at, state);
        self.pieces.remove(&at);
        self.pieces.extend(piece.map(|piece| (at, piece)));
        self.count(at, 1, &mut before);
        before
    }

    fn count(&mut self, at: Spot, sign: i32, before: &mut BTreeMap<Spot, u32>) {
        if self.coverers.is_empty() {
            return;
        }
        for piece in self.onlookers(at) {
            for covered in covered_by(self.question, self.position, piece) {
                let count = &mut self.coverers[self.position.index(covered)];
                before.entry(covered).or_insert(*count);
                *count = count.strict_add_signed(sign);
            }
        }
    }

    /// The first new one of these without which each covered target stays so.
    fn spare_piece(&mut self, mut pieces: impl Iterator<Item = Standing<'a>>) -> Option<Spot> {
        let range = self.question.times.unwrap_or(Range::SOME);
        let is_spare = |piece: &Standing<'a>| {
            if self.position.fixed.contains_key(&piece.0) {
                return false;
            }
            let is_needed = self.set(piece.0, State::Open, None).into_iter().any(|(at, before)| {
                let index = self.position.index(at);
                self.is_target[index]
                    && range.contains(before.into())
                    && !range.contains(self.coverers[index].into())
            });
            self.set(piece.0, State::Occupied, Some(*piece));
            !is_needed
        };
        pieces.find(is_spare).map(|piece| piece.0)
    }

    /// Whether the rules on attacks and on irredundance hold with this piece, or else a wall, on an open square.
    fn fits(&mut self, at: Spot, piece: Option<Standing<'a>>, all: &mut Vec<Standing<'a>>) -> bool {
        let (question, len) = (self.question, all.len());
        self.set(at, if piece.is_some() { State::Occupied } else { State::Wall }, piece);
        all.extend(piece);

        // The piece itself is the likeliest to break either, so it comes first.
        let fits = check_attacks(question, self.position, all, piece.as_slice()).is_ok()
            && {
                let onlookers = self.onlookers(at);
                check_attacks(question, self.position, all, &onlookers).is_ok()
            }
            && (!question.irredundant || self.spare_piece(all.iter().rev().copied()).is_none());

        all.truncate(len);
        self.set(at, State::Open, None);
        fits
    }
}
