//! The reports of `bench`, by time and by score.

use serde_json::Value;

use super::value::{Json, NO_HINT, as_names, object};
use crate::bench::contestant::Clock;
use crate::bench::gate::Check;
use crate::bench::growth::{Crossing, Fit, Growth};
use crate::bench::saved::Change;
use crate::bench::score;
use crate::bench::standing::Standing;
use crate::workflow::bench::by_score::{Kept, Scored};
use crate::workflow::bench::by_time::Times;
use crate::workflow::bench::{BenchReport, Wrong};

as_names!(Clock);

impl Json for BenchReport<Times> {
    fn json(&self) -> Value {
        object(&[
            ("standings", &self.findings.standings().cloned().collect::<Vec<_>>()),
            ("growth", &self.findings.growth),
            ("wrong", &self.wrong),
            ("trusts_contestants", &self.findings.trusts_contestants),
            ("changes", &self.findings.changes),
            ("max_slowdown", &self.gate.allowed),
            ("too_slow", &self.gate.failed),
            ("gate_error", &self.gate.error),
            ("hint", &NO_HINT),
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
            ("verdict", &self.verdict.name_by_time()),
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

impl Json for Check {
    fn json(&self) -> Value {
        object(&[("group", &self.group), ("solver", &self.solver)])
    }
}

impl Json for BenchReport<Scored> {
    fn json(&self) -> Value {
        let pair = |check: &Check| vec![check.group.clone(), check.solver.clone()];
        object(&[
            ("rankings", &self.findings.rankings),
            ("first_failures", &self.wrong),
            ("changes", &self.findings.changes),
            ("allowed_loss", &self.gate.allowed),
            ("too_poor", &self.gate.failed.iter().map(pair).collect::<Vec<_>>()),
            ("gate_error", &self.gate.error),
            ("kept", &self.findings.kept),
        ])
    }
}

impl Json for score::saved::Change {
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
