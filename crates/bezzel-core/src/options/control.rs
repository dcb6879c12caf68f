//! A handle on running work.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use crate::host::{Host, System};

/// A handle on running work. Its clones share one state.
#[derive(Clone)]
pub struct Control {
    pub(crate) host: Arc<dyn Host>,
    /// Whether the host is the user's own. Only then is it told of improvements, which cost a little to make.
    pub(crate) is_heard: bool,
    cancelled: Arc<AtomicBool>,
    pub(super) progress: Arc<Mutex<bezzel_solve::Progress>>,
}

// The lock guards plain numbers, which a panic can't leave in a state that matters.
impl std::panic::UnwindSafe for Control {}
impl std::panic::RefUnwindSafe for Control {}

impl Default for Control {
    fn default() -> Self {
        Self::new(Arc::new(System), false)
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("cancelled", &self.cancelled).finish_non_exhaustive()
    }
}

/// How far running work has come.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The proved lower and upper bounds on the optimum.
    pub bounds: (Option<i64>, Option<i64>),
    /// The lower one, unless it is a weight below zero.
    pub lower: Option<u64>,
    /// The upper one, likewise.
    pub upper: Option<u64>,
    /// An estimate of the part of a count, or of a search in cubes, that is done, from 0 to 1.
    pub fraction: Option<f64>,
}

impl Control {
    /// For work under a [`Host`] of your own.
    pub fn hosted_by(host: Arc<dyn Host>) -> Self {
        Self::new(host, true)
    }

    fn new(host: Arc<dyn Host>, is_heard: bool) -> Self {
        Self { host, is_heard, cancelled: Arc::default(), progress: Arc::default() }
    }

    /// For a host that adds to this one.
    #[doc(hidden)]
    pub fn host(&self) -> Arc<dyn Host> {
        self.host.clone()
    }

    /// Stops the work as a time limit would, and all later work under this control.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// How far the work has come.
    pub fn progress(&self) -> Progress {
        let now = *self.progress.lock();
        let [best, bound] = [now.best_cost, now.lower_bound]
            .map(|cost| now.unit.checked_mul(cost?).filter(|&score| score >= 0 || now.is_signed));
        let bounds = if now.unit < 0 { (best, bound) } else { (bound, best) };
        let [lower, upper] = [bounds.0, bounds.1].map(|bound| bound?.try_into().ok());
        Progress { bounds, lower, upper, fraction: now.fraction }
    }
}
