//! Whether an input is known to be legal, and so whether a failure on it is certain. Every verb asks here.

use super::{Case, Doubt, Judgement, Provenance, Task, Verdict};

impl Task {
    /// What keeps a judgement from being a failure for certain. That about the input comes first.
    pub(crate) fn doubts(&self, case: &Case, judgement: &Judgement) -> Vec<Doubt> {
        if judgement.verdict == Verdict::Accepted {
            return Vec::new();
        }
        self.doubt_about_input(case.provenance)
            .into_iter()
            .chain(judgement.doubt.as_deref().cloned())
            .collect()
    }

    /// `None` if such an input is known to be legal, once the validators have accepted it.
    pub(crate) fn doubt_about_input(&self, provenance: Provenance) -> Option<Doubt> {
        let has_own_edits = self.spec.simplifier.is_some() && !self.spec.describes_inputs();
        if provenance != Provenance::Shape || has_own_edits || self.is_validated() {
            return None;
        }
        match (&self.examples.written, self.gaps()) {
            (None, _) => Some(Doubt::ShapeIsLearned),
            (_, Some(gaps)) if gaps.leave_doubt() => Some(Doubt::StatementHasGaps(gaps.clone())),
            _ => None,
        }
    }
}
