//! Ctrl-C, and the progress of long work on a terminal.

use std::io::IsTerminal;
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use bezzel_core::{Control, Progress};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use signal_hook::low_level;

use crate::failure::Exit;

/// `timeout` and others send one signal twice: to the process, and to its group.
const ECHO: Duration = Duration::from_millis(600);

const QUIET_START: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(100);
const BAR_STEPS: f64 = 10_000.0;

/// Ctrl-C or a termination signal stops the work, which then reports; a later one ends the program.
/// A hang-up is left alone, so that `nohup` works.
#[allow(unsafe_code, reason = "a handler of our own needs no thread, which may not be had")]
pub fn stop_on_signal(control: &Control) {
    static INSTALLED: Once = Once::new();
    /// Milliseconds from the start to the first signal.
    static FIRST: AtomicU64 = AtomicU64::new(u64::MAX);
    INSTALLED.call_once(|| {
        let (control, start) = (control.clone(), Instant::now());
        let handler = move || {
            control.cancel();
            let now = start.elapsed().as_millis() as u64;
            if now.saturating_sub(FIRST.fetch_min(now, Relaxed)) > ECHO.as_millis() as u64 {
                low_level::exit(Exit::STOPPED.0.into());
            }
        };
        // A file past `ulimit -f` is then a failed write, which is reported and cleared away.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(libc::SIGXFSZ, std::sync::Arc::default());
        // The console's own events, which include Ctrl-Break. Without a handler they still end the program.
        #[cfg(windows)]
        let _ = ctrlc::set_handler(handler);
        #[cfg(unix)]
        for signal in heeded([libc::SIGINT, libc::SIGTERM]) {
            // SAFETY: atomics, `clock_gettime` and `_exit` are all async-signal-safe.
            // Without a handler, the signal still ends the program.
            let _ = unsafe { low_level::register(signal, handler.clone()) };
        }
    });
}

/// For work that must clear up when its terminal is closed. On Windows the system ends a job's programs itself.
#[cfg(not(unix))]
pub fn stop_on_hangup(_: &Control) {}

/// For work that must clear up when its terminal is closed. Under `nohup` it goes on.
#[cfg(unix)]
#[allow(unsafe_code, reason = "a handler of our own needs no thread, which may not be had")]
pub fn stop_on_hangup(control: &Control) {
    for signal in heeded([libc::SIGHUP, libc::SIGQUIT]) {
        let control = control.clone();
        // SAFETY: the handler only sets an atomic.
        let _ = unsafe { low_level::register(signal, move || control.cancel()) };
    }
}

/// Leaves out those that the parent has us ignore, as `nohup` does and a shell does for a job in the background.
#[cfg(unix)]
#[allow(unsafe_code, reason = "signal-hook can't tell whether a signal is ignored")]
fn heeded(signals: [libc::c_int; 2]) -> impl Iterator<Item = libc::c_int> {
    signals.into_iter().filter(|&signal| {
        // SAFETY: zeros are a `sigaction`, which the call only fills in.
        unsafe {
            let mut before: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut before);
            before.sa_sigaction != libc::SIG_IGN
        }
    })
}

/// Runs `work`, and shows on a terminal how far it has come.
pub fn with_progress<T>(control: &Control, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }

    let (working, done) = channel::<()>();
    std::thread::scope(|scope| {
        // Without the thread there is only nothing to see.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            let (start, mut pause, mut bar, mut pace) =
                (Instant::now(), QUIET_START, None, Pace::default());
            while done.recv_timeout(std::mem::replace(&mut pause, REFRESH))
                == Err(RecvTimeoutError::Timeout)
            {
                let (progress, elapsed) = (control.progress(), start.elapsed());
                let left = pace.time_left(progress.fraction, elapsed);
                draw(
                    bar.get_or_insert_with(|| ProgressBar::new(BAR_STEPS as u64)),
                    progress,
                    elapsed,
                    left,
                );
            }
            if let Some(bar) = bar {
                bar.finish_and_clear();
            }
        });
        let _working = working;
        work()
    })
}

/// The part that was done when the work was first seen, and when that was. Work from a checkpoint does not
/// begin at nothing, and a search begins again for each size.
#[derive(Default)]
struct Pace {
    first: Option<(f64, Duration)>,
    last: f64,
}

impl Pace {
    fn time_left(&mut self, done: Option<f64>, now: Duration) -> Option<Duration> {
        let before = std::mem::replace(&mut self.last, done.unwrap_or(0.0));
        self.first.take_if(|_| self.last < before / 2.0);
        let (at_first, then) = *self.first.get_or_insert((done?, now));
        let seconds =
            (now - then).as_secs_f64() * (1.0 - self.last).max(0.0) / (self.last - at_first);
        Duration::try_from_secs_f64(seconds).ok()
    }
}

fn draw(bar: &ProgressBar, progress: Progress, elapsed: Duration, left: Option<Duration>) {
    let bounds = match progress.bounds {
        (Some(lower), Some(upper)) if lower == upper => Some(format!("the optimum is {lower}")),
        (Some(lower), Some(upper)) => Some(format!("the optimum is from {lower} to {upper}")),
        (Some(lower), None) => Some(format!("the optimum is at least {lower}")),
        _ => None,
    };
    let news: Vec<_> = bounds
        .into_iter()
        .chain(left.map(|left| format!("about {} left", HumanDuration(left))))
        .collect();
    let done = progress.fraction.filter(|&done| done > 0.0);
    let template =
        if done.is_some() { "{bar:20} {percent}%  {wide_msg}" } else { "{spinner} {wide_msg}" };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    bar.set_position((done.unwrap_or(0.0) * BAR_STEPS) as u64);
    let news = if news.is_empty() { "working".into() } else { news.join(", ") };
    bar.set_message(format!("{:.1} s  {news}  (Ctrl-C stops)", elapsed.as_secs_f64()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_only_what_this_run_has_done() {
        let mut pace = Pace::default();
        let mut left = |done, now| {
            pace.time_left(Some(done), Duration::from_secs(now)).map(|left| left.as_secs())
        };
        assert_eq!([left(0.5, 1), left(0.75, 11)], [None, Some(10)]);
        assert_eq!([left(0.0, 12), left(0.25, 22)], [None, Some(30)]);
    }
}
