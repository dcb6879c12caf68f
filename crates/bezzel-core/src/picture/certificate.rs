//! A certificate's groups or weights, laid over the board.

use std::fmt::Write;

use super::drawing::{Group, Path};
use super::lettering;
use super::marks::{SIDE, WHITE};
use super::options::Style;
use crate::board::square::Square;
use crate::certificate::Certificate;

/// Weights over a larger capacity are shown as parts of it.
const MOST_WHOLE_CAPACITY: u64 = 999;

/// The overlay, and its entry in the key.
pub(super) fn draw(certificate: &Certificate, style: Style) -> Option<(Group, String, Group)> {
    let corner = Square { y: 0, x: 0 };
    match certificate {
        Certificate::Groups(groups) => Some((
            Group::of(groups.iter().map(|squares| group(squares, style))).labelled("groups"),
            format!("{} groups, framed or linked: at most one piece in each", groups.len()),
            group(&[corner], style),
        )),
        Certificate::Flow(groups) => {
            let lines = groups.iter().map(|(squares, _)| group(squares, style));
            let tags = groups.iter().filter_map(|(squares, amount)| {
                // Two lines may cross at their middles, so the number stands nearer to one end.
                let (first, next) = (*squares.first()?, *squares.get(1).or(squares.first())?);
                let along =
                    |from: u32, to: u32| (0.62 * f64::from(from) + 0.38 * f64::from(to)) * SIDE;
                Some(
                    tag(corner, &amount.to_string(), style)
                        .at((along(first.x, next.x), along(first.y, next.y) - 13.5)),
                )
            });
            let meaning =
                "an amount that the squares of a group share: a placement gets it at most once";
            Some((
                Group::of(lines.chain(tags)).labelled("flow"),
                meaning.into(),
                tag(corner, "1", style),
            ))
        }
        Certificate::Weights { weights, capacity } => {
            let is_whole = *capacity <= MOST_WHOLE_CAPACITY;
            let shown = |weight: u128| match is_whole {
                true => weight.to_string(),
                false if 200 * weight < u128::from(*capacity) => "<.01".into(),
                false => format!("{:.2}", weight as f64 / *capacity as f64),
            };
            let tags =
                weights.iter().map(|&(square, weight)| tag(square, &shown(weight.into()), style));
            let sum = shown(weights.iter().map(|entry| u128::from(entry.1)).sum());
            let (rounded, most) = if is_whole { ("", *capacity) } else { (", rounded", 1) };
            let meaning =
                format!("weights{rounded}: {sum} in all, and no piece covers more than {most}");
            Some((Group::of(tags).labelled("weights"), meaning, tag(corner, "1", style)))
        }
        Certificate::Targets(_) => None,
    }
}

/// A frame around squares that fill a rectangle, and else a line through them.
fn group(squares: &[Square], style: Style) -> Group {
    let span = |of: fn(&Square) -> u32| {
        let (least, most) = (squares.iter().map(of).min(), squares.iter().map(of).max());
        let (least, most) = (f64::from(least.unwrap_or(0)), f64::from(most.unwrap_or(0)));
        (least * SIDE, (most - least + 1.0) * SIDE)
    };
    let ((left, width), (top, height)) = (span(|square| square.x), span(|square| square.y));

    let ink = style.overlay_ink();
    let haloed = |data: String, width: f64| {
        Group::new()
            .with(Path::lines(data.clone(), WHITE, width + 2.0))
            .with(Path::lines(data, ink, width))
    };

    if width * height == squares.len() as f64 * SIDE * SIDE {
        let (across, down) = (width - 18.0, height - 18.0);
        let frame = format!(
            "M{} {}h{across}q6 0 6 6v{down}q0 6-6 6h-{across}q-6 0-6-6v-{down}q0-6 6-6z",
            left + 9.0,
            top + 3.0
        );
        return haloed(frame, 1.8);
    }

    let middle =
        |square: &Square| ((f64::from(square.x) + 0.5) * SIDE, (f64::from(square.y) + 0.5) * SIDE);
    let mut line = String::new();
    for (x, y) in squares.iter().map(middle) {
        let _ = write!(line, "{}{x} {y}", if line.is_empty() { 'M' } else { 'L' });
    }
    let knots = squares.iter().map(|square| Path::disc(middle(square), 3.2, ink));
    knots.fold(haloed(line, 1.8), Group::with)
}

/// A number at the foot of a square, where it hides little of a piece.
fn tag(square: Square, text: &str, style: Style) -> Group {
    let (ink, half) =
        (style.overlay_ink(), (lettering::width(text, 10.0) / 2.0 + 2.0).ceil().min(12.0));
    Group::new()
        .with(
            Path::solid(format!("M{0} 28H{1}v11H{0}z", 20.0 - half, 20.0 + half), WHITE)
                .outlined(ink, 1.0),
        )
        .with(lettering::fitted(text, (20.0, 33.5), 10.0, 22.0, ink))
        .at((f64::from(square.x) * SIDE, f64::from(square.y) * SIDE))
}
