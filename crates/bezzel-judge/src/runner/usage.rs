//! A child's exit status with its peak memory. Neither the standard library nor rustix gives that.
#![allow(unsafe_code)]

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

const BYTES_PER_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// Reaps the child if it has ended. A child starts with our own peak, so one no higher tells nothing.
pub(super) fn try_wait(child: u32) -> io::Result<Option<(ExitStatus, Option<u64>)>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, so zeros are a value of it.
    let [mut theirs, mut ours]: [libc::rusage; 2] = unsafe { std::mem::zeroed() };
    // SAFETY: both calls only write to the locals that they are given.
    let (ended, _) = unsafe {
        (
            libc::wait4(child as libc::pid_t, &mut status, libc::WNOHANG, &mut theirs),
            libc::getrusage(libc::RUSAGE_SELF, &mut ours),
        )
    };
    match ended {
        0 => Ok(None),
        ..0 => Err(io::Error::last_os_error()),
        _ => {
            let peak = (theirs.ru_maxrss > ours.ru_maxrss)
                .then_some(theirs.ru_maxrss as u64 * BYTES_PER_UNIT);
            Ok(Some((ExitStatus::from_raw(status), peak)))
        }
    }
}
