//! An independent check of answers. It shares no code with the engines: it reads the JSON itself,
//! and walks each piece's steps square by square.

mod certificate;
mod claim;
mod position;
mod rules;

use std::collections::BTreeSet;

use claim::{Claim, Line, Pieces};
use position::Position;

use crate::answer::{FORMAT, Status};
use crate::error::{Error, Result};
use crate::notation::json::locate;
use crate::question::{Kind, Size};

/// What was found wrong, naming the squares.
type Check<T = ()> = std::result::Result<T, String>;

/// What [`verify`] has and has not proved about one answer.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The first thing found wrong, if there is one.
    pub fault: Option<String>,
    /// What holds.
    pub proved: Vec<String>,
    /// What the answer claims that can't be checked without solving it again.
    pub unchecked: Vec<String>,
}

/// Checks each answer in `json`: one answer, or JSON lines, with or without listed placements.
///
/// An error means that the text is no answer at all; a wrong answer gets a [`Verdict`] with a fault.
pub fn verify(json: &str) -> Result<Vec<Verdict>> {
    let json = json.strip_prefix('\u{feff}').unwrap_or(json);
    let (mut verdicts, mut listed) = (Vec::new(), Vec::new());
    for line in serde_json::Deserializer::from_str(json).into_iter() {
        match line.map_err(|error| locate(json, &error))? {
            Line::Listed(pieces) => listed.push(pieces),
            Line::Answer(mut claim) => {
                if claim.format != FORMAT {
                    return Err(Error::new(format!(
                        "this is format {}, and we read format {FORMAT}",
                        claim.format
                    )));
                }
                (claim.question, claim.board) = claim.question.settle(&claim.board)?;
                let mut verdict = Verdict::default();
                verdict.fault = check(&claim, &std::mem::take(&mut listed), &mut verdict).err();
                verdicts.push(verdict);
            }
        }
    }
    if verdicts.is_empty() || !listed.is_empty() {
        return Err(Error::new("the input does not end with an answer")
            .with_help("verify reads what `--json` prints"));
    }
    Ok(verdicts)
}

fn check(claim: &Claim, listed: &[Pieces], verdict: &mut Verdict) -> Check {
    let Some(mut position) = Position::of(&claim.board) else {
        verdict.unchecked.push("anything: the board is too large to walk square by square".into());
        return Ok(());
    };
    if claim.count.is_some() && claim.status == Status::Bounds {
        return Err("a stopped answer has a count".into());
    }
    if claim.question.kind() == Kind::Safe {
        return check_safe(claim, &position, verdict);
    }
    let placed =
        claim.placement.as_ref().map(|pieces| rules::check(&claim.question, &mut position, pieces));
    let placed = placed.transpose()?;
    verdict.proved.extend(placed.map(|size| format!("the placement of {size} is legal")));
    check_list(claim, listed, &mut position, verdict)?;
    let certified = certificate::check(claim, &mut position)?;
    check_numbers(claim, placed, certified, verdict)
}

fn check_safe(claim: &Claim, position: &Position, verdict: &mut Verdict) -> Check {
    let mut safe = rules::safe_squares(position, claim.question.by);
    let count = safe.clone().count().to_string();
    if claim.status != Status::Exact || claim.count.as_ref() != Some(&count) {
        return Err(format!(
            "there are exactly {count} safe squares, which the answer does not say"
        ));
    }
    verdict.proved.push(format!("there are {count} safe squares"));
    let Some(listed) = &claim.squares else { return Ok(()) };
    for &square in listed {
        match safe.next() {
            Some(next) if next == square => {}
            Some(next) => {
                return Err(format!("the list has {square} where the next safe square is {next}"));
            }
            None => return Err(format!("the list has {square} after the last safe square")),
        }
    }
    safe.next()
        .map_or(Ok(()), |square| Err(format!("the list leaves out the safe square {square}")))
}

/// The placements that `--all` printed before the answer.
fn check_list<'a>(
    claim: &'a Claim,
    listed: &[Pieces],
    position: &mut Position<'a>,
    verdict: &mut Verdict,
) -> Check {
    let mut seen = BTreeSet::new();
    for (pieces, number) in listed.iter().zip(1..) {
        let within = |fault: &str| format!("listed placement {number}: {fault}");
        let size =
            rules::check(&claim.question, position, pieces).map_err(|fault| within(&fault))?;
        if claim.question.size() == Size::Best && claim.value != Some(size) {
            return Err(within("its size is not the answer's value"));
        }
        if !seen.insert(pieces.sorted()) {
            return Err(within("it was listed before"));
        }
    }
    if !listed.is_empty() {
        if claim.count.as_ref().is_some_and(|count| *count != listed.len().to_string()) {
            return Err(format!("{} placements are listed, which is not the count", listed.len()));
        }
        verdict.proved.push(format!("the {} listed placements are legal and differ", listed.len()));
    }
    Ok(())
}

/// Holds the value, the bounds and the status against the placement and the certificate's bound.
fn check_numbers(
    claim: &Claim,
    placed: Option<u64>,
    certified: Option<u64>,
    verdict: &mut Verdict,
) -> Check {
    let (size, most) = (claim.question.size(), claim.question.kind() == Kind::Pack);
    let beats = |a: u64, b: u64| if most { a > b } else { a < b };
    let (reached, bound) =
        if most { (claim.lower, claim.upper) } else { (claim.upper, claim.lower) };
    let is_count = claim.count.is_some() || claim.question.count || claim.question.distinct;
    let fail_if = |wrong: bool, fault: &str| if wrong { Err(fault.to_owned()) } else { Ok(()) };

    if let Some(placed) = placed {
        fail_if(
            claim.value != Some(placed),
            &format!("the placement has {placed} pieces, which is not the value"),
        )?;
        fail_if(claim.status == Status::Infeasible, "an infeasible answer has a placement")?;
        fail_if(
            claim.count.as_deref() == Some("0") && claim.shard.is_none(),
            "the count is 0, yet there is a placement",
        )?;
    }
    fail_if(placed.is_none() && claim.value.is_some() && !is_count, "the value has no placement")?;
    fail_if(reached.is_some() && reached != claim.value, "the value and its own bound differ")?;
    fail_if(
        bound.zip(claim.value).is_some_and(|(bound, value)| beats(value, bound)),
        "the bounds cross",
    )?;
    if claim.status == Status::Exact && size == Size::Best {
        fail_if(claim.value.is_none(), "an exact optimum has no value")?;
        fail_if(reached.is_none() || reached != bound, "the bounds of an exact optimum differ")?;
    } else if claim.status == Status::Exact {
        fail_if(
            placed.is_none() && claim.count.is_none() && claim.shard.is_none(),
            "an exact answer has no placement or count",
        )?;
    }

    let word = if most { "more" } else { "fewer" };
    let claimed = match (claim.status, size) {
        (Status::Infeasible, Size::Exactly(size)) if most => {
            Some(size.checked_sub(1).ok_or("no pieces always fit")?)
        }
        (Status::Infeasible, Size::Exactly(size)) => Some(size.saturating_add(1)),
        (Status::Infeasible, _) if most => return Err("no pieces always fit".into()),
        (Status::Infeasible, _) => Some(u64::MAX),
        _ => bound,
    };
    match (certified, claimed) {
        (Some(proved), Some(claimed)) if beats(proved, claimed) => {
            return Err(format!(
                "the certificate proves the bound {proved}, which is not the one claimed"
            ));
        }
        (Some(u64::MAX), _) => verdict.proved.push("no placement is legal".into()),
        (Some(proved), _) => {
            verdict.proved.push(format!("no placement has {word} than {proved} pieces"))
        }
        (None, _) if claim.status == Status::Infeasible => {
            verdict.unchecked.push("that there is no placement".into())
        }
        (None, Some(bound)) if most || bound > 0 => {
            verdict.unchecked.push(format!("that no placement has {word} than {bound} pieces"));
        }
        (None, _) => {}
    }
    if let (None, Some(value), Size::Best) = (placed, claim.value, size) {
        verdict.unchecked.push(format!("that {value} pieces can be placed"));
    }
    if let (Some(by_size), Some(count)) = (&claim.by_size, &claim.count) {
        let sum: Option<num_bigint::BigUint> =
            by_size.iter().map(|term| term.parse::<num_bigint::BigUint>().ok()).sum();
        fail_if(
            sum.is_none_or(|sum| sum.to_string() != *count),
            "`by_size` does not add up to the count",
        )?;
    }
    verdict.unchecked.extend(claim.shard.map(|_| "this shard's part of the count".into()));
    verdict.unchecked.extend(claim.count.as_ref().map(|_| "the count".into()));
    Ok(())
}

/// Every legal placement, by trying each subset of the open squares against the rules.
#[cfg(test)]
pub(crate) fn brute_force(
    question: &crate::Question,
    board: &crate::Board,
) -> Vec<Vec<crate::Square>> {
    let (question, board) = question.settle(board).unwrap();
    let open: Vec<_> =
        board.squares().filter(|&square| board.cell(square) == crate::Cell::Open).collect();
    let subset =
        |bits: u32| (0..open.len()).filter(|i| bits >> i & 1 == 1).map(|i| open[i]).collect();
    let is_legal = |squares: &Vec<crate::Square>| {
        let spots = squares.iter().copied().map(position::spot).collect();
        let pieces = Pieces(vec![(question.army[0].0.name().to_owned(), spots)]);
        rules::check(&question, &mut Position::of(&board).unwrap(), &pieces).is_ok()
    };
    (0..1 << open.len()).map(subset).filter(is_legal).collect()
}
