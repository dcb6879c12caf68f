//! Keeps the promise to stop promptly, even while a large model is being built.
//!
//! One pass over such a model takes longer than a user should wait, and the outside solver has long
//! steps too. So the work gets a thread of its own, which is left to wind down if it is late.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use bezzel_solve::Budget;

/// Every pass over a model of up to this size is short.
pub(super) const PROMPT_SIZE: u64 = 1_000_000;
const POLL: Duration = Duration::from_millis(20);
/// The polls for which stopped work is awaited.
const GRACE: usize = 8;

/// The result, unless the work was stopped and is late; and the last thing that it sent ahead.
pub(super) fn run<T: Send + 'static, Early: Send + 'static>(
    budget: &Budget,
    work: impl FnOnce(&dyn Fn(Early)) -> T + Send + 'static,
) -> (Option<T>, Option<Early>) {
    let ((send, results), (send_early, earlies)) = (channel(), channel());
    let worker =
        std::thread::spawn(move || drop(send.send(work(&|early| drop(send_early.send(early))))));
    let mut late = 0;
    let result = loop {
        match results.recv_timeout(POLL) {
            Ok(result) => break Some(result),
            Err(RecvTimeoutError::Timeout) if late < GRACE => {
                late += usize::from(budget.check().is_err())
            }
            Err(RecvTimeoutError::Timeout) => break None,
            Err(RecvTimeoutError::Disconnected) => {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                break None;
            }
        }
    };
    (result, earlies.try_iter().last())
}
