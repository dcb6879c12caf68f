//! The one clock, cancellation and memory account that all work answers to.

mod host;
mod memory;
mod stop;
mod tuning;

pub use host::Host;
pub use memory::{Account, Reservation, Shortage};
pub use stop::{Stop, unless_too_large};
pub use tuning::{Quota, Tuning};

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, OnceLock};
use std::thread::Scope;
use std::time::Duration;

use parking_lot::Mutex;

use crate::engine::Engine;

/// Some searches recurse, once for each line or component.
pub const STACK_BYTES: usize = 32 << 20;
/// Items of a pass between two looks at the clock.
const PACE_INTERVAL: usize = 1 << 16;
/// How far the work has come.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Progress {
    /// The cost of the best choice so far.
    pub best_cost: Option<i64>,
    pub lower_bound: Option<i64>,
    /// The user's objective for a cost of 1. It is negative for a maximum.
    pub unit: i64,
    /// Whether that objective can be below zero.
    pub is_signed: bool,
    /// The part of a count, or of work in cubes, that is done.
    pub fraction: Option<f64>,
    /// The engine that leads the latest race.
    pub leader: Option<Engine>,
}

/// Its clones share one account, and see the same cancellation.
#[derive(Clone)]
pub struct Budget {
    pub(crate) host: Arc<dyn Host>,
    /// By the host's clock, as all moments are.
    pub deadline: Option<Duration>,
    /// Stops this work, and not the host's other work.
    pub(crate) switch: Arc<AtomicBool>,
    pub memory: Arc<Account>,
    /// How many threads may work at once.
    pub threads: usize,
    /// How many more may be started. Those of a race mostly wait, but each takes address space.
    pub spare_threads: Arc<AtomicUsize>,
    pub progress: Arc<Mutex<Progress>>,
    pub tuning: Tuning,
    /// By all meters, as far as they have settled it.
    pub(crate) work: Arc<AtomicU64>,
    /// How long work may go on after the stop.
    grace: Duration,
    /// How far its reservations may pass the memory limit.
    slack: u64,
    stopped_at: Arc<OnceLock<Duration>>,
    /// After how long a race gives up with [`Stop::Overdue`], so that its part of a saved job is cut up.
    pub(crate) trial: Option<Duration>,
}

impl Budget {
    /// One thread, and no limit.
    pub fn unlimited() -> Self {
        Self::new(Arc::new(host::Timeless), u64::MAX)
    }

    /// One thread, and no deadline.
    pub fn new(host: Arc<dyn Host>, memory_limit: u64) -> Self {
        Self {
            memory: Arc::new(Account::new(memory_limit, host.clone())),
            host,
            deadline: None,
            switch: Arc::default(),
            threads: 1,
            spare_threads: Arc::new(usize::MAX.into()),
            progress: Arc::default(),
            tuning: Tuning::default(),
            work: Arc::default(),
            grace: Duration::ZERO,
            slack: 0,
            stopped_at: Arc::default(),
            trial: None,
        }
    }

    pub fn now(&self) -> Duration {
        self.host.now()
    }

    pub fn check(&self) -> Result<(), Stop> {
        if self.switch.load(Relaxed) {
            return Err(Stop::Superseded);
        }
        let passed = self.deadline.filter(|&deadline| self.now() >= deadline);
        if passed.is_none() && !self.host.should_stop() {
            return Ok(());
        }

        let stopped_at = *self.stopped_at.get_or_init(|| passed.unwrap_or_else(|| self.now()));
        if self.now() < stopped_at + self.grace { Ok(()) } else { Err(Stop::Time) }
    }

    /// The same limits, for work that gives a stopped run something to show. It may go on until
    /// `grace` has passed since the stop.
    pub fn with_grace(&self, grace: Duration) -> Self {
        Self { grace, ..self.clone() }
    }

    /// The same for work that must not lose its `grace` to a search that was slow to wind up.
    pub fn with_grace_from_now(&self, grace: Duration) -> Self {
        let stopped_at = if self.check().is_err() { self.now().into() } else { OnceLock::new() };
        Self { grace, stopped_at: Arc::new(stopped_at), ..self.clone() }
    }

    pub(crate) fn on_trial(&self, time: Duration) -> Self {
        Self { trial: Some(time), ..self.clone() }
    }

    /// The same limits, for work that may take `slack` bytes more than the memory limit.
    pub fn with_slack(&self, slack: u64) -> Self {
        Self { slack, ..self.clone() }
    }

    /// The same limits, for side work whose progress is not shown.
    pub fn unwatched(&self) -> Self {
        Self { progress: Arc::default(), ..self.clone() }
    }

    pub fn reserve(&self, bytes: usize) -> Result<Reservation<'_>, Stop> {
        let mut reservation = Reservation::empty(&self.memory, self.slack);
        reservation.cover(bytes).map(|()| reservation)
    }

    pub fn pace(&self) -> Pace<'_> {
        Pace { budget: self, unchecked: 0 }
    }

    /// A pass over `len` items that is too quick for a [`Pace`]: the clock is read between chunks.
    #[inline]
    pub fn in_chunks(&self, len: usize, mut work: impl FnMut(Range<usize>)) -> Result<(), Stop> {
        for start in (0..len).step_by(PACE_INTERVAL) {
            if start > 0 {
                self.check()?;
            }
            work(start..len.min(start + PACE_INTERVAL));
        }
        Ok(())
    }

    /// A vector of `len` copies of `value`, which takes long to write if it is large.
    pub fn filled<T: Clone>(&self, value: T, len: usize) -> Result<Vec<T>, Stop> {
        let mut all = Vec::with_capacity(len);
        self.in_chunks(len, |chunk| all.resize(chunk.end, value.clone()))?;
        Ok(all)
    }

    /// How many of `items` pass the test.
    pub fn count<T>(&self, items: &[T], test: impl Fn(&T) -> bool) -> Result<usize, Stop> {
        let mut count = 0;
        self.in_chunks(items.len(), |chunk| {
            count += items[chunk].iter().map(|item| u32::from(test(item))).sum::<u32>() as usize;
        })?;
        Ok(count)
    }

    pub fn report(&self, update: impl FnOnce(&mut Progress)) {
        update(&mut self.progress.lock());
    }

    /// Reports the part of the work that is done.
    pub(crate) fn show(&self, fraction: f64) {
        self.report(|progress| progress.fraction = Some(fraction));
    }

    /// Starts a thread, and says whether it could. The scope waits for it, so none outlives its work.
    pub(crate) fn spawn<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        work: impl FnOnce() + Send + 'scope,
    ) -> bool {
        if self.spare_threads.try_update(Relaxed, Relaxed, |spare| spare.checked_sub(1)).is_err() {
            return false;
        }
        let run = move || {
            work();
            self.spare_threads.fetch_add(1, Relaxed);
        };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run).is_ok()
    }
}

/// Looks at the clock now and then during one pass over a model or a board.
pub struct Pace<'a> {
    budget: &'a Budget,
    unchecked: usize,
}

impl Pace<'_> {
    /// Notes one step, which touched so many `items`.
    #[inline]
    pub fn step(&mut self, items: usize) -> Result<(), Stop> {
        self.unchecked += items + 1;
        if self.unchecked < PACE_INTERVAL {
            return Ok(());
        }
        self.unchecked = 0;
        self.budget.check()
    }
}
