//! The rules on one piece less or one more. Each change is tried, and judged only near its square.

use bezzel_solve::{BitSet, Pace, Reservation};

use super::fault::{Fault, Faults};
use super::position::{Paced, Position};
use super::{Rule, Rules};
use crate::board::geometry::Geometry;
use crate::board::grid::Ground;
use crate::board::line::Obstacle;
use crate::board::piece::{Color, Piece};
use crate::board::step::Step;
use crate::question::placement::Indices;

/// For its ground, its piece's kind, and the parts that may not stand on it.
const BYTES_PER_SQUARE: usize = 1 + 2 * size_of::<u32>();

struct Kind<'a> {
    piece: (&'a Piece, Color),
    /// Fitted.
    steps: Vec<Step>,
}

pub(super) struct Trial<'a> {
    position: &'a Position<'a>,
    rules: &'a Rules,
    geometry: Geometry,
    ground: Vec<Ground>,
    /// Each part of the army, with `None` for walls, and then the kinds of the fixed pieces.
    kinds: Vec<Option<Kind<'a>>>,
    /// Where a piece stands, the number of its kind.
    kind_on: Vec<u32>,
    targets: BitSet,
    /// The [influence](Rules::influence) of a square, and the same reversed.
    ahead: Vec<Step>,
    behind: Vec<Step>,
    pace: Pace<'a>,
    _memory: Reservation<'a>,
}

impl<'a> Trial<'a> {
    pub fn of(position: &'a Position<'a>) -> Paced<Self> {
        let Position { rules, board, placement, budget, ref grid } = *position;
        let (geometry, mut pace) = (grid.geometry, budget.pace());
        let _memory = budget.reserve(BYTES_PER_SQUARE * geometry.area())?;

        let kind =
            |piece: (&'a Piece, Color)| Kind { piece, steps: geometry.fit(piece.0.steps(piece.1)) };
        let mut kinds: Vec<_> = rules.army.iter().map(|part| part.piece().map(kind)).collect();
        let mut kind_on = vec![0; geometry.area()];
        for (indices, part) in placement.iter().zip(0..) {
            indices.iter().for_each(|&index| kind_on[index as usize] = part);
        }
        for (piece, color, index) in position.fixed_pieces() {
            let is_own = |kind: &Option<Kind>| {
                kind.as_ref().is_some_and(|kind| kind.piece == (piece, color))
            };
            let number = kinds.iter().position(is_own).unwrap_or_else(|| {
                kinds.push(Some(kind((piece, color))));
                kinds.len() - 1
            });
            kind_on[index] = number as u32;
            pace.step(10 * number)?;
        }

        let ahead = rules.influence(board);
        Ok(Self {
            position,
            rules,
            geometry,
            ground: grid.ground.clone(),
            kinds,
            kind_on,
            targets: BitSet::of(geometry.area(), position.targets()),
            behind: geometry.reversed(&ahead),
            ahead,
            pace,
            _memory,
        })
    }

    pub fn find_spare(mut self, faults: &mut Faults) -> Paced {
        let position = self.position;
        for index in position.new_pieces().flat_map(|new| new.2) {
            if self.is_spare(index)? {
                faults.push(Fault::Spare(position.square(index)))?;
            }
        }
        Ok(())
    }

    pub fn find_room(mut self, parts: &[usize], faults: &mut Faults) -> Paced {
        let (closed, army) = (self.closed()?, &self.rules.army);
        for (index, closed) in closed.into_iter().enumerate() {
            for &part in parts.iter().filter(|&part| closed >> part & 1 == 0) {
                if self.has_room(part, index)? {
                    let square = self.position.square(index);
                    faults.push(Fault::Room { name: army[part].name(), square })?;
                    break;
                }
            }
        }
        Ok(())
    }

    /// Fills the room, or takes the spare pieces away. The rules have one part and no quota.
    pub fn complete(mut self) -> Paced<Indices> {
        let is_cover = self.rules.is_cover();
        if !is_cover {
            for (index, closed) in self.closed()?.into_iter().enumerate() {
                if closed == 0 && self.has_room(0, index)? {
                    self.put(0, index);
                }
            }
        }

        // A piece that goes may open a fixed rider's line, and so make an earlier one spare.
        let mut is_done = !is_cover;
        while !std::mem::replace(&mut is_done, true) {
            for index in self.position.placement[0].iter().map(|&index| index as usize) {
                if self.ground[index] == Ground::New && self.is_spare(index)? {
                    (self.ground[index], is_done) = (Ground::Open, false);
                }
            }
        }

        let indices = self.ground.iter().zip(0..).filter(|square| *square.0 == Ground::New);
        Ok(vec![indices.map(|square| square.1).collect()])
    }

    /// For each square, a bit for each part that can't come there whatever it would attack.
    fn closed(&mut self) -> Paced<Vec<u32>> {
        let Position { board, budget, .. } = *self.position;
        let mut grid = self.position.grid.clone();
        grid.keep_to(board, self.rules.only(), budget)?;
        let mut closed: Vec<u32> = grid
            .ground
            .iter()
            .map(|&ground| if ground == Ground::Open { 0 } else { u32::MAX })
            .collect();

        let (army, count) = (&self.rules.army, super::places::counter(self.position));
        for (quota, given) in self.rules.quotas(board) {
            if !quota.range.contains(u64::from(given) + count(&quota) + 1) {
                let parts = (0..army.len()).filter(|&part| quota.counted.includes(&army[part]));
                let bits = parts.fold(0, |bits, part| bits | 1 << part);
                quota
                    .area
                    .squares(board)
                    .for_each(|square| closed[self.geometry.index(square)] |= bits);
            }
            self.pace.step(quota.area.extent(board) as usize)?;
        }
        Ok(closed)
    }

    fn put(&mut self, part: usize, index: usize) {
        self.ground[index] = if self.kinds[part].is_some() { Ground::New } else { Ground::Wall };
        self.kind_on[index] = part as u32;
    }

    fn kind(&self, index: usize) -> Option<&Kind<'a>> {
        let is_piece = matches!(self.ground[index], Ground::New | Ground::Piece);
        is_piece.then(|| self.kinds[self.kind_on[index] as usize].as_ref()).flatten()
    }

    /// The squares that a step attacks, where only the pieces that it `meets` are on the board.
    fn ends(
        &self,
        from: usize,
        step: Step,
        meets: impl Fn(&Piece) -> bool,
    ) -> impl Iterator<Item = usize> {
        let (geometry, passes) = (self.geometry, self.rules.x_ray);
        let obstacle = move |at| match at as usize {
            index if self.ground[index] == Ground::Wall => Some(Obstacle::Wall),
            index => self
                .kind(index)
                .filter(|kind| !passes && meets(kind.piece.0))
                .map(|_| Obstacle::Piece),
        };
        let reached = geometry.trace(from as u64, step, obstacle);
        reached.filter(|end| end.1).map(|end| end.0 as usize)
    }

    fn is_covered(&mut self, target: usize) -> Paced<bool> {
        // A hopper stands behind one other piece, and only x-ray sees past more.
        let nearest = if self.rules.x_ray { usize::MAX } else { 2 };
        let (mut attackers, mut work) = (Vec::new(), 0);
        for &step in &self.ahead {
            let line = self.geometry.line(target, step.reversed()).inspect(|_| work += 4);
            for (from, kind) in line.filter_map(|from| Some((from, self.kind(from)?))).take(nearest)
            {
                let is_along =
                    |own: &&Step| own.by == step.by || !self.geometry.has_simple_lines(**own);
                let mut along = kind.steps.iter().filter(is_along);
                if along.any(|&own| self.ends(from, own, |_| true).any(|to| to == target)) {
                    attackers.push(from);
                }
            }
        }
        attackers.sort_unstable();
        attackers.dedup();
        self.pace.step(work * (1 + attackers.len() / 8))?;

        let (total, range) = self.rules.coverage();
        Ok(range
            .contains(attackers.len() as u64 + u64::from(!total && self.kind(target).is_some())))
    }

    /// Whether each target that is covered with this new piece is so without it.
    fn is_spare(&mut self, index: usize) -> Paced<bool> {
        let is_target = |&at: &usize| self.targets.contains(at) && self.ground[at] != Ground::Wall;
        let near: Vec<usize> = self.geometry.around(index, &self.ahead).filter(is_target).collect();
        self.pace.step(near.len())?;

        for target in near {
            self.ground[index] = Ground::Open;
            let stays_covered = self.is_covered(target)?;
            self.ground[index] = Ground::New;
            if !stays_covered && self.is_covered(target)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the rules on attacks and on irredundance hold with one more of a part on an open square.
    fn has_room(&mut self, part: usize, index: usize) -> Paced<bool> {
        self.put(part, index);
        let holds = !self.has_breach_near(index)? && !self.has_spare_near(index)?;
        self.ground[index] = Ground::Open;
        Ok(holds)
    }

    fn has_breach_near(&mut self, index: usize) -> Paced<bool> {
        let is_peace = self.rules.has(Rule::Peace);
        let Some(most) = self.rules.most_attacks().or(is_peace.then_some(0)) else {
            return Ok(false);
        };

        let work = std::cell::Cell::new(0);
        let breaches = |from: usize| {
            let is_new = self.ground[from] == Ground::New;
            let Some(own) = self.kind(from).filter(|_| is_new || is_peace) else { return false };
            let is_victim = |&to: &usize| {
                work.update(|work| work + 4);
                self.kind(to).is_some_and(|other| self.rules.clash(own.piece, other.piece))
                    && (is_new || self.ground[to] == Ground::New)
            };
            let meets = |other: &Piece| self.rules.meet(own.piece.0, other);

            let mut victims = Vec::new();
            own.steps.iter().flat_map(|&step| self.ends(from, step, meets)).filter(is_victim).any(
                |to| {
                    if !victims.contains(&to) {
                        victims.push(to);
                    }
                    victims.len() > most as usize
                },
            )
        };
        let has_breach = self.geometry.around(index, &self.behind).any(breaches);
        self.pace.step(work.get()).map(|()| has_breach)
    }

    fn has_spare_near(&mut self, index: usize) -> Paced<bool> {
        if !self.rules.has(Rule::Irredundant) {
            return Ok(false);
        }

        let mut pieces = Vec::new();
        for target in self.geometry.around(index, &self.ahead) {
            let near = self.geometry.around(target, &self.behind);
            let mut looked_at = 0;
            pieces.extend(
                near.inspect(|_| looked_at += 1).filter(|&at| self.ground[at] == Ground::New),
            );
            self.pace.step(looked_at)?;
        }
        pieces.sort_unstable_by_key(|&at| (at != index, at));
        pieces.dedup();

        for at in pieces {
            if self.is_spare(at)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
