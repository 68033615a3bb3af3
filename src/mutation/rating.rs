//! The table that sets suites side by side, by the faults that they expose.

use crate::base::io::text::grouped;
use crate::base::render::table::Table;

/// Some of the faults, and how often each must be exposed to count.
pub(crate) struct RatingColumn {
    pub(crate) heading: String,
    /// How many there are. With none, the column is left out.
    pub(crate) faults: usize,
}

impl RatingColumn {
    /// Those exposed at all, and those exposed by so many cases.
    pub(crate) fn pair(noun: &str, faults: usize, witnesses: u64) -> [Self; 2] {
        [format!("{noun} exposed"), format!("by {witnesses} cases or more")]
            .map(|heading| Self { heading, faults })
    }
}

/// Each suite has its name, its number of cases, and a count for each column.
pub(crate) fn ratings_table(columns: &[RatingColumn], suites: &[(&str, u64, Vec<usize>)]) -> Table {
    let shown = || columns.iter().enumerate().filter(|(_, column)| column.faults > 0);
    let mut table = Table::new(["", "cases"].into_iter().chain(shown().map(|(_, column)| &*column.heading)));
    for (name, cases, exposed) in suites {
        let shares = shown().map(|(index, column)| format!("{} of {}", exposed[index], column.faults));
        table.row([(*name).to_owned(), grouped(*cases)].into_iter().chain(shares));
    }
    table
}
