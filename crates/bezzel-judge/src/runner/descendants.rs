//! The processes that a contestant's program has started, wherever they have gone.

use std::collections::BTreeSet;
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, wait};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::limits::Usage;

pub(super) struct Descendants {
    system: Option<System>,
    /// Children that we had before, as after a shell's `exec`. They are not ours to end.
    strangers: BTreeSet<sysinfo::Pid>,
}

fn pid(number: u32) -> Option<Pid> {
    Pid::from_raw(number as i32)
}

impl Descendants {
    pub fn adopt() -> Self {
        // Orphans then become our children, even those that left their process group.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        let mut descendants = Self { system: System::new().ok(), strangers: BTreeSet::new() };
        descendants.strangers = descendants.members().into_iter().map(|member| member.0).collect();
        descendants
    }

    fn members(&mut self) -> Vec<(sysinfo::Pid, Usage)> {
        let Some(system) = &mut self.system else { return Vec::new() };
        system.refresh_processes_specifics(
            ProcessesToUpdate::All,
            true,
            ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu(),
        );
        let (us, all) = (sysinfo::Pid::from_u32(std::process::id()), system.processes());
        let is_ours = |id: sysinfo::Pid| {
            let ancestry =
                std::iter::successors(Some(id), |id| all.get(id)?.parent()).take(all.len());
            id != us && ancestry.take_while(|id| !self.strangers.contains(id)).any(|id| id == us)
        };
        all.iter()
            .filter(|entry| is_ours(*entry.0))
            .map(|(&id, process)| {
                let time = Duration::from_millis(process.accumulated_cpu_time());
                (id, Usage { time, memory: process.memory() })
            })
            .collect()
    }

    /// Of those that are there now.
    pub fn usage(&mut self) -> Usage {
        self.members().iter().fold(Usage::default(), |sum, (_, own)| Usage {
            time: sum.time + own.time,
            memory: sum.memory + own.memory,
        })
    }

    /// Kills and reaps them all. One that is already gone is no error.
    pub fn end(&mut self, leader: u32) {
        let _ = pid(leader).map(|leader| kill_process_group(leader, Signal::KILL));
        loop {
            match wait(WaitOptions::NOHANG) {
                Ok(Some(_)) => continue,
                Ok(None) => {}
                Err(_) => return,
            }
            let members = self.members().into_iter().filter_map(|member| pid(member.0.as_u32()));
            if members.filter(|&member| kill_process(member, Signal::KILL).is_ok()).count() == 0 {
                return;
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}
