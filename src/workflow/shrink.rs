//! Shrinks a failing input that the user has.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::counterexample::{Counterexample, Shrinker};
use super::out_folder::OutFolder;
use crate::base::error::{ErrorKind, Result, error};
use crate::base::events::{Events, Notices};
use crate::base::hint::Hint;
use crate::base::io::text::printable;
use crate::base::outcome::Outcome;
use crate::base::parallel::Ended;
use crate::problem::suite::Suite;
use crate::problem::{Case, Checker, Provenance, Task};
use crate::program::{CompileError, Runnable, Runner};
use crate::search::{Origin, Trial};

/// The input itself is in the task's spec.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub(crate) solution: Runnable,
    pub(crate) input_name: String,
    /// The input's file, beside which there may be an answer.
    pub(crate) input_file: Option<PathBuf>,
    /// Where to save the result, and a learned shape.
    pub(crate) out: Option<PathBuf>,
}

/// What shrinking an input came to. It displays as `solverlab shrink` prints it.
#[derive(Clone, Debug)]
#[must_use = "a failure shows only in the report"]
pub struct ShrinkReport {
    pub(crate) solution: String,
    pub(crate) input: String,
    /// If set, nothing was run.
    pub(crate) compile_error: Option<CompileError>,
    pub(crate) counterexample: Option<Counterexample>,
}

impl ShrinkReport {
    /// Whether the solver fails on the input, is right, or gives an output that may be another right one.
    pub fn outcome(&self) -> Outcome {
        let of_run = self.counterexample.as_ref().map(|found| found.failure.outcome());
        of_run.unwrap_or(Outcome::passed_if(self.compile_error.is_none()))
    }

    /// Whether the solver was built and is right on the input, so that there was nothing to shrink.
    pub fn has_passed(&self) -> bool {
        self.outcome() == Outcome::Passed
    }
}

pub(crate) fn run(task: &Task, options: &Options, events: &dyn Events) -> Result<Ended<ShrinkReport>> {
    let report = ShrinkReport {
        solution: options.solution.name.clone(),
        input: options.input_name.clone(),
        compile_error: None,
        counterexample: None,
    };
    let solution = match task.builder.solution(&options.solution)? {
        Ok(solution) => solution,
        Err(error) => return Ok(Ended::complete(ShrinkReport { compile_error: Some(error), ..report })),
    };
    task.builder.report_to(events);
    let out = options.out.as_deref().map(|path| OutFolder::create(path, task.guard(), events)).transpose()?;
    let stored_answer = options.input_file.as_deref().and_then(|file| stored_answer(file, task));
    let mut task = task.for_new_inputs(events)?;
    let checks_output = task.can_check_new_inputs();
    if !checks_output {
        task.checker = Checker::Anything;
    }
    if stored_answer.is_some() {
        task = task.with_short_reference_limit();
    }

    let runner = &mut Runner::default();
    let input = task
        .spec
        .format
        .cleaned_input(&printable(&report.input), task.spec.input.clone().unwrap_or_default())?;
    task.validate(&input, runner)?;
    // The reference comes first, as the input may have been edited since its answer was stored.
    let case = match (task.case(input.clone(), Provenance::Given, runner), stored_answer) {
        (Err(error), Some(answer)) if error.kind() == ErrorKind::HelperOverLimit => {
            Case { setup: Arc::clone(&task.setup), ..Case::new(input, answer) }
        }
        (case, _) => case?,
    };
    task.try_checker(&mut std::iter::once(case.clone()))?;
    let trial = Trial::run(&solution, &task, Origin::Given(report.input.clone()), case, runner)?;
    if trial.has_failed() {
        let shrinker = Shrinker { solution: &solution, task: &task, source: None, out: out.as_ref(), events };
        shrinker.refuse_flaky_reference(&trial)?;
        return Ok(shrinker
            .shrink(trial)
            .map(|found| ShrinkReport { counterexample: Some(found), ..report }));
    }
    if !checks_output {
        let error = error!(
            Usage,
            "{} does not crash on {}, and there is nothing to tell a wrong answer by",
            printable(&report.solution),
            printable(&report.input)
        );
        return Err(error.with_hint(Hint::NeedsReference));
    }
    Ok(Ended::complete(report))
}

/// The answer that lies beside an input, if one does.
fn stored_answer(input: &Path, task: &Task) -> Option<Vec<u8>> {
    let suite = input.is_file().then(|| Suite::open(input, &Notices::default()))?.ok()?;
    task.load(suite.entries.first().filter(|entry| entry.has_answer())?).ok().map(|case| case.expected)
}
