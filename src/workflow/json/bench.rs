//! The reports of `bench`, by time and by score.

use serde_json::Value;

use super::value::{Json, as_names, object};
use crate::bench::contestant::Clock;
use crate::bench::gate::{Change, TooSlow};
use crate::bench::growth::{Crossing, Fit, Growth};
use crate::bench::score;
use crate::bench::standing::{Standing, Verdict};
use crate::workflow::bench::by_score::{FirstFailure, Kept, ScoreReport};
use crate::workflow::bench::{BenchReport, Wrong};

as_names!(Clock, Verdict);

impl Json for BenchReport {
    fn json(&self) -> Value {
        object(&[
            ("standings", &self.standings),
            ("growth", &self.growth),
            ("wrong", &self.wrong),
            ("trusts_contestants", &self.trusts_contestants),
            ("changes", &self.changes),
            ("max_slowdown", &self.max_slowdown),
            ("too_slow", &self.too_slow),
            ("gate_error", &self.gate_error),
            ("hint", &self.hint),
        ])
    }
}

impl Json for Standing {
    fn json(&self) -> Value {
        object(&[
            ("group", &self.group),
            ("solver", &self.solver),
            ("cases", &self.cases),
            ("solved", &self.solved),
            ("ns_per_case", &self.ns_per_case),
            ("par2_ns", &self.par2_ns),
            ("ratio", &self.ratio),
            ("least_ratio", &self.min_ratio),
            ("is_uneven", &self.is_uneven),
            ("verdict", &self.verdict),
            ("size", &self.size),
            ("startup_ns", &self.startup_ns),
            ("memory_kb", &self.memory_kb),
            ("clock", &self.clock),
        ])
    }
}

impl Json for Growth {
    fn json(&self) -> Value {
        object(&[("name", &self.name), ("fits", &self.fits), ("crossings", &self.crossings)])
    }
}

impl Json for Fit {
    fn json(&self) -> Value {
        object(&[("solver", &self.solver), ("exponent", &self.exponent), ("sizes", &self.sizes)])
    }
}

impl Json for Crossing {
    fn json(&self) -> Value {
        object(&[
            ("overtakes", &self.overtakes),
            ("overtaken", &self.overtaken),
            ("between", &self.between.to_vec()),
            ("near", &self.near),
        ])
    }
}

impl Json for Wrong {
    fn json(&self) -> Value {
        object(&[
            ("solver", &self.solver),
            ("group", &self.group),
            ("case", &self.case),
            ("failure", &self.failure),
            ("reason", &self.reason),
            ("files", &self.files),
        ])
    }
}

impl Json for Change {
    fn json(&self) -> Value {
        object(&[
            ("group", &self.group),
            ("solver", &self.solver),
            ("anchor", &self.anchor),
            ("factor", &self.factor),
            ("solves_fewer", &self.solves_fewer),
        ])
    }
}

impl Json for TooSlow {
    fn json(&self) -> Value {
        object(&[("group", &self.group), ("solver", &self.solver)])
    }
}

impl Json for ScoreReport {
    fn json(&self) -> Value {
        object(&[
            ("rankings", &self.rankings),
            ("first_failures", &self.first_failures),
            ("changes", &self.changes),
            ("allowed_loss", &self.allowed_loss),
            ("too_poor", &self.too_poor),
            ("gate_error", &self.gate_error),
            ("kept", &self.kept),
        ])
    }
}

impl Json for FirstFailure {
    fn json(&self) -> Value {
        object(&[
            ("solver", &self.solver),
            ("group", &self.group),
            ("case", &self.case),
            ("failure", &self.failure),
        ])
    }
}

impl Json for score::gate::Change {
    fn json(&self) -> Value {
        object(&[
            ("group", &self.group),
            ("solver", &self.solver),
            ("saved_solver", &self.saved_solver),
            ("cases", &self.cases),
            ("comparison", &self.comparison),
            ("worst_cases", &self.worst_cases),
        ])
    }
}

impl Json for Kept {
    fn json(&self) -> Value {
        object(&[("folder", &self.folder), ("cases", &self.cases), ("missing", &self.missing)])
    }
}
