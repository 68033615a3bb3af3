//! A running program in a process group of its own, which ends, children and all, when dropped.

use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions};

use super::groups::ProcessGroup;
use super::{Spawned, spawn, usage};
use crate::program::sys::{Exit, Launch, Output, Usage};

/// The longest wait where nothing gives notice of a process's end.
const BLIND_WAIT: Duration = Duration::from_millis(1);

/// What the kernel says of a process that has ended.
#[derive(Clone, Copy)]
pub(crate) struct Ended {
    /// As `wait` encodes it.
    pub(super) status: i32,
    pub(crate) peak_kb: u64,
    /// Of all its threads, and the children that it waited for.
    pub(crate) cpu: Duration,
}

impl Ended {
    pub(crate) fn exit(self) -> Exit {
        let status = ExitStatus::from_raw(self.status);
        status.signal().map_or_else(|| Exit::Code(status.code().unwrap_or(-1)), Exit::Signal)
    }
}

pub(crate) struct Process {
    leader: Spawned,
    /// Becomes readable when the process ends. Only Linux has these.
    end_notice: Option<OwnedFd>,
    /// Stdout and stderr, while they are open.
    pipes: [Option<PipeReader>; 2],
    pub(crate) output: Output,
    pub(crate) has_ended: bool,
    /// Gone once the process has been reaped.
    group: Option<ProcessGroup>,
}

impl Process {
    pub(crate) fn start(mut launch: Launch<'_>) -> io::Result<Self> {
        let (its_ends, pipes) = Output::pipes(launch.stdout.take())?;
        let leader = spawn(launch, its_ends)?;
        let pid = leader.pid;
        #[cfg(target_os = "linux")]
        let end_notice = rustix::process::pidfd_open(pid, rustix::process::PidfdFlags::empty())
            .ok()
            .filter(|_| super::IS_LINUX);
        #[cfg(not(target_os = "linux"))]
        let end_notice = None;
        Ok(Self {
            leader,
            end_notice,
            pipes,
            output: Output::default(),
            has_ended: false,
            group: Some(ProcessGroup::led_by(pid)),
        })
    }

    /// What its group is using. `skip_leader` leaves out a leader that is only the meter.
    pub(crate) fn usage(&self, skip_leader: bool) -> Usage {
        usage::of_group(self.leader.pid, skip_leader)
    }

    /// Whether its group has more processes than this. A crowd is also made to give way to us.
    pub(crate) fn has_more_processes_than(&self, most: usize) -> bool {
        usage::count_processes(self.leader.pid, most + 1) > most
    }

    /// What its group holds open on the disk of `folder`, under no name.
    pub(crate) fn bytes_in_deleted_files(&self, folder: &Path) -> u64 {
        usage::bytes_in_deleted_files(self.leader.pid, folder)
    }

    /// The part of its CPU time that went on confining it, before its program began.
    pub(crate) fn confining_time(&self) -> Duration {
        self.leader.confining_time
    }

    /// Waits up to `timeout` for output or for the end, and takes in what there is. Says whether any
    /// output came.
    pub(crate) fn pump(&mut self, mut timeout: Duration) -> io::Result<bool> {
        if self.end_notice.is_none() && !self.has_ended {
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            self.has_ended = rustix::process::waitid(WaitId::Pid(self.leader.pid), options)?.is_some();
            timeout = if self.has_ended { Duration::ZERO } else { timeout.min(BLIND_WAIT) };
        }
        let sources = self.sources();
        let mut watched: Vec<PollFd<'_>> =
            sources.iter().flatten().map(|fd| PollFd::new(fd, PollFlags::IN)).collect();
        match poll(&mut watched, Timespec::try_from(timeout).ok().as_ref()) {
            Err(rustix::io::Errno::INTR) => return Ok(false),
            result => result?,
        };
        let mut events = watched.iter().map(PollFd::revents);
        let events = sources.map(|source| source.and_then(|_| events.next()).unwrap_or(PollFlags::empty()));

        self.has_ended |= !events[2].is_empty();
        let from_stdout = take_in(&mut self.pipes[0], events[0], &mut self.output.stdout)?;
        let from_stderr = take_in(&mut self.pipes[1], events[1], &mut self.output.stderr)?;
        self.output.note(from_stdout, from_stderr);
        Ok(from_stdout + from_stderr > 0)
    }

    /// Stdout, stderr and the notice of its end.
    fn sources(&self) -> [Option<BorrowedFd<'_>>; 3] {
        let [stdout, stderr] = self.pipes.each_ref().map(|pipe| pipe.as_ref().map(AsFd::as_fd));
        [stdout, stderr, self.end_notice.as_ref().map(AsFd::as_fd)]
    }

    /// Waits up to `timeout` until one of `processes` has something to [`pump`](Self::pump), or one of
    /// `pipes` has room.
    pub(crate) fn wait_for_any(
        processes: &[&Self],
        pipes: &[&PipeWriter],
        mut timeout: Duration,
    ) -> io::Result<()> {
        if processes.iter().any(|process| process.end_notice.is_none()) {
            timeout = timeout.min(BLIND_WAIT);
        }
        let sources = processes.iter().flat_map(|process| process.sources()).flatten();
        let mut watched: Vec<PollFd<'_>> =
            sources.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
        watched.extend(pipes.iter().map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
        match poll(&mut watched, Timespec::try_from(timeout).ok().as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    /// Ends the whole group, and tells how its leader ended.
    pub(crate) fn finish(&mut self) -> io::Result<Ended> {
        // The leader is not reaped until now, so its number cannot have gone to another process.
        let _ = rustix::process::kill_process_group(self.leader.pid, Signal::KILL);
        let _ = rustix::process::kill_process(self.leader.pid, Signal::KILL);
        self.group = None;
        let ending = reap(self.leader.pid)?;
        self.has_ended = true;
        // The bound is for a writer that left the group.
        for _ in 0..1024 {
            if self.pipes.iter().all(Option::is_none) || !self.pump(Duration::ZERO).unwrap_or(false) {
                break;
            }
        }
        Ok(ending)
    }

    /// Ends the whole group, unless that has been done.
    pub(crate) fn stop(&mut self) {
        if self.group.is_some() {
            let _ = self.finish();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Reads once if `events` say that it will not block, and closes the pipe at its end.
fn take_in(pipe: &mut Option<PipeReader>, events: PollFlags, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let Some(reader) = pipe.as_mut().filter(|_| !events.is_empty()) else { return Ok(0) };
    // Most programs say little, so the buffer starts small and grows with what they have said.
    let start = bytes.len();
    bytes.resize(start + start.clamp(4096, 64 << 10), 0);
    let count = if events.contains(PollFlags::IN) { reader.read(&mut bytes[start..])? } else { 0 };
    bytes.truncate(start + count);
    if count == 0 {
        *pipe = None;
    }
    Ok(count)
}

/// Waits for a child to end.
#[expect(unsafe_code, reason = "neither std nor rustix returns a child's resource usage")]
pub(super) fn reap(pid: Pid) -> io::Result<Ended> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is a valid value.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals of the types that `wait4` writes.
    while unsafe { libc::wait4(pid.as_raw_nonzero().get(), &raw mut status, 0, &raw mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let units_a_kb = if cfg!(target_os = "macos") { 1024 } else { 1 };
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    Ok(Ended {
        status,
        cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
        peak_kb: u64::try_from(usage.ru_maxrss).unwrap_or(0) / units_a_kb,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_output_is_lost_where_nothing_gives_notice_of_the_end() {
        let mut command = std::process::Command::new("head");
        command.args(["-c", "12000", "/dev/zero"]);
        let mut process = Process::start(Launch::new(command, io::pipe().unwrap().0, 8 << 10)).unwrap();
        process.end_notice = None;
        rustix::process::waitid(
            WaitId::Pid(process.leader.pid),
            WaitIdOptions::EXITED | WaitIdOptions::NOWAIT,
        )
        .unwrap();
        process.pump(Duration::ZERO).unwrap();
        assert!(process.has_ended);
        process.finish().unwrap();
        assert_eq!(process.output.stdout.len(), 12000);
    }
}
