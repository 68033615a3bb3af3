//! Streams the boards of some files, and keeps what tells them from any others.

use std::path::PathBuf;
use std::sync::Mutex;

use super::{Board, BoardReader};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::base::io::fingerprint::Fingerprint;
use crate::base::lock::lock;
use crate::base::parallel::{self, Completion};
use crate::runs::shard::Shard;

const BATCH: usize = 256;

pub(crate) struct Files {
    pub(crate) paths: Vec<PathBuf>,
    reader: Mutex<FileCursor>,
    counted: Mutex<Extent>,
}

/// The boards from the start of the files up to some point.
#[derive(Clone, Default)]
pub(crate) struct Extent {
    pub(crate) boards: u64,
    /// Of the boards in judge format.
    pub(crate) fingerprint: Fingerprint,
    pub(crate) is_all: bool,
}

struct FileCursor {
    boards: Box<dyn Iterator<Item = Result<Board>> + Send>,
    read: Extent,
    /// Up to the last board that the shard took.
    taken: Extent,
    text: String,
}

impl Files {
    pub(super) fn new(paths: Vec<PathBuf>) -> Self {
        let (read, taken, text) = Default::default();
        let reader = FileCursor { boards: Box::new(read_all(paths.clone())), read, taken, text };
        Self { paths, reader: Mutex::new(reader), counted: Mutex::default() }
    }

    /// How far the results that have been handed on reach. The reader itself runs ahead.
    pub(crate) fn counted(&self) -> Extent {
        lock(&self.counted).clone()
    }

    /// Reads past the shard's first `count` boards, or to the end.
    pub(super) fn skip(&self, shard: Shard, count: u64) -> Result<()> {
        let mut reader = lock(&self.reader);
        for _ in 0..count {
            interrupt::check()?;
            if reader.next(shard).transpose()?.is_none() {
                *lock(&self.counted) = reader.read.clone();
                return Ok(());
            }
        }
        *lock(&self.counted) = reader.taken.clone();
        Ok(())
    }

    pub(super) fn for_each<R: Send>(
        &self,
        shard: Shard,
        work: impl Fn(&[(u64, Board)]) -> Result<R> + Sync,
        mut take: impl FnMut(R) -> Result<()> + Send,
    ) -> Result<Completion> {
        let reader = &mut *lock(&self.reader);
        let next_batch = || {
            let batch: Result<Vec<_>> = std::iter::from_fn(|| reader.next(shard)).take(BATCH).collect();
            (!batch.as_ref().is_ok_and(Vec::is_empty)).then(|| (batch, reader.taken.clone()))
        };
        let completion = parallel::for_each(
            std::iter::from_fn(next_batch),
            |(batch, extent)| Ok((work(&batch?)?, extent)),
            |(result, extent)| {
                *lock(&self.counted) = extent;
                take(result)
            },
        )?;
        if completion == Completion::Complete {
            *lock(&self.counted) = reader.read.clone();
        }
        Ok(completion)
    }
}

impl FileCursor {
    /// The shard's next board, with its index among all the boards.
    fn next(&mut self, shard: Shard) -> Option<Result<(u64, Board)>> {
        for board in &mut self.boards {
            let board = match board {
                Ok(board) => board,
                Err(error) => return Some(Err(error)),
            };
            self.text.clear();
            board.write_to(&mut self.text);
            self.read.fingerprint.add(self.text.as_bytes());
            self.read.boards += 1;
            if shard.takes(self.read.boards - 1) {
                self.taken = self.read.clone();
                return Some(Ok((self.read.boards - 1, board)));
            }
        }
        self.read.is_all = true;
        None
    }
}

/// The boards of each file in turn.
pub(crate) fn read_all(paths: Vec<PathBuf>) -> impl Iterator<Item = Result<Board>> + Send {
    paths.into_iter().flat_map(|path| -> Box<dyn Iterator<Item = Result<Board>> + Send> {
        match BoardReader::open(&path) {
            Ok(boards) => Box::new(boards),
            Err(error) => Box::new(std::iter::once(Err(error))),
        }
    })
}
