//! Has the kernel kill a process group when we die, even by SIGKILL.
//!
//! A socket can signal a group when its other end closes. We hold both ends, so whichever the kernel closes first sets
//! off the other. Unlike a parent-death signal, this reaches grandchildren, and needs no process to keep watch.

use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;

use libc::c_int;

/// From `asm-generic/fcntl.h`.
const F_SETSIG: c_int = 10;

pub(super) struct Lifeline([UnixStream; 2]);

impl Lifeline {
    pub(super) fn new() -> io::Result<Self> {
        let lifeline = Self(UnixStream::pair()?.into());
        lifeline.set(F_SETSIG, libc::SIGKILL)?;
        lifeline.set(libc::F_SETFL, libc::O_ASYNC)?;
        Ok(lifeline)
    }

    /// The new process calls this, so that there is no moment at which its program runs untied.
    pub(super) fn tie_to_own_group(&self) -> io::Result<()> {
        self.set(libc::F_SETOWN, -rustix::process::getpid().as_raw_nonzero().get())
    }

    #[expect(unsafe_code, reason = "neither std nor rustix sets the owner of a descriptor")]
    fn set(&self, setting: c_int, value: c_int) -> io::Result<()> {
        for end in &self.0 {
            // SAFETY: the descriptor is open, and each of these settings takes an integer.
            if unsafe { libc::fcntl(end.as_raw_fd(), setting, value) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        Ok(())
    }
}
