//! Keeps track of the inputs that the reference could not answer, so that none is dropped in silence.

use super::{Case, Task};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::lock::lock;
use crate::program::Runner;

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

impl Task {
    /// What has been left out so far. It is an error if the reference crashed on an input that is known to be legal.
    pub(crate) fn unanswered(&self) -> Result<Unanswered> {
        let mut unanswered = lock(&self.unanswered).clone();
        let Some(Dropped { case, .. }) = &unanswered.crashed else { return Ok(unanswered) };
        // A warm start may have been the cause.
        match self.answered(case.clone(), &mut Runner::default()) {
            Err(error) if !error.is_helper() => return Err(error),
            Err(_) if self.doubt_about_input(case.provenance).is_some() => {}
            Err(error) if error.kind() == ErrorKind::Helper => {
                return Err(
                    error.with_line("That input is legal, so mend the reference or narrow the inputs.")
                );
            }
            _ => unanswered.crashed = None,
        }
        Ok(unanswered)
    }
}
