//! A drawing as a TikZ picture, whose unit is a square.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::rc::Rc;

use svgtypes::{SimplePathSegment as Segment, SimplifyingPathParser};

use super::drawing::{Anchor, Drawing, Group, Ink, Path, Point, Shape, Symbol, Text, rounded};
use super::sizes::TIKZ_POINTS;
use super::tiling::SIDE;
use crate::error::Result;
use crate::limits;

/// TeX's points to a unit of the drawing, which makes a square 20.
const POINTS: f64 = 0.5;
/// What a text and a mark cost TeX, in points of a path.
const TEXT_COST: u64 = 23;
const MARK_COST: u64 = 50;

/// LaTeX sets `\@nodocument` to `\relax` when a document begins, so the file can tell how it is used.
/// Each mark is kept in a box, whose copies share its memory.
const OPENING: &str = r"% Drawn by bezzel. Compile this file alone, or \input it into a document that loads tikz.
\expandafter\ifx\csname @nodocument\endcsname\relax\def\bezzelend{}\else
\documentclass{standalone}\usepackage{tikz}\def\bezzelend{\end{document}}\begin{document}\fi
\begingroup
\tikzset{bezzel/.style={x=20pt, y=-20pt, line cap=round, line join=round, inner sep=0pt, transform shape,
  font=\fontsize{10}{10}\selectfont}}%
\def\definemark#1#2{\ifcsname bezzel #1\endcsname\else\expandafter\newsavebox\csname bezzel #1\endcsname\fi
  \expandafter\sbox\csname bezzel #1\endcsname{\tikz[bezzel, overlay]{#2}}}%
\def\usemark#1{\expandafter\usebox\csname bezzel #1\endcsname}%
";

pub(super) fn write(drawing: &Drawing) -> Result<String> {
    let mut writer = Writer::default();
    for (symbol, number) in drawing.symbols.iter().zip(1..) {
        let words: Vec<_> = symbol
            .name
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let name = format!("{} {number}", words.join(" "));
        let _ = writeln!(writer.text, "\\definemark{{{name}}}{{");
        writer.group(&symbol.group, Frame::WHOLE);
        writer.text += "}%\n";
        writer.marks.push((symbol.clone(), name));
    }

    writer.text += "\\begin{tikzpicture}[bezzel]\n";
    writer.group(&drawing.root, Frame::WHOLE);
    limits::check("a TikZ picture", writer.cost.into(), TIKZ_POINTS, "points of paths").map_err(
        |error| error.with_help("TeX would run out of memory: draw a .pdf and include that"),
    )?;

    let define = |ink: &Ink| {
        format!("\\definecolor{{{}}}{{HTML}}{{{}}}%\n", color(ink), ink[1..].to_uppercase())
    };
    let colors: String = writer.inks.iter().map(define).collect();
    Ok(format!("{OPENING}{colors}{}\\end{{tikzpicture}}\\endgroup\n\\bezzelend\n", writer.text))
}

fn color(ink: Ink) -> String {
    format!("c{}", &ink[1..])
}

/// A scale and then a shift. They are applied here, since TikZ would not scale the widths of lines.
#[derive(Clone, Copy)]
struct Frame {
    scale: Point,
    shift: Point,
}

impl Frame {
    const WHOLE: Self = Self { scale: (1.0, 1.0), shift: (0.0, 0.0) };

    fn apply(self, (x, y): Point) -> Point {
        (x * self.scale.0 + self.shift.0, y * self.scale.1 + self.shift.1)
    }

    fn within(self, scale: Point, shift: Point) -> Self {
        Self { scale: (self.scale.0 * scale.0, self.scale.1 * scale.1), shift: self.apply(shift) }
    }

    fn coordinate(self, point: Point) -> String {
        let (x, y) = self.apply(point);
        format!("({},{})", rounded(x / SIDE, 3), rounded(y / SIDE, 3))
    }

    fn points(self, length: f64) -> f64 {
        rounded(length * self.scale.0 * POINTS, 2)
    }
}

#[derive(Default)]
struct Writer {
    text: String,
    inks: BTreeSet<Ink>,
    /// Each symbol's name in TeX.
    marks: Vec<(Rc<Symbol>, String)>,
    cost: u64,
}

impl Writer {
    fn group(&mut self, group: &Group, outer: Frame) {
        let frame = outer.within(group.scale, group.shift);
        if let Some(label) = &group.label {
            // TeX reads `^^` as the start of another character, even in a comment.
            let _ = writeln!(
                self.text,
                "% {}",
                label.replace(|c: char| !c.is_ascii_graphic() || c == '^', " ")
            );
        }
        for shape in &group.shapes {
            match shape {
                Shape::Path(path) => self.path(path, frame),
                Shape::Text(text) => self.node(text, frame),
                Shape::Group(inner) => self.group(inner, frame),
                Shape::Stamp(symbol, at) => self.stamp(symbol, *at, frame),
            }
        }
    }

    fn stamp(&mut self, symbol: &Rc<Symbol>, at: Point, frame: Frame) {
        for (_, name) in self.marks.iter().filter(|mark| Rc::ptr_eq(&mark.0, symbol)) {
            let (scale, at) = (frame.scale.0, frame.coordinate(at));
            let _ = writeln!(self.text, "\\node[scale={scale}] at {at} {{\\usemark{{{name}}}}};");
            self.cost += MARK_COST;
        }
    }

    fn ink(&mut self, ink: Ink) -> String {
        self.inks.insert(ink);
        color(ink)
    }

    fn path(&mut self, path: &Path, frame: Frame) {
        if path.data.is_empty() {
            return;
        }

        let mut options = Vec::from_iter(path.fill.map(|ink| format!("fill={}", self.ink(ink))));
        if let Some((ink, width)) = path.stroke {
            options.push(format!("draw={}, line width={}pt", self.ink(ink), frame.points(width)));
        }
        if let Some((dash, gap)) = path.dashes {
            options.push(format!(
                "dash pattern=on {}pt off {}pt",
                frame.points(dash),
                frame.points(gap)
            ));
        }

        let _ = write!(self.text, "\\path[{}]", options.join(", "));
        let (at, mut last) = (|x, y| frame.coordinate((x, y)), (0.0, 0.0));
        for segment in SimplifyingPathParser::from(path.data.as_str()).flatten() {
            let curve = |x1, y1, x2, y2, x, y| {
                format!(" .. controls {} and {} .. {}", at(x1, y1), at(x2, y2), at(x, y))
            };
            // TikZ's curves are cubic. One with its controls so far toward a quadratic's is the same.
            let toward = |from: f64, control: f64| from + (control - from) * 2.0 / 3.0;
            let (words, points, end) = match segment {
                // A line for each part, since TeX limits the length of one.
                Segment::MoveTo { x, y } => (format!("\n  {}", at(x, y)), 1, (x, y)),
                Segment::LineTo { x, y } => (format!(" -- {}", at(x, y)), 1, (x, y)),
                Segment::CurveTo { x1, y1, x2, y2, x, y } => {
                    (curve(x1, y1, x2, y2, x, y), 3, (x, y))
                }
                Segment::Quadratic { x1, y1, x, y } => (
                    curve(
                        toward(last.0, x1),
                        toward(last.1, y1),
                        toward(x, x1),
                        toward(y, y1),
                        x,
                        y,
                    ),
                    3,
                    (x, y),
                ),
                Segment::ClosePath => (" -- cycle".into(), 1, last),
            };
            self.text += &words;
            (self.cost, last) = (self.cost + points, end);
        }
        self.text += ";\n";
    }

    fn node(&mut self, text: &Text, frame: Frame) {
        let anchor = match text.anchor {
            Anchor::Start => "base west",
            Anchor::Middle => "base",
            Anchor::End => "base east",
        };
        let (ink, scale) = (self.ink(text.ink), rounded(frame.points(text.size) / 10.0, 3));
        let (at, words) =
            (frame.coordinate(text.at), text.text.chars().map(escaped).collect::<String>());
        let _ = writeln!(
            self.text,
            "\\node[anchor={anchor}, text={ink}, scale={scale}] at {at} {{{words}}};"
        );
        self.cost += TEXT_COST;
    }
}

fn escaped(character: char) -> String {
    match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        // The text fonts of plain LaTeX have other signs in these places.
        '\\' | '^' | '~' | '<' | '>' | '|' | '"' | '`' => {
            format!("\\texttt{{\\char{}}}", character as u32)
        }
        // In braces it is part of no ligature.
        '-' | '\'' => format!("{character}{{}}"),
        _ if character.is_ascii() => character.into(),
        // pdfTeX stops at most other characters. XeTeX and LuaTeX take them.
        _ => format!("\\ifdefined\\Umathcode {character}\\fi{{}}"),
    }
}
