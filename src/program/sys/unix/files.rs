//! Files, pipes and the names of the standard streams.

use std::ffi::OsStr;
use std::fs::{File, Permissions};
use std::io::{self, PipeWriter, Read};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// An open file or pipe.
pub(crate) type Handle = std::os::fd::OwnedFd;

pub(crate) const STDIN: &str = "/dev/stdin";
pub(crate) const STDOUT: &str = "/dev/stdout";

/// Whether `path` names something that the shell has open for us. It may lead to a regular file, which
/// must then be added to and not replaced.
pub(crate) fn is_inherited_stream(path: &Path) -> bool {
    [STDOUT, "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
}

/// A file with no name, in memory where the system allows.
pub(crate) fn nameless_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if super::IS_LINUX
        && let Ok(memory) = rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)
    {
        return Ok(memory.into());
    }
    tempfile::tempfile()
}

/// A temporary file that a process which is launched with it can open by `path`.
pub(crate) struct SharedFile {
    pub(crate) file: File,
    pub(crate) path: PathBuf,
    _name: Option<tempfile::TempPath>,
}

impl SharedFile {
    pub(crate) fn new() -> io::Result<Self> {
        // One in memory is much faster to empty.
        let file = nameless_file()?;
        let path = PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()));
        if super::IS_LINUX && path.exists() {
            return Ok(Self { file, path, _name: None });
        }
        let (file, name) = tempfile::NamedTempFile::new()?.into_parts();
        Ok(Self { file, path: name.to_path_buf(), _name: Some(name) })
    }
}

/// Our end of a program's stdin. A write to a full one fails instead of waiting.
pub(crate) type Feed = PipeWriter;

pub(crate) fn feed() -> io::Result<(io::PipeReader, Feed)> {
    let (reader, writer) = io::pipe()?;
    rustix::fs::fcntl_setfl(&writer, rustix::fs::OFlags::NONBLOCK)?;
    Ok((reader, writer))
}

/// A path that another program printed.
pub(crate) fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

/// Lets a program in `folder` read its input as `dev/stdin`, as it can on judges that run it in `/`.
pub(crate) fn link_devices(folder: &Path) -> io::Result<()> {
    std::fs::create_dir(folder.join("dev"))?;
    std::os::unix::fs::symlink(STDIN, folder.join("dev/stdin"))
}

pub(crate) fn make_executable(path: &Path) -> io::Result<()> {
    std::fs::set_permissions(path, Permissions::from_mode(0o755))
}

/// The memory that an executable's code and static data take, if it is 64-bit ELF.
pub(crate) fn static_size_kb(executable: &Path) -> Option<u64> {
    const LOADED: u64 = 1;
    let mut start = [0; 4096];
    File::open(executable).and_then(|mut file| file.read_exact(&mut start)).ok()?;
    let number = |at: u64, length: usize| {
        let bytes = start.get(at as usize..)?.get(..length)?;
        Some(bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    };
    if !start.starts_with(b"\x7fELF\x02\x01") {
        return None;
    }
    let (table, stride, count) = (number(32, 4)?, number(54, 2)?, number(56, 2)?);
    let segments = (0..count).map(|segment| table + segment * stride);
    segments
        .filter(|&segment| number(segment, 4) == Some(LOADED))
        .map(|segment| Some(number(segment + 40, 8)? >> 10))
        .sum()
}

/// Swaps two folders in one step, if the system and the file system can.
#[cfg(feature = "formats")]
pub(crate) fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
    }
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}
