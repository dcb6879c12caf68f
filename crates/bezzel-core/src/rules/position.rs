//! The finished board of a placement, and the attacks on it.

use bezzel_solve::{BitSet, Budget, Stop};

use super::Rules;
use crate::board::Board;
use crate::board::geometry::{FittedSteps, Rectangle};
use crate::board::grid::{Grid, Ground};
use crate::board::piece::{Color, Piece};
use crate::board::square::Square;
use crate::board::step::Step;
use crate::board::vector::Vector;
use crate::question::placement::Indices;

pub(super) type Paced<T = ()> = Result<T, Stop>;

#[derive(Clone, Copy)]
pub(super) struct Attack<'a> {
    pub piece: &'a Piece,
    pub from: usize,
    pub to: usize,
}

#[derive(Clone)]
pub(super) struct Position<'a> {
    pub rules: &'a Rules,
    pub board: &'a Board,
    /// Each piece of it stands on the grid.
    pub placement: &'a Indices,
    pub budget: &'a Budget,
    pub grid: Grid,
}

impl<'a> Position<'a> {
    pub fn square(&self, index: usize) -> Square {
        self.grid.geometry.square(index)
    }

    /// The new pieces that are on the grid, part by part.
    pub fn new_pieces(
        &self,
    ) -> impl Iterator<Item = (&'a Piece, Color, impl Iterator<Item = usize>)> {
        self.rules.army.iter().zip(self.placement).filter_map(|(part, indices)| {
            let indices = indices.iter().map(|&index| index as usize);
            let (piece, color) = part.piece()?;
            Some((piece, color, indices.filter(|&index| self.grid.ground[index] == Ground::New)))
        })
    }

    pub fn fixed_pieces(&self) -> impl Iterator<Item = (&'a Piece, Color, usize)> {
        let geometry = self.grid.geometry;
        let all = self
            .board
            .pieces()
            .map(move |(square, piece, color)| (piece, color, geometry.index(square)));
        all.filter(|fixed| self.grid.ground[fixed.2] == Ground::Piece)
    }

    /// The same without the pieces of any other kind.
    pub fn with_only(&self, kind: &Piece) -> Self {
        let mut alone = self.clone();
        let new = self.new_pieces().filter(|new| new.0 != kind).flat_map(|new| new.2);
        let fixed = self.fixed_pieces().filter(|fixed| fixed.0 != kind).map(|fixed| fixed.2);
        new.chain(fixed).for_each(|index| alone.grid.ground[index] = Ground::Open);
        alone
    }

    /// The squares of the black pieces.
    pub fn black(&self) -> BitSet {
        let new = self.new_pieces().filter(|new| new.1 == Color::Black).flat_map(|new| new.2);
        let fixed = self.fixed_pieces().filter(|fixed| fixed.1 == Color::Black);
        BitSet::of(self.grid.ground.len(), new.chain(fixed.map(|fixed| fixed.2)))
    }

    /// The targets, row by row.
    pub fn targets(&self) -> impl Iterator<Item = usize> {
        let unnamed = if self.board.has_named_targets { 0 } else { self.grid.ground.len() };
        let all = self.board.targets.indices().chain(0..unnamed);
        all.filter(|&index| !matches!(self.grid.ground[index], Ground::Hole | Ground::Wall))
    }

    /// Visits each attack of the new pieces along the steps that `select` keeps, and then of the
    /// fixed pieces that count. Those of one piece come together, and may repeat.
    pub fn for_each_attack(
        &self,
        select: impl Fn(Vec<Step>) -> Paced<Vec<Step>>,
        mut visit: impl FnMut(Attack<'a>) -> Paced,
    ) -> Paced {
        let mut pace = self.budget.pace();
        let mut walk = |piece, from, steps: &[Step]| {
            for &step in steps {
                pace.step(step.leg().map_or(0, |leg| leg.range as usize))?;
                for (to, attacks) in self.grid.trace(from, step) {
                    if attacks {
                        visit(Attack { piece, from, to })?;
                    }
                    pace.step(0)?;
                }
            }
            Ok(())
        };

        for (piece, color, mut indices) in self.new_pieces() {
            let steps = select(self.grid.geometry.fit(piece.steps(color)))?;
            if !steps.is_empty() {
                indices.try_for_each(|index| walk(piece, index, &steps))?;
            }
        }

        let mut fitted = FittedSteps::new(self.grid.geometry);
        for (piece, color, index) in self.fixed_pieces() {
            if self.rules.attacking_side().is_none_or(|side| side == color) {
                walk(piece, index, fitted.of(piece.steps(color)))?;
            }
        }
        Ok(())
    }

    pub fn attacked(&self) -> Paced<BitSet> {
        let mut attacked = BitSet::new(self.grid.ground.len());
        self.for_each_attack(Ok, |attack| {
            attacked.insert(attack.to);
            Ok(())
        })?;
        Ok(attacked)
    }

    /// For each square, the attacks that `tallied_at` files under it. One piece attacks a square once.
    pub fn tally(&self, tallied_at: impl Fn(Attack) -> Option<usize>) -> Paced<Vec<u32>> {
        let area = self.grid.ground.len();
        let _memory = self.budget.reserve(2 * size_of::<u32>() * area)?;
        let (mut tallies, mut last_attacker) = (vec![0; area], vec![u32::MAX; area]);
        self.for_each_attack(Ok, |attack| {
            let from = attack.from as u32;
            if std::mem::replace(&mut last_attacker[attack.to], from) != from
                && let Some(index) = tallied_at(attack)
            {
                tallies[index] += 1;
            }
            Ok(())
        })?;
        Ok(tallies)
    }

    /// `false` only if the fitted step leads from no new piece to a piece. It takes whole rows at a
    /// time, and gives `true` for a step that it can't follow so.
    pub fn may_hit(&self, step: Step) -> Paced<bool> {
        let geometry = self.grid.geometry;
        match geometry.flat_rectangle() {
            _ if geometry.is_twisted() || geometry.shape.has_hexagons() => Ok(true),
            _ if step.range == 1 => self.any_leap_hits(step.by),
            Some(rectangle) if step.is_plain_unit() => self.any_ride_hits(rectangle, step.by),
            _ => Ok(true),
        }
    }

    /// For a ride of any range from square to square.
    fn any_ride_hits(
        &self,
        rectangle: Rectangle,
        Vector { y: dy, x: dx, .. }: Vector,
    ) -> Paced<bool> {
        let (rows, columns, ground) =
            (rectangle.rows as usize, rectangle.columns as usize, &self.grid.ground);

        // Moves a line onto a square. It says whether that is a hit, and notes whether a line runs on from there.
        let enter = |runs: &mut bool, ground: Ground| {
            let (is_new, is_fixed) = (ground == Ground::New, ground == Ground::Piece);
            let is_hit = *runs & (is_new | is_fixed);
            *runs = is_new | (*runs & !is_fixed & (ground != Ground::Wall));
            is_hit
        };

        let mut is_hit = false;
        // One for each column or diagonal.
        let lines = if dy == 0 { 0 } else { columns + rows * dx.unsigned_abs() as usize };
        let (_memory, mut pace) = (self.budget.reserve(lines)?, self.budget.pace());
        let mut running = self.budget.filled(false, lines)?;

        for passed in 0..rows {
            let y = if dy < 0 { rows - 1 - passed } else { passed };
            let row = &ground[y * columns..][..columns];
            if dy == 0 {
                let mut runs = false;
                self.budget.in_chunks(columns, |chunk| {
                    for x in chunk {
                        is_hit |= enter(&mut runs, row[if dx < 0 { columns - 1 - x } else { x }]);
                    }
                })?;
            } else {
                let first = [passed, 0, rows - 1 - passed][(dx + 1) as usize];
                let lines = running[first..].iter_mut().zip(row);
                is_hit |= lines.fold(false, |any, (runs, &ground)| any | enter(runs, ground));
            }
            pace.step(columns)?;
        }
        Ok(is_hit)
    }

    /// For a board whose rows are all alike.
    fn any_leap_hits(&self, leap: Vector) -> Paced<bool> {
        let (geometry, mut pace) = (self.grid.geometry, self.budget.pace());
        let columns = geometry.shape.width() as usize;
        let shift = leap.x.rem_euclid(geometry.shape.width()) as usize;
        let hits = |from: &[Ground], to: &[Ground]| {
            let is_hit = |(&from, &to)| {
                (from == Ground::New) & ((to == Ground::New) | (to == Ground::Piece))
            };
            from.iter().zip(to).map(is_hit).fold(false, |any, hit| any | hit)
        };
        for (from, (first, _)) in
            self.grid.ground.chunks(columns).zip(geometry.shape.block().rows())
        {
            let Some(first) = geometry.moved(first, Vector { x: 0, ..leap }) else { continue };
            let to = &self.grid.ground[geometry.index_of(first)..][..columns];
            let rightward = (leap.x >= 0 || geometry.wraps()) && hits(from, &to[shift..]);
            let leftward = (leap.x < 0 || geometry.wraps()) && hits(&from[columns - shift..], to);
            if rightward || leftward {
                return Ok(true);
            }
            pace.step(columns)?;
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Question;
    use crate::board::step::UNLIMITED;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_scan_for_a_ride_agrees_with_walking_it(
            (rows, columns) in (1..7u64, 1..7u64),
            marks in prop::collection::vec(0..12usize, 36),
        ) {
            let (board, budget) = (&Board::new(rows, columns).unwrap(), &Budget::unlimited());
            let rules = &Rules::of(&Question::pack("queen").unwrap(), board).unwrap();
            let mut grid = Grid::of(board, false, budget).unwrap();
            let kinds = [Ground::New, Ground::New, Ground::Piece, Ground::Wall, Ground::Hole];
            for (ground, &mark) in grid.ground.iter_mut().zip(&marks) {
                *ground = kinds.get(mark).copied().unwrap_or(Ground::Open);
            }
            let position = Position { rules, board, placement: &Vec::new(), budget, grid };
            let ground = &position.grid.ground;
            for (dy, dx) in (0..9).filter(|&at| at != 4).map(|at| (at / 3 - 1, at % 3 - 1)) {
                let ride = Step { range: UNLIMITED, ..Step::leap(Vector::plane(dy, dx)) };
                let new = (0..ground.len()).filter(|&from| ground[from] == Ground::New);
                let hits = new.flat_map(|from| position.grid.ray(from, ride)).any(|to| ground[to].blocks());
                prop_assert_eq!(position.may_hit(ride).unwrap(), hits, "{:?}", ride);
            }
        }
    }
}
