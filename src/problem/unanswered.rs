//! Keeps track of the inputs that the reference could not answer, so that none is dropped in silence.

use super::Case;
use crate::base::error::{Error, ErrorKind};

#[derive(Clone, Default)]
pub(crate) struct Unanswered {
    pub(crate) crashed: Option<Dropped>,
    /// It ran out of time, memory or stack, as a brute force may.
    pub(crate) over_limit: Option<Dropped>,
}

/// Some inputs that were left out for one reason.
#[derive(Clone)]
pub(crate) struct Dropped {
    pub(crate) count: u64,
    /// The smallest of those that are the surest to be legal.
    pub(crate) case: Case,
    /// What the reference did on that one.
    pub(crate) why: String,
}

impl Unanswered {
    pub(super) fn add(&mut self, case: &Case, error: &Error) {
        let dropped = match error.kind() {
            ErrorKind::Helper => &mut self.crashed,
            ErrorKind::HelperOverLimit => &mut self.over_limit,
            _ => return,
        };
        let new = |count| Dropped { count, case: case.clone(), why: error.summary() };
        match dropped {
            Some(known) if rank(case) < rank(&known.case) => *known = new(known.count + 1),
            Some(known) => known.count += 1,
            None => *dropped = Some(new(1)),
        }
    }
}

fn rank(case: &Case) -> impl Ord {
    (case.provenance, case.input.len(), &case.input)
}
