//! Times solvers against the first, and checks their answers.

mod charts;
mod entrant;
mod findings;

use std::path::PathBuf;
use std::time::Duration;

use super::plan::{self, CaseOptions, Plan};
use super::{BenchReport, Wrong};
use crate::base::error::{Error, Result, error};
use crate::base::events::{Events, Stage};
use crate::base::io::text::printable;
use crate::base::parallel::Ended;
use crate::bench::contestant::Clock;
use crate::bench::race::{self, Rules};
use crate::bench::standing::TimedGroup;
use crate::bench::table;
use crate::problem::{Entry, Helper, Reference, Task};
use crate::program::Limits;
use crate::workflow::out_folder::{OutFolder, SMALLEST};
use entrant::Entrant;
pub(crate) use entrant::{Contender, InProcessSolver};
pub(crate) use findings::Times;

/// Enough cases that the branch predictor cannot learn them.
const DEFAULT_CASES_IN_PROCESS: u64 = 10_000;
const DEFAULT_CASES_FOR_PROGRAMS: u64 = 100;

/// Cases are held in memory.
const MAX_CASES: u64 = 1_000_000;

/// Making a group's cases may take this part of the time for timing them.
const MAKING_SHARE: u32 = 8;

pub(crate) struct Options<'a> {
    pub(crate) lineup: Lineup<'a>,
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

/// Who is timed. The first is the baseline.
pub(crate) enum Lineup<'a> {
    /// On the task's cases.
    OnCases(Vec<Contender<'a>>),
    /// So many solvers whose cases are not text, and so are their own affair.
    OwnRace(usize, Box<dyn Fn(Rules) -> Result<TimedGroup> + 'a>),
}

/// The groups that have been finished.
#[derive(Default)]
struct Timed {
    groups: Vec<TimedGroup>,
    trusts_contestants: bool,
}

impl Options<'_> {
    fn check(&self, task: &Task) -> Result<()> {
        if task.spec.checking.scorer.is_some() {
            return Err(error!(Usage, "--scorer needs --maximize or --minimize, to say which way is better"));
        }
        if self.cases.count > Some(MAX_CASES) {
            return Err(error!(Limit, "a group has at most {MAX_CASES} cases"));
        }
        let contestants = match &self.lineup {
            Lineup::OnCases(contenders) => contenders.len(),
            Lineup::OwnRace(solvers, _) => *solvers,
        };
        if contestants == 1 && (self.baseline.is_some() || self.max_slowdown.is_some()) {
            let error =
                error!(Usage, "--baseline and --max-slowdown need two contestants, as they compare ratios");
            return Err(error.with_advice("put a program that stays the same first, such as sol.cpp@HEAD"));
        }
        Ok(())
    }

    fn rules(&self, task: &Task) -> Rules {
        Rules {
            clock: self.clock,
            seed: task.spec.seed,
            may_leave_out_cases: self.cases.count.is_none(),
            wants_each_case: self.wants_each_case,
            tables: if self.baseline.is_some() { 2 } else { 1 },
            ..Rules::new(self.time)
        }
    }
}

pub(crate) fn run(
    task: &Task,
    options: &Options<'_>,
    events: &dyn Events,
) -> Result<Ended<BenchReport<Times>>> {
    options.check(task)?;
    task.guard().reads(&options.baseline)?;
    let saved = options.baseline.as_deref().map(table::read_summary).transpose()?;
    let out = || OutFolder::create(&options.cases.out, task.guard(), events);

    let mut timed = Timed::default();
    let result = match &options.lineup {
        Lineup::OnCases(contenders) => time_groups(task, contenders, options, &mut timed, events),
        Lineup::OwnRace(_, race) => {
            let _timing = events.begin(Stage::Timing, None);
            race(options.rules(task)).map(|group| timed.groups.push(group))
        }
    };
    let result = match result {
        Err(error) if error.helper_input().is_some() => Err(out()?.save_input_of(error)),
        other => other,
    };
    if timed.groups.is_empty() {
        return Err(result.err().unwrap_or_else(Error::interrupted));
    }

    let times = Times::new(timed.groups, saved.as_deref(), timed.trusts_contestants);
    let mut wrong = times.wrong();
    if let Some(Wrong { failure: Some(failure), files, .. }) =
        wrong.iter_mut().find(|wrong| wrong.failure.is_some())
        && task.suite.is_none()
    {
        let out = out()?;
        out.save_texts(SMALLEST, &failure.input, failure.expected.as_deref())?;
        *files = Some(out.files(SMALLEST, failure.expected.is_some(), false));
    }
    Ok(Ended::of(BenchReport::new(times, wrong, options.max_slowdown, events), result))
}

fn time_groups(
    task: &Task,
    contenders: &[Contender<'_>],
    options: &Options<'_>,
    timed: &mut Timed,
    events: &dyn Events,
) -> Result<()> {
    let entrants = Entrant::all(contenders, task, events)?;
    let task = with_reference(task, &entrants, events)?;
    let plans = plan::plans(&task, &options.cases, events)?;

    let lacks_answers = task.suite.as_ref().is_some_and(|suite| !suite.entries.iter().all(Entry::has_answer));
    timed.trusts_contestants = matches!(task.reference, Some(Reference::FirstToAnswer(_)))
        && (task.spec.makes_inputs() || lacks_answers);
    let has_programs = entrants.iter().any(|entrant| entrant.executor().is_some());
    let default_count = if has_programs { DEFAULT_CASES_FOR_PROGRAMS } else { DEFAULT_CASES_IN_PROCESS };
    let stage = events.begin(Stage::Timing, Some(plans.len() as u64));
    let groups = plans.len();
    for (label, plan) in plans {
        stage.reach(printable(&label.name).into_owned());
        let mut rules = options.rules(&task);
        rules.tables *= groups;
        rules.may_leave_out_cases &= matches!(plan, Plan::Made(_));
        let cases = plan.cases(&task, &options.cases, default_count, options.time / MAKING_SHARE, events)?;
        let mut contestants: Vec<_> =
            entrants.iter().map(|entrant| entrant.on_cases(&task, &cases)).collect::<Result<_>>()?;
        let race = race::run(&mut contestants, cases.len(), rules)?;
        let names = cases.iter().map(|entry| entry.name.clone()).collect();
        timed.groups.push(TimedGroup::new(label, names, race, options.clock, task.limits.time));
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
