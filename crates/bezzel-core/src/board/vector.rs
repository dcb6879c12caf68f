//! Points and offsets on the lattice that every board lies in.

use std::ops::{Add, Mul, Neg, Sub};

/// A box has at most so many.
pub(crate) const AXES: usize = 6;
/// Those of a box that come before its rows and columns.
pub(crate) const FRONT_AXES: usize = AXES - 2;

/// So many rows down, and so many squares along them to the right. On hexagons, `y` leads down to the right.
/// Vectors sort as the squares do that they lead to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Vector {
    /// The last is across the layers of a box. Those that a board lacks are 0.
    pub front: [i32; FRONT_AXES],
    pub y: i64,
    pub x: i64,
}

impl Vector {
    pub const ZERO: Self = Self::plane(0, 0);

    pub const fn plane(y: i64, x: i64) -> Self {
        Self { front: [0; FRONT_AXES], y, x }
    }

    /// One step along an axis.
    pub fn unit(axis: usize) -> Self {
        Self::of(std::array::from_fn(|own| i64::from(own == axis)))
    }

    #[inline]
    pub fn of([a, b, c, d, y, x]: [i64; AXES]) -> Self {
        Self { front: [a as i32, b as i32, c as i32, d as i32], y, x }
    }

    #[inline]
    pub fn axes(self) -> [i64; AXES] {
        let [a, b, c, d] = self.front.map(i64::from);
        [a, b, c, d, self.y, self.x]
    }

    /// Axis by axis.
    #[inline]
    pub fn zip(self, other: Self, join: impl Fn(i64, i64) -> i64) -> Self {
        let (own, other) = (self.axes(), other.axes());
        Self::of(std::array::from_fn(|axis| join(own[axis], other[axis])))
    }

    pub fn map(self, change: impl Fn(i64) -> i64) -> Self {
        Self::of(self.axes().map(change))
    }

    /// How many times it holds the shortest vector of its direction.
    pub fn divisor(self) -> i64 {
        self.axes().into_iter().fold(0, num_integer::gcd)
    }

    /// Along the axes.
    pub fn length(self) -> i64 {
        self.axes().into_iter().map(i64::abs).sum()
    }

    /// As it goes on beyond a twisted edge.
    pub fn upside_down(self) -> Self {
        Self { y: -self.y, ..self }
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.front, other.front);
        Self { front: [a + e, b + f, c + g, d + h], y: self.y + other.y, x: self.x + other.x }
    }
}

impl Neg for Vector {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        let [a, b, c, d] = self.front;
        Self { front: [-a, -b, -c, -d], y: -self.y, x: -self.x }
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul<i64> for Vector {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        self.map(|offset| offset * times)
    }
}
