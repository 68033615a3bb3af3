//! Readies a task for inputs that have no stored answer. `judge` needs none of this, and is spared the time.

use std::sync::Arc;
use std::time::Duration;

use super::package::Package;
use super::suite::Suite;
use super::{Helper, Inputs, Reference, Setup, Task, ValidationGap, Validator};
use crate::base::error::{Error, ErrorKind, Result, error};
use crate::base::events::{Events, Stage};
use crate::base::notice::Notice;
use crate::program::{Limits, Runnable, Runner};

impl Task {
    /// As [`with_helpers`](Self::with_helpers), and the reference has given the samples' answers.
    pub(crate) fn for_new_inputs(&self, events: &dyn Events) -> Result<Self> {
        let task = self.with_helpers(events)?;
        task.reference_miss()?.map_or(Ok(task), Err)
    }

    /// The task with its package's input validators and accepted solution, where the user gave none. It says which of the
    /// statement's rules apply, and tries the validators.
    pub(crate) fn with_helpers(&self, events: &dyn Events) -> Result<Self> {
        self.stated.refuse_interactive()?;
        self.show_stated_rules(events);
        let _building = events.begin(Stage::Building, None);
        let mut task = self.clone();
        if let (Some(package), Some(suite)) = (self.package(), &self.suite) {
            task.take_from(package, suite, events)?;
        }
        task.try_validator_on_samples()?;
        if !task.validators.is_empty() && task.accepts_rubbish(&task.some_input().unwrap_or_default())? {
            events.notice(Notice::ValidatorIsLax);
            task.validation_gap.get_or_insert(ValidationGap::LaxValidator);
        }
        Ok(task)
    }

    pub(crate) fn show_stated_rules(&self, events: &dyn Events) {
        if !self.stated.shown.is_empty() {
            events.notice(Notice::RulesStated { rules: self.stated.shown.clone() });
        }
    }

    /// An input that should be valid, if one is easily had.
    fn some_input(&self) -> Option<Vec<u8>> {
        let generated = || self.generators.as_ref()?.input(0, &mut Runner::default()).ok();
        self.spec.input.clone().or_else(|| self.examples.first()).or_else(generated)
    }

    /// Gives the reference no more time than a solution. Inputs from a shape grow until it cannot keep up, which must
    /// not take long to find out.
    pub(crate) fn with_short_reference_limit(self) -> Self {
        let time = self.limits.time.max(Limits::DEFAULT.time);
        self.with_reference_limit(time)
    }

    pub(crate) fn with_reference_limit(mut self, time: Duration) -> Self {
        if let Some(Reference::Given(reference)) = &mut self.reference {
            reference.limits.time = time;
        }
        self
    }

    pub(crate) fn with_validator_limit(mut self, time: Duration) -> Self {
        for Validator { helper, .. } in &mut self.validators {
            helper.limits.time = helper.limits.time.min(time);
        }
        self
    }

    fn take_from(&mut self, package: &Package, suite: &Suite, events: &dyn Events) -> Result<()> {
        // The last group is usually the one with no added constraints.
        let last = &suite.entries[suite.entries.len() - 1];
        let last_case = self.load(last)?;
        self.setup = Arc::new(Setup { has_private_answer: false, ..(*last_case.setup).clone() });
        if let (true, Some(file)) = (self.validators.is_empty(), last.input_file()) {
            for path in package.input_validators()? {
                let mut flags = package.input_validator_flags(file, &path)?;
                flags.extend_from_slice(&self.setup.arguments);
                let program = Runnable::program(path).with_arguments(&flags);
                match self.working_validator(&program, &last_case.input) {
                    Err(why) if why.is_helper() || why.kind() == ErrorKind::Build => {
                        events.notice(Notice::ValidatorLeftOut { why: why.summary() });
                        self.validation_gap = Some(ValidationGap::SkippedValidator);
                    }
                    validator => self.validators.push(validator?),
                }
            }
        }
        if self.reference.is_none()
            && !package.is_interactive
            && let Some((program, reference)) = self.accepted_solution(package, events)?
        {
            Arc::make_mut(&mut self.spec).reference = Some(program);
            self.reference = Some(Reference::Given(reference));
        }
        Ok(())
    }

    fn working_validator(&self, program: &Runnable, valid_input: &[u8]) -> Result<Validator> {
        let validator = Validator::new(self.builder.tool("validator", program)?, true);
        validator.validation_error(valid_input, &mut Runner::default())?.map_or(Ok(validator), Err)
    }

    /// The first that can be built, taking C and C++ first, as they are the fastest.
    fn accepted_solution(
        &self,
        package: &Package,
        events: &dyn Events,
    ) -> Result<Option<(Runnable, Helper)>> {
        let solutions =
            package.solutions()?.into_iter().filter(|solution| solution.expectation.is_of_acceptance());
        let mut programs: Vec<Runnable> = solutions.map(|solution| solution.program).collect();
        programs
            .sort_by_key(|program| !program.name.rsplit('.').next().is_some_and(|end| end.starts_with('c')));
        let reference = programs
            .into_iter()
            .find_map(|program| self.builder.reference(&program).ok().map(|built| (program, built)));
        if let Some((_, reference)) = &reference {
            events.notice(Notice::ReferenceChosen { name: reference.executor.name().to_owned() });
        }
        Ok(reference)
    }

    /// The error for work that needs a reference, where there is none.
    pub(crate) fn lacks_reference(&self) -> Error {
        let error = match self.package() {
            Some(_) => error!(Build, "the package has no accepted solution that can be built"),
            None => error!(Usage, "there is nothing to tell a right answer by"),
        };
        error.with_hint(crate::base::hint::Hint::NeedsReference)
    }
}
