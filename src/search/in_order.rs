//! The search that learns nothing: it takes a source's inputs as they are numbered.

use super::proposal::{Proposal, Search};
use crate::base::error::Error;
use crate::problem::{Inputs, Task};

/// Workers wait for each other at the end of a batch, which this makes rare.
const BATCH: u64 = 4096;

pub(crate) struct InOrder<'a> {
    task: &'a Task,
    inputs: &'a dyn Inputs,
    next: u64,
}

impl<'a> InOrder<'a> {
    pub(crate) fn new(task: &'a Task, inputs: &'a dyn Inputs) -> Self {
        Self { task, inputs, next: 0 }
    }
}

impl<'a> Search<'a> for InOrder<'a> {
    fn propose(&mut self) -> Vec<Proposal<'a>> {
        let Self { task, inputs, next } = *self;
        self.next = inputs.count().min(next + BATCH);
        let proposal = |index| Proposal {
            provenance: inputs.provenance(),
            ..Proposal::new(index as usize, move |runner| task.input(inputs, index, runner))
        };
        (next..self.next).map(proposal).collect()
    }

    fn guesses(&self) -> bool {
        false
    }

    fn blame(&self, tag: usize, error: Error) -> Error {
        self.inputs.blame(tag as u64, error)
    }
}
