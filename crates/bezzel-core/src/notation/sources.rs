//! Finds the boards in a text, and the form of each.

use super::legend::Legend;
use super::prose::{field, has_word};
use super::settings::{Settings, shape_in};
use super::symbols::{is_meaningful, words};
use super::text::{lines, offset, skipped};
use super::{address, fen, json, pgn};
use crate::board::shape::Shape;
use crate::error::{Error, Result};
use crate::notation::diagram::shaped;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Json,
    /// A JSON answer, which is read for its board.
    Answer,
    Fen,
    Address,
    Pgn,
    Diagram,
}

/// The text of one board, as a slice of the whole.
pub(super) type Source<'a> = (Form, &'a str);

pub(super) struct Finder<'a> {
    pub text: &'a str,
    pub legend: &'a Legend,
    /// Whether blank lines part one diagram from the next.
    pub parts_diagrams: bool,
}

impl<'a> Finder<'a> {
    /// The sources in order, and notes on the lines that belong to none.
    pub fn find(&self, notes: &mut Vec<Error>) -> Result<Vec<Source<'a>>> {
        let (blocks, outside) = self.fenced_blocks();
        if let Some(line) = outside.iter().find(|line| self.may_be_board(line)) {
            return Err(Error::new(
                "this line looks like part of a board, but stands outside the code fence",
            )
            .at_part(self.text, line));
        }
        notes.extend(skipped(self.text, outside.into_iter()));
        let mut sources = Vec::new();
        for block in blocks {
            sources.extend(self.in_block(block, notes)?);
        }
        Ok(sources)
    }

    /// What Markdown's code fences hold, and the lines outside them. Without a fence, the whole text.
    fn fenced_blocks(&self) -> (Vec<&'a str>, Vec<&'a str>) {
        let text = self.text;
        let fences = [("```", '`'), ("~~~", '~')].into_iter();
        let fences: Vec<_> =
            fences.filter(|f| text.contains(f.1) && !self.legend.names(f.1)).collect();
        let is_fence = |line: &str| {
            let opens = |&(fence, mark): &(&str, char)| {
                let language = line.trim().trim_start_matches(mark).trim_start();
                line.trim_start_matches(' ').starts_with(fence)
                    && language.chars().all(char::is_alphabetic)
            };
            fences.iter().any(opens)
        };

        if fences.is_empty() || !lines(text).any(is_fence) {
            return (vec![text], Vec::new());
        }

        let (mut blocks, mut outside, mut start) = (Vec::new(), Vec::new(), None);
        for line in lines(text) {
            match (is_fence(line), start) {
                (true, None) => start = Some(offset(text, line) + line.len()),
                (true, Some(from)) => {
                    blocks.push(&text[from..offset(text, line)]);
                    start = None;
                }
                (false, None) if !line.trim().is_empty() => outside.push(line),
                (false, _) => {}
            }
        }
        blocks.extend(start.map(|from| &text[from..]));
        (blocks, outside)
    }

    fn may_be_board(&self, line: &str) -> bool {
        let is_squares = words(line, self.legend).all(|word| is_meaningful(word, self.legend));
        let is_fen = fen::has_ranks(line, self.legend)
            && fen::read(line, line, self.legend, &mut Vec::new()).is_ok();
        is_squares || is_fen || Settings::is_setting(line)
    }

    fn in_block(&self, block: &'a str, notes: &mut Vec<Error>) -> Result<Vec<Source<'a>>> {
        let mut filled = lines(block).filter(|line| !line.trim().is_empty());
        let first = filled.next().unwrap_or_default();
        let start = block.trim_start();
        let is_array =
            start.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'));

        // C writes a grid as `{{...}}`, which is no JSON.
        let is_object =
            start.strip_prefix('{').is_some_and(|rest| !rest.trim_start().starts_with('{'));
        if (is_object || is_array) && !self.legend.names('{') {
            let form = |is_answer| if is_answer { Form::Answer } else { Form::Json };
            let values = json::split(block).map_err(|error| error.within(self.text, block))?;
            return Ok(values
                .into_iter()
                .map(|(value, is_answer)| (form(is_answer), value))
                .collect());
        }

        if let Some(games) = self.games(block, first) {
            return Ok(games);
        }
        if filled.next().is_none() && fen::is_one_rank(first, self.legend) {
            return Ok(vec![(Form::Fen, first)]);
        }
        if let Some((positions, titles)) = self.positions(block) {
            notes.extend(skipped(self.text, titles.into_iter()));
            return Ok(positions);
        }

        let diagrams = if self.parts_diagrams { self.paragraphs(block) } else { vec![block] };
        Ok(diagrams.into_iter().map(|diagram| (Form::Diagram, diagram)).collect())
    }

    /// A diagram may have a tag for its title, so tags are PGN only where no row follows them.
    fn games(&self, block: &'a str, first: &str) -> Option<Vec<Source<'a>>> {
        pgn::tag(first)?;
        let is_row = |line: &str| {
            !line.trim().is_empty()
                && words(line, self.legend).all(|w| is_meaningful(w, self.legend))
        };
        let has_fen =
            lines(block).filter_map(pgn::tag).any(|tag| tag.0.eq_ignore_ascii_case("fen"));
        let games = cut(block, pgn::game_starts(block)).into_iter().map(|game| (Form::Pgn, game));
        (has_fen || !lines(block).any(is_row)).then(|| games.collect())
    }

    /// The FENs and addresses of a block that has no other lines but titles, and those titles.
    fn positions(&self, block: &'a str) -> Option<(Vec<Source<'a>>, Vec<&'a str>)> {
        let (mut positions, mut titles) = (Vec::new(), Vec::new());
        for line in lines(block).filter(|line| !line.trim().is_empty()) {
            let named =
                field(line, self.legend).filter(|field| field.0.eq_ignore_ascii_case("fen"));
            let is_comment = line.trim_start().starts_with("//");
            if address::is_address(line) {
                positions.push((Form::Address, line));
            } else if let Some((_, fen)) = named {
                positions.push((Form::Fen, fen));
            } else if fen::has_ranks(line, self.legend) && !is_comment {
                positions.push((Form::Fen, line));
            } else if has_word(line, self.legend)
                && !Settings::is_setting(line)
                && !line.contains('/')
                || is_comment
            {
                titles.push(line);
            } else {
                return None;
            }
        }
        (!positions.is_empty()).then_some((positions, titles))
    }

    /// Cuts at blank lines. A title goes with the rows below it; a legend or an engine's report,
    /// with those above.
    fn paragraphs(&self, block: &'a str) -> Vec<&'a str> {
        let all: Vec<&str> = lines(block).collect();
        let is_blank = |line: &str| line.trim_matches(' ').is_empty();
        let is_trailer =
            |line: &&str| Settings::is_setting(line) || field(line, self.legend).is_some();
        let is_row = |line: &&str| {
            let is_size = words(line, self.legend)
                .all(|word| word.parse::<u64>().is_ok() && !is_meaningful(word, self.legend));
            !is_trailer(line)
                && !has_word(line, self.legend)
                && (!is_size || line.trim().is_empty())
        };
        let (mut starts, mut title, mut owed) = (Vec::new(), None, 0u64);
        for paragraph in all.split(|line| is_blank(line)).filter(|lines| !lines.is_empty()) {
            // A stated shape takes as many rows as it has, also across the blank lines between its layers.
            let shape = paragraph.iter().find_map(|line| shape_in(line)?.parse::<Shape>().ok());
            let rows = || {
                paragraph
                    .iter()
                    .filter(|line| shaped::is_row(line, self.legend) && !is_trailer(line))
                    .count() as u64
            };
            if let Some(shape) = shape {
                starts.push(title.take().unwrap_or(paragraph[0]));
                owed = (shape.layers() * shape.height() as u64).saturating_sub(rows());
            } else if owed > 0 {
                owed = owed.saturating_sub(rows());
            } else if paragraph.iter().any(is_row) {
                starts.push(title.take().unwrap_or(paragraph[0]));
            } else if starts.is_empty() || !paragraph.iter().all(is_trailer) {
                title = title.or(Some(paragraph[0]));
            }
        }
        if starts.is_empty() { vec![block] } else { cut(block, starts) }
    }
}

/// `block` in pieces that each begin at one of `starts`.
fn cut<'a>(block: &'a str, starts: Vec<&'a str>) -> Vec<&'a str> {
    let bounds: Vec<usize> =
        starts.iter().map(|line| offset(block, line)).chain([block.len()]).collect();
    bounds.windows(2).map(|pair| &block[pair[0]..pair[1]]).collect()
}
