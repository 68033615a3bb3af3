//! The verdicts that a package expected verdicts for its own solutions.

use crate::problem::Verdict::{
    self, Accepted, CompileError, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer,
};

const ANY: &[Verdict] = &[Accepted, WrongAnswer, TimeLimit, RuntimeError];
const FAILURES: &[Verdict] = &[WrongAnswer, TimeLimit, RuntimeError];

/// The verdicts that a solution's cases may get, and those of which one must occur.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub(super) permitted: Vec<Verdict>,
    pub(super) required: Vec<Verdict>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Expectation {
    /// All must hold. With none, nothing is expected.
    pub(super) rules: Vec<Rule>,
    /// Whether it may be kept by getting too few points.
    pub(super) is_about_score: bool,
    pub(super) points: Option<Points>,
    /// Whether a grader decides what the cases' verdicts come to.
    pub(super) is_graded: bool,
    /// Whether a program that reads the source may reject it. We do not run that.
    pub(super) has_static_validator: bool,
}

/// The points that are expected.
#[derive(Clone, Copy, Debug)]
pub(super) enum Points {
    /// Both included.
    Between(f64, f64),
    /// Some, but not all.
    Partial,
}

/// What became of an expectation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fulfilment {
    Met,
    Unmet,
    /// For this reason.
    Unchecked(&'static str),
}

impl Rule {
    pub(super) fn any() -> Self {
        Self { permitted: ANY.to_vec(), required: ANY.to_vec() }
    }

    /// What lying in a folder of this name expected verdicts.
    pub(super) fn of_folder(name: &str, is_legacy: bool) -> Option<Self> {
        let (permitted, required): (&[Verdict], &[Verdict]) = match (name, is_legacy) {
            ("accepted", _) => (&[Accepted], &[Accepted]),
            ("wrong_answer", _) => (&[Accepted, WrongAnswer], &[WrongAnswer]),
            ("time_limit_exceeded", true) => (&[Accepted, WrongAnswer, TimeLimit], &[TimeLimit]),
            ("time_limit_exceeded", false) => (&[Accepted, TimeLimit], &[TimeLimit]),
            ("run_time_error", true) => (ANY, &[RuntimeError]),
            ("run_time_error", false) => (&[Accepted, RuntimeError], &[RuntimeError]),
            ("rejected" | "partially_accepted", _) => (ANY, FAILURES),
            ("brute_force", _) => (&[Accepted, TimeLimit, RuntimeError], &[TimeLimit, RuntimeError]),
            _ => return None,
        };
        Some(Self { permitted: permitted.to_vec(), required: required.to_vec() })
    }
}

/// A verdict as the format or DOMjudge spells it.
pub(super) fn verdict_named(name: &str) -> Option<Verdict> {
    Some(match name.to_ascii_uppercase().as_str() {
        "AC" | "CORRECT" | "ACCEPTED" => Accepted,
        "WA" | "WRONG-ANSWER" | "WRONG_ANSWER" | "NO-OUTPUT" => WrongAnswer,
        "TLE" | "TIMELIMIT" | "TIME_LIMIT_EXCEEDED" => TimeLimit,
        "RTE" | "RUN-ERROR" | "RUN_TIME_ERROR" => RuntimeError,
        "OUTPUT-LIMIT" => OutputLimit,
        "COMPILER-ERROR" => CompileError,
        _ => return None,
    })
}

/// The format has no verdicts for memory and output; its judges report those under others.
fn is_among(verdict: Verdict, listed: &[Verdict]) -> bool {
    let also: &[Verdict] = match verdict {
        MemoryLimit => &[RuntimeError],
        OutputLimit => &[WrongAnswer, RuntimeError],
        _ => &[],
    };
    listed.contains(&verdict) || also.iter().any(|other| listed.contains(other))
}

impl Expectation {
    /// Whether no case may time out, so that the solution's times bound the limit from below.
    pub(super) fn forbids_time_outs(&self) -> bool {
        self.rules.iter().any(|rule| !rule.permitted.contains(&TimeLimit))
    }

    /// Whether every case must be accepted.
    pub(crate) fn is_of_acceptance(&self) -> bool {
        self.rules.iter().any(|rule| rule.permitted == [Accepted])
    }

    /// Whether some case must fail it.
    pub(crate) fn is_of_failure(&self) -> bool {
        self.rules.iter().any(|rule| !rule.required.contains(&Accepted))
    }

    /// Whether some case must time out.
    pub(crate) fn is_of_a_time_out(&self) -> bool {
        self.rules.iter().any(|rule| rule.required == [TimeLimit])
    }

    /// As [`fulfilment`](Self::fulfilment), for a solution whose points are known. `full` are the most that there are.
    pub(crate) fn fulfilment_with_points(
        &self,
        verdicts: &[Verdict],
        has_skipped: bool,
        points: f64,
        full: Option<f64>,
    ) -> Fulfilment {
        /// Points are sums of shares, and are stated with few digits.
        const ROUNDING: f64 = 1e-4;
        let by_verdicts = self.fulfilment(verdicts, has_skipped);
        let is_kept = match (self.points, full) {
            _ if verdicts.is_empty() => return by_verdicts,
            (Some(Points::Between(low, high)), _) => {
                (low - ROUNDING..=high + ROUNDING).contains(&points) && by_verdicts != Fulfilment::Unmet
            }
            (Some(Points::Partial), Some(full)) => points != 0.0 && (points - full).abs() > ROUNDING,
            _ => return by_verdicts,
        };
        if is_kept { Fulfilment::Met } else { Fulfilment::Unmet }
    }

    /// `verdicts` are those of the cases that were run, and `has_skipped` says whether a time-out cut them short.
    pub(crate) fn fulfilment(&self, verdicts: &[Verdict], has_skipped: bool) -> Fulfilment {
        if verdicts.is_empty() {
            return Fulfilment::Unchecked("it was not run");
        }
        if self.rules.is_empty() {
            return Fulfilment::Unchecked("nothing is promised");
        }
        let verdicts = || verdicts.iter().copied();
        let has_required =
            self.rules.iter().all(|rule| verdicts().any(|verdict| is_among(verdict, &rule.required)));
        let is_permitted =
            self.rules.iter().all(|rule| verdicts().all(|verdict| is_among(verdict, &rule.permitted)));
        let fails_somewhere = verdicts().any(|verdict| verdict != Accepted);
        // Other judges let such a program run on, and report the time-out.
        let might_time_out = verdicts().any(|verdict| verdict == OutputLimit)
            && self.rules.iter().any(|rule| rule.required.contains(&TimeLimit));
        match (has_required, is_permitted) {
            (true, true) => Fulfilment::Met,
            _ if verdicts().any(|verdict| verdict == CompileError) => Fulfilment::Unmet,
            _ if self.is_about_score && !fails_somewhere => {
                Fulfilment::Unchecked("only its score could fall short")
            }
            _ if self.has_static_validator && !fails_somewhere => {
                Fulfilment::Unchecked("only the static validator could reject it")
            }
            (false, _) if might_time_out => {
                Fulfilment::Unchecked("it met the output limit before the time limit")
            }
            (false, true) if has_skipped => Fulfilment::Unchecked("it skipped cases after a time-out"),
            (true, false) if self.is_graded => Fulfilment::Unchecked("a grader decides which verdicts count"),
            _ => Fulfilment::Unmet,
        }
    }

    /// Such as `35 points`. `None` if none are expected.
    pub(crate) fn points(&self) -> Option<String> {
        Some(match self.points? {
            Points::Between(low, high) if low == high => format!("{low} points"),
            Points::Between(low, high) => format!("{low} to {high} points"),
            Points::Partial => "some points".to_owned(),
        })
    }

    /// Such as `WA`, or `TLE/RE`. `None` if nothing is expected.
    pub(crate) fn verdicts(&self) -> Option<String> {
        let rule = self.rules.iter().min_by_key(|rule| rule.required.len().min(rule.permitted.len()))?;
        let listed =
            if rule.required.len() <= rule.permitted.len() { &rule.required } else { &rule.permitted };
        let names: Vec<&str> = listed.iter().map(|verdict| verdict.name()).collect();
        Some(if listed == FAILURES { "not AC".to_owned() } else { names.join("/") })
    }
}
