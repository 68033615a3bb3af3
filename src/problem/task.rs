//! All that is known of a problem. Code that uses a task never asks which problem it is.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::examples::Examples;
use super::helper::on_case;
use super::interactor::Interactor;
use super::package::{Grading, Package};
use super::stated::StatedRules;
use super::suite::Suite;
use super::unanswered::Unanswered;
use super::{Builder, Case, Checker, Entry, Generators, Helper, Inputs, Provenance, Setup, Spec, Validator};
use crate::base::clock::Timer;
use crate::base::error::{Error, Result, error};
use crate::base::events::{Events, Stage};
use crate::base::io::checksum::{checksum, checksum_of_file};
use crate::base::io::temporary::Temporary;
use crate::base::io::text::shown;
use crate::base::lock::lock;
use crate::base::named::named_enum;
use crate::base::notice::LeftOut;
use crate::base::parallel::{self, Ended, stop_if};
use crate::program::guard::Guard;
use crate::program::{Limits, Program, Runnable, Runner, Startup};

/// It is cheap to clone, so a verb that needs other limits or another reference changes a copy.
#[derive(Clone)]
pub(crate) struct Task {
    /// What it was made from.
    pub(crate) spec: Arc<Spec>,

    // Which inputs are legal
    /// An input is valid if all of these accept it.
    pub(crate) validators: Vec<Validator>,
    /// Why an input that they accept may still be illegal.
    pub(crate) validation_gap: Option<ValidationGap>,
    pub(super) examples: Arc<Examples>,

    // Where inputs come from
    pub(crate) suite: Option<Arc<Suite>>,
    pub(crate) generators: Option<Generators>,

    // How good an output is
    pub(crate) reference: Option<Reference>,
    pub(crate) checker: Checker,
    /// With one, only a checker that is a program has a say, on what the interactor wrote for it.
    pub(crate) interactor: Option<Interactor>,

    pub(crate) stated: Arc<StatedRules>,
    /// The inputs on which the reference has failed.
    pub(super) unanswered: Arc<Mutex<Unanswered>>,

    // How solutions are run
    pub(crate) builder: Builder,
    /// What each new case gets.
    pub(crate) setup: Arc<Setup>,
    /// For one run of a solution.
    pub(crate) limits: Limits,
    pub(super) time_limit_basis: TimeLimitBasis,
    /// For all the work of a verb, once its programs are built.
    pub(crate) timer: Timer,
}

#[derive(Clone)]
pub(super) enum TimeLimitBasis {
    Known,
    /// A statement gives none. The reference, as `pacer`, shows whether the default one is fair on an input.
    Assumed {
        pacer: Option<Helper>,
    },
}

named_enum! {
    /// Why the validators' word is not enough.
    pub(crate) enum ValidationGap as "gap" {
        /// One of a package's could not be run
        SkippedValidator = "skipped-validator",
        /// They accept rubbish
        LaxValidator = "lax-validator",
    }
}

/// What gives the right answers.
#[derive(Clone)]
pub(crate) enum Reference {
    Given(Helper),
    /// Programs that are themselves in doubt. The answer is that of the first one that gives any.
    FirstToAnswer(Vec<Helper>),
}

impl Reference {
    pub(crate) fn startup(&self) -> Startup {
        let Self::Given(helper) = self else { return Startup::Native };
        helper.executor.startup()
    }
}

impl Task {
    pub(crate) fn package(&self) -> Option<&Package> {
        self.suite.as_ref()?.package.as_ref()
    }

    /// How its package grades these cases, if it does.
    pub(crate) fn grading(&self, cases: &[Entry]) -> Result<Option<Grading>> {
        let Some(package) = self.package() else { return Ok(None) };
        let grader = package.grader()?.map(|path| self.builder.tool("grader", &Runnable::program(path)));
        package.grading(cases, grader.transpose()?.as_ref())
    }

    /// Knows the files that the task and the programs built for it read.
    pub(crate) fn guard(&self) -> &Guard {
        &self.builder.guard
    }

    /// The task whose work, from now on, may take this long.
    pub(crate) fn within(self, time: Option<Duration>) -> Self {
        Self { timer: Timer::start(time), ..self }
    }

    /// Whether a case must have an expected output. A checker or an interactor may do without.
    pub(crate) fn needs_answers(&self) -> bool {
        self.interactor.is_none() && matches!(self.checker, Checker::Tokens { .. })
    }

    /// Whether it can tell a right output from a wrong one, on an input that has no stored answer.
    pub(crate) fn can_check_new_inputs(&self) -> bool {
        self.reference.is_some() || !self.needs_answers()
    }

    /// The task in which any output is right, so that only a crash or a limit fails a run.
    pub(crate) fn without_checking(&self) -> Self {
        Self { reference: None, checker: Checker::Anything, ..self.clone() }
    }

    pub(crate) fn reference_program(&self) -> Option<&Program> {
        if let Some(Reference::Given(reference)) = &self.reference {
            reference.executor.program()
        } else {
            None
        }
    }

    /// Changes with whatever says which inputs are legal. `None` if files alone do not say that.
    pub(crate) fn checksum_of_inputs(&self) -> Option<String> {
        let helpers: Vec<&Runnable> = self.spec.generators.iter().chain(&self.spec.validator).collect();
        self.checksum_with(&helpers, &|program| self.builder.sources(program))
    }

    /// Changes with the answers too. `sources` lists the files of a helper.
    pub(crate) fn checksum_of_cases(&self, sources: &dyn Fn(&Runnable) -> Vec<PathBuf>) -> Option<String> {
        self.checksum_with(&self.spec.reference.iter().chain(self.spec.tools()).collect::<Vec<_>>(), sources)
    }

    fn checksum_with(
        &self,
        helpers: &[&Runnable],
        sources: &dyn Fn(&Runnable) -> Vec<PathBuf>,
    ) -> Option<String> {
        let spec = &self.spec;
        let programs = || helpers.iter().copied();
        let mut files: Vec<PathBuf> = programs().flat_map(sources).collect();
        files.extend(spec.examples.iter().chain(&spec.statement).cloned());
        files.extend(self.examples.suites.iter().flat_map(|suite| suite.files()));
        files.retain(|file| file.is_file());
        let mut text: String = programs().map(|program| &*program.name).collect();
        for file in &files {
            text += &checksum_of_file(file).ok()?;
        }
        spec.shape.is_none().then(|| checksum(text.as_bytes()))
    }

    /// The texts of the examples that the user gave.
    pub(crate) fn example_inputs(&self, events: &dyn Events) -> Result<Vec<String>> {
        self.examples.texts(events)
    }

    /// Input number `index` of a source, as a solution should get it.
    pub(crate) fn input(&self, inputs: &dyn Inputs, index: u64, runner: &mut Runner) -> Result<Vec<u8>> {
        let input = self.spec.format.cleaned_input("<input>", inputs.input(index, runner)?);
        input.map_err(|error| error!(Input, "with {}: {error}", inputs.origin(index)))
    }

    pub(crate) fn load(&self, entry: &Entry) -> Result<Case> {
        entry.load(&*self.spec.format)
    }

    /// Why an input is not valid, if some validator says so.
    pub(crate) fn validation_error(&self, input: &[u8], runner: &mut Runner) -> Result<Option<Error>> {
        for validator in &self.validators {
            if let Some(validation_error) = validator.validation_error(input, runner)? {
                return Ok(Some(validation_error));
            }
        }
        Ok(None)
    }

    /// Whether an input that the validators accept is known to be legal.
    pub(crate) fn is_validated(&self) -> bool {
        self.validation_gap != Some(ValidationGap::SkippedValidator)
            && self.validators.iter().any(Validator::is_believed)
    }

    pub(crate) fn is_valid(&self, input: &[u8]) -> Result<bool> {
        Ok(self.validators.is_empty() || self.validation_error(input, &mut Runner::default())?.is_none())
    }

    /// As [`validation_error`](Self::validation_error), where an invalid input is an error.
    pub(crate) fn validate(&self, input: &[u8], runner: &mut Runner) -> Result<()> {
        self.validation_error(input, runner)?.map_or(Ok(()), Err)
    }

    /// Input number `index` of a source, validated and answered.
    pub(crate) fn new_case(&self, inputs: &dyn Inputs, index: u64, runner: &mut Runner) -> Result<Case> {
        let input = self.input(inputs, index, runner)?;
        self.validate(&input, runner)
            .and_then(|()| self.case(input, inputs.provenance(), runner))
            .map_err(|error| inputs.blame(index, error))
    }

    /// A new input with the reference's answer to it.
    pub(crate) fn case(&self, input: Vec<u8>, provenance: Provenance, runner: &mut Runner) -> Result<Case> {
        let setup = Arc::clone(&self.setup);
        self.answered(Case { input, expected: Vec::new(), has_answer: false, setup, provenance }, runner)
    }

    /// The case with the reference's answer, in place of any that it has.
    pub(crate) fn answered(&self, case: Case, runner: &mut Runner) -> Result<Case> {
        let answer = match (&self.reference, &self.interactor) {
            (None, _) if self.needs_answers() => return Err(self.lacks_reference()),
            (None, _) => return Ok(case),
            (Some(Reference::Given(reference)), interactor) => {
                let answer = match interactor {
                    Some(interactor) => interactor.answer(reference, &case, runner),
                    None => reference.answer(&case, runner),
                };
                answer.inspect_err(|error| lock(&self.unanswered).add(&case, error))?
            }
            (Some(Reference::FirstToAnswer(programs)), _) => first_answer(programs, &case, runner)?,
        };
        Ok(Case { expected: self.spec.format.cleaned_answer(answer), has_answer: true, ..case })
    }

    /// Whether the reference sides with an output that a stored answer rejects.
    pub(crate) fn reference_agrees(&self, case: &Case, output: &[u8]) -> bool {
        if self.reference.is_none() || self.interactor.is_some() {
            return false;
        }
        let runner = &mut Runner::default();
        let answered = self.answered(case.clone(), runner);
        answered.and_then(|case| self.accepts(&case, output, runner)).unwrap_or(false)
    }

    /// The stored cases, ready for judging: each is valid, and has an answer if it needs one.
    pub(crate) fn stored_cases(&self, events: &dyn Events) -> Result<Vec<Entry>> {
        self.with_stored_cases(Vec::new(), events)
    }

    /// The statement's samples, and then the [stored cases](Self::stored_cases).
    pub(crate) fn cases_to_judge(&self, events: &dyn Events) -> Result<Vec<Entry>> {
        self.stated.refuse_interactive()?;
        self.with_stored_cases(self.sample_cases()?, events)
    }

    fn with_stored_cases(&self, mut entries: Vec<Entry>, events: &dyn Events) -> Result<Vec<Entry>> {
        let _preparing = events.begin(Stage::PreparingCases, None);
        entries.extend(match &self.suite {
            Some(suite) if self.can_check_new_inputs() => suite.entries.clone(),
            Some(suite) => {
                let (entries, left_out) = suite.answered_entries()?;
                events.left_out(&left_out, LeftOut::InNoCase);
                entries
            }
            None => self.spec.cases.clone(),
        });
        match &self.spec.statement {
            _ if !entries.is_empty() => {}
            Some(path) => {
                return Err(error!(
                    Input,
                    "{}: no sample with its answer was found; give cases with --suite",
                    shown(path)
                ));
            }
            None => return Err(error!(Usage, "there are no cases")),
        }
        if !self.validators.is_empty() {
            self.for_each_entry(entries.clone(), |entry, runner| {
                self.validate(&self.load(&entry)?.input, runner).map(|()| entry)
            })?;
        }
        let entries = self.with_answers(entries)?;
        self.try_checker_on(&entries)?;
        Ok(entries)
    }

    /// Has the reference answer the cases that have no answer file.
    pub(crate) fn with_answers(&self, entries: Vec<Entry>) -> Result<Vec<Entry>> {
        if self.reference.is_none() || entries.iter().all(Entry::has_answer) {
            return Ok(entries);
        }
        let folder = Arc::new(Temporary::scratch()?);
        self.for_each_entry(entries, |entry, runner| {
            if entry.has_answer() {
                return Ok(entry);
            }
            let case = self.answered(self.load(&entry)?, runner)?;
            entry.with_answer(&case.expected, &folder)
        })
    }

    fn for_each_entry(
        &self,
        entries: Vec<Entry>,
        work: impl Fn(Entry, &mut Runner) -> Result<Entry> + Sync,
    ) -> Result<Vec<Entry>> {
        let mut done = Vec::new();
        let ending = parallel::until(
            entries.into_iter(),
            |runner, entry| {
                let name = entry.name.clone();
                work(entry, runner).map_err(|error| on_case(error, &name))
            },
            |entry| {
                done.push(entry);
                Ok(stop_if(false))
            },
        );
        Ended { done, ending }.whole()
    }
}

fn first_answer(programs: &[Helper], case: &Case, runner: &mut Runner) -> Result<Vec<u8>> {
    for program in programs {
        match program.answer(case, runner) {
            Err(error) if error.is_helper() => {}
            answer => return answer,
        }
    }
    // Each will time out or crash again, and be told so.
    Ok(Vec::new())
}
