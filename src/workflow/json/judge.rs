//! The report of `judge`.

use serde_json::Value;

use super::value::{Json, NO_HINT, as_names, object};
use crate::problem::{Score, Student};
use crate::workflow::judge::{
    CaseName, CaseResult, ExpectationResult, ExpectationState, JudgeReport, Longest, Margin, NotRun,
    Scorecard,
};

as_names!(ExpectationState);

impl Json for JudgeReport {
    fn json(&self) -> Value {
        object(&[
            ("cases", &self.cases),
            ("solutions", &self.solutions),
            ("unused_checker", &self.unused_checker),
            ("full_points", &self.full_points),
            ("margin", &self.margin),
            ("hint", &NO_HINT),
        ])
    }
}

impl Json for CaseName {
    fn json(&self) -> Value {
        object(&[("name", &self.name), ("group", &self.group)])
    }
}

impl Json for Scorecard {
    fn json(&self) -> Value {
        object(&[
            ("name", &self.name),
            ("student", &self.student),
            ("verdict", &self.verdict.filter(|_| !self.is_undecided())),
            ("is_undecided", &self.is_undecided()),
            ("results", &self.results),
            ("distinct_inputs", &self.distinct_inputs),
            ("first_failure", &self.first_failure),
            ("compile_error", &self.compile_error),
            ("not_run", &self.not_run),
            ("has_skipped", &self.has_skipped),
            ("points", &self.points),
            ("promise", &self.expectation),
            ("time_limit_ms", &self.time_limit_ms),
            ("memory_limit_kb", &self.memory_limit_kb),
        ])
    }
}

impl Json for Student {
    fn json(&self) -> Value {
        object(&[("program", &self.program), ("passed_over", &self.passed_over)])
    }
}

impl Json for CaseResult {
    fn json(&self) -> Value {
        object(&[
            ("case", &self.case),
            ("verdict", &(!self.is_in_doubt).then_some(self.verdict)),
            ("score", &self.score),
            ("time_ms", &self.time_ms),
            ("memory_kb", &self.memory_kb),
            ("timed_out_once", &self.timed_out_once),
        ])
    }
}

impl Json for NotRun {
    fn json(&self) -> Value {
        object(&[("reason", &self.reason), ("hint", &self.hint)])
    }
}

impl Json for ExpectationResult {
    fn json(&self) -> Value {
        object(&[
            ("verdicts", &self.verdicts),
            ("points", &self.points),
            ("is", &self.is),
            ("why_unchecked", &self.why_unchecked),
        ])
    }
}

impl Json for Margin {
    fn json(&self) -> Value {
        object(&[("slowest_accepted", &self.slowest_accepted), ("fastest_too_slow", &self.fastest_too_slow)])
    }
}

impl Json for Longest {
    fn json(&self) -> Value {
        object(&[("name", &self.name), ("time_ms", &self.time_ms), ("is_lower_bound", &self.is_lower_bound)])
    }
}

impl Json for Score {
    fn json(&self) -> Value {
        match self {
            Self::Points(points) => object(&[("points", points)]),
            Self::Share(share) => object(&[("share", share)]),
        }
    }
}
