//! The layout of a picture: the board, its coordinates and the key.

use std::fmt::Write;

use svg::Document;
use svg::node::element::{Definitions, Group, Path, Use};

use super::content::Content;
use super::marks::{INK, SIDE, block};
use super::{lettering, regions};
use crate::board::square::Square;
use crate::board::{Board, Topology};
use crate::notation::print::Letters;

/// A board with a longer side becomes a map, with a flat color for each square.
const MOST_DETAILED: u64 = 64;
const MAP_SIDE: f64 = 1024.0;
const LIGHT: &str = "#f3e6cb";
const DARK: &str = "#cdb088";
const TEXT: f64 = 10.0;
const KEY_LINE: f64 = 30.0;

fn at(x: f64, y: f64) -> Group {
    Group::new().set("transform", format!("translate({x:.1} {y:.1})"))
}

/// The squares, one unit each, as a path for each row.
fn runs(indices: &[usize], columns: usize, fill: &str) -> Group {
    let rows = indices.chunk_by(|a, b| a / columns == b / columns);
    rows.fold(Group::new().set("fill", fill), |group, row| {
        let mut data = String::new();
        for run in row.chunk_by(|a, b| a + 1 == *b) {
            let _ =
                write!(data, "M{} {}h{2}v1h-{2}z", run[0] % columns, run[0] / columns, run.len());
        }
        group.add(Path::new().set("d", data))
    })
}

/// The squares' drawing, and the entries of the key.
type Drawn = (Group, Vec<(String, Group)>);

fn detailed(content: &Content) -> Drawn {
    let (rows, columns) = (content.board.rows() as usize, content.board.columns() as usize);
    let dark: Vec<usize> =
        (0..rows * columns).filter(|at| (rows - at / columns + at % columns) % 2 == 1).collect();
    let mut squares = Group::new()
        .add(block(columns as f64 * SIDE, rows as f64 * SIDE, LIGHT))
        .add(runs(&dark, columns, DARK).set("transform", format!("scale({SIDE})")));
    let has_regions = !content.regions.is_empty();
    if has_regions {
        squares = squares.add(regions::tints(content).set("transform", format!("scale({SIDE})")));
    }
    let (mut letters, mut key) = (Letters::default(), Vec::<(String, Group)>::new());
    for (number, (mark, indices)) in content.layers.iter().enumerate() {
        let copy = || Use::new().set("xlink:href", format!("#mark{number}"));
        let placed = indices.iter().map(|at| {
            copy().set("x", (at % columns) as f64 * SIDE).set("y", (at / columns) as f64 * SIDE)
        });
        squares = squares
            .add(Definitions::new().add(mark.draw(&mut letters).set("id", format!("mark{number}"))))
            .add(placed.fold(Group::new().set("aria-label", mark.meaning()), Group::add));
        if key.iter().all(|entry| entry.0 != mark.meaning()) {
            key.push((mark.meaning(), Group::new().add(block(SIDE, SIDE, LIGHT)).add(copy())));
        }
    }
    if has_regions {
        squares = squares.add(regions::outlines(content, SIDE));
    }
    (squares, key)
}

fn map(content: &Content, (width, height): (f64, f64)) -> Drawn {
    let board = content.board;
    let mut squares = Group::new()
        .set("transform", format!("scale({width} {height})"))
        .set("geometry-rendering", "crispEdges")
        .add(block(board.columns() as f64, board.rows() as f64, "#dccfb4"));
    if !content.regions.is_empty() {
        squares = squares.add(regions::tints(content).set("aria-label", "regions"));
    }
    let mut key: Vec<(String, Group)> = Vec::new();
    for (mark, indices) in &content.layers {
        let (meaning, fill) = mark.on_map();
        squares =
            squares.add(runs(indices, board.columns() as usize, fill).set("aria-label", meaning));
        if key.iter().all(|entry| entry.0 != meaning) {
            key.push((
                meaning.into(),
                Group::new().add(block(SIDE, SIDE, fill).set("stroke", INK)),
            ));
        }
    }
    (squares, key)
}

/// The lines, from 1, that get a label when each is `size` wide.
fn labelled(lines: u64, size: f64) -> impl Iterator<Item = u64> {
    let mut gaps = (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let gap = gaps.find(|&gap| size == SIDE || gap as f64 * size >= 64.0).unwrap_or(lines);
    (1..=lines).filter(move |line| line % gap == 0 || *line == 1)
}

/// Files and ranks as in chess; on a map, rows and columns as in contests.
fn coordinates(board: &Board, (width, height): (f64, f64), is_map: bool) -> Group {
    let across = labelled(board.columns(), width).map(|column| {
        let text =
            if is_map { column.to_string() } else { Square { y: 0, x: column as u32 - 1 }.file() };
        lettering::centered(
            &text,
            ((column as f64 - 0.5) * width, board.rows() as f64 * height + 14.0),
            TEXT,
            INK,
        )
    });
    let down = labelled(board.rows(), height).map(|row| {
        let text = (if is_map { row } else { board.rows() + 1 - row }).to_string();
        lettering::write(
            &text,
            (-9.0 - lettering::width(&text, TEXT), (row as f64 - 0.5) * height),
            TEXT,
            INK,
        )
    });
    across.chain(down).fold(Group::new(), Group::add)
}

/// The edges that wrap are dashed.
fn frame(topology: Topology, width: f64, height: f64) -> Group {
    let edges = [
        (format!("M0 0v{height}M{width} 0v{height}"), topology != Topology::Flat),
        (format!("M0 0h{width}M0 {height}h{width}"), topology == Topology::Torus),
    ];
    edges.into_iter().fold(
        Group::new().set("stroke", INK).set("stroke-width", 1.5),
        |group, (data, wraps)| {
            group.add(
                Path::new()
                    .set("d", data)
                    .set("stroke-dasharray", if wraps { "4 6" } else { "none" }),
            )
        },
    )
}

pub(super) fn draw(content: &Content) -> Document {
    let board = content.board;
    let (rows, columns) = (board.rows() as f64, board.columns() as f64);
    let is_map = board.rows().max(board.columns()) > MOST_DETAILED;
    // Whole units to a square where they fit. A very thin board is stretched until it can be seen.
    let fitting = MAP_SIDE / rows.max(columns);
    let size = if fitting >= 1.0 { fitting.floor() } else { fitting.max(0.5).min(8.0 * fitting) };
    let square =
        if is_map { (size.max(16.0 / columns), size.max(16.0 / rows)) } else { (SIDE, SIDE) };
    let (width, height) = (square.0 * columns, square.1 * rows);
    let (squares, mut key) = if is_map { map(content, square) } else { detailed(content) };
    if board.topology() != Topology::Flat {
        key.push((board.topology().to_string(), frame(board.topology(), SIDE, SIDE)));
    }

    let mut drawing = Group::new()
        .add(squares)
        .add(frame(board.topology(), width, height))
        .add(coordinates(board, square, is_map));
    let (mut x, mut y, mut widest) = (0.0, height + if key.is_empty() { 0.0 } else { 34.0 }, width);
    for (meaning, sample) in key {
        let meaning = crate::error::shorten(&meaning);
        let length = 31.0 + lettering::width(&meaning, TEXT);
        if x > 0.0 && x + length > widest {
            (x, y) = (0.0, y + KEY_LINE);
        }
        let entry = at(x, y).add(sample.set("transform", "scale(.6)"));
        drawing = drawing.add(entry.add(lettering::write(&meaning, (31.0, 11.0), TEXT, INK)));
        widest = widest.max(x + length);
        x += length + 18.0;
    }
    let left = (20.0 + lettering::width(&board.rows().to_string(), TEXT)).ceil();
    let (width, height) = (
        (left + widest + if is_map { 32.0 } else { 14.0 }).ceil(),
        (y + 14.0 + KEY_LINE + 4.0).ceil(),
    );
    Document::new()
        .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
        .add(block(width, height, "#fff"))
        .add(at(left, 14.0).add(drawing))
}
