//! A board with pieces standing, and the one rule of attack.

use std::collections::BTreeMap;

use super::claim::Spot;
use super::verdict::Check;
use crate::board::piece::{Color, Piece};
use crate::board::square::Square;
use crate::board::step::{Mode, Step};
use crate::board::{Board, Cell, Topology};
use crate::limits;
use crate::question::Question;

pub(super) type Standing<'a> = (Spot, &'a Piece, Color);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Open,
    Hole,
    Wall,
    Occupied,
}

pub(super) struct Position<'a> {
    pub board: &'a Board,
    /// Empty if the board is too large for it. Nothing can then be set.
    states: Vec<State>,
    pub fixed: BTreeMap<Spot, (&'a Piece, Color)>,
    /// Whether plain rides pass through pieces.
    pub x_ray: bool,
}

pub(super) fn spot(square: Square) -> Spot {
    Spot(square.row() as i64, square.column() as i64)
}

impl<'a> Position<'a> {
    /// `None` if the board is too large.
    pub fn of(question: &Question, board: &'a Board) -> Option<Self> {
        if board.area() > limits::MATCHING_SQUARES.into() {
            return None;
        }
        let states = vec![State::Open; board.area() as usize];
        let mut position = Self { states, ..Self::without_table(question, board) };
        board.holes.iter().for_each(|square| position.set(spot(square), State::Hole));
        board.walls.iter().for_each(|square| position.set(spot(square), State::Wall));
        board.pieces.keys().for_each(|&square| position.set(spot(square), State::Occupied));
        Some(position)
    }

    /// It takes a board of any size, and is only for looking at.
    pub fn without_table(question: &Question, board: &'a Board) -> Self {
        let fixed =
            board.pieces.iter().map(|(&square, (piece, color))| (spot(square), (piece, *color)));
        Self { board, states: Vec::new(), fixed: fixed.collect(), x_ray: question.x_ray }
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> + Clone + use<> {
        let (rows, columns) = (self.board.rows() as i64, self.board.columns() as i64);
        (1..=rows).flat_map(move |row| (1..=columns).map(move |column| Spot(row, column)))
    }

    /// A table with an entry for each square, to be read by [`Self::index`].
    pub fn table<T: Clone + Default>(&self) -> Vec<T> {
        vec![T::default(); self.states.len()]
    }

    pub fn index(&self, Spot(row, column): Spot) -> usize {
        (row - 1) as usize * self.board.columns() as usize + (column - 1) as usize
    }

    pub fn holds(&self, Spot(row, column): Spot) -> bool {
        (1..=self.board.rows() as i64).contains(&row)
            && (1..=self.board.columns() as i64).contains(&column)
    }

    pub fn on_board(&self, spot: Spot) -> Check<Spot> {
        if self.holds(spot) { Ok(spot) } else { Err(format!("{spot} is off the board")) }
    }

    pub fn state(&self, spot: Spot) -> State {
        if !self.states.is_empty() {
            return self.states[self.index(spot)];
        }
        match self.board.cell(Square::at((spot.0 - 1, spot.1 - 1))) {
            Cell::Open => State::Open,
            Cell::Hole => State::Hole,
            Cell::Wall => State::Wall,
            Cell::Piece(..) => State::Occupied,
        }
    }

    /// Whether it is no hole or wall.
    pub fn is_square(&self, spot: Spot) -> bool {
        matches!(self.state(spot), State::Open | State::Occupied)
    }

    /// The targets, row by row. One under a new wall is none.
    pub fn targets(&self) -> impl Iterator<Item = Spot> {
        let by_default = (!self.board.has_named_targets).then(|| self.spots());
        let all = self.board.targets.iter().map(spot).chain(by_default.into_iter().flatten());
        all.filter(|&spot| self.is_square(spot))
    }

    pub fn set(&mut self, spot: Spot, state: State) {
        let index = self.index(spot);
        self.states[index] = state;
    }

    /// Where so many rows down and columns right lead, if that is on the board.
    fn moved(&self, Spot(row, column): Spot, dy: i64, dx: i64) -> Option<Spot> {
        let (row, column) = (row + dy, column + dx);
        let wrapped = |at: i64, length: u64| (at - 1).rem_euclid(length as i64) + 1;
        let to = match self.board.topology() {
            Topology::Flat => Spot(row, column),
            Topology::Cylinder => Spot(row, wrapped(column, self.board.columns())),
            Topology::Torus => {
                Spot(wrapped(row, self.board.rows()), wrapped(column, self.board.columns()))
            }
        };
        Some(to).filter(|&to| self.holds(to))
    }

    /// The squares that a step would land on if nothing were in its way.
    pub fn line(&self, from: Spot, step: Step) -> impl Iterator<Item = Spot> {
        let next = move |at: &Spot| self.moved(*at, step.dy, step.dx).filter(|&to| to != from);
        std::iter::successors(next(&from), next)
            .take(usize::try_from(step.range).unwrap_or(usize::MAX))
    }

    /// The squares that a plain step attacks from `from`: it is repeated up to its range, stops on a
    /// piece but for x-ray, stops before a wall, and never attacks its own square.
    pub fn walk(&self, from: Spot, step: Step) -> impl Iterator<Item = Spot> {
        self.walk_on(from, from, step)
    }

    /// The same for a piece on `home` that has come as far as `from`.
    pub fn walk_on(&self, home: Spot, from: Spot, step: Step) -> impl Iterator<Item = Spot> {
        let next = move |at: &Spot| {
            self.moved(*at, step.dy, step.dx)
                .filter(|&to| to != home && self.state(to) != State::Wall)
        };
        let passes = self.x_ray && step.is_plain();
        let onward = move |at: &Spot| {
            if self.state(*at) == State::Occupied && !passes { None } else { next(at) }
        };
        std::iter::successors(next(&from), onward)
            .take(usize::try_from(step.range).unwrap_or(usize::MAX))
    }

    /// The squares of a lame leap's leg, unless something stands on one or it leaves the board.
    pub fn clear_leg(&self, from: Spot, step: Step) -> Option<Vec<Spot>> {
        let Mode::Lame { dy, dx, squares } = step.mode else { return Some(Vec::new()) };
        let clear = |far: i64| {
            let at = self.moved(from, far * i64::from(dy), far * i64::from(dx));
            at.filter(|&at| matches!(self.state(at), State::Open | State::Hole))
        };
        (1..=squares.into()).map(clear).collect()
    }

    /// Where the attacks of a step begin: on its own square, or for a hopper on its hurdle.
    fn start(&self, from: Spot, step: Step) -> Option<Spot> {
        match step.mode {
            Mode::Plain => Some(from),
            Mode::Lame { .. } => self.clear_leg(from, step).map(|_| from),
            Mode::Hop | Mode::Grasshop => {
                self.walk(from, step).find(|&at| self.state(at) == State::Occupied)
            }
        }
    }

    /// The squares where a step of any mode may end.
    pub fn ends(&self, from: Spot, step: Step) -> impl Iterator<Item = Spot> {
        let range = if step.mode == Mode::Grasshop { 1 } else { step.range };
        let onward = move |start| self.walk_on(from, start, Step { range, ..step });
        self.start(from, step).into_iter().flat_map(onward)
    }

    pub fn attacks(&self, from: Spot, piece: &Piece, color: Color) -> impl Iterator<Item = Spot> {
        piece.steps(color).iter().flat_map(move |&step| self.ends(from, step))
    }

    /// Whether a piece of this color has its first moves there.
    pub fn is_home(&self, Spot(row, _): Spot, color: Color) -> bool {
        let rank = if color == Color::Black { row } else { self.board.rows() as i64 + 1 - row };
        match self.board.topology() {
            Topology::Flat => rank == 2,
            Topology::Cylinder | Topology::Torus => false,
        }
    }

    /// A piece's moves to empty squares. A settled question has refused those that are not clear.
    pub fn quiet_steps(&self, (from, piece, color): Standing) -> Vec<Step> {
        piece.clear_quiet_steps(color, self.is_home(from, color))
    }

    /// For each square, whether one of `pieces` attacks it.
    pub fn attacked<'p>(
        &self,
        pieces: impl Iterator<Item = (Spot, &'p Piece, Color)>,
    ) -> Vec<bool> {
        let mut attacked = self.table();
        for (from, piece, color) in pieces {
            self.attacks(from, piece, color).for_each(|spot| attacked[self.index(spot)] = true);
        }
        attacked
    }

    pub fn fixed_pieces(&self) -> impl Iterator<Item = (Spot, &'a Piece, Color)> + Clone {
        self.fixed.iter().map(|(&spot, &(piece, color))| (spot, piece, color))
    }
}
