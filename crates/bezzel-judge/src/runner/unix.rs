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
        if may_be_ours {
            used.memory = self.seen.unwrap_or(0);
        }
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

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::process::Stdio;

    use super::*;

    #[test]
    fn a_program_that_ends_unseen_is_not_charged_with_our_memory() {
        let ours = std::hint::black_box(vec![1u8; 64 << 20]);
        let mut processes = Processes::new();
        let mut command = Command::new("true");
        let mut child = processes.start(command.stdout(Stdio::piped()), 8 << 20).unwrap();
        // Its output closes only after its memory has gone.
        io::read_to_string(child.stdout.take().unwrap()).unwrap();
        let used = loop {
            if let (Some(_), used) = processes.look(&mut child).unwrap() {
                break used;
            }
        };
        assert!(used.memory < ours.len() as u64 / 2, "{} bytes", used.memory);
    }
}
