//! An unmarked cell of highest score. A cell's score is the sum of 2^marks over its lines.

use super::scores::highest_scoring;
use crate::games::bingo::{Cells, Strategy, View};

pub(crate) struct Weighted;

impl Strategy for Weighted {
    fn name(&self) -> &str {
        "weighted"
    }

    #[inline(always)]
    fn choices(&self, view: &View<'_>) -> Cells {
        highest_scoring(view.own, None)
    }

    fn is_symmetric(&self) -> bool {
        true
    }
}
