//! Runs contestants on cases, on all workers, and drops those that are clearly behind.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::board::{CaseId, Played, Scoreboard};
use super::compare::{LOOKS, Miss};
use crate::base::error::Result;
use crate::base::lock::lock;
use crate::base::parallel::{self, Completion, stop_if};
use crate::program::Runner;

/// Numbered cases, and contestants to run on them.
pub(crate) trait Contest: Sync {
    type Case: Send + Sync;

    fn case(&self, index: u64, runner: &mut Runner) -> Result<(CaseId, Self::Case)>;

    fn run(&self, contestant: usize, id: &CaseId, case: &Self::Case, runner: &mut Runner) -> Result<Played>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Racing {
    /// Among three or more, one that is clearly behind, and has its verdict, runs no further. The baseline always goes on.
    DropLosers,
    RunAll,
}

/// Plays the `cases` that follow those in `done`. `sink` gets each case's runs, in order. The whole run has `groups`.
pub(crate) fn play(
    contest: &impl Contest,
    done: &Scoreboard,
    mut cases: Range<u64>,
    racing: Racing,
    groups: usize,
    sink: &mut (dyn FnMut(Scoreboard) -> Result<()> + Send),
) -> Result<Completion> {
    let mut board = done.clone();
    let may_drop = racing == Racing::DropLosers && board.cards.len() > 2;
    let miss = Miss::among(board.cards.len(), groups);
    while !cases.is_empty() {
        let played = board.cases.len();
        let mut running: Vec<usize> = (0..board.cards.len()).filter(|&at| !board.is_dropped(at)).collect();
        if may_drop && LOOKS.contains(&played) {
            let leader = board.leader();
            running.retain(|&contestant| contestant == 0 || !board.is_settled(contestant, leader, miss));
        }
        let next_look = LOOKS.iter().find(|&&look| may_drop && look > played);
        let end = next_look.map_or(cases.end, |look| cases.end.min(cases.start + (look - played) as u64));
        let blank = Scoreboard::new(board.goal, board.cards.iter().map(|card| card.name.clone()));
        let ending = play_round(contest, &blank, cases.start..end, &running, |one_case| {
            board.append(one_case.clone());
            sink(one_case)
        })?;
        if ending == Completion::Partial {
            return Ok(ending);
        }
        cases.start = end;
    }
    Ok(Completion::Complete)
}

fn play_round<C: Contest>(
    contest: &C,
    blank: &Scoreboard,
    cases: Range<u64>,
    running: &[usize],
    mut sink: impl FnMut(Scoreboard) -> Result<()> + Send,
) -> Result<Completion> {
    // Each run is a job, so that few cases keep many workers busy. The first to need a case makes it.
    let jobs = cases.flat_map(|index| {
        let shared = Arc::new(Mutex::new(None));
        running.iter().map(move |&contestant| (index, contestant, Arc::clone(&shared)))
    });
    let mut one_case = blank.clone();
    parallel::until(
        jobs,
        |runner: &mut Runner, (index, contestant, shared)| {
            let made: Arc<(CaseId, C::Case)> = match &mut *lock(&shared) {
                Some(made) => Arc::clone(made),
                empty => Arc::clone(empty.insert(Arc::new(contest.case(index, runner)?))),
            };
            let (id, case) = &*made;
            Ok((id.clone(), contestant, contest.run(contestant, id, case, runner)?))
        },
        |(id, contestant, played)| {
            one_case.cards[contestant].runs.push(played);
            if running.last() == Some(&contestant) {
                one_case.cases.push(id);
                sink(std::mem::replace(&mut one_case, blank.clone()))?;
            }
            Ok(stop_if(false))
        },
    )
}
