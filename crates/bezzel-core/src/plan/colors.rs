//! The questions that come down to giving each line of a rider a color.

use bezzel_solve::{BitSet, Bounds, ColoredLines, Colors, Job, Sense, Sets, Stop};

use super::jobs::with_jobs;
use super::task::Task;
use crate::board::step::Step;
use crate::encode::layout::Layout;
use crate::encode::symmetry;
use crate::question::choices::{Between, Measure, Score};
use crate::question::part::Amount;
use crate::question::placement::Indices;
use crate::rules::Rule;

/// The lines, what each square counts for, and its images under the symmetries.
const BYTES_PER_SQUARE: usize = 64;

/// If walls break the rows and columns into more lines than this, there are too many colorings of them.
const MOST_BROKEN_LINES: usize = 28;

/// How a question's parts stand to the colors.
struct Roles {
    /// The part on the white squares, and that on the black ones unless those are the safe squares.
    parts: (usize, Option<usize>),
    whites: Option<usize>,
    base_cost: i64,
}

fn roles(layout: &Layout) -> Option<Roles> {
    let rules = layout.rules;
    let stated = |part: usize| rules.army[part].number().map(|number| number as usize);
    match (&rules.army[..], rules.score()?, rules.sense()) {
        ([_], Score::Measure(measure), sense) if rules.are_just(&[]) => {
            let base_cost = match (measure, sense) {
                (Measure::Safe, Sense::Most) => 0,
                (Measure::Covered, Sense::Fewest) => layout.targets.len() as i64,
                _ => return None,
            };
            Some(Roles { parts: (0, None), whites: Some(rules.sizes()?[0]), base_cost })
        }
        ([one, other], score, Sense::Most)
            if rules.are_just(&[Rule::Peace, Rule::Between(Between::Colors)]) =>
        {
            let are_foes =
                rules.clash(one.piece()?, other.piece()?) && layout.ahead(0) == layout.ahead(1);
            let white = usize::from(stated(1).is_some());
            let base_cost = match (stated(white), score) {
                (Some(number), Score::Pieces) => -(number as i64),
                (Some(_), Score::Unknown) => 0,
                (_, Score::Measure(_)) => return None,
                (None, Score::Unknown)
                    if (one.amount, other.amount) == (Amount::Unknown, Amount::Unknown) =>
                {
                    0
                }
                (None, _) => return None,
            };
            are_foes.then_some(Roles {
                parts: (white, Some(1 - white)),
                whites: stated(white),
                base_cost,
            })
        }
        _ => None,
    }
}

/// One step for each family of lines, if the pieces ride each of them both ways to its end.
fn families(layout: &Layout) -> Option<Vec<Step>> {
    let (geometry, steps) = (layout.geometry(), layout.ahead(0));
    let rides_to_the_end =
        |step: &Step| step.range >= geometry.room(*step) && geometry.has_simple_lines(*step);
    let mut families = layout.undirected_steps(0);
    // The shortest steps have the longest lines, which decide the most.
    families.sort_by_key(|step| (step.by.length(), step.by.map(i64::abs)));
    (!steps.is_empty() && steps.iter().all(rides_to_the_end) && layout.toward(0) == steps)
        .then_some(families)
}

/// `None` if the question has not this structure, in which a piece that blocks a line carries it on.
/// With the bounds comes the name of the split.
/// Unless it is forced, it searches only where rows and columns lead, and else ends with [`Stop::GaveUp`].
pub(super) fn solve(
    task: Task,
    layout: &Layout,
) -> Result<Option<(Bounds<Indices>, String)>, Stop> {
    let (rules, budget, forced) = (layout.rules, task.budget, task.forced().is_some());
    let is_bare = rules.are_steps_plain && layout.board.pieces.is_empty();
    let Some((roles, families)) = roles(layout).zip(families(layout)).filter(|_| is_bare) else {
        return Ok(None);
    };

    let area = layout.geometry().area();
    let _memory =
        budget.reserve(area * (BYTES_PER_SQUARE + 2 * size_of::<u32>() * families.len()))?;
    // Walls are on no line, and holes count for nothing.
    let indices: Vec<u32> =
        (0..area as u32).filter(|&index| !layout.grid.ground[index as usize].blocks()).collect();
    let mut numbers = vec![0; area];
    indices.iter().zip(0..).for_each(|(&index, number)| numbers[index as usize] = number);

    let (mut lines, mut ends) = (Sets::default(), Vec::new());
    for &step in &families {
        layout.grid.for_each_run(step, budget, |run, _| {
            lines.push(run.iter().map(|&index| numbers[index as usize]));
            Ok(())
        })?;
        ends.push(lines.len());
    }

    let (targets, (white, black)) = (BitSet::of(area, layout.targets.iter().copied()), roles.parts);
    let counts = |&index: &u32| {
        let may_hold = |part| layout.var(part, index as usize).is_some();
        [may_hold(white), black.map_or(targets.contains(index), may_hold)]
    };

    let group = symmetry::unshifted(layout, budget)?;
    let permutation = |symmetry: &symmetry::Symmetry| {
        indices
            .iter()
            .map(|&index| numbers[symmetry.index_image(layout.geometry(), index) as usize])
            .collect()
    };
    let problem = ColoredLines {
        families: [ends[0], *ends.get(1).unwrap_or(&ends[0])],
        lines,
        counts: indices.iter().map(counts).collect(),
        whites: roles.whites,
        symmetries: group.members[1..].iter().map(permutation).collect(),
        base_cost: roles.base_cost,
    };

    let placement = |[whites, blacks]: &Colors<Vec<u32>>| {
        let k = whites.len().min(blacks.len());
        let first = |squares: &[u32], len: usize| {
            squares[..len].iter().map(|&square| indices[square as usize]).collect()
        };
        let mut placement = vec![Vec::new(); rules.army.len()];
        placement[white] = first(whites, roles.whites.unwrap_or(k));
        if let Some(black) = black {
            placement[black] = first(blacks, if roles.whites.is_some() { blacks.len() } else { k });
        }
        placement
    };

    let sides = (layout.board.rows() + layout.board.columns()) as usize;
    let are_straight = families.iter().take(2).all(|step| step.by.length() == 1);
    let suits = forced || (are_straight && problem.families[1] <= MOST_BROKEN_LINES.max(sides));
    let complete = suits && indices.len() <= bezzel_solve::MOST_COLORED_SQUARES;
    let below = task.start.map(|start| start.cost);

    with_jobs(task, placement, |jobs| {
        let color = |job: &Job| {
            bezzel_solve::color_lines(&problem, complete, below, jobs.listener, job, budget)
        };
        let (bounds, split) = jobs.run(|| None, color)?;
        Ok(Some((bounds.map(|colors| placement(&colors)), jobs.name_of(split))))
    })
}
