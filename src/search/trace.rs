//! Which lines of a solution an input reaches.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::time::Duration;

use crate::base::error::Result;
use crate::problem::{Role, Solution, Task};
use crate::program::{BuildOptions, Executor, Exit, Limits, Run, RunSpec, Runner, Starts};

/// Tracing slows a script many times over, and only small inputs are worth it.
const TIME_LIMIT: Duration = Duration::from_millis(200);

/// Which lines, branches and functions of a source ran.
#[derive(Clone)]
pub(crate) struct Trace(Vec<Part>);

#[derive(Clone)]
struct Part {
    line: u32,
    has_run: bool,
    /// Those that run only with it.
    lines: RangeInclusive<usize>,
}

impl Trace {
    /// What a run of an instrumented build has printed, if it got to its end.
    pub(super) fn of(run: &Run) -> Option<Self> {
        let part = |line: &str| {
            let numbers: Vec<u64> = line.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?;
            let [line, count, first, last] = numbers[..] else { return None };
            Some(Part { line: line as u32, has_run: count > 0, lines: first as usize..=last as usize })
        };
        let parts: Vec<Part> =
            String::from_utf8_lossy(&run.stdout).lines().map(part).collect::<Option<_>>()?;
        (run.exit == Exit::Code(0) && !parts.is_empty()).then_some(Self(parts))
    }

    /// The lines that surely did not run, perhaps with repeats.
    pub(crate) fn missed_lines(&self) -> impl Iterator<Item = usize> {
        self.0.iter().filter(|part| !part.has_run).flat_map(|part| part.lines.clone())
    }

    pub(crate) fn misses(&self, line: usize) -> bool {
        self.0.iter().any(|part| !part.has_run && part.lines.contains(&line))
    }
}

/// Traces a reference.
pub(crate) struct Tracer<'a> {
    solution: &'a Solution,
    task: &'a Task,
    /// It is built when first needed.
    instrumented: OnceLock<Option<Executor>>,
}

impl<'a> Tracer<'a> {
    pub(crate) fn new(solution: &'a Solution, task: &'a Task) -> Self {
        Self { solution, task, instrumented: OnceLock::new() }
    }

    /// `None` if the solution cannot be traced, or not on this input.
    pub(crate) fn trace(&self, input: &[u8], runner: &mut Runner) -> Result<Option<Trace>> {
        let builder = &self.task.builder;
        let build = || {
            let program = self.solution.executor.program().filter(|_| self.task.interactor.is_none())?;
            let options = BuildOptions { sanitize: false, ..builder.options(Role::Reference) };
            Some(Executor::of_program(program.traced(&options)?, builder.starts()))
        };
        let Some(instrumented) = self.instrumented.get_or_init(build) else { return Ok(None) };
        let spec = RunSpec::new(input, limits_for_tracing(instrumented, self.task));
        Ok(run_instrumented(instrumented, spec, runner)?.as_ref().and_then(Trace::of))
    }
}

pub(super) fn limits_for_tracing(instrumented: &Executor, task: &Task) -> Limits {
    Limits { time: TIME_LIMIT + instrumented.startup().typical_time(), ..task.limits }
}

/// `None` if it cannot be started, which is no fault of the solution's.
pub(super) fn run_instrumented(
    instrumented: &Executor,
    spec: RunSpec<'_>,
    runner: &mut Runner,
) -> Result<Option<Run>> {
    match runner.with_starts(Starts::Warm, |runner| instrumented.run(spec, runner)) {
        Err(error) if error.is_interrupted() => Err(error),
        run => Ok(run.ok()),
    }
}

/// What all the traces so far have reached.
#[derive(Default)]
pub(crate) struct Reach {
    pub(crate) traces: u64,
    /// Each one's line, and whether it has run.
    parts: Vec<(u32, bool)>,
}

impl Reach {
    pub(super) fn add(&mut self, trace: &Trace) {
        self.traces += 1;
        self.parts.resize(self.parts.len().max(trace.0.len()), (0, false));
        for (part, (line, is_reached)) in trace.0.iter().zip(&mut self.parts) {
            *line = part.line;
            *is_reached |= part.has_run;
        }
    }

    pub(crate) fn unreached_lines(&self) -> Vec<u32> {
        let lines: BTreeSet<u32> =
            self.parts.iter().filter(|(_, is_reached)| !is_reached).map(|&(line, _)| line).collect();
        lines.into_iter().collect()
    }
}
