//! Opens what a command is to read, so that waiting for it can be interrupted.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use super::text::shown;
use crate::base::error::{Context, Error, Result};
use crate::base::interrupt;

const CHUNK_BYTES: usize = 64 << 10;

/// How often a wait for input looks for an interruption.
const PATIENCE: Duration = Duration::from_millis(50);

/// Opens a file, or standard input for `-`, and gives its name for messages.
pub(crate) fn open_input(path: &Path) -> Result<(String, Box<dyn Read + Send>)> {
    if path == Path::new("-") {
        return Ok(("<stdin>".to_owned(), Box::new(Stream::of(io::stdin()))));
    }
    let file = File::open(path).cannot("read", path)?;
    Ok((shown(path), if path.is_file() { Box::new(file) } else { Box::new(Stream::of(file)) }))
}

/// A pipe or a terminal, read on a thread of its own since a read may never return.
struct Stream {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
}

impl Stream {
    fn of(mut source: impl Read + Send + 'static) -> Self {
        let (sender, chunks) = sync_channel(0);
        std::thread::spawn(move || {
            let mut buffer = vec![0; CHUNK_BYTES];
            loop {
                let chunk = source.read(&mut buffer).map(|count| buffer[..count].to_vec());
                if chunk.as_ref().is_ok_and(Vec::is_empty) || sender.send(chunk).is_err() {
                    return;
                }
            }
        });
        Self { chunks, chunk: Cursor::default() }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            match self.chunks.recv_timeout(PATIENCE) {
                Ok(chunk) => self.chunk = Cursor::new(chunk?),
                Err(_) if interrupt::requested() => return Err(io::Error::other(Error::interrupted())),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        self.chunk.read(buffer)
    }
}
