//! The arguments of the five questions, apart from the settings that Python and the page have too.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::Args;

use super::request::{Output, Request};
use super::settings::Stated;
use crate::failure::Outcome;

#[derive(Args)]
pub struct Asked {
    /// A size (8, 8x12, 4x4x4, hexagon:6), a sweep (4..12), a file, - or a FEN [default: 8]
    ///
    /// A file or - holds a diagram, a FEN or JSON. A box has up to six sides, and triangle:5 is of hexagons too. Other sweeps are 2..8..2, 6x1..20 and triangle:3..9
    board: Option<String>,
    /// Answer each board in the file in turn: FENs, JSON, PGN, or diagrams between blank lines
    #[arg(long, help_heading = "Board", hide_short_help = true)]
    each: bool,
    #[command(flatten)]
    stated: Stated,
    #[command(flatten)]
    output: Output,
}

impl Asked {
    pub fn into_request(self, verb: &str, army: Option<&str>) -> Outcome<Request> {
        let Self { board, each, stated: Stated(statement), mut output } = self;
        let (question, mut options) = (statement.question(verb, army)?, statement.options()?);

        let is_terse = output.format.quiet || output.print.is_some();
        options.number_only = is_terse && output.look.overlay.is_none();
        output.format.json |= options.shard.is_some();

        Ok(Request {
            statement,
            question,
            options,
            board,
            each,
            regions: None,
            check: false,
            output,
            export: None,
            listed: None,
        })
    }
}

/// The arguments of a verb that places pieces.
#[derive(Args)]
pub struct Placing {
    /// A name (knight), Betza notation (sWfF), or an army ('2 kings, k rooks')
    ///
    /// An army is parts of the form AMOUNT [white|black] PIECE. An amount is a number, such as n or 2n-1,
    /// `any`, or `k`, the unknown that is made best. In pack, `wall` is a part too
    piece: String,
    #[command(flatten)]
    asked: Asked,
    /// Print each placement as it is found
    #[arg(long, help_heading = "Search")]
    all: bool,
    /// End --all after N placements
    #[arg(long, value_name = "N", requires = "all", conflicts_with_all = ["shard", "quiet"], help_heading = "Search", hide_short_help = true)]
    limit: Option<NonZeroU64>,
    /// Write the model to an .lp file, or with --pieces K a .cnf file, and don't solve it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["json", "quiet", "print", "picture", "engine", "count", "distinct", "all", "shard", "start", "checkpoint", "proof"], help_heading = "Search", hide_short_help = true)]
    export: Option<PathBuf>,
    /// Say whether the board's own pieces are a legal placement
    #[arg(long, conflicts_with_all = ["print", "engine", "count", "distinct", "all", "shard", "start", "checkpoint", "proof", "export"], help_heading = "Search")]
    check: bool,
}

impl Placing {
    pub fn into_request(self, verb: &str) -> Outcome<Request> {
        let request = self.asked.into_request(verb, Some(&self.piece))?;
        let listed = self.all.then(|| self.limit.map_or(u64::MAX, NonZeroU64::get));
        Ok(Request { listed, export: self.export, check: self.check, ..request })
    }
}
