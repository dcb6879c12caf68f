//! The certificates that bound an optimum.

use std::collections::BTreeSet;

use super::bounds::NO_PLACEMENT;
use super::cells::{Spot, spot};
use super::claim::Evidence;
use super::position::{Position, State};
use super::verdict::{Check, fault_if};
use super::{measures, places, trap};
use crate::board::Board;
use crate::board::piece::{Color, Piece};
use crate::board::square::Square;
use crate::board::step::Step;
use crate::certificate::Certificate;
use crate::error::{Error, ErrorKind, Result};
use crate::question::choices::Measure;
use crate::question::{Kind, Question};

impl Certificate {
    /// The size or the weight, without its sign, than which it proves that no placement is better; `None` if it proves that there is
    /// no placement. It is an error of the kind [`ErrorKind::Wrong`] if the certificate does not hold.
    ///
    /// ```
    /// use bezzel_core::{Board, Certificate, Question};
    ///
    /// let board = Board::new(2, 2)?;
    /// let all_in_one = Certificate::Groups(vec![board.squares().collect()]);
    /// assert_eq!(all_in_one.bound(&Question::pack("king")?, &board)?, Some(1));
    /// assert!(all_in_one.bound(&Question::pack("rook")?, &board).is_err());
    /// # Ok::<(), bezzel_core::Error>(())
    /// ```
    pub fn bound(&self, question: &Question, board: &Board) -> Result<Option<u64>> {
        let spots = |squares: &Vec<Square>| squares.iter().copied().map(spot).collect::<Vec<_>>();
        let mut evidence = Evidence::default();
        evidence.kind = match self {
            Self::Groups(groups) => {
                evidence.groups = Some(groups.iter().map(|group| spots(group).into()).collect());
                "groups"
            }
            Self::Flow(groups) => {
                let amount = |group: &(_, u64)| {
                    group.1.try_into().map_err(|_| {
                        Error::of(ErrorKind::Wrong, "an amount is larger than any weight")
                    })
                };
                evidence.groups = Some(groups.iter().map(|group| spots(&group.0).into()).collect());
                evidence.amounts = Some(groups.iter().map(amount).collect::<Result<_>>()?);
                "flow"
            }
            Self::Targets(targets) => {
                evidence.targets = Some(spots(targets));
                "targets"
            }
            Self::Weights { weights, capacity } => {
                evidence.weights =
                    Some(weights.iter().map(|&(square, weight)| (spot(square), weight)).collect());
                evidence.capacity = Some(*capacity);
                "weights"
            }
        }
        .into();

        let (question, board) = question.settle(board)?;
        let too_large =
            || Error::of(ErrorKind::Limit, "the board is too large to walk square by square");
        let bound = check(
            &question,
            Some(&evidence),
            &mut Position::of(&question, &board).ok_or_else(too_large)?,
        );
        Ok(bound
            .map_err(|fault| Error::of(ErrorKind::Wrong, fault))?
            .filter(|&bound| bound != NO_PLACEMENT)
            .map(i64::unsigned_abs))
    }
}

/// The bound that the answer's certificate proves; `None` if it has none that we know.
/// A lower bound of [`NO_PLACEMENT`] means that no placement is legal.
pub(super) fn check(
    question: &Question,
    evidence: Option<&Evidence>,
    position: &mut Position,
) -> Check<Option<i64>> {
    let Some(evidence) = evidence else { return Ok(None) };
    let (sole, groups) =
        (sole_piece(question, position), evidence.groups.as_deref().unwrap_or_default());
    let (in_peace, counts_pieces) = (
        question.asks_for_peace(),
        question.measure().is_none_or(|measure| measure == Measure::Pieces),
    );
    let is_packing = in_peace && counts_pieces && question.seeks_most();
    let is_covering = matches!(question.kind(), Kind::Cover | Kind::Trap)
        && counts_pieces
        && !question.seeks_most();

    match (evidence.kind.as_str(), sole) {
        ("groups", Some(piece)) if is_packing => check_groups(question, position, piece, groups),
        ("flow", Some(piece)) if in_peace && question.weights.is_some() => check_flow(
            question,
            position,
            piece,
            groups,
            evidence.amounts.as_deref().unwrap_or_default(),
        ),
        ("targets", Some(piece)) if is_covering => {
            let weights: Vec<_> =
                evidence.targets.iter().flatten().map(|&target| (target, 1)).collect();
            check_weights(question, position, piece, &weights, 1)
        }
        ("weights", Some(piece)) if is_covering => {
            let weights = evidence.weights.as_deref().unwrap_or_default();
            check_weights(question, position, piece, weights, evidence.capacity.unwrap_or(0))
        }
        (kind @ ("groups" | "flow" | "targets" | "weights"), ..) => {
            Err(format!("`{kind}` is no evidence for this question"))
        }
        _ => return Ok(None),
    }
    .map(Some)
}

/// The new pieces' kind and color, and the color whose steps lead from a square to its attackers.
type Sole<'a> = (&'a Piece, Color, Color);

/// Certificates speak only of one kind of piece that ignores or carries on what it blocks, under the
/// plain rule of its question. Quotas and the like only rule out more, so they do no harm.
fn sole_piece<'a>(question: &'a Question, position: &Position) -> Option<Sole<'a>> {
    let [part] = &question.army[..] else { return None };
    let (piece, color) = part.piece()?;
    let is_plain = piece.is_plain() && position.fixed_pieces().all(|fixed| fixed.1.is_plain());
    let has_plain_rule =
        question.between.is_none() && question.times.is_none_or(|times| times.least > 0);
    (is_plain && has_plain_rule).then_some((piece, color, color.other()))
}

/// For each square, whether one new piece alone may stand there, if need be under the rule of `pack`.
fn allowed_squares(
    question: &Question,
    position: &Position,
    (piece, _, turned): Sole,
) -> Vec<bool> {
    let in_peace = question.asks_for_peace();
    let fixed = position.fixed_pieces().filter(|_| in_peace);
    let barred =
        position.attacked(fixed.clone().chain(fixed.map(|(spot, ..)| (spot, piece, turned))));
    let is_allowed =
        |at| position.state(at) == State::Open && places::is_allowed(question, position, at);
    position.spots().zip(barred).map(|(at, barred)| !barred && is_allowed(at)).collect()
}

fn check_groups(
    question: &Question,
    position: &Position,
    sole: Sole,
    groups: &[Box<[Spot]>],
) -> Check<i64> {
    check_conflicts(position, sole, groups)?;
    let mut ungrouped = allowed_squares(question, position, sole);
    groups.iter().flatten().for_each(|&spot| ungrouped[position.index(spot)] = false);

    match position.spots().zip(ungrouped).find(|pair| pair.1) {
        Some((spot, _)) => Err(format!("a piece may stand on {spot}, which is in no group")),
        None => Ok(groups.len() as i64),
    }
}

/// A placement has at most one piece in each group. So it gains no more than all amounts, and what each
/// square gains beyond the amounts of its groups.
fn check_flow(
    question: &Question,
    position: &Position,
    sole: Sole,
    groups: &[Box<[Spot]>],
    amounts: &[u32],
) -> Check<i64> {
    fault_if(groups.len() != amounts.len(), "the flow has not just one amount for each group")?;
    check_conflicts(position, sole, groups)?;

    let (sign, allowed) =
        (if question.seeks_most() { 1 } else { -1 }, allowed_squares(question, position, sole));
    let gain = |(at, is_allowed)| {
        if is_allowed { (sign * measures::weight(question, at)).max(0) as u32 } else { 0 }
    };
    let mut beyond: Vec<u32> = position.spots().zip(allowed).map(gain).collect();
    for (group, &amount) in groups.iter().zip(amounts) {
        for index in group.iter().map(|&spot| position.index(spot)) {
            beyond[index] = beyond[index].saturating_sub(amount);
        }
    }
    Ok(sign * amounts.iter().chain(&beyond).map(|&amount| i64::from(amount)).sum::<i64>())
}

/// Each group lies on the board, and all its squares conflict.
fn check_conflicts(position: &Position, (piece, color, _): Sole, groups: &[Box<[Spot]>]) -> Check {
    let mut in_group: Vec<bool> = position.table();

    for (group, number) in groups.iter().zip(1..) {
        for &spot in group {
            let index = position.index(position.on_board(spot)?);
            if std::mem::replace(&mut in_group[index], true) {
                return Err(format!("group {number} has {spot} twice"));
            }
        }

        let steps = piece.steps(color);
        if group.len() <= 2
            || !steps.iter().any(|&step| lies_on_one_ride(position, step, group, &in_group))
        {
            let attacks = |from, to| position.attacks(from, piece, color).any(|spot| spot == to);
            for (index, &a) in group.iter().enumerate() {
                if let Some(b) = group[..index].iter().find(|&&b| !attacks(a, b) && !attacks(b, a))
                {
                    return Err(format!("{b} and {a} share group {number}, but do not conflict"));
                }
            }
        }
        group.iter().for_each(|&spot| in_group[position.index(spot)] = false);
    }
    Ok(())
}

/// Whether one ride from the group's hindmost square passes all the others. Then each attacks
/// those ahead of it, and a long line is spared the check of every pair.
fn lies_on_one_ride(position: &Position, step: Step, group: &[Spot], in_group: &[bool]) -> bool {
    let is_member = |spot: &Spot| in_group[position.index(*spot)];
    let behind = position.walk(group[0], step.reversed());
    let hindmost = behind.filter(is_member).last().unwrap_or(group[0]);

    // On a twisted board a ride may pass a square twice, and be upside down at its hindmost.
    let passes_all = |step| {
        let mut passed: Vec<Spot> = position.walk(hindmost, step).filter(is_member).collect();
        passed.sort_unstable();
        passed.dedup();
        passed.len() == group.len() - 1
    };
    passes_all(step) || (position.cells.is_twisted() && passes_all(step.upside_down()))
}

/// Each target must be covered by a new piece, and no piece covers more than `capacity` of their weight.
fn check_weights(
    question: &Question,
    position: &mut Position,
    sole: Sole,
    weights: &[(Spot, u64)],
    capacity: u64,
) -> Check<i64> {
    let king = question.king.map(spot);
    let ((piece, _, turned), mut allowed) = (sole, allowed_squares(question, position, sole));
    let mut needed: BTreeSet<Spot> = match king {
        Some(king) => trap::king_moves(position, king)
            .into_iter()
            .chain(question.mate.then_some(king))
            .collect(),
        None => position
            .targets()
            .filter(|&at| question.total || position.state(at) == State::Open)
            .collect(),
    };

    if let Some(king) = king {
        // Of the new pieces on one ride to the king, the nearest would give check.
        let checking = position.attacks(king, piece, turned).filter(|_| !question.mate);
        checking.for_each(|spot| allowed[position.index(spot)] = false);
        position.set(king, State::Open);
    }
    let helpers = position.fixed_pieces().filter(|fixed| king.is_none() || fixed.2 == Color::White);
    let helped = position.attacked(helpers);

    let mut loads: Vec<u128> = position.table();
    let mut bound = None;
    for &(target, weight) in weights {
        if !needed.remove(&target) || helped[position.index(target)] {
            return Err(format!("{target} stands twice in the certificate, or needs no new piece"));
        }

        let own = (king.is_none() && !question.total).then_some(target);
        let mut coverers: Vec<Spot> = position.attacks(target, piece, turned).chain(own).collect();
        coverers.retain(|&spot| allowed[position.index(spot)]);
        coverers.sort_unstable();
        coverers.dedup();
        bound = bound.or(coverers.is_empty().then_some(NO_PLACEMENT));
        for from in coverers {
            loads[position.index(from)] += u128::from(weight);
            if loads[position.index(from)] > capacity.into() {
                return Err(format!(
                    "a piece on {from} covers {target}, and more than the certificate allows"
                ));
            }
        }
    }

    let total: u128 = weights.iter().map(|&(_, weight)| u128::from(weight)).sum();
    Ok(bound.unwrap_or(total.div_ceil(capacity.max(1).into()) as i64))
}
