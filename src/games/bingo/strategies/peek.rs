//! As `weighted`, with the number's score on the other card subtracted.

use super::scores::highest_scoring;
use crate::games::bingo::{Cells, Strategy, View};

pub(crate) struct Peek;

impl Strategy for Peek {
    fn name(&self) -> &str {
        "peek"
    }

    #[inline(always)]
    fn choices(&self, view: &View<'_>) -> Cells {
        highest_scoring(view.own, view.other.as_ref())
    }

    fn peeks(&self) -> bool {
        true
    }
}
