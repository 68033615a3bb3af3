//! The command line. Each command has a file: flags in, a library call, tables out.

mod bench;
mod bingo;
mod built_in;
mod coins;
mod commands;
mod completions;
mod console;
mod ctrl_c;
mod experiment;
mod flags;
mod judge;
mod merge;
mod output;
mod problem;
mod programs;
mod report;
mod reproduce;
mod shape;
mod short_help;
mod shrink;
mod stress;
mod suite;
mod terminal;
mod units;
mod verb;
mod worst;

use std::collections::HashSet;
use std::ffi::OsString;
use std::process::ExitCode;

use crate::base::error::{Result, error};
use crate::base::hint::Hint;
use crate::base::io::text::{printable, safe_lines};
use crate::base::outcome::Outcome;
use crate::base::parallel::Completion;
use crate::base::solver::Solver;
use crate::games::bingo::{Player, Strategy};
use crate::games::coins::{SOLVERS, TwoCoins};

/// The `solverlab` command, with room for solvers and strategies of your own.
///
/// ```no_run
/// use solverlab::bingo::{Cells, Strategy, View};
///
/// struct Diagonal;
///
/// impl Strategy for Diagonal {
///     fn name(&self) -> &str {
///         "diagonal"
///     }
///
///     fn choices(&self, _: &View<'_>) -> Cells {
///         Cells::LINES[10]
///     }
/// }
///
/// fn main() -> std::process::ExitCode {
///     solverlab::cli::App::new().strategy(Diagonal).run()
/// }
/// ```
#[derive(Default)]
pub struct App {
    solvers: Vec<Box<dyn Solver<TwoCoins>>>,
    players: Vec<Player>,
}

/// How a command ended, as its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    AllHeld = 0,
    FoundFault = 1,
    BadInput = 2,
    Undecided = 3,
    Interrupted = 130,
}

impl Status {
    fn of(all_held: bool, completion: Completion) -> Self {
        Self::of_outcome(Outcome::passed_if(all_held), completion)
    }

    fn of_outcome(outcome: Outcome, completion: Completion) -> Self {
        match outcome {
            _ if completion == Completion::Partial => Self::Interrupted,
            Outcome::Passed => Self::AllHeld,
            Outcome::Undecided => Self::Undecided,
            Outcome::Failed => Self::FoundFault,
        }
    }
}

impl App {
    /// The command with the built-in solvers and strategies.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a solver to `bench`, `coins check`, `coins solve --solver` and `report`.
    #[must_use]
    pub fn solver(mut self, solver: impl Solver<TwoCoins> + 'static) -> Self {
        self.solvers.push(Box::new(solver));
        self
    }

    /// Adds a strategy, which can then be named wherever a built-in one can.
    #[must_use]
    pub fn strategy(mut self, strategy: impl Strategy + 'static) -> Self {
        self.players.push(Player::new(strategy));
        self
    }

    /// Runs the command given to this process. Call it first thing in `main`: it takes over Ctrl-C, and
    /// it starts this executable again to measure other programs.
    pub fn run(&self) -> ExitCode {
        self.run_with(std::env::args_os())
    }

    /// As [`run`](Self::run), with these arguments; the first is the program's name. An interruption is
    /// never forgotten, so it also stops any later command in the same process.
    pub fn run_with(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        if crate::program::sys::meter::serve() {
            return ExitCode::SUCCESS;
        }
        crate::base::terms::speak_of_flags();
        let status = match commands::parse(self, arguments.into_iter().map(Into::into).collect()) {
            Ok(cli) => exit_status(cli.run(self)),
            Err(usage) => usage_status(&usage),
        };
        ExitCode::from(status as u8)
    }

    fn all_solvers(&self) -> Vec<&dyn Solver<TwoCoins>> {
        let mut solvers = SOLVERS.to_vec();
        solvers.extend(self.solvers.iter().map(|solver| &**solver));
        solvers
    }

    fn solver_named(&self, name: &str) -> Result<&dyn Solver<TwoCoins>> {
        let solvers = self.all_solvers();
        let found = solvers.iter().copied().find(|solver| solver.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            crate::base::named::unknown("solver", name, solvers.iter().map(|solver| solver.name()))
        })
    }

    /// A name that is taken twice could not be typed, or told apart in a table.
    fn check_names(&self) -> Result<()> {
        let solvers = self.all_solvers().into_iter().map(|solver| solver.name()).collect();
        for (kind, names) in [("solvers", solvers), ("strategies", self.strategy_names())] {
            let mut seen = HashSet::new();
            if let Some(name) = names.into_iter().find(|name| !seen.insert(name.to_ascii_lowercase())) {
                return Err(error!(Usage, "two {kind} are named {}", printable(name)));
            }
        }
        Ok(())
    }

    fn strategy_names(&self) -> Vec<&str> {
        Player::built_in().map(|name| -> &str { name }).chain(self.players.iter().map(Player::name)).collect()
    }
}

impl std::fmt::Debug for App {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("App").field("players", &self.players).finish_non_exhaustive()
    }
}

fn exit_status(result: Result<Status>) -> Status {
    match result {
        Ok(status) => status,
        Err(error) if error.is_closed_pipe() => Status::AllHeld,
        Err(error) if error.is_interrupted() => {
            console::note("Interrupted.");
            Status::Interrupted
        }
        Err(error) => {
            console::error(&error);
            if let Some(line) = error.hint().and_then(Hint::line) {
                console::note(line);
            }
            Status::BadInput
        }
    }
}

fn usage_status(usage: &clap::Error) -> Status {
    if !usage.use_stderr() {
        return exit_status(
            console::print(usage.render().ansi().to_string().trim_end()).map(|()| Status::AllHeld),
        );
    }
    // The message quotes what was typed.
    console::note(safe_lines(usage.render().to_string().as_bytes()).join("\n"));
    Status::BadInput
}
