//! The terminal: results go to stdout, and messages and progress to stderr.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::ctrl_c;
use crate::base::error::{Context, Error, Result};
use crate::base::render::screen::Look;
pub(super) use crate::base::render::screen::partial_label;
use crate::program::sys::shell_word;

/// Prints a line. Colours are dropped unless stdout is a terminal that wants them.
pub(super) fn print(text: impl Display) -> Result<()> {
    even_if_unread(
        anstream::stdout().write_all(format!("{text}\n").as_bytes()).cannot("write to", "standard output"),
    )
}

/// Passes over a closed pipe, so that the exit code still tells what the command found.
pub(super) fn even_if_unread(written: Result<()>) -> Result<()> {
    if written.as_ref().is_err_and(Error::is_closed_pipe) { Ok(()) } else { written }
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
    note(format_args!("{} {text}", look().bad("error:")));
}

/// A command to paste into a shell. It names this program as it was invoked, since a plugged-in
/// solver exists in no other.
pub(super) fn command_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let program = std::env::args_os().next().unwrap_or_else(|| "solverlab".into());
    words
        .into_iter()
        .fold(shell_word(&program.to_string_lossy()), |line, word| line + " " + &shell_word(word.as_ref()))
}

pub(super) fn look() -> Look {
    Look { width: width(), has_colour: true }
}

/// The terminal's width, or what `COLUMNS` says, or else 80.
fn width() -> usize {
    let measured = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
    measured.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(80).clamp(40, 1000)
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
