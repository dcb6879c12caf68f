//! A lower bound for covering with a piece that rides just two families of lines, such as a rook.
//!
//! Take some lines of each family such that every crossing is a target. If a line of each kind were
//! empty, their crossing would be uncovered, so all the lines of one kind hold a piece (the argument
//! of Yaglom and Yaglom, "Challenging Mathematical Problems with Elementary Solutions", for rooks and
//! bishops). No linear relaxation sees this. Blocks that no piece serves two of add up.

use bezzel_solve::{BitSet, Budget, Sets, Stop};

use crate::board::step::{Step, UNLIMITED};
use crate::encode::layout::Layout;

/// The lines of each square in both families, and their links by targets and by pieces.
const BYTES_PER_SQUARE: usize = 32;
/// The starts of its links, its marks, and its place in a component.
const BYTES_PER_LINE: usize = 24;
/// Each try at a block takes a pass over its component.
const MOST_STARTS: usize = 4;

/// The line of each square in one family, numbered from `first`, and the number after the last.
fn lines(
    layout: &Layout,
    step: Step,
    first: u32,
    budget: &Budget,
) -> Result<(Vec<u32>, u32), Stop> {
    let (mut line_of, mut next) = (vec![u32::MAX; layout.geometry().area()], first);
    layout.grid.for_each_run(step, budget, |run, _| {
        run.iter().for_each(|&index| line_of[index as usize] = next);
        next += 1;
        Ok(())
    })?;
    Ok((line_of, next))
}

/// 0 where the argument does not apply.
pub(super) fn bound(layout: &Layout, budget: &Budget) -> Result<usize, Stop> {
    let [one, other] = layout.undirected_steps(0)[..] else { return Ok(0) };
    let is_line = |step: Step| step.range == UNLIMITED && layout.geometry().has_simple_lines(step);
    let are_lines = is_line(one) && is_line(other);
    if !are_lines || !layout.rules.is_cover() || !layout.rules.keeps_bounds() {
        return Ok(0);
    }

    let bytes = BYTES_PER_SQUARE * layout.geometry().area();
    let (mut memory, mut pace) = (budget.reserve(bytes)?, budget.pace());
    let (across, middle) = lines(layout, one, 0, budget)?;
    let (down, total) = lines(layout, other, middle, budget)?;
    memory.cover(bytes + BYTES_PER_LINE * total as usize)?;

    // A target that a fixed piece may cover needs no line.
    let mut unhelped = BitSet::of(layout.geometry().area(), layout.targets.iter().copied());
    layout.for_each_fixed_attack(budget, |index, _| {
        unhelped.remove(index);
        Ok(())
    })?;
    let targets: Vec<u32> =
        unhelped.iter().filter(|&index| across[index as usize] != u32::MAX).collect();

    let mut links = |squares: &[u32]| {
        let crossings = squares.iter().map(|&at| (across[at as usize], down[at as usize]));
        pace.step(squares.len())?;
        Ok(Sets::from_pairs(total as usize, crossings.flat_map(|(a, b)| [(a, b), (b, a)])))
    };
    let (by_target, by_piece) = (links(&targets)?, links(&layout.squares)?);

    let (mut is_taken, mut hits, mut bound) =
        (vec![false; total as usize], vec![0u32; total as usize], 0);
    for root in 0..middle {
        if std::mem::replace(&mut is_taken[root as usize], true) {
            continue;
        }
        // The lines that this one shares a piece or a target with, however indirectly.
        let (mut component, mut head) = (vec![root], 0);
        while let Some(&line) = component.get(head) {
            let near = by_piece[line].iter().chain(&by_target[line]).copied();
            component.extend(
                near.filter(|&near| !std::mem::replace(&mut is_taken[near as usize], true)),
            );
            head += 1;
            pace.step(by_piece[line].len() + MOST_STARTS * by_target[line].len())?;
        }

        component.retain(|&line| line < middle);
        component.sort_by_key(|&line| std::cmp::Reverse(by_target[line].len()));
        let block = |start: usize| {
            let crossed = &by_target[component[start]];
            let mut best = 0;
            for (&line, taken) in component[start..].iter().zip(1..) {
                let in_all = by_target[line].iter().filter(|&&crossing| {
                    let is_in_all = hits[crossing as usize] == taken - 1;
                    hits[crossing as usize] += u32::from(is_in_all);
                    is_in_all
                });
                best = in_all.count().min(taken as usize).max(best);
            }
            crossed.iter().for_each(|&crossing| hits[crossing as usize] = 0);
            best
        };
        bound += (0..component.len().min(MOST_STARTS)).map(block).max().unwrap_or(0);
    }
    Ok(bound)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::Rules;
    use crate::testing::{boards, seeded};
    use crate::{Board, Question};

    fn bound_of(question: &Question, board: &Board) -> usize {
        let (rules, budget) = (Rules::of(question, board).unwrap(), Budget::unlimited());
        bound(&Layout::new(&rules, board, &budget).unwrap(), &budget).unwrap()
    }

    #[test]
    fn it_is_tight_on_open_boards() {
        for (piece, side) in [("rook", 30), ("bishop", 30)] {
            let (question, board) =
                (Question::cover(piece).unwrap(), Board::new(side, side).unwrap());
            assert_eq!(bound_of(&question, &board), 30);
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn it_never_passes_the_optimum(board in boards(1..5, 1..4), piece in prop::sample::select(&["rook", "bishop", "fRrR", "DD", "flBfR"][..]), total: bool) {
            let mut question = Question::cover(piece).unwrap();
            question.total = total;
            let fewest = crate::verify::testing::brute_force(&question, &board).iter().map(Vec::len).min();
            prop_assert!(bound_of(&question, &board) <= fewest.unwrap_or(usize::MAX));
        }
    }
}
