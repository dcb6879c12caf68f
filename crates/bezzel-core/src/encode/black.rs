//! What the rules of chess ask of a trap besides the king's own moves.
//!
//! Black's pieces are fixed, so their moves can be listed. Each move becomes one clause: its way is
//! blocked, or the king is attacked after it. The attacks on the king are found by looking outward
//! from his square, once for each step that a white piece has.

use std::collections::BTreeSet;

use bezzel_solve::Stop;

use super::logic::{Bit, FALSE, TRUE};
use super::sides::Parts;
use super::sight::{Course, Sight, Sought, View};
use crate::board::grid::Ground;
use crate::board::piece::Color;
use crate::board::square::Square;
use crate::board::step::Step;
use crate::rules::Rule;

/// The board with the king on it.
const WHOLE: View = View(Some(0));

/// A black piece's move, by the indices of its squares.
#[derive(Clone, Copy)]
struct Move {
    from: usize,
    to: usize,
}

pub(super) fn spare_white_kings(sight: &mut Sight) -> Result<(), Stop> {
    let (layout, army) = (sight.layout, &sight.layout.rules.army);
    let is_king = |&part: &usize| army[part].piece().is_some_and(|own| own.0.is_king());
    let kings = Parts::of((0..army.len()).filter(is_king));

    for (from, steps) in layout.board.attackers(Some(Color::Black)) {
        for (to, attacks) in reached(sight, from, steps)? {
            let fixed = layout.board.pieces.get(&layout.geometry().square(to));
            let is_fixed = fixed.is_some_and(|fixed| fixed.0.is_king() && fixed.1 == Color::White);
            let stands = if is_fixed { TRUE } else { sight.logic.one_of(sight.vars(kings, to))? };
            sight.logic.require_any([!attacks, !stands])?;
        }
    }
    Ok(())
}

pub(super) fn forbid_other_moves(sight: &mut Sight, king: Square) -> Result<(), Stop> {
    let (layout, geometry) = (sight.layout, sight.layout.geometry());
    let mut steps = BTreeSet::new();
    steps.extend(layout.sides.all().iter().flat_map(|part| layout.ahead(part)));
    for (_, own) in layout.board.attackers(Some(Color::White)) {
        steps.extend(geometry.fit(own));
        sight.logic.spend(own.len())?;
    }
    let checks_after = |sight: &mut Sight, made: Option<Move>| {
        let mut after = After { sight, made };
        let checks = steps.iter().map(|&step| after.checks(geometry.index(king), step));
        checks.collect::<Result<Vec<Bit>, Stop>>()
    };

    // The rule on checks says this too, but in other helpers than those that the moves share.
    let checks = checks_after(sight, None)?;
    if layout.rules.has(Rule::Check(king)) {
        sight.logic.require_any(checks)?;
    } else {
        checks.into_iter().try_for_each(|check| sight.logic.require_any([!check]))?;
    }

    for (from, _) in layout.board.attackers(Some(Color::Black)).filter(|fixed| fixed.0 != king) {
        for (to, is_possible) in moves(sight, from)? {
            let checks = checks_after(sight, Some(Move { from: geometry.index(from), to }))?;
            sight.logic.require_any(checks.into_iter().chain([!is_possible]))?;
        }
    }
    Ok(())
}

/// Each square where one of these steps may end, and when it does.
fn reached(sight: &mut Sight, from: Square, steps: &[Step]) -> Result<Vec<(usize, Bit)>, Stop> {
    let (geometry, all, mut reached) =
        (sight.layout.geometry(), sight.layout.sides.all(), Vec::new());
    for step in geometry.fit(steps) {
        reached.extend(sight.reaches(WHOLE, all, geometry.index(from), step)?);
    }
    Ok(reached)
}

/// Where a black piece may capture or move to, and when it can, if its king is left aside.
fn moves(sight: &mut Sight, from: Square) -> Result<Vec<(usize, Bit)>, Stop> {
    let (board, all, mut moves) = (sight.layout.board, sight.layout.sides.all(), Vec::new());
    let white = Sought { parts: all, fixed: [true, false] };
    for (to, reaches) in reached(sight, from, board.pieces[&from].0.steps(Color::Black))? {
        let has_victim = sight.holds(WHOLE, white, to)?;
        moves.push((to, sight.logic.all([reaches, has_victim])?));
    }
    for (to, reaches) in reached(sight, from, &board.quiet_steps(from))? {
        if sight.grid(WHOLE).ground[to] == Ground::Open {
            let is_taken = sight.holds(WHOLE, white, to)?;
            moves.push((to, sight.logic.all([reaches, !is_taken])?));
        }
    }
    moves.retain(|&(_, is_possible)| is_possible != FALSE);
    Ok(moves)
}

/// The board after a move, if one is made.
struct After<'s, 'l, 'a> {
    sight: &'s mut Sight<'l, 'a>,
    made: Option<Move>,
}

impl After<'_, '_, '_> {
    /// Whether a piece or a wall stands there.
    fn is_blocked(&mut self, index: usize) -> Result<Bit, Stop> {
        match self.made {
            Some(Move { from, .. }) if index == from => Ok(FALSE),
            Some(Move { to, .. }) if index == to => Ok(TRUE),
            _ if self.sight.grid(WHOLE).ground[index].blocks() => Ok(TRUE),
            _ => self.sight.logic.one_of(self.sight.vars(self.sight.layout.sides.all(), index)),
        }
    }

    /// Whether a white piece that has this fitted step stands there.
    fn has_attacker(&mut self, index: usize, step: Step) -> Result<Bit, Stop> {
        let (layout, geometry) = (self.sight.layout, self.sight.layout.geometry());
        if self.made.is_some_and(|made| made.to == index) {
            return Ok(FALSE);
        }
        match layout.board.pieces.get(&geometry.square(index)) {
            Some((_, Color::Black)) => Ok(FALSE),
            Some((piece, color)) => {
                Ok(Bit::Known(geometry.fit(piece.steps(*color)).contains(&step)))
            }
            None => self.sight.logic.one_of(self.sight.vars(layout.sides.having(step), index)),
        }
    }

    /// The squares that a step passes before it meets a wall.
    fn line(&mut self, from: usize, step: Step) -> Result<Vec<usize>, Stop> {
        let (grid, line) = (self.sight.grid(WHOLE), self.sight.layout.geometry().line(from, step));
        let line: Vec<usize> =
            line.take_while(|&index| grid.ground[index] != Ground::Wall).collect();
        self.sight.logic.spend(1 + line.len()).map(|()| line)
    }

    /// Whether White attacks the king by this fitted step.
    fn checks(&mut self, king: usize, step: Step) -> Result<Bit, Stop> {
        if !step.is_plain() {
            let (geometry, mut ways) = (self.sight.layout.geometry(), Vec::new());
            for from in geometry.around(king, &geometry.reversed(&[step])).skip(1) {
                let stands = self.has_attacker(from, step)?;
                if stands != FALSE {
                    let both = [stands, self.reaches(from, step, king)?];
                    ways.push(self.sight.logic.all(both)?);
                }
                self.sight.logic.spend(1)?;
            }
            return self.sight.logic.any(ways);
        }

        // From the far end: whether the first piece from this square on is an attacker.
        let mut is_first = FALSE;
        for index in self.line(king, step.reversed())?.into_iter().rev() {
            let is_blocked = self.is_blocked(index)?;
            let ways =
                [self.has_attacker(index, step)?, self.sight.logic.all([!is_blocked, is_first])?];
            is_first = self.sight.logic.any(ways)?;
        }
        Ok(is_first)
    }

    /// Whether a step from one square attacks another.
    fn reaches(&mut self, from: usize, step: Step, to: usize) -> Result<Bit, Stop> {
        let (geometry, mut leg) = (self.sight.layout.geometry(), Vec::new());
        for at in geometry.leg(from as u64, step) {
            leg.push(!self.is_blocked(at as usize)?);
        }

        let (line, mut ways) = (self.line(from, step)?, Vec::new());
        let Some(last) = line.iter().rposition(|&index| index == to) else { return Ok(FALSE) };
        let mut course = Course::new(&mut self.sight.logic, step, leg)?;
        for &index in &line[..last] {
            ways.extend((index == to).then_some(course.attacks));
            let is_blocked = self.is_blocked(index)?;
            course.pass(&mut self.sight.logic, !is_blocked, is_blocked)?;
        }
        self.sight.logic.any(ways.into_iter().chain([course.attacks]))
    }
}
