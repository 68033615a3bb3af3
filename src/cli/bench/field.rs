//! Turns names into contestants.

use std::cell::RefCell;
use std::ffi::OsStr;

use crate::bench::contestant::Contestant;
use crate::bench::process::Process;
use crate::bench::race::{self, Race, Rules};
use crate::bench::solver::InProcess;
use crate::cli::App;
use crate::cli::programs::explained;
use crate::coins::{Answer, Board, TwoCoins};
use crate::error::{Result, bad_request};
use crate::harness::Solver;
use crate::io::text::{printable, spelled_out};
use crate::problem::suite::Entry;
use crate::problem::{Solution, Task};

use crate::program::{BuildOptions, Program, Revision, Runner};

pub(super) enum Entrant<'a> {
    Solver(&'a dyn Solver<TwoCoins>),
    Program(Box<Built>),
}

pub(super) struct Built {
    pub(super) solution: Solution,
    idle_twin: Option<Program>,
    /// Holds its source.
    _revision: Option<Revision>,
}

impl<'a> Entrant<'a> {
    /// A solver's name, `FILE@REV`, or any program.
    pub(super) fn named(name: &OsStr, app: &'a App, options: &BuildOptions) -> Result<Self> {
        let text = name.to_string_lossy();
        let unknown_solver = match app.solver_named(&text) {
            Ok(solver) => return Ok(Self::Solver(solver)),
            Err(error) => error,
        };
        let (revision, mut own_options) = (Revision::named(&text)?, options.clone());
        own_options.include.extend(revision.as_ref().map(|revision| revision.original_folder.clone()));
        let mut program = match Program::named(
            revision.as_ref().map_or(name, |revision| revision.source.as_os_str()),
            &own_options,
        ) {
            Ok(program) => program,
            Err(_)
                if revision.is_none() && !Program::is_named_by(name) && !text.contains(['.', '/', ' ']) =>
            {
                return Err(unknown_solver.with_advice("for a program, there is no such file"));
            }
            Err(error) => return Err(explained(error, &text)),
        };
        program.name = text.into_owned();
        let idle_twin = program.idle_twin(options).ok();
        Ok(Self::Program(Box::new(Built {
            solution: Solution::new(program),
            idle_twin,
            _revision: revision,
        })))
    }

    pub(super) fn program(&self) -> Option<&Program> {
        let Self::Program(built) = self else { return None };
        Some(&built.solution.program)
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
        let board = entry.load(task).and_then(|case| Board::from_bytes(&case.input));
        board.map_err(|error| {
            bad_request!(
                "the built-in solvers need Two Coins boards, and case {} is none: {error}",
                printable(&entry.name)
            )
        })
    };
    let has_solver = entrants.iter().any(|entrant| entrant.program().is_none());
    let boards = if has_solver { cases.iter().map(board).collect::<Result<_>>()? } else { Vec::new() };
    let runner = RefCell::new(Runner::default());
    let check = |case: usize, answer: &Answer| {
        let case = cases[case].load(task)?;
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
            Entrant::Program(built) => {
                Box::new(Process::new(&built.solution, built.idle_twin.as_ref(), task, cases))
            }
        });
    }
    race::run(&mut contestants, cases.len(), rules)
}
