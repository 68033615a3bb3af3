//! A running program in a process group of its own, which ends, children and all, when dropped.

use std::fmt;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::Limits;
use super::groups::Group;

/// How often a program that has not ended is checked against its limits.
pub(super) const TICK: Duration = Duration::from_millis(20);

/// How much of the end of stderr is kept.
const STDERR_KEPT: usize = 16 << 10;

/// Why a program stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Code(i32),
    Signal(i32),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Code(code) => write!(f, "exit code {code}"),
            Self::Signal(libc::SIGSEGV) => f.write_str("signal SIGSEGV, a bad memory access"),
            Self::Signal(libc::SIGABRT) => f.write_str("signal SIGABRT, an abort or a failed assertion"),
            Self::Signal(libc::SIGFPE) => f.write_str("signal SIGFPE, such as a division by zero"),
            Self::Signal(libc::SIGILL) => f.write_str("signal SIGILL, an illegal instruction"),
            Self::Signal(libc::SIGBUS) => f.write_str("signal SIGBUS, a bad memory access"),
            Self::Signal(libc::SIGKILL) => f.write_str("signal SIGKILL"),
            Self::Signal(signal) => write!(f, "signal {signal}"),
            Self::OutOfTime => f.write_str("over the time limit"),
            Self::OutOfMemory => f.write_str("over the memory limit"),
            Self::TooMuchOutput => f.write_str("over the output limit"),
        }
    }
}

/// What the kernel says of a process that has ended.
#[derive(Clone, Copy)]
pub(super) struct Ended {
    /// As `wait` encodes it.
    pub(super) status: i32,
    pub(super) peak_kb: u64,
}

impl Ended {
    pub(super) fn exit(self) -> Exit {
        let status = ExitStatus::from_raw(self.status);
        status.signal().map_or_else(|| Exit::Code(status.code().unwrap_or(-1)), Exit::Signal)
    }
}

pub(super) struct Process {
    pid: Pid,
    /// Becomes readable when the process ends. Only Linux has these.
    end_notice: Option<OwnedFd>,
    /// Stdout and stderr, while they are open.
    pipes: [Option<PipeReader>; 2],
    pub(super) stdout: Vec<u8>,
    pub(super) stderr: Vec<u8>,
    pub(super) stderr_total: usize,
    pub(super) has_ended: bool,
    /// Gone once the process has been reaped.
    group: Option<Group>,
}

impl Process {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);
        let child = command.stdout(stdout_end).stderr(stderr_end).process_group(0).spawn()?;
        let pid = Pid::from_child(&child);
        #[cfg(target_os = "linux")]
        let end_notice = rustix::process::pidfd_open(pid, rustix::process::PidfdFlags::empty()).ok();
        #[cfg(not(target_os = "linux"))]
        let end_notice = None;
        let pipes = [Some(stdout), Some(stderr)];
        Ok(Self {
            pid,
            end_notice,
            pipes,
            stdout: Vec::new(),
            stderr: Vec::new(),
            stderr_total: 0,
            has_ended: false,
            group: Some(Group::led_by(&child)),
        })
    }

    pub(super) fn id(&self) -> Pid {
        self.pid
    }

    /// Waits up to `timeout` for output or for the end, and takes in what there is. Says whether any
    /// output came.
    pub(super) fn pump(&mut self, mut timeout: Duration) -> io::Result<bool> {
        if self.end_notice.is_none() {
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            self.has_ended = rustix::process::waitid(WaitId::Pid(self.pid), options)?.is_some();
            timeout = timeout.min(Duration::from_millis(1));
        }
        let [stdout, stderr] = self.pipes.each_ref().map(|pipe| pipe.as_ref().map(AsFd::as_fd));
        let sources = [stdout, stderr, self.end_notice.as_ref().map(AsFd::as_fd)];
        let mut watched: Vec<PollFd<'_>> =
            sources.iter().flatten().map(|fd| PollFd::new(fd, PollFlags::IN)).collect();
        match poll(&mut watched, Timespec::try_from(timeout).ok().as_ref()) {
            Err(rustix::io::Errno::INTR) => return Ok(false),
            result => result?,
        };
        let mut events = watched.iter().map(PollFd::revents);
        let events = sources.map(|source| source.and_then(|_| events.next()).unwrap_or(PollFlags::empty()));

        self.has_ended |= !events[2].is_empty();
        let had_stdout = take_in(&mut self.pipes[0], events[0], &mut self.stdout)? > 0;
        let from_stderr = take_in(&mut self.pipes[1], events[1], &mut self.stderr)?;
        self.stderr_total += from_stderr;
        self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_KEPT));
        Ok(had_stdout || from_stderr > 0)
    }

    /// Ends the whole group, and tells how its leader ended.
    pub(super) fn finish(&mut self) -> io::Result<Ended> {
        // The leader is not reaped until now, so its number cannot have gone to another process.
        let _ = rustix::process::kill_process_group(self.pid, Signal::KILL);
        let _ = rustix::process::kill_process(self.pid, Signal::KILL);
        self.group = None;
        let ending = reap(self.pid)?;
        // The bound is for a writer that left the group.
        for _ in 0..1024 {
            if self.pipes.iter().all(Option::is_none) || !self.pump(Duration::ZERO).unwrap_or(false) {
                break;
            }
        }
        Ok(ending)
    }

    /// Ends the whole group, unless that has been done.
    pub(super) fn stop(&mut self) {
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
    bytes.resize(start + start.clamp(256, 64 << 10), 0);
    let count = if events.contains(PollFlags::IN) { reader.read(&mut bytes[start..])? } else { 0 };
    bytes.truncate(start + count);
    if count == 0 {
        *pipe = None;
    }
    Ok(count)
}

/// Sets our own soft limits for children to inherit. Setting them in the child would rule out
/// `posix_spawn`, which is much the fastest way to start one. The first program's limits hold for all, so
/// a solution must be prepared before its generator and reference.
pub(super) fn pass_on_limits(limits: Limits) {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        for (resource, wanted) in [(Resource::Stack, limits.stack_kb() << 10), (Resource::Core, 0)] {
            let maximum = rustix::process::getrlimit(resource).maximum;
            let _ = rustix::process::setrlimit(
                resource,
                Rlimit { current: Some(wanted.min(maximum.unwrap_or(wanted))), maximum },
            );
        }
    });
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
    Ok(Ended { status, peak_kb: u64::try_from(usage.ru_maxrss).unwrap_or(0) / units_a_kb })
}
