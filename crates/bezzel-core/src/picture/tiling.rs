//! Where each cell of a board is drawn. Hexagons stand on a corner, and the layers of a box lie side by side.

use std::fmt::Write;

use super::drawing::{Point, rounded};
use super::sizes::DETAILED_SIDE;
use crate::board::shape::Shape;
use crate::board::square::Square;
use crate::board::vector::Vector;

const MAP_SIDE: f64 = 1024.0;
/// The side of a square, in the units that marks are drawn in.
pub(super) const SIDE: f64 = 40.0;
pub(super) const SQUARE: Point = (SIDE, SIDE);
/// From one hexagon to the next in its row. The rows are a square's side apart, so its marks fit.
const HEXAGON_WIDTH: f64 = 46.0;
/// Clockwise from the top, about the square that the marks are drawn in.
const HEXAGON: [Point; 6] =
    [(20.0, -6.67), (43.0, 6.67), (43.0, 33.33), (20.0, 46.67), (-3.0, 33.33), (-3.0, 6.67)];
const BEYOND_HEXAGON: [(i64, i64); 6] = [(-1, 1), (0, 1), (1, 0), (1, -1), (0, -1), (-1, 0)];
const CORNERS: [Point; 4] = [(0.0, 0.0), (SIDE, 0.0), (SIDE, SIDE), (0.0, SIDE)];
const BEYOND_SQUARE: [(i64, i64); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub shape: Shape,
    /// Whether it has a flat color for each cell, as a large board does.
    pub is_map: bool,
    /// From one cell to the next, across and down.
    pub pitch: Point,
    /// How many layers lie side by side.
    across: u64,
    /// In cells: the room between two layers, and that above and below them all.
    gap: Point,
    margins: (f64, f64),
}

impl Tiling {
    pub fn of(shape: Shape) -> Self {
        let (rows, columns, layers) = (shape.height() as f64, shape.width() as f64, shape.layers());
        let is_map =
            rows.max(columns) > DETAILED_SIDE as f64 || shape.area() > DETAILED_SIDE.pow(2).into();
        let gap = if is_map { ((columns / 5.0).ceil(), (rows / 4.0).ceil()) } else { (1.0, 1.5) };
        // With four sides or more, the last before the rows runs across, so that the picture shows one more axis.
        let across = match shape.sides()[..] {
            [.., _, side, _, _] if (2..=8).contains(&side) && layers <= side * 9 => side,
            _ => (2.0 * layers as f64 * (rows + gap.1) / (columns + gap.0)).sqrt().ceil() as u64,
        };
        let across = layers.div_ceil(layers.div_ceil(across));

        let margins = match shape.axes() {
            3.. => (if is_map { gap.1 } else { 0.6 }, 0.0),
            _ if shape.has_hexagons() && !is_map => (0.175, 0.175),
            _ => (0.0, 0.0),
        };
        let detailed = if shape.has_hexagons() { (HEXAGON_WIDTH, SIDE) } else { SQUARE };
        let tiling = Self { shape, is_map, pitch: detailed, across, gap, margins };
        if !is_map {
            return tiling;
        }

        // Whole units to a cell where they fit. A very thin board is stretched until it can be seen.
        let (width, height) = tiling.extent();
        let fitting = MAP_SIDE / width.max(height);
        let size =
            if fitting >= 1.0 { fitting.floor() } else { fitting.max(0.5).min(8.0 * fitting) };
        let down = if shape.has_hexagons() { 0.875 * size } else { size };
        Self { pitch: (size.max(16.0 / width), down.max(16.0 / height)), ..tiling }
    }

    /// Its width and height, in cells.
    pub fn extent(self) -> Point {
        let down = self.shape.layers().div_ceil(self.across) as f64;
        let width = self.across as f64 * (self.shape.width() as f64 + self.gap.0) - self.gap.0;
        (
            width,
            down * (self.shape.height() as f64 + self.gap.1) - self.gap.1
                + self.margins.0
                + self.margins.1,
        )
    }

    pub fn size(self) -> Point {
        self.scaled(self.extent())
    }

    /// The width and the height of a layer.
    pub fn layer_size(self) -> Point {
        self.scaled((self.shape.width() as f64, self.shape.height() as f64))
    }

    /// The height of the room above a layer.
    pub fn headroom(self) -> f64 {
        self.margins.0 * self.pitch.1
    }

    fn scaled(self, (x, y): Point) -> Point {
        (rounded(x * self.pitch.0, 2), rounded(y * self.pitch.1, 2))
    }

    /// A cell's top left, in cells.
    pub fn place(self, square: Square) -> Point {
        let (rows, columns) = (self.shape.height() as f64, self.shape.width() as f64);
        let layer = self.shape.index(square) / (self.shape.area() as u64 / self.shape.layers());
        let indent = (columns - self.shape.row_len(square.y) as f64) / 2.0;
        (
            (layer % self.across) as f64 * (columns + self.gap.0) + indent + f64::from(square.x),
            (layer / self.across) as f64 * (rows + self.gap.1)
                + self.margins.0
                + f64::from(square.y),
        )
    }

    pub fn top_left(self, square: Square) -> Point {
        self.scaled(self.place(square))
    }

    pub fn middle(self, square: Square) -> Point {
        let (x, y) = self.place(square);
        self.scaled((x + 0.5, y + 0.5))
    }

    /// The top left of the square that a cell's marks are drawn in.
    pub fn corner(self, square: Square) -> Point {
        let (x, y) = self.middle(square);
        (x - SIDE / 2.0, y - SIDE / 2.0)
    }

    /// Each side of a cell: its two ends, and the cell beyond it, if there is one that needs no wrapping.
    pub fn sides(self, square: Square) -> impl Iterator<Item = ([Point; 2], Option<Square>)> {
        let (corners, beyond) = match self.shape.has_hexagons() {
            true => (&HEXAGON[..], &BEYOND_HEXAGON[..]),
            false => (&CORNERS[..], &BEYOND_SQUARE[..]),
        };
        let (left, top) = self.corner(square);
        beyond.iter().enumerate().map(move |(side, &(y, x))| {
            let ends = [side, (side + 1) % corners.len()]
                .map(|end| (left + corners[end].0, rounded(top + corners[end].1, 2)));
            let next = self.shape.point(square) + Vector::plane(y, x);
            (ends, self.shape.holds(next).then(|| self.shape.square_at(next)))
        })
    }

    /// The outlines of some cells, in SVG's notation.
    pub fn outlines(self, squares: impl Iterator<Item = Square>) -> String {
        let mut data = String::new();
        for square in squares {
            for (number, ([(x, y), _], _)) in self.sides(square).enumerate() {
                let _ = write!(data, "{}{x} {y}", if number == 0 { 'M' } else { 'L' });
            }
            data.push('z');
        }
        data
    }

    /// The same for one cell about the square of its marks, made smaller by a factor.
    pub fn outline(self, factor: f64) -> String {
        let corners = if self.shape.has_hexagons() { &HEXAGON[..] } else { &CORNERS };
        let shrunk = |at: f64| rounded(SIDE / 2.0 + (at - SIDE / 2.0) * factor, 2);
        let points: Vec<String> =
            corners.iter().map(|&(x, y)| format!("{} {}", shrunk(x), shrunk(y))).collect();
        format!("M{}z", points.join("L"))
    }

    /// Cells of size 1 by their ascending indices, as a path for each row.
    pub fn runs(self, indices: &[usize]) -> impl Iterator<Item = String> {
        let square = move |index: usize| self.shape.square(index as u64);
        let row_of = move |index: usize| Square { x: 0, ..square(index) };
        indices.chunk_by(move |&one, &next| row_of(one) == row_of(next)).map(move |row| {
            let mut data = String::new();
            for run in row.chunk_by(|one, next| one + 1 == *next) {
                let (x, y) = self.place(square(run[0]));
                let _ = write!(data, "M{x} {}h{1}v1h-{1}z", rounded(y, 2), run.len());
            }
            data
        })
    }
}
