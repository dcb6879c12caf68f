//! The holes and walls of a diagram, read a word of bits at a time.

use bezzel_solve::BitSet;

use crate::board::square_set::SquareSet;
use crate::board::{Board, Cell};
use crate::notation::legend::{Legend, Meaning};

const HOLE: u8 = 1;
const WALL: u8 = 2;
/// A byte that is not open ground, a hole or a wall.
const OTHER: u8 = 4;

pub(super) struct Terrain {
    holes: BitSet,
    walls: BitSet,
    class_of_byte: [u8; 256],
}

impl Terrain {
    pub fn new(area: usize, legend: &Legend) -> Self {
        let class_of_byte = std::array::from_fn(|byte| {
            match legend.meaning(char::from(byte as u8)).filter(|_| byte < 128) {
                Some(Meaning::Cell(Cell::Open)) => 0,
                Some(Meaning::Cell(Cell::Hole)) => HOLE,
                Some(Meaning::Cell(Cell::Wall)) => WALL,
                _ => OTHER,
            }
        });
        // Spare words, since a row is written two words at a time.
        let empty = BitSet::new(area + 128);
        Self { holes: empty.clone(), walls: empty, class_of_byte }
    }

    /// Marks a hole or a wall.
    pub fn mark(&mut self, cell: &Cell, index: usize) {
        let set = if *cell == Cell::Hole { &mut self.holes } else { &mut self.walls };
        set.insert(index);
    }

    /// Reads a row of nothing but terrain, as nearly all rows of a large board are.
    pub fn read_plain_row(&mut self, bytes: &[u8], start: usize, width: usize) -> bool {
        let class = |byte: &u8| self.class_of_byte[usize::from(*byte)];
        if bytes.len() != width || bytes.iter().map(class).fold(0, |a, b| a | b) & OTHER != 0 {
            return false;
        }
        for (at, chunk) in (start..).step_by(64).zip(bytes.chunks(64)) {
            let (mut hole_bits, mut wall_bits) = (0u64, 0u64);
            for class in chunk.iter().rev().map(class) {
                hole_bits = hole_bits << 1 | u64::from(class & HOLE);
                wall_bits = wall_bits << 1 | u64::from(class / WALL);
            }
            for (BitSet(words), bits) in
                [(&mut self.holes, hole_bits), (&mut self.walls, wall_bits)]
            {
                let bits = (bits as u128) << (at % 64);
                words[at / 64] |= bits as u64;
                words[at / 64 + 1] |= (bits >> 64) as u64;
            }
        }
        true
    }

    pub fn lay_on(self, board: &mut Board) {
        let shape = board.shape();
        let set = |bits| SquareSet::from_bitmap(shape, bits);
        (board.holes, board.walls) = (set(self.holes), set(self.walls));
    }
}
