//! The rules on one piece less or one more, as statements about the board after each such change.
//!
//! Where the peace of plain pieces is all that one more could break, each statement is a set. So a
//! maximal packing is an independent cover.

use std::collections::BTreeSet;

use bezzel_solve::{Site, Stop, Var};

use super::logic::{Bit, FALSE, TRUE};
use super::sight::{Change, Sight};
use super::{attacked, attacking, numbers};
use crate::board::step::Step;
use crate::rules::Rule;

/// Each new piece is needed by a target.
pub(super) fn spare_none(sight: &mut Sight) -> Result<(), Stop> {
    let layout = sight.layout;
    let influence = layout.rules.influence(layout.board);
    for var in layout.sides.pieces().iter().flat_map(|part| layout.vars_of(part)) {
        let losses = losses(sight, None, var, &influence)?;
        sight.logic.require_any(losses.into_iter().chain([!Bit::of(var)]))?;
    }
    Ok(())
}

/// For a piece that stands, bits of which one is true just if some target is covered only with it.
fn losses(
    sight: &mut Sight,
    added: Option<Var>,
    var: Var,
    influence: &[Step],
) -> Result<Vec<Bit>, Stop> {
    let (layout, range) = (sight.layout, sight.layout.rules.coverage().1);
    let index = layout.index(var) as usize;
    let near: BTreeSet<u32> =
        layout.geometry().around(index, influence).map(|at| at as u32).collect();
    let targets: Vec<u32> =
        near.into_iter().filter(|at| layout.targets.binary_search(at).is_ok()).collect();
    sight.logic.spend(10 + targets.len())?;

    let mut coverers = |vacated| {
        sight.after(Change { added, vacated }, |sight| attacked::coverers(sight, &targets))
    };
    let (with, without) = (coverers(None)?, coverers(Some(index))?);
    let here: Vec<Bit> = sight.vars(layout.sides.all(), index).map(Bit::of).collect();

    let mut losses = Vec::new();
    for (with, without) in with.into_iter().zip(without) {
        let logic = &mut sight.logic;
        losses.push(if !with.iter().filter(|bit| !here.contains(bit)).eq(&without) {
            let was_covered = if layout.rules.has(Rule::Minimal) {
                TRUE
            } else {
                logic.count_is_in(&with, range)?
            };
            let stays_covered = logic.count_is_in(&without, range)?;
            logic.all([was_covered, !stays_covered])?
        } else if with.contains(&Bit::of(var)) {
            // The piece only takes its own share away, so one helper serves all who cover the target.
            !logic.at_least(&with, u64::from(range.least) + 1)?
        } else {
            FALSE
        });
    }
    Ok(losses)
}

/// Each square where one more piece may stand is taken, or that piece breaks a rule there.
pub(super) fn leave_no_room(sight: &mut Sight, parts: &[usize]) -> Result<(), Stop> {
    let (layout, rules) = (sight.layout, sight.layout.rules);
    let mut full = numbers::full_quotas(layout, &mut sight.logic)?;
    let influence = rules.influence(layout.board);

    for var in parts.iter().flat_map(|&part| layout.vars_of(part)) {
        let mut reasons = std::mem::take(&mut full[var]);
        reasons.extend(sight.vars(layout.sides.all(), layout.index(var) as usize).map(Bit::of));

        let change = Change { added: Some(var), vacated: None };
        if rules.has(Rule::Peace) {
            reasons.extend(sight.after(change, |sight| attacking::peace_broken_by(sight, var))?);
        }
        if let Some(most) = rules.most_attacks() {
            reasons
                .extend(sight.after(change, |sight| attacking::limit_broken_by(sight, var, most))?);
        }
        if rules.has(Rule::Irredundant) {
            reasons.extend(made_spare_by(sight, var, &influence)?);
        }

        sight.logic.require_any(reasons)?;
        let model = &mut sight.logic.model;
        if rules.army.len() == 1 && model.at_least_one.len() == model.hints.targets.len() + 1 {
            model.hints.targets.push(Site(layout.index(var)));
        }
    }
    Ok(())
}

/// For the added piece, and each other that shares a target with it: whether it stands and is spare.
fn made_spare_by(sight: &mut Sight, added: Var, influence: &[Step]) -> Result<Vec<Bit>, Stop> {
    let (layout, geometry) = (sight.layout, sight.layout.geometry());
    let (behind, mut near) = (geometry.reversed(influence), BTreeSet::new());
    for target in geometry.around(layout.index(added) as usize, influence) {
        near.extend(geometry.around(target, &behind));
        sight.logic.spend(near.len())?;
    }

    let change = Change { added: Some(added), vacated: None };
    let mut spare = Vec::new();
    for index in near {
        for var in sight.vars(layout.sides.pieces(), index) {
            let stands = sight.after(change, |sight| sight.bit(var));
            if stands != FALSE {
                let losses = losses(sight, Some(added), var, influence)?;
                spare.push(sight.logic.all(losses.into_iter().map(|loss| !loss).chain([stands]))?);
            }
        }
    }
    Ok(spare)
}
