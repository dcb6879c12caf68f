//! The weights of the squares: a number in each corner, or on a map a shade.

use super::content::Content;
use super::drawing::{Group, Ink, Path};
use super::lettering;
use super::marks::WHITE;
use super::options::Style;
use super::tiling::{SIDE, Tiling};
use crate::board::Cell;

const SIZE: f64 = 10.0;
/// From the least weights to the greatest, in color and in print. All are lighter than any new piece.
const SHADES: [[Ink; 2]; 4] = [
    ["#f3ecda", "#f2f2f2"],
    ["#dccfb4", "#dedede"],
    ["#c2b08b", "#c8c8c8"],
    ["#a59065", "#b2b2b2"],
];

/// The open squares by their indices. No other weight can ever count.
fn weighed<'a>(content: &'a Content) -> impl Iterator<Item = (usize, i32)> + 'a {
    let squares = content.board.squares().zip(content.weights).enumerate();
    let open = squares.filter(|(_, (square, _))| content.board.cell(*square) == Cell::Open);
    open.map(|(index, (_, &weight))| (index, weight))
}

pub(super) fn numbers(content: &Content, style: Style) -> Group {
    let tiling = content.tiling;
    let placed = |(index, weight): (usize, i32)| {
        Group::new()
            .with(number(weight, tiling, style))
            .at(tiling.corner(tiling.shape.square(index as u64)))
    };
    Group::of(weighed(content).map(placed)).labelled("weight")
}

pub(super) fn number(weight: i32, tiling: Tiling, style: Style) -> Group {
    let text = weight.to_string();
    let width = (lettering::width(&text, SIZE) + 3.0).min(SIDE).ceil();
    let figures = lettering::fitted(&text, (width / 2.0, 5.5), SIZE, width - 2.0, style.ink());
    let corner =
        if tiling.shape.has_hexagons() { ((SIDE - width) / 2.0, -1.0) } else { (0.0, 0.0) };
    Group::new().with(Path::block((width, 11.0), WHITE)).with(figures).at(corner)
}

/// Equal spans of weights, each with its meaning, its shade and its squares.
pub(super) fn bands(content: &Content, style: Style) -> Vec<(String, Ink, Vec<usize>)> {
    let weights = || weighed(content).map(|square| i64::from(square.1));
    let (Some(least), Some(most)) = (weights().min(), weights().max()) else {
        return Vec::new();
    };
    let span = (most - least) / SHADES.len() as i64 + 1;

    let band = |(shade, number): ([Ink; 2], i64)| {
        let (from, to) = (least + number * span, most.min(least + (number + 1) * span - 1));
        let within = weighed(content).filter(|square| (from..=to).contains(&square.1.into()));
        let meaning =
            if from == to { format!("weight {from}") } else { format!("weight {from} to {to}") };
        (
            meaning,
            shade[usize::from(style == Style::Print)],
            within.map(|square| square.0).collect::<Vec<_>>(),
        )
    };
    SHADES.into_iter().zip(0..).map(band).filter(|band| !band.2.is_empty()).collect()
}
