//! Readies contestants for timing.

use crate::base::error::Result;
use crate::base::events::Events;
use crate::bench::contestant::Contestant;
use crate::bench::process::Process;
use crate::problem::{Entry, Role, Solution, Task};
use crate::program::{Executor, Runnable, Starts};
use crate::workflow::bench::build_all;

/// A contestant as it was given.
pub(crate) enum Contender<'a> {
    Program(Runnable),
    InProcess(Box<dyn InProcessSolver + 'a>),
}

/// A solver that is timed in this process, on cases that have been parsed beforehand.
pub(crate) trait InProcessSolver {
    fn on_cases<'a>(&'a self, task: &'a Task, cases: &'a [Entry]) -> Result<Box<dyn Contestant + 'a>>;
}

/// A contestant that is built, and has no cases yet.
pub(super) enum Entrant<'a> {
    /// With a program of its language that does nothing, which shows the cost of starting.
    Program(Solution, Option<Executor>),
    InProcess(&'a dyn InProcessSolver),
}

impl<'a> Entrant<'a> {
    pub(super) fn all(
        contenders: &'a [Contender<'_>],
        task: &Task,
        events: &dyn Events,
    ) -> Result<Vec<Self>> {
        let program = |contender: &Contender<'_>| match contender {
            Contender::Program(program) => Some(program.clone()),
            Contender::InProcess(_) => None,
        };
        let programs: Vec<Runnable> = contenders.iter().filter_map(program).collect();
        let mut solutions = build_all(task, &programs, events)?.into_iter();
        let entrant = |contender: &'a Contender<'_>| match contender {
            Contender::Program(_) => solutions.next().map(|solution| Self::of_program(solution, task)),
            Contender::InProcess(solver) => Some(Self::InProcess(&**solver)),
        };
        Ok(contenders.iter().filter_map(entrant).collect())
    }

    fn of_program(solution: Solution, task: &Task) -> Self {
        let options = task.builder.options(Role::UnderTest);
        let empty = solution.executor.program().and_then(|program| program.empty_program(&options).ok());
        Self::Program(solution, empty.map(|empty| Executor::of_program(empty, Starts::Fresh)))
    }

    pub(super) fn executor(&self) -> Option<&Executor> {
        let Self::Program(solution, _) = self else { return None };
        Some(&solution.executor)
    }

    pub(super) fn on_cases<'c>(
        &'c self,
        task: &'c Task,
        cases: &'c [Entry],
    ) -> Result<Box<dyn Contestant + 'c>> {
        match self {
            Self::Program(solution, empty) => {
                Ok(Box::new(Process::new(solution, empty.as_ref(), task, cases)))
            }
            Self::InProcess(solver) => solver.on_cases(task, cases),
        }
    }
}
