//! A report as text for a person.

use std::fmt::{self, Display};

use crate::base::hint::Hint;
use crate::base::parallel::Completion;
use crate::base::terms::in_callers_terms;

/// Lines in order. Each may hold several.
#[derive(Default)]
pub(crate) struct Screen {
    pub(crate) lines: Vec<(Audience, String)>,
}

/// Who still needs a line if stdout is taken by data.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    /// The data repeats it.
    Replaceable,
    /// The data lacks it.
    Essential,
    /// It is advice, and no result.
    Aside,
}

/// How text is fitted to where it will be shown.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub(crate) width: usize,
    pub(crate) has_colour: bool,
}

impl Look {
    /// For a panic's message, or a log.
    pub(crate) const PLAIN: Self = Self { width: 100, has_colour: false };

    pub(crate) fn good(self, text: impl Display) -> String {
        self.bold_in("32", text)
    }

    pub(crate) fn bad(self, text: impl Display) -> String {
        self.bold_in("31", text)
    }

    pub(crate) fn doubtful(self, text: impl Display) -> String {
        self.bold_in("33", text)
    }

    fn bold_in(self, ansi_colour: &str, text: impl Display) -> String {
        if self.has_colour { format!("\x1b[1m\x1b[{ansi_colour}m{text}\x1b[0m") } else { text.to_string() }
    }
}

impl Screen {
    pub(crate) fn say(&mut self, text: impl Display) {
        self.lines.push((Audience::Replaceable, text.to_string()));
    }

    pub(crate) fn tell(&mut self, text: impl Display) {
        self.lines.push((Audience::Essential, text.to_string()));
    }

    pub(crate) fn aside(&mut self, text: impl Display) {
        self.lines.push((Audience::Aside, text.to_string()));
    }

    /// For a sentence of our own that names a flag.
    pub(crate) fn advise(&mut self, text: impl Display) {
        self.tell(in_callers_terms(text));
    }

    pub(crate) fn hint(&mut self, hint: Option<Hint>) {
        if let Some(line) = hint.and_then(Hint::line) {
            self.aside(line);
        }
    }
}

impl Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<&str> = self.lines.iter().map(|(_, line)| line.as_str()).collect();
        f.write_str(lines.join("\n").trim_matches('\n'))
    }
}

/// What a heading gains when its run was cut short.
pub(crate) fn partial_label(completion: Completion) -> &'static str {
    if completion == Completion::Partial { " [partial: stopped early]" } else { "" }
}
