//! What `stress` and `shrink` do with a failure: save it, shrink it and describe it.

use std::sync::Arc;

use super::out_folder::{FIRST, OutFolder, SMALLEST, SavedFiles};
use crate::base::error::Result;
use crate::base::events::{Events, Stage};
use crate::base::hint::Hint;
use crate::base::io::text::grouped;
use crate::base::named::named_enum;
use crate::base::notice::Notice;
use crate::base::outcome::Outcome;
use crate::base::parallel::{Completion, Ended};
use crate::problem::compare::tokens;
use crate::problem::{
    Case, Checker, Doubt, Failure, Learning, Provenance, Simplifier, Solution, Task, ValidationGap, Verdict,
};
use crate::program::Runner;
use crate::search::minimize::{Minimize, Minimized, Shrinking, Source};
use crate::search::reduce::{AnyEdits, StaysAlike};
use crate::search::{Origin, Trial};
use crate::shape::{Gaps, Reach};

/// How often the reference answers a failing input again, before the solver is blamed for differing from it.
const FLAKINESS_RUNS: usize = 6;

#[derive(Clone, Debug)]
pub(crate) struct Counterexample {
    /// Where the failure was first met, such as `case 3 (seed 1)`.
    pub(crate) found_at: String,
    /// Such as `14 bytes`, or as the problem puts it.
    pub(crate) first_size: String,
    pub(crate) size: String,
    pub(crate) shrinking: Shrinking,
    /// Whether it is another input than the first, though perhaps of the same size.
    pub(crate) has_shrunk: bool,
    /// `None` if the problem brings its own.
    pub(crate) edits: Option<Edits>,
    /// Where the input came from, if it is a further one from the source.
    pub(crate) source: Option<String>,
    pub(crate) is_validated: bool,
    pub(crate) validation_gap: Option<ValidationGap>,
    /// What the user must still check, if the shape was read from a statement.
    pub(crate) statement: Option<Gaps>,
    pub(crate) failure: Failure,
    /// Set if the first failure was certain, and shrinking led to an input that may be illegal.
    pub(crate) doubt_about_shrunk: Option<Doubt>,
    /// Why the expected output is right.
    pub(crate) explanation: Option<String>,
    /// Another result that the solver gave on the same input.
    pub(crate) other_result: Option<Failure>,
    /// Whether an earlier failure, which came and went, was passed over for this deterministic one.
    pub(crate) passed_over_flaky: bool,
    pub(crate) files: Option<SavedFiles>,
    /// Whether `judge` can repeat the failure from those files alone.
    pub(crate) stands_alone: bool,
}

named_enum! {
    /// What kind of edits an input was shrunk by.
    pub(crate) enum Edits as "edits" {
        /// They keep the shape
        Shape = "shape",
        /// Lines and words are dropped and lowered, as far as a validator allows
        Text = "text",
        /// No edit is safe
        None = "none",
    }
}

impl Counterexample {
    pub(crate) fn may_be_illegal(&self) -> bool {
        self.failure.doubts.iter().chain(&self.doubt_about_shrunk).any(Doubt::is_about_input)
    }
}

/// What shrinking a failure needs.
pub(super) struct Shrinker<'a> {
    pub(super) solution: &'a Solution,
    pub(super) task: &'a Task,
    pub(super) source: Option<Source<'a>>,
    pub(super) out: Option<&'a OutFolder<'a>>,
    pub(super) events: &'a dyn Events,
}

impl Shrinker<'_> {
    /// A wrong answer shows nothing if the reference, run again, gives one too.
    pub(super) fn refuse_flaky_reference(&self, failure: &Trial) -> Result<()> {
        if failure.judgement.verdict != Verdict::WrongAnswer {
            return Ok(());
        }
        // A stored answer is not the reference's, and the reference may be unable to give one.
        let Ok(case) = self.task.answered(failure.case.clone(), &mut Runner::default()) else {
            return Ok(());
        };
        self.task.refuse_flaky_reference(&case, FLAKINESS_RUNS)
    }

    /// Saves and describes a failure that cannot be shrunk soundly.
    pub(super) fn keep(&self, failure: Trial) -> Ended<Counterexample> {
        let saved = self.out.map_or(Ok(()), |out| out.save(SMALLEST, &failure.case));
        let files =
            self.out.filter(|_| saved.is_ok()).map(|out| out.files(SMALLEST, failure.case.has_answer, false));
        let found = Minimized::of(failure, Shrinking::Impossible);
        self.note_for_next_run(&found);
        Ended::of(self.describe(&found, None, files), saved)
    }

    fn note_for_next_run(&self, found: &Minimized) {
        if let Some((out, problem)) = self.out.zip(self.task.checksum_of_inputs()) {
            out.note_counterexamples(&problem, [&found.smallest.case, &found.first.case]);
        }
    }

    /// Saves the failure at once, and again whenever it shrinks. Nothing that goes wrong on the way loses it.
    pub(super) fn shrink(&self, first: Trial) -> Ended<Counterexample> {
        let save = |name, case: &Case| self.out.map_or(Ok(()), |out| out.save(name, case));
        let first_saved = save(FIRST, &first.case);
        let mut saved = save(SMALLEST, &first.case);

        let stage = self.events.begin(Stage::Shrinking, None);
        let (edits, simplifier) = self.simplifier(&first.case.input);
        let minimize = Minimize {
            solution: self.solution,
            task: self.task,
            simplifier: simplifier.as_deref(),
            source: self.source,
        };
        let Ended { done: found, ending } = minimize.run(first, &mut |smaller| {
            stage.advance(1);
            stage.reach(self.task.spec.format.size(&smaller.input));
            saved = save(SMALLEST, smaller);
        });
        drop(stage);

        self.warn(&found);
        self.note_for_next_run(&found);
        let completion = ending.unwrap_or_else(|error| {
            self.events.notice(Notice::ShrinkingStopped { why: error.to_string() });
            Completion::Complete
        });
        let saved = saved.and(first_saved);
        let files = self
            .out
            .filter(|_| saved.is_ok())
            .map(|out| out.files(SMALLEST, found.smallest.case.has_answer, found.has_shrunk()));
        Ended { done: self.describe(&found, edits, files), ending: saved.map(|()| completion) }
    }

    /// The best way that there is to simplify this input.
    fn simplifier(&self, input: &[u8]) -> (Option<Edits>, Option<Arc<dyn Simplifier>>) {
        if self.task.spec.simplifier.is_some() {
            return (None, self.task.spec.simplifier.clone());
        }
        let shape = self.shape_that_fits(input).unwrap_or_else(|error| {
            if !error.is_interrupted() {
                self.events.notice(Notice::NoShapeForShrinking { why: error.to_string() });
            }
            None
        });
        match shape {
            Some(shape) => (Some(Edits::Shape), Some(shape)),
            None if self.task.validators.is_empty() => (Some(Edits::None), None),
            None => (Some(Edits::Text), Some(Arc::new(AnyEdits))),
        }
    }

    fn shape_that_fits(&self, input: &[u8]) -> Result<Option<Arc<dyn Simplifier>>> {
        let learning = Learning { input: Some(input), reach: Reach::TowardsZero, ..Learning::DEFAULT };
        let Some(known) = self.task.shape(learning, self.events)? else { return Ok(None) };
        if let Err(invalid) = known.shape.check(&String::from_utf8_lossy(input)) {
            self.events
                .notice(Notice::ShapeDoesNotFit { why: invalid.in_file("the failing input").to_string() });
            return Ok(None);
        }
        if let Some(out) = self.out {
            known.save(out.path(), self.events)?;
        }
        let likeness = self.task.likeness();
        Ok(Some(Arc::new(StaysAlike {
            shape: known.shape,
            max_distance: likeness.distance(input),
            likeness,
        })))
    }

    fn warn(&self, found: &Minimized) {
        if found.source_ignores_seed {
            self.events.notice(Notice::GeneratorIgnoresSeed);
        }
        if let Some(error) = &found.helper_failure {
            // On an input that may be illegal, the details tell nothing.
            let is_legal = self.task.doubt_about_input(Provenance::Shape).is_none();
            let why = if is_legal { error.to_string() } else { error.summary() };
            self.events.notice(Notice::SmallerInputsSkipped { why });
        }
    }

    fn describe(&self, found: &Minimized, edits: Option<Edits>, files: Option<SavedFiles>) -> Counterexample {
        let Self { task, solution, .. } = self;
        let Trial { case, judgement, origin } = &found.smallest;
        let failure_of = |judgement| Failure::new(&solution.executor, case, judgement, task);
        let mut failure = failure_of(judgement);
        let was_certain = found.first.outcome(task) == Outcome::Failed;
        let doubt_about_shrunk = if was_certain { failure.doubts.pop() } else { None };
        if task.needs_answers() && case.expected.trim_ascii().is_empty() {
            failure.hint = Some(Hint::SilentReference);
        } else if judgement.doubt.is_some() {
            failure.hint = None;
        } else if failure.hint.is_none()
            && task.spec.statement.is_none()
            && may_be_another_right_answer(&found.smallest)
        {
            failure.hint = Some(Hint::SeveralAnswers);
        }
        Counterexample {
            found_at: match &found.first.origin {
                Origin::Given(name) => name.clone(),
                Origin::Numbered(index) => format!("case {} (seed {})", grouped(index + 1), task.spec.seed),
            },
            first_size: task.spec.format.size(&found.first.case.input),
            size: task.spec.format.size(&case.input),
            shrinking: found.shrinking,
            has_shrunk: found.has_shrunk(),
            edits,
            source: match (found.shrinking, self.source, origin) {
                (Shrinking::OtherInputs, Some(source), &Origin::Numbered(index)) => {
                    Some(source.inputs.origin(index))
                }
                _ => None,
            },
            is_validated: task.is_validated(),
            doubt_about_shrunk,
            validation_gap: task.validation_gap,
            statement: task.gaps().cloned(),
            failure,
            explanation: task.spec.format.explain(case),
            other_result: found.other_result.as_ref().map(failure_of),
            passed_over_flaky: found.passed_over_flaky,
            files,
            stands_alone: task.package().is_none() && !matches!(task.checker, Checker::Anything),
        }
    }
}

/// Whether a rejected output has as many tokens as the answer, and several, as another right one might.
fn may_be_another_right_answer(Trial { case, judgement, .. }: &Trial) -> bool {
    let wanted = tokens(&case.expected).count();
    judgement.difference.is_some() && wanted > 1 && wanted == tokens(&judgement.run.stdout).count()
}
