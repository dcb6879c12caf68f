//! Holds the value, the bounds and the status against the placement and the certificate.

use super::claim::Claim;
use super::verdict::{Check, Verdict, fault_if};
use crate::english::counted;
use crate::question::Size;
use crate::status::Status;

/// As a lower bound, it says that no placement is legal.
pub(super) const NO_PLACEMENT: i64 = i64::MAX;

/// `score` is that of the answer's own placement, which is legal.
pub(super) fn check_objective(claim: &Claim, score: Option<i64>, verdict: &mut Verdict) -> Check {
    match (claim.question.objective_name(), score) {
        (Some(name), Some(score)) => {
            let found = format!("the placement has {name} = {score}");
            fault_if(
                claim.objective != Some(score),
                format!("{found}, which is not the objective"),
            )?;
            verdict.proved.push(found);
            Ok(())
        }
        (Some(_), None) => fault_if(
            claim.objective.is_some() || claim.value.is_some(),
            "the objective or the value has no placement",
        ),
        (None, _) => Ok(()),
    }
}

/// `placed` is the size of the answer's own placement, which is legal.
pub(super) fn check_value(claim: &Claim, placed: Option<u64>, verdict: &mut Verdict) -> Check {
    let size = claim.question.size();
    match (placed, claim.value, size) {
        // No one size answers this, though a stored answer may give that of its placement.
        (Some(_), None, Size::Any) => {}
        (Some(placed), value, _) => {
            fault_if(
                value != Some(placed),
                format!("the placement has {placed} pieces, which is not the value"),
            )?;
        }
        (None, Some(value), Size::Exactly(asked)) => {
            fault_if(
                value != asked,
                format!("the value is {value}, but the question asks for {asked}"),
            )?;
            fault_if(
                claim.count.as_deref().is_none_or(|count| count == "0"),
                "the value has no placement",
            )?;
        }
        (None, Some(value), _) => {
            fault_if(size == Size::Any || claim.count.is_none(), "the value has no placement")?;
            verdict.unchecked.push(format!("that {value} pieces can be placed"));
        }
        (None, None, _) => {}
    }

    let has_result = placed.is_some() || claim.count.is_some() || claim.shard.is_some();
    fault_if(
        claim.status == Status::Exact && !has_result,
        "an exact answer has no placement or count",
    )
}

/// `certified` is the bound that the certificate proves; `NO_PLACEMENT` if no placement is legal. A proof
/// shows just what the answer claims.
pub(super) fn check_bounds(
    claim: &Claim,
    certified: Option<i64>,
    is_proved: bool,
    verdict: &mut Verdict,
) -> Check {
    let (size, most) = (claim.question.size(), claim.question.seeks_most());
    let score = claim.score();
    let beats = |a: i64, b: i64| if most { a > b } else { a < b };
    let (reached, bound) =
        if most { (claim.lower, claim.upper) } else { (claim.upper, claim.lower) };

    fault_if(reached.is_some() && reached != score, "the value and its own bound differ")?;
    let crosses =
        |bound: Option<i64>| bound.zip(score).is_some_and(|(bound, value)| beats(value, bound));
    fault_if(crosses(bound), "the bounds cross")?;
    fault_if(crosses(certified), "the certificate rules the value out")?;
    if claim.status == Status::Exact && claim.question.objective().is_some() {
        fault_if(score.is_none(), "an exact optimum has no value")?;
        fault_if(reached.is_none() || reached != bound, "the bounds of an exact optimum differ")?;
    }

    let better = |bound: i64| match claim.question.objective_name() {
        Some(name) => format!("{name} {} {bound}", if most { "above" } else { "below" }),
        None => {
            format!("{} than {}", if most { "more" } else { "fewer" }, counted(bound, "piece"))
        }
    };
    let signed = |size: u64| i64::try_from(size).unwrap_or(NO_PLACEMENT);
    let claimed = match (claim.status, size) {
        (Status::Infeasible, Size::Exactly(size)) if most && size > 0 => Some(signed(size - 1)),
        (Status::Infeasible, _) if most => {
            fault_if(certified.is_some(), "the certificate does not rule out every placement")?;
            None
        }
        (Status::Infeasible, Size::Exactly(size)) => Some(signed(size.saturating_add(1))),
        (Status::Infeasible, _) => Some(NO_PLACEMENT),
        _ => bound,
    };

    match (certified, claimed) {
        (Some(proved), Some(claimed)) if beats(proved, claimed) => {
            return Err(format!(
                "the certificate proves the bound {proved}, which is not the one claimed"
            ));
        }
        (Some(NO_PLACEMENT), _) => verdict.proved.push("no placement is legal".into()),
        (Some(proved), _) => verdict.proved.push(format!("no placement has {}", better(proved))),
        (None, _) if is_proved && claim.status == Status::Infeasible => {
            verdict.proved.push("no placement is legal".into())
        }
        (None, Some(bound)) if is_proved => {
            verdict.proved.push(format!("no placement has {}", better(bound)))
        }
        (None, _) if claim.status == Status::Infeasible => {
            verdict.unchecked.push("that there is no placement".into())
        }
        (None, Some(bound)) if most || bound > 0 || claim.question.weights.is_some() => {
            verdict.unchecked.push(format!("that no placement has {}", better(bound)));
        }
        (None, _) => {}
    }
    Ok(())
}
