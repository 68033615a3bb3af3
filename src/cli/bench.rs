//! `solverlab bench`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{ArgGroup, Args};

use super::built_in::{Choice, Need};
use super::coins::{depth, probability};
use super::console::look;
use super::experiment::{ExperimentFlags, Finished};
use super::flags::{SeedFlag, choice, positive_count};
use super::output::{Destination, Output};
use super::problem::InputFlags;
use super::reproduce::OutFlag;
use super::terminal::Terminal;
use super::units::{duration, percentage};
use super::verb::{JsonFlag, Verb};
use super::{App, Status};
use crate::base::error::{Result, error};
use crate::base::parallel::{Completion, Ended};
use crate::base::solver::Solver;
use crate::bench::contestant::Clock;
use crate::bench::score::{Goal, Racing};
use crate::bench::table;
use crate::games::bingo::open::timing::time_deals;
use crate::games::bingo::open::{self, OpenBingo};
use crate::games::coins::timing::{BoardGroups, TimedSolver};
use crate::games::coins::{Family, Limit, Size};
use crate::problem::Spec;
use crate::program::{Program, Runnable};
use crate::runs::shard::Shard;
use crate::workflow::bench::by_score::{self, ScoreBench};
use crate::workflow::bench::by_time::{self, Contender, Lineup};
use crate::workflow::bench::{BenchReport, CaseOptions, Findings, Promotion};
use crate::workflow::json::Json;

/// Compare solvers or programs with the first, by time or by score, and check them
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  solverlab bench sol.cpp@HEAD sol.cpp --gen gen.py --size 1k,10k,100k\n  solverlab bench old.cpp new.cpp --gen gen.py --scorer vis.py --minimize\n  solverlab bench bfs idastar",
    group(ArgGroup::new("goal").args(["maximize", "minimize"])
        .conflicts_with_all(["time", "clock", "max_slowdown", "limit", "family", "walls", "answer", "problem", "tolerance", "ignore_case"])),
    group(ArgGroup::new("scored").args(["allow_zero", "run_all", "max_loss", "keep", "shard", "resume"]).multiple(true).requires("goal")),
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
    /// Take a score of zero or less for a score, and not for the mark of an illegal output
    #[arg(long)]
    allow_zero: bool,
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
    promotion: Option<Promotion>,
}

impl CaseFlags {
    fn options(&self, out: &Path) -> CaseOptions {
        CaseOptions {
            own_groups: Vec::new(),
            sizes: self.size.clone(),
            grow: self.grow.clone(),
            count: self.count,
            out: out.to_owned(),
        }
    }

    fn board_groups(&self) -> BoardGroups<'_> {
        BoardGroups { families: &self.family, sizes: &self.size, walls: &self.walls, depths: &self.answer }
    }

    /// A plain count in `--size` may be meant for any problem.
    fn has_board_flag(&self) -> bool {
        let has_board_size = self.size.iter().any(|size| size.parse::<Size>().is_ok());
        has_board_size || !self.family.is_empty() || !self.walls.is_empty() || !self.answer.is_empty()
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
        let asked = self.experiment.csv.csv.as_deref();
        // A shard is no whole run, and must not replace one.
        let replaceable = self.baseline.as_deref().filter(|_| self.experiment.shard == Shard::WHOLE);
        let promotion = asked.zip(replaceable).and_then(|(table, baseline)| Promotion::of(table, baseline));
        let csv = promotion.as_ref().map(|promotion| &*promotion.candidate).or(asked);
        let flags =
            [("--csv", csv), ("--per-case", self.per_case.as_deref()), ("--html", self.html.as_deref())];
        let verb = Verb::start("bench", spec, &self.json, &flags)?;
        let outputs = Outputs {
            summary: Output::open(csv)?,
            per_case: Output::open(self.per_case.as_deref())?,
            page: self.html.as_deref().map(Destination::open).transpose()?,
            promotion,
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
        spec.checking.allows_zero = self.scores.allow_zero;
        let (verb, mut outputs) = self.start(&spec)?;

        let bench = ScoreBench::prepare(&verb.task, &options, &verb.terminal)?;
        let Finished { results, ending, saved } =
            self.experiment.run(&bench.groups, "cases", &mut outputs.summary)?;
        let (report, kept) = bench.report(&results, &verb.terminal);
        outputs.finish(verb, Ended { done: report, ending }, saved.and(kept))
    }

    fn by_time(&self, app: &App) -> Result<Status> {
        let mut spec = self.inputs.spec(self.cases.seed.seed)?;
        let mut cases = self.cases.options(&self.out.out);
        let mut choice = Choice { limit: self.limit, ..self.inputs.problem.choice() };
        choice.is_named |= self.cases.has_board_flag()
            || self.contestants.iter().any(|name| app.solver_named(&name.to_string_lossy()).is_ok());

        let lineup = if let Some(solvers) = self.deal_solvers() {
            if choice.coins().is_some() || !cases.sizes.is_empty() || !spec.is_blank() {
                return Err(error!(
                    Usage,
                    "these solvers are timed on seeded deals, which only --count and --seed change"
                ));
            }
            Lineup::OwnRace(
                solvers.len(),
                Box::new(move |rules| time_deals(&solvers, self.cases.count, rules)),
            )
        } else {
            let contenders = self.contestants.iter().map(|name| contender(name, choice, app));
            let contenders = contenders.collect::<Result<_>>()?;
            let programs: Vec<Runnable> = self.contestants.iter().map(Runnable::program).collect();
            choice.apply(&mut spec, Need::Inputs, &programs)?;
            if !spec.gives_inputs() {
                cases.own_groups = self.cases.board_groups().plans(spec.seed, &Terminal::default())?;
            }
            Lineup::OnCases(contenders)
        };
        let options = by_time::Options {
            lineup,
            cases,
            time: self.time,
            clock: self.clock,
            wants_each_case: self.per_case.is_some() || self.html.is_some(),
            baseline: self.baseline.clone(),
            max_slowdown: self.max_slowdown,
        };
        let (verb, mut outputs) = self.start(&spec)?;

        let ended = by_time::run(&verb.task, &options, &verb.terminal)?;
        let summary = table::summary(ended.done.findings.standings(), ended.completion());
        let saved = outputs.summary.save(&summary, &ended.ending);
        outputs.finish(verb, ended, saved)
    }

    /// The solvers of a bingo deal, if that is what all the contestants are.
    fn deal_solvers(&self) -> Option<Vec<&'static dyn Solver<OpenBingo>>> {
        let solver = |name: &OsString| {
            open::SOLVERS.iter().copied().find(|solver| name.eq_ignore_ascii_case(solver.name()))
        };
        self.contestants.iter().map(solver).collect()
    }
}

/// A solver's name, or any program.
fn contender<'a>(name: &OsString, choice: Choice, app: &'a App) -> Result<Contender<'a>> {
    let text = name.to_string_lossy();
    match (app.solver_named(&text), choice.coins()) {
        (Ok(solver), Some(problem)) => Ok(Contender::InProcess(Box::new(TimedSolver { problem, solver }))),
        (Err(unknown), _) if Program::is_an_unknown_word(name) => {
            Err(unknown.with_advice("for a program, there is no such file"))
        }
        _ => Ok(Contender::Program(Runnable::program(name))),
    }
}

impl Outputs {
    /// Saves the table of cases and the page, and shows the report. `saved` is what came of saving the rest.
    fn finish<F: Findings>(
        mut self,
        verb: Verb,
        ended: Ended<BenchReport<F>>,
        saved: Result<()>,
    ) -> Result<Status>
    where
        BenchReport<F>: Json,
    {
        let (report, completion) = (&ended.done, ended.completion());
        let mut per_case = Ok(());
        if self.per_case.wants_rows() {
            per_case = report.findings.each_case(completion, &mut |rows| self.per_case.append(rows));
        }
        let per_case = per_case.and_then(|()| self.per_case.save(&[], &ended.ending));
        let page = self.page.map_or(Ok(()), |mut page| {
            page.append(report.findings.page().html(completion).as_bytes())?;
            page.commit(&ended.ending)
        });
        let mut saved = saved.and(per_case).and(page);
        report.list_gaps(&verb.task, &verb.terminal);
        let (outcome, mut screen) = (report.outcome(), report.screen(completion, look()));
        if let (Some(promotion), Ok(()), Ok(Completion::Complete)) = (&self.promotion, &saved, &ended.ending)
        {
            saved = promotion.settle(report).map(|what| screen.tell(what));
        }
        let saved = saved.and(report.check_gate());
        verb.finish(ended, outcome, &screen, saved)
    }
}
