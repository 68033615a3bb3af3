//! What a running process group is using, read from `/proc`. Without `/proc` it reads as nothing, and
//! memory is then judged only once the program has ended.

use std::fs;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub(crate) memory_kb: u64,
    pub(crate) times: Times,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Times {
    /// On a core, summed over the threads and children, ended ones too.
    pub(crate) running: Duration,
    /// The longest that any thread has waited for a core. A busy machine is not the program's fault.
    pub(crate) queued: Duration,
}

/// `skip_leader` leaves out a leader that is only the meter.
pub(super) fn of_group(leader: Pid, skip_leader: bool) -> Usage {
    let leader = leader.as_raw_nonzero().get().unsigned_abs();
    let entries = |folder: &str| fs::read_dir(folder).into_iter().flatten().flatten();
    let pids = entries("/proc").filter_map(|entry| entry.file_name().to_str()?.parse::<u32>().ok());
    // Members are younger than their leader. Until the numbers wrap round, that spares reading the rest.
    let lowest = if newest_pid() >= Some(leader) { leader } else { 0 };
    let mut usage = Usage::default();
    for pid in pids.filter(|&pid| pid >= lowest && !(skip_leader && pid == leader)) {
        let Some(stat) = Stat::of(pid).filter(|stat| stat.group == u64::from(leader)) else { continue };
        usage.memory_kb += stat.memory_kb;
        usage.times.running += stat.running;
        for thread in entries(&format!("/proc/{pid}/task")) {
            let stats = fs::read_to_string(thread.path().join("schedstat")).unwrap_or_default();
            let queued = stats.split(' ').nth(1).and_then(|nanos| nanos.parse().ok()).unwrap_or(0);
            usage.times.queued = usage.times.queued.max(Duration::from_nanos(queued));
        }
    }
    usage
}

fn newest_pid() -> Option<u32> {
    fs::read_to_string("/proc/loadavg").ok()?.split_whitespace().last()?.parse().ok()
}

struct Stat {
    group: u64,
    memory_kb: u64,
    running: Duration,
}

impl Stat {
    fn of(pid: u32) -> Option<Self> {
        let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The name may itself hold spaces and brackets. Fields are numbered as in proc_pid_stat(5).
        let after_name: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| after_name.get(number - 3)?.parse::<u64>().ok();
        let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
        Some(Self {
            group: field(5)?,
            memory_kb: field(24)? * page_size() as u64 / 1024,
            running: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
        })
    }
}
