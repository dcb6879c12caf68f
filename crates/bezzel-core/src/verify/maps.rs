//! The maps of an empty board onto itself.

use super::cells::{Cells, Spot};
use super::places::between;
use crate::board::shape::Form;
use crate::board::topology::Topology;
use crate::board::vector::{AXES, Vector};

/// It puts the coordinates in another order, counts some of them from the far side, and then shifts. Of hexagons it takes
/// the three cube coordinates, and flips all or none.
#[derive(Clone, Copy)]
pub(super) struct Map {
    cells: Cells,
    order: [u8; AXES],
    flips: [bool; AXES],
    pub shift: Vector,
}

impl Map {
    /// Those without a shift.
    pub fn turns(cells: Cells) -> Vec<Self> {
        let axes = if cells.has_hexagons() { 0..3 } else { cells.axes() };
        let may_exchange = |one: usize, other: usize| match cells.topology {
            _ if cells.has_hexagons() || one == other => true,
            Topology::Flat | Topology::Torus => cells.sides[one] == cells.sides[other],
            Topology::Cylinder | Topology::Mobius | Topology::Klein => false,
        };

        let mut orders = vec![std::array::from_fn(|axis| axis as u8)];
        for axis in axes.clone() {
            let exchanged = orders.iter().flat_map(|&order: &[u8; AXES]| {
                (axis..axes.end).filter(move |&other| may_exchange(axis, other)).map(move |other| {
                    let mut order = order;
                    order.swap(axis, other);
                    order
                })
            });
            orders = exchanged.collect();
        }

        let flips: Vec<[bool; AXES]> = match cells.form {
            Form::Triangle => vec![[false; AXES]],
            Form::Hexagon => vec![[false; AXES], [true; AXES]],
            _ => between([0; AXES], cells.sides.map(|side| side.min(1)))
                .map(|bits| bits.map(|bit| bit == 1))
                .collect(),
        };
        let with_order = |order| {
            flips.iter().map(move |&flips| Self { cells, order, flips, shift: Vector::ZERO })
        };
        orders.into_iter().flat_map(with_order).collect()
    }

    /// This turn with each shift, of which the first is none.
    pub fn shifted(self) -> impl Iterator<Item = Self> {
        let Self { cells, order, flips, .. } = self;
        let Cells { topology, sides, rows, columns, .. } = cells;
        let most = match topology {
            Topology::Flat => [0; AXES],
            Topology::Cylinder | Topology::Mobius => Vector::plane(0, columns - 1).axes(),
            Topology::Torus | Topology::Klein => sides.map(|side| (side - 1).max(0)),
        };
        // Beyond the twisted edge, down is up.
        let is_kept = move |shift: &Vector| topology != Topology::Klein || 2 * shift.y % rows == 0;
        between([0; AXES], most).map(Vector::of).filter(is_kept).map(move |shift| Self {
            cells,
            order,
            flips,
            shift,
        })
    }

    fn reordered<const N: usize>(
        &self,
        numbers: [i64; N],
        flip: impl Fn(usize, i64) -> i64,
    ) -> [i64; N] {
        std::array::from_fn(|axis| {
            let number = numbers[usize::from(self.order[axis])];
            if self.flips[axis] { flip(axis, number) } else { number }
        })
    }

    /// With whether it lies upside down there.
    pub fn carry(&self, at: Spot) -> (Spot, bool) {
        let cells = &self.cells;
        let turned = match cells.has_hexagons() {
            true => cells.of_cube(self.reordered(cells.cube(at), |_, at| -at)),
            false => {
                Spot::of(self.reordered(at.coordinates(), |axis, at| cells.sides[axis] + 1 - at))
            }
        };
        cells.moved(turned, self.shift).expect("a shift keeps the board")
    }

    pub fn turn(&self, by: Vector) -> Vector {
        if self.cells.has_hexagons() {
            let [up, _, back] = self.reordered([-by.y, by.y + by.x, -by.x], |_, by| -by);
            return Vector::plane(-up, -back);
        }
        Vector::of(self.reordered(by.axes(), |_, by| -by))
    }
}
