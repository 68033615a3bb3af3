//! A problem as text. Code that uses a task never asks which problem it is.

use std::fmt::Display;

use super::case::{Case, as_judges_hold};
use super::checker::Checker;
use super::verdict::{Judgement, Verdict};
use crate::error::{Result, bad_request};
use crate::io::text::counted;
use crate::program::{Exit, Limits, Precision, Program, RunSpec, Runner, Startup};

/// How much of a program's output is kept for showing, beyond the expected length.
const OUTPUT_KEPT: usize = 4096;

/// All that is known of a problem.
pub(crate) struct Task {
    pub(crate) format: Box<dyn Format>,
    pub(crate) inputs: Option<Box<dyn Inputs>>,
    pub(crate) reference: Option<Box<dyn Reference>>,
    pub(crate) checker: Checker,
    pub(crate) simplifier: Option<Box<dyn Simplifier>>,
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
    /// Strictly simpler inputs, boldest first.
    fn simpler(&self, input: &[u8]) -> Vec<Vec<u8>>;
}

impl Task {
    /// A problem of which nothing is known but the limits.
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            format: Box::new(AnyText),
            inputs: None,
            reference: None,
            checker: Checker::default(),
            simplifier: None,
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

    /// An input with the reference's answer to it.
    pub(crate) fn case(&self, input: Vec<u8>, runner: &mut Runner) -> Result<Case> {
        let reference = self.reference.as_ref().ok_or_else(|| bad_request!("there is no reference"))?;
        Ok(Case { expected: reference.answer(&input, runner)?, input })
    }

    pub(crate) fn judge(
        &self,
        program: &Program,
        case: &Case,
        runner: &mut Runner,
        precision: Precision,
    ) -> Result<Judgement> {
        let limits =
            Limits { output_bytes: self.limits.output_bytes + 2 * case.expected.len(), ..self.limits };
        let mut run = runner.run(RunSpec { precision, ..RunSpec::new(program, &case.input, limits) })?;
        let verdict = match run.exit {
            Exit::Code(0) if self.checker.accepts(&run.stdout, &case.expected) => Verdict::Accepted,
            Exit::Code(0) => Verdict::WrongAnswer,
            Exit::Code(_) | Exit::Signal(_) => Verdict::RuntimeError,
            Exit::OutOfTime => Verdict::TimeLimit,
            Exit::OutOfMemory => Verdict::MemoryLimit,
            Exit::TooMuchOutput => Verdict::OutputLimit,
        };
        run.stdout.truncate(if verdict == Verdict::Accepted { 0 } else { case.expected.len() + OUTPUT_KEPT });
        run.stdout.shrink_to_fit();
        Ok(Judgement { verdict, run })
    }

    /// Whether the reference sides with an output that a stored answer rejects.
    pub(crate) fn reference_agrees(&self, input: &[u8], output: &[u8]) -> bool {
        let case = self.case(input.to_vec(), &mut Runner::default());
        case.is_ok_and(|case| self.checker.accepts(output, &case.expected))
    }
}
