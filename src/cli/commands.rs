//! The tree of commands.

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::mutation;
use super::{
    App, Status, bench, bingo, coins, completions, ctrl_c, judge, merge, report, shape, shrink, stress,
};
use crate::error::{Result, bad_request};

/// Far more than any machine has cores, and few enough that starting them cannot exhaust it.
const MAX_JOBS: i64 = 1024;

/// Room for a plugged-in solver that recurses.
const WORKER_STACK: usize = 64 << 20;

/// Find out whether a solver is right, where it breaks, how fast it is, and which AI is stronger
#[derive(Parser)]
#[command(name = "solverlab", version, max_term_width = 110, after_help = "Example:\n  solverlab report")]
pub(super) struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Workers [default: all cores]
    #[arg(short, long, global = true, value_name = "N", display_order = 100)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS))]
    jobs: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    Report(report::Report),
    /// Two Coins: make, solve and cross-check boards, and build test suites
    #[command(subcommand, after_help = "Example:\n  solverlab coins gen --count 3 | solverlab coins solve")]
    Coins(coins::Command),
    Stress(stress::Stress),
    Shrink(shrink::Shrink),
    Judge(judge::Judge),
    Bench(bench::Bench),
    Suite(mutation::Suite),
    Score(mutation::Score),
    /// Describe any problem's inputs: learn a shape, make inputs, check inputs
    #[command(subcommand, after_help = shape::HELP)]
    Shape(shape::Command),
    /// Bingo: simulate, solve exactly, hold matches, and play
    #[command(subcommand, after_help = "Example:\n  solverlab bingo sim greedy random")]
    Bingo(bingo::Command),
    Merge(merge::Merge),
    Completions(completions::Completions),
}

impl Cli {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        app.check_names()?;
        ctrl_c::install();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.map_or(0, usize::from))
            .stack_size(WORKER_STACK);
        let pool = pool.build().map_err(|error| bad_request!("cannot start the workers: {error}"))?;
        pool.install(|| match self.command {
            Command::Report(command) => command.run(app),
            Command::Coins(command) => command.run(app),
            Command::Stress(command) => command.run(),
            Command::Judge(command) => command.run(),
            Command::Shrink(command) => command.run(),
            Command::Shape(command) => command.run(),
            Command::Bench(command) => command.run(app),
            Command::Suite(command) => command.run(),
            Command::Score(command) => command.run(),
            Command::Merge(command) => command.run(),
            Command::Completions(command) => command.run(tree(app)),
            Command::Bingo(command) => command.run(app),
        })
    }
}

pub(super) fn parse(app: &App, arguments: Vec<OsString>) -> Result<Cli, clap::Error> {
    Cli::from_arg_matches(&tree(app).try_get_matches_from(arguments)?)
}

/// The commands, with the names of the registered solvers and strategies written into their help.
fn tree(app: &App) -> clap::Command {
    let solvers: Vec<&str> = app.all_solvers().into_iter().map(|solver| solver.name()).collect();
    filled_in(Cli::command(), &solvers.join(", "), &app.strategy_names().join(", "))
}

fn filled_in(command: clap::Command, solvers: &str, strategies: &str) -> clap::Command {
    let fill = |arg: clap::Arg| {
        let help = arg.get_help().map(ToString::to_string).unwrap_or_default();
        arg.help(help.replace("{solvers}", solvers).replace("{strategies}", strategies))
    };
    // A negative number then reaches its flag's parser, which can say what is wrong with it.
    command
        .allow_negative_numbers(true)
        .mut_args(fill)
        .mut_subcommands(|command| filled_in(command, solvers, strategies))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_examples(command: &clap::Command) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let example = help.split("Example:\n  ").nth(1).unwrap_or_else(|| panic!("{command} has no example"));
        for call in example.split(['|', '\n']).filter(|call| call.contains("solverlab ")) {
            let words = call.split_whitespace().take_while(|&word| word != ">").map(OsString::from);
            parse(&App::new(), words.collect()).map(drop).unwrap_or_else(|error| panic!("{call}: {error}"));
        }
        command.get_subcommands().for_each(check_examples);
    }

    #[test]
    fn every_command_ends_its_help_with_an_example_that_parses() {
        tree(&App::new()).debug_assert();
        check_examples(&tree(&App::new()));
    }
}
