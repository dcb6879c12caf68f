//! What a program may use, and what it did use.

use std::time::Duration;

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// Processor time, of all its threads and children.
    pub time: Duration,
    /// By the clock, for a program that waits.
    pub clock: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes on each of its outputs.
    pub output: u64,
}

impl Limits {
    pub const USUAL_OUTPUT: u64 = 16 << 20;

    /// The clock allows for a machine on which the program gets only a third of a core.
    pub fn new(time: Duration, memory: u64, output: u64) -> Self {
        let clock = time.saturating_mul(3).saturating_add(Duration::from_secs(2));
        Self { time, clock, memory, output }
    }

    /// Each thread reserves as much as the stack may take, so a huge one would keep threads from starting.
    pub(crate) fn stack(&self) -> u64 {
        self.memory.clamp(8 << 20, 2 << 30)
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub time: Duration,
    pub memory: u64,
}

impl Usage {
    pub fn raise_to(&mut self, other: Self) {
        *self = Self { time: self.time.max(other.time), memory: self.memory.max(other.memory) };
    }
}
