//! Files, pipes and the names of the standard streams.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, PipeWriter};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

pub(crate) const STDIN: &str = "/dev/stdin";
pub(crate) const STDOUT: &str = "/dev/stdout";

/// Whether `path` names something that the shell has open for us. It may lead to a regular file, which
/// must then be added to and not replaced.
pub(crate) fn is_inherited_stream(path: &Path) -> bool {
    [STDOUT, "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
}

/// A file with no name, in memory where the system allows.
pub(crate) fn input_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(memory) = rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(memory.into());
    }
    tempfile::tempfile()
}

/// Makes a write to a full pipe fail instead of wait.
pub(crate) fn never_block(pipe: &PipeWriter) -> io::Result<()> {
    Ok(rustix::fs::fcntl_setfl(pipe, rustix::fs::OFlags::NONBLOCK)?)
}

/// A path that another program printed.
pub(crate) fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}
