//! What a running process group is using, read from `/proc`. Without `/proc` it reads as nothing, and
//! time and memory are then known only once the program has ended.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, setpriority_pgrp};

use crate::program::sys::Usage;

/// A group of so many processes is given the lowest priority. A fork bomb would otherwise leave us no core to end it on.
const CROWD: usize = 16;
const LOWEST_PRIORITY: i32 = 19;

/// `skip_leader` leaves out a leader that is only the meter.
pub(super) fn of_group(leader: Pid, skip_leader: bool) -> Usage {
    if !super::IS_LINUX {
        return Usage::default();
    }
    let pids: Vec<u32> = members_of(leader).collect();
    of_processes(&pids, skip_leader.then_some(number_of(leader)))
}

/// Counts a group's processes up to `most`, which takes far less time than measuring them.
pub(super) fn count_processes(leader: Pid, most: usize) -> usize {
    let mut members = members_of(leader).take(most);
    let first = members.by_ref().take(CROWD).count();
    if first == CROWD {
        // They may all have ended meanwhile.
        let _ = setpriority_pgrp(Some(leader), LOWEST_PRIORITY);
    }
    first + members.count()
}

fn of_processes(pids: &[u32], meter: Option<u32>) -> Usage {
    let (mut usage, mut counted) = (Usage::default(), Vec::new());
    for &pid in pids {
        let Some(stat) = Stat::at(&format!("/proc/{pid}")) else { continue };
        usage.is_runnable = usage.is_runnable || stat.is_runnable || has_runnable_thread(pid);
        if Some(pid) != meter {
            usage.largest_kb = usage.largest_kb.max(stat.memory_kb);
            usage.cpu += stat.cpu;
            usage.tasks += stat.threads;
            counted.push(pid);
        }
    }
    // Shares take far longer to read, and one process needs none.
    usage.total_kb =
        if counted.len() > 1 { counted.into_iter().filter_map(share_kb).sum() } else { usage.largest_kb };
    usage
}

pub(super) fn bytes_in_deleted_files(leader: Pid, folder: &Path) -> u64 {
    let disk = folder.metadata().map(|folder| folder.dev()).ok();
    let descriptors = members_of(leader).flat_map(|pid| fs::read_dir(format!("/proc/{pid}/fd"))).flatten();
    let files = descriptors.filter_map(|descriptor| descriptor.ok()?.path().metadata().ok());
    let deleted = files.filter(|file| file.nlink() == 0 && Some(file.dev()) == disk);
    let sizes: HashMap<u64, u64> = deleted.map(|file| (file.ino(), file.len())).collect();
    sizes.values().sum()
}

fn members_of(leader: Pid) -> impl Iterator<Item = u32> {
    // Members are younger than their leader. Until the numbers wrap round, that spares asking about the rest.
    let lowest = if newest_pid() >= Some(number_of(leader)) { number_of(leader) } else { 0 };
    numbers_in("/proc").filter(move |&pid| pid >= lowest && group_of(pid) == leader.as_raw_nonzero().get())
}

#[expect(unsafe_code, reason = "rustix takes every group to be above 0, which a kernel thread's is not")]
fn group_of(pid: u32) -> i32 {
    // SAFETY: it takes and gives only integers.
    unsafe { libc::getpgid(pid.cast_signed()) }
}

fn number_of(pid: Pid) -> u32 {
    pid.as_raw_nonzero().get().unsigned_abs()
}

/// The entries of a folder whose names are numbers.
fn numbers_in(folder: &str) -> impl Iterator<Item = u32> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

fn newest_pid() -> Option<u32> {
    fs::read_to_string("/proc/loadavg").ok()?.split_whitespace().last()?.parse().ok()
}

fn has_runnable_thread(pid: u32) -> bool {
    let threads = format!("/proc/{pid}/task");
    numbers_in(&threads)
        .any(|thread| Stat::at(&format!("{threads}/{thread}")).is_some_and(|stat| stat.is_runnable))
}

/// A process's memory, with each page divided among all that share it.
fn share_kb(pid: u32) -> Option<u64> {
    let maps = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    maps.lines().find_map(|line| line.strip_prefix("Pss:"))?.split_whitespace().next()?.parse().ok()
}

struct Stat {
    threads: usize,
    memory_kb: u64,
    cpu: Duration,
    is_runnable: bool,
}

impl Stat {
    fn at(folder: &str) -> Option<Self> {
        let stat = fs::read(format!("{folder}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The name may itself hold spaces and brackets. Fields are numbered as in proc_pid_stat(5).
        let after_name: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| after_name.get(number - 3)?.parse::<u64>().ok();
        let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
        Some(Self {
            threads: field(20)? as usize,
            memory_kb: field(24)? * page_size() as u64 / 1024,
            cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            is_runnable: after_name[0] == "R",
        })
    }
}
