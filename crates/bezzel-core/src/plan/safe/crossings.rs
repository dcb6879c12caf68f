//! Counts the safe squares of a flat board of any size from its lines and their crossings.
//!
//! Each line adds the squares that it attacks, less those that a line of an earlier direction
//! has attacked already. Memory follows the pieces; time is the square of the number of lines.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bezzel_solve::{Budget, Meter, Stop, WorkQueue};
use num_integer::Integer;
use rustc_hash::{FxHashMap, FxHashSet};

use super::progression::{Progression, merge, union_len};
use crate::board::geometry::{FittedSteps, Geometry};
use crate::board::piece::Color;
use crate::board::square::Square;
use crate::board::step::{Mode, Step};
use crate::board::vector::Vector;
use crate::board::{Board, Cell};
use crate::error::{Error, ErrorKind};
use crate::limits;
use crate::question::Question;

/// A ride, its line and its crossings, in vectors that double.
const BYTES_PER_RIDE: usize = 256;
/// A point in a hash table or a vector, just after that has grown.
const BYTES_PER_POINT: usize = 24;
/// Points are kept in this many tables, so that none takes long to grow.
const TABLES: usize = 251;
/// Fewer lines are not worth a second thread.
const LINES_PER_TURN: usize = 256;

/// A row and a column, from 0.
type Point = (i64, i64);

fn point(square: Square) -> Point {
    (square.y.into(), square.x.into())
}

/// A step that is no multiple of a shorter one, and points to later squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Direction(i64, i64);

impl Direction {
    /// The direction of `step`, and how many times the step holds it (negative if backward).
    fn of(step: Step) -> (Self, i64) {
        let times = step.by.y.gcd(&step.by.x) * if step.forward() == step { 1 } else { -1 };
        (Self(step.by.y / times, step.by.x / times), times)
    }

    /// The same for all points of one line.
    fn line_of(self, (y, x): Point) -> i128 {
        i128::from(self.0) * i128::from(x) - i128::from(self.1) * i128::from(y)
    }

    /// Goes up by one with each step along a line.
    fn position_of(self, (y, x): Point) -> i64 {
        match self.0 {
            0 => x,
            1 => y,
            dy => y.div_euclid(dy),
        }
    }
}

/// The attacked squares of one line.
struct Line {
    id: i128,
    /// Some point of the line.
    anchor: Point,
    attacked: Vec<Progression>,
}

impl Line {
    fn attacks(&self, direction: Direction, point: Point) -> bool {
        let position = direction.position_of(point);
        self.attacked.iter().any(|part| part.contains(position))
    }
}

/// Refuses a board with too many attacked lines.
pub(super) fn check(board: &Board, by: Option<Color>) -> Result<(), Error> {
    let (mut fitted, mut lines) = (FittedSteps::new(Geometry::of(board)), FxHashSet::default());
    for (square, steps) in board.attackers(by) {
        let directions = fitted
            .of(steps)
            .iter()
            .filter(|step| step.range > 1)
            .map(|&step| Direction::of(step).0);
        lines.extend(directions.map(|direction| (direction, direction.line_of(point(square)))));
        if lines.len() as u64 > limits::SAFE_LINES {
            let most = limits::SAFE_LINES;
            let message = format!(
                "`safe` on a board this large takes at most {most} attacked lines, and this has more"
            );
            return Err(Error::of(ErrorKind::Limit, message));
        }
    }
    Ok(())
}

type Family = (Direction, Vec<Line>);

/// The board must have passed [`check`].
pub(super) fn count(question: &Question, board: &Board, budget: &Budget) -> Result<u128, Stop> {
    let Question { by, x_ray, .. } = *question;
    let (mut fitted, mut pace) = (FittedSteps::new(Geometry::of(board)), budget.pace());
    let (mut rides, mut ride_count) = (BTreeMap::<Direction, Vec<(Point, Step)>>::new(), 0);
    let mut memory = budget.reserve(0)?;
    for (square, steps) in board.attackers(by) {
        for &step in fitted.of(steps).iter().filter(|step| step.range > 1) {
            ride_count += 1;
            memory.cover(BYTES_PER_RIDE * ride_count)?;
            rides.entry(Direction::of(step).0).or_default().push((point(square), step));
        }
        pace.step(steps.len())?;
    }
    let traced = rides
        .into_iter()
        .map(|(direction, rides)| Ok((direction, trace(board, x_ray, direction, &rides, budget)?)));
    let families = traced.collect::<Result<Vec<Family>, Stop>>()?;
    Ok(board.area()
        - u128::from(on_lines(&families, budget)?)
        - off_lines(board, by, &families, budget)?)
}

/// The squares that the lines attack.
fn on_lines(families: &[Family], budget: &Budget) -> Result<u64, Stop> {
    let turns = families.iter().enumerate().flat_map(|(index, (_, lines))| {
        lines.chunks(LINES_PER_TURN).map(move |lines| (index, lines))
    });
    let mut budget = budget.clone();
    if families.iter().all(|family| family.1.len() <= LINES_PER_TURN) {
        budget.threads = 1;
    }
    let taken = AtomicU64::new(0);
    WorkQueue::share(&budget, turns, |(index, lines), meter| {
        for line in lines {
            taken.fetch_add(
                new_squares(families[index].0, line, &families[..index], meter)?,
                Relaxed,
            );
        }
        Ok(())
    })?;
    Ok(taken.into_inner())
}

/// The holes, walls, pieces and ends of leaps that no line attacks.
fn off_lines(
    board: &Board,
    by: Option<Color>,
    families: &[Family],
    budget: &Budget,
) -> Result<u128, Stop> {
    let (geometry, mut pace) = (Geometry::of(board), budget.pace());
    let mut is_off_lines = |point: Point| {
        for (direction, lines) in families {
            let found = lines.binary_search_by_key(&direction.line_of(point), |line| line.id);
            let line = found.ok().map(|index| &lines[index]);
            pace.step(10 + line.map_or(0, |line| line.attacked.len()))?;
            if line.is_some_and(|line| line.attacks(*direction, point)) {
                return Ok(false);
            }
        }
        pace.step(10).map(|()| true)
    };

    let mut count = 0;
    for square in board.holes.iter().chain(board.blockers().map(|blocker| blocker.0)) {
        count += u128::from(is_off_lines(point(square))?);
    }

    let (mut fitted, mut memory) = (FittedSteps::new(geometry), budget.reserve(0)?);
    let (mut tables, mut leapt_to) = (vec![FxHashSet::default(); TABLES], 0);
    for (square, steps) in board.attackers(by) {
        let from = geometry.shape.point(square);
        let is_clear = |step: Step| {
            geometry.leg(geometry.shape.index(square), step).all(|at| board.obstacle(at).is_none())
        };
        let leaps = fitted.of(steps).iter().filter(|&&step| step.range == 1 && is_clear(step));
        for Vector { y, x, .. } in leaps.filter_map(|step| geometry.moved(from, step.by)) {
            let to = Square::plane(y as u32, x as u32);
            if is_off_lines((y, x))?
                && board.cell(to) == Cell::Open
                && tables[(y + 3 * x) as usize % TABLES].insert(to)
            {
                leapt_to += 1;
                memory.cover(BYTES_PER_POINT * usize::next_multiple_of(leapt_to, 1 << 10))?;
            }
        }
    }

    Ok(count + leapt_to as u128)
}

/// Follows the rides of one direction to their ends, and gathers them by line.
fn trace(
    board: &Board,
    x_ray: bool,
    direction: Direction,
    rides: &[(Point, Step)],
    budget: &Budget,
) -> Result<Vec<Line>, Stop> {
    let mut pace = budget.pace();
    let place = |point: Point| (direction.line_of(point), direction.position_of(point));

    // The blockers on each line of a ride. Row by row is also the order along any line.
    let mut stops: FxHashMap<i128, Vec<i64>> =
        rides.iter().map(|ride| (place(ride.0).0, Vec::new())).collect();
    let (mut memory, mut stop_count) = (budget.reserve(0)?, 0);
    let blockers = board.blockers().filter(|blocker| !x_ray || blocker.1.is_none());
    for (id, position) in blockers.map(|blocker| place(point(blocker.0))) {
        if let Some(on_line) = stops.get_mut(&id) {
            on_line.push(position);
            stop_count += 1;
            memory.cover(BYTES_PER_POINT * usize::next_multiple_of(stop_count, 1 << 10))?;
        }
        pace.step(2)?;
    }

    let mut lines = BTreeMap::<i128, Line>::new();
    for &(start, step) in rides {
        pace.step(10)?;
        let ((id, position), times) = (place(start), Direction::of(step).1);
        let to_edge = |at: i64, length: i64, delta: i64| match delta.signum() {
            0 => i64::MAX,
            1 => (length - 1 - at) / delta,
            _ => at / -delta,
        };
        let room = to_edge(start.0, board.rows() as i64, step.by.y).min(to_edge(
            start.1,
            board.columns() as i64,
            step.by.x,
        ));

        let on_line = &stops[&id];
        let (before, after) = on_line.split_at(on_line.partition_point(|&stop| stop < position));
        let (mut ahead, mut behind) =
            (after.iter().filter(|&&stop| stop > position), before.iter().rev());
        let met = std::iter::from_fn(|| if times > 0 { ahead.next() } else { behind.next() });
        let mut met = met.map(|stop| stop - position);
        // How many steps lead to the next blocker that the ride lands on.
        let mut next_stop = || {
            for distance in &mut met {
                if distance % times == 0 {
                    return Ok(Some(distance / times));
                }
                pace.step(0)?;
            }
            Ok(None)
        };
        let is_piece = |&steps: &i64| {
            let at = Vector::plane(start.0, start.1) + step.by * steps;
            board.pieces.contains_key(&board.shape().square_at(at))
        };
        // The piece's own square, or a hopper's hurdle, is not safe either, and may join two rides.
        let (from, to) = match (step.mode, next_stop()?) {
            (Mode::Plain, stop) => (0, step.range.min(stop.unwrap_or(room) as u64) as i64),
            (Mode::Hop, Some(hurdle)) if is_piece(&hurdle) => {
                (hurdle, next_stop()?.unwrap_or(room))
            }
            (Mode::Grasshop, Some(hurdle)) if is_piece(&hurdle) => (hurdle, room.min(hurdle + 1)),
            _ => continue,
        };

        let (from, to) = (position + from * times, position + to * times);
        let part = Progression { stride: times.abs(), first: from.min(to), last: from.max(to) };
        lines
            .entry(id)
            .or_insert(Line { id, anchor: start, attacked: Vec::new() })
            .attacked
            .push(part);
    }

    Ok(lines.into_values().map(|line| Line { attacked: merge(line.attacked), ..line }).collect())
}

/// The squares that `line` attacks and no line of the `earlier` families does.
fn new_squares(
    direction: Direction,
    line: &Line,
    earlier: &[Family],
    meter: &mut Meter,
) -> Result<u64, Stop> {
    let origin = direction.position_of(line.anchor);
    let mut crossed = Vec::new();
    for (across, others) in earlier {
        let (start, slope) =
            (across.line_of(line.anchor), across.line_of((direction.0, direction.1)));
        for other in others {
            let Some(steps) = divide_exactly(other.id - start, slope) else { continue };
            if line.attacked.iter().any(|part| part.contains(origin + steps)) {
                let at = (line.anchor.0 + steps * direction.0, line.anchor.1 + steps * direction.1);
                if other.attacks(*across, at) {
                    crossed.push(steps);
                }
                meter.spend(other.attacked.len())?;
            }
            meter.spend(10 + line.attacked.len())?;
        }
        meter.spend(5 * others.len())?;
    }

    // Each family's crossings come in order, which the stable sort turns to account.
    crossed.sort();
    crossed.dedup();
    Ok(union_len(&line.attacked, meter)? - crossed.len() as u64)
}

/// The quotient, if it is whole and small enough to be a number of steps on a board.
fn divide_exactly(numerator: i128, denominator: i128) -> Option<i64> {
    let (quotient, remainder) = match (i64::try_from(numerator), i64::try_from(denominator)) {
        (Ok(a), Ok(b)) if a != i64::MIN => (i128::from(a / b), i128::from(a % b)),
        _ => numerator.div_rem(&denominator),
    };
    (remainder == 0 && quotient.unsigned_abs() <= limits::SIDE.into()).then_some(quotient as i64)
}
