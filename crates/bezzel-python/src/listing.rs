//! A list of placements, which a thread fills as fast as it is read.

use std::ops::ControlFlow;
use std::process;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};

use bezzel_core::{Board, Control, Error, Options, Question};
use parking_lot::Mutex;
use pyo3::prelude::*;

use crate::answer::{Answer, Parts, parts};
use crate::errors::OrRaise;
use crate::{memory, worker};

/// How many placements the search may be ahead of its reader.
const AHEAD: usize = 64;

#[derive(IntoPyObject)]
enum Listed {
    Placement(Parts),
    Last(Answer),
}

#[pyclass(module = "bezzel._native")]
pub struct Listing {
    /// Python's objects must be `Sync`, and a receiver is not.
    listed: Mutex<Option<Receiver<Result<Listed, Error>>>>,
    control: Control,
    /// The process whose thread fills it. A child of a fork has no such thread.
    process: u32,
    earlier_failures: u64,
}

impl Listing {
    pub fn begin(question: Arc<Question>, board: Arc<Board>, options: Options) -> PyResult<Self> {
        let ((sender, listed), control) = (sync_channel(AHEAD), options.control.clone());
        let earlier_failures = memory::failures();
        worker::spawn(move || {
            let answer = bezzel_core::list(&question, &board, &options, |placement| {
                let is_wanted = sender.send(Ok(Listed::Placement(parts(placement)))).is_ok();
                if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            drop(sender.send(answer.map(|answer| Listed::Last(answer.into()))));
        })?;
        Ok(Self {
            listed: Mutex::new(Some(listed)),
            control,
            process: process::id(),
            earlier_failures,
        })
    }

    /// After a fork, the channel's locks may be held by a thread that is gone. So it is not even dropped.
    fn forget_if_forked(&mut self) {
        if process::id() != self.process {
            std::mem::forget(self.listed.get_mut().take());
        }
    }
}

#[pymethods]
impl Listing {
    /// A placement, or after the last the list's answer.
    fn next(&mut self, py: Python, watcher: Option<&Bound<PyAny>>) -> PyResult<Listed> {
        self.forget_if_forked();
        let Some(listed) = self.listed.get_mut() else {
            let error = Error::new(
                "this list was begun before a fork, so only the parent process can read it",
            );
            return Err(error.with_help("begin another in the child")).or_raise();
        };
        let listed = worker::receive(py, listed, &self.control, watcher, self.earlier_failures)?;
        listed
            .unwrap_or_else(|| Err(Error::new("the list has ended without its answer")))
            .or_raise()
    }

    fn progress(&self) -> (Option<i64>, Option<i64>, Option<f64>) {
        let progress = self.control.progress();
        (progress.bounds.0, progress.bounds.1, progress.fraction)
    }

    fn close(&mut self, py: Python) {
        self.forget_if_forked();
        if let Some(listed) = self.listed.get_mut() {
            worker::stop(py, listed, &self.control);
        }
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.forget_if_forked();
        self.control.cancel();
    }
}
