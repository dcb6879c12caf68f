//! The symmetries of a question, as `docs/rules.md` defines them.

use std::collections::{BTreeMap, BTreeSet};

use super::claim::Spot;
use super::position::{Position, State, spot};
use super::quotas::{self, Quota};
use super::{measures, places};
use crate::board::Topology;
use crate::board::piece::{Color, Piece};
use crate::board::step::Step;
use crate::question::Question;
use crate::question::choices::Measure;
use crate::question::part::Part;

/// Mirrors in the diagonal, flips the rows, flips the columns, and shifts, in that order. It may swap the colors too.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    size: (i64, i64),
    transposes: bool,
    flips: (bool, bool),
    shift: (i64, i64),
    pub swaps_colors: bool,
}

impl Symmetry {
    pub fn image(self, Spot(row, column): Spot) -> Spot {
        let (row, column) = if self.transposes { (column, row) } else { (row, column) };
        let moved = |at: i64, length: i64, flips: bool, shift: i64| {
            (if flips { length - at } else { at - 1 } + shift) % length + 1
        };
        Spot(
            moved(row, self.size.0, self.flips.0, self.shift.0),
            moved(column, self.size.1, self.flips.1, self.shift.1),
        )
    }

    fn color(self, color: Color) -> Color {
        if self.swaps_colors { color.other() } else { color }
    }

    /// The number of the part that one becomes; `None` if the army has no such part with that amount.
    pub fn part(self, army: &[Part], part: usize) -> Option<usize> {
        let image = army[part].piece().map(|(piece, color)| (piece, self.color(color)));
        army.iter().position(|other| other.piece() == image && other.amount == army[part].amount)
    }

    /// Whether it turns these steps into those.
    fn turns(self, from: &[Step], to: &[Step]) -> bool {
        let turn = |dy: i64, dx: i64| {
            let (dy, dx) = if self.transposes { (dx, dy) } else { (dy, dx) };
            (if self.flips.0 { -dy } else { dy }, if self.flips.1 { -dx } else { dx })
        };
        from.len() == to.len() && from.iter().all(|step| to.contains(&step.turned(turn)))
    }
}

/// Each symmetry once: two that move every square alike count as one.
pub(super) fn all(question: &Question, position: &Position) -> Vec<Symmetry> {
    // A new field does not compile until each symmetry is held to it, or it is named as keeping them all.
    #[rustfmt::skip]
    let Question {
        king, king_only, swap_colors,
        // The functions below read these.
        kind: _, army: _, only: _, quotas: _, new_only: _, weights: _,
        line_quotas: _, symmetric: _, pieces: _, independent: _, attacks: _, between: _, total: _, times: _, mate: _, most: _,
        connected: _, minimal: _, irredundant: _, maximal: _, fewest: _, x_ray: _, typed: _, by: _, list: _, n: _, count: _, distinct: _,
    } = *question;

    let board = position.board;
    let size = (board.rows() as i64, board.columns() as i64);
    let (shifts, may_transpose) = match board.topology() {
        Topology::Flat => ((1, 1), size.0 == size.1),
        Topology::Cylinder => ((1, size.1), false),
        Topology::Torus => (size, size.0 == size.1),
    };

    let targets = board.targets.iter().map(spot).filter(|_| question.has_targets());
    let targets: BTreeSet<Spot> = targets.collect();
    let is_allowed = |at: Spot| places::is_allowed(question, position, at);
    let weight = |at: Spot| {
        if position.state(at) == State::Open { measures::weight(question, at) } else { 0 }
    };
    let counts_moves = question.measure() == Some(Measure::Moves);
    let movers = question.army.iter().filter_map(Part::piece).filter(|_| counts_moves);
    let has_first_move = |at: Spot, color: Color| {
        position.state(at) == State::Open
            && position.is_home(at, color)
            && movers.clone().any(|own| own.1 == color && own.0.has_first_move())
    };
    let colors = [Color::White, Color::Black];

    // A permutation that keeps all of these keeps the plain squares too.
    let is_marked = |&at: &Spot| {
        position.state(at) != State::Open
            || targets.contains(&at)
            || !is_allowed(at)
            || weight(at) != 0
            || colors.iter().any(|&color| has_first_move(at, color))
    };
    let marked: Vec<Spot> = position.spots().filter(is_marked).collect();

    let keeps = |symmetry: Symmetry, from: Spot| {
        let to = symmetry.image(from);
        let keeps_piece = match (position.fixed.get(&from), position.fixed.get(&to)) {
            (Some(&(own, color)), Some(&(other, other_color))) => {
                let may_move = color == Color::Black && king.is_some() && !king_only;
                let quiet = |at, piece| position.quiet_steps((at, piece, color));
                symmetry.color(color) == other_color
                    && symmetry.turns(own.steps(color), other.steps(other_color))
                    && (!may_move || symmetry.turns(&quiet(from, own), &quiet(to, other)))
            }
            _ => true,
        };
        position.state(from) == position.state(to)
            && targets.contains(&from) == targets.contains(&to)
            && is_allowed(from) == is_allowed(to)
            && weight(from) == weight(to)
            && colors
                .iter()
                .all(|&own| has_first_move(from, own) == has_first_move(to, symmetry.color(own)))
            && keeps_piece
            && (king.map(spot) != Some(from) || to == from)
    };

    let mut on_spots = BTreeMap::<BTreeSet<Spot>, Vec<_>>::new();
    for Quota { spots, counted, range, given, .. } in quotas::listed(question, position) {
        on_spots.entry(spots.into_iter().collect()).or_default().push((counted, range, given));
    }

    let keeps_quotas = |symmetry: Symmetry| {
        on_spots.iter().all(|(spots, own)| {
            let image = on_spots.get(&spots.iter().map(|&at| symmetry.image(at)).collect());
            image.is_some_and(|theirs| own.iter().all(|quota| theirs.contains(quota)))
        })
    };

    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    for turn in
        (0..16).filter(|turn| (may_transpose || turn & 4 == 0) && (swap_colors || turn & 8 == 0))
    {
        let (flips, transposes) = ((turn & 1 != 0, turn & 2 != 0), turn & 4 != 0);
        let turn = Symmetry { size, transposes, flips, shift: (0, 0), swaps_colors: turn & 8 != 0 };
        let keeps_steps = |piece: &Piece| {
            let (from, to) = (Color::White, turn.color(Color::White));
            let keeps_quiet = |is_home| {
                turn.turns(
                    &piece.clear_quiet_steps(from, is_home),
                    &piece.clear_quiet_steps(to, is_home),
                )
            };
            turn.turns(piece.steps(from), piece.steps(to))
                && (!counts_moves || (keeps_quiet(false) && keeps_quiet(true)))
        };
        let keeps_army =
            (0..question.army.len()).all(|part| turn.part(&question.army, part).is_some());
        if !keeps_army || !question.kinds().all(keeps_steps) {
            continue;
        }
        for shift in (0..shifts.0).flat_map(|down| (0..shifts.1).map(move |right| (down, right))) {
            let symmetry = Symmetry { shift, ..turn };
            // A corner and its two neighbours fix where every square goes.
            let corner = [Spot(1, 1), Spot(size.0.min(2), 1), Spot(1, size.1.min(2))];
            if marked.iter().all(|&from| keeps(symmetry, from))
                && keeps_quotas(symmetry)
                && seen.insert((corner.map(|at| symmetry.image(at)), turn.swaps_colors))
            {
                found.push(symmetry);
            }
        }
    }
    found
}
