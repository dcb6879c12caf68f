//! A placement against the rules, on the finished board. It knows nothing of models or engines.

use bezzel_solve::{BitSet, Budget};
use rustc_hash::FxHashSet;

use super::extremal::Trial;
use super::fault::{Fault, Faults};
use super::position::{Attack, Paced, Position};
use super::trap::{checks, escapes, other_moves, white_checks};
use super::{Rule, Rules, links, measure, places};
use crate::board::Board;
use crate::board::grid::{Grid, Ground};
use crate::board::square::Square;
use crate::board::step::Step;
use crate::question::Size;
use crate::question::choices::Between;
use crate::question::part::Amount;
use crate::question::placement::Indices;
use crate::question::range::Range;

/// A scan of the whole grid for one step beats a look from each piece, with more than one piece to
/// this many squares and at least this many columns.
const SCAN_PAYS: usize = 16;

pub(crate) struct Findings {
    pub faults: Vec<Fault>,
    /// Whether there may be further faults.
    pub is_partial: bool,
    /// If there is no fault: the placement's measure, or else its `k`, or else its size.
    pub score: i64,
}

/// It keeps no more than the `most` faults. One fault settles the verdict, so a limit that comes after
/// that is no error.
pub(crate) fn judge(
    rules: &Rules,
    board: &Board,
    placement: &Indices,
    most: usize,
    budget: &Budget,
) -> Paced<Findings> {
    assert!(most > 0, "a placement with no room for a fault would pass");
    let mut faults = Faults { kept: Vec::new(), most };
    match score(rules, board, placement, &mut faults, budget) {
        Ok(score) => Ok(Findings { faults: faults.kept, is_partial: false, score }),
        Err(why) if faults.kept.is_empty() => Err(why),
        Err(_) => Ok(Findings { faults: faults.kept, is_partial: true, score: 0 }),
    }
}

fn score(
    rules: &Rules,
    board: &Board,
    placement: &Indices,
    faults: &mut Faults,
    budget: &Budget,
) -> Paced<i64> {
    let _memory =
        budget.reserve(board.area() as usize * if rules.is_set_problem() { 9 } else { 26 } / 8)?;
    let mut grid = Grid::of(board, rules.x_ray, budget)?;
    let standing = stand(rules, placement, &mut grid, faults, budget)?;

    let as_stood = standing.as_ref().unwrap_or(placement);
    let mut position = Position { rules, board, placement: as_stood, budget, grid };

    // A check comes first, since it is the plainest fault.
    if let Some(king) = rules.king().filter(|&king| rules.has(Rule::NoCheck(king))) {
        checks(&position, king, faults)?;
    }
    faults.extend(numbers(rules, placement))?;

    for rule in &rules.list {
        match *rule {
            Rule::Only(ref areas) => places::only(&position, areas, faults)?,
            Rule::Quotas { .. } => places::quotas(&position, faults)?,
            Rule::Symmetric(symmetric) => places::symmetric(&position, symmetric, faults)?,
            Rule::Peace => by_kind(&position, |position| peace(position, faults))?,
            Rule::Attacks(range) => {
                by_kind(&position, |position| attacks(position, range, faults))?
            }
            Rule::Cover { total } => uncovered(&position, total, faults)?,
            Rule::Times { total, range } => faults.extend(miscovered(&position, total, range)?)?,
            Rule::Connected => links::apart(&position, faults)?,
            // Beside another fault, any change leaves a rule broken.
            Rule::Minimal | Rule::Maximal(_) if !faults.kept.is_empty() => {}
            Rule::Minimal | Rule::Irredundant => Trial::of(&position)?.find_spare(faults)?,
            Rule::Maximal(ref parts) => Trial::of(&position)?.find_room(parts, faults)?,
            Rule::NoEscape(king) => escapes(&mut position, king, faults)?,
            Rule::Check(king) => {
                let is_check = position.attacked()?.contains(position.grid.geometry.index(king));
                faults.extend((!is_check).then_some(Fault::NoCheck(king)))?
            }
            Rule::WhiteKingsSafe => white_checks(&position, faults)?,
            Rule::NoOtherMove(king) => other_moves(&mut position, king, faults)?,
            // The first is judged above, the second with the attacks, and the third by the score.
            Rule::NoCheck(_) | Rule::Between(_) | Rule::Measures(..) => {}
        }
    }

    match rules.measure() {
        Some(measure) => measure::score(&position, measure),
        None => Ok(rules.number_of(as_stood)),
    }
}

/// A placement that is legal [without the implied rule](Rules::without_implied), improved until it meets that too.
pub(crate) fn completed(
    rules: &Rules,
    board: &Board,
    placement: &Indices,
    budget: &Budget,
) -> Paced<Indices> {
    let _memory = budget.reserve(board.area() as usize)?;
    let mut grid = Grid::of(board, rules.x_ray, budget)?;
    placement[0].iter().for_each(|&index| grid.ground[index as usize] = Ground::New);
    Trial::of(&Position { rules, board, placement, budget, grid })?.complete()
}

/// The pairs of squares whose new pieces an attack joins. The placement need not be legal.
pub(crate) fn links(rules: &Rules, board: &Board, placement: &Indices) -> Paced<Vec<[Square; 2]>> {
    let (budget, mut faults) =
        (&Budget::unlimited(), Faults { kept: Vec::new(), most: usize::MAX });
    let mut grid = Grid::of(board, rules.x_ray, budget)?;
    let standing = stand(rules, placement, &mut grid, &mut faults, budget)?;

    let position =
        Position { rules, board, placement: standing.as_ref().unwrap_or(placement), budget, grid };
    let pairs = links::pairs(&position)?.into_iter();
    Ok(pairs.map(|pair| pair.map(|index| position.square(index))).collect())
}

/// Puts the placement on the grid. If some of it finds no open square, it returns the rest.
fn stand(
    rules: &Rules,
    placement: &Indices,
    grid: &mut Grid,
    faults: &mut Faults,
    budget: &Budget,
) -> Paced<Option<Indices>> {
    let (geometry, mut misplaced, mut pace) = (grid.geometry, FxHashSet::default(), budget.pace());
    for (number, (part, indices)) in rules.army.iter().zip(placement).enumerate() {
        let new = if part.piece().is_some() { Ground::New } else { Ground::Wall };
        for (at, &index) in indices.iter().enumerate() {
            match grid.ground.get_mut(index as usize) {
                Some(ground) if *ground == Ground::Open => *ground = new,
                _ => {
                    faults.push(Fault::NotOpen(geometry.square(index as usize)))?;
                    misplaced.insert((number, at));
                }
            }
            pace.step(0)?;
        }
    }
    let rest = |(number, indices): (usize, &Vec<u32>)| {
        let kept =
            indices.iter().enumerate().filter(|entry| !misplaced.contains(&(number, entry.0)));
        kept.map(|entry| *entry.1).collect()
    };
    Ok((!misplaced.is_empty()).then(|| placement.iter().enumerate().map(rest).collect()))
}

fn numbers(rules: &Rules, placement: &Indices) -> Vec<Fault> {
    let total = if let Size::Exactly(total) = rules.size { Some(total) } else { None };
    let (mut faults, unknown) = (Vec::new(), rules.unknown_part());
    for (part, indices) in rules.army.iter().zip(placement) {
        let (name, found) = (part.name(), indices.len() as u64);
        match (part.number().or(total.filter(|_| rules.army.len() == 1)), unknown) {
            (Some(wanted), _) if wanted != found => {
                faults.push(Fault::Number { name, wanted, found })
            }
            (_, Some(first))
                if part.amount == Amount::Unknown && placement[first].len() != indices.len() =>
            {
                let one = (placement[first].len() as u64, rules.army[first].name());
                faults.push(Fault::Unequal { one, other: (found, name) });
            }
            _ => {}
        }
    }

    let found = placement.iter().map(Vec::len).sum::<usize>() as u64;
    if let Some(wanted) = total.filter(|&wanted| wanted != found && faults.is_empty()) {
        faults.push(Fault::Total { wanted, found });
    }
    faults
}

/// Judges the position, or where kinds are judged apart each kind's.
fn by_kind(position: &Position, mut judge: impl FnMut(&Position) -> Paced) -> Paced {
    if position.rules.between() != Some(Between::SameKind) {
        return judge(position);
    }
    let kinds: Vec<_> = position.new_pieces().map(|new| new.0).collect();
    let mut distinct = kinds.iter().enumerate().filter(|&(at, kind)| !kinds[..at].contains(kind));
    distinct.try_for_each(|(_, kind)| judge(&position.with_only(kind)))
}

/// A test of whether an attack is on a piece that counts.
fn hits(position: &Position) -> impl Fn(Attack) -> bool {
    let black: Option<BitSet> =
        (position.rules.between() == Some(Between::Colors)).then(|| position.black());
    move |Attack { from, to, .. }| {
        position.grid.ground[to].blocks()
            && black.as_ref().is_none_or(|black| black.contains(from) != black.contains(to))
    }
}

/// Two pieces that attack each other are one fault.
fn peace(position: &Position, faults: &mut Faults) -> Paced {
    let Grid { ground, geometry, .. } = &position.grid;
    // Across a twisted edge, an attack and its return may both go up.
    let are_all_alike = position.rules.is_one_plain_kind()
        && position.board.pieces.is_empty()
        && !geometry.is_twisted();
    let pieces: usize = position.placement.iter().map(Vec::len).sum();
    let scans = pieces * SCAN_PAYS > ground.len() && geometry.shape.width() as usize >= SCAN_PAYS;

    let worth_walking = |steps: Vec<Step>| {
        let mut kept = Vec::new();
        for &step in &steps {
            let back = geometry.fit(&[step.reversed()])[0];
            let is_mirrored = are_all_alike && back > step && steps.binary_search(&back).is_ok();
            if !is_mirrored && (!scans || position.may_hit(step)?) {
                kept.push(step);
            }
        }
        Ok(kept)
    };

    let (mut pairs, hits) = (FxHashSet::default(), hits(position));
    position.for_each_attack(worth_walking, |attack| {
        let Attack { piece, from, to } = attack;
        if hits(attack)
            && (ground[from] == Ground::New || ground[to] == Ground::New)
            && pairs.insert((from.min(to), from.max(to)))
        {
            let (from, to) = (position.square(from), position.square(to));
            faults.push(Fault::Attack { piece: piece.clone(), from, to })?;
        }
        Ok(())
    })
}

fn attacks(position: &Position, wanted: Range, faults: &mut Faults) -> Paced {
    let hits = hits(position);
    let tallies = position.tally(|attack| hits(attack).then_some(attack.from))?;
    for (piece, _, indices) in position.new_pieces() {
        for (index, found) in indices.map(|index| (index, tallies[index].into())) {
            if !wanted.contains(found) {
                let from = position.square(index);
                faults.push(Fault::Attacks { piece: piece.clone(), from, wanted, found })?;
            }
        }
    }
    Ok(())
}

fn uncovered(position: &Position, total: bool, faults: &mut Faults) -> Paced {
    let (attacked, ground) = (position.attacked()?, &position.grid.ground);
    for index in position.targets() {
        if !attacked.contains(index) && (total || !ground[index].blocks()) {
            faults.push(Fault::Uncovered(position.square(index)))?;
        }
    }
    Ok(())
}

fn miscovered(
    position: &Position,
    total: bool,
    wanted: Range,
) -> Paced<impl Iterator<Item = Fault>> {
    let tallies = position.tally(|attack| Some(attack.to))?;
    Ok(position.targets().filter_map(move |index| {
        let found =
            u64::from(tallies[index]) + u64::from(!total && position.grid.ground[index].blocks());
        (!wanted.contains(found)).then(|| Fault::Times {
            target: position.square(index),
            wanted,
            found,
        })
    }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::Topology;
    use crate::testing::{boards, marked, on, pieces, questions, seeded};
    use crate::verify::testing::{brute_force, is_legal};
    use crate::{Board, Cell, Color, Options, Question, Square, solve};

    fn passes(question: &Question, board: &Board, squares: &[Square]) -> bool {
        let piece = Cell::Piece(question.piece().unwrap().clone(), Color::White);
        question
            .faults(board, squares.iter().map(|&square| (square, piece.clone())))
            .unwrap()
            .is_empty()
    }

    fn long_boards() -> impl Strategy<Value = Board> {
        let shapes = prop::sample::select(
            &[("2x3x16", Topology::Flat), ("3x1x17", Topology::Torus), ("3x16", Topology::Mobius)]
                [..],
        );
        shapes.prop_map(|(shape, topology)| {
            let mut board = Board::of_shape(shape.parse().unwrap());
            board.set_topology(topology);
            board
        })
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn it_passes_just_what_the_verifier_does((question, board) in questions(1..4, 1..4)) {
            let (legal, all) = (brute_force(&question, &board), board.squares().collect::<Vec<_>>());
            for bits in 0..1u32 << all.len() {
                let squares: Vec<_> = (0..all.len()).filter(|i| bits >> i & 1 == 1).map(|i| all[i]).collect();
                prop_assert_eq!(passes(&question, &board, &squares), legal.contains(&squares), "{:?}", squares);
            }
        }

        #[test]
        fn one_piece_more_is_seen_on_a_crowded_board(board in prop_oneof![boards(1..5, 16..20), marked(long_boards(), pieces().boxed())], piece in pieces()) {
            let question = Question::pack(on(&board, piece)).unwrap();
            let hurried = Options { time_limit: Some(Default::default()), ..Options::default() };
            let answer = solve(&question, &board, &hurried).unwrap();
            let kept: Vec<_> = answer.placement().unwrap().pieces().skip(2).map(|piece| piece.1).collect();
            for square in board.squares() {
                let squares = [&kept[..], &[square]].concat();
                prop_assert_eq!(passes(&question, &board, &squares), is_legal(&question, &board, &squares));
            }
        }
    }
}
