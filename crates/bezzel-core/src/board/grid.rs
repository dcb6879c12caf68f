//! The engines' view of a board: a byte a square, and rays over it.

use bezzel_solve::{BitSet, Budget, Pace, Stop};
use rustc_hash::FxHashSet;

use crate::board::Board;
use crate::board::area::Area;
use crate::board::geometry::{FittedSteps, Geometry};
use crate::board::line::Obstacle;
use crate::board::piece::Color;
use crate::board::square::Square;
use crate::board::step::{Step, UNLIMITED};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ground {
    Open,
    /// Open, but no new piece may stand here.
    Barred,
    Hole,
    Wall,
    /// A fixed piece.
    Piece,
    /// A new piece, while a placement is checked.
    New,
}

impl Ground {
    pub fn blocks(self) -> bool {
        matches!(self, Self::Wall | Self::Piece | Self::New)
    }
}

#[derive(Clone)]
pub(crate) struct Grid {
    pub geometry: Geometry,
    pub ground: Vec<Ground>,
    /// Whether plain rides pass through pieces.
    pub x_ray: bool,
}

impl Grid {
    /// The caller reserves its byte for each square.
    pub fn of(board: &Board, x_ray: bool, budget: &Budget) -> Result<Self, Stop> {
        let (geometry, mut pace) = (Geometry::of(board), budget.pace());
        let mut ground = budget.filled(Ground::Open, geometry.area())?;
        board.holes.mark(&mut ground, Ground::Hole, budget)?;
        board.walls.mark(&mut ground, Ground::Wall, budget)?;
        for &square in board.pieces.keys() {
            ground[geometry.index(square)] = Ground::Piece;
            pace.step(0)?;
        }
        Ok(Self { geometry, ground, x_ray })
    }

    /// Whether a plain ride goes no further than this square.
    #[inline]
    pub fn stops(&self, index: usize) -> bool {
        if self.x_ray { self.ground[index] == Ground::Wall } else { self.ground[index].blocks() }
    }

    /// The squares that a plain fitted step attacks from `start`. Reversed, those that it attacks `start` from.
    #[inline]
    pub fn ray(&self, start: usize, step: Step) -> impl Iterator<Item = usize> + '_ {
        let mut blocked = false;
        self.geometry.line(start, step).take_while(move |&index| {
            let reached = !blocked && self.ground[index] != Ground::Wall;
            blocked = self.stops(index);
            reached
        })
    }

    /// The squares that a fitted step of any mode reaches, each with whether it attacks it.
    #[inline]
    pub fn trace(&self, start: usize, step: Step) -> impl Iterator<Item = (usize, bool)> + '_ {
        let (geometry, passes) = (self.geometry, self.x_ray && !step.depends_on_others());
        let obstacle = move |at| match self.ground[at as usize] {
            Ground::Wall => Some(Obstacle::Wall),
            ground => (ground.blocks() && !passes).then_some(Obstacle::Piece),
        };
        let reached = geometry.trace(start as u64, step, obstacle);
        reached.map(|(at, attacks)| (at as usize, attacks))
    }

    /// The squares where these fitted steps may end. They may repeat.
    pub fn ends(&self, start: usize, steps: &[Step]) -> impl Iterator<Item = usize> {
        let reached = steps.iter().flat_map(move |&step| self.trace(start, step));
        reached.filter_map(|(index, attacks)| attacks.then_some(index))
    }

    /// The squares that the black king could move to if nothing attacked them.
    pub fn king_moves(&self, board: &Board, king: Square) -> Vec<usize> {
        let around = board.space().king_steps().into_iter().map(Step::leap);
        let steps = self.geometry.fit(&around.collect::<Vec<_>>());
        let is_free = |&index: &usize| {
            let fixed = board.pieces.get(&self.geometry.square(index));
            !matches!(self.ground[index], Ground::Hole | Ground::Wall)
                && fixed.is_none_or(|piece| piece.1 == Color::White)
        };
        let (start, mut seen) = (self.geometry.index(king), FxHashSet::default());
        let moves = steps.into_iter().flat_map(|step| self.geometry.line(start, step));
        moves.filter(|index| is_free(index) && seen.insert(*index)).collect()
    }

    /// Bars the open squares on the rays of these fitted steps.
    pub fn bar(&mut self, start: usize, steps: &[Step], pace: &mut Pace) -> Result<(), Stop> {
        for &step in steps {
            for index in self.geometry.line(start, step) {
                pace.step(0)?;
                match self.ground[index] {
                    Ground::Open => self.ground[index] = Ground::Barred,
                    _ if self.stops(index) => break,
                    _ => {}
                }
            }
        }
        pace.step(steps.len())
    }

    pub fn bar_square(&mut self, index: usize) {
        if self.ground[index] == Ground::Open {
            self.ground[index] = Ground::Barred;
        }
    }

    /// If there are any areas, bars the squares outside them.
    pub fn keep_to(&mut self, board: &Board, areas: &[Area], budget: &Budget) -> Result<(), Stop> {
        if areas.is_empty() {
            return Ok(());
        }
        let (_memory, mut pace) = (budget.reserve(self.ground.len() / 8)?, budget.pace());
        let mut allowed = BitSet::new(self.ground.len());
        for square in areas.iter().flat_map(|area| area.squares(board)) {
            allowed.insert(self.geometry.index(square));
            pace.step(0)?;
        }
        budget.in_chunks(self.ground.len(), |chunk| {
            chunk.filter(|&index| !allowed.contains(index)).for_each(|index| self.bar_square(index))
        })
    }

    /// Bars the squares where a piece would attack a fixed piece, or be attacked by one. All steps must be plain.
    pub fn keep_peace(
        &mut self,
        board: &Board,
        steps: &[Step],
        budget: &Budget,
    ) -> Result<(), Stop> {
        let toward = self.geometry.reversed(steps);
        let (mut fitted, pace) = (FittedSteps::new(self.geometry), &mut budget.pace());
        for (square, steps) in board.attackers(None) {
            let index = self.geometry.index(square);
            self.bar(index, &toward, pace)?;
            self.bar(index, fitted.of(steps), pace)?;
        }
        Ok(())
    }

    /// Visits each maximal run of squares along a fitted step that nothing [stops](Self::stops), and says whether the run
    /// closes into a ring. Unless the step's lines are [simple](Geometry::has_simple_lines), these are the runs that go
    /// either way up, and a square may come twice in one.
    pub fn for_each_run(
        &self,
        step: Step,
        budget: &Budget,
        mut visit: impl FnMut(&[u32], bool) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (geometry, area) = (&self.geometry, self.ground.len());
        let ways = if geometry.has_simple_lines(step) { 1 } else { 2 };
        let longest = (geometry.room(step) as usize).saturating_add(1).min(ways * area);
        let _memory = budget.reserve(size_of::<u32>() * longest + ways * area / 8)?;

        // The runs that have a first square come first. Each square that is left lies on a ring.
        let mut seen = BitSet::new(if geometry.wraps() { ways * area } else { 0 });
        let (mut run, mut pace) = (Vec::with_capacity(longest), budget.pace());
        let passes = [false, true].into_iter().take(1 + usize::from(geometry.wraps()));

        for (rings, way) in passes.flat_map(|rings| (0..ways).map(move |way| (rings, way))) {
            let step =
                Step { range: UNLIMITED, ..if way == 1 { step.upside_down() } else { step } };
            for (first, len) in geometry.shape.block().rows() {
                let starts = (geometry.index_of(first)..).take(len as usize);
                for (start, before) in starts.zip(geometry.rightwards(first - step.by)) {
                    pace.step(0)?;
                    let follows = || before.is_some_and(|before| !self.stops(before));
                    if self.stops(start)
                        || if rings { seen.contains(ways * start + way) } else { follows() }
                    {
                        continue;
                    }

                    run.clear();
                    let (mut onward, mut next) =
                        (geometry.course(start as u64, step), Some((start, way)));
                    while let Some((index, own_way)) = next {
                        run.push(index as u32);
                        if geometry.wraps() {
                            seen.insert(ways * index + own_way);
                        }
                        let to = onward.next().map(|(to, is_turned)| {
                            (to as usize, (way ^ usize::from(is_turned)) & (ways - 1))
                        });
                        next = to.filter(|&to| to != (start, way) && !self.stops(to.0));
                        pace.step(0)?;
                    }
                    visit(&run, rings)?;
                }
            }
        }
        Ok(())
    }
}
