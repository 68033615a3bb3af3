//! The first unmarked cell of the first fullest incomplete line.

use crate::games::bingo::{Cells, Strategy, View};

pub(crate) struct Scan;

impl Strategy for Scan {
    fn name(&self) -> &str {
        "scan"
    }

    #[inline]
    fn choices(&self, view: &View<'_>) -> Cells {
        let lines = view.own.fullest_lines();
        let cells = view.own.unmarked_on(lines & lines.wrapping_neg()).0;
        Cells(cells & cells.wrapping_neg())
    }
}
