//! PNG and PDF, from the SVG.

use std::fmt::Display;
use std::num::NonZeroU32;
use std::sync::Arc;

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{self, Tree, fontdb};

use super::lettering;
use super::sizes::PNG_PIXELS;
use crate::error::{Error, Result};
use crate::limits;

/// Pixels of a PNG to a unit of the SVG.
const PNG_SCALE: f64 = 2.0;
/// Without a stated width, a picture is shrunk to so many pixels.
const USUAL_PIXELS: f64 = (1 << 25) as f64;
/// Units of the SVG to an inch, which makes a square 20 points.
const PDF_RESOLUTION: f32 = 144.0;

fn failed(cause: impl Display) -> Error {
    Error::new(format!("can't draw the picture: {cause}"))
}

fn parse(svg: &str) -> Result<Tree> {
    let mut options = usvg::Options::default();
    options.fontdb_mut().load_font_source(fontdb::Source::Binary(Arc::new(lettering::font())));
    Tree::from_str(svg, &options).map_err(failed)
}

pub(super) fn png(svg: &str, width: Option<NonZeroU32>) -> Result<Vec<u8>> {
    let tree = parse(svg)?;
    let (across, down) = (f64::from(tree.size().width()), f64::from(tree.size().height()));
    let usual = PNG_SCALE.min((USUAL_PIXELS / (across * down)).sqrt());
    let scale = width.map_or(usual, |width| f64::from(width.get()) / across);
    let [columns, rows] = [across, down].map(|length| (length * scale).round().max(1.0) as u32);
    limits::check("a PNG", u128::from(columns) * u128::from(rows), PNG_PIXELS, "pixels")?;
    let mut pixmap = Pixmap::new(columns, rows).ok_or_else(|| failed("it is too large"))?;
    // The rounded height may leave a part of the last row bare.
    pixmap.fill(Color::WHITE);
    resvg::render(&tree, Transform::from_scale(scale as f32, scale as f32), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(failed)
}

pub(super) fn pdf(svg: &str) -> Result<Vec<u8>> {
    // Written out again, the lettering is outlines, so no font has to be cut down and embedded.
    let outlined = parse(&parse(svg)?.to_string(&usvg::WriteOptions::default()))?;
    let page = svg2pdf::PageOptions { dpi: PDF_RESOLUTION };
    svg2pdf::to_pdf(&outlined, svg2pdf::ConversionOptions::default(), page).map_err(failed)
}
