//! Starts a process as `posix_spawn` does, with steps of our own before the exec.
//!
//! `Command` can take such steps only after a full fork, which costs more the more memory we hold, and charges that to
//! the program. Here the child borrows our memory until its exec, while our thread waits.

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, OsString, c_char, c_int, c_long, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::process::Command;
use std::ptr::{null, null_mut};
use std::time::Duration;

use rustix::process::{Pid, WaitOptions, chdir, waitpid};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};
use rustix::time::{ClockId, clock_gettime};

use super::confine::Entry;
use super::lifeline::Lifeline;
use super::seccomp::GROUP_KEY;
use super::starter::under_filter;
use crate::program::sys::unix::limits::set_stack;
use crate::program::sys::{Confined, Launch};

/// For the child's few frames, and for `execvpe`, which copies a path and the list of arguments there.
const STACK_BYTES: usize = 64 << 10;

/// A process that leads a group of its own, which is killed when this is dropped.
pub(in crate::program::sys::unix) struct Spawned {
    pub(in crate::program::sys::unix) pid: Pid,
    /// The CPU time that it spent on entering the sandbox, which is not its program's.
    pub(in crate::program::sys::unix) confining_time: Duration,
    _lifeline: Lifeline,
}

/// All that the child needs to know.
struct Plan {
    arguments: Vec<CString>,
    environment: Vec<CString>,
    folder: Option<CString>,
    streams: [OwnedFd; 3],
    /// The launch keeps these open.
    inherited: Vec<RawFd>,
    stack_kb: u64,
    entry: Option<Entry>,
    /// The call by which it comes to lead a group.
    leading_call: c_long,
    group_key: c_int,
    lifeline: Lifeline,
}

/// The child's state. It may not allocate, lock or panic, as our other threads run on in the same memory.
struct Child<'a> {
    plan: &'a Plan,
    /// Each list ends with a null.
    arguments: Vec<*const c_char>,
    environment: Vec<*const c_char>,

    // What it leaves for us
    confining_time: Duration,
    error: Option<io::Error>,
}

pub(in crate::program::sys::unix) fn spawn(
    launch: Launch<'_>,
    [stdout, stderr]: [OwnedFd; 2],
) -> io::Result<Spawned> {
    let Launch { command, stdin, stack_kb, shared_files, confined, .. } = launch;
    let mut plan = Plan {
        arguments: c_strings([command.get_program()].into_iter().chain(command.get_args()))?,
        environment: c_strings(environment_of(&command))?,
        folder: c_strings(command.get_current_dir())?.pop(),
        streams: [stdin, stdout, stderr],
        inherited: shared_files.iter().map(|shared| shared.file.as_raw_fd()).collect(),
        stack_kb,
        entry: None,
        // Where the scheduler shares the cores among sessions, a fork bomb in its own then counts as one process.
        leading_call: if confined.is_some() { libc::SYS_setsid } else { libc::SYS_setpgid },
        group_key: *GROUP_KEY,
        lifeline: Lifeline::new()?,
    };
    match confined {
        None => start(plan),
        Some(Confined::Itself(ruleset)) => {
            plan.entry = Some(ruleset.entry);
            under_filter(ruleset.entry.has_local_sockets, || start(plan))
        }
        Some(Confined::ItsChild(ruleset)) => {
            plan.inherited.push(ruleset.entry.rules);
            start(plan)
        }
    }
}

fn start(plan: Plan) -> io::Result<Spawned> {
    let (arguments, environment) = (pointers_to(&plan.arguments), pointers_to(&plan.environment));
    let mut child =
        Child { plan: &plan, arguments, environment, confining_time: Duration::ZERO, error: None };
    let pid = vfork(&mut child)?;
    let Child { confining_time, error, .. } = child;
    if let Some(error) = error {
        waitpid(Some(pid), WaitOptions::empty())?;
        return Err(error);
    }
    Ok(Spawned { pid, confining_time, _lifeline: plan.lifeline })
}

/// Ours with the command's changes, each as `NAME=value`.
fn environment_of(command: &Command) -> impl Iterator<Item = OsString> {
    let changes: BTreeMap<&OsStr, Option<&OsStr>> = command.get_envs().collect();
    let mut variables: Vec<(OsString, OsString)> =
        std::env::vars_os().filter(|(name, _)| !changes.contains_key(name.as_os_str())).collect();
    variables.extend(changes.into_iter().filter_map(|(name, value)| Some((name.into(), value?.into()))));
    variables.into_iter().map(|(name, value)| [name, value].join(OsStr::new("=")))
}

fn c_strings(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> io::Result<Vec<CString>> {
    words.into_iter().map(|word| Ok(CString::new(word.as_ref().as_bytes())?)).collect()
}

fn pointers_to(words: &[CString]) -> Vec<*const c_char> {
    words.iter().map(|word| word.as_ptr()).chain([null()]).collect()
}

/// Returns once the child has made its exec, or has failed.
#[expect(unsafe_code, reason = "no safe wrapper starts a process in our own memory")]
fn vfork(child: &mut Child<'_>) -> io::Result<Pid> {
    extern "C" fn run(child: *mut c_void) -> c_int {
        // SAFETY: this is the reference that `vfork` was given, whose thread now sleeps.
        let child = unsafe { &mut *child.cast::<Child<'_>>() };
        child.error = Some(child.prepare().map_or_else(|error| error, |()| child.exec()));
        1
    }

    // Its elements have the alignment that a stack needs.
    let mut stack = Box::<[u128]>::new_uninit_slice(STACK_BYTES / size_of::<u128>() + child.arguments.len());
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    let (mut all_signals, mut mask) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: each set is written before it is read. The stack and `child` outlive their use, since `CLONE_VFORK` holds
    // this thread until the exec. No handler of ours can run in the child, which starts with every signal blocked.
    unsafe {
        libc::sigfillset(all_signals.as_mut_ptr());
        libc::pthread_sigmask(libc::SIG_SETMASK, all_signals.as_ptr(), mask.as_mut_ptr());
        let pid =
            libc::clone(run, stack.as_mut_ptr_range().end.cast(), flags, std::ptr::from_mut(child).cast());
        let result = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error);
        libc::pthread_sigmask(libc::SIG_SETMASK, mask.as_ptr(), null_mut());
        result
    }
}

impl Child<'_> {
    #[expect(unsafe_code, reason = "rustix passes no key, and takes no bare descriptor")]
    fn prepare(&mut self) -> io::Result<()> {
        let plan = self.plan;
        // SAFETY: these calls take only integers.
        let has_failed = unsafe {
            libc::syscall(plan.leading_call, 0, 0, plan.group_key) < 0
                || plan.inherited.iter().any(|&file| libc::fcntl(file, libc::F_SETFD, 0) < 0)
        };
        if has_failed {
            return Err(io::Error::last_os_error());
        }
        plan.lifeline.tie_to_own_group()?;
        let [stdin, stdout, stderr] = &plan.streams;
        dup2_stdin(stdin)?;
        dup2_stdout(stdout)?;
        dup2_stderr(stderr)?;
        if let Some(folder) = &plan.folder {
            chdir(folder.as_c_str())?;
        }
        set_stack(plan.stack_kb);
        if let Some(entry) = plan.entry {
            let cpu_time = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default();
            let before = cpu_time();
            entry.enter()?;
            self.confining_time = cpu_time().saturating_sub(before);
        }
        Ok(())
    }

    /// Returns only if it fails.
    #[expect(unsafe_code, reason = "neither std nor rustix has these calls without allocation")]
    fn exec(&self) -> io::Error {
        // SAFETY: zeroes are a valid action and an empty set. The child has its own table of handlers, and the lists
        // end with a null and point to live strings.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            for signal in 1..=libc::SIGRTMAX() {
                // What is ignored stays so, as under `nohup`; but only Rust's runtime asked for that of SIGPIPE.
                if libc::sigaction(signal, null(), &raw mut action) == 0
                    && (action.sa_sigaction > libc::SIG_IGN || signal == libc::SIGPIPE)
                {
                    libc::signal(signal, libc::SIG_DFL);
                }
            }
            libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), null_mut());
            libc::execvpe(self.arguments[0], self.arguments.as_ptr(), self.environment.as_ptr());
        }
        io::Error::last_os_error()
    }
}
