//! Threads that share a search tree: a busy one hands a branch over whenever another is idle.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::budget::{Meter, STACK_BYTES, Stop};
use crate::race::Seat;

pub(crate) struct Crew<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
    hungry: AtomicBool,
}

struct State<T> {
    tasks: VecDeque<T>,
    busy: usize,
    idle: usize,
    stop: Option<Stop>,
}

impl<T: Send> Crew<T> {
    /// Does `tasks`, and all that they hand over, on the meter's threads.
    pub fn run(
        meter: &mut Meter,
        tasks: impl IntoIterator<Item = T>,
        work: impl Fn(T, &Self, &mut Meter) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let state = State { tasks: tasks.into_iter().collect(), busy: 0, idle: 0, stop: None };
        let crew = Self { state: Mutex::new(state), changed: Condvar::new(), hungry: false.into() };
        std::thread::scope(|scope| {
            for _ in 1..meter.threads() {
                let mut helper = Meter::seated(meter.budget, meter.seat.as_ref().map(Seat::beside));
                let (crew, work) = (&crew, &work);
                // Without the thread the others do its work.
                let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
                let _ = thread.spawn_scoped(scope, move || crew.serve(&mut helper, work));
            }
            crew.serve(meter, &work);
            if crew.lock().busy > 0 {
                meter.seat.iter_mut().for_each(Seat::leave);
            }
        });
        let seated = meter.seat.as_mut().map_or(Ok(()), Seat::take);
        crew.lock().stop.map_or(seated, Err)
    }

    /// Whether a thread is waiting for a task.
    #[inline]
    pub fn is_hungry(&self) -> bool {
        self.hungry.load(Relaxed)
    }

    pub fn hand_over(&self, task: T) {
        let mut state = self.lock();
        state.tasks.push_back(task);
        self.hungry.store(state.idle > state.tasks.len(), Relaxed);
        self.changed.notify_one();
    }

    fn lock(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self, meter: &mut Meter, work: &impl Fn(T, &Self, &mut Meter) -> Result<(), Stop>) {
        let mut state = self.lock();
        while state.stop.is_none() {
            if let Some(task) = state.tasks.pop_front() {
                state.busy += 1;
                self.hungry.store(state.idle > state.tasks.len(), Relaxed);
                drop(state);
                let mut shift = Shift { crew: self, result: Err(Stop::Yield) };
                let seated = meter.seat.as_mut().map_or(Ok(()), Seat::take);
                shift.result = seated.and_then(|()| work(task, self, meter));
                drop(shift);
                state = self.lock();
            } else if state.busy == 0 {
                break;
            } else {
                meter.seat.iter_mut().for_each(Seat::leave);
                state.idle += 1;
                self.hungry.store(true, Relaxed);
                state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                state.idle -= 1;
            }
        }
        self.changed.notify_all();
    }
}

/// Ends a task even if it panics, so that the other threads don't wait for ever.
struct Shift<'a, T: Send> {
    crew: &'a Crew<T>,
    result: Result<(), Stop>,
}

impl<T: Send> Drop for Shift<'_, T> {
    fn drop(&mut self) {
        let mut state = self.crew.lock();
        state.busy -= 1;
        state.stop = state.stop.or(self.result.err());
        if state.stop.is_some() {
            self.crew.changed.notify_all();
        }
    }
}
