//! The examples that have answers. A reference must give those before it is believed.

use std::path::PathBuf;

use super::helper::described;
use super::{Case, Entry, Provenance, Reference, Task};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::Hint;
use crate::base::io::text::{printable, safe_lines};
use crate::program::Runner;

/// The reference is tried on so many examples of each suite, of at most this size, as it may be a brute force.
const EXAMPLES_TRIED: usize = 5;
const EXAMPLE_BYTES: u64 = 500;

/// Of each output, in an error.
const LINES_SHOWN: usize = 10;

impl Task {
    /// The statement's samples, and then the cases of the suite and the examples that have answers.
    pub(crate) fn given_cases(&self) -> Result<Vec<Entry>> {
        let mut entries = self.sample_cases()?;
        for suite in &self.examples.suites {
            let is_the_suite = self.suite.as_ref().is_some_and(|own| own.path == suite.path);
            entries.extend(suite.entries.iter().filter(|entry| is_the_suite || entry.has_answer()).cloned());
        }
        Ok(entries)
    }

    /// An interactive problem's samples are dialogues, and no cases.
    pub(super) fn sample_cases(&self) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for (number, (input, answers)) in (1..).zip(&self.examples.samples) {
            if self.interactor.is_none() && !answers.is_empty() {
                entries.push(Entry::loaded(&format!("sample {number}"), self.sample_case(input, answers)?));
            }
        }
        Ok(entries)
    }

    /// If the answer can be read in several ways, the reference shows which is meant.
    fn sample_case(&self, input: &str, answers: &[String]) -> Result<Case> {
        let reading = |answer: &String| Case::new(input.into(), answer.clone().into());
        if answers.len() == 1 || self.reference.is_none() {
            return Ok(reading(&answers[0]));
        }
        let runner = &mut Runner::default();
        let output =
            self.case(input.into(), Provenance::Given, runner).map(|case| case.expected).unwrap_or_default();
        let is_meant = |case: &Case| self.accepts(case, &output, runner).unwrap_or(false);
        Ok(answers.iter().map(reading).find(is_meant).unwrap_or_else(|| reading(&answers[0])))
    }

    /// Those of the statement.
    pub(crate) fn sample_inputs(&self) -> Vec<&[u8]> {
        self.examples.samples.iter().map(|(input, _)| input.as_bytes()).collect()
    }

    #[cfg(feature = "formats")]
    pub(crate) fn statement(&self) -> Option<&crate::statement::Statement> {
        self.examples.statement.as_deref()
    }

    /// The validator that the user gave must accept the statement's samples.
    pub(super) fn try_validator_on_samples(&self) -> Result<()> {
        let samples = self.examples.samples.iter().filter(|_| self.spec.validator.is_some());
        for (number, (input, _)) in (1..).zip(samples) {
            let validated = self.validate(input.as_bytes(), &mut Runner::default());
            validated.map_err(|error| {
                error.with_line(format_args!("That is sample {number} of the statement."))
            })?;
        }
        Ok(())
    }

    /// The error for the first sample or small example whose answer the reference does not give.
    pub(crate) fn reference_miss(&self) -> Result<Option<Error>> {
        let is_small = |file: &&PathBuf| file.metadata().is_ok_and(|file| file.len() <= EXAMPLE_BYTES);
        let mut entries = self.sample_cases()?;
        for suite in &self.examples.suites {
            let small =
                suite.entries.iter().filter(|entry| entry.has_answer() && entry.files().iter().all(is_small));
            entries.extend(small.take(EXAMPLES_TRIED).cloned());
        }
        for entry in entries {
            if let Some(miss) = self.reference_miss_on(&self.load(&entry)?, &titled(&entry.name))? {
                return Ok(Some(miss));
            }
        }
        Ok(None)
    }

    /// A case that is too much for the reference shows nothing.
    pub(crate) fn reference_miss_on(&self, case: &Case, title: &str) -> Result<Option<Error>> {
        let (Some(Reference::Given(reference)), None, true) =
            (&self.reference, &self.interactor, case.has_answer)
        else {
            return Ok(None);
        };
        let runner = &mut Runner::default();
        let output = match self.clone().with_short_reference_limit().answered(case.clone(), runner) {
            Ok(answered) => answered.expected,
            Err(error) if error.kind() == ErrorKind::HelperOverLimit => return Ok(None),
            Err(error) if error.is_helper() => {
                return Ok(Some(error.with_line(format_args!("That is {title}."))));
            }
            Err(error) => return Err(error),
        };
        if self.spec.checking.is_by_score {
            return Ok(None);
        }
        let Some(reason) = self.rejection(case, &output, runner)? else { return Ok(None) };
        let start =
            |text: &[u8]| safe_lines(text).into_iter().take(LINES_SHOWN).collect::<Vec<_>>().join("\n  ");
        let mut what = format!(
            "does not give the answer of {title}.\nIt was given {}\nThe answer is:\n  {}\nIt printed:\n  {}",
            described(&case.input),
            start(&case.expected),
            start(&output)
        );
        if !reason.trim_ascii().is_empty() {
            what += &format!("\nThe checker said:\n  {}", start(&reason));
        }
        Ok(Some(reference.error(what).with_hint(self.needs_answers().then_some(Hint::SeveralAnswers))))
    }
}

/// Such as `sample 2` or `case 07`.
pub(crate) fn titled(name: &str) -> String {
    if name.starts_with("sample ") { name.to_owned() } else { format!("case {}", printable(name)) }
}
