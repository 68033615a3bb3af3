//! Breaks a solver: tries input after input, and shrinks the first that it fails.

mod known;
mod report;
pub(crate) mod screen;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::counterexample::Shrinker;
use super::out_folder::{OutFolder, SANITIZED, STOPPED_AT, UNCONFIRMED};
use super::shortfall::Shortfall;
use crate::base::error::{Result, error};
use crate::base::events::{Events, Stage};
use crate::base::notice::Notice;
use crate::base::outcome::Outcome;
use crate::base::parallel::{Completion, Ended};
use crate::problem::distinct::DistinctCount;
use crate::problem::{Doubt, Failure, Inputs, Learning, Provenance, Solution, Task, Verdict};
use crate::program::{Limits, Runnable};
use crate::search::explore::{Explorer, Pricing, constants_of};
use crate::search::in_order::InOrder;
use crate::search::minimize::Source;
use crate::search::shaped::Extremes;
use crate::search::stress::{Findings, Stress};
use crate::search::{Allowance, Search, Trial};
use crate::shape::Shape;
pub use report::StressReport;
pub(crate) use report::{Extent, Unconfirmed};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// A failure that needs megabytes, as of an array that is too short, would otherwise be shrunk for minutes.
const DEFAULT_SHRINK_TIME: Duration = Duration::from_secs(20);

/// On an input from a shape, one run of a helper may take such a part of the search's time, but at least this long.
const REFERENCE_RUNS: u32 = 15;
const VALIDATOR_RUNS: u32 = 4;
const MIN_HELPER_TIME: Duration = Duration::from_secs(1);

/// A search among a shape's inputs starts with the examples and the least ones, so fewer than this have shown nothing new.
const MIN_INPUTS: u64 = 10;

/// A sample of at most this size is shown as it is, where a smaller input might be illegal.
const READABLE_BYTES: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub(crate) solution: Runnable,
    /// The most inputs to try.
    pub(crate) count: Option<u64>,
    /// With neither this nor a count, the search takes the default time, though not less than a chosen suite needs.
    pub(crate) time: Option<Duration>,
    /// Where to save a counterexample, and a learned shape.
    pub(crate) out: Option<PathBuf>,
}

impl Options {
    fn allowed_time(&self) -> Duration {
        self.time.unwrap_or(if self.count.is_some() { Duration::MAX } else { DEFAULT_TIME })
    }
}

pub(crate) fn run(task: &Task, options: &Options, events: &dyn Events) -> Result<Ended<StressReport>> {
    let report = StressReport {
        solution: options.solution.name.clone(),
        seed: task.spec.seed.0,
        ..StressReport::default()
    };
    let solution = match task.builder.solution(&options.solution)? {
        Ok(solution) => solution,
        Err(error) => return Ok(Ended::complete(StressReport { compile_error: Some(error), ..report })),
    };
    task.builder.report_to(events);
    let out = options.out.as_deref().map(|path| OutFolder::create(path, task.guard(), events)).transpose()?;
    let with_saved_input = |error| match &out {
        Some(out) => out.save_input_of(error),
        None => error,
    };
    let ended = search(&solution, task, options, report, out.as_ref(), events).map_err(with_saved_input)?;
    Ok(Ended { ending: ended.ending.map_err(with_saved_input), ..ended })
}

fn search(
    solution: &Solution,
    task: &Task,
    options: &Options,
    mut report: StressReport,
    out: Option<&OutFolder<'_>>,
    events: &dyn Events,
) -> Result<Ended<StressReport>> {
    let task = task.with_helpers(events)?.within(options.time);
    let mut known = known::try_given(solution, &task, events)?;
    report.given_passed = known.passed;
    let is_certain = |failure: &Option<Trial>| {
        failure.as_ref().is_some_and(|trial| trial.outcome(&task) == Outcome::Failed)
    };
    // With a count, the seed alone decides the result.
    if let Some(out) = out.filter(|_| options.count.is_none() && !is_certain(&known.failure)) {
        known.failure = known::retry(solution, &task, out, events)?.or(known.failure);
    }
    if is_certain(&known.failure)
        && let Some(failure) = known.failure.take()
    {
        let mut task = task.with_short_reference_limit();
        task.setup = Arc::clone(&failure.case.setup);
        let shrinker = Shrinker { solution, task: &task, source: None, out, events };
        if let Some(miss) = known.reference_miss {
            events.notice(Notice::ReferenceMissesToo { why: miss.summary() });
            return Ok(report.with_kept(failure, &shrinker));
        }
        return report.with_shrunk(failure, &shrinker);
    }

    report.is_unchecked = !task.can_check_new_inputs();
    let task = if report.is_unchecked { task.without_checking() } else { task };
    let (task, inputs, shape) = with_inputs(task, options, out, events)?;
    task.try_helpers(&*inputs)?;
    let allowance = Allowance {
        count: options.count.unwrap_or(u64::MAX),
        time: options.allowed_time().min(task.timer.left_until(1.0)),
        at_least: if options.time.is_none() { inputs.suite_length() } else { 1 },
    };
    let mut search: Box<dyn Search<'_>> = match &shape {
        Some(shape) => Box::new(explorer(shape, solution, &task, options, events)?),
        None => Box::new(InOrder::new(&task, &*inputs)),
    };
    let stage = events.begin(Stage::Stressing, None);
    let stress = Stress { solution, task: &task, shape: shape.as_ref(), allowance, known: known.failure };
    let Ended { done: mut findings, ending } = stress.run(&mut *search, &|cases| stage.advance(cases));
    drop(stage);
    report.seconds = task.timer.elapsed().as_secs_f64();
    report.add(&findings, &task, shape.as_ref());

    if findings.differs_warm {
        events.notice(Notice::StartsAfresh { name: report.solution.clone() });
    }
    // Only a certain failure outweighs a helper's, which ends the search or leaves legal inputs unanswered.
    let is_certain =
        findings.failure.as_ref().is_some_and(|failure| failure.outcome(&task) == Outcome::Failed);
    if !is_certain
        && matches!(ending, Ok(Completion::Complete))
        && let Some(crashed) = task.unanswered()?.crashed
    {
        let saved_in = out.filter(|out| out.save(STOPPED_AT, &crashed.case).is_ok());
        report.reference_crash = saved_in.map(|out| out.files(STOPPED_AT, false, false).input);
    }
    let saved_as = |name, Trial { case, judgement, .. }: &Trial| {
        let saved_in = out.filter(|out| out.save(name, case).is_ok());
        Unconfirmed {
            failure: Failure::new(&solution.executor, case, judgement, &task),
            files: saved_in.map(|out| out.files(name, case.has_answer, false)),
        }
    };
    let reported = findings.sanitized.as_ref().and_then(|sanitized| sanitized.report.as_ref());
    report.sanitizer_report = reported.filter(|_| !is_certain).map(|trial| saved_as(SANITIZED, trial));
    if let Some(failure) = findings.failure.take().filter(|_| is_certain || ending.is_ok()) {
        let source = shape.is_none().then_some(Source { inputs: &*inputs, count: allowance.count });
        // With some room, the reference is sure to answer this input again.
        let mut task = if shape.is_some() { task.clone().with_short_reference_limit() } else { task.clone() };
        if options.time.is_none() && options.count.is_none() {
            task = task.within(Some(DEFAULT_SHRINK_TIME));
        }
        let task = &task;
        return report.with_shrunk(failure, &Shrinker { solution, task, source, out, events });
    }
    report.unconfirmed = findings.unconfirmed.as_ref().map(|trial| saved_as(UNCONFIRMED, trial));
    let ending = match (ending, findings.first_skip.take()) {
        (Ok(Completion::Complete), Some(why)) if findings.passed == 0 => {
            events.notice(Notice::NoInputIsUsable);
            return Err(why);
        }
        (Ok(completion), _) => {
            task.list_gaps(events);
            report.shortfall = match known.untried {
                0 => shortfall(&task, &findings, options, shape.is_some()),
                untried => Some(Shortfall::GivenCasesLeft(untried)),
            };
            warn_of_weak_pass(&task, &*inputs, options, &findings, events);
            Ok(completion)
        }
        (Err(error), _) => Err(error),
    };
    Ok(Ended { done: report, ending })
}

/// Where new inputs come from, the task as it is for those, and their shape if they are made from one.
fn with_inputs(
    task: Task,
    options: &Options,
    out: Option<&OutFolder<'_>>,
    events: &dyn Events,
) -> Result<(Task, Arc<dyn Inputs>, Option<Shape>)> {
    if let Some(generators) = task.generators.clone() {
        return Ok((task, Arc::new(generators), None));
    }
    if let Some(inputs) = task.spec.inputs.clone() {
        return Ok((task, inputs, None));
    }
    if !task.spec.gives_inputs() {
        return Err(error!(
            Usage,
            "there is nothing to make inputs with; give a shape, examples or a generator"
        ));
    }
    let task = task.with_validator_limit((options.allowed_time() / VALIDATOR_RUNS).max(MIN_HELPER_TIME));
    let known = task.needed_shape(Learning::DEFAULT, events)?;
    if let Some(out) = out {
        known.save(out.path(), events)?;
    }
    let inputs = Extremes::new(known.shape.clone(), task.spec.seed);
    let reference_time = (options.allowed_time() / REFERENCE_RUNS)
        .clamp(MIN_HELPER_TIME, task.limits.time.max(Limits::DEFAULT.time));
    Ok((
        task.with_shape(known.clone()).with_reference_limit(reference_time),
        Arc::new(inputs),
        Some(known.shape),
    ))
}

fn explorer<'a>(
    shape: &'a Shape,
    solution: &Solution,
    task: &Task,
    options: &Options,
    events: &dyn Events,
) -> Result<Explorer<'a>> {
    let constants = constants_of(solution.executor.program().into_iter().chain(task.reference_program()));
    let pricing = if options.count.is_some() { Pricing::BySize } else { Pricing::ByTime };
    Ok(Explorer::new(shape, &task.example_inputs(events)?, constants, pricing, task.spec.seed)
        .preferring(task.likeness())
        .reaching_bounds())
}

impl StressReport {
    fn with_shrunk(self, failure: Trial, shrinker: &Shrinker<'_>) -> Result<Ended<Self>> {
        let task = shrinker.task;
        let can_check = task.can_check_new_inputs() && !self.is_unchecked;
        let can_compare = can_check && (failure.case.has_answer || !task.needs_answers());
        let is_a_small_sample =
            failure.case.provenance == Provenance::Given && failure.case.input.len() <= READABLE_BYTES;
        let has_gaps = matches!(task.doubt_about_input(Provenance::Shape), Some(Doubt::StatementHasGaps(_)));
        if is_a_small_sample && has_gaps || !can_compare && failure.judgement.verdict == Verdict::WrongAnswer
        {
            return Ok(self.with_kept(failure, shrinker));
        }
        let task = &if can_compare { task.clone() } else { task.without_checking() };
        let shrinker = Shrinker { task, ..*shrinker };
        shrinker.refuse_flaky_reference(&failure)?;
        Ok(shrinker.shrink(failure).map(|found| Self { counterexample: Some(found), ..self }))
    }

    fn with_kept(self, failure: Trial, shrinker: &Shrinker<'_>) -> Ended<Self> {
        shrinker.keep(failure).map(|found| Self { counterexample: Some(found), ..self })
    }
}

fn shortfall(
    task: &Task,
    findings: &Findings,
    options: &Options,
    is_from_a_shape: bool,
) -> Option<Shortfall> {
    if findings.passed > 0 && findings.uncompared == findings.passed {
        Some(Shortfall::NothingCompared)
    } else if is_from_a_shape {
        let is_cut_short =
            findings.passed + findings.skipped < options.count.unwrap_or(u64::MAX).min(MIN_INPUTS);
        Shortfall::of_shape(task, findings.passed, findings.skipped)
            .or(is_cut_short.then_some(Shortfall::FewInputs(findings.passed)))
    } else {
        (findings.inputs.total().count == 1 && options.count != Some(1)).then_some(Shortfall::OneInput)
    }
}

/// Says why passing may have proved little.
fn warn_of_weak_pass(
    task: &Task,
    inputs: &dyn Inputs,
    options: &Options,
    findings: &Findings,
    events: &dyn Events,
) {
    let DistinctCount { count: distinct, is_lower_bound } = findings.inputs.total();
    let is_counted = task.generators.is_some() && !is_lower_bound;
    let repeats = if is_counted { findings.passed - distinct } else { 0 };
    let in_suite = inputs.suite_length();
    events.notice(if options.count.is_none() && findings.passed < in_suite {
        Notice::BuiltInSuiteCutShort { cases: in_suite }
    } else if repeats > 0 && distinct == 1 {
        Notice::GeneratorRepeatsOneInput
    } else if repeats > distinct && 4 * findings.inputs.echoes > 3 * repeats {
        Notice::GeneratorIsSeededByClock
    } else if repeats > 3 * distinct {
        Notice::GeneratorHasFewInputs
    } else if findings.passed > findings.uncompared && !findings.has_output && task.needs_answers() {
        Notice::ReferenceIsSilent
    } else {
        return;
    });
}
