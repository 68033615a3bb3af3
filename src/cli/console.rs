//! Where output goes: results to stdout or a CSV file, messages and progress to stderr.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::ctrl_c;
use crate::error::{Context, Error, Result};
use crate::harness::parallel::Completion;
use crate::io::row::{CsvText, Row};
use crate::io::text::shell_word;
use crate::io::whole_file::WholeFile;
use crate::program::sys;

pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();

/// Prints a line. Colours are dropped unless stdout is a terminal that wants them.
pub(super) fn print(text: impl Display) -> Result<()> {
    even_if_unread(
        anstream::stdout().write_all(format!("{text}\n").as_bytes()).cannot("write to", "standard output"),
    )
}

pub(super) fn is_closed_pipe(error: &Error) -> bool {
    matches!(error, Error::Io { source, .. } if source.kind() == io::ErrorKind::BrokenPipe)
}

/// Passes over a closed pipe, so that the exit code still tells what the command found.
fn even_if_unread(written: Result<()>) -> Result<()> {
    if written.as_ref().is_err_and(is_closed_pipe) { Ok(()) } else { written }
}

/// Prints bytes as they are, at once. A closed pipe is an error, which ends a stream.
pub(super) fn print_raw(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).cannot("write to", "standard output")
}

pub(super) fn note(text: impl Display) {
    // With stderr closed, there is nobody left to tell.
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

pub(super) fn error(text: impl Display) {
    note(format_args!("{BAD}error:{BAD:#} {text}"));
}

/// A command to paste into a shell. It names this program as it was invoked, since a plugged-in
/// solver exists in no other.
pub(super) fn command_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let program = std::env::args_os().next().unwrap_or_else(|| "solverlab".into());
    words
        .into_iter()
        .fold(shell_word(&program.to_string_lossy()), |line, word| line + " " + &shell_word(word.as_ref()))
}

/// What a heading gains when its run was cut short.
pub(super) fn partial_label(completion: Completion) -> &'static str {
    if completion == Completion::Partial { " [partial: interrupted]" } else { "" }
}

/// Starts a long run: shows its progress if stderr is a terminal, and lets it end by itself on Ctrl-C.
pub(super) fn long_run(what: &str, total: Option<u64>) -> ProgressBar {
    ctrl_c::wind_down();
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{msg} [{bar:30}] {percent}% ({eta} left)"),
        None => (ProgressBar::no_length(), "{msg}: {human_pos} ({elapsed})"),
    };
    let style =
        ProgressStyle::with_template(template).expect("the templates are valid").progress_chars("=> ");
    bar.with_style(style).with_message(what.to_owned()).with_finish(ProgressFinish::AndClear)
}

/// Shows that work of unknown length is going on, if stderr is a terminal.
pub(super) fn spinner(what: &'static str) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_message(what).with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(150));
    spinner
}

/// A file to write, or stdout for `-`.
pub(super) enum Destination {
    Stdout,
    File(WholeFile),
}

impl Destination {
    pub(super) fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            Ok(Self::Stdout)
        } else if sys::is_inherited_stream(path) {
            WholeFile::in_place(path).map(Self::File)
        } else {
            WholeFile::create(path).map(Self::File)
        }
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Stdout => print_raw(bytes),
            Self::File(file) => file.append(bytes),
        }
    }

    pub(super) fn commit(self) -> Result<()> {
        match self {
            Self::Stdout => Ok(()),
            Self::File(file) => file.commit(),
        }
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

    /// Ends the table with `rows`.
    pub(super) fn save(&mut self, rows: &[Row]) -> Result<()> {
        self.append(rows)?;
        self.csv.take().map_or(Ok(()), Destination::commit)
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
