//! Turns names into contestants.

use std::cell::RefCell;
use std::ffi::OsString;

use super::Options;
use crate::base::error::{Result, error};
use crate::base::io::text::{printable, spelled_out};
use crate::base::named::unknown;
use crate::base::solver::Solver;
use crate::bench::contestant::Contestant;
use crate::bench::process::Process;
use crate::bench::race::{self, Race, Rules};
use crate::bench::solver::InProcess;
use crate::games::coins::{Answer, Board, TwoCoins};
use crate::problem::{Entry, Role, Solution, Task};
use crate::program::{Executor, Program, Runnable, Runner, Starts};

/// A contestant that has no cases yet.
pub(super) enum Entrant<'a> {
    Solver(&'a dyn Solver<TwoCoins>),
    Program { solution: Solution, empty_program: Option<Executor> },
}

impl<'a> Entrant<'a> {
    /// A solver's name, or any program.
    pub(super) fn named(name: &OsString, options: &'a Options<'_>, task: &Task) -> Result<Self> {
        if let Some(solver) = options.solver_named(name) {
            return Ok(Self::Solver(solver));
        }
        let text = name.to_string_lossy();
        let executor = match task.builder.build(&Runnable::program(name), Role::UnderTest) {
            Err(_) if !Program::is_named_by(name) && !text.contains(['.', '/', ' ']) => {
                let error = unknown("solver", &text, options.solvers.iter().map(|solver| solver.name()));
                return Err(error.with_advice("for a program, there is no such file"));
            }
            built => built?,
        };
        let empty = executor
            .program()
            .and_then(|program| program.empty_program(&task.builder.options(Role::UnderTest)).ok());
        let empty_program = empty.map(|empty| Executor::of_program(empty, Starts::Fresh));
        Ok(Self::Program { solution: Solution::new(executor), empty_program })
    }

    pub(super) fn executor(&self) -> Option<&Executor> {
        let Self::Program { solution, .. } = self else { return None };
        Some(&solution.executor)
    }
}

/// Races the entrants on one group's cases.
pub(super) fn race(
    entrants: &[Entrant<'_>],
    problem: &TwoCoins,
    task: &Task,
    cases: &[Entry],
    rules: Rules,
) -> Result<Race> {
    let board = |entry: &Entry| {
        task.load(entry).and_then(|case| Board::from_bytes(&case.input)).map_err(|error| {
            let name = printable(&entry.name);
            error!(Input, "the built-in solvers need Two Coins boards, and case {name} is none: {error}")
        })
    };
    let has_solver = entrants.iter().any(|entrant| entrant.executor().is_none());
    let boards = if has_solver { cases.iter().map(board).collect::<Result<_>>()? } else { Vec::new() };
    let runner = RefCell::new(Runner::default());
    let check = |case: usize, answer: &Answer| {
        let case = task.load(&cases[case])?;
        let is_right = task.accepts(&case, format!("{answer}\n").as_bytes(), &mut runner.borrow_mut())?;
        Ok((!is_right)
            .then(|| format!("{answer}, where {} is right", spelled_out(case.expected.trim_ascii()))))
    };
    let mut contestants: Vec<Box<dyn Contestant>> = Vec::new();
    for entrant in entrants {
        contestants.push(match entrant {
            Entrant::Solver(solver) => {
                Box::new(InProcess { problem, solver: *solver, cases: &boards, check: &check })
            }
            Entrant::Program { solution, empty_program } => {
                Box::new(Process::new(solution, empty_program.as_ref(), task, cases))
            }
        });
    }
    race::run(&mut contestants, cases.len(), rules)
}
