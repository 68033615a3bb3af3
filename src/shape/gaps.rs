//! What a shape leaves open of the statement that it was read from.

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Gaps {
    /// If so, the layout was learned from the samples.
    pub(crate) is_format_unread: bool,
    /// The constraints that the shape may not keep, word for word.
    pub(crate) unread: Vec<String>,
    /// What could have been read otherwise, or was not stated.
    pub(crate) guesses: Vec<String>,
}

impl Gaps {
    /// They are the same on a terminal and in the comments of a shape file.
    pub(crate) fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.is_format_unread {
            lines.push(
                "The statement's format could not be read, so the layout was learned from the samples."
                    .to_owned(),
            );
        }
        for (heading, items) in
            [("Not understood, so check each yourself:", &self.unread), ("Guessed:", &self.guesses)]
        {
            lines.extend((!items.is_empty()).then(|| heading.to_owned()));
            lines.extend(items.iter().map(|item| format!("  - {}", crate::base::io::text::printable(item))));
        }
        lines
    }
}
