//! The gate, which fails a run that shows a contestant to be too slow or to score too poorly.

use crate::base::io::text::printable;

/// A loss of just what is allowed comes back from its logarithm a little off.
const ROUNDING: f64 = 1e-12;

/// What either estimator makes of one contestant in one group, against the baseline or against a saved run.
#[derive(Clone, Debug)]
pub(crate) struct Check {
    pub(crate) group: String,
    pub(crate) solver: String,
    /// The least loss that its interval allows, as a fraction. `None` if it could not be compared.
    pub(crate) min_loss: Option<f64>,
}

impl Check {
    fn loses_more_than(&self, fraction: f64) -> bool {
        self.min_loss.is_some_and(|loss| loss > fraction + ROUNDING)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Gate {
    /// The greatest loss that passes, as a fraction. Without one, nobody fails.
    pub(crate) allowed: Option<f64>,
    pub(crate) failed: Vec<Check>,
    /// Whether some interval shows a loss, though it may be one that passes.
    pub(crate) shows_loss: bool,
    /// What could not be compared, and why.
    pub(crate) gaps: Vec<String>,
    /// Set if nothing could be. Such a gate must not pass.
    pub(crate) error: Option<String>,
}

impl Gate {
    /// `checks` come group by group. `why_not` says what keeps a contestant from being compared.
    pub(crate) fn new(allowed: Option<f64>, checks: &[Check], why_not: &str) -> Self {
        let has_failed = |check: &&Check| allowed.is_some_and(|allowed| check.loses_more_than(allowed));
        let mut gate = Self {
            allowed,
            failed: checks.iter().filter(has_failed).cloned().collect(),
            shows_loss: checks.iter().any(|check| check.loses_more_than(0.0)),
            ..Self::default()
        };

        let mut empty_groups = Vec::new();
        for group in checks.chunk_by(|a, b| a.group == b.group) {
            let name = printable(&group[0].group);
            let left_out: Vec<&Check> = group.iter().filter(|check| check.min_loss.is_none()).collect();
            if left_out.len() == group.len() {
                empty_groups.push(name);
                continue;
            }
            for check in left_out {
                gate.gaps.push(format!("{} is not compared in {name}: {why_not}", printable(&check.solver)));
            }
        }
        let nothing_compared = format!("nothing could be compared in {}: {why_not}", empty_groups.join("; "));
        if checks.iter().all(|check| check.min_loss.is_none()) {
            gate.error = Some(nothing_compared);
        } else if !empty_groups.is_empty() {
            gate.gaps.push(nothing_compared);
        }
        gate
    }

    pub(crate) fn has_passed(&self) -> bool {
        self.failed.is_empty() && self.error.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gate(allowed: Option<f64>, losses: &[(&str, Option<f64>)]) -> Gate {
        let check = |&(group, min_loss): &(&str, _)| Check {
            group: group.to_owned(),
            solver: "b".to_owned(),
            min_loss,
        };
        Gate::new(allowed, &losses.iter().map(check).collect::<Vec<_>>(), "why")
    }

    #[test]
    fn only_a_loss_beyond_the_allowance_fails() {
        assert!(gate(Some(0.05), &[("g", Some(0.05)), ("h", Some(-0.5))]).has_passed());
        assert_eq!(gate(Some(0.05), &[("g", Some(0.0)), ("h", Some(0.051))]).failed[0].group, "h");
        assert!(gate(None, &[("g", Some(9.0))]).has_passed());
    }

    #[test]
    fn what_was_not_compared_is_named_and_a_gate_that_compared_nothing_fails() {
        let partly = gate(Some(0.0), &[("g", Some(0.0)), ("g", None), ("h", None)]);
        assert_eq!(partly.gaps, ["b is not compared in g: why", "nothing could be compared in h: why"]);
        assert!(partly.has_passed());
        assert!(!gate(Some(0.0), &[("g", None), ("h", None)]).has_passed());
    }
}
