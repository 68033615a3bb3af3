//! `solverlab bench`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::{ArgGroup, Args};

use super::coins::{depth, probability};
use super::console::look;
use super::experiment::{ExperimentFlags, Finished};
use super::flags::{SeedFlag, choice, positive_count};
use super::output::{Destination, Ending, Output};
use super::problem::InputFlags;
use super::reproduce::OutFlag;
use super::units::{duration, percentage};
use super::verb::{JsonFlag, Verb};
use super::{App, Status};
use crate::base::error::{Result, error};
use crate::base::parallel::Outcome;
use crate::bench::contestant::Clock;
use crate::bench::score::{Goal, Racing};
use crate::bench::table;
use crate::games::coins::task::CoinsTask;
use crate::games::coins::{Family, Limit};
use crate::problem::Spec;
use crate::workflow::bench::by_score::{self, ScoreBench};
use crate::workflow::bench::{self, BenchReport, CaseOptions};

/// Compare solvers or programs with the first, by time or by score, and check them
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  solverlab bench sol.cpp@HEAD sol.cpp --gen gen.py --size 1k,10k,100k\n  solverlab bench old.cpp new.cpp --gen gen.py --scorer vis.py --minimize\n  solverlab bench bfs idastar",
    group(ArgGroup::new("goal").args(["maximize", "minimize"])
        .conflicts_with_all(["time", "clock", "max_slowdown", "limit", "family", "walls", "answer", "tolerance", "ignore_case"])),
    group(ArgGroup::new("scored").args(["run_all", "max_loss", "keep", "shard", "resume"]).multiple(true).requires("goal")),
    group(ArgGroup::new("source").args(["generator", "shape", "statement", "suite"]).multiple(true)),
    group(ArgGroup::new("maker").args(["generator", "shape", "statement"]))
)]
pub(super) struct Bench {
    /// One or more of {solvers}, programs, or FILE@REV for a source as git has it; the first is the baseline.
    /// Or the solvers of a bingo deal: minimax, words, vectors
    #[arg(value_name = "CONTESTANT", num_args = 1.., required = true)]
    contestants: Vec<OsString>,
    /// Time for each group; every case is timed at least four times, however long that takes
    #[arg(long, value_name = "S", default_value = "2s", value_parser = duration)]
    time: Duration,
    /// What counts as time
    #[arg(long, default_value = Clock::DEFAULT.name(), value_parser = choice::<Clock>())]
    clock: Clock,
    /// Exit 1 if an interval shows a contestant to be slower by more than this, such as 5%
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    max_slowdown: Option<f64>,
    /// A table that --csv saved, to compare with; --max-slowdown or --max-loss then applies to the change
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    experiment: ExperimentFlags,
    /// Write a CSV row for each case and contestant
    #[arg(long, value_name = "FILE")]
    per_case: Option<PathBuf>,
    /// Write a page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    json: JsonFlag,
    #[command(flatten)]
    out: OutFlag,
    /// Presses allowed in Two Coins, or `none` [default: 10]
    #[arg(long)]
    limit: Option<Limit>,
    #[command(flatten)]
    cases: CaseFlags,
    #[command(flatten)]
    scores: ScoreFlags,
    #[command(flatten)]
    inputs: InputFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Scores")]
struct ScoreFlags {
    /// Compare by score, where higher is better
    #[arg(long)]
    maximize: bool,
    /// Compare by score, where lower is better
    #[arg(long)]
    minimize: bool,
    /// Run every contestant on every case, and drop none for being clearly behind
    #[arg(long)]
    run_all: bool,
    /// Exit 1 if an interval shows a loss of more than this, such as 1% [default with --baseline: 0%]
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    max_loss: Option<f64>,
    /// Save there the inputs and outputs of the cases on which contestants lost most
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Cases")]
struct CaseFlags {
    /// Kinds of board, such as rim,maze [default: uniform]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = choice::<Family>(), conflicts_with = "source")]
    family: Vec<Family>,
    /// Sizes of board, such as 5x5,10x10; or counts such as 1k,10k, for --shape or to pass to --gen before the seed
    #[arg(long, value_name = "SIZES", value_delimiter = ',')]
    size: Vec<String>,
    /// Chances of a wall, such as 0.1,0.5
    #[arg(long, value_name = "P", value_delimiter = ',', value_parser = probability, conflicts_with = "source")]
    walls: Vec<f64>,
    /// Numbers of presses that the boards take, such as 2,10
    #[arg(long, value_name = "K", value_delimiter = ',', value_parser = depth, conflicts_with = "source")]
    answer: Vec<usize>,
    /// The counts of the shape that take each --size, such as n or n,m; with --gen, the shape is learned [default: n]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', requires = "size", requires = "maker")]
    grow: Vec<String>,
    /// Cases in each group [default: as many as suit --time; by score, 100]
    #[arg(long, value_name = "N", value_parser = positive_count)]
    count: Option<u64>,
    #[command(flatten)]
    seed: SeedFlag,
}

struct Outputs {
    summary: Output,
    per_case: Output,
    page: Option<Destination>,
}

impl CaseFlags {
    fn options(&self, out: &Path) -> CaseOptions {
        CaseOptions {
            families: self.family.clone(),
            sizes: self.size.clone(),
            walls: self.walls.clone(),
            depths: self.answer.clone(),
            grow: self.grow.clone(),
            count: self.count,
            out: out.to_owned(),
        }
    }
}

impl Bench {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        match self.scores {
            ScoreFlags { maximize: true, .. } => self.by_score(Goal::Maximize),
            ScoreFlags { minimize: true, .. } => self.by_score(Goal::Minimize),
            _ => self.by_time(app),
        }
    }

    fn start(&self, spec: &Spec) -> Result<(Verb, Outputs)> {
        let csv = &self.experiment.csv;
        let flags =
            [csv.output(), ("--per-case", self.per_case.as_deref()), ("--html", self.html.as_deref())];
        let verb = Verb::start("bench", spec, &self.json, &flags)?;
        let outputs = Outputs {
            summary: csv.open()?,
            per_case: Output::open(self.per_case.as_deref())?,
            page: self.html.as_deref().map(Destination::open).transpose()?,
        };
        Ok((verb, outputs))
    }

    fn by_score(&self, goal: Goal) -> Result<Status> {
        let options = by_score::Options {
            contestants: self.contestants.clone(),
            goal,
            cases: self.cases.options(&self.out.out),
            racing: if self.scores.run_all { Racing::RunAll } else { Racing::DropLosers },
            baseline: self.baseline.clone(),
            max_loss: self.scores.max_loss,
            keep: self.scores.keep.clone(),
        };
        let mut spec = self.inputs.spec(self.cases.seed.seed)?;
        spec.checking.is_by_score = true;
        let (verb, mut outputs) = self.start(&spec)?;

        let bench = ScoreBench::prepare(&verb.task, &options, &verb.terminal)?;
        let Finished { results, ending, saved } =
            self.experiment.run(&bench.groups, "cases", &mut outputs.summary)?;
        let (report, concluded) = bench.report(&results, &verb.terminal);
        let completion = results.completion();
        let per_case = outputs.per_case.save(&report.each_case(completion), &ending);
        let page = save_page(outputs.page, || by_score::page::page(&report, completion), &ending);
        let screen = by_score::screen::screen(&report, results.shard, completion, look());
        let has_passed = report.has_passed();
        verb.finish(
            Outcome { done: report, ending },
            has_passed,
            &screen,
            saved.and(per_case).and(page).and(concluded),
        )
    }

    fn by_time(&self, app: &App) -> Result<Status> {
        let coins = CoinsTask { limit: self.limit, recipe: None };
        let options = bench::Options {
            contestants: self.contestants.clone(),
            solvers: app.all_solvers(),
            two_coins: coins.rules(),
            cases: self.cases.options(&self.out.out),
            time: self.time,
            clock: self.clock,
            wants_each_case: self.per_case.is_some() || self.html.is_some(),
            baseline: self.baseline.clone(),
            max_slowdown: self.max_slowdown,
        };
        let mut spec = self.inputs.spec(self.cases.seed.seed)?;
        spec.built_in = Some(Arc::new(coins));
        let (verb, outputs) = self.start(&options.complete(spec))?;

        let outcome = bench::run(&verb.task, &options, &verb.terminal)?;
        let saved = outputs.save(&outcome);
        let screen = bench::screen::screen(&outcome.done, outcome.completion(), look());
        let has_passed = outcome.done.has_passed();
        let gate = outcome.done.gate_error.as_ref().map_or(Ok(()), |why| Err(error!(Inconclusive, "{why}")));
        verb.finish(outcome, has_passed, &screen, saved.and(gate))
    }
}

impl Outputs {
    fn save(mut self, outcome: &Outcome<BenchReport>) -> Result<()> {
        let Outcome { done: report, ending } = outcome;
        let completion = outcome.completion();
        let summary = self.summary.save(&table::summary(&report.standings, completion), ending);
        let mut save_cases = || {
            if self.per_case.wants_rows() {
                report
                    .groups
                    .iter()
                    .try_for_each(|group| self.per_case.append(&table::each_case(group, completion)))?;
            }
            self.per_case.save(&[], ending)
        };
        let per_case = save_cases();
        save_page(self.page, || bench::page::page(&report.groups, completion), ending)?;
        summary.and(per_case)
    }
}

fn save_page(destination: Option<Destination>, page: impl FnOnce() -> String, ending: &Ending) -> Result<()> {
    let Some(mut destination) = destination else { return Ok(()) };
    destination.append(page().as_bytes())?;
    destination.commit(ending)
}
