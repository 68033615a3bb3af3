//! Aligned tables for the terminal.

use std::fmt;

use comfy_table::{CellAlignment, presets};

use crate::base::io::text::printable;

/// A table whose first column is text and whose others are figures, unless told otherwise.
pub(crate) struct Table(comfy_table::Table);

impl Table {
    pub(crate) fn new(header: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).set_header(safe(header));
        for (at, column) in table.column_iter_mut().enumerate() {
            column.set_padding((2, 0));
            column.set_cell_alignment(if at == 0 { CellAlignment::Left } else { CellAlignment::Right });
        }
        Self(table)
    }

    /// Aligns the columns at these indices to the left.
    pub(crate) fn text_in(mut self, indices: impl IntoIterator<Item = usize>) -> Self {
        for at in indices {
            self.0
                .column_mut(at)
                .into_iter()
                .for_each(|column| column.set_cell_alignment(CellAlignment::Left));
        }
        self
    }

    /// In columns of a terminal.
    pub(crate) fn width(&self) -> usize {
        self.0.column_max_content_widths().into_iter().map(|width| usize::from(width) + 2).sum()
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.0.add_row(safe(cells));
    }
}

fn safe(cells: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    cells.into_iter().map(|cell| printable(cell.as_ref()).into_owned()).collect()
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.trim_fmt())
    }
}

pub(crate) fn percent(share: f64, decimals: usize) -> String {
    format!("{:.decimals$}%", 100.0 * share)
}

/// A bar for `count` on a scale where `most` fills 30 columns.
pub(crate) fn bar(count: u64, most: u64) -> String {
    "█".repeat((30.0 * crate::base::stats::share(count, most)).round() as usize)
}
