//! The graders of the legacy format, which make one result of those in a group.

use std::ffi::OsString;

use super::stand_ins;
use crate::base::error::Result;
use crate::problem::helper::described;
use crate::problem::{Helper, Verdict};
use crate::program::{Exit, RunSpec, Runner};

/// The format's verdicts, the worst first.
const CODES: [(Verdict, &str); 4] = [
    (Verdict::RuntimeError, "RTE"),
    (Verdict::TimeLimit, "TLE"),
    (Verdict::WrongAnswer, "WA"),
    (Verdict::Accepted, "AC"),
];

/// The result of a case or of a group.
#[derive(Clone, Copy)]
pub(super) struct Subtotal {
    pub(super) verdict: Verdict,
    pub(super) points: f64,
}

#[derive(Clone, Default)]
pub(super) struct Grader {
    /// The package's own. Without one, it is the default grader.
    pub(super) program: Option<Helper>,
    pub(super) flags: Vec<String>,
}

impl Subtotal {
    /// Its index in [`CODES`].
    fn rank(self) -> usize {
        let verdict = stand_ins(self.verdict).first().copied().unwrap_or(self.verdict);
        CODES.iter().position(|&(listed, _)| listed == verdict).unwrap_or(0)
    }

    fn parse(text: &str) -> Option<Self> {
        let [code, points] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        let &(verdict, _) = CODES.iter().find(|&&(_, listed)| listed == code)?;
        Some(Self { verdict, points: points.parse().ok().filter(|points: &f64| points.is_finite())? })
    }
}

impl Grader {
    pub(super) fn grade(&self, results: &[Subtotal]) -> Result<Subtotal> {
        match &self.program {
            _ if results.is_empty() => Ok(Subtotal { verdict: Verdict::Accepted, points: 0.0 }),
            Some(program) => self.ask(program, results),
            None => Ok(self.grade_by_default(results)),
        }
    }

    /// Whether one rejection leaves a group no more points to gain.
    pub(super) fn takes_the_least(&self) -> bool {
        self.program.is_none() && self.scoring_mode() == "min"
    }

    fn ask(&self, program: &Helper, results: &[Subtotal]) -> Result<Subtotal> {
        let line = |result: &Subtotal| format!("{} {}\n", CODES[result.rank()].1, result.points);
        let input: String = results.iter().map(line).collect();
        let arguments: Vec<OsString> = self.flags.iter().map(OsString::from).collect();
        let spec = RunSpec { arguments: &arguments, ..RunSpec::new(input.as_bytes(), program.limits) };
        let run = program.executor.run(spec, &mut Runner::default())?;
        let result =
            Subtotal::parse(&String::from_utf8_lossy(&run.stdout)).filter(|_| run.exit == Exit::Code(0));
        result.ok_or_else(|| {
            program.failure(&run, ", and gave no verdict with a score", &described(input.as_bytes()))
        })
    }

    fn grade_by_default(&self, mut results: &[Subtotal]) -> Subtotal {
        if self.has("ignore_sample") {
            results = &results[results.len() - 1..];
        }
        let mut rejected = results.iter().filter(|result| result.verdict != Verdict::Accepted);
        let any_is_accepted = results.iter().any(|result| result.verdict == Verdict::Accepted);
        let rejection = match self.last_of(&["worst_error", "first_error", "always_accept"]) {
            _ if self.has("accept_if_any_accepted") && any_is_accepted => None,
            "worst_error" => rejected.min_by_key(|result| result.rank()),
            "first_error" => rejected.next(),
            _ => None,
        };
        let points = results.iter().map(|result| result.points);
        let points = match self.scoring_mode() {
            "min" => points.fold(f64::INFINITY, f64::min),
            "max" => points.fold(f64::NEG_INFINITY, f64::max),
            "avg" => points.sum::<f64>() / results.len() as f64,
            _ => points.sum(),
        };
        Subtotal { verdict: rejection.map_or(Verdict::Accepted, |result| result.verdict), points }
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|other| other == flag)
    }

    /// Of several flags for one thing, the last counts. With none, the first of `flags` is the default.
    fn last_of<'a>(&'a self, flags: &[&'a str]) -> &'a str {
        self.flags.iter().rfind(|flag| flags.contains(&flag.as_str())).map_or(flags[0], String::as_str)
    }

    fn scoring_mode(&self) -> &str {
        self.last_of(&["sum", "avg", "min", "max"])
    }
}
