//! A board with pieces standing, and the one rule of attack.

use std::collections::BTreeMap;

use super::cells::{Cells, Spot, spot};
use super::verdict::Check;
use crate::board::piece::{Color, Piece};
use crate::board::step::{Mode, Step};
use crate::board::topology::Topology;
use crate::board::vector::Vector;
use crate::board::{Board, Cell};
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
    pub cells: Cells,
    /// Empty if the board is too large for it. Nothing can then be set.
    states: Vec<State>,
    pub fixed: BTreeMap<Spot, (&'a Piece, Color)>,
    /// Whether plain rides pass through pieces.
    pub x_ray: bool,
}

/// Where a step has come to, and whether it is upside down there.
pub(super) type Landing = (Spot, bool);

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
        Self {
            board,
            cells: Cells::of(board),
            states: Vec::new(),
            fixed: fixed.collect(),
            x_ray: question.x_ray,
        }
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> + Clone + use<> {
        self.cells.spots()
    }

    /// A table with an entry for each square, to be read by [`Self::index`].
    pub fn table<T: Clone + Default>(&self) -> Vec<T> {
        vec![T::default(); self.states.len()]
    }

    #[inline]
    pub fn index(&self, at: Spot) -> usize {
        self.cells.index(at)
    }

    pub fn on_board(&self, spot: Spot) -> Check<Spot> {
        if self.cells.holds(spot) { Ok(spot) } else { Err(format!("{spot} is off the board")) }
    }

    #[inline]
    pub fn state(&self, spot: Spot) -> State {
        if !self.states.is_empty() {
            return self.states[self.index(spot)];
        }
        match self.board.cell(spot.square()) {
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

    /// Where a step lands on an empty board, for a piece on `home` that has come as far as `from`.
    fn landings(
        &self,
        home: Spot,
        mut from: Landing,
        by: Vector,
        range: u64,
    ) -> impl Iterator<Item = Landing> {
        (0..range).map_while(move |_| {
            let (to, turns_over) =
                self.cells.moved(from.0, if from.1 { by.upside_down() } else { by })?;
            from = (to, from.1 != turns_over);
            (to != home).then_some(from)
        })
    }

    /// The squares that a step would land on if nothing were in its way.
    pub fn line(&self, from: Spot, step: Step) -> impl Iterator<Item = Spot> {
        self.landings(from, (from, false), step.by, step.range).map(|at| at.0)
    }

    /// The squares that a plain step attacks from `from`: it is repeated up to its range, stops on a
    /// piece but for x-ray, stops before a wall, and never attacks its own square.
    pub fn walk(&self, from: Spot, step: Step) -> impl Iterator<Item = Spot> {
        self.walk_on(from, (from, false), step).map(|at| at.0)
    }

    /// The same for a piece on `home` that has come as far as `from`.
    pub fn walk_on(&self, home: Spot, from: Landing, step: Step) -> impl Iterator<Item = Landing> {
        let (passes, mut is_stopped) = (self.x_ray && !step.depends_on_others(), false);
        self.landings(home, from, step.by, step.range).take_while(move |at| {
            let state = self.state(at.0);
            !std::mem::replace(&mut is_stopped, state == State::Occupied && !passes)
                && state != State::Wall
        })
    }

    /// The squares of a lame leap's leg, unless something stands on one or it leaves the board.
    pub fn clear_leg(&self, from: Spot, step: Step) -> Option<Vec<Spot>> {
        let Some(leg) = step.leg() else { return Some(Vec::new()) };
        let clear = |far: u64| {
            let (at, _) = self.cells.moved(from, leg.by * far as i64)?;
            matches!(self.state(at), State::Open | State::Hole).then_some(at)
        };
        (1..=leg.range).map(clear).collect()
    }

    /// The squares that a step attacks beyond `start`, which is its own square or a hopper's hurdle.
    pub fn beyond(&self, home: Spot, start: Landing, step: Step) -> impl Iterator<Item = Spot> {
        let range = if step.mode == Mode::Grasshop { 1 } else { step.range };
        self.walk_on(home, start, Step { range, ..step }).map(|at| at.0)
    }

    /// The squares where a step of any mode may end.
    pub fn ends(&self, from: Spot, step: Step) -> impl Iterator<Item = Spot> {
        let start = match step.mode {
            Mode::Plain | Mode::OneWay => Some((from, false)),
            Mode::Lame { .. } => self.clear_leg(from, step).map(|_| (from, false)),
            Mode::Hop | Mode::Grasshop => self
                .walk_on(from, (from, false), step)
                .find(|at| self.state(at.0) == State::Occupied),
        };
        self.beyond(from, start.unwrap_or((from, false)), step).take_while(move |_| start.is_some())
    }

    pub fn attacks(&self, from: Spot, piece: &Piece, color: Color) -> impl Iterator<Item = Spot> {
        piece.steps(color).iter().flat_map(move |&step| self.ends(from, step))
    }

    /// Whether a piece of this color has its first moves there.
    pub fn is_home(&self, Spot { row, .. }: Spot, color: Color) -> bool {
        let rank = if color == Color::Black { row } else { self.board.rows() as i64 + 1 - row };
        self.board.topology() == Topology::Flat && rank == 2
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
