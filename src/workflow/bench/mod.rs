//! Measures solvers: times them against the first, on groups of cases, and checks their answers.

pub(crate) mod by_score;
mod entrant;
pub(crate) mod page;
mod plan;
mod results;
pub(crate) mod screen;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use rayon::prelude::*;

use super::out_folder::{OutFolder, SMALLEST};
use crate::base::error::{Error, Result, error};
use crate::base::events::{Events, Stage};
use crate::base::hint::Hint;
use crate::base::io::text::printable;
use crate::base::parallel::Outcome;
use crate::base::solver::Solver;
use crate::bench::contestant::Clock;
use crate::bench::race::Rules;
use crate::bench::solver::race_solvers;
use crate::bench::standing::{Label, Standing, TimedGroup};
use crate::bench::table;
use crate::games::bingo::open::{self, OpenBingo, Position};
use crate::games::coins::TwoCoins;
use crate::problem::{Entry, Helper, Reference, Spec, Task};
use crate::program::Limits;
use entrant::Entrant;
pub(crate) use plan::CaseOptions;
use plan::Plan;
pub(crate) use results::{BenchReport, Wrong};

/// Enough boards that the branch predictor cannot learn them.
const DEFAULT_CASES_IN_PROCESS: u64 = 10_000;
const DEFAULT_CASES_FOR_PROGRAMS: u64 = 100;
const DEFAULT_DEALS: u64 = 16;

/// Cases are held in memory.
const MAX_CASES: u64 = 1_000_000;

/// Making a group's cases may take this part of the time for timing them.
const MAKING_SHARE: u32 = 8;

pub(crate) struct Options<'a> {
    /// Solvers by name, or programs. The first is the baseline.
    pub(crate) contestants: Vec<OsString>,
    /// The solvers of Two Coins that have names, and the rules that they play by.
    pub(crate) solvers: Vec<&'a dyn Solver<TwoCoins>>,
    pub(crate) two_coins: TwoCoins,
    pub(crate) cases: CaseOptions,
    /// For each group.
    pub(crate) time: Duration,
    pub(crate) clock: Clock,
    pub(crate) wants_each_case: bool,
    /// A saved run to compare with.
    pub(crate) baseline: Option<PathBuf>,
    /// As a fraction.
    pub(crate) max_slowdown: Option<f64>,
}

impl Options<'_> {
    /// Adds what the contestants tell of the problem.
    pub(crate) fn complete(&self, mut spec: Spec) -> Spec {
        spec.names_built_in = self.contestants.iter().any(|name| self.solver_named(name).is_some());
        // Programs can answer new inputs themselves, so those need not be boards.
        if !spec.names_built_in && spec.makes_inputs() {
            spec.built_in.take_if(|problem| problem.idle_setting().is_none());
        }
        spec
    }

    fn solver_named(&self, name: &OsString) -> Option<&dyn Solver<TwoCoins>> {
        self.solvers.iter().copied().find(|solver| name.eq_ignore_ascii_case(solver.name()))
    }

    /// The solvers of a bingo deal, if that is what all the contestants are.
    fn deal_solvers(&self) -> Option<Vec<&'static dyn Solver<OpenBingo>>> {
        let solver = |name: &OsString| {
            open::SOLVERS.iter().copied().find(|solver| name.eq_ignore_ascii_case(solver.name()))
        };
        self.contestants.iter().map(solver).collect()
    }

    fn rules(&self, task: &Task) -> Rules {
        Rules {
            clock: self.clock,
            seed: task.spec.seed,
            may_leave_out_cases: self.cases.count.is_none(),
            wants_each_case: self.wants_each_case,
            ..Rules::new(self.time)
        }
    }
}

pub(crate) fn run(task: &Task, options: &Options<'_>, events: &dyn Events) -> Result<Outcome<BenchReport>> {
    if task.spec.checking.scorer.is_some() {
        return Err(error!(Usage, "--scorer needs --maximize or --minimize, to say which way is better"));
    }
    if options.cases.count > Some(MAX_CASES) {
        return Err(error!(Limit, "a group has at most {MAX_CASES} cases"));
    }
    if options.contestants.len() == 1 && (options.baseline.is_some() || options.max_slowdown.is_some()) {
        let error =
            error!(Usage, "--baseline and --max-slowdown need two contestants, as they compare ratios");
        return Err(error.with_advice("put a program that stays the same first, such as sol.cpp@HEAD"));
    }
    task.guard().reads(&options.baseline)?;
    let saved = options.baseline.as_deref().map(table::read_summary).transpose()?;
    let mut report = BenchReport { max_slowdown: options.max_slowdown, ..BenchReport::default() };
    let mut result = match options.deal_solvers() {
        Some(solvers) => time_deals(&solvers, task, options, events).map(|group| report.groups.push(group)),
        None => time_groups(task, options, &mut report, events),
    };
    report.sum_up();
    let out = || OutFolder::create(&options.cases.out, task.guard(), events);
    if let Some(Wrong { failure: Some(failure), files, .. }) =
        report.wrong.iter_mut().find(|wrong| wrong.failure.is_some())
        && task.suite.is_none()
    {
        let out = out()?;
        out.save_texts(SMALLEST, &failure.input.0, failure.expected.as_ref().map(|answer| &answer.0[..]))?;
        *files = Some(out.files(SMALLEST, failure.expected.is_some(), false));
    }
    result = match result {
        Err(error) if error.helper_input().is_some() => Err(out()?.save_input_of(error)),
        other => other,
    };
    if task.built_in.is_some() && !options.cases.describes_boards() && !task.spec.gives_inputs() {
        let hint = Hint::TwoCoinsByDefault("--gen, --shape or --suite");
        let all_wrong =
            report.groups.first().is_some_and(|group| group.standings.iter().all(Standing::is_wrong));
        report.hint = all_wrong.then_some(hint);
        result = result.map_err(|error| if error.is_helper() { error.with_hint(hint) } else { error });
    }
    if report.groups.is_empty() {
        return Err(result.err().unwrap_or(Error::interrupted()));
    }
    report.apply_gate(saved.as_deref(), events);
    Ok(Outcome::of(report, result))
}

/// On seeded deals, from the start, under the default rules.
fn time_deals(
    solvers: &[&dyn Solver<OpenBingo>],
    task: &Task,
    options: &Options<'_>,
    events: &dyn Events,
) -> Result<TimedGroup> {
    if options.cases.describes_boards() || !task.spec.is_blank() {
        return Err(error!(
            Usage,
            "these solvers are timed on seeded deals, which only --count and --seed change"
        ));
    }
    let _timing = events.begin(Stage::Timing, None);
    let numbers = 0..options.cases.count.unwrap_or(DEFAULT_DEALS);
    let deals: Vec<Position> =
        numbers.clone().map(|index| Position::dealt(&mut task.spec.seed.rng(index))).collect();
    let race = race_solvers(&OpenBingo::default(), solvers, &deals, options.rules(task))?;
    let names = numbers.map(|index| (index + 1).to_string()).collect();
    Ok(TimedGroup::new(Label::new("deals".to_owned(), None), names, race, options.clock, Duration::MAX))
}

/// Adds each group to the report as it is finished.
fn time_groups(
    task: &Task,
    options: &Options<'_>,
    report: &mut BenchReport,
    events: &dyn Events,
) -> Result<()> {
    let building = events.begin(Stage::Building, None);
    let entrants: Vec<Entrant<'_>> = options
        .contestants
        .par_iter()
        .map(|name| Entrant::named(name, options, task))
        .collect::<Result<_>>()?;
    task.builder.refuse_idle_flags(entrants.iter().filter_map(|entrant| entrant.executor()?.program()))?;
    drop(building);
    task.builder.report_to(events);
    let task = with_reference(task, &entrants, events)?;
    let plans = plan::plans(&task, &options.cases, events)?;

    let lacks_answers = task.suite.as_ref().is_some_and(|suite| !suite.entries.iter().all(Entry::has_answer));
    report.trusts_contestants = matches!(task.reference, Some(Reference::FirstToAnswer(_)))
        && (task.spec.makes_inputs() || lacks_answers);
    let has_programs = entrants.iter().any(|entrant| entrant.executor().is_some());
    let default_count = if has_programs { DEFAULT_CASES_FOR_PROGRAMS } else { DEFAULT_CASES_IN_PROCESS };
    let stage = events.begin(Stage::Timing, Some(plans.len() as u64));
    for (label, plan) in plans {
        stage.reach(printable(&label.name).into_owned());
        let mut rules = options.rules(&task);
        rules.may_leave_out_cases &= matches!(plan, Plan::Made(_));
        let cases = plan.cases(&task, &options.cases, default_count, options.time / MAKING_SHARE, events)?;
        let race = entrant::race(&entrants, &options.two_coins, &task, &cases, rules)?;
        let names = cases.into_iter().map(|entry| entry.name).collect();
        report.groups.push(TimedGroup::new(label, names, race, options.clock, task.limits.time));
        stage.advance(1);
    }
    Ok(())
}

/// With nothing else to take answers from, they are the contestants'.
fn with_reference(task: &Task, entrants: &[Entrant<'_>], events: &dyn Events) -> Result<Task> {
    let mut task = if task.spec.makes_inputs() { task.for_new_inputs(events)? } else { task.clone() };
    let limits = Limits { time: task.limits.time, ..task.limits.for_helpers() };
    let as_reference = |entrant: &Entrant<'_>| {
        Some(Helper { role: "reference", executor: entrant.executor()?.clone(), limits })
    };
    let programs: Option<Vec<Helper>> = entrants.iter().map(as_reference).collect();
    match (programs, &task.interactor) {
        (None, Some(_)) => return Err(error!(Usage, "only programs can talk to an interactor")),
        (Some(programs), None) => drop(task.reference.get_or_insert(Reference::FirstToAnswer(programs))),
        _ => {}
    }
    Ok(task)
}
