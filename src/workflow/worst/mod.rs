//! Searches for the legal input on which a solver takes longest.

pub(crate) mod screen;

use std::path::PathBuf;
use std::time::Duration;

use super::out_folder::{CRASH, OutFolder, WORST};
use super::shortfall::Shortfall;
use crate::base::error::{Result, error};
use crate::base::events::{Events, Stage};
use crate::base::notice::Notice;
use crate::base::outcome::Outcome;
use crate::base::parallel::Ended;
use crate::problem::{Doubt, Learning, Task, Verdict};
use crate::program::{CompileError, Runnable};
use crate::search::Allowance;
use crate::search::climb::Climber;
use crate::search::slowest::{Slowest, Timed};
use crate::search::ways::{Designs, EditedInputs};
use crate::shape::Gaps;

const DEFAULT_TIME: Duration = Duration::from_secs(30);
/// The share of a given time by which the search ends. The rest is for timing the slowest inputs exactly.
const SEARCH_END: f64 = 0.85;
const SHOWN: usize = 3;
/// More than are shown, as some will prove to have been slowed by the machine.
const KEPT: usize = 5;

pub(crate) struct Options {
    pub(crate) solution: Runnable,
    pub(crate) time: Option<Duration>,
    /// Where to save the slowest input, and a shape that the user did not write.
    pub(crate) out: PathBuf,
}

#[derive(Default)]
pub(crate) struct WorstReport {
    pub(crate) solution: String,
    pub(crate) seed: u64,
    /// If set, nothing was run.
    pub(crate) compile_error: Option<CompileError>,
    pub(crate) tried: u64,
    pub(crate) seconds: f64,
    pub(crate) time_limit_ms: f64,
    /// The slowest first.
    pub(crate) slowest: Vec<SlowInput>,
    /// The first input on which it crashed, or passed another limit.
    pub(crate) crash: Option<SlowInput>,
    /// What the user must still check, if the shape was read from a statement and no validator was given.
    pub(crate) statement: Option<Gaps>,
    pub(crate) shortfall: Option<Shortfall>,
}

pub(crate) struct SlowInput {
    /// `AC` only says that it ended in time: outputs are not checked.
    pub(crate) verdict: Verdict,
    pub(crate) time_ms: f64,
    pub(crate) memory_kb: u64,
    pub(crate) size: String,
    pub(crate) description: String,
    pub(crate) file: Option<String>,
    /// Why it may be no fault, if it is over a limit or crashes.
    pub(crate) doubts: Vec<Doubt>,
}

impl WorstReport {
    pub(crate) fn is_out_of_time(&self) -> bool {
        self.slowest.first().is_some_and(|input| input.verdict == Verdict::TimeLimit)
    }

    /// The time-out and the crash, as far as there are any.
    fn faults(&self) -> impl Iterator<Item = &SlowInput> {
        self.slowest.first().filter(|_| self.is_out_of_time()).into_iter().chain(&self.crash)
    }

    pub(crate) fn outcome(&self) -> Outcome {
        match self.faults().map(|input| Outcome::of_failure(&input.doubts)).max() {
            Some(outcome) => outcome,
            None if self.shortfall.is_some() => Outcome::Undecided,
            None => Outcome::passed_if(self.compile_error.is_none()),
        }
    }

    /// Those of the first fault that has any.
    pub(crate) fn doubts(&self) -> &[Doubt] {
        self.faults().map(|input| &input.doubts[..]).find(|doubts| !doubts.is_empty()).unwrap_or_default()
    }
}

pub(crate) fn run(task: &Task, options: &Options, events: &dyn Events) -> Result<Ended<WorstReport>> {
    let seed = task.spec.seed;
    let mut report = WorstReport {
        solution: options.solution.name.clone(),
        seed: seed.0,
        time_limit_ms: task.limits.time.as_secs_f64() * 1000.0,
        statement: task.gaps().filter(|_| task.validators.is_empty()).cloned(),
        ..WorstReport::default()
    };
    let solution = match task.builder.solution(&options.solution)? {
        Ok(solution) => solution,
        Err(error) => return Ok(Ended::complete(WorstReport { compile_error: Some(error), ..report })),
    };
    task.builder.report_to(events);
    let out = OutFolder::create(&options.out, task.guard(), events)?;
    let task = &task.with_helpers(events)?.without_checking().within(options.time);
    let known =
        task.spec.editor.is_none().then(|| task.needed_shape(Learning::DEFAULT, events)).transpose()?;
    known.iter().try_for_each(|known| known.save(out.path(), events))?;
    let shape = known.map(|known| known.shape);

    let stage = events.begin(Stage::Stressing, None);
    let time = if options.time.is_some() { task.timer.left_until(SEARCH_END) } else { DEFAULT_TIME };
    let allowance = Allowance { count: u64::MAX, time, at_least: 1 };
    let slowest = Slowest { solution: &solution, task, allowance, kept: KEPT };
    let progress = &|inputs| stage.advance(inputs);
    let Ended { done: findings, ending } = match (&shape, &task.spec.editor) {
        (Some(shape), _) => {
            slowest.run_and_confirm(&mut Climber::new(&Designs::new(shape.clone(), seed), seed), progress)
        }
        (None, Some(editor)) => {
            slowest.run_and_confirm(&mut Climber::new(&EditedInputs(editor.clone(), seed), seed), progress)
        }
        (None, None) => return Err(error!(Usage, "there is nothing to make inputs with")),
    };
    drop(stage);
    if let (0, Some(why)) = (findings.tried, findings.first_skip) {
        events.notice(Notice::NoInputIsUsable);
        return Err(why);
    }

    let described = |timed: &Timed, name: Option<&'static str>| {
        name.into_iter().try_for_each(|name| out.save(name, &timed.case))?;
        Ok(SlowInput {
            verdict: timed.judgement.verdict,
            time_ms: timed.judgement.run.time_ms(),
            memory_kb: timed.judgement.run.memory_kb,
            size: task.size_of(&timed.case.input, shape.as_ref()),
            description: timed.description.clone(),
            doubts: task.doubts(&timed.case, &timed.judgement),
            file: name.map(|name| out.files(name, false, false).input),
        })
    };
    let names = [Some(WORST)].into_iter().chain([None; SHOWN - 1]);
    report.slowest = findings
        .slowest
        .iter()
        .zip(names)
        .map(|(timed, name)| described(timed, name))
        .collect::<Result<_>>()?;
    report.crash = findings.crash.as_ref().map(|timed| described(timed, Some(CRASH))).transpose()?;
    report.tried = findings.tried;
    report.shortfall = Shortfall::of_shape(task, findings.tried, findings.skipped);
    if report.doubts().is_empty() {
        task.list_gaps(events);
    }
    report.seconds = task.timer.elapsed().as_secs_f64();
    Ok(Ended { done: report, ending })
}
