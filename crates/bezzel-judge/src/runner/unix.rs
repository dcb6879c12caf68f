//! A program and its children on Unix, as a process group.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::descendants::Descendants;
use super::limits::Usage;
use super::usage;

/// Finding the children means reading all of the system's processes.
const CHILDREN_INTERVAL: Duration = Duration::from_millis(20);

pub(super) struct Processes {
    descendants: Descendants,
    next_look: Instant,
    /// The program's own peak when it was last seen running.
    seen: Option<u64>,
}

impl Processes {
    pub fn new() -> Self {
        Self { descendants: Descendants::adopt(), next_look: Instant::now(), seen: None }
    }

    #[allow(unsafe_code, reason = "only the child itself can ask to die with its parent")]
    pub fn start(&mut self, command: &mut Command, stack: u64) -> io::Result<Child> {
        let maximum = getrlimit(Resource::Stack).maximum;
        let current = Some(stack.min(maximum.unwrap_or(u64::MAX)));
        let prepare = move || {
            // Where these are refused, the program still runs as it would in a shell.
            let _ = setrlimit(Resource::Stack, Rlimit { current, maximum });
            #[cfg(target_os = "linux")]
            let _ = rustix::process::set_parent_process_death_signal(Some(
                rustix::process::Signal::KILL,
            ));
            Ok(())
        };
        // SAFETY: between the fork and the exec it makes only plain system calls.
        let child = unsafe { command.process_group(0).pre_exec(prepare) }.spawn();
        (self.next_look, self.seen) = (Instant::now() + CHILDREN_INTERVAL, None);
        child
    }

    /// How the program ended, if it has, and the least that it is known to have used.
    pub fn look(&mut self, child: &mut Child) -> io::Result<(Option<ExitStatus>, Usage)> {
        self.seen = usage::peak_so_far(child.id()).or(self.seen);
        let (status, used) = usage::try_wait(child.id())?.unzip();
        let mut used = used.unwrap_or_default();
        // On Linux a child starts with a copy of our memory, so a peak that is no higher may be ours.
        let may_be_ours =
            status.is_none() || Some(used.memory) <= usage::peak_so_far(std::process::id());
        used.memory = self.seen.filter(|_| may_be_ours).unwrap_or(used.memory);
        if status.is_none() && Instant::now() > self.next_look {
            used.raise_to(self.descendants.usage());
            self.next_look = Instant::now() + CHILDREN_INTERVAL;
        }
        Ok((status, used))
    }

    pub fn end(&mut self, child: &mut Child) {
        self.descendants.end(child.id());
    }
}
