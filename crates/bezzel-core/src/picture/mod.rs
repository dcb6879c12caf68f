//! Answers as SVG and PNG. Everything is a path, so no font is needed.

mod content;
mod figures;
mod layout;
mod lettering;
mod marks;
mod regions;

use content::Content;
use resvg::{tiny_skia, usvg};

use crate::answer::Answer;
use crate::answer::review::Review;
use crate::board::Board;
use crate::error::{Error, Result};
use crate::limits;

/// Pixels of a PNG to a unit of the SVG.
const PNG_SCALE: f32 = 2.0;

impl Board {
    /// Refuses a board that is too large to draw.
    pub fn check_picture(&self) -> Result<()> {
        limits::check("a picture", self.area(), limits::OUTPUT_SQUARES, "squares")
    }
}

impl Answer {
    /// The board, the answer on it and a key, as an SVG document.
    pub fn to_svg(&self) -> Result<String> {
        self.board.check_picture()?;
        Ok(format!("{}\n", layout::draw(&Content::of_answer(self))))
    }

    /// The picture of [`to_svg`](Self::to_svg), as the bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        png(&self.to_svg()?)
    }
}

impl Review {
    /// The board, the placement with its faults marked, and a key, as an SVG document.
    pub fn to_svg(&self) -> Result<String> {
        self.board.check_picture()?;
        Ok(format!("{}\n", layout::draw(&Content::of_review(self))))
    }

    /// The picture of [`to_svg`](Self::to_svg), as the bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        png(&self.to_svg()?)
    }
}

fn png(svg: &str) -> Result<Vec<u8>> {
    let failed =
        |cause: &dyn std::fmt::Display| Error::new(format!("can't draw the picture: {cause}"));
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default())
        .map_err(|error| failed(&error))?;
    let pixels = |length: f32| (length * PNG_SCALE).ceil() as u32;
    let mut pixmap =
        tiny_skia::Pixmap::new(pixels(tree.size().width()), pixels(tree.size().height()))
            .ok_or_else(|| failed(&"it is too large"))?;
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(PNG_SCALE, PNG_SCALE),
        &mut pixmap.as_mut(),
    );
    pixmap.encode_png().map_err(|error| failed(&error))
}
