//! Rules that name their squares as text: `border`, `a1:c3`, `bishop@light=1`, `rows=..2`.

use std::sync::Arc;

use crate::board::Board;
use crate::board::area::Area;
use crate::board::square::Square;
use crate::error::{Error, ErrorKind, Result, shorten};
use crate::limits;
use crate::notation::Regions;
use crate::question::Question;
use crate::question::line_quota::{Family, LineQuota};
use crate::question::quota::{self, Counted, Quota};
use crate::question::range::Range;

/// The names that give a quota for each of several areas.
const SEVERAL: [&str; 6] = ["rows", "columns", "layers", "regions", "lines", "slopes"];

impl Question {
    /// Lets new pieces and walls stand only on these squares, and on those of earlier calls: a square,
    /// a rectangle, `border`, `light`, `dark`, `diagonal` or `antidiagonal`.
    pub fn add_only(&mut self, board: &Board, squares: &str) -> Result<()> {
        limits::check(
            "a question",
            self.only.len() as u128 + 1,
            limits::ONLY_AREAS,
            "areas for new pieces",
        )?;
        self.only.push(board.read_area(squares, squares.trim(), self.n_on(board), &[])?);
        Ok(())
    }

    /// Adds the quota `[PIECE@]SQUARES=RANGE`: so many pieces stand there, new and fixed together, of
    /// that kind in either color, or of any kind in the army. The squares are as for [`add_only`](Self::add_only); `rows`, `columns`, `layers`,
    /// `regions`, `lines` (along which the army rides) and `slopes` (all straight lines) give one quota for each.
    ///
    /// ```
    /// use bezzel_core::{Board, Options, Question, solve};
    ///
    /// let (mut question, board) = (Question::pack("king")?, Board::new(5, 5)?);
    /// question.add_quota(&board, "rows=..1", None)?;
    /// assert_eq!(solve(&question, &board, &Options::default())?.value(), Some(5));
    /// # Ok::<(), bezzel_core::Error>(())
    /// ```
    pub fn add_quota(
        &mut self,
        board: &Board,
        text: &str,
        regions: Option<&Regions>,
    ) -> Result<()> {
        let Some((subject, range)) = text.split_once('=') else {
            return Err(Error::new(format!("`{}` has no range", shorten(text)))
                .with_help("write [PIECE@]SQUARES=RANGE, such as `rows=..1` or `bishop@light=1`")
                .at_part(text, text));
        };
        let (counted, squares) = match subject.rsplit_once('@') {
            Some((piece, squares)) => (read_counted(text, piece.trim())?, squares.trim()),
            None => (Counted::Pieces, subject.trim()),
        };

        let range = Range::read(text, range)?;
        let on = |area| Quota::new(counted.clone(), area, range);
        let (shape, last_y) = (board.shape(), (board.rows() - 1) as u32);
        let rectangle = |from: Square, y: u32, x: u64| {
            on(Area::Rectangle { from, to: Square { y, x: x as u32, ..from } })
        };
        let layers = || shape.layer_starts();
        let known: u128 = self.quotas.iter().map(|quota| quota.area.extent(board)).sum();
        let check = |quotas: u64, squares: u128| {
            quota::check_limits(self.quotas.len() as u128 + u128::from(quotas), known + squares)
        };

        let new: Vec<Quota> = match (squares.to_lowercase().as_str(), regions) {
            ("rows", _) => {
                check(shape.layers() * board.rows(), board.area())?;
                shape.rows().map(|(first, len)| rectangle(first, first.y, len - 1)).collect()
            }
            (name @ ("columns" | "layers"), _) if shape.has_hexagons() => {
                return Err(Error::of(ErrorKind::Question, format!("{shape} has no {name}"))
                    .with_help(
                        "`rows` are its level lines, and `lines` all along which the army rides",
                    )
                    .at_part(text, squares));
            }
            ("columns", _) => {
                check(shape.layers() * board.columns(), board.area())?;
                let tops = layers().flat_map(|first| {
                    (0..board.columns() as u32).map(move |x| Square { x, ..first })
                });
                tops.map(|top| rectangle(top, last_y, top.x.into())).collect()
            }
            ("layers", _) => {
                check(shape.layers(), board.area())?;
                layers().map(|first| rectangle(first, last_y, board.columns() - 1)).collect()
            }
            ("regions", Some(regions)) => {
                regions.check(board)?;
                check(
                    regions.iter().count() as u64,
                    regions.iter().map(|region| region.1.len() as u128).sum(),
                )?;
                let of_region = |(label, squares): (&str, &[Square])| Quota {
                    region: Some(label.into()),
                    ..on(Area::List(
                        squares
                            .iter()
                            .map(|&square| shape.square(regions.shape().index(square)))
                            .collect(),
                    ))
                };
                regions.iter().map(of_region).collect()
            }
            (name @ ("lines" | "slopes"), _) => {
                let family = if name == "lines" { Family::Lines } else { Family::Slopes };
                self.line_quotas.push(LineQuota { counted, family, range });
                return Ok(());
            }
            ("regions", None) => {
                return Err(Error::of(ErrorKind::Question, "there are no regions")
                    .with_help("give a grid of them with `Regions`")
                    .naming(&["Regions"])
                    .at_part(text, squares));
            }
            _ => {
                let area = board.read_area(text, squares, self.n_on(board), &SEVERAL)?;
                check(1, area.extent(board))?;
                vec![on(area)]
            }
        };

        Arc::make_mut(&mut self.quotas).extend(new);
        Ok(())
    }

    /// The label and the squares of each region that has a quota.
    pub fn regions(&self) -> impl Iterator<Item = (&str, &[Square])> {
        let mut seen = rustc_hash::FxHashSet::default();
        let regions = self.quotas.iter().filter_map(|quota| match (&quota.region, &quota.area) {
            (Some(label), Area::List(squares)) => Some((label.as_str(), &squares[..])),
            _ => None,
        });
        regions.filter(move |region| seen.insert(region.0))
    }

    /// The names of what a quota counts although the army has none of it. That is legal, but likely a slip.
    pub fn idle_quotas(&self) -> Vec<&str> {
        let is_idle = |counted: &&Counted| !self.army.iter().any(|part| counted.includes(part));
        let on_lines = self.line_quotas.iter().map(|quota| &quota.counted);
        let all = self.quotas.iter().map(|quota| &quota.counted).chain(on_lines);
        let mut names: Vec<&str> = all.filter(is_idle).map(Counted::noun).collect();
        names.dedup();
        names
    }
}

fn read_counted(text: &str, name: &str) -> Result<Counted> {
    let color = name
        .split([' ', ':'])
        .next()
        .filter(|word| ["white", "black"].contains(&word.to_lowercase().as_str()));
    match color {
        Some(color) => Err(Error::new("a quota counts a kind in either color")
            .with_help("leave the color out")
            .at_part(text, color)),
        None => Counted::read(name).map_err(|error| error.at_part(text, name)),
    }
}
