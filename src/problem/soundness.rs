//! Tries the helpers before a run rests on them.

use super::helper::{PATIENCE, described, is_silent};
use super::unanswered::{Dropped, Unanswered};
use super::{Case, Helper, Inputs, Provenance, Reference, Task};
use crate::base::clock;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::Hint;
use crate::base::lock::lock;
use crate::program::Runner;

/// Beyond the range of any number in a statement.
const HUGE_NUMBER: &str = "99999999999999999999999";

/// Among so many inputs, some are likely to be valid and quick to answer.
const CHECKER_INPUTS: u64 = 20;

impl Task {
    /// Refuses generators and a reference that never print anything, and a checker that rejects nothing. Other failures
    /// are left for the run to meet.
    pub(crate) fn try_helpers(&self, inputs: &dyn Inputs) -> Result<()> {
        inputs.refuse_silence()?;
        self.refuse_silent_reference(inputs)?;
        let new_case = |index| self.new_case(inputs, index, &mut Runner::default()).ok();
        self.try_checker(&mut (0..inputs.count().min(CHECKER_INPUTS)).filter_map(new_case))
    }

    fn refuse_silent_reference(&self, inputs: &dyn Inputs) -> Result<()> {
        let reference = match &self.reference {
            _ if self.interactor.is_some() || !self.needs_answers() => None,
            Some(Reference::Given(reference)) => Some(reference),
            // Contestants may be timed on work that prints nothing, unless they plainly miss their files.
            Some(Reference::FirstToAnswer(programs)) => {
                programs.first().filter(|first| first.may_miss_its_files())
            }
            _ => None,
        };
        let answer = |index, runner: &mut Runner| {
            let input = self.input(inputs, index % inputs.count(), runner)?;
            Ok(self.case(input, inputs.provenance(), runner)?.expected)
        };
        let answers_an_example = || {
            let case = self
                .examples
                .first()
                .and_then(|example| self.case(example, Provenance::Given, &mut Runner::default()).ok());
            case.is_some_and(|case| !case.expected.trim_ascii().is_empty())
        };
        match reference {
            Some(reference) if is_silent(answer) && !answers_an_example() => {
                let what = "printed nothing on any input, so there is no answer to compare with.";
                Err(reference.error(what.to_owned()).with_hint(Hint::NamedFiles))
            }
            _ => Ok(()),
        }
    }

    /// Has the reference answer a case up to `times` more, in new processes. Each answer must count as right.
    pub(crate) fn refuse_flaky_reference(&self, case: &Case, times: usize) -> Result<()> {
        let (Some(Reference::Given(reference)), None) = (&self.reference, &self.interactor) else {
            return Ok(());
        };
        let runner = &mut Runner::default();
        let start = clock::now();
        for _ in (0..times).take_while(|_| clock::since(start) < PATIENCE) {
            let again = self.answered(case.clone(), runner)?;
            if self.rejects(case, &again.expected, runner)? {
                return Err(
                    flaky(reference, case).with_hint(self.needs_answers().then_some(Hint::SeveralAnswers))
                );
            }
        }
        Ok(())
    }

    /// What has been left out so far. It is an error if the reference crashed on an input that is known to be legal.
    pub(crate) fn unanswered(&self) -> Result<Unanswered> {
        let mut unanswered = lock(&self.unanswered).clone();
        let Some(Dropped { case, .. }) = &unanswered.crashed else { return Ok(unanswered) };
        // A warm start may have been the cause.
        match self.answered(case.clone(), &mut Runner::default()) {
            Err(error) if !error.is_helper() => return Err(error),
            Err(_) if self.doubt_about_input(case.provenance).is_some() => {}
            Err(error) if error.kind() == ErrorKind::Helper => {
                return Err(
                    error.with_line("That input is legal, so mend the reference or narrow the inputs.")
                );
            }
            _ => unanswered.crashed = None,
        }
        Ok(unanswered)
    }

    /// Whether the validators accept an example both with a huge number for its last word, and with a line too many.
    pub(super) fn accepts_rubbish(&self, example: &[u8]) -> Result<bool> {
        let example = example.trim_ascii_end();
        let last_word = example.iter().rposition(u8::is_ascii_whitespace).map_or(0, |space| space + 1);
        let out_of_range = [&example[..last_word], HUGE_NUMBER.as_bytes(), b"\n"].concat();
        let too_long = [example, b"\n", HUGE_NUMBER.as_bytes(), b"\n"].concat();
        Ok(self.is_valid(&out_of_range)? && self.is_valid(&too_long)?)
    }
}

fn flaky(reference: &Helper, case: &Case) -> Error {
    let what = format!("gives different answers to one input.\nIt was given {}", described(&case.input));
    reference.error(what).with_input(&case.input)
}
