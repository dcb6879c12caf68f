//! The points of the lattice between two corners.

use std::iter::successors;

use crate::board::vector::{FRONT_AXES, Vector};

/// Both corners are included. A limit on `y + x` cuts two more corners off, which leaves a shape of hexagons.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Block {
    pub low: Vector,
    pub high: Vector,
    /// The least and the greatest `y + x`.
    pub sums: (i64, i64),
}

impl Block {
    pub fn between(low: Vector, high: Vector) -> Self {
        Self { low, high, sums: (low.y + low.x, high.y + high.x) }
    }

    pub fn shifted(self, by: Vector) -> Self {
        let sums = (self.sums.0 + by.y + by.x, self.sums.1 + by.y + by.x);
        Self { low: self.low + by, high: self.high + by, sums }
    }

    /// The points that both have.
    pub fn meet(self, other: Self) -> Self {
        Self {
            low: self.low.zip(other.low, i64::max),
            high: self.high.zip(other.high, i64::min),
            sums: (self.sums.0.max(other.sums.0), self.sums.1.min(other.sums.1)),
        }
    }

    pub fn len(self) -> u128 {
        let [front @ .., rows, columns] =
            (self.high - self.low).axes().map(|span| i128::from(span + 1).max(0));
        // The points with a smaller sum fill a triangle, less what of it lies beyond the last row or column.
        let below = |sum: i64| {
            let triangle = |side: i128| side.max(0) * (side.max(0) + 1) / 2;
            let side = i128::from(sum - self.low.y - self.low.x);
            triangle(side) - triangle(side - rows) - triangle(side - columns)
                + triangle(side - rows - columns)
        };
        let in_layer = (below(self.sums.1 + 1) - below(self.sums.0)).max(0);
        (front.into_iter().product::<i128>() * in_layer) as u128
    }

    /// The first point of each row that has any, and how many it has.
    pub fn rows(self) -> impl Iterator<Item = (Vector, i64)> + Clone {
        let Self { low, high, sums } = self;
        let next = move |&front: &[i32; FRONT_AXES]| {
            let axis = (0..FRONT_AXES).rfind(|&axis| front[axis] < high.front[axis])?;
            let mut next = low.front;
            next[..=axis].copy_from_slice(&front[..=axis]);
            next[axis] += 1;
            Some(next)
        };

        let (top, bottom) = (low.y.max(sums.0 - high.x), high.y.min(sums.1 - low.x));
        successors(Some(low.front).filter(|_| self.len() > 0), next).flat_map(move |front| {
            (top..=bottom).map(move |y| {
                let (x, last) = (low.x.max(sums.0 - y), high.x.min(sums.1 - y));
                (Vector { front, y, x }, last - x + 1)
            })
        })
    }

    /// In ascending order.
    pub fn points(self) -> impl Iterator<Item = Vector> + Clone {
        self.rows().flat_map(|(first, len)| (0..len).map(move |x| first + Vector::plane(0, x)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn it_counts_and_lists_the_points_within_its_limits(low in [-2..1i64, -2..1, -2..1], high in [-1..3i64, -1..3, -1..3], sums in (-5..2i64, -2..6i64)) {
            let vector = |[layer, y, x]: [i64; 3]| Vector::of([0, 0, 0, layer, y, x]);
            let block = Block { low: vector(low), high: vector(high), sums };
            let all = (0..125).map(|at| [at / 25 - 2, at / 5 % 5 - 2, at % 5 - 2]);
            let within = all.filter(|at| (0..3).all(|axis| (low[axis]..=high[axis]).contains(&at[axis])));
            let wanted: Vec<_> = within.filter(|at| (sums.0..=sums.1).contains(&(at[1] + at[2]))).map(vector).collect();
            prop_assert_eq!(block.len(), wanted.len() as u128);
            prop_assert_eq!(block.points().collect::<Vec<_>>(), wanted);
        }
    }
}
