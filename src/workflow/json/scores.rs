//! A ranking by score.

use serde_json::Value;

use super::value::{Json, as_names, object};
use crate::bench::score::{Comparison, Goal, Loss, Mark, Ranking, ScoreStanding, Scores, Winner};
use crate::bench::verdict::BenchVerdict;

as_names!(Goal, BenchVerdict);

impl Json for Scores {
    fn json(&self) -> Value {
        self.0.json()
    }
}

impl Json for Ranking {
    fn json(&self) -> Value {
        object(&[
            ("group", &self.group),
            ("goal", &self.goal),
            ("cases", &self.cases),
            ("standings", &self.standings),
            ("winner", &self.winner),
        ])
    }
}

impl Json for ScoreStanding {
    fn json(&self) -> Value {
        object(&[
            ("solver", &self.solver),
            ("cases", &self.cases),
            ("is_dropped", &self.is_dropped),
            ("failures", &self.failures),
            ("score", &self.score),
            ("ns_per_case", &self.ns_per_case),
            ("of_best", &self.of_best),
            ("against_baseline", &self.against_baseline),
            ("verdict", &self.verdict),
            ("worst_cases", &self.worst_cases),
        ])
    }
}

impl Json for Comparison {
    fn json(&self) -> Value {
        object(&[
            ("ratio", &self.ratio),
            ("cases_without_ratio", &self.cases_without_ratio),
            ("lead", &self.lead),
            ("wins", &self.wins),
            ("ties", &self.ties),
            ("losses", &self.losses),
        ])
    }
}

impl Json for Loss {
    fn json(&self) -> Value {
        object(&[("case", &self.case), ("mark", &self.mark), ("other", &self.other)])
    }
}

impl Json for Winner {
    fn json(&self) -> Value {
        object(&[("solver", &self.solver), ("rivals", &self.rivals)])
    }
}

impl Json for Mark {
    fn json(&self) -> Value {
        match self {
            Self::Scored(score) => score.json(),
            Self::Failed(verdict) => verdict.json(),
        }
    }
}
