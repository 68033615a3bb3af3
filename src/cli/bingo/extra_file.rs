//! A file beside the table that may have been asked for, such as the record of the games.

use std::path::Path;
use std::sync::Mutex;

use crate::base::error::Result;
use crate::base::lock::lock;
use crate::cli::output::{Destination, Ending, Output};

pub(super) struct ExtraFile(Mutex<Option<Destination>>);

impl ExtraFile {
    /// It takes stdout from `output` if it needs it.
    pub(super) fn open(path: Option<&Path>, output: &mut Output) -> Result<Self> {
        let destination = path.map(Destination::open).transpose()?;
        if matches!(destination, Some(Destination::Stdout)) {
            output.give_up_stdout();
        }
        Ok(Self(Mutex::new(destination)))
    }

    pub(super) fn append(&self, rows: &[u8]) -> Result<()> {
        lock(&self.0).as_mut().map_or(Ok(()), |destination| destination.append(rows))
    }

    pub(super) fn commit(&self, ending: &Ending) -> Result<()> {
        lock(&self.0).take().map_or(Ok(()), |destination| destination.commit(ending))
    }
}
