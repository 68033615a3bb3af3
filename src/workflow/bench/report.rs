//! The report of `bench`. Times and scores are estimated in their own ways, and all else is the same for both.

use super::page::Page;
use crate::base::error::{Result, error};
use crate::base::events::Events;
use crate::base::io::row::Row;
use crate::base::io::text::printable;
use crate::base::notice::Notice;
use crate::base::outcome::Outcome;
use crate::base::parallel::Completion;
use crate::base::render::screen::{Look, Screen, partial_label};
use crate::base::render::units::allowance_text;
use crate::bench::gate::{Check, Gate};
use crate::problem::{Failure, Task};
use crate::workflow::out_folder::SavedFiles;

/// What an estimator found.
pub(crate) trait Findings {
    const WORDS: Words;

    /// Whether some contestant failed on some case.
    fn has_failures(&self) -> bool;

    /// Whether there is a saved run to compare with.
    fn has_saved_run(&self) -> bool;

    /// Whether this run has all that the saved one measured, and so could take its place.
    fn covers_saved_run(&self) -> bool;

    /// Against the saved run if there is one, and else against the first contestant.
    fn checks(&self) -> Vec<Check>;

    /// One for each group.
    fn tables(&self) -> Vec<String>;

    /// Adds whatever else there is to say, such as the changes since the saved run.
    fn show_more(&self, screen: &mut Screen);

    /// Hands over a row for each case and contestant, a group at a time.
    fn each_case(&self, completion: Completion, take: &mut dyn FnMut(&[Row]) -> Result<()>) -> Result<()>;

    fn page(&self) -> Page;
}

/// How a gate speaks of an estimator's losses.
pub(crate) struct Words {
    pub(super) too_poor: &'static str,
    pub(super) loss: &'static str,
    pub(super) not_compared_with_first: &'static str,
    pub(super) not_compared_with_saved: &'static str,
}

#[must_use]
pub(crate) struct BenchReport<F> {
    pub(crate) findings: F,
    /// Each wrong contestant's first fault.
    pub(crate) wrong: Vec<Wrong>,
    pub(crate) gate: Gate,
}

#[derive(Clone)]
pub(crate) struct Wrong {
    pub(crate) solver: String,
    pub(crate) group: String,
    pub(crate) case: String,
    /// A program's run.
    pub(crate) failure: Option<Failure>,
    /// The answer of a solver in this process, and why it is wrong.
    pub(crate) reason: Option<String>,
    pub(crate) files: Option<SavedFiles>,
}

impl<F: Findings> BenchReport<F> {
    /// `allowed` is the greatest loss that passes, as a fraction.
    pub(super) fn new(findings: F, wrong: Vec<Wrong>, allowed: Option<f64>, events: &dyn Events) -> Self {
        let mut gate = Gate::default();
        if findings.has_saved_run() {
            gate = Gate::new(allowed, &findings.checks(), F::WORDS.not_compared_with_saved);
        } else if allowed.is_some() {
            gate = Gate::new(allowed, &findings.checks(), F::WORDS.not_compared_with_first);
        }
        // A failure is reason enough for a missing comparison, and fails the run by itself.
        if findings.has_failures() {
            gate = Gate { gaps: Vec::new(), error: None, ..gate };
        }
        gate.gaps.iter().for_each(|what| events.notice(Notice::NotCompared { what: what.clone() }));
        Self { findings, wrong, gate }
    }

    pub(crate) fn outcome(&self) -> Outcome {
        // A resumed run knows of earlier failures only that they happened.
        let of_answers = self.wrong.iter().map(Wrong::outcome).max();
        let of_answers = of_answers.unwrap_or(Outcome::passed_if(!self.findings.has_failures()));
        of_answers.max(Outcome::passed_if(self.gate.has_passed()))
    }

    /// Lists what was not understood of the statement, unless a question has.
    pub(crate) fn list_gaps(&self, task: &Task, events: &dyn Events) {
        if self.outcome() != Outcome::Undecided {
            task.list_gaps(events);
        }
    }

    /// Refuses a gate that compared nothing.
    pub(crate) fn check_gate(&self) -> Result<()> {
        self.gate.error.as_ref().map_or(Ok(()), |why| Err(error!(Inconclusive, "{why}")))
    }

    pub(crate) fn screen(&self, completion: Completion, look: Look) -> Screen {
        let mut screen = Screen::default();
        screen.say(self.findings.tables().join("\n\n"));
        if completion == Completion::Partial {
            screen.say(format_args!("\nLater cases were not run.{}", partial_label(completion)));
        }
        self.wrong.iter().for_each(|wrong| wrong.show(&mut screen, look));
        self.findings.show_more(&mut screen);
        if let Some(allowed) = self.gate.allowed {
            self.show_gate(&mut screen, allowed, look);
        }
        screen
    }

    fn show_gate(&self, screen: &mut Screen, allowed: f64, look: Look) {
        let mut loss = F::WORDS.loss.to_owned();
        if allowed > 0.0 {
            loss += &format!(" of more than {}", allowance_text(allowed));
        }
        for Check { group, solver, .. } in &self.gate.failed {
            let (heading, solver) = (look.bad(F::WORDS.too_poor), printable(solver));
            screen.tell(format_args!("{heading}: {solver} shows a {loss} in {}.", printable(group)));
        }
        if self.outcome() == Outcome::Passed && self.gate.gaps.is_empty() {
            screen.say(format_args!("\nNo interval shows a {loss}."));
        }
    }
}

impl Wrong {
    pub(super) fn outcome(&self) -> Outcome {
        self.failure.as_ref().map_or(Outcome::Failed, Failure::outcome)
    }

    fn show(&self, screen: &mut Screen, look: Look) {
        let solver = printable(&self.solver);
        let heading = match self.outcome() {
            Outcome::Undecided => format!("{}: {solver}", look.doubtful("Undecided")),
            _ => look.bad(format_args!("{solver} fails")),
        };
        let what = match &self.failure {
            Some(failure) => failure.to_string(),
            None => printable(self.reason.as_deref().unwrap_or_default()).into_owned(),
        };
        let (case, group) = (printable(&self.case), printable(&self.group));
        screen.tell(format_args!("\n{heading} on case {case} of {group}: {what}"));
        if let Some(files) = &self.files {
            screen.tell(format_args!("The input is saved as {}.", printable(&files.input)));
        }
    }
}
