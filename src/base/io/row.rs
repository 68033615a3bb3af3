//! Rows of named values, and their CSV form.

use std::fmt::Display;

use super::text::printable;

/// One CSV row, with its columns' names.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Row(Vec<(&'static str, String)>);

impl Row {
    /// A number or a word of our own.
    pub(crate) fn value(mut self, column: &'static str, value: impl Display) -> Self {
        self.push(column, value);
        self
    }

    pub(crate) fn push(&mut self, column: &'static str, value: impl Display) {
        self.0.push((column, value.to_string()));
    }

    pub(crate) fn optional(self, column: &'static str, value: Option<impl Display>) -> Self {
        self.value(column, value.map(|value| value.to_string()).unwrap_or_default())
    }

    pub(crate) fn real(self, column: &'static str, value: f64, decimals: usize) -> Self {
        self.value(column, format_args!("{value:.decimals$}"))
    }

    /// Someone else's text.
    pub(crate) fn text(self, column: &'static str, text: &str) -> Self {
        self.value(column, guarded(text))
    }

    pub(crate) fn and(mut self, more: &Self) -> Self {
        self.0.extend_from_slice(&more.0);
        self
    }

    pub(crate) fn cell_mut(&mut self, column: &str) -> Option<&mut String> {
        self.0.iter_mut().find(|(name, _)| *name == column).map(|(_, value)| value)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.iter().map(|(column, value)| (*column, value.as_str()))
    }

    /// Each column in which a row of the same table differs, with our value and theirs.
    pub(crate) fn differences<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a str, &'a str, &'a str)> {
        let pairs = self.cells().zip(other.cells()).filter(|(ours, theirs)| ours != theirs);
        pairs.map(|((column, ours), (_, theirs))| (column, ours, theirs))
    }
}

/// Someone else's text as a cell. An apostrophe keeps a spreadsheet from running it as a formula.
pub(crate) fn guarded(text: &str) -> String {
    format!("{}{}", if is_formula(text) { "'" } else { "" }, printable(text))
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// The text that [`guarded`] was given.
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
}

/// Rows in their CSV form.
pub(crate) struct CsvText {
    pub(crate) header: String,
    pub(crate) rows: Vec<u8>,
}

impl CsvText {
    pub(crate) fn of(rows: &[Row]) -> Self {
        let columns: Vec<&str> =
            rows.iter().take(1).flat_map(|row| &row.0).map(|&(column, _)| column).collect();
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in rows {
            writer
                .write_record(row.0.iter().map(|(_, value)| value))
                .expect("the rows of a table have the same columns");
        }
        Self {
            header: columns.join(",") + "\n",
            rows: writer.into_inner().expect("writing to memory cannot fail"),
        }
    }
}

/// A whole CSV file.
pub(crate) fn csv(rows: &[Row]) -> Vec<u8> {
    let CsvText { header, rows } = CsvText::of(rows);
    [header.into_bytes(), rows].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_become_a_formula_but_numbers_keep_their_sign() {
        let row = Row::default().text("a", "=1+1").text("b", "x,\"y\"\x1b").value("c", -1);
        assert_eq!(String::from_utf8(csv(&[row])).unwrap(), "a,b,c\n'=1+1,\"x,\"\"y\"\"\\u{1b}\",-1\n");
    }
}
