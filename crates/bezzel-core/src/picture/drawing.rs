//! Paths and text in groups: what the layout makes, and each format is written from.

use std::rc::Rc;

/// A color, as `#rrggbb`.
pub(super) type Ink = &'static str;
/// From the top left.
pub(super) type Point = (f64, f64);

pub(super) struct Drawing {
    pub size: Point,
    pub symbols: Vec<Rc<Symbol>>,
    pub root: Group,
}

/// Shapes that are stated once, and stamped wherever they stand.
pub(super) struct Symbol {
    pub name: String,
    pub group: Group,
}

#[derive(Clone)]
pub(super) enum Shape {
    Path(Path),
    Text(Text),
    Group(Group),
    Stamp(Rc<Symbol>, Point),
}

#[derive(Clone, Default)]
pub(super) struct Path {
    /// In SVG's notation.
    pub data: String,
    pub fill: Option<Ink>,
    /// With its width.
    pub stroke: Option<(Ink, f64)>,
    /// The lengths of a dash and of a gap.
    pub dashes: Option<(f64, f64)>,
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone)]
pub(super) struct Text {
    pub text: String,
    /// On the baseline.
    pub at: Point,
    pub anchor: Anchor,
    pub size: f64,
    pub ink: Ink,
}

#[derive(Clone)]
pub(super) struct Group {
    pub shapes: Vec<Shape>,
    /// The shapes are scaled, and then shifted.
    pub scale: Point,
    pub shift: Point,
    /// What it shows, for a screen reader or someone who edits the file.
    pub label: Option<String>,
    /// Whether edges snap to pixels, so that no seam shows between flat squares.
    pub is_crisp: bool,
}

impl Path {
    pub fn lines(data: impl Into<String>, ink: Ink, width: f64) -> Self {
        Self { data: data.into(), stroke: Some((ink, width)), ..Self::default() }
    }

    /// Each from one point to another.
    pub fn segments(ends: impl IntoIterator<Item = [Point; 2]>, ink: Ink, width: f64) -> Self {
        let data =
            ends.into_iter().map(|[from, to]| format!("M{} {}L{} {}", from.0, from.1, to.0, to.1));
        Self::lines(data.collect::<String>(), ink, width)
    }

    pub fn solid(data: impl Into<String>, ink: Ink) -> Self {
        Self { data: data.into(), fill: Some(ink), ..Self::default() }
    }

    pub fn block((width, height): Point, ink: Ink) -> Self {
        Self::solid(format!("M0 0h{width}v{height}H0z"), ink)
    }

    pub fn disc((x, y): Point, radius: f64, ink: Ink) -> Self {
        let half = |to: f64| format!("A{radius} {radius} 0 0 0 {to:.1} {y}");
        Self::solid(format!("M{:.1} {y}{}{}z", x - radius, half(x + radius), half(x - radius)), ink)
    }

    pub fn outlined(self, ink: Ink, width: f64) -> Self {
        Self { stroke: Some((ink, width)), ..self }
    }
}

impl Group {
    pub fn new() -> Self {
        Self {
            shapes: Vec::new(),
            scale: (1.0, 1.0),
            shift: (0.0, 0.0),
            label: None,
            is_crisp: false,
        }
    }

    pub fn of(shapes: impl IntoIterator<Item: Into<Shape>>) -> Self {
        shapes.into_iter().fold(Self::new(), Self::with)
    }

    pub fn with(mut self, shape: impl Into<Shape>) -> Self {
        self.shapes.push(shape.into());
        self
    }

    pub fn at(self, shift: Point) -> Self {
        Self { shift, ..self }
    }

    pub fn scaled(self, scale: f64) -> Self {
        Self { scale: (scale, scale), ..self }
    }

    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }
}

impl From<Path> for Shape {
    fn from(path: Path) -> Self {
        Self::Path(path)
    }
}

impl From<Text> for Shape {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl From<Group> for Shape {
    fn from(group: Group) -> Self {
        Self::Group(group)
    }
}

/// A number to so many decimals, without the zeros at its end.
pub(super) fn rounded(number: f64, decimals: i32) -> f64 {
    let unit = 10f64.powi(decimals);
    // Adding zero turns -0 into 0.
    (number * unit).round() / unit + 0.0
}
