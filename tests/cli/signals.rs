//! Stopping a command that is under way.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Desk, Ran, wait_until};

/// Starts a command, and interrupts it once it `is_under_way`.
pub(crate) fn interrupted(desk: &Desk, line: &str, is_under_way: impl Fn(u32) -> bool) -> Ran {
    signalled(desk, line, Signal::INT, is_under_way)
}

pub(crate) fn signalled(desk: &Desk, line: &str, signal: Signal, is_under_way: impl Fn(u32) -> bool) -> Ran {
    let child = desk
        .command(line, &[])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until(|| is_under_way(child.id()));
    kill_process(Pid::from_child(&child), signal).unwrap();
    child.wait_with_output().unwrap().into()
}

/// The processor time that a process has used, in hundredths of a second.
#[cfg(target_os = "linux")]
pub(crate) fn ticks(pid: u32) -> u32 {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    stat.split(' ').nth(13).unwrap().parse().unwrap()
}

#[cfg(target_os = "linux")]
pub(crate) fn is_busy(pid: u32) -> bool {
    ticks(pid) > 33
}
