//! The optimum, or one placement of a stated size.

use bezzel_solve::matching::Listed;
use bezzel_solve::optimum::{self, Goal, Sense};
use bezzel_solve::{Budget, Outcome, Stop};

use crate::answer::{Answer, Evidence, Indices, Status};
use crate::error::Result;
use crate::limits;
use crate::matching::{self, Packing};
use crate::model::Layout;
use crate::options::{Engine, Options};
use crate::question::{Kind, Question, Size};

/// What an engine found out about the size that the question asks for.
pub(super) enum Finding {
    Exact(Indices),
    Infeasible,
    Stopped { best: Option<Indices>, bound: Option<usize>, why: Stop },
}

pub(super) struct Found {
    pub finding: Finding,
    pub evidence: Option<Evidence>,
    pub engine: Engine,
}

pub(super) fn find(answer: &mut Answer, options: &Options, budget: &Budget) -> Result<()> {
    let Found { finding, evidence, engine } = run(answer, options, budget)?;
    let (placement, bound) = match finding {
        Finding::Exact(placement) => {
            answer.status = Status::Exact;
            let size = placement.iter().map(Vec::len).sum();
            (Some(placement), Some(size))
        }
        Finding::Infeasible => {
            answer.status = Status::Infeasible;
            (None, None)
        }
        Finding::Stopped { best, bound, why } => {
            answer.stop = Some(why);
            (best.filter(|_| answer.question.size() == Size::Best), bound)
        }
    };
    answer.value =
        placement.as_ref().map(|placement| placement.iter().map(Vec::len).sum::<usize>() as u64);
    answer.placement = placement;
    answer.engine = engine.name();
    let is_optimum = answer.question.size() == Size::Best;
    if is_optimum {
        let bounds = (answer.value, bound.map(|bound| bound as u64));
        (answer.lower, answer.upper) =
            if answer.question.kind() == Kind::Pack { bounds } else { (bounds.1, bounds.0) };
    }
    answer.evidence = match answer.status {
        Status::Exact if !is_optimum => None,
        Status::Bounds => evidence.filter(|_| is_optimum),
        _ => evidence.or(Some(Evidence::Search)),
    };
    Ok(())
}

fn run(
    Answer { question, board, .. }: &Answer,
    options: &Options,
    budget: &Budget,
) -> Result<Found> {
    let with_evidence = !options.number_only;
    let may_match = options.engine.is_none_or(|engine| engine == Engine::MATCHING);
    let packed = question.piece().filter(|_| question.kind() == Kind::Pack && may_match);
    if let Some(piece) = packed {
        limits::check("`pack`", board.area(), limits::MATCHING_SQUARES, "squares")?;
        if let Some(packing) = matching::pack(board, piece, with_evidence, budget) {
            return Ok(from_packing(question, packing));
        }
    }
    limits::check("a search", board.area(), limits::SEARCH_SQUARES, "squares")?;
    let layout = Layout::new(question, board);
    let model = layout.translate().model;
    if let Some(graph) = packed.and_then(|_| Listed::from_conflicts(&model)) {
        return Ok(from_packing(
            question,
            matching::pack_graph(&graph, |id| layout.index(id), with_evidence, budget),
        ));
    }
    if options.engine == Some(Engine::MATCHING) {
        return Err(Engine::MATCHING.misfit(
            "it packs one kind of piece whose conflicts are bipartite or two families of lines",
        ));
    }
    let sense = if question.kind() == Kind::Pack { Sense::Most } else { Sense::Fewest };
    let (outcome, engine) =
        optimum::optimize(&model, Goal { sense, target: None, engine: None }, budget);
    let finding = match outcome {
        Outcome::Exact(choice) => Finding::Exact(layout.placement(&choice)),
        Outcome::Infeasible => Finding::Infeasible,
        Outcome::Bounds { best, bound, why } => Finding::Stopped {
            best: best.map(|best| layout.placement(&best)),
            bound: Some(bound),
            why,
        },
    };
    Ok(Found { finding, evidence: None, engine: Engine(Some(engine)) })
}

fn from_packing(
    question: &Question,
    Packing { mut squares, bound, groups, stop }: Packing,
) -> Found {
    let wanted = if let Size::Exactly(size) = question.size() { size } else { bound as u64 };
    let finding = match stop {
        _ if wanted > bound as u64 => Finding::Infeasible,
        Some(why) if wanted > squares.len() as u64 => {
            Finding::Stopped { best: Some(vec![squares]), bound: Some(bound), why }
        }
        _ => {
            squares.truncate(wanted as usize);
            Finding::Exact(vec![squares])
        }
    };
    Found { finding, evidence: groups.map(Evidence::Groups), engine: Engine::MATCHING }
}
