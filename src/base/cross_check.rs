//! Runs several solvers on the same cases and compares their answers.

use std::fmt::Debug;
use std::time::{Duration, Instant};

use super::error::Result;
use super::panics;
use super::parallel::{self, batches};
use super::shrink::{Retest, shrink};
use super::solver::{Problem, Solver};

/// Cases a batch: enough to time a solver well, few enough to stay in cache.
const BATCH: u64 = 512;

/// Candidates that shrinking may try.
const SHRINK_BUDGET: u64 = 20_000;

/// What a cross-check found.
#[derive(Clone, Debug)]
#[must_use = "a wrong solver shows only in the report; call `assert_all_agree`, or read `disagreement`"]
#[non_exhaustive]
pub struct CheckReport<C> {
    /// How many cases each solver was given.
    pub cases: u64,
    /// One tally a solver, in the order given.
    pub solvers: Vec<SolverTally>,
    /// The first case on which some solver went wrong.
    pub disagreement: Option<Disagreement<C>>,
}

/// One solver's totals.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolverTally {
    /// The solver's name.
    pub name: String,
    /// Cases on which it panicked, gave false evidence or was outvoted.
    pub mismatches: u64,
    /// States visited.
    pub states: u64,
    /// Time spent solving, summed over workers.
    pub time: Duration,
}

impl SolverTally {
    pub(crate) fn absorb(&mut self, more: &Self) {
        self.mismatches = self.mismatches.saturating_add(more.mismatches);
        self.states = self.states.saturating_add(more.states);
        self.time = self.time.saturating_add(more.time);
    }
}

/// A case on which the solvers do not all agree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Disagreement<C> {
    /// The case's index in the run, from 0.
    pub index: u64,
    /// The case as it was met.
    pub original: C,
    /// The simplest case found on which one of the same solvers still goes wrong.
    pub shrunk: C,
    /// What each solver made of `shrunk`.
    pub replies: Vec<Reply>,
}

/// What one solver made of a disputed case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The solver's name.
    pub solver: String,
    /// Its answer, or why it has none.
    pub answer: String,
    /// Whether it panicked, gave false evidence or was outvoted.
    pub is_wrong: bool,
}

/// Runs every solver on `case(0)` to `case(count - 1)` in parallel, and shrinks the first disagreement.
///
/// The commonest answer is taken as right. In a tie the earlier solver wins, so list the most
/// trusted one first.
pub fn cross_check<P: Problem>(
    problem: &P,
    solvers: &[&dyn Solver<P>],
    count: u64,
    case: impl Fn(u64) -> P::Case + Sync,
) -> CheckReport<P::Case> {
    let mut report = CheckReport::empty(solvers);
    // A few slow cases must still be shared out.
    let size = (count / (8 * rayon::current_num_threads() as u64)).clamp(1, BATCH);
    let check = |batch: std::ops::Range<u64>| {
        let cases: Vec<_> = batch.map(|index| (index, case(index))).collect();
        Ok(CheckReport::of_batch(problem, solvers, &cases))
    };
    parallel::for_each(batches(0..count, size), check, |batch| {
        report.absorb(batch);
        Ok(())
    })
    .and_then(|_| report.disagreement.as_mut().map_or(Ok(()), |first| first.shrink(problem, solvers)))
    .expect("the system can start threads");
    report
}

impl<C: Debug> CheckReport<C> {
    /// For a test.
    ///
    /// # Panics
    /// If some solver went wrong, with the shrunk case and every solver's answer to it.
    #[track_caller]
    pub fn assert_all_agree(&self) {
        let Some(Disagreement { shrunk, replies, .. }) = &self.disagreement else { return };
        let mut message = format!("the solvers disagree on {shrunk:?}");
        for Reply { solver, answer, is_wrong } in replies {
            message += &format!("\n  {solver}: {answer}{}", if *is_wrong { "  <- wrong" } else { "" });
        }
        panic!("{message}");
    }
}

impl<C: Clone + Send + Sync> CheckReport<C> {
    pub(crate) fn empty<P: Problem<Case = C>>(solvers: &[&dyn Solver<P>]) -> Self {
        let tally = |solver: &&dyn Solver<P>| SolverTally {
            name: solver.name().to_owned(),
            ..SolverTally::default()
        };
        Self { cases: 0, solvers: solvers.iter().map(tally).collect(), disagreement: None }
    }

    /// Checks numbered cases on this thread.
    pub(crate) fn of_batch<P: Problem<Case = C>>(
        problem: &P,
        solvers: &[&dyn Solver<P>],
        cases: &[(u64, C)],
    ) -> Self {
        let mut report = Self { cases: cases.len() as u64, ..Self::empty(solvers) };
        let answers: Vec<Vec<Answered<P>>> = solvers
            .iter()
            .zip(&mut report.solvers)
            .map(|(&solver, tally)| run(problem, solver, cases, tally))
            .collect();

        for (at, (index, case)) in cases.iter().enumerate() {
            let given = || answers.iter().map(|column| &column[at]);
            let votes = |answer: &&Answered<P>| given().filter(|other| other == answer).count();
            if given().all(|answer| answer.is_ok() && *answer == answers[0][at]) {
                continue;
            }
            let right = given().filter(|answer| answer.is_ok()).rev().max_by_key(votes);
            let mut replies = Vec::new();
            for (answered, tally) in given().zip(&mut report.solvers) {
                let answer = answered.as_ref().map_or_else(String::clone, P::Answer::to_string);
                let is_wrong = Some(answered) != right;
                tally.mismatches += u64::from(is_wrong);
                replies.push(Reply { solver: tally.name.clone(), answer, is_wrong });
            }
            let (index, original, shrunk) = (*index, case.clone(), case.clone());
            report.disagreement.get_or_insert(Disagreement { index, original, shrunk, replies });
        }
        report
    }

    /// Adds the results of later cases.
    fn absorb(&mut self, later: Self) {
        self.cases += later.cases;
        self.solvers.iter_mut().zip(&later.solvers).for_each(|(tally, more)| tally.absorb(more));
        self.disagreement = self.disagreement.take().or(later.disagreement);
    }
}

impl<C: Clone + Send + Sync> Disagreement<C> {
    /// Looks for a simpler case on which one of the same solvers goes wrong.
    pub(crate) fn shrink<P: Problem<Case = C>>(
        &mut self,
        problem: &P,
        solvers: &[&dyn Solver<P>],
    ) -> Result<()> {
        let first = self.clone();
        let retest = |(): &mut (), case: &C| {
            let again = CheckReport::of_batch(problem, solvers, &[(first.index, case.clone())]).disagreement;
            let failure = again.filter(|again| {
                again.replies.iter().zip(&first.replies).any(|(now, then)| now.is_wrong && then.is_wrong)
            });
            Ok(Retest { failure, cost: 1 })
        };
        let keep = |again: Self| (self.shrunk, self.replies) = (again.shrunk, again.replies);
        shrink(first.original.clone(), SHRINK_BUDGET, |case| problem.simpler(case), retest, keep).map(drop)
    }
}

/// An answer, or why there is none.
type Answered<P> = Result<<P as Problem>::Answer, String>;

fn run<P: Problem>(
    problem: &P,
    solver: &dyn Solver<P>,
    cases: &[(u64, P::Case)],
    tally: &mut SolverTally,
) -> Vec<Answered<P>> {
    let start = Instant::now();
    let outputs: Vec<_> =
        cases.iter().map(|(_, case)| panics::catch(|| solver.solve(problem, case))).collect();
    tally.time = start.elapsed();
    tally.states = outputs.iter().flatten().map(|output| problem.states(output)).sum();
    outputs.into_iter().zip(cases).map(|(output, (_, case))| problem.answer(case, &output?)).collect()
}
