//! A certificate's groups or weights, laid over the board.

use std::fmt::Write;

use super::drawing::{Group, Path, Point};
use super::lettering;
use super::marks::WHITE;
use super::options::Style;
use super::tiling::{SIDE, SQUARE, Tiling};
use crate::board::square::Square;
use crate::certificate::Certificate;

/// Weights over a larger capacity are shown as parts of it.
const MOST_WHOLE_CAPACITY: u64 = 999;

/// The overlay, and its entry in the key.
pub(super) fn draw(
    certificate: &Certificate,
    tiling: Tiling,
    style: Style,
) -> Option<(Group, String, Group)> {
    match certificate {
        Certificate::Groups(groups) => Some((
            Group::of(groups.iter().map(|squares| group(squares, tiling, style)))
                .labelled("groups"),
            format!("{} groups, framed or linked: at most one piece in each", groups.len()),
            haloed(frame((0.0, 0.0), SQUARE), style),
        )),
        Certificate::Flow(groups) => {
            let lines = groups.iter().map(|(squares, _)| group(squares, tiling, style));
            let tags = groups.iter().filter_map(|(squares, amount)| {
                // Two lines may cross at their middles, so the number stands nearer to one end.
                let (first, next) = (*squares.first()?, *squares.get(1).or(squares.first())?);
                let (from, to) = (tiling.corner(first), tiling.corner(next));
                let at = (0.62 * from.0 + 0.38 * to.0, 0.62 * from.1 + 0.38 * to.1 - 13.5);
                Some(tag(&amount.to_string(), style).at(at))
            });
            let meaning =
                "an amount that the squares of a group share: a placement gets it at most once";
            Some((Group::of(lines.chain(tags)).labelled("flow"), meaning.into(), tag("1", style)))
        }
        Certificate::Weights { weights, capacity } => {
            let is_whole = *capacity <= MOST_WHOLE_CAPACITY;
            let shown = |weight: u128| match is_whole {
                true => weight.to_string(),
                false if 200 * weight < u128::from(*capacity) => "<.01".into(),
                false => format!("{:.2}", weight as f64 / *capacity as f64),
            };
            let tags = weights.iter().map(|&(square, weight)| {
                tag(&shown(weight.into()), style).at(tiling.corner(square))
            });
            let sum = shown(weights.iter().map(|entry| u128::from(entry.1)).sum());
            let (rounded, most) = if is_whole { ("", *capacity) } else { (", rounded", 1) };
            let meaning =
                format!("weights{rounded}: {sum} in all, and no piece covers more than {most}");
            Some((Group::of(tags).labelled("weights"), meaning, tag("1", style)))
        }
        Certificate::Targets(_) => None,
    }
}

fn haloed(data: String, style: Style) -> Group {
    Group::new().with(Path::lines(data.clone(), WHITE, 3.8)).with(Path::lines(
        data,
        style.overlay_ink(),
        1.8,
    ))
}

fn frame((left, top): Point, (width, height): Point) -> String {
    let (across, down) = (width - 18.0, height - 18.0);
    format!(
        "M{} {}h{across}q6 0 6 6v{down}q0 6-6 6h-{across}q-6 0-6-6v-{down}q0-6 6-6z",
        left + 9.0,
        top + 3.0
    )
}

/// A frame around squares that fill a rectangle, and else a line through them.
fn group(squares: &[Square], tiling: Tiling, style: Style) -> Group {
    let corners = || squares.iter().map(|&square| tiling.corner(square));
    let end = |pick: fn(f64, f64) -> f64| {
        corners().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or_default()
    };
    let (first, last) = (end(f64::min), end(f64::max));
    let size = (last.0 - first.0 + SIDE, last.1 - first.1 + SIDE);
    if size.0 * size.1 == squares.len() as f64 * SIDE * SIDE {
        return haloed(frame(first, size), style);
    }

    let mut line = String::new();
    for (x, y) in squares.iter().map(|&square| tiling.middle(square)) {
        let _ = write!(line, "{}{x} {y}", if line.is_empty() { 'M' } else { 'L' });
    }
    let knots =
        squares.iter().map(|&square| Path::disc(tiling.middle(square), 3.2, style.overlay_ink()));
    knots.fold(haloed(line, style), Group::with)
}

/// A number at the foot of a square, where it hides little of a piece.
fn tag(text: &str, style: Style) -> Group {
    let (ink, half) =
        (style.overlay_ink(), (lettering::width(text, 10.0) / 2.0 + 2.0).ceil().min(12.0));
    Group::new()
        .with(
            Path::solid(format!("M{0} 28H{1}v11H{0}z", 20.0 - half, 20.0 + half), WHITE)
                .outlined(ink, 1.0),
        )
        .with(lettering::fitted(text, (20.0, 33.5), 10.0, 22.0, ink))
}
