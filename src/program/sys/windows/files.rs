//! Files, pipes and the names of the standard streams.

use std::fs::File;
use std::io::{self, PipeReader, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};

pub(crate) const STDIN: &str = "CONIN$";
pub(crate) const STDOUT: &str = "CONOUT$";

/// An open file or pipe.
pub(crate) type Handle = std::os::windows::io::OwnedHandle;

const CHUNK_BYTES: usize = 64 << 10;

/// Whether `path` names a device, which must be added to and not replaced.
pub(crate) fn is_inherited_stream(path: &Path) -> bool {
    [STDOUT, "CON", "NUL"].iter().any(|device| path.as_os_str().eq_ignore_ascii_case(device))
}

/// A file with no name.
pub(crate) fn nameless_file() -> io::Result<File> {
    tempfile::tempfile()
}

/// A temporary file that another process can open by `path`.
pub(crate) struct SharedFile {
    pub(crate) file: File,
    pub(crate) path: tempfile::TempPath,
}

impl SharedFile {
    pub(crate) fn new() -> io::Result<Self> {
        let (file, path) = tempfile::NamedTempFile::new()?.into_parts();
        Ok(Self { file, path })
    }
}

/// Our end of a program's stdin. A write to a full one fails instead of waiting, as a thread does the waiting.
pub(crate) struct Feed(SyncSender<Vec<u8>>);

pub(crate) fn feed() -> io::Result<(PipeReader, Feed)> {
    let ((reader, mut writer), (sender, chunks)) = (io::pipe()?, sync_channel::<Vec<u8>>(16));
    std::thread::Builder::new()
        .spawn(move || chunks.into_iter().try_for_each(|chunk| writer.write_all(&chunk)))?;
    Ok((reader, Feed(sender)))
}

impl Write for Feed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = &bytes[..bytes.len().min(CHUNK_BYTES)];
        match self.0.try_send(chunk.to_vec()) {
            Ok(()) => Ok(chunk.len()),
            Err(TrySendError::Full(_)) => Err(io::ErrorKind::WouldBlock.into()),
            Err(TrySendError::Disconnected(_)) => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A path that another program printed.
pub(crate) fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).trim_end_matches('\r').into()
}

/// There is no `dev/stdin` to offer here.
pub(crate) fn link_devices(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// Its name decides that here, so it need only exist.
pub(crate) fn make_executable(path: &Path) -> io::Result<()> {
    path.metadata().map(drop)
}

/// It is not read from Windows executables.
pub(crate) fn static_size_kb(_executable: &Path) -> Option<u64> {
    None
}

/// Windows cannot swap two folders in one step.
#[cfg(feature = "formats")]
pub(crate) fn exchange(_one: &Path, _other: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// It needs a privilege that few users have.
pub(crate) fn symlink(_target: &Path, _link: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
