//! The report of `suite` and `score`.

use serde_json::Value;

use super::value::{Json, as_names, object};
use crate::mutation::faults::Change;
use crate::problem::writer::Layout;
use crate::workflow::suite::{FaultResult, Points, Rating, SuiteReport, Written};

as_names!(Layout);

impl Json for SuiteReport {
    fn json(&self) -> Value {
        object(&[
            ("seed", &self.seed),
            ("suite", &self.suite),
            ("plain", &self.plain),
            ("faults", &self.faults),
            ("edits", &self.edits),
            ("unviable", &self.unviable),
            ("unreached_lines", &self.unreached_lines),
            ("is_cut_short", &self.is_cut_short),
            ("unrated", &self.unrated),
            ("subtasks", &self.subtasks),
            ("points", &self.points),
            ("min_score", &self.min_score),
            ("written", &self.written),
            ("to_do", &self.to_do),
            ("questions", &self.doubts.iter().map(|doubt| doubt.question("every case")).collect::<Vec<_>>()),
            ("needs_checker", &self.needs_checker.is_some()),
            ("left_out", &self.left_out),
        ])
    }
}

impl Json for Rating {
    fn json(&self) -> Value {
        object(&[
            ("name", &self.name),
            ("cases", &self.cases),
            ("mutants_caught", &self.mutants_caught),
            ("mutants_caught_twice", &self.mutants_caught_twice),
            ("wrong_solutions_caught", &self.wrong_solutions_caught),
        ])
    }
}

impl Json for FaultResult {
    fn json(&self) -> Value {
        object(&[
            ("name", &self.name),
            ("change", &self.change),
            ("cases", &self.cases),
            ("can_be_caught", &self.can_be_caught),
        ])
    }
}

impl Json for Change {
    fn json(&self) -> Value {
        object(&[("line", &self.line), ("before", &self.before), ("after", &self.after)])
    }
}

impl Json for Written {
    fn json(&self) -> Value {
        object(&[("folder", &self.folder), ("layout", &self.layout), ("cases", &self.cases)])
    }
}

impl Json for Points {
    fn json(&self) -> Value {
        object(&[
            ("solution", &self.solution),
            ("verdicts", &self.verdicts),
            ("points", &self.points),
            ("due", &self.due),
        ])
    }
}
