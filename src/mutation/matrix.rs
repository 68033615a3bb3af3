//! The kill matrix: which cases catch which faults, found by running them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::WITNESSES;
use super::cover::Score;
use super::deadline::{Deadline, Phase};
use super::faults::{Fault, Faults};
use super::pool::{Candidate, CaseKind, Origin, Pool, SLOW_CASES_TIME};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::base::parallel::{self, Progress, stop_if};
use crate::problem::{Case, Solution, Task, Verdict};
use crate::program::{Limits, Precision, Runner, Starts};
use crate::search::trace::Trace;

/// A mutant may take this many times as long as the original, and this much more.
const SLOWDOWN: u32 = 8;
const SLACK: Duration = Duration::from_millis(60);

/// A case is slow if the original takes longer on it.
const SLOW_CASE: Duration = Duration::from_millis(20);

/// One fault's results, by the indices in the pool of the cases that it was run on.
type Row = BTreeMap<usize, Cell>;

#[derive(Clone, Copy)]
struct Cell {
    /// Partial credit shows a fault too, and so counts as a wrong answer.
    verdict: Verdict,
    /// Of full credit, from 0 to 1.
    share: f64,
}

impl Cell {
    fn is_failure(&self) -> bool {
        self.verdict != Verdict::Accepted
    }
}

pub(crate) struct Matrix<'a> {
    pub(super) task: &'a Task,
    pub(crate) faults: Faults,
    pub(crate) pool: Pool,
    pub(crate) deadline: &'a Deadline,
    rows: Vec<Row>,
    /// The mutants whose rating was cut short.
    pub(crate) unrated: BTreeSet<usize>,
}

impl<'a> Matrix<'a> {
    pub(crate) fn new(task: &'a Task, faults: Faults, pool: Pool, deadline: &'a Deadline) -> Self {
        Self {
            task,
            rows: vec![Row::new(); faults.all.len()],
            faults,
            pool,
            deadline,
            unrated: BTreeSet::new(),
        }
    }

    /// Times the original, whose failure on a case would make every mutant's meaningless. Names the cases that it fails.
    pub(crate) fn time_original(&mut self) -> Result<Vec<String>> {
        let Some(original) = &self.faults.original else { return Ok(Vec::new()) };
        let time =
            |runner: &mut Runner, candidate: &mut Candidate| time_on(self.task, original, candidate, runner);
        let wanted = self.pool.candidates.iter_mut().filter(|candidate| !candidate.is_expensive);
        parallel::until(wanted, time, |()| Ok(stop_if(false)))?;
        interrupt::check()?;
        for mutant in self.faults.all.iter().filter(|fault| fault.is_mutant()) {
            mutant.solution.executor.trust_like(&original.executor);
        }
        let failed = self
            .pool
            .candidates
            .iter()
            .filter(|candidate| candidate.typical_time.is_none() && !candidate.is_expensive);
        let failed: Vec<String> = failed.map(|candidate| candidate.entry.name.clone()).collect();
        // No mutant could then be run, and none may be called a survivor.
        if !failed.is_empty() && self.pool.candidates.iter().all(|candidate| candidate.typical_time.is_none())
        {
            self.faults.all.retain(|fault| !fault.is_mutant());
            self.rows.truncate(self.faults.all.len());
        }
        Ok(failed)
    }

    /// Runs each fault on each group of cases, small ones first, until enough of that group catch it.
    pub(crate) fn search(&mut self, groups: &[Vec<usize>], progress: Progress<'_>) -> Result<()> {
        let mut groups = groups.to_vec();
        for group in &mut groups {
            group.sort_by_key(|&at| {
                let Candidate { origin, is_large, bytes, .. } = self.pool.candidates[at];
                // Of the large ones, only the first few may be run, and the largest tell most.
                (
                    origin != Origin::Stored,
                    is_large,
                    origin == Origin::Further,
                    if is_large { usize::MAX - bytes } else { bytes },
                )
            });
        }
        self.fill(&groups, Phase::RunningMutants, progress).map(drop)
    }

    /// Runs some faults on a case that has been added to the pool.
    pub(crate) fn try_case(&mut self, index: usize, faults: &[usize]) -> Result<()> {
        let runner = &mut Runner::default();
        if let Some(original) =
            self.faults.original.as_ref().filter(|_| !self.pool.candidates[index].is_expensive)
        {
            time_on(self.task, original, &mut self.pool.candidates[index], runner)?;
        }
        for &fault in faults {
            let mut row = self.rows[fault].clone();
            self.fill_row(&self.faults.all[fault], &mut row, &[index], Phase::Rating, runner)?;
            self.faults.all[fault].solution.executor.release();
            self.set_row(fault, row);
        }
        Ok(())
    }

    /// Whether a fault seems to fail on a small case from outside the pool.
    pub(super) fn fails(
        &self,
        fault: usize,
        case: &Case,
        trace: Option<&Trace>,
        runner: &mut Runner,
    ) -> Result<bool> {
        let fault = &self.faults.all[fault];
        let judge = |runner: &mut Runner| self.run(fault, case, Some(SLACK), runner);
        Ok(!fault.is_missed_by(trace) && runner.with_starts(Starts::Warm, judge)?.is_failure())
    }

    /// Runs each fault on each group of cases, so that their scores are known.
    pub(crate) fn rate(&mut self, groups: &[Vec<usize>], progress: Progress<'_>) -> Result<()> {
        self.unrated = self.fill(groups, Phase::Rating, progress)?;
        Ok(())
    }

    pub(crate) fn score(&self, indices: impl IntoIterator<Item = usize>) -> Score {
        indices.into_iter().map(|at| &self.pool.candidates[at].exposed).collect()
    }

    pub(crate) fn score_of_pool(&self) -> Score {
        self.score(0..self.pool.candidates.len())
    }

    /// A fault's verdicts on those of some cases that catch it.
    pub(crate) fn failures(&self, fault: usize, indices: &[usize]) -> Vec<Verdict> {
        failures_in(&self.rows[fault], indices)
    }

    /// The share of full credit that a wrong solution gets on each of those cases that it was run on.
    pub(crate) fn shares(&self, fault: usize, indices: &[usize]) -> Vec<f64> {
        indices.iter().filter_map(|at| self.rows[fault].get(at)).map(|cell| cell.share).collect()
    }

    /// Gives the faults for which the time ran out.
    fn fill(
        &mut self,
        groups: &[Vec<usize>],
        phase: Phase,
        progress: Progress<'_>,
    ) -> Result<BTreeSet<usize>> {
        let mut rows = Vec::new();
        parallel::until(
            self.faults.all.iter().zip(&self.rows),
            |runner, (fault, row)| {
                let (mut row, mut is_whole) = (row.clone(), true);
                for group in groups {
                    is_whole &= self.fill_row(fault, &mut row, group, phase, runner)?;
                }
                // Hundreds of idle servers would use up the machine.
                fault.solution.executor.release();
                Ok((row, is_whole))
            },
            |row| {
                progress(1);
                rows.push(row);
                Ok(stop_if(false))
            },
        )?;
        interrupt::check()?;
        let unfinished = (0..rows.len()).filter(|&fault| !rows[fault].1).collect();
        rows.into_iter().enumerate().for_each(|(fault, (row, _))| self.set_row(fault, row));
        Ok(unfinished)
    }

    fn set_row(&mut self, fault: usize, row: Row) {
        for (&at, _) in row.iter().filter(|(_, cell)| cell.is_failure()) {
            self.pool.candidates[at].exposed.insert(fault);
        }
        self.rows[fault] = row;
    }

    /// Says whether it finished in time. A wrong solution's rating always does, as its points hang on it.
    fn fill_row(
        &self,
        fault: &Fault,
        row: &mut Row,
        group: &[usize],
        phase: Phase,
        runner: &mut Runner,
    ) -> Result<bool> {
        let may_be_cut = fault.is_mutant() || phase != Phase::Rating;
        for &at in group {
            if !self.is_worth_running(fault, row, group, at, phase) {
                continue;
            }
            if may_be_cut && self.deadline.cuts(phase) {
                return Ok(false);
            }
            let candidate = &self.pool.candidates[at];
            let case = self.task.load(&candidate.entry)?;
            let judge = |runner: &mut Runner| self.run(fault, &case, candidate.typical_time, runner);
            // A mutant is nobody's program, and the original has shown that warm starts suit it.
            let needs_confirming = |cell: &Cell| cell.is_failure() && !fault.is_mutant();
            row.insert(at, fault.solution.executor.confirmed(runner, judge, needs_confirming)?.result);
        }
        Ok(true)
    }

    fn is_worth_running(&self, fault: &Fault, row: &Row, group: &[usize], at: usize, phase: Phase) -> bool {
        let candidate = &self.pool.candidates[at];
        let is_moot = fault.is_mutant() && candidate.typical_time.is_none();
        if is_moot || row.contains_key(&at) || fault.is_missed_by(candidate.trace.as_ref()) {
            return false;
        }
        let is_stored = candidate.origin == Origin::Stored;
        let is_rationed = fault.is_mutant() && !is_stored && candidate.kind != CaseKind::Sought;
        if is_rationed && self.has_had_enough_slow_cases_like(candidate, row) {
            return false;
        }
        let failures = failures_in(row, group);
        let is_overrun =
            |verdict: &&Verdict| !matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        let max_overruns = if fault.is_mutant() { 1 } else { WITNESSES as usize };
        // A rating counts every case that catches a wrong solution, and every small stored one that catches a mutant.
        let counts_all = phase == Phase::Rating && (!fault.is_mutant() || is_stored && !candidate.is_large);
        // Passing a limit is expensive, so a fault that has done so is soon spared.
        failures.iter().filter(is_overrun).count() < max_overruns
            && (counts_all || (failures.len() as u64) < WITNESSES)
    }

    /// Small and large cases are counted apart, and the first of each is always run. Otherwise a few small ones on a
    /// busy machine would keep a mutant from the largest.
    fn has_had_enough_slow_cases_like(&self, candidate: &Candidate, row: &Row) -> bool {
        let slow_time = |case: &Candidate| case.typical_time.filter(|&time| time > SLOW_CASE);
        let Some(time) = slow_time(candidate) else { return false };
        let earlier = row.keys().map(|&at| &self.pool.candidates[at]);
        let spent: Duration =
            earlier.filter(|case| case.is_large == candidate.is_large).filter_map(slow_time).sum();
        !spent.is_zero() && spent + time > SLOW_CASES_TIME
    }

    /// `typical_time` is what the original takes on the case.
    fn run(
        &self,
        fault: &Fault,
        case: &Case,
        typical_time: Option<Duration>,
        runner: &mut Runner,
    ) -> Result<Cell> {
        let startup = fault.solution.executor.startup().typical_time();
        let time = match typical_time.filter(|_| fault.is_mutant()) {
            Some(default) => SLOWDOWN * default + SLACK + startup / 4,
            None => self.task.limits.time,
        };
        let limits = Limits { time, ..self.task.limits };
        let judgement = match self.task.judge_within(limits, &fault.solution, case, runner, Precision::Quick)
        {
            // A checker may not be written for such nonsense as a mutant prints.
            Err(error) if error.is_helper() && fault.is_mutant() => {
                return Ok(Cell { verdict: Verdict::WrongAnswer, share: 0.0 });
            }
            judged => judged?,
        };
        let share = self.task.share_of_credit(case, &judgement, runner)?;
        let is_partial = judgement.verdict == Verdict::Accepted && share < 1.0;
        Ok(Cell { verdict: if is_partial { Verdict::WrongAnswer } else { judgement.verdict }, share })
    }
}

fn time_on(task: &Task, original: &Solution, candidate: &mut Candidate, runner: &mut Runner) -> Result<()> {
    let case = task.load(&candidate.entry)?;
    let judge = |runner: &mut Runner| {
        task.judge_within(task.limits.for_helpers(), original, &case, runner, Precision::Quick)
    };
    let judged =
        original.executor.confirmed(runner, judge, |judged| judged.verdict != Verdict::Accepted)?.result;
    candidate.typical_time = (judged.verdict == Verdict::Accepted).then_some(judged.run.time);
    Ok(())
}

fn failures_in(row: &Row, indices: &[usize]) -> Vec<Verdict> {
    let cells = indices.iter().filter_map(|at| row.get(at));
    cells.filter(|cell| cell.is_failure()).map(|cell| cell.verdict).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::clock::{Timer, fake};
    use crate::base::events::Notices;
    use crate::mutation::faults::Change;
    use crate::problem::Spec;
    use crate::program::fake::{prints, program};

    #[test]
    fn slow_small_cases_do_not_keep_a_mutant_from_the_largest() {
        let task = Task::new(&Spec::default(), &Notices::default()).unwrap();
        let echo_except = |wrong_on: &'static str| {
            let echo = move |input: &str| prints(if input == wrong_on { "" } else { input }).after_ms(100);
            task.builder.solution(&program("echo", echo)).unwrap().unwrap()
        };
        let mut faults = Faults { original: Some(echo_except("")), ..Faults::default() };
        for wrong_on in ["4", "large"] {
            faults.add_mutant(
                Change { line: 1, before: String::new(), after: String::new() },
                echo_except(wrong_on),
            );
        }
        let mut pool = Pool::default();
        for (input, scale) in [("1", 1), ("2", 1), ("3", 1), ("4", 1), ("large", u64::MAX)] {
            pool.add_case(CaseKind::Generated, Case::new(input.into(), input.into()), Origin::Extreme(scale));
        }
        let score = fake::run(|| {
            let deadline = Deadline::of(Timer::start(None));
            let mut matrix = Matrix::new(&task, faults, pool, &deadline);
            matrix.time_original().unwrap();
            matrix.search(&[Vec::from_iter(0..5)], &|_| ()).unwrap();
            matrix.score_of_pool()
        });
        assert_eq!([0_usize, 1].map(|mutant| score.cases_exposing(mutant)), [0, 1]);
    }
}
