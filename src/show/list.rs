//! The placements of `--all`, as they come.

use std::io::Write;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use bezzel_core::{Board, Cell, Color, Placement, Question};

use super::board::{self, Drawing};
use super::print::print;
use crate::cli::request::{Notation, Output, Request};
use crate::failure::Outcome;
use crate::files::Stdout;

/// Each placement is flushed at once, unless they come faster than this on average.
const FLUSH_INTERVAL: Duration = Duration::from_micros(100);
const FLUSH_BURST: Duration = Duration::from_millis(100);

/// A pipe takes a write of up to 4,096 bytes whole or not at all, so a list that is cut ends with a whole placement.
const HALF_AN_ATOMIC_WRITE: usize = 2048;

pub struct Lister<'a> {
    question: &'a Question,
    board: Board,
    output: &'a Output,
    out: &'a mut Stdout,
    limit: u64,
    /// Whether a time limit may end the program while it waits for its reader.
    may_be_cut: bool,
    shown: u64,
    flushed_until: Instant,
    result: Outcome<()>,
}

impl<'a> Lister<'a> {
    pub fn new(
        question: &'a Question,
        board: &Board,
        request: &'a Request,
        limit: u64,
        out: &'a mut Stdout,
    ) -> Outcome<Self> {
        let mut board = board.clone();
        if let Some(square) = question.king {
            board.set(square, Cell::Piece("king".parse()?, Color::Black))?;
        }
        Ok(Self {
            question,
            board,
            output: &request.output,
            out,
            limit,
            may_be_cut: request.options.time_limit.is_some(),
            shown: 0,
            flushed_until: Instant::now(),
            result: Ok(()),
        })
    }

    pub fn show(&mut self, placement: Placement) -> ControlFlow<()> {
        self.shown += 1;
        self.result = self.write(placement);
        if self.result.is_ok() && self.shown < self.limit {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    pub fn finish(self) -> Outcome<()> {
        self.result
    }

    fn write(&mut self, placement: Placement) -> Outcome<()> {
        let out = &mut *self.out;
        if self.output.format.quiet {
            return Ok(());
        } else if self.output.format.json {
            placement.write_json_line(&mut *out)?;
        } else if let Some(notation) = self.output.print {
            out.write_all(if matches!(notation, Notation::Diagram) && self.shown > 1 {
                b"\n"
            } else {
                b""
            })?;
            print(&self.board, Some(placement), notation, out)?;
        } else if board::fits(&self.board) {
            let drawing = Drawing::new(&self.board)
                .with_rules(self.question)
                .with_new(Some(placement))
                .render(out.colored);
            writeln!(out, "Placement {}\n{drawing}\n", self.shown)?;
        } else {
            write!(out, "Placement {}:", self.shown)?;
            for (square, cell) in placement.cells() {
                match cell {
                    Cell::Piece(piece, Color::White) => write!(out, " {piece}")?,
                    Cell::Piece(piece, color) => write!(out, " {color}:{piece}")?,
                    _ => write!(out, " wall")?,
                }
                write!(out, "@{}", square.numbers())?;
            }
            writeln!(out)?;
        }

        let now = Instant::now();
        if self.may_be_cut && out.buffered() >= HALF_AN_ATOMIC_WRITE {
            out.flush()?;
        } else if self.flushed_until < now + FLUSH_BURST {
            self.flushed_until = self.flushed_until.max(now) + FLUSH_INTERVAL;
            out.flush()?;
        }
        Ok(())
    }
}
