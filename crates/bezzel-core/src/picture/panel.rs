//! One board of a picture: its squares, its marks, its frame and its coordinates.

use std::fmt::Write;
use std::rc::Rc;

use super::content::Content;
use super::drawing::{Anchor, Group, Ink, Path, Point, Shape, Symbol};
use super::marks::{Mark, NEW, SIDE, SQUARE, WHITE};
use super::options::Style;
use super::{certificate, lettering, regions, weights};
use crate::board::square::Square;
use crate::board::{Board, Topology};
use crate::error::shorten;
use crate::notation::print::Letters;

pub(super) const TEXT: f64 = 14.0;
const LINK: &str = "link by an attack";
const MAP_SIDE: f64 = 1024.0;
const LIGHT: Ink = "#f3e6cb";
const DARK: Ink = "#cdb088";
/// Along an edge, between two lines of the hatching.
const HATCHING: f64 = SIDE / 7.0;

/// Draws the boards of a picture, and gathers what they share.
pub(super) struct Painter {
    style: Style,
    has_new: bool,
    letters: Letters,
    pub symbols: Vec<(Mark, Rc<Symbol>)>,
    /// Each meaning, with a sample of a square's size.
    pub key: Vec<(String, Group)>,
}

/// The width and the height of a square.
pub(super) fn square_size(content: &Content) -> Point {
    let (rows, columns) = (content.board.rows() as f64, content.board.columns() as f64);
    // Whole units to a square where they fit. A very thin board is stretched until it can be seen.
    let fitting = MAP_SIDE / rows.max(columns);
    let size = if fitting >= 1.0 { fitting.floor() } else { fitting.max(0.5).min(8.0 * fitting) };
    if content.is_map() { (size.max(16.0 / columns), size.max(16.0 / rows)) } else { SQUARE }
}

impl Painter {
    pub fn new(style: Style, contents: &[Content]) -> Self {
        let mut layers = contents.iter().flat_map(|content| &content.layers);
        let has_new = layers.any(|layer| matches!(layer.0, Mark::New(..)));
        Self { style, has_new, letters: Letters::default(), symbols: Vec::new(), key: Vec::new() }
    }

    pub fn board(&mut self, content: &Content, has_coordinates: bool) -> Group {
        let (board, square) = (content.board, square_size(content));
        let size = (square.0 * board.columns() as f64, square.1 * board.rows() as f64);
        let squares =
            if content.is_map() { self.map(content, square) } else { self.detailed(content, size) };
        let ink = self.style.ink();
        if board.topology() != Topology::Flat {
            self.explain(board.topology().to_string(), frame(board.topology(), SQUARE, ink));
        }
        let framed = Group::new().with(squares).with(frame(board.topology(), size, ink));
        if has_coordinates {
            framed.with(coordinates(board, square, content.is_map(), ink))
        } else {
            framed
        }
    }

    fn explain(&mut self, meaning: String, sample: Group) {
        if self.key.iter().all(|entry| entry.0 != meaning) {
            self.key.push((meaning, sample));
        }
    }

    fn symbol(&mut self, mark: &Mark) -> Rc<Symbol> {
        if let Some(known) = self.symbols.iter().find(|known| known.0 == *mark) {
            return known.1.clone();
        }
        let group = mark.draw(&mut self.letters, self.style, self.has_new);
        let symbol = Rc::new(Symbol { name: mark.meaning(), group });
        self.symbols.push((mark.clone(), symbol.clone()));
        symbol
    }

    fn detailed(&mut self, content: &Content, size: Point) -> Group {
        let columns = content.board.columns() as usize;
        let mut squares = Group::new().with(ground(content, size, self.style));
        let style = self.style;
        let sample = |shape: Shape| match style {
            Style::Print => {
                Group::new().with(shape).with(Path::lines("M0 0h40v40H0z", style.ink(), 0.8))
            }
            Style::Color => Group::new().with(Path::block(SQUARE, LIGHT)).with(shape),
        };

        // The links run under the new pieces, and over the ground and the fixed ones.
        let first_new = content.layers.iter().position(|layer| matches!(layer.0, Mark::New(..)));
        for (number, (mark, indices)) in content.layers.iter().enumerate() {
            if first_new == Some(number) && !content.links.is_empty() {
                squares = squares.with(links(&content.links, SIDE, style));
                self.explain(LINK.into(), sample(link_sample(style).into()));
            }
            let symbol = self.symbol(mark);
            let stamp = |at: usize| {
                Shape::Stamp(
                    symbol.clone(),
                    ((at % columns) as f64 * SIDE, (at / columns) as f64 * SIDE),
                )
            };
            squares = squares
                .with(Group::of(indices.iter().copied().map(stamp)).labelled(mark.meaning()));
            self.explain(shorten(&mark.meaning()), sample(stamp(0)));
        }

        if !content.regions.is_empty() {
            squares = squares.with(regions::outlines(content, SIDE, self.style));
        }
        if let Some((overlay, meaning, example)) =
            content.certificate.and_then(|certificate| certificate::draw(certificate, self.style))
        {
            squares = squares.with(overlay);
            self.explain(meaning, sample(example.into()));
        }
        if !content.weights.is_empty() {
            squares = squares.with(weights::numbers(content, style));
            self.explain("weight".into(), sample(weights::number(1, style).into()));
        }
        squares
    }

    fn map(&mut self, content: &Content, scale: Point) -> Group {
        let (board, style) = (content.board, self.style);
        let paper = if style == Style::Print { "#e6e6e6" } else { "#dccfb4" };
        let mut squares = Group { scale, is_crisp: true, ..Group::new() }
            .with(Path::block((board.columns() as f64, board.rows() as f64), paper));
        if !content.regions.is_empty() {
            squares = squares.with(regions::tints(content, style).labelled("regions"));
        }

        let bands = weights::bands(content, style);
        let shades =
            bands.iter().map(|(meaning, fill, indices)| ((meaning.as_str(), *fill), indices));
        let marks = content.layers.iter().map(|(mark, indices)| (mark.on_map(style), indices));
        for ((meaning, fill), indices) in shades.chain(marks) {
            squares = squares.with(runs(indices, board.columns() as usize, fill).labelled(meaning));
            let sample = Path::block(SQUARE, fill).outlined(style.ink(), 1.0);
            self.explain(meaning.into(), Group::new().with(sample));
        }
        if !content.links.is_empty() {
            squares = squares.with(links(&content.links, 1.0, style));
            self.explain(LINK.into(), link_sample(style));
        }
        squares
    }
}

/// Lines between the middles of squares of this `side`.
fn links(pairs: &[[Square; 2]], side: f64, style: Style) -> Group {
    let middle = |square: Square| {
        format!("{} {}", (f64::from(square.x) + 0.5) * side, (f64::from(square.y) + 0.5) * side)
    };
    let data: String =
        pairs.iter().map(|&[from, to]| format!("M{}L{}", middle(from), middle(to))).collect();
    let line = |ink, width: f64| Path::lines(data.clone(), ink, width * side);
    Group::new().with(line(WHITE, 0.125)).with(line(style.or_black(NEW), 0.075)).labelled(LINK)
}

fn link_sample(style: Style) -> Group {
    Group::new().with(Path::lines("M4 30L36 10", style.or_black(NEW), 3.0))
}

/// The light and the dark squares, or the regions' tints.
fn ground(content: &Content, size: Point, style: Style) -> Group {
    let (rows, columns) = (content.board.rows() as usize, content.board.columns() as usize);
    let checks = |dark: bool, fill| {
        let is_dark = |at: &usize| (rows - at / columns + at % columns) % 2 == 1;
        let indices: Vec<usize> = (0..rows * columns).filter(|at| is_dark(at) == dark).collect();
        runs(&indices, columns, fill).scaled(SIDE)
    };
    match style {
        Style::Color => Group::new()
            .with(Path::block(size, LIGHT))
            .with(checks(true, DARK))
            .with(regions::tints(content, style).scaled(SIDE)),
        // Hatching would hide the regions' outlines.
        Style::Print if !content.regions.is_empty() => Group::new(),
        // Long lines with the light squares over them are far fewer than short ones on each dark square.
        Style::Print => Group::new().with(hatching(size, style.ink())).with(checks(false, WHITE)),
    }
}

fn hatching((width, height): Point, ink: Ink) -> Path {
    let sums = (0..)
        .map(|line| (f64::from(line) + 0.5) * HATCHING)
        .take_while(|&sum| sum < width + height);
    let line = |sum: f64| {
        let (left, right) = ((sum - height).max(0.0), sum.min(width));
        format!("M{left:.1} {:.1}L{right:.1} {:.1}", sum - left, sum - right)
    };
    Path::lines(sums.map(line).collect::<String>(), ink, 0.7)
}

/// The squares, one unit each, as a path for each row.
fn runs(indices: &[usize], columns: usize, fill: Ink) -> Group {
    Group::of(indices.chunk_by(|a, b| a / columns == b / columns).map(|row| {
        let mut data = String::new();
        for run in row.chunk_by(|a, b| a + 1 == *b) {
            let _ =
                write!(data, "M{} {}h{2}v1h-{2}z", run[0] % columns, run[0] / columns, run.len());
        }
        Path::solid(data, fill)
    }))
}

/// The lines, from 1, that get a label when each is `size` wide.
fn labelled(lines: u64, size: f64) -> impl Iterator<Item = u64> {
    let mut gaps = (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let gap = gaps.find(|&gap| size == SIDE || gap as f64 * size >= 72.0).unwrap_or(lines);
    (1..=lines).filter(move |line| line % gap == 0 || *line == 1)
}

/// Files and ranks as in chess; on a map, rows and columns as in contests.
fn coordinates(board: &Board, (width, height): Point, is_map: bool, ink: Ink) -> Group {
    let across = labelled(board.columns(), width).map(|column| {
        let text =
            if is_map { column.to_string() } else { Square { y: 0, x: column as u32 - 1 }.file() };
        let at = ((column as f64 - 0.5) * width, board.rows() as f64 * height + 13.0);
        lettering::write(&text, at, Anchor::Middle, TEXT, ink)
    });
    let down = labelled(board.rows(), height).map(|row| {
        let text = (if is_map { row } else { board.rows() + 1 - row }).to_string();
        lettering::write(&text, (-8.0, (row as f64 - 0.5) * height), Anchor::End, TEXT, ink)
    });
    Group::of(across.chain(down)).labelled("coordinates")
}

/// The edges that wrap are dashed.
fn frame(topology: Topology, (width, height): Point, ink: Ink) -> Group {
    let (sides_wrap, ends_wrap) = match topology {
        Topology::Flat => (false, false),
        Topology::Cylinder => (true, false),
        Topology::Torus => (true, true),
    };
    let edges = [
        (format!("M0 0v{height}M{width} 0v{height}"), sides_wrap),
        (format!("M0 0h{width}M0 {height}h{width}"), ends_wrap),
    ];
    Group::of(edges.map(|(data, wraps)| Path {
        dashes: wraps.then_some((4.0, 6.0)),
        ..Path::lines(data, ink, 1.5)
    }))
}
