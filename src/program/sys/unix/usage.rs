//! What a running process group is using, read from `/proc`. Without `/proc` it reads as nothing, and
//! time and memory are then known only once the program has ended.

use crate::program::sys::Usage;
use std::fs;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;

/// `skip_leader` leaves out a leader that is only the meter.
pub(super) fn of_group(leader: Pid, skip_leader: bool) -> Usage {
    if !super::IS_LINUX {
        return Usage::default();
    }
    let leader = leader.as_raw_nonzero().get().unsigned_abs();
    // Members are younger than their leader. Until the numbers wrap round, that spares reading the rest.
    let lowest = if newest_pid() >= Some(leader) { leader } else { 0 };
    let (mut usage, mut members) = (Usage::default(), Vec::new());
    for pid in numbers_in("/proc").filter(|&pid| pid >= lowest) {
        let Some(stat) = Stat::at(&format!("/proc/{pid}")).filter(|stat| stat.group == u64::from(leader))
        else {
            continue;
        };
        usage.is_runnable = usage.is_runnable || stat.is_runnable || has_runnable_thread(pid);
        if !(skip_leader && pid == leader) {
            usage.largest_kb = usage.largest_kb.max(stat.memory_kb);
            usage.cpu += stat.cpu;
            members.push(pid);
        }
    }
    // Shares take far longer to read, and one process needs none.
    usage.total_kb =
        if members.len() > 1 { members.into_iter().filter_map(share_kb).sum() } else { usage.largest_kb };
    usage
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
    group: u64,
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
            group: field(5)?,
            memory_kb: field(24)? * page_size() as u64 / 1024,
            cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            is_runnable: after_name[0] == "R",
        })
    }
}
