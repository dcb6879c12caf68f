//! The rotations, reflections and shifts that map an empty board onto itself.

use either::Either::{Left, Right};

use crate::board::block::Block;
use crate::board::geometry::Geometry;
use crate::board::shape::Form;
use crate::board::vector::{AXES, Vector};

/// Each is a subgroup of the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scope {
    Identity,
    /// No axes are exchanged.
    Flips,
    /// Those that the board would have if it were flat.
    Turns,
    All,
}

/// What a motion does to vectors.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Turn {
    /// The new `y` and the new `x`, as multiples of the old two.
    Plane([[i8; 2]; 2]),
    /// Each axis gets the offset along another, times a sign.
    Axes { from: [u8; AXES], signs: [i8; AXES] },
}

impl Turn {
    pub const NONE: Self = Self::Plane([[1, 0], [0, 1]]);

    #[inline]
    pub fn apply(self, by: Vector) -> Vector {
        match self {
            Self::Plane(matrix) => {
                let [y, x] =
                    matrix.map(|[down, right]| i64::from(down) * by.y + i64::from(right) * by.x);
                Vector { y, x, ..by }
            }
            Self::Axes { from, signs } => {
                let offsets = by.axes();
                Vector::of(std::array::from_fn(|axis| {
                    i64::from(signs[axis]) * offsets[usize::from(from[axis])]
                }))
            }
        }
    }
}

/// A turn about the lattice's origin, and then a shift.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Motion {
    pub turn: Turn,
    pub shift: Vector,
}

impl Motion {
    pub const IDENTITY: Self = Self { turn: Turn::NONE, shift: Vector::ZERO };

    /// The one with this turn that keeps the middle of a layer in its place.
    pub fn about_middle(turn: Turn, geometry: Geometry) -> Self {
        // Six times the middle is a point of the lattice on any board.
        let sixfold =
            geometry.shape.block().high * if geometry.shape.form == Form::Triangle { 4 } else { 3 };
        Self { turn, shift: (sixfold - turn.apply(sixfold)).map(|offset| offset / 6) }
    }

    /// The square's image, and whether it has passed a twisted edge to get there.
    #[inline]
    pub fn carry(&self, geometry: &Geometry, index: usize) -> (usize, bool) {
        let moved = self.turn.apply(geometry.point(index)) + self.shift;
        let (to, is_upside_down) = geometry.wrapped(moved).expect("a motion keeps the board");
        (geometry.index_of(to), is_upside_down)
    }

    #[inline]
    pub fn image(&self, geometry: &Geometry, index: usize) -> usize {
        self.carry(geometry, index).0
    }
}

impl Geometry {
    /// The identity comes first. A stored count of classes rests on their order, and on that of their shifts.
    pub fn turns(self, scope: Scope) -> Vec<Turn> {
        if scope == Scope::Identity {
            return vec![Turn::NONE];
        } else if self.shape.has_hexagons() {
            return self.turns_of_hexagons();
        }

        let (first, lengths) = (AXES - self.shape.axes(), self.shape.lengths());
        let are_alike = |one: usize, other: usize| {
            lengths[one] == lengths[other] && self.wraps_axis(one) == self.wraps_axis(other)
        };
        let may_exchange = scope > Scope::Flips && !self.is_twisted();
        let mut orders = vec![Vec::from_iter(0..first)];
        for axis in first..AXES {
            let longer = orders.iter().flat_map(|order| {
                let sources = (first..AXES).filter(|from| !order.contains(from));
                let sources =
                    sources.filter(|&from| from == axis || (may_exchange && are_alike(from, axis)));
                sources.map(|from| [&order[..], &[from]].concat())
            });
            orders = longer.collect();
        }

        let turn = |order: &Vec<usize>, flips: u32| {
            let from = std::array::from_fn(|axis| order[axis] as u8);
            let signs = std::array::from_fn(|axis| 1 - 2 * (flips >> (AXES - 1 - axis) & 1) as i8);
            let row = |axis: usize| {
                [AXES - 2, AXES - 1].map(|own| signs[axis] * i8::from(order[axis] == own))
            };
            match self.shape.is_rectangle() {
                true => Turn::Plane([row(AXES - 2), row(AXES - 1)]),
                false => Turn::Axes { from, signs },
            }
        };
        orders
            .iter()
            .flat_map(|order| (0..1 << self.shape.axes()).map(move |flips| turn(order, flips)))
            .collect()
    }

    /// They put the three cube coordinates in another order, and on a hexagon may negate them all.
    fn turns_of_hexagons(self) -> Vec<Turn> {
        const CUBE: [[i8; 2]; 3] = [[1, 0], [0, 1], [-1, -1]];
        let signs = if self.shape.form == Form::Hexagon { &[1, -1][..] } else { &[1] };
        let orders = [[0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1]];
        let turn = |sign: i8, order: [usize; 2]| {
            Turn::Plane(order.map(|from| CUBE[from].map(|factor| sign * factor)))
        };
        signs.iter().flat_map(|&sign| orders.map(|order| turn(sign, order))).collect()
    }

    /// The motions with this turn.
    pub fn motions(self, turn: Turn, scope: Scope) -> impl Iterator<Item = Motion> {
        let still = Motion::about_middle(turn, self).shift;
        let (mut low, mut high, lengths) = (still.axes(), still.axes(), self.shape.lengths());
        for axis in (0..AXES).filter(|&axis| scope == Scope::All && self.wraps_axis(axis)) {
            (low[axis], high[axis]) = (0, lengths[axis] - 1);
        }

        let (low, high, rows) = (Vector::of(low), Vector::of(high), self.shape.height());
        let shifts = if self.is_twisted() {
            // A shift down is one up beyond the edge, so only that by half the height keeps a Klein bottle.
            let half = (low.y < high.y && rows % 2 == 0).then_some(still.y + rows / 2);
            let downs = std::iter::once(still.y).chain(half);
            Left(downs.flat_map(move |y| (low.x..=high.x).map(move |x| Vector::plane(y, x))))
        } else {
            Right(Block::between(low, high).points())
        };
        shifts.map(move |shift| Motion { turn, shift })
    }

    /// No fewer than the motions.
    pub fn most_motions(self, scope: Scope) -> usize {
        let (axes, lengths) =
            (self.shape.axes(), &self.shape.lengths()[AXES - self.shape.axes()..]);
        let equal_before =
            |axis: usize| lengths[..=axis].iter().filter(|&&side| side == lengths[axis]).count();
        let orders = if axes == 2 { 2 } else { (0..axes).map(equal_before).product() };
        let shifts =
            if self.topology.wraps_rows() { self.area() } else { self.shape.width() as usize };

        match scope {
            Scope::Identity => 1,
            _ if self.shape.has_hexagons() => 12,
            Scope::Flips => 1 << axes,
            Scope::All if self.wraps() => (orders << axes).saturating_mul(shifts),
            Scope::Turns | Scope::All => orders << axes,
        }
    }

    /// Squares whose images tell any two motions apart that do not move every square alike.
    pub fn landmarks(self) -> [usize; AXES + 3] {
        std::array::from_fn(|number| {
            let by = match number.checked_sub(AXES) {
                None if number < AXES - self.shape.axes() => Vector::ZERO,
                None => Vector::unit(number),
                Some(more) => [Vector::ZERO, Vector::plane(1, 1), Vector::plane(1, -1)][more],
            };
            self.moved(self.point(0), by).map_or(0, |at| self.index_of(at))
        })
    }
}
