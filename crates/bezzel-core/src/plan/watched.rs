//! Keeps the promise to stop promptly, even while a large model is being built.
//!
//! One pass over such a model takes longer than a user should wait, and the outside solver has long
//! steps too. So the work gets a thread of its own, which is left to wind down if it is late.

use std::ops::ControlFlow;
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use bezzel_solve::{Budget, Stop};

/// Every pass over a model of up to this size is short.
pub(super) const PROMPT_SIZE: u64 = 200_000;
const POLL: Duration = Duration::from_millis(20);
/// How long stopped work is awaited.
const GRACE: Duration = Duration::from_millis(120);
const QUEUE: usize = 256;

/// Sends news to the waiting thread. It fails once nobody listens.
pub(super) type Tell<'a, News> = &'a (dyn Fn(News) -> Result<(), Stop> + Sync);

/// The result of `work`, whose news goes to `listen`; `None` if it was late, or `listen` had enough.
pub(super) fn run<T: Send + 'static, News: Send + 'static>(
    budget: &Budget,
    work: impl FnOnce(Tell<News>) -> T + Send + 'static,
    mut listen: impl FnMut(News) -> ControlFlow<()>,
) -> Option<T> {
    let (sender, receiver) = sync_channel(QUEUE);
    let worker = std::thread::spawn(move || work(&|news| sender.send(news).or(Err(Stop::Yield))));
    let mut stopped_at = None;
    while stopped_at.is_none_or(|then: Instant| then.elapsed() < GRACE) {
        match receiver.recv_timeout(POLL) {
            Ok(news) => listen(news).continue_value()?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Some(
                    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
        }
        stopped_at = stopped_at.or_else(|| budget.check().is_err().then(Instant::now));
    }
    None
}
