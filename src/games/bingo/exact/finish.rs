//! The forward pass: the chance that a card finishes at each call.

use super::spaces::{AllSets, Classes, Space};
use crate::games::bingo::cells::CELLS;
use crate::games::bingo::{Cells, Rules, Seat, Strategy, View};

/// By number of calls, the chance that the card has just reached the lines it needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Finish([f64; CELLS + 1]);

impl Finish {
    pub(crate) fn of(strategy: &dyn Strategy, seat: Seat, rules: Rules) -> Self {
        let choices = |_, _, set: Cells| View { own: set.into(), seat, other: None }.choices_of(strategy);
        if strategy.is_symmetric() {
            Self::over(Classes::get(), seat, rules, choices)
        } else {
            Self::over(&AllSets::new(), seat, rules, choices)
        }
    }

    /// Pushes the chance of each set on to its successors. `choices` is given a set's layer and index too.
    pub(super) fn over(
        space: &impl Space,
        seat: Seat,
        rules: Rules,
        choices: impl Fn(usize, usize, Cells) -> Cells,
    ) -> Self {
        let (mut finish, mut chances) = ([0.0; CELLS + 1], vec![1.0]);
        for (marks, finished) in finish.iter_mut().enumerate() {
            let mut next = vec![0.0; if marks < CELLS { space.len(marks + 1) } else { 0 }];
            for (index, (set, &chance)) in
                space.sets(marks).zip(&chances).enumerate().filter(|(_, (_, chance))| **chance > 0.0)
            {
                if set.lines() >= rules.lines {
                    *finished += chance;
                    continue;
                }
                let called = if Seat::after(marks) == seat { choices(marks, index, set) } else { !set };
                let each = chance / called.len() as f64;
                for (cell, successor) in space.successors(marks, index, set) {
                    next[successor] += each * f64::from(called.contains(cell));
                }
            }
            chances = next;
        }
        Self(finish)
    }

    /// Each number of calls with its chance.
    pub(crate) fn chances(&self) -> impl Iterator<Item = (usize, f64)> {
        self.0.into_iter().enumerate().filter(|&(_, chance)| chance > 0.0)
    }
}
