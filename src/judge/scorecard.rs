//! Runs programs over a suite.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::suite::Entry;
use super::{Case, Judgement, Task, Verdict};
use crate::harness::parallel::{self, Outcome, Progress};
use crate::program::{Built, Precision, Runner};

/// One program's result on one case.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CaseResult {
    pub(crate) verdict: Verdict,
    pub(crate) time: Duration,
    pub(crate) memory_kb: u64,
}

/// One program's results.
#[derive(Default)]
pub(crate) struct Scorecard {
    /// In the suite's order, as far as the run got.
    pub(crate) results: Vec<CaseResult>,
    /// The first case that it failed, in full, with its place in the suite.
    pub(crate) first_failure: Option<(usize, Case, Judgement)>,
}

impl Scorecard {
    /// The first verdict that is not AC, as judges report it.
    pub(crate) fn verdict(&self) -> Verdict {
        self.results
            .iter()
            .map(|result| result.verdict)
            .find(|&verdict| verdict != Verdict::Accepted)
            .unwrap_or(Verdict::Accepted)
    }
}

/// Gives a scorecard for each program.
pub(crate) fn judge(
    programs: &[Built],
    task: &Task,
    suite: &[Entry],
    progress: Progress<'_>,
) -> Outcome<Vec<Scorecard>> {
    let mut cards: Vec<Scorecard> = programs.iter().map(|_| Scorecard::default()).collect();
    // Cases may be huge, so a failure waits its turn in full only if no earlier one is known.
    let earliest_failures: Vec<_> = programs.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
    let ending = parallel::until(
        (0..suite.len()).flat_map(|place| (0..programs.len()).map(move |at| (place, at))),
        |runner: &mut Runner, (place, at)| {
            let Ok(program) = &programs[at] else {
                return Ok((
                    at,
                    CaseResult { verdict: Verdict::CompileError, time: Duration::ZERO, memory_kb: 0 },
                    None,
                ));
            };
            let case = suite[place].load(task)?;
            let judgement = task.judge(program, &case, runner, Precision::Exact)?;
            let result = CaseResult {
                verdict: judgement.verdict,
                time: judgement.run.time,
                memory_kb: judgement.run.memory_kb,
            };
            let may_be_first = result.verdict != Verdict::Accepted
                && earliest_failures[at].fetch_min(place, Ordering::Relaxed) > place;
            Ok((at, result, may_be_first.then_some((place, case, judgement))))
        },
        |(at, result, failure)| {
            let card = &mut cards[at];
            card.first_failure = card.first_failure.take().or(failure);
            card.results.push(result);
            progress(1);
            Ok(ControlFlow::Continue(()))
        },
    );
    Outcome { done: cards, ending }
}
