//! Any unmarked cell that lies on a fullest incomplete line.

use crate::games::bingo::{Cells, Strategy, View};

pub(crate) struct Greedy;

impl Strategy for Greedy {
    fn name(&self) -> &str {
        "greedy"
    }

    #[inline]
    fn choices(&self, view: &View<'_>) -> Cells {
        view.own.unmarked_on(view.own.fullest_lines())
    }

    fn is_symmetric(&self) -> bool {
        true
    }
}
