//! Compares scores with a saved run's, case by case.

use std::collections::HashMap;

use super::board::{Mark, Scoreboard};
use super::compare::{Comparison, Miss};
use super::ranking::{Loss, worst_cases};
use crate::bench::saved::plain_name;

/// How a contestant does against a saved one.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub(crate) group: String,
    pub(crate) solver: String,
    /// The saved contestant of that name, or else the first.
    pub(crate) saved_solver: String,
    /// Those whose inputs both runs have.
    pub(crate) cases: usize,
    pub(crate) comparison: Comparison,
    pub(crate) worst_cases: Vec<Loss>,
}

/// One for each contestant. `saved` holds each group of the saved run, and is not empty. This run has `groups`.
pub(crate) fn changes(group: &str, board: &Scoreboard, saved: &[Scoreboard], groups: usize) -> Vec<Change> {
    let miss = Miss::among(board.cards.len(), groups).since_saved_run;
    let mut changes = Vec::new();
    for card in &board.cards {
        let namesake = saved[0].cards.iter().position(|old| plain_name(&old.name) == plain_name(&card.name));
        let index = namesake.unwrap_or(0);
        let saved_marks: HashMap<&str, Mark> = saved
            .iter()
            .filter_map(|old| {
                Some(old.cases.iter().map(|case| &*case.hash).zip(old.cards.get(index)?.marks()))
            })
            .flatten()
            .collect();
        let shared: Vec<(&str, Mark, Mark)> = (board.cases.iter().zip(card.marks()))
            .filter_map(|(case, mark)| Some((&*case.name, mark, *saved_marks.get(&*case.hash)?)))
            .collect();
        let pairs: Vec<(Mark, Mark)> = shared.iter().map(|&(_, now, then)| (now, then)).collect();
        changes.push(Change {
            group: group.to_owned(),
            solver: card.name.clone(),
            saved_solver: saved[0].cards[index].name.clone(),
            cases: pairs.len(),
            comparison: Comparison::new(board.goal, &pairs, miss),
            worst_cases: worst_cases(
                board.goal,
                shared.iter().map(|&(name, now, then)| (name, now, then.score())),
            ),
        });
    }
    changes
}
