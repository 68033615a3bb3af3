//! Any uncalled number.

use crate::games::bingo::{Cells, Strategy, View};

pub(crate) struct Random;

impl Strategy for Random {
    fn name(&self) -> &str {
        "random"
    }

    #[inline]
    fn choices(&self, view: &View<'_>) -> Cells {
        view.own.unmarked()
    }

    fn is_symmetric(&self) -> bool {
        true
    }
}
