//! The tree of commands.

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::short_help::shortened;
use super::{
    App, Status, bench, bingo, coins, completions, ctrl_c, judge, merge, report, shape, shrink, stress,
    suite, worst,
};
use crate::base::error::{Result, error};
use crate::base::parallel::WORKER_STACK;

/// Far more than any machine has cores, and few enough that starting them cannot exhaust it.
const MAX_JOBS: i64 = 1024;

const ABOUT: &str = "\
A benchmark and test harness for solvers. It generates Two Coins boards and \
bingo games, cross-checks solvers in parallel, and measures bingo AIs' win \
rates. It also checks, breaks and times programs of your own.

  solverlab report                                  # the main job
  cargo bench                                       # time the searches
  solverlab coins gen --count 1000 --out boards     # 20x20 boards, with answers
  solverlab bingo gen --count 1000 --out games.csv  # games, with results
  solverlab bingo sim greedy random --csv wins.csv  # statistics

Against BFS on uniform 20x20 boards, bidirectional search and bitset BFS are \
about 5 times as fast, and IDA* 60 times.";

const EXAMPLES: &str = "Example:\n  solverlab stress sol.cpp --ref brute.py --statement problem.txt";

const GROUPS: [(&str, &[&str]); 4] = [
    ("The two games", &["report", "coins", "bingo", "merge"]),
    ("Check, break and time any solver", &["judge", "stress", "shrink", "worst", "bench"]),
    ("Write tests for any problem", &["suite", "score", "shape"]),
    ("Set-up", &["completions"]),
];

#[derive(Parser)]
#[command(name = "solverlab", version, max_term_width = 110, about = ABOUT, after_help = EXAMPLES)]
pub(super) struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Workers [default: all cores]
    #[arg(short, long, global = true, value_name = "N", display_order = 100)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS))]
    jobs: Option<u16>,
    /// The words after the name of the program.
    #[arg(skip)]
    typed: Vec<OsString>,
}

#[derive(Subcommand)]
enum Command {
    Report(report::Report),
    /// Two Coins: make, solve and cross-check boards, and build suites
    #[command(subcommand, after_help = "Example:\n  solverlab coins gen --count 3 | solverlab coins solve")]
    Coins(coins::Command),
    Stress(stress::Stress),
    Shrink(shrink::Shrink),
    Worst(worst::Worst),
    Judge(judge::Judge),
    Bench(Box<bench::Bench>),
    Suite(suite::Suite),
    Score(suite::Score),
    /// Learn the form of inputs, make inputs, and check them
    #[command(subcommand, after_help = shape::HELP)]
    Shape(shape::Command),
    /// Bingo: make games, simulate, solve, hold matches, review and play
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
        let pool = pool.build().map_err(|error| error!(System, "cannot start the workers: {error}"))?;
        pool.install(|| match self.command {
            Command::Report(command) => command.run(app),
            Command::Coins(command) => command.run(app),
            Command::Stress(command) => command.run(&self.typed),
            Command::Judge(command) => command.run(),
            Command::Shrink(command) => command.run(&self.typed),
            Command::Worst(command) => command.run(&self.typed),
            Command::Shape(command) => command.run(),
            Command::Bench(command) => command.run(app),
            Command::Suite(command) => command.run(&self.typed),
            Command::Score(command) => command.run(&self.typed),
            Command::Merge(command) => command.run(),
            Command::Completions(command) => command.run(tree(app)),
            Command::Bingo(command) => command.run(app),
        })
    }
}

pub(super) fn parse(app: &App, arguments: Vec<OsString>) -> Result<Cli, clap::Error> {
    let cli = Cli::from_arg_matches(&tree(app).try_get_matches_from(&arguments)?)?;
    Ok(Cli { typed: arguments.into_iter().skip(1).collect(), ..cli })
}

/// The commands, with the names of the registered solvers and strategies written into their help.
fn tree(app: &App) -> clap::Command {
    let solvers: Vec<&str> = app.all_solvers().into_iter().map(|solver| solver.name()).collect();
    shortened(filled_in(with_groups(Cli::command()), &solvers.join(", "), &app.strategy_names().join(", ")))
}

/// clap lists commands under one heading only.
fn with_groups(command: clap::Command) -> clap::Command {
    let (heading, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let mut list = String::new();
    for (title, names) in GROUPS {
        list += &format!("{heading}{title}:{heading:#}\n");
        for listed in names.iter().filter_map(|name| command.find_subcommand(name)) {
            list += &format!(
                "  {literal}{:12}{literal:#} {}\n",
                listed.get_name(),
                listed.get_about().cloned().unwrap_or_default()
            );
        }
        list.push('\n');
    }
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    );
    command.help_template(template)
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
    fn a_verbs_short_help_fits_a_screen_and_its_long_help_has_the_rest() {
        for verb in ["judge", "stress", "shrink", "worst", "bench", "suite", "score"] {
            let help = |flag: &str| {
                let asked = tree(&App::new()).term_width(100).try_get_matches_from(["solverlab", verb, flag]);
                asked.unwrap_err().to_string()
            };
            assert!(help("-h").lines().count() <= 25, "{}", help("-h"));
            assert!(help("--help").contains("--compile-time-limit"));
        }
    }

    #[test]
    fn every_command_is_in_a_group() {
        for command in Cli::command().get_subcommands() {
            assert!(GROUPS.iter().any(|(_, names)| names.contains(&command.get_name())), "{command}");
        }
    }

    #[test]
    fn every_command_ends_its_help_with_an_example_that_parses() {
        tree(&App::new()).debug_assert();
        check_examples(&tree(&App::new()));
    }
}
