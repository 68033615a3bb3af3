//! What a shape leaves open of the statement that it was read from.

use crate::base::io::text::printable;

const FORMAT_UNREAD: &str =
    "The statement's format could not be read, so the layout was learned from the samples.";
const UNREAD_HEADING: &str = "Not understood, so check each yourself:";
const SUBTASKS_HEADING: &str = "These subtasks were not understood, so the shape has none:";
const GUESSES_HEADING: &str = "Guessed:";

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Gaps {
    /// If so, the layout was learned from the samples.
    pub(crate) is_format_unread: bool,
    /// The constraints that the shape may not keep, word for word.
    pub(crate) unread: Vec<String>,
    /// These say nothing of which inputs are legal.
    pub(crate) unread_subtasks: Vec<String>,
    /// What could have been read otherwise, or was not stated.
    pub(crate) guesses: Vec<String>,
    /// Whether some number or length goes no higher than in the samples, for want of its bound.
    pub(crate) lacks_bounds: bool,
}

impl Gaps {
    /// Whether an input of the shape may be illegal.
    pub(crate) fn leave_doubt(&self) -> bool {
        self.is_format_unread || !self.unread.is_empty() || !self.guesses.is_empty()
    }

    /// They are the same on a terminal and in the comments of a shape file.
    pub(crate) fn lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.is_format_unread.then(|| FORMAT_UNREAD.to_owned()));
        lines.extend(listed(UNREAD_HEADING, &self.unread));
        lines.extend(listed(GUESSES_HEADING, &self.guesses));
        lines.extend(listed(SUBTASKS_HEADING, &self.unread_subtasks));
        lines
    }

    /// Those that the comments of a saved shape still list.
    pub(crate) fn in_comments(text: &str) -> Self {
        let mut gaps = Self::default();
        let mut heading = "";
        for comment in text.lines().filter_map(|line| line.strip_prefix("# ")) {
            match comment.strip_prefix("  - ") {
                Some(item) if heading == UNREAD_HEADING => gaps.unread.push(item.to_owned()),
                Some(item) if heading == GUESSES_HEADING => gaps.guesses.push(item.to_owned()),
                _ => heading = comment,
            }
            gaps.is_format_unread |= comment == FORMAT_UNREAD;
        }
        gaps
    }

    /// What someone must check, before a validator that was written from the shape can be believed.
    pub(crate) fn open_points(&self) -> Vec<String> {
        let format = self.is_format_unread.then(|| FORMAT_UNREAD.to_owned());
        let guesses = self.guesses.iter().map(|guess| format!("{GUESSES_HEADING} {guess}"));
        format.into_iter().chain(self.unread.iter().cloned()).chain(guesses).collect()
    }

    /// Asks whether an input is legal in spite of them.
    pub(crate) fn question(&self, input: &str) -> String {
        let mut lines = Vec::new();
        match &self.unread[..] {
            [] => lines.push(format!("Is {input} legal?")),
            [only] => {
                lines.push(format!("Does {input} keep: {}?", printable(only.trim_end_matches(['.', '。']))))
            }
            several => lines.extend(listed(&format!("Does {input} keep all of these?"), several)),
        }
        lines.extend(self.is_format_unread.then(|| FORMAT_UNREAD.to_owned()));
        lines.extend(listed("Are these guesses right?", &self.guesses));
        lines.join("\n")
    }
}

/// Nothing if there are no items.
fn listed(heading: &str, items: &[String]) -> Vec<String> {
    let heading = (!items.is_empty()).then(|| heading.to_owned());
    heading.into_iter().chain(items.iter().map(|item| format!("  - {}", printable(item)))).collect()
}
