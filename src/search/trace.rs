//! Which lines of a solution an input reaches.

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::problem::{Role, Solution, Task};
use crate::program::{Executor, Exit, Limits, RunSpec, Runner, Starts};

/// Tracing slows a script many times over, and only small inputs are worth it.
const TIME_LIMIT: Duration = Duration::from_millis(200);

/// For each line or branch of a source, its line number and how often it ran.
#[derive(Clone)]
pub(crate) struct Trace(pub(super) Vec<(u32, u64)>);

pub(crate) struct Tracer<'a> {
    solution: &'a Solution,
    task: &'a Task,
    /// It is built when first needed, by when most faults have been found.
    twin: OnceLock<Option<Executor>>,
}

impl<'a> Tracer<'a> {
    pub(crate) fn new(solution: &'a Solution, task: &'a Task) -> Self {
        Self { solution, task, twin: OnceLock::new() }
    }

    /// `None` if the solution cannot be traced, or not on this input.
    pub(super) fn trace(&self, input: &[u8], runner: &mut Runner) -> Result<Option<Trace>> {
        let builder = &self.task.builder;
        let build = || {
            let program = self.solution.executor.program().filter(|_| self.task.interactor.is_none())?;
            Some(Executor::of_program(program.traced(&builder.options(Role::UnderTest))?, builder.starts()))
        };
        let Some(twin) = self.twin.get_or_init(build) else { return Ok(None) };
        let limits = Limits { time: TIME_LIMIT + twin.startup().usual_time(), ..self.task.limits };
        let run =
            match runner.with_starts(Starts::Warm, |runner| twin.run(RunSpec::new(input, limits), runner)) {
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                Ok(run) if run.exit == Exit::Code(0) => run,
                _ => return Ok(None),
            };
        let entry = |line: &str| {
            let (number, count) = line.split_once(' ')?;
            Some((number.parse().ok()?, count.parse().ok()?))
        };
        let entries: Option<Vec<_>> = String::from_utf8_lossy(&run.stdout).lines().map(entry).collect();
        Ok(entries.filter(|entries| !entries.is_empty()).map(Trace))
    }
}

/// What all the traces so far have reached.
#[derive(Default)]
pub(crate) struct Reach {
    pub(crate) traces: u64,
    is_reached: BTreeMap<u32, bool>,
}

impl Reach {
    pub(super) fn add(&mut self, trace: &Trace) {
        self.traces += 1;
        for &(line, count) in &trace.0 {
            *self.is_reached.entry(line).or_default() |= count > 0;
        }
    }

    pub(crate) fn unreached_lines(&self) -> Vec<u32> {
        self.is_reached.iter().filter(|(_, is_reached)| !**is_reached).map(|(line, _)| *line).collect()
    }
}
