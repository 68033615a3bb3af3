//! A job object: a program and all that it starts, counted together and ended together.

#![expect(unsafe_code, reason = "std has no job objects, and does not tell what a process has used")]

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{FILETIME, HANDLE};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;

// std keeps the handle of the first thread to itself, so `ResumeThread` cannot be used.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> i32;
}

pub(super) struct Job {
    handle: OwnedHandle,
    pub(super) leader: Child,
}

fn check(succeeded: bool) -> io::Result<()> {
    if succeeded { Ok(()) } else { Err(io::Error::last_os_error()) }
}

impl Job {
    /// The program is held until it is in the job, so that no child of it can escape.
    pub(super) fn start(command: &mut Command) -> io::Result<Self> {
        // SAFETY: both arguments may be null.
        let raw = unsafe { CreateJobObjectW(null(), null()) };
        check(!raw.is_null())?;
        // SAFETY: the handle is open, and nothing else owns it.
        let handle = unsafe { OwnedHandle::from_raw_handle(raw) };
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // The second keeps a crash from waiting behind a dialog.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the pointer and the size are those of a live value of the type that the class names.
        check(
            unsafe {
                SetInformationJobObject(
                    raw,
                    JobObjectExtendedLimitInformation,
                    (&raw const limits).cast(),
                    size_of_val(&limits) as u32,
                )
            } != 0,
        )?;

        // In a group of its own, it does not hear our Ctrl-C.
        let mut leader = command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let process = leader.as_raw_handle();
        // SAFETY: both handles are open.
        let started =
            check(unsafe { AssignProcessToJobObject(raw, process) != 0 && NtResumeProcess(process) >= 0 });
        started.inspect_err(|_| drop(leader.kill()))?;
        Ok(Self { handle, leader })
    }

    pub(super) fn end(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle.as_raw_handle(), 1) };
    }

    /// It stays zero if the system does not tell. `T` must be the type that `class` names.
    fn information<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let mut value = T::default();
        // SAFETY: no more than the given size is written, and these types hold only integers.
        unsafe {
            QueryInformationJobObject(
                self.handle.as_raw_handle(),
                class,
                (&raw mut value).cast(),
                size_of::<T>() as u32,
                null_mut(),
            )
        };
        value
    }

    /// Its CPU time and its peak memory in KB, so far.
    pub(super) fn used(&self) -> (Duration, u64) {
        let accounts: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            self.information(JobObjectBasicAccountingInformation);
        let limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION =
            self.information(JobObjectExtendedLimitInformation);
        let mut memory = PROCESS_MEMORY_COUNTERS::default();
        // SAFETY: the handle is open, and the pointer and the size are those of a live value.
        unsafe {
            K32GetProcessMemoryInfo(self.leader.as_raw_handle(), &raw mut memory, size_of_val(&memory) as u32)
        };

        let cpu = ticks((accounts.TotalUserTime + accounts.TotalKernelTime) as u64);
        // A job counts memory that was asked for and never touched, so it is used only if it must be.
        let of_all = if accounts.TotalProcesses > 1 { limits.PeakJobMemoryUsed } else { 0 };
        (cpu, (memory.PeakWorkingSetSize.max(of_all) >> 10) as u64)
    }
}

/// The CPU time that this process has used, over all its threads.
pub(crate) fn own_cpu_time() -> Duration {
    let [mut start, mut end, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle stands for this process, and the pointers are to live values.
    unsafe {
        GetProcessTimes(GetCurrentProcess(), &raw mut start, &raw mut end, &raw mut kernel, &raw mut user);
    }
    [kernel, user]
        .map(|time| ticks(u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime)))
        .into_iter()
        .sum()
}

/// Windows counts in tenths of a microsecond.
fn ticks(count: u64) -> Duration {
    Duration::from_micros(count / 10)
}

pub(super) fn wait_for_end(process: &OwnedHandle) {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(process.as_raw_handle(), INFINITE) };
}
