//! Runs a second build of the solution on some of its inputs. That build counts the lines reached, and for C and C++
//! it has sanitizers too. It is made beside the search, and never gives a verdict.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use super::Trial;
use super::trace::{Trace, limits_for_tracing, run_instrumented};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::base::lock::lock;
use crate::problem::{Judgement, Provenance, Role, Solution, Task, Verdict};
use crate::program::{BuildOptions, Executor, Exit, Limits, Program, Run, Runner, Sanitizers};

/// A sanitized or traced program takes some twenty times as long, so it gets one in so many of the small inputs.
const INPUTS_A_RUN: u64 = 25;
/// It gets all of the first inputs, which are the samples and the least ones, and all of more than so many bytes.
const FIRST_INPUTS: u64 = 10;
const LARGE_BYTES: usize = 3000;
/// How many times as long as the ordinary build it may take.
const SLOWDOWN: u32 = 10;
/// One run gets at most such a part of the search's time, but at least this long, which a report needs. It is stopped
/// only at up to twice that.
const RUNS_A_SEARCH: u32 = 8;
const MIN_RUN_TIME: Duration = Duration::from_secs(1);
/// The most that is kept of inputs that came before the build was ready.
const MAX_WAITING_BYTES: usize = 64 << 20;

/// What the sanitizers saw.
#[derive(Default)]
pub(crate) struct Sanitized {
    /// How many inputs they found nothing on.
    pub(crate) clean: u64,
    /// The shortest input on which they reported something, with that run.
    pub(crate) report: Option<Trial>,
}

pub(super) struct Inspector<'a> {
    solution: &'a Solution,
    task: &'a Task,
    search_time: Duration,
    /// Set once building has ended.
    build: OnceLock<Option<Build>>,
    /// What is to be sanitized when the build is ready. `None` once it is.
    waiting: Mutex<Option<Vec<Trial>>>,
    sanitized: Mutex<Sanitized>,
}

struct Build {
    executor: Executor,
    counts_lines: bool,
    is_sanitized: bool,
}

impl<'a> Inspector<'a> {
    pub(super) fn new(solution: &'a Solution, task: &'a Task, search_time: Duration) -> Self {
        Self {
            solution,
            task,
            search_time,
            build: OnceLock::new(),
            waiting: Mutex::new(Some(Vec::new())),
            sanitized: Mutex::default(),
        }
    }

    /// Builds while `search` runs, and gives that up if the search ends first.
    pub(super) fn build_beside<T>(&self, search: impl FnOnce() -> T) -> T {
        let has_ended = Arc::new(AtomicBool::new(false));
        thread::scope(|scope| {
            scope.spawn(|| interrupt::also_when(&has_ended, || self.build_now()));
            let result = search();
            has_ended.store(true, Ordering::Relaxed);
            result
        })
    }

    pub(super) fn build_now(&self) {
        let Some(build) = self.build.get_or_init(|| self.best_build()) else {
            lock(&self.waiting).take();
            return;
        };
        let mut waiting = lock(&self.waiting).take().filter(|_| build.is_sanitized).unwrap_or_default();
        waiting.sort_by_key(|trial| std::cmp::Reverse(trial.case.input.len()));
        let runner = &mut Runner::default();
        // The only error is an interruption, which the search meets too.
        let _ = waiting.iter().try_for_each(|trial| self.sanitize(build, trial, runner).map(drop));
    }

    /// The program, if a second build of it can be run by itself.
    fn program(&self) -> Option<&Program> {
        self.solution.executor.program().filter(|_| self.task.interactor.is_none())
    }

    fn can_sanitize(&self) -> bool {
        self.program().is_some_and(|program| program.sanitizers == Sanitizers::Off)
    }

    /// A source may not bear the counters, and a system may lack the sanitizers.
    fn best_build(&self) -> Option<Build> {
        let (program, builder) = (self.program()?, &self.task.builder);
        let build = |(counts_lines, is_sanitized): (bool, bool)| {
            let options = BuildOptions { sanitize: is_sanitized, ..builder.options(Role::UnderTest) };
            let built = if counts_lines { program.traced(&options) } else { program.rebuilt(&options) };
            Some(Build {
                executor: Executor::of_program(built?, builder.starts()),
                counts_lines,
                is_sanitized,
            })
        };
        let kinds = [(true, true), (false, true), (true, false)].into_iter();
        let kinds = kinds.filter(|&(_, is_sanitized)| !is_sanitized || self.can_sanitize());
        kinds.take_while(|_| interrupt::check().is_ok()).find_map(build)
    }

    /// Runs the second build on the input of a trial, if it is ready and that input's turn has come.
    pub(super) fn inspect(&self, number: u64, trial: &Trial, runner: &mut Runner) -> Result<Option<Trace>> {
        let is_large = trial.case.input.len() > LARGE_BYTES;
        let is_due = number < FIRST_INPUTS || number.is_multiple_of(INPUTS_A_RUN) || is_large;
        // A write outside an array can make a program hang.
        if !is_due || !matches!(trial.judgement.verdict, Verdict::Accepted | Verdict::TimeLimit) {
            return Ok(None);
        }
        // A generator's inputs are the user's own affair, and a large one would take too long.
        let wants_trace = !is_large && !trial.has_failed() && trial.case.provenance == Provenance::Shape;
        match self.build.get() {
            None if self.can_sanitize() => self.keep_for_later(trial),
            Some(Some(build)) if build.is_sanitized => return self.sanitize(build, trial, runner),
            Some(Some(build)) if wants_trace => {
                let limits = limits_for_tracing(&build.executor, self.task);
                let spec = trial.case.setup.run_spec(&trial.case.input, limits);
                return Ok(run_instrumented(&build.executor, spec, runner)?.as_ref().and_then(Trace::of));
            }
            _ => {}
        }
        Ok(None)
    }

    fn keep_for_later(&self, trial: &Trial) {
        if let Some(waiting) = &mut *lock(&self.waiting)
            && waiting.iter().map(|trial| trial.case.input.len()).sum::<usize>() < MAX_WAITING_BYTES
        {
            waiting.push(trial.clone());
        }
    }

    fn sanitize(&self, build: &Build, trial: &Trial, runner: &mut Runner) -> Result<Option<Trace>> {
        // A report takes long to print, and one on a longer input would tell nothing new.
        if !lock(&self.sanitized).is_bettered_by(trial) {
            return Ok(None);
        }
        let tracing = limits_for_tracing(&build.executor, self.task);
        let own_time = if trial.has_failed() { Duration::ZERO } else { trial.judgement.run.time };
        let wanted = (SLOWDOWN * own_time).min(self.task.limits.time) + SLOWDOWN * tracing.time;
        let time = wanted.min(max_run_time(self.search_time));
        let spec = trial.case.setup.run_spec(&trial.case.input, Limits { time, ..tracing });
        let Some(run) = run_instrumented(&build.executor, spec, runner)? else { return Ok(None) };
        let trace = Trace::of(&run).filter(|_| build.counts_lines);
        lock(&self.sanitized).add(trial, run);
        Ok(trace)
    }

    /// `None` if the solution is not one for sanitizers.
    pub(super) fn into_sanitized(self) -> Option<Sanitized> {
        self.can_sanitize().then(|| std::mem::take(&mut *lock(&self.sanitized)))
    }
}

/// The second build gives no verdict, so it must not use up the search.
fn max_run_time(search_time: Duration) -> Duration {
    (search_time / RUNS_A_SEARCH).max(MIN_RUN_TIME)
}

impl Sanitized {
    /// Ties go by the text, so that the order of the runs changes nothing.
    fn is_bettered_by(&self, trial: &Trial) -> bool {
        let (input, best) = (&trial.case.input, self.report.as_ref().map(|report| &report.case.input));
        best.is_none_or(|best| (input.len(), input) < (best.len(), best))
    }

    fn add(&mut self, trial: &Trial, mut run: Run) {
        self.clean += u64::from(run.exit == Exit::Code(0));
        if run.has_sanitizer_report() && self.is_bettered_by(trial) {
            // What that build prints is no answer.
            run.stdout.clear();
            let judgement =
                Judgement { verdict: Verdict::RuntimeError, run, doubt: None, ..trial.judgement.clone() };
            self.report = Some(Trial { judgement, ..trial.clone() });
        }
    }
}
