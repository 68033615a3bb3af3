//! Runs a solution on a case, and gives the verdict.

use std::time::Duration;

use super::checker::Checker;
use super::convention::Finding;
use super::score::{Score, full_credit, stated_score};
use super::task::TimeLimitBasis;
use super::{Case, Checking, Doubt, Judgement, Reference, Solution, Task, Verdict};
use crate::base::error::Result;
use crate::program::{Crash, Executor, Exit, Limits, Precision, Run, RunSpec, Runner, Startup};

/// How much of a program's output is kept for showing, beyond the expected length.
const OUTPUT_KEPT: usize = 4096;

/// If the reference answers within this, a program that times out is twenty times as slow, and plainly at fault.
const QUICK_ANSWER: Duration = Duration::from_millis(100);

impl Task {
    /// A doubtful time-out is run again alone, and the second run counts.
    pub(crate) fn judge(
        &self,
        solution: &Solution,
        case: &Case,
        runner: &mut Runner,
        precision: Precision,
    ) -> Result<Judgement> {
        self.judge_within(self.limits, solution, case, runner, precision)
    }

    /// As [`judge`](Self::judge), under other limits than the task's.
    pub(crate) fn judge_within(
        &self,
        limits: Limits,
        solution: &Solution,
        case: &Case,
        runner: &mut Runner,
        precision: Precision,
    ) -> Result<Judgement> {
        let stated_output = self.package().and_then(|package| package.output_limit);
        let output_bytes = stated_output.unwrap_or(limits.output_bytes + 2 * case.expected.len());
        let limits = Limits { output_bytes, ..limits };
        let spec = RunSpec { precision, ..case.setup.run_spec(&case.input, limits) };
        let first = self.judge_once(&solution.executor, spec, case, runner)?;
        if first.verdict != Verdict::TimeLimit || !solution.is_doubtful(&first.run, limits) {
            return Ok(first);
        }
        let second = self.judge_once(&solution.executor, RunSpec { is_alone: true, ..spec }, case, runner)?;
        solution.note_second_run(&second.run);
        Ok(Judgement { timed_out_once: second.verdict != Verdict::TimeLimit, ..second })
    }

    fn judge_once(
        &self,
        solver: &Executor,
        spec: RunSpec<'_>,
        case: &Case,
        runner: &mut Runner,
    ) -> Result<Judgement> {
        let (mut run, finding) = match &self.interactor {
            Some(interactor) => interactor.converse(solver, spec, case, runner)?,
            None => (solver.run(spec, runner)?, Finding::right()),
        };
        let warm_run = run.warm_run.take();
        let (judgement, next_pass) = self.verdict_on(solver, run, finding, case, runner)?;
        match (next_pass, warm_run) {
            _ if judgement.verdict != Verdict::Accepted => Ok(judgement),
            (Some(input), _) => {
                let case = case.next_pass(input);
                let mut later =
                    self.judge_once(solver, RunSpec { input: &case.input, ..spec }, &case, runner)?;
                later.run.time = later.run.time.max(judgement.run.time);
                later.run.memory_kb = later.run.memory_kb.max(judgement.run.memory_kb);
                Ok(later)
            }
            // A failure must not be lost because the run was made twice.
            (None, Some(warm)) => Ok(self.verdict_on(solver, *warm, Finding::right(), case, runner)?.0),
            (None, None) => Ok(judgement),
        }
    }

    /// `finding` is the interactor's, if there is one. Gives the input of the next pass too, if one is asked for.
    fn verdict_on(
        &self,
        solver: &Executor,
        mut run: Run,
        mut finding: Finding,
        case: &Case,
        runner: &mut Runner,
    ) -> Result<(Judgement, Option<Vec<u8>>)> {
        let checker_has_a_say = self.interactor.is_none() || matches!(self.checker, Checker::Programs(..));
        if run.exit == Exit::Code(0) && finding.is_right && checker_has_a_say {
            finding = self.checker.check(case, &run.stdout, runner)?;
            if !finding.is_right && self.answer_must_be_right(case) {
                self.checker.try_on_answer(case, runner)?;
            }
        }
        let Checking { is_by_score, allows_zero, .. } = self.spec.checking;
        if is_by_score && (finding.is_right || finding.score.is_some()) {
            let stated = || {
                [&finding.message, &run.stderr, &run.stdout].into_iter().find_map(|text| stated_score(text))
            };
            finding.score = finding.score.or_else(|| stated().map(Score::Points));
            finding.is_right = allows_zero || finding.score.is_none_or(|score| score.points(1.0) > 0.0);
        }
        let is_zero_refused = is_by_score && !finding.is_right && finding.score.is_some();
        let was_rejected_first =
            !finding.is_right && run.dialogue.as_ref().is_some_and(|dialogue| dialogue.peer_ended_first);
        let verdict = match run.exit {
            _ if was_rejected_first => Verdict::WrongAnswer,
            Exit::Code(0) if finding.is_right => Verdict::Accepted,
            Exit::OutOfTime => Verdict::TimeLimit,
            Exit::OutOfMemory => Verdict::MemoryLimit,
            Exit::TooMuchOutput | Exit::TooMuchDisk => Verdict::OutputLimit,
            // A thread may die of it, and the program still exit with 0.
            _ if run.crash() == Some(Crash::OutOfMemory) => Verdict::MemoryLimit,
            Exit::Code(0) => Verdict::WrongAnswer,
            Exit::Code(_) | Exit::Signal(_) | Exit::TooManyTasks => Verdict::RuntimeError,
        };
        let doubt = match (verdict, &finding.difference) {
            (Verdict::WrongAnswer, Some(difference)) => {
                self.stated.doubt_about(difference, &run.stdout, &case.expected)
            }
            // No scorer is to blame for an output with nothing in it.
            (Verdict::WrongAnswer, None) => finding.doubt.filter(|_| !run.stdout.trim_ascii().is_empty()),
            (Verdict::RuntimeError, _) if run.crash() == Some(Crash::MissingModule) => {
                // A submission is judged by this machine, and your own program may be meant for another.
                solver.program().filter(|program| !program.is_isolated).map(|_| Doubt::MissingModule)
            }
            (Verdict::TimeLimit, _) if !self.is_time_limit_fair(solver, case, runner) => self
                .stated
                .doubt_about_limit(verdict, solver.startup())
                .or(Some(Doubt::AssumedTimeLimit(self.builder.limits.time))),
            _ => self.stated.doubt_about_limit(verdict, solver.startup()),
        };
        if !is_by_score {
            run.stdout.truncate(if verdict == Verdict::Accepted {
                0
            } else {
                case.expected.len() + OUTPUT_KEPT
            });
        }
        run.stdout.shrink_to_fit();
        let judgement = Judgement {
            verdict,
            score: finding.score.filter(|_| verdict == Verdict::Accepted),
            run,
            message: finding.message,
            difference: finding.difference.map(Box::new),
            doubt: doubt.map(Box::new),
            timed_out_once: false,
            is_zero_refused,
        };
        Ok((judgement, finding.next_pass))
    }

    /// An assumed limit is fair only where the reference is quick, and the judge has no faster runtime, such as PyPy.
    fn is_time_limit_fair(&self, solver: &Executor, case: &Case, runner: &mut Runner) -> bool {
        let TimeLimitBasis::Assumed { pacer } = &self.time_limit_basis else { return true };
        let (Some(pacer), None, Startup::Native) = (pacer, &self.interactor, solver.startup()) else {
            return false;
        };
        let limits = Limits { time: QUICK_ANSWER + pacer.executor.startup().typical_time(), ..pacer.limits };
        let run = pacer.executor.run(case.setup.run_spec(&case.input, limits), runner);
        run.is_ok_and(|run| run.exit != Exit::OutOfTime)
    }

    /// Whether a case's answer is itself meant to be a right output.
    fn answer_must_be_right(&self, case: &Case) -> bool {
        let is_a_contestants = matches!(self.reference, Some(Reference::FirstToAnswer(_)));
        case.has_answer && !case.setup.has_private_answer && !is_a_contestants && self.interactor.is_none()
    }

    /// What the checker gives a case's own answer.
    pub(crate) fn score_of_answer(&self, case: &Case, runner: &mut Runner) -> Result<Option<Score>> {
        Ok(self.checker.check(case, &case.expected, runner)?.score)
    }

    /// How much a run gets of what the case's answer does, from 0 to 1.
    pub(crate) fn share_of_credit(
        &self,
        case: &Case,
        judgement: &Judgement,
        runner: &mut Runner,
    ) -> Result<f64> {
        let Some(points) = judgement.score.map(|score| score.points(1.0)) else {
            return Ok(f64::from(judgement.verdict == Verdict::Accepted));
        };
        let full = self.score_of_answer(case, runner)?.map_or(full_credit(points), |score| score.points(1.0));
        Ok(if points >= full { 1.0 } else { points / full })
    }

    /// Whether an output that came from no program is wrong beyond doubt.
    pub(crate) fn rejects(&self, case: &Case, output: &[u8], runner: &mut Runner) -> Result<bool> {
        Ok(self.rejection(case, output, runner)?.is_some())
    }

    /// The checker's message on an output that it [rejects](Self::rejects). That may be empty.
    pub(super) fn rejection(
        &self,
        case: &Case,
        output: &[u8],
        runner: &mut Runner,
    ) -> Result<Option<Vec<u8>>> {
        let finding = self.checker.check(case, output, runner)?;
        let doubt = finding
            .difference
            .and_then(|difference| self.stated.doubt_about(&difference, output, &case.expected));
        Ok((!finding.is_right && doubt.is_none()).then_some(finding.message))
    }

    /// Whether an output that came from no program is right.
    pub(crate) fn accepts(&self, case: &Case, output: &[u8], runner: &mut Runner) -> Result<bool> {
        Ok(self.checker.check(case, output, runner)?.is_right)
    }
}
