//! A child's exit status with what it used. Neither the standard library nor rustix gives that.
#![allow(unsafe_code)]

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use super::limits::Usage;

const BYTES_PER_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// The most that a running process has had resident. Only Linux tells.
pub(super) fn peak_so_far(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    line.split_whitespace().next()?.parse::<u64>().ok().map(|kib| kib << 10)
}

/// Reaps the child if it has ended.
pub(super) fn try_wait(child: u32) -> io::Result<Option<(ExitStatus, Usage)>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, so zeros are a value of it.
    let mut used: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: it only writes to the locals that it is given.
    match unsafe { libc::wait4(child as libc::pid_t, &mut status, libc::WNOHANG, &mut used) } {
        0 => Ok(None),
        ..0 => Err(io::Error::last_os_error()),
        _ => {
            let span = |time: libc::timeval| {
                Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
            };
            let (time, peak) = (span(used.ru_utime) + span(used.ru_stime), used.ru_maxrss as u64);
            let usage = Usage { time, memory: peak * BYTES_PER_UNIT };
            Ok(Some((ExitStatus::from_raw(status), usage)))
        }
    }
}
