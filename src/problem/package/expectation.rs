//! The verdicts that a package expects of its own solutions.

use super::grading::{ROUNDING, Total, stand_ins};
use crate::problem::Verdict::{
    self, Accepted, CompileError, OutputLimit, RuntimeError, TimeLimit, WrongAnswer,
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

    /// What is expected of the solutions in a folder of this name.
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

fn is_among(verdict: Verdict, listed: &[Verdict]) -> bool {
    listed.contains(&verdict) || stand_ins(verdict).iter().any(|other| listed.contains(other))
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

    /// `verdicts` are those of the cases that were run, and `has_skipped` says whether a time-out cut them short.
    /// `full` are the most points that there are.
    pub(crate) fn fulfilment(
        &self,
        verdicts: &[Verdict],
        has_skipped: bool,
        total: Total,
        full: Option<f64>,
    ) -> Fulfilment {
        if self.rules.is_empty() && self.points.is_none() {
            return Fulfilment::Unchecked("nothing is expected");
        }
        if verdicts.is_empty() {
            return Fulfilment::Unchecked("it was not run");
        }
        let by_cases = self.fulfilment_by_cases(verdicts, has_skipped);
        let is_full = |points: f64| full.is_some_and(|full| (points - full).abs() <= ROUNDING);
        // A grader may pass over some cases, such as the samples, or those after the first failure.
        let suits_grader = total.verdict.is_some_and(|verdict| {
            let suits = |rule: &Rule| is_among(verdict, &rule.required) && is_among(verdict, &rule.permitted);
            self.rules.iter().all(suits) && (verdict != Accepted || total.points.is_none_or(is_full))
        });
        let is_met = match (self.points, total.points) {
            (Some(Points::Between(low, high)), Some(points)) => {
                (low - ROUNDING..=high + ROUNDING).contains(&points) && by_cases != Fulfilment::Unmet
            }
            (Some(Points::Partial), Some(points)) if full.is_some() => points != 0.0 && !is_full(points),
            (Some(Points::Between(..)), None) => return Fulfilment::Unchecked("the problem gives no points"),
            _ if suits_grader => true,
            _ => return by_cases,
        };
        if is_met { Fulfilment::Met } else { Fulfilment::Unmet }
    }

    fn fulfilment_by_cases(&self, verdicts: &[Verdict], has_skipped: bool) -> Fulfilment {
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
