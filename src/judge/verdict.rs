//! What a judge would say of one run.

use crate::error::Result;
use crate::io::decode::decode;
use crate::named::named_enum;
use crate::program::{Exit, Limits, Precision, Program, Run, RunSpec, Runner};

named_enum! {
    /// A judge's verdict.
    pub(crate) enum Verdict as "verdict" {
        /// accepted
        Accepted = "AC",
        /// wrong answer
        WrongAnswer = "WA",
        /// time limit exceeded
        TimeLimit = "TLE",
        /// memory limit exceeded
        MemoryLimit = "MLE",
        /// output limit exceeded
        OutputLimit = "OLE",
        /// runtime error
        RuntimeError = "RE",
        /// compile error
        CompileError = "CE",
    }
}

/// An input and the output that it should give.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) input: Vec<u8>,
    pub(crate) expected: Vec<u8>,
}

/// A run with its verdict.
#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    pub(crate) verdict: Verdict,
    pub(crate) run: Run,
}

/// How much of a program's output is kept for showing, beyond the expected length.
const OUTPUT_KEPT: usize = 4096;

impl Judgement {
    pub(crate) fn of(
        program: &Program,
        limits: Limits,
        case: &Case,
        runner: &mut Runner,
        precision: Precision,
    ) -> Result<Self> {
        let limits = Limits { output_bytes: limits.output_bytes + 2 * case.expected.len(), ..limits };
        let mut run = runner.run(RunSpec { precision, ..RunSpec::new(program, &case.input, limits) })?;
        let verdict = match run.exit {
            Exit::Code(0) if tokens(&run.stdout).eq(tokens(&case.expected)) => Verdict::Accepted,
            Exit::Code(0) => Verdict::WrongAnswer,
            Exit::Code(_) | Exit::Signal(_) => Verdict::RuntimeError,
            Exit::OutOfTime => Verdict::TimeLimit,
            Exit::OutOfMemory => Verdict::MemoryLimit,
            Exit::TooMuchOutput => Verdict::OutputLimit,
        };
        run.stdout.truncate(if verdict == Verdict::Accepted { 0 } else { case.expected.len() + OUTPUT_KEPT });
        run.stdout.shrink_to_fit();
        Ok(Self { verdict, run })
    }

    /// Whether two runs on one case came to the same thing.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        self.verdict == other.verdict
            && (self.verdict != Verdict::WrongAnswer
                || tokens(&self.run.stdout).eq(tokens(&other.run.stdout)))
    }
}

/// A file as a judge would hold it: without a byte-order mark, UTF-16 or carriage returns.
pub(crate) fn as_judges_hold(mut bytes: Vec<u8>) -> Vec<u8> {
    if encoding_rs::Encoding::for_bom(&bytes).is_some() {
        bytes = decode(&bytes).into_owned().into_bytes();
    }
    let is_binary = bytes.contains(&0);
    if is_binary || !bytes.contains(&b'\r') {
        return bytes;
    }
    (0..bytes.len()).filter(|&at| !bytes[at..].starts_with(b"\r\n")).map(|at| bytes[at]).collect()
}

/// Outputs are compared as these, so line endings and spacing do not matter.
pub(crate) fn tokens(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}
