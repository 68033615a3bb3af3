//! `solverlab bench`

mod cases;
mod deals;
mod field;
mod show;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use rayon::prelude::*;

use super::checking::{CheckFlags, reference};
use super::console::{long_run, note, spinner};
use super::flags::{CsvFlag, choice};
use super::inputs::open_suite;
use super::output::{Destination, Ending, Output};
use super::paths::refuse_overlap;
use super::programs::ProgramFlags;
use super::units::duration;
use super::{App, Status};
use crate::bench::contestant::Clock;
use crate::bench::process::FirstToAnswer;
use crate::bench::race::Rules;
use crate::bench::standing::{Group, Label, Standing, spread_wrong_verdicts};
use crate::bench::table;
use crate::coins::{self, Limit, TwoCoins};
use crate::error::{Error, Result, bad_request};
use crate::harness::parallel::{Completion, Outcome};
use crate::io::text::printable;
use crate::problem::suite::Suite;
use crate::problem::{Helper, Task};
use crate::program::{Limits, Program};
use crate::report::{advice, bench_page};
use cases::{CaseFlags, MAX_CASES, Plan};
use field::Entrant;

/// Enough boards that the branch predictor cannot learn them.
const USUAL_CASES_IN_PROCESS: u64 = 10_000;
const USUAL_CASES_FOR_PROGRAMS: u64 = 100;

/// Time solvers or programs against the first, and check them
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  solverlab bench bfs idastar --family uniform,maze\n  solverlab bench sol.cpp@HEAD sol.cpp --gen gen.py --size 1k,10k,100k"
)]
pub(super) struct Bench {
    /// Two or more of {solvers}, programs, or FILE@REV for a source as git has it; the first is the baseline.
    /// Or the solvers of a bingo deal: minimax, words, vectors
    #[arg(value_name = "CONTESTANT", num_args = 2.., required = true)]
    contestants: Vec<OsString>,
    /// Time for each group; every case is timed at least four times, however long that takes
    #[arg(long, value_name = "S", default_value = "2s", value_parser = duration)]
    time: Duration,
    /// What counts as time
    #[arg(long, default_value = Clock::USUAL.name(), value_parser = choice::<Clock>())]
    clock: Clock,
    /// Exit 1 if an interval shows a contestant to be slower by more than this, such as 5%
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    max_slowdown: Option<f64>,
    /// A table that --csv saved: ratios are compared with its ratios, and --max-slowdown applies to the change
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    csv: CsvFlag,
    /// Write a CSV row for each case and contestant
    #[arg(long, value_name = "FILE")]
    per_case: Option<PathBuf>,
    /// Write a page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// A program whose answers are right [default: Two Coins' own; with --gen or --shape, the first contestant]
    #[arg(long = "ref", value_name = "PROGRAM")]
    reference: Option<OsString>,
    /// Presses allowed in Two Coins, or `none` [default: 10]
    #[arg(long)]
    limit: Option<Limit>,
    #[command(flatten)]
    cases: CaseFlags,
    #[command(flatten)]
    checking: CheckFlags,
    #[command(flatten)]
    programs: ProgramFlags,
}

fn percentage(text: &str) -> Result<f64> {
    let percent = text.trim().strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok());
    let share = percent.filter(|percent| (0.0..1e9).contains(percent)).map(|percent| percent / 100.0);
    share.ok_or_else(|| bad_request!("give a percentage with its sign, such as 5%"))
}

struct Outputs {
    summary: Output,
    per_case: Output,
    page: Option<Destination>,
}

impl Bench {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        if self.cases.count > Some(MAX_CASES) {
            return Err(bad_request!("a group has at most {MAX_CASES} cases"));
        }
        let saved = self.baseline.as_deref().map(table::read_summary).transpose()?;
        let answers = self.checking.answers(self.reference.is_some());
        let mut suite = self.cases.suite.as_deref().map(|path| open_suite(path, answers)).transpose()?;
        let outputs = self.open_outputs(suite.as_ref())?;

        if let Some(solvers) = deals::solvers_named(&self.contestants) {
            if self.cases.describes_cases()
                || self.reference.is_some()
                || self.limit.is_some()
                || !self.checking.words().is_empty()
                || !self.programs.words().is_empty()
            {
                return Err(bad_request!(
                    "these solvers are timed on seeded deals, which only --count and --seed change"
                ));
            }
            let timing = spinner("Timing");
            let group = deals::group(&solvers, self.cases.count, self.rules(false))?;
            drop(timing);
            return self.finish(
                Outcome::of(vec![group], Ok(())),
                &[],
                &Task::new(self.programs.limits()),
                saved.as_deref(),
                outputs,
            );
        }

        let building = spinner("Building");
        let options =
            self.programs.solution_options(suite.as_ref().and_then(|suite| suite.package.as_ref()))?;
        let entrants = self
            .contestants
            .par_iter()
            .map(|name| Entrant::named(name, app, &options))
            .collect::<Result<Vec<_>>>()?;
        let programs: Vec<&Program> = entrants.iter().filter_map(Entrant::program).collect();
        self.programs.refuse_idle_flags(&programs)?;
        let mut task = self.task(&entrants, suite.as_mut())?;
        let generator = self
            .cases
            .generator
            .as_ref()
            .map(|name| self.programs.build_helper("generator", name, task.limits))
            .transpose()?;
        let plans = self.cases.plans(suite.as_ref(), generator)?;
        drop(building);

        let mut groups = Vec::new();
        let result = self.time_groups(plans, &entrants, &mut task, suite.as_ref(), &mut groups);
        let fails_at_once = matches!(result, Err(Error::Helper { .. }))
            || groups.first().is_some_and(|group| group.standings.iter().all(Standing::is_wrong));
        let status = self.finish(Outcome::of(groups, result), &entrants, &task, saved.as_deref(), outputs);
        if fails_at_once && !self.cases.describes_cases() {
            note(advice::for_two_coins_by_default("--gen, --shape or --suite"));
        }
        status
    }

    fn finish(
        &self,
        mut outcome: Outcome<Vec<Group>>,
        entrants: &[Entrant<'_>],
        task: &Task,
        saved: Option<&[Standing]>,
        mut outputs: Outputs,
    ) -> Result<Status> {
        spread_wrong_verdicts(&mut outcome.done);
        if outcome.done.is_empty() {
            return Ok(Status::of(true, outcome.ending?));
        }
        let written = outputs.save(&outcome.done, &outcome.ending, outcome.completion());
        let all_held = self.show(&outcome, entrants, task, saved, &outputs.summary);
        let completion = outcome.ending?;
        written?;
        Ok(Status::of(all_held?, completion))
    }

    fn open_outputs(&self, suite: Option<&Suite>) -> Result<Outputs> {
        let programs = self.contestants.iter().chain(&self.reference).chain(&self.cases.generator);
        let mut inputs: Vec<PathBuf> =
            programs.flat_map(|name| Program::files_named(name)).chain(self.checking.files()).collect();
        inputs.extend(suite.iter().flat_map(|suite| &suite.entries).flat_map(|entry| entry.files()).cloned());
        inputs.extend(self.baseline.iter().chain(&self.cases.suite).chain(&self.cases.shape).cloned());
        let others = [("--per-case", self.per_case.as_deref()), ("--html", self.html.as_deref())];
        refuse_overlap(&[self.csv.output(), others[0], others[1]], &inputs)?;
        let mut summary = self.csv.open()?;
        if others.iter().any(|(_, path)| path.is_some_and(|path| path.as_os_str() == "-")) {
            summary.give_up_stdout();
        }
        Ok(Outputs {
            summary,
            per_case: Output::open(self.per_case.as_deref())?,
            page: self.html.as_deref().map(Destination::open).transpose()?,
        })
    }

    fn rules(&self, has_suite: bool) -> Rules {
        Rules {
            clock: self.clock,
            seed: self.cases.seed.seed,
            may_leave_out_cases: !has_suite && self.cases.count.is_none(),
            wants_each_case: self.per_case.is_some() || self.html.is_some(),
            ..Rules::new(self.time)
        }
    }

    fn problem(&self) -> TwoCoins {
        TwoCoins::new(self.limit.unwrap_or_default())
    }

    /// Two Coins, if the cases are boards or some contestant is a solver of it; or else any problem.
    fn task(&self, entrants: &[Entrant<'_>], suite: Option<&mut Suite>) -> Result<Task> {
        let has_solver = entrants.iter().any(|entrant| entrant.program().is_none());
        let is_two_coins = has_solver || !self.cases.makes_own_inputs() && suite.is_none();
        if self.limit.is_some() && !is_two_coins {
            return Err(bad_request!("--limit is a rule of Two Coins, and would have no effect here"));
        }
        let package = suite.as_ref().and_then(|suite| suite.package.as_ref());
        let limits = self.programs.limits_in(package);
        let mut task = match (&suite, package) {
            (_, Some(_)) => Task::new(limits),
            _ if is_two_coins => coins::task::task(self.problem(), limits),
            (Some(suite), None) if self.reference.is_none() && !self.checking.has_jury() => {
                coins::task::task_of_suite(&suite.entries, limits)
            }
            _ => Task::new(limits),
        };
        self.checking.apply(&mut task, &self.programs, package)?;
        if has_solver && task.interactor.is_some() {
            return Err(bad_request!("only programs can talk to an interactor"));
        }
        if let Some(name) = &self.reference {
            task.reference =
                Some(reference(self.programs.build_reference(name, package, task.limits)?, &task));
            suite.map(|suite| suite.fill_in_answers(&task)).transpose()?;
        } else if self.trusts_contestants(entrants) && task.interactor.is_none() {
            let helper = |program: &Program| Helper {
                role: "reference",
                program: program.clone(),
                limits: Limits { time: task.limits.time, ..task.limits.for_helpers() },
            };
            task.reference = Some(Box::new(FirstToAnswer(
                entrants.iter().filter_map(Entrant::program).map(helper).collect(),
            )));
        }
        Ok(task)
    }

    /// Whether there is nothing but the contestants to take answers from.
    fn trusts_contestants(&self, entrants: &[Entrant<'_>]) -> bool {
        self.cases.makes_own_inputs()
            && self.reference.is_none()
            && entrants.iter().all(|entrant| entrant.program().is_some())
    }

    /// Adds each group to `groups` as it is finished.
    fn time_groups(
        &self,
        plans: Vec<(Label, Plan)>,
        entrants: &[Entrant<'_>],
        task: &mut Task,
        suite: Option<&Suite>,
        groups: &mut Vec<Group>,
    ) -> Result<()> {
        let bar = long_run("Timing", Some(plans.len() as u64));
        let has_programs = entrants.iter().any(|entrant| entrant.program().is_some());
        let rules = self.rules(suite.is_some());
        for (label, plan) in plans {
            bar.set_message(format!("Timing {}", printable(&label.name)));
            bar.tick();
            let made;
            let cases = match plan {
                Plan::Stored(range) => suite.map_or(&[][..], |suite| &suite.entries[range]),
                Plan::Made(inputs) => {
                    task.inputs = Some(inputs);
                    made = self.cases.make(
                        task,
                        if has_programs { USUAL_CASES_FOR_PROGRAMS } else { USUAL_CASES_IN_PROCESS },
                        self.time / 8,
                    )?;
                    &made
                }
            };
            let race = field::race(entrants, &self.problem(), task, cases, rules)?;
            let names = cases.iter().map(|entry| entry.name.clone()).collect();
            groups.push(Group::new(label, names, race, self.clock, task.limits.time));
            bar.inc(1);
        }
        Ok(())
    }
}

impl Outputs {
    fn save(&mut self, groups: &[Group], ending: &Ending, completion: Completion) -> Result<()> {
        let summary = self
            .summary
            .save(&table::summary(groups.iter().flat_map(|group| &group.standings), completion), ending);
        let mut save_cases = || {
            if self.per_case.wants_rows() {
                groups
                    .iter()
                    .try_for_each(|group| self.per_case.append(&table::each_case(group, completion)))?;
            }
            self.per_case.save(&[], ending)
        };
        let per_case = save_cases();
        if let Some(mut page) = self.page.take() {
            page.append(bench_page::page(groups, completion).as_bytes())?;
            page.commit(ending)?;
        }
        summary.and(per_case)
    }
}
