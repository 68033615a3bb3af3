//! `solverlab suite` and `solverlab score`

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::Status;
use super::built_in::{Need, no_problem};
use super::flags::{CsvFlag, SeedFlag, choice, positive_count};
use super::output::FINISHED;
use super::problem::InputFlags;
use super::reproduce::settling;
use super::units::{duration, percentage};
use super::verb::{JsonFlag, Verb};
use crate::base::error::{Result, error};
use crate::base::io::number::parse_count;
use crate::problem::Spec;
use crate::problem::writer::Layout;
use crate::program::Runnable;
use crate::workflow::suite::{self, DEFAULT_CASES, DEFAULT_MUTANTS, FaultOptions, WriteOptions};

/// Write a small, strong suite, proven by mutants of a solution
#[derive(Args)]
#[command(after_help = "Example:\n  solverlab suite --ref sol.cpp --statement problem.txt --out tests")]
pub(super) struct Suite {
    /// The folder to write: a new or empty one, or an earlier suite
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The layout
    #[arg(long, default_value = "plain", value_parser = choice::<Layout>())]
    format: Layout,
    /// The most cases, up to 1,000
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CASES, value_parser = positive_count)]
    count: u64,
    /// Solutions for some of the shape's subtasks, each with the most that it should get, such as brute.py=20
    #[arg(long, value_name = "PROGRAM=POINTS", num_args = 1.., value_parser = partial_solution)]
    partial: Vec<(Runnable, u32)>,
    #[command(flatten)]
    shared: SharedFlags,
}

/// Rate a suite by the mutants and wrong solutions that it misses
#[derive(Args)]
#[command(
    after_help = "Example:\n  solverlab score tests --ref sol.cpp --out more-tests",
    mut_arg("suite", |suite| suite.hide(true))
)]
pub(super) struct Score {
    /// A folder or zip of cases, or a problem package
    #[arg(conflicts_with = "suite")]
    dir: PathBuf,
    /// Seek cases that expose what it misses, and write them to this other folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Exit 1 if it catches less than this share of the mutants, such as 90%
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    min_score: Option<f64>,
    #[command(flatten)]
    csv: CsvFlag,
    #[command(flatten)]
    shared: SharedFlags,
}

#[derive(Args)]
struct SharedFlags {
    /// Known wrong solutions, or folders of them; a package's own are taken too
    #[arg(long, value_name = "PROGRAM", num_args = 1..)]
    wrong: Vec<OsString>,
    /// The most mutants to try
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MUTANTS, value_parser = parse_count)]
    mutants: u64,
    /// Give the best so far after this long [default: 100s for suite; no limit for score]
    #[arg(long, value_name = "S", value_parser = duration)]
    time: Option<Duration>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    json: JsonFlag,
    #[command(flatten)]
    inputs: InputFlags,
}

fn partial_solution(text: &str) -> Result<(Runnable, u32)> {
    let parts = text
        .rsplit_once('=')
        .and_then(|(program, points)| Some((Runnable::program(program), points.trim().parse().ok()?)));
    parts.ok_or_else(|| error!(Usage, "give a program and its points, such as brute.py=20"))
}

impl SharedFlags {
    fn spec(&self) -> Result<Spec> {
        let mut spec = self.inputs.spec(self.seed.seed)?;
        if let Some(coins) = self.inputs.problem.choice().coins() {
            coins.fill_in_for_suite(&mut spec)?;
        }
        Ok(spec)
    }

    fn faults(&self, partial: Vec<(Runnable, u32)>) -> FaultOptions {
        FaultOptions {
            wrong: self.wrong.iter().map(Runnable::program).collect(),
            partial,
            mutants: self.mutants,
            time: self.time,
        }
    }
}

impl Suite {
    pub(super) fn run(self, typed: &[OsString]) -> Result<Status> {
        let Self { out, format, count, partial, shared } = self;
        let spec = shared.spec()?;
        if !spec.gives_inputs() {
            return Err(no_problem(Need::Inputs, spec.reference.as_slice()));
        }
        let verb = Verb::start("suite", &spec, &shared.json, &[])?;
        let options = WriteOptions { out, layout: format, count };
        let ended = suite::write(&verb.task, &shared.faults(partial), &options, &verb.terminal)?;
        let steps = settling(&ended.done.doubts, typed, &verb.task);
        let screen = suite::screen::screen(&ended.done, &steps);
        let outcome = ended.done.outcome();
        verb.finish(ended, outcome, &screen, Ok(()))
    }
}

impl Score {
    pub(super) fn run(self, typed: &[OsString]) -> Result<Status> {
        let Self { dir, out, min_score, csv, shared } = self;
        let mut spec = shared.spec()?;
        spec.suite = Some(dir);
        let verb = Verb::start("score", &spec, &shared.json, &[csv.output()])?;
        let mut table = csv.open()?;
        let ended =
            suite::score(&verb.task, &shared.faults(Vec::new()), out.as_deref(), min_score, &verb.terminal)?;
        let saved = table.save(&ended.done.rows(), FINISHED);
        let steps = settling(&ended.done.doubts, typed, &verb.task);
        let screen = suite::screen::screen(&ended.done, &steps);
        let outcome = ended.done.outcome();
        verb.finish(ended, outcome, &screen, saved)
    }
}
