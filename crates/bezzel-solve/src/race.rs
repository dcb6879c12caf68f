//! Several engines at one problem, sharing the cores in fixed proportions.
//!
//! No planner can tell for sure which engine will finish first, and restarting them in turn wastes
//! their work. So each runs on threads of its own, and a thread may run only while it holds one of
//! the budget's seats. A free seat goes to the engine that is furthest behind its share. With one
//! seat the engines take turns by counted work alone, so the run is repeatable.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::budget::{Budget, Meter, STACK_BYTES, Stop};

/// The least work between two changes of seat; turns grow longer as the race goes on.
const SHORTEST_TURN: u64 = 400_000;

pub(crate) type Racer<'a> = Box<dyn FnOnce(&mut Meter) -> Result<(), Stop> + Send + 'a>;

struct Race {
    state: Mutex<State>,
    seat_freed: Condvar,
}

struct State {
    free_seats: usize,
    lanes: Vec<Lane>,
    over: bool,
}

struct Lane {
    share: u64,
    work: u64,
    waiting: usize,
}

impl State {
    fn next_lane(&self) -> Option<usize> {
        let waiting = (0..self.lanes.len()).filter(|&lane| self.lanes[lane].waiting > 0);
        waiting.min_by_key(|&lane| self.lanes[lane].work / self.lanes[lane].share)
    }
}

impl Race {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for a seat, as one of the lane's `waiting` threads.
    fn sit(&self, mut state: MutexGuard<'_, State>, lane: usize) -> Result<(), Stop> {
        while !state.over && (state.free_seats == 0 || state.next_lane() != Some(lane)) {
            state = self.seat_freed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        if state.over {
            return Err(Stop::Yield);
        }
        state.lanes[lane].waiting -= 1;
        state.free_seats -= 1;
        if state.free_seats > 0 {
            self.seat_freed.notify_all();
        }
        Ok(())
    }
}

/// A thread's place in a race. It is given up when dropped.
pub(crate) struct Seat<'a> {
    race: &'a Race,
    lane: usize,
    turn: u64,
    taken: bool,
}

impl<'a> Seat<'a> {
    pub fn charge(&mut self, work: u64) -> Result<(), Stop> {
        let mut state = self.race.lock();
        state.lanes[self.lane].work += work;
        self.turn += work;
        if state.over {
            return Err(Stop::Yield);
        }
        if self.turn < SHORTEST_TURN + (state.lanes[self.lane].work / 32).min(20_000_000) {
            return Ok(());
        }
        self.turn = 0;
        state.free_seats += 1;
        state.lanes[self.lane].waiting += 1;
        if state.next_lane() != Some(self.lane) {
            self.race.seat_freed.notify_all();
        }
        self.race.sit(state, self.lane)
    }

    /// A place in the same lane for another thread, not yet taken.
    pub fn beside(&self) -> Self {
        Self { turn: 0, taken: false, ..*self }
    }

    pub fn take(&mut self) -> Result<(), Stop> {
        if std::mem::replace(&mut self.taken, true) {
            return Ok(());
        }
        let mut state = self.race.lock();
        state.lanes[self.lane].waiting += 1;
        self.race.sit(state, self.lane)
    }

    pub fn leave(&mut self) {
        if std::mem::take(&mut self.taken) {
            self.race.lock().free_seats += 1;
            self.race.seat_freed.notify_all();
        }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.race.lock().over = true;
        }
        self.leave();
    }
}

/// Runs the racers, each with its share, until one returns `Ok`, and says which that was.
/// One that does not fit or runs out of memory drops out, and the others go on.
pub(crate) fn race(budget: &Budget, racers: Vec<(u64, Racer)>) -> Result<usize, Stop> {
    let lanes = racers.iter().map(|&(share, _)| Lane { share, work: 0, waiting: 1 }).collect();
    let state = Mutex::new(State { free_seats: budget.threads, lanes, over: false });
    let race = &Race { state, seat_freed: Condvar::new() };
    let winner = &Mutex::new(Err(Stop::Misfit));
    std::thread::scope(|scope| {
        for (lane, (_, racer)) in racers.into_iter().enumerate() {
            let run = move || {
                if race.sit(race.lock(), lane).is_err() {
                    return;
                }
                let mut meter =
                    Meter::seated(budget, Some(Seat { race, lane, turn: 0, taken: true }));
                let result = racer(&mut meter);
                let mut winner = winner.lock().unwrap_or_else(PoisonError::into_inner);
                if winner.is_err() && result != Err(Stop::Misfit) {
                    *winner = result.map(|()| lane);
                }
                if matches!(result, Ok(()) | Err(Stop::Time)) {
                    race.lock().over = true;
                    race.seat_freed.notify_all();
                }
            };
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            if thread.spawn_scoped(scope, run).is_err() {
                race.lock().lanes[lane].waiting = 0;
                race.seat_freed.notify_all();
            }
        }
    });
    let winner = *winner.lock().unwrap_or_else(PoisonError::into_inner);
    winner.map_err(|why| budget.check().err().unwrap_or(why))
}
