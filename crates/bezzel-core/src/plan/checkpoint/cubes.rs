//! The open cubes as a checkpoint stores them: by squares and lines, and not by an engine's variables.

use std::collections::BTreeMap;
use std::iter::repeat_n;
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::display::Base64Display;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use bezzel_solve::{Basis, Counts, Cube, Idx, LineCube, NO_COST, Part, Remainder, Var};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::encode::Encoding;
use crate::encode::layout::Layout;

/// A square holds the part, or a line is set.
const YES: u8 = b'+';
const NO: u8 = b'-';
const UNDECIDED: u8 = b'.';
/// The part can't stand there, or the square follows another under a symmetry.
const NO_CHOICE: u8 = b'_';

/// A count for each size, from the least that has one.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Sums {
    from_size: u32,
    sums: Vec<String>,
}

impl Sums {
    pub fn of(counts: &Counts) -> Self {
        let from_size = counts.extent().map_or(0, |extent| extent.0);
        Self {
            from_size: from_size as u32,
            sums: counts.by_size().skip(from_size).map(ToString::to_string).collect(),
        }
    }

    pub fn counts(&self) -> Option<Counts> {
        let terms: Option<Vec<_>> = self.sums.iter().map(|sum| sum.parse().ok()).collect();
        Some(Counts::from_terms(self.from_size as usize, terms?))
    }
}

/// What it means that a line is set.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Meaning {
    EmptyRow,
    UpperColumn,
    BlackLine,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Cubes {
    Lines {
        meaning: Meaning,
        size: u32,
        sum: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        split: Option<String>,
        /// The first is the next.
        cubes: Vec<String>,
    },
    Squares {
        sum: Sums,
        /// On the optimum, negated if that is a maximum.
        bound: Option<i64>,
        split: String,
        runs: u32,
        last_run_ms: u64,
        /// The last is the next.
        cubes: Vec<SquareCube>,
        /// What the engines have of the next cube.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        tables: BTreeMap<String, Blob>,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct SquareCube {
    /// For each part of the army, the board with a slash after each row.
    parts: Vec<String>,
    times: u64,
    share: u64,
}

/// Bytes in base64. There may be gigabytes, so their text is never held.
pub(super) struct Blob(Arc<Vec<u8>>);

impl Serialize for Blob {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&Base64Display::new(&self.0, &URL_SAFE_NO_PAD))
    }
}

impl<'de> Deserialize<'de> for Blob {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = URL_SAFE_NO_PAD.decode(<&str>::deserialize(deserializer)?);
        bytes.map(|bytes| Self(Arc::new(bytes))).map_err(serde::de::Error::custom)
    }
}

/// Where a model's variables stand in the text of a cube.
pub(in crate::plan) struct Variables {
    /// The part and the character of each; `None` for a helper.
    places: Vec<Option<(usize, usize)>>,
    blank: Vec<Vec<u8>>,
    /// The objective for a cost of 1.
    unit: i64,
}

impl Variables {
    /// Each of the model's variables stands for one of `vars`, which are the encoding's.
    pub fn of(
        layout: &Layout,
        encoding: &Encoding,
        vars: impl IntoIterator<Item = Var>,
        unit: i64,
    ) -> Self {
        let (mut board, mut places) = (Vec::new(), Vec::new());
        for (_, len) in layout.board.shape().rows() {
            places.extend(board.len()..board.len() + len as usize);
            board.extend(repeat_n(NO_CHOICE, len as usize).chain([b'/']));
        }
        let place = |var: Var| {
            let piece = Some(var).filter(|&var| !encoding.model.variables[var].is_helper())?;
            let first = encoding.stands_for(layout, piece).next()?;
            Some((layout.part(first), places[layout.index(first) as usize]))
        };
        Self {
            places: vars.into_iter().map(place).collect(),
            blank: vec![board; layout.rules.army.len()],
            unit,
        }
    }

    fn text(&self, cube: &Cube) -> Vec<String> {
        let mut parts = self.blank.clone();
        let undecided = Var::below(self.places.len())
            .map(|var| (var, if cube.open.contains(var) { UNDECIDED } else { NO }));
        for (var, mark) in undecided.chain(cube.chosen.iter().map(|&var| (var, YES))) {
            if let Some((part, at)) = self.places[var] {
                parts[part][at] = mark;
            }
        }
        parts.iter().map(|part| String::from_utf8_lossy(part).into_owned()).collect()
    }

    fn cube(&self, parts: &[String]) -> Option<Cube> {
        let mut cube = Cube::whole(self.places.len());
        for (place, var) in self.places.iter().zip(Var::all()) {
            let Some((part, at)) = *place else { continue };
            match *parts.get(part)?.as_bytes().get(at)? {
                YES => cube.choose(var),
                NO => cube.exclude(var),
                _ => {}
            }
        }
        // Otherwise it speaks of other variables than the model has.
        (self.text(&cube) == parts).then_some(cube)
    }
}

fn line_text(cube: LineCube) -> String {
    let mark = |line: u32| match (cube.decided >> line & 1, cube.set >> line & 1) {
        (0, _) => UNDECIDED as char,
        (_, 0) => NO as char,
        _ => YES as char,
    };
    (0..u32::BITS - cube.decided.leading_zeros()).map(mark).collect()
}

fn line_cube(text: &str) -> Option<LineCube> {
    let lines = |test: fn(u8) -> bool| {
        text.bytes().rev().fold(0, |lines: u32, mark| lines << 1 | u32::from(test(mark)))
    };
    Some(LineCube { set: lines(|mark| mark == YES), decided: lines(|mark| mark != UNDECIDED) })
        .filter(|&cube| line_text(cube) == text)
}

impl Cubes {
    /// `None` if it has cubes of squares, and there are no `variables` to name them by.
    pub fn of(left: Remainder, variables: Option<&Variables>) -> Option<Self> {
        let Remainder { basis, size, parts, sum, lower_bound, split, runs, last_run, shelf } = left;
        let of_lines = |meaning| Self::Lines {
            meaning,
            size: size as u32,
            sum: sum.total().to_string(),
            split: (split != 0).then(|| format!("{split:016x}")),
            cubes: parts.iter().rev().map(|part| line_text((&part.cube).into())).collect(),
        };

        Some(match basis {
            Basis::EmptyRows => of_lines(Meaning::EmptyRow),
            Basis::UpperColumns => of_lines(Meaning::UpperColumn),
            Basis::BlackLines => of_lines(Meaning::BlackLine),
            Basis::Variables => {
                let variables = variables?;
                let stored = |part: &Arc<Part>| SquareCube {
                    parts: variables.text(&part.cube),
                    times: part.times,
                    share: part.share,
                };
                Self::Squares {
                    sum: Sums::of(&sum),
                    bound: (lower_bound.abs() < NO_COST).then(|| lower_bound * variables.unit),
                    split: format!("{split:016x}"),
                    runs,
                    last_run_ms: last_run.as_millis() as u64,
                    cubes: parts.iter().map(stored).collect(),
                    tables: shelf.into_iter().map(|(name, bytes)| (name, Blob(bytes))).collect(),
                }
            }
        })
    }

    /// `None` if they make no sense for these variables. The work has so many `shards`.
    pub fn remainder(&self, variables: Option<&Variables>, shards: u32) -> Option<Remainder> {
        let fingerprint = |split: &str| u64::from_str_radix(split, 16).ok();
        Some(match self {
            Self::Lines { meaning, size, sum, split, cubes } => {
                let basis = match meaning {
                    Meaning::EmptyRow => Basis::EmptyRows,
                    Meaning::UpperColumn => Basis::UpperColumns,
                    Meaning::BlackLine => Basis::BlackLines,
                };
                let part = |text: &String| {
                    let cube = line_cube(text)?;
                    let share = (Part::ALL * u64::from(shards)) >> cube.decided.count_ones();
                    Some(Arc::new(Part { cube: cube.into(), times: 1, share }))
                };
                Remainder {
                    parts: cubes.iter().rev().map(part).collect::<Option<_>>()?,
                    sum: Counts::from_terms(*size as usize, [sum.parse().ok()?]),
                    split: split.as_deref().map_or(Some(0), fingerprint)?,
                    ..Remainder::new(basis, *size as usize)
                }
            }
            Self::Squares { sum, bound, split, runs, last_run_ms, cubes, tables } => {
                let variables = variables?;
                let part = |SquareCube { parts, times, share }: &SquareCube| {
                    Some(Arc::new(Part {
                        cube: variables.cube(parts)?,
                        times: *times,
                        share: *share,
                    }))
                };
                Remainder {
                    parts: cubes.iter().map(part).collect::<Option<_>>()?,
                    sum: sum.counts()?,
                    lower_bound: bound.map_or(-NO_COST, |bound| bound / variables.unit),
                    split: fingerprint(split)?,
                    runs: *runs,
                    last_run: Duration::from_millis(*last_run_ms),
                    shelf: tables
                        .iter()
                        .map(|(name, blob)| (name.clone(), blob.0.clone()))
                        .collect(),
                    ..Remainder::new(Basis::Variables, 0)
                }
            }
        })
    }
}
