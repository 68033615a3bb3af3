//! A problem as text. Code that uses a task never asks which problem it is.

use std::fmt::Display;
use std::sync::Arc;

use super::case::{Case, Setup, as_judges_hold};
use super::checker::{Checker, Finding};
use super::compare::{Comparison, Leniency};
use super::helper::Helper;
use super::interactor::Interactor;
use super::solution::Solution;
use super::verdict::{Judgement, Verdict};
use crate::error::{Error, Result, bad_request};
use crate::io::text::counted;
use crate::program::{Exit, Limits, Precision, RunSpec, Runner, Startup};

/// How much of a program's output is kept for showing, beyond the expected length.
const OUTPUT_KEPT: usize = 4096;

/// All that is known of a problem.
pub(crate) struct Task {
    pub(crate) format: Box<dyn Format>,
    pub(crate) inputs: Option<Box<dyn Inputs>>,
    pub(crate) reference: Option<Box<dyn Reference>>,
    pub(crate) checker: Checker,
    /// With one, only a checker that is a program has a say, on what the interactor wrote for it.
    pub(crate) interactor: Option<Interactor>,
    pub(crate) simplifier: Option<Box<dyn Simplifier>>,
    /// An input is valid if all of these accept it.
    pub(crate) validators: Vec<Helper>,
    /// What each new case gets.
    pub(crate) setup: Arc<Setup>,
    /// Whether its programs may start warm, so that whatever goes wrong must be confirmed.
    pub(crate) is_warm: bool,
    /// For one run of a solution.
    pub(crate) limits: Limits,
}

/// The form of a problem's inputs. The provided methods suit any text.
pub(crate) trait Format: Send + Sync {
    /// An input as a solution should get it, or why it is not one.
    fn cleaned_input(&self, input: Vec<u8>) -> Result<Vec<u8>> {
        Ok(as_judges_hold(input))
    }

    fn cleaned_answer(&self, answer: Vec<u8>) -> Vec<u8> {
        as_judges_hold(answer)
    }

    /// Such as "14 bytes", or "a 6x2 board".
    fn size(&self, input: &[u8]) -> String {
        counted(input.len(), "byte")
    }

    /// An empty account of the kinds of input tried, if the format has kinds.
    fn coverage(&self) -> Option<Box<dyn Coverage>> {
        None
    }
}

/// What kinds of input have been tried. It displays as a sentence.
pub(crate) trait Coverage: Display + Send {
    fn add(&mut self, input: &[u8]);
}

struct AnyText;

impl Format for AnyText {}

/// Where new inputs come from.
pub(crate) trait Inputs: Send + Sync {
    /// Input number `index`, from 0.
    fn input(&self, index: u64, runner: &mut Runner) -> Result<Vec<u8>>;

    /// Where that input comes from, such as "the generator's seed 7".
    fn origin(&self, index: u64) -> String;

    /// Whether they come from a description, and so may be invalid, or too much for the reference. Such
    /// an input is skipped, whereas one from a generator stops the run.
    fn are_guesses(&self) -> bool {
        false
    }

    /// Told that the reference could hardly cope with an input.
    fn note_slow(&self, _index: u64) {}

    /// How many there are.
    fn count(&self) -> u64 {
        u64::MAX
    }

    /// How many of the first ones are a chosen suite, which should be tried whole.
    fn chosen(&self) -> u64 {
        0
    }

    fn startup(&self) -> Startup {
        Startup::Native
    }
}

/// What gives the right answers.
pub(crate) trait Reference: Send + Sync {
    fn answer(&self, input: &[u8], runner: &mut Runner) -> Result<Vec<u8>>;

    /// Why the answer is what it is.
    fn explain(&self, _input: &[u8]) -> Option<String> {
        None
    }

    fn startup(&self) -> Startup {
        Startup::Native
    }
}

/// Edits an input so that it stays valid.
pub(crate) trait Simplifier: Send + Sync {
    /// Strictly simpler inputs. `last` is the step that gave this input, near which the next success is likeliest.
    fn simpler<'a>(&'a self, input: &[u8], last: Step) -> Simpler<'a>;

    /// How many times the usual number of runs it needs.
    fn effort(&self) -> u64 {
        1
    }
}

/// One of a simplifier's edits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) pass: usize,
    pub(crate) edit: usize,
}

pub(crate) type Simpler<'a> = Box<dyn Iterator<Item = (Step, Vec<u8>)> + Send + 'a>;

impl Task {
    /// A problem of which nothing is known but the limits.
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            format: Box::new(AnyText),
            inputs: None,
            reference: None,
            checker: Checker::Tokens { usual: Comparison::default(), leniency: Leniency::default() },
            interactor: None,
            simplifier: None,
            validators: Vec::new(),
            setup: Arc::default(),
            is_warm: false,
            limits,
        }
    }

    pub(crate) fn inputs(&self) -> Result<&dyn Inputs> {
        self.inputs.as_deref().ok_or_else(|| bad_request!("there is nothing to make inputs with"))
    }

    /// Input number `index`, cleaned.
    pub(crate) fn input(&self, index: u64, runner: &mut Runner) -> Result<Vec<u8>> {
        let inputs = self.inputs()?;
        let input = self.format.cleaned_input(inputs.input(index, runner)?);
        input.map_err(|error| bad_request!("with {}: {error}", inputs.origin(index)))
    }

    /// Why an input is not valid, if some validator says so.
    pub(crate) fn objection(&self, input: &[u8], runner: &mut Runner) -> Result<Option<Error>> {
        for validator in &self.validators {
            if let Some(objection) = validator.objection(input, runner)? {
                return Ok(Some(objection));
            }
        }
        Ok(None)
    }

    /// As [`objection`](Self::objection), where an invalid input is an error.
    pub(crate) fn validate(&self, input: &[u8], runner: &mut Runner) -> Result<()> {
        self.objection(input, runner)?.map_or(Ok(()), Err)
    }

    /// Lets the validators and the checker start warm.
    pub(crate) fn warm_up(&mut self) {
        let checkers =
            if let Checker::Programs(helpers, _) = &mut self.checker { &mut helpers[..] } else { &mut [] };
        self.validators.iter_mut().chain(checkers).for_each(|helper| helper.program.warm_up());
        self.is_warm = true;
    }

    /// Whether a case must have an expected output. A checker or an interactor may do without.
    pub(crate) fn needs_answers(&self) -> bool {
        self.interactor.is_none() && matches!(self.checker, Checker::Tokens { .. })
    }

    /// An input with the reference's answer to it.
    pub(crate) fn case(&self, input: Vec<u8>, runner: &mut Runner) -> Result<Case> {
        let expected = match &self.reference {
            Some(reference) => self.format.cleaned_answer(reference.answer(&input, runner)?),
            None if self.needs_answers() => return Err(bad_request!("there is no reference")),
            None => Vec::new(),
        };
        Ok(Case { input, expected, has_answer: self.reference.is_some(), setup: Arc::clone(&self.setup) })
    }

    /// Runs a solution on a case. A doubtful time-out is run again alone, and the second run counts.
    pub(crate) fn judge(
        &self,
        solution: &Solution,
        case: &Case,
        runner: &mut Runner,
        precision: Precision,
    ) -> Result<Judgement> {
        self.judge_within(self.limits, solution, case, runner, precision)
    }

    /// As [`judge`](Self::judge), under other limits than the task's.
    pub(crate) fn judge_within(
        &self,
        limits: Limits,
        solution: &Solution,
        case: &Case,
        runner: &mut Runner,
        precision: Precision,
    ) -> Result<Judgement> {
        let limits = Limits { output_bytes: limits.output_bytes + 2 * case.expected.len(), ..limits };
        let spec = RunSpec {
            arguments: &case.setup.arguments,
            files: case.setup.files.as_deref(),
            precision,
            ..RunSpec::new(&solution.program, &case.input, limits)
        };
        let first = self.judge_once(spec, case, runner)?;
        // The caller repeats a warm run's failure in a fresh process, so it needs no second run here.
        let was_warm = solution.program.is_warm() && !runner.is_fresh();
        if first.verdict != Verdict::TimeLimit || was_warm || !solution.is_doubtful(&first.run, limits) {
            return Ok(first);
        }
        let second = self.judge_once(RunSpec { is_alone: true, ..spec }, case, runner)?;
        solution.note_second_run(&second.run);
        Ok(Judgement { timed_out_once: second.verdict != Verdict::TimeLimit, ..second })
    }

    fn judge_once(&self, spec: RunSpec<'_>, case: &Case, runner: &mut Runner) -> Result<Judgement> {
        let (mut run, mut finding) = match &self.interactor {
            Some(interactor) => interactor.converse(spec, case, runner)?,
            None => (runner.run(spec)?, Finding { is_right: true, ..Finding::default() }),
        };
        let checker_has_a_say = self.interactor.is_none() || matches!(self.checker, Checker::Programs(..));
        if run.exit == Exit::Code(0) && finding.is_right && checker_has_a_say {
            finding = self.checker.check(case, &run.stdout, runner)?;
        }
        let was_rejected_first =
            !finding.is_right && run.dialogue.as_ref().is_some_and(|dialogue| dialogue.peer_ended_first);
        let verdict = match run.exit {
            _ if was_rejected_first => Verdict::WrongAnswer,
            Exit::Code(0) if finding.is_right => Verdict::Accepted,
            Exit::OutOfTime => Verdict::TimeLimit,
            Exit::OutOfMemory => Verdict::MemoryLimit,
            Exit::TooMuchOutput => Verdict::OutputLimit,
            // A thread may die of it, and the program still exit with 0.
            _ if run.failed_to_allocate() => Verdict::MemoryLimit,
            Exit::Code(0) => Verdict::WrongAnswer,
            Exit::Code(_) | Exit::Signal(_) => Verdict::RuntimeError,
        };
        run.stdout.truncate(if verdict == Verdict::Accepted { 0 } else { case.expected.len() + OUTPUT_KEPT });
        run.stdout.shrink_to_fit();
        Ok(Judgement {
            verdict,
            run,
            message: finding.message,
            difference: finding.difference.map(Box::new),
            timed_out_once: false,
        })
    }

    /// Whether an output that came from no program is right.
    pub(crate) fn accepts(&self, case: &Case, output: &[u8], runner: &mut Runner) -> Result<bool> {
        Ok(self.checker.check(case, output, runner)?.is_right)
    }

    /// Whether the reference sides with an output that a stored answer rejects.
    pub(crate) fn reference_agrees(&self, input: &[u8], output: &[u8]) -> bool {
        let runner = &mut Runner::default();
        let agrees = |runner: &mut Runner| {
            let case = self.case(input.to_vec(), runner)?;
            self.accepts(&case, output, runner)
        };
        self.reference.is_some() && self.interactor.is_none() && agrees(runner).unwrap_or(false)
    }
}
