//! The files that a command writes. A partial result never replaces a complete one.

use std::fmt::Display;
use std::path::Path;

use super::console::{even_if_unread, note, print, print_raw};
use crate::base::error::Result;
use crate::base::io::atomic_file::AtomicFile;
use crate::base::io::row::{CsvText, Row};
use crate::base::io::text::shown;
use crate::base::parallel::Completion;
use crate::program::sys;
use crate::runs::is_partial_table;

/// How a run ended, as [`Ended`](crate::base::parallel::Ended) has it.
pub(super) type Ending = Result<Completion>;

/// The ending of work that has no partial result.
pub(super) const FINISHED: &Ending = &Ok(Completion::Complete);

/// A file to write, or stdout for `-`.
pub(super) enum Destination {
    Stdout,
    File(AtomicFile),
}

impl Destination {
    pub(super) fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            Ok(Self::Stdout)
        } else if sys::is_inherited_stream(path) {
            AtomicFile::in_place(path).map(Self::File)
        } else {
            AtomicFile::create(path).map(Self::File)
        }
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Stdout => print_raw(bytes),
            Self::File(file) => file.append(bytes),
        }
    }

    /// Saves what was written. An interrupted run's goes beside any complete result, and a failed run's
    /// goes beside the path in any case.
    pub(super) fn commit(self, ending: &Ending) -> Result<()> {
        let Self::File(mut file) = self else { return Ok(()) };
        let asked = file.path().to_owned();
        match ending {
            Ok(Completion::Complete) => {}
            Ok(Completion::Partial)
                if !asked.metadata().is_ok_and(|earlier| earlier.len() > 0) || is_partial_table(&asked) => {}
            _ => file.step_aside(),
        }
        let path = file.path().to_owned();
        file.commit()?;
        if path != asked {
            note(format_args!(
                "The partial result is in {}; {} is left as it was.",
                shown(&path),
                shown(&asked)
            ));
        }
        Ok(())
    }
}

/// A command's two outputs: its CSV table, if one was asked for, and its text for people.
pub(super) struct Output {
    csv: Option<Destination>,
    has_header: bool,
    /// Whether stdout carries data, and so nothing else.
    is_taken: bool,
}

impl Output {
    pub(super) fn open(csv: Option<&Path>) -> Result<Self> {
        let csv = csv.map(Destination::open).transpose()?;
        Ok(Self { is_taken: matches!(csv, Some(Destination::Stdout)), csv, has_header: false })
    }

    /// Gives stdout to other data.
    pub(super) fn give_up_stdout(&mut self) {
        self.is_taken = true;
    }

    /// The table's path, unless it goes to a stream.
    pub(super) fn replaceable_file(&self) -> Option<&Path> {
        match &self.csv {
            Some(Destination::File(file)) if file.has_draft() => Some(file.path()),
            _ => None,
        }
    }

    pub(super) fn wants_rows(&self) -> bool {
        self.csv.is_some()
    }

    /// Adds rows. The command goes on even if nobody reads them.
    pub(super) fn append(&mut self, rows: &[Row]) -> Result<()> {
        even_if_unread(self.append_text(&CsvText::of(rows)))
    }

    /// Adds rows to a stream, which a closed pipe ends.
    pub(super) fn append_text(&mut self, text: &CsvText) -> Result<()> {
        let Some(table) = self.csv.as_mut().filter(|_| !text.rows.is_empty()) else { return Ok(()) };
        if !std::mem::replace(&mut self.has_header, true) {
            table.append(text.header.as_bytes())?;
        }
        table.append(&text.rows)
    }

    /// Ends the table with `rows`. Print the results before acting on an error from this.
    pub(super) fn save(&mut self, rows: &[Row], ending: &Ending) -> Result<()> {
        self.append(rows)?;
        match self.csv.take() {
            Some(table) if self.has_header || matches!(ending, Ok(Completion::Complete)) => {
                table.commit(ending)
            }
            _ => Ok(()),
        }
    }

    /// Prints text that the table repeats.
    pub(super) fn say(&self, text: impl Display) -> Result<()> {
        if self.is_taken { Ok(()) } else { print(text) }
    }

    /// Prints text that the table does not hold, on stderr if need be.
    pub(super) fn tell(&self, text: impl Display) -> Result<()> {
        if self.is_taken {
            note(&text);
        }
        self.say(text)
    }
}
