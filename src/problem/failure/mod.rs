//! A failed case as plain data, with what may explain it.

pub(crate) mod text;

use std::borrow::Cow;

use super::compare::{Difference, tokens};
use super::{Case, Doubt, Judgement, Task, Verdict};
use crate::base::hint::Hint;
use crate::base::io::text::Text;
use crate::base::outcome::Outcome;
use crate::program::{Crash, Executor, Exit, Limits, Program, Sanitizers};

/// A case, and what a solver made of it. It displays as `solverlab` prints it.
#[derive(Clone, Debug)]
pub struct Failure {
    pub(crate) verdict: Verdict,
    pub(crate) input: Text,
    pub(crate) expected: Option<Text>,
    pub(crate) output: Text,
    /// Both sides of it, for an interactive problem.
    pub(crate) dialogue: Option<Text>,
    pub(crate) difference: Option<Difference>,
    /// What the checker or the interactor said.
    pub(crate) message: Text,
    /// The lines that tell most.
    pub(crate) stderr: Vec<String>,
    /// Such as `exit code 1`.
    pub(crate) ending: String,
    pub(crate) time_ms: f64,
    /// Set if it ran out of time while waiting, and not working.
    pub(crate) waited_ms: Option<f64>,
    pub(crate) memory_kb: u64,
    pub(crate) hint: Option<Hint>,
    /// With any, it is undecided.
    pub(crate) doubts: Vec<Doubt>,
}

impl Failure {
    pub(crate) fn new(solver: &Executor, case: &Case, judgement: &Judgement, task: &Task) -> Self {
        let run = &judgement.run;
        let cause = solver.program().and_then(|program| likely_cause(program, judgement, task.limits));
        let mut stderr = solver.telling_lines(run);
        if let Some(folder) = solver.program().and_then(Program::private_folder) {
            stderr.iter_mut().for_each(|line| *line = line.replace(&folder, ""));
        }
        Self {
            verdict: judgement.verdict,
            input: Text(case.input.clone()),
            expected: case.has_answer.then(|| Text(case.expected.clone())),
            output: Text(run.stdout.clone()),
            dialogue: run.dialogue.as_ref().map(|dialogue| Text(dialogue.transcript.clone())),
            difference: judgement.difference.as_deref().cloned(),
            message: Text(judgement.message.clone()),
            stderr,
            ending: run.exit.to_string(),
            time_ms: run.time_ms(),
            waited_ms: run.was_blocked().then_some(run.idle.as_secs_f64() * 1000.0),
            memory_kb: run.memory_kb,
            hint: leniency_needed(judgement).or(cause).or_else(|| prompts(case, judgement)),
            doubts: task.doubts(case, judgement),
        }
    }

    /// Undecided if the input may be illegal, or the output may be another right answer.
    pub fn outcome(&self) -> Outcome {
        Outcome::of_failure(&self.doubts)
    }

    /// What a judge would say, if the failure is a real one. A panic in a function is a runtime error.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The input on which it fails.
    pub fn input(&self) -> Cow<'_, str> {
        self.input.lossy()
    }

    /// The right output, if one is known.
    pub fn expected(&self) -> Option<Cow<'_, str>> {
        self.expected.as_ref().map(Text::lossy)
    }

    /// What the solver printed. If that is far longer than the right output, only its start.
    pub fn output(&self) -> Cow<'_, str> {
        self.output.lossy()
    }
}

fn leniency_needed(judgement: &Judgement) -> Option<Hint> {
    let remedy = judgement.difference.as_ref()?.remedy?;
    Some(Hint::Leniency { tolerance: remedy.tolerance, ignores_case: remedy.ignores_case })
}

/// Set if the output would be right without its words, of which one ends as a prompt or a label does.
fn prompts(case: &Case, judgement: &Judgement) -> Option<Hint> {
    let output = &judgement.run.stdout;
    let is_mark = |byte: &u8| b":?=".contains(byte);
    let mut answer = tokens(&case.expected).peekable();
    for token in tokens(output).flat_map(|token| token.split(is_mark)) {
        if answer.next_if_eq(&token).is_none() && token.iter().any(u8::is_ascii_digit) {
            return None;
        }
    }
    let has_answer = judgement.difference.is_some() && answer.peek().is_none();
    (has_answer && output.iter().any(is_mark)).then_some(Hint::Prompts)
}

fn likely_cause(
    program: &Program,
    Judgement { verdict, run, is_zero_refused, .. }: &Judgement,
    limits: Limits,
) -> Option<Hint> {
    if matches!(run.exit, Exit::Signal(_))
        && let Some(size_kb) = program.static_size_kb().filter(|&size| size > limits.memory_kb)
    {
        return Some(Hint::ArraysOverMemoryLimit { size_kb });
    }
    if program.may_have_been_denied(run) {
        return Some(Hint::Denied);
    }
    if run.crash() == Some(Crash::MissingModule) {
        return Some(Hint::MissingModule);
    }
    if program.may_miss_its_files()
        || run.crash() == Some(Crash::MissingFile) && !program.protocol.names_files()
    {
        return Some(Hint::OpensAFile);
    }
    if *verdict == Verdict::WrongAnswer && program.protocol.output_file.is_some() && run.stdout.is_empty() {
        return Some(Hint::WroteNoFile);
    }
    if let Some(code) = run.deliberate_exit_code() {
        return Some(Hint::ExitCode(code));
    }
    let can_sanitize = program.sanitizers == Sanitizers::Off;
    match (verdict, run.exit) {
        (Verdict::WrongAnswer, _) if *is_zero_refused => Some(Hint::AllowZero),
        (Verdict::TimeLimit, _) if run.dialogue.is_some() && run.was_blocked() => Some(Hint::Flush),
        (Verdict::RuntimeError, Exit::Signal(_)) if can_sanitize => Some(Hint::SanitizeCrash),
        (Verdict::TimeLimit, _) if can_sanitize => Some(Hint::SanitizeHang),
        _ => None,
    }
}
