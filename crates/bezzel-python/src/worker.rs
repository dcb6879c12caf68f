//! Work on a thread of its own, so that the caller's can release the interpreter's lock and see Ctrl-C.

use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::{Builder, JoinHandle};
use std::time::{Duration, Instant};

use bezzel_core::{Control, Error};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::memory;

/// As for the library's own threads, since the searches recurse.
const STACK_BYTES: usize = 32 << 20;
const FEW_SQUARES: u128 = 1 << 16;
const POLL: Duration = Duration::from_millis(50);
/// How long cancelled work may take to save its checkpoint and end. After that it ends unwatched.
const PATIENCE: Duration = Duration::from_millis(350);

pub fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<JoinHandle<T>> {
    Ok(Builder::new().name("bezzel".into()).stack_size(STACK_BYTES).spawn(work)?)
}

pub fn join<T: Send>(py: Python, thread: JoinHandle<T>) -> T {
    py.detach(|| thread.join()).unwrap_or_else(|panic| resume_unwind(panic))
}

/// The next message, or `None` once the sender is gone. While it waits, Python's signal handlers run,
/// and `watcher` is called with the bounds and the part that is done. Either may raise, and so does an
/// allocation that has failed since the work began.
pub fn receive<T: Send>(
    py: Python,
    messages: &mut Receiver<T>,
    control: &Control,
    watcher: Option<&Bound<PyAny>>,
    earlier_failures: u64,
) -> PyResult<Option<T>> {
    loop {
        let messages = &mut *messages;
        match py.detach(move || messages.recv_timeout(POLL)) {
            Ok(message) => return Ok(Some(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
        }
        if memory::failures() > earlier_failures {
            return Err(PyMemoryError::new_err("the system has no more memory for this"));
        }
        if let Some(watcher) = watcher {
            let progress = control.progress();
            watcher.call1((progress.bounds.0, progress.bounds.1, progress.fraction))?;
        }
    }
}

/// Cancels the work, waits a little for it to drop its sender, and gives its last message.
pub fn stop<T: Send>(py: Python, messages: &mut Receiver<T>, control: &Control) -> Option<T> {
    control.cancel();
    let end = Instant::now() + PATIENCE;
    py.detach(move || {
        std::iter::from_fn(|| {
            messages.recv_timeout(end.saturating_duration_since(Instant::now())).ok()
        })
        .last()
    })
}

/// Runs work that answers to `control`.
pub fn watch<T: Send + 'static>(
    py: Python,
    control: &Control,
    watcher: Option<&Bound<PyAny>>,
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    watch_keeping(py, control, watcher, work, |_, _| Ok(()))
}

/// The same, where `keep` gets the exception that has interrupted the work, and what that had found.
pub fn watch_keeping<T: Send + 'static>(
    py: Python,
    control: &Control,
    watcher: Option<&Bound<PyAny>>,
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
    keep: impl FnOnce(&PyErr, T) -> PyResult<()>,
) -> PyResult<T> {
    let ((sender, mut results), failures) = (channel(), memory::failures());
    let thread = spawn(move || drop(sender.send(work())))?;
    match receive(py, &mut results, control, watcher, failures) {
        Ok(Some(result)) => result.or_raise(),
        Ok(None) => resume_unwind(thread.join().expect_err("only a panic sends no result")),
        Err(interruption) => {
            if let Some(Ok(found)) = stop(py, &mut results, control) {
                keep(&interruption, found)?;
            }
            Err(interruption)
        }
    }
}

/// Runs work that can't be cancelled. After Ctrl-C its result is thrown away.
pub fn run<T: Send + 'static>(
    py: Python,
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    watch(py, &Control::default(), None, work)
}

/// The same for work on so many squares. Little is done at once, and much on a thread that may run out of memory.
pub fn run_on<T: Send + 'static>(
    py: Python,
    squares: u128,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    if squares <= FEW_SQUARES { Ok(work()) } else { run(py, move || Ok(work())) }
}
