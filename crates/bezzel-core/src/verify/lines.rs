//! The squares that are not safe on a flat board that is too large to walk.
//!
//! Each ride attacks an evenly spaced run of squares on one straight line. Each line is counted alone,
//! less the squares that it shares with an earlier line. Then come the single squares on no run.

use std::collections::{BTreeMap, BTreeSet};

use num_integer::Integer;

use super::cells::{Spot, spot};
use super::position::{Position, State};
use crate::board::piece::Color;
use crate::board::step::{Mode, Step};

/// Runs of different strides repeat together only after the least common multiple of those. This many
/// of their squares are listed for one such period, before the count is given up.
const MOST_IN_A_PERIOD: i64 = 1 << 24;

/// A step down, or else right, that is no multiple of a shorter one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slope {
    down: i128,
    right: i128,
}

impl Slope {
    fn of(step: Step) -> Self {
        let divisor =
            step.by.y.gcd(&step.by.x) * if (step.by.y, step.by.x) < (0, 0) { -1 } else { 1 };
        Self { down: (step.by.y / divisor).into(), right: (step.by.x / divisor).into() }
    }

    /// The same for all squares of one line.
    fn offset(self, Spot { row, column, .. }: Spot) -> i128 {
        self.down * i128::from(column) - self.right * i128::from(row)
    }

    /// What tells the squares of one line apart.
    fn place(self, Spot { row, column, .. }: Spot) -> i64 {
        if self.down == 0 { column } else { row }
    }
}

/// The places from `first` to `last`, `stride` apart.
struct Run {
    first: i64,
    last: i64,
    stride: i64,
}

/// The runs on each line of one slope, by its offset.
type Lines = BTreeMap<i128, Vec<Run>>;

fn holds(runs: &[Run], place: i64) -> bool {
    runs.iter()
        .any(|run| (run.first..=run.last).contains(&place) && (place - run.first) % run.stride == 0)
}

/// `None` if the rides of some line are too intricate.
pub(super) fn unsafe_squares(position: &Position, by: Option<Color>) -> Option<u128> {
    let board = position.board;
    let mut singles: BTreeSet<Spot> =
        board.holes.iter().chain(board.walls.iter()).map(spot).collect();
    let mut rides = BTreeMap::<Slope, Vec<(Spot, Step)>>::new();
    for (from, piece, color) in position.fixed_pieces() {
        singles.insert(from);
        for &step in piece.steps(color).iter().filter(|_| by.is_none_or(|by| by == color)) {
            match step.range {
                1 => singles.extend(position.ends(from, step)),
                _ => rides.entry(Slope::of(step)).or_default().push((from, step)),
            }
        }
    }
    let all: Vec<(Slope, Lines)> =
        rides.into_iter().map(|(slope, rides)| (slope, lines(position, slope, &rides))).collect();

    let mut count = 0;
    for (number, (slope, lines)) in all.iter().enumerate() {
        for (&offset, runs) in lines {
            let mut shared = BTreeSet::new();
            for (across, others) in &all[..number] {
                for (&other, theirs) in others {
                    let at = crossing((*slope, offset), (*across, other));
                    shared.extend(at.filter(|&at| {
                        holds(theirs, across.place(at)) && holds(runs, slope.place(at))
                    }));
                }
            }
            count += length(runs)? - shared.len() as u128;
        }
    }
    let is_on_a_run = |at: Spot| {
        all.iter().any(|(slope, lines)| {
            lines.get(&slope.offset(at)).is_some_and(|runs| holds(runs, slope.place(at)))
        })
    };
    Some(count + singles.into_iter().filter(|&at| !is_on_a_run(at)).count() as u128)
}

/// The runs of these rides. One may end on the wall that stops it, which is not safe either.
fn lines(position: &Position, slope: Slope, rides: &[(Spot, Step)]) -> Lines {
    let board = position.board;
    let mut blockers: BTreeMap<i128, BTreeSet<i64>> =
        rides.iter().map(|ride| (slope.offset(ride.0), BTreeSet::new())).collect();
    for at in board
        .walls
        .iter()
        .map(spot)
        .chain(position.fixed.keys().copied().filter(|_| !position.x_ray))
    {
        blockers.entry(slope.offset(at)).and_modify(|places| _ = places.insert(slope.place(at)));
    }

    let mut lines = Lines::new();
    for &(from @ Spot { row, column, .. }, step) in rides {
        let (start, stride) = (slope.place(from), slope.place(Spot::new(step.by.y, step.by.x)));
        let steps_to =
            |&place: &i64| ((place - start) % stride == 0).then(|| (place - start) / stride);
        let on_line = &blockers[&slope.offset(from)];
        let met: Vec<i64> = if stride > 0 {
            on_line.range(start + 1..).filter_map(steps_to).take(2).collect()
        } else {
            on_line.range(..start).rev().filter_map(steps_to).take(2).collect()
        };

        let room = |at: i64, length: u64, delta: i64| match delta {
            0 => i64::MAX,
            1.. => (length as i64 - at) / delta,
            _ => (1 - at) / delta,
        };
        let room = room(row, board.rows(), step.by.y).min(room(column, board.columns(), step.by.x));
        let is_piece = |steps: i64| {
            position.state(Spot::new(row + steps * step.by.y, column + steps * step.by.x))
                == State::Occupied
        };

        let (near, far) = match (step.mode, met.first().copied()) {
            (Mode::Hop, Some(hurdle)) if is_piece(hurdle) => {
                (hurdle + 1, met.get(1).copied().unwrap_or(room))
            }
            (Mode::Grasshop, Some(hurdle)) if is_piece(hurdle) => {
                (hurdle + 1, room.min(hurdle + 1))
            }
            (Mode::Hop | Mode::Grasshop, _) => continue,
            (_, blocker) => (1, step.range.min(blocker.unwrap_or(room) as u64) as i64),
        };
        if near <= far {
            let (one, other) = (start + near * stride, start + far * stride);
            let run = Run { first: one.min(other), last: one.max(other), stride: stride.abs() };
            lines.entry(slope.offset(from)).or_default().push(run);
        }
    }
    lines
}

/// Where two lines of different slopes meet, if that is on a square. This is Cramer's rule.
fn crossing((one, own): (Slope, i128), (other, theirs): (Slope, i128)) -> Option<Spot> {
    let determinant = one.right * other.down - one.down * other.right;
    let solved = |numerator: i128| {
        let (quotient, remainder) = numerator.div_rem(&determinant);
        i64::try_from(quotient).ok().filter(|_| remainder == 0)
    };
    Some(Spot::new(
        solved(one.down * theirs - other.down * own)?,
        solved(one.right * theirs - other.right * own)?,
    ))
}

/// How many places lie on at least one of the runs. Between two ends of runs, the same runs go on.
fn length(runs: &[Run]) -> Option<u128> {
    let ends = runs.iter().flat_map(|run| {
        let class = (run.stride, run.first % run.stride);
        [(run.first, class, 1), (run.last + 1, class, -1)]
    });
    let mut ends: Vec<(i64, (i64, i64), i32)> = ends.collect();
    ends.sort_unstable();

    let (mut going_on, mut count) = (BTreeMap::<(i64, i64), i32>::new(), 0);
    for pair in ends.windows(2) {
        let ((from, class, change), span) = (pair[0], pair[1].0 - pair[0].0);
        *going_on.entry(class).or_default() += change;
        going_on.retain(|_, runs| *runs != 0);
        if span == 0 {
            continue;
        }

        let longer = |period: i64, class: &(i64, i64)| {
            i128::from(period).lcm(&class.0.into()).min(span.into()) as i64
        };
        let period = going_on.keys().fold(1, longer);
        if going_on.keys().map(|class| period / class.0).sum::<i64>() > MOST_IN_A_PERIOD {
            return None;
        }
        let in_period = |&(stride, residue): &(i64, i64)| {
            ((residue - from).rem_euclid(stride)..period).step_by(stride as usize)
        };
        let hits: BTreeSet<i64> = going_on.keys().flat_map(in_period).collect();
        count += (span / period) as u128 * hits.len() as u128
            + hits.range(..span % period).count() as u128;
    }
    Some(count)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{all_pieces, boards_with, seeded};
    use crate::verify::safe;
    use crate::{Question, Topology};

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn lines_count_what_a_walk_marks(mut board in boards_with(1..40, 1..90, all_pieces().boxed())) {
            board.set_topology(Topology::Flat);
            let is_plain = board.pieces().all(|fixed| fixed.1.is_plain());
            for (by, x_ray) in [(None, false), (Some(Color::Black), false), (None, is_plain)] {
                let question = &Question { x_ray, ..Question::safe() };
                let marked = safe::unsafe_squares(&Position::of(question, &board).unwrap(), by);
                let walked = marked.iter().map(|word| u128::from(word.count_ones())).sum();
                prop_assert_eq!(unsafe_squares(&Position::without_table(question, &board), by), Some(walked));
            }
        }
    }
}
