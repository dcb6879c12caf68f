//! Puts the shards of a count or a search together.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use bezzel_solve::{Budget, Counts};
use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::gate::Samples;
use crate::answer::Answer;
use crate::answer::gate::{Conclusion, Ending};
use crate::answer::searched::Searched;
use crate::answer::shard::{SEARCH, ShardRecord};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::notation::json::locate;
use crate::question::Question;
use crate::question::json::Stored;
use crate::shard::MOST_SHARDS;
use crate::status::{FORMAT, Status};

const MOST_LISTED_RANGES: usize = 200;

#[derive(Deserialize)]
#[serde(expecting = "a shard")]
struct Line<'a> {
    format: Option<u32>,
    question: Option<Stored>,
    board: Option<Board>,
    status: Option<Status>,
    objective: Option<i64>,
    symmetries: Option<u64>,
    shard: Option<ShardRecord>,
    #[serde(borrow)]
    placement: Option<&'a RawValue>,
}

/// What all the shards of one count have in common.
struct Whole {
    question: Question,
    board: Board,
    objective: Option<i64>,
    symmetries: Option<u64>,
}

impl Whole {
    fn is_same_as(&self, other: &Self) -> bool {
        self.question.plainest(&self.board) == other.question.plainest(&other.board)
            && (&self.board, self.objective, self.symmetries)
                == (&other.board, other.objective, other.symmetries)
    }
}

/// Puts the shards of one count or search together. Give it each shard's JSON, then take the whole answer.
#[derive(Default)]
pub struct Merge {
    whole: Option<(Whole, u32, String)>,
    parts: BTreeMap<u32, Counts>,
    /// Of all their sums, once there is one.
    divisor: Option<NonZeroU32>,
    /// The optimum that the first shard found, if the count is of optimal placements.
    optimum: Option<Conclusion>,
    searched: Searched,
    /// The placements that were passed on.
    listed: u64,
}

impl Merge {
    /// Takes the shards in `json`. It refuses one that was stopped, repeats, or belongs to other work.
    pub fn add(&mut self, json: &str) -> Result<()> {
        self.add_lines(json, |_| ())
    }

    /// The same for the shards of a list: `keep` gets each placement's line of JSON, without a line end.
    /// If there are any, [`finish`](Self::finish) refuses unless they are as many as the count.
    pub fn add_list(&mut self, json: &str, mut keep: impl FnMut(String)) -> Result<()> {
        let mut listed = 0;
        self.add_lines(json, |placement| {
            listed += 1;
            keep(format!("{{\"placement\":{}}}", placement.get().replace(['\n', '\r'], "")));
        })?;
        self.listed += listed;
        Ok(())
    }

    fn add_lines(&mut self, json: &str, mut visit: impl FnMut(&RawValue)) -> Result<()> {
        let json = json.strip_prefix('\u{feff}').unwrap_or(json);
        let mut is_complete = false;
        let (mut lines, mut end) = (serde_json::Deserializer::from_str(json).into_iter(), 0);
        while let Some(line) = lines.next() {
            let text = &json[std::mem::replace(&mut end, lines.byte_offset())..end];
            let line: Line = line.map_err(|error| locate(json, &error))?;
            let listed = line.placement.filter(|_| line.format.is_none());
            is_complete = listed.is_none();
            match listed {
                Some(placement) => visit(placement),
                None => self.add_shard(line, text)?,
            }
        }
        if is_complete {
            return Ok(());
        }
        Err(Error::new("there is no finished shard here: its run was lost or cut short")
            .with_help("run that shard again"))
    }

    fn add_shard(&mut self, line: Line, text: &str) -> Result<()> {
        let (Some(FORMAT), Some(question), Some(board), Some(record)) =
            (line.format, line.question, line.board, line.shard)
        else {
            return Err(Error::new(format!("this is not a shard of format {FORMAT}"))
                .with_help("merge reads the JSON of answers with a `shard`")
                .naming(&["shard"]));
        };
        let ShardRecord { part, of, split, from_size, sums } = record;
        let refuse = |why: &str| Err(Error::new(format!("shard {part}/{of} {why}")));

        let Ok((question, board)) = question.settle(&board) else { return refuse("is damaged") };
        let of_search = split.as_deref().and_then(|split| split.strip_prefix(SEARCH));
        let split = match (of_search, &split) {
            // Those of a search compare the rest themselves.
            (Some(_), _) => SEARCH.to_owned(),
            (None, Some(split)) if line.status == Some(Status::Exact) => split.clone(),
            _ => return refuse("was stopped early; run it again"),
        };

        let from_size = from_size.unwrap_or(0);
        let mut divisor = self.divisor;
        let numerator = |sum: &String| {
            let (numerator, own) = sum.split_once('/').unwrap_or((sum, "1"));
            let own = own.parse().ok()?;
            (*divisor.get_or_insert(own) == own).then(|| numerator.parse().ok())?
        };
        let sums: Option<Vec<BigUint>> = sums.iter().flatten().map(numerator).collect();

        let is_sound = (1..=of).contains(&part)
            && of <= MOST_SHARDS
            && u128::from(from_size) <= board.area().min(1 << 20)
            && line.symmetries != Some(0)
            && line.symmetries.is_some() == question.distinct;
        if !is_sound {
            return refuse("is damaged");
        }

        let objective = line.objective.filter(|_| of_search.is_none());
        let whole = Whole { question, board, objective, symmetries: line.symmetries };
        if self.whole.is_none() && whole.question.objective().is_some() && of_search.is_none() {
            let Ok(answer) = Answer::from_json(text) else { return refuse("is damaged") };
            self.optimum = Some(answer.found);
        }

        match &self.whole {
            Some(known) if !known.0.is_same_as(&whole) => {
                return refuse("is from another question or board than the shards before it");
            }
            Some(known) if (known.1, &known.2) != (of, &split) => {
                return refuse("is from another split than the shards before it");
            }
            _ if self.parts.contains_key(&part) => return refuse("is repeated"),
            _ => {}
        }

        let Some(sums) = sums else { return refuse("is damaged") };
        if let Some(Err(why)) = of_search.map(|split| self.searched.add(text, split)) {
            return refuse(why);
        }

        (self.whole, self.divisor) = (Some((whole, of, split)), divisor);
        self.parts.insert(part, Counts::from_terms(from_size as usize, sums));
        Ok(())
    }

    /// The whole answer. It refuses while shards are missing, and lists them.
    pub fn finish(self) -> Result<Answer> {
        let (Whole { question, board, symmetries, .. }, of, split) =
            self.whole.ok_or_else(|| Error::new("there are no shards"))?;

        let missing: Vec<u32> = (1..=of).filter(|part| !self.parts.contains_key(part)).collect();
        if !missing.is_empty() {
            // In the form that Slurm's --array takes.
            let range = |run: &[u32]| match run {
                [first, _, .., last] => format!("{first}-{last}"),
                _ => run.iter().map(u32::to_string).collect::<Vec<_>>().join(","),
            };
            let mut ranges: Vec<String> = missing.chunk_by(|a, b| a + 1 == *b).map(range).collect();
            if ranges.len() > MOST_LISTED_RANGES {
                ranges.splice(MOST_LISTED_RANGES.., ["...".to_owned()]);
            }
            return Err(Error::new(format!("missing shards, of {of}: {}", ranges.join(","))));
        }

        if split == SEARCH {
            return Ok(Answer::new(
                &question,
                &board,
                self.searched.finish(&question, &board)?,
                "merge",
            ));
        }

        let mut sum = Counts::default();
        self.parts.values().for_each(|part| sum.add(part));
        let divisor = self.divisor.map_or(1, NonZeroU32::get) as usize;
        let ending = Ending::Whole {
            sum,
            symmetries: symmetries.unwrap_or(1) as usize,
            divisor,
            samples: Samples::default(),
            by_size: true,
        };

        let found = self
            .optimum
            .unwrap_or(Conclusion::unknown(None))
            .with_count(&question, ending, &Budget::unlimited())
            .map_err(|_| Error::new("the shards do not add up: one of them is damaged"))?;

        if self.listed > 0 && found.count != Some(self.listed.to_string()) {
            return Err(Error::new(format!(
                "the shards list {} placements, which is not their count",
                self.listed
            )));
        }
        Ok(Answer::new(&question, &board, found, "merge"))
    }
}
