//! What passes between a search and its objective, and the loop that carries it.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::base::clock;
use crate::base::error::{Error, Result};
use crate::base::parallel::{self, Completion};
use crate::problem::Provenance;
use crate::program::Runner;

/// Decides which inputs are worth running next. It sees a batch's results only when all are in, and in order, so the
/// number of workers changes nothing.
pub(crate) trait Search<'a>: Sync {
    /// An empty batch ends the search.
    fn propose(&mut self) -> Vec<Proposal<'a>>;

    /// What must still be tried when the time is up.
    fn last_proposals(&mut self) -> Vec<Proposal<'a>> {
        Vec::new()
    }

    fn observe(&mut self, _tag: usize, _observation: Observation) {}

    /// Whether its inputs come from a description, and so may be invalid, or too much for the reference. Such an
    /// input is skipped, whereas one from a generator stops the run.
    fn guesses(&self) -> bool {
        true
    }

    /// Adds to a helper's failure on an input where that came from.
    fn blame(&self, _tag: usize, error: Error) -> Error {
        error
    }
}

type Maker<'a> = dyn Fn(&mut Runner) -> Result<Vec<u8>> + Send + Sync + 'a;

/// An input that a worker is to make and run.
pub(crate) struct Proposal<'a> {
    /// The search gets it back with the observation.
    pub(super) tag: usize,
    pub(super) make: Box<Maker<'a>>,
    pub(super) provenance: Provenance,
    /// If not, the reference is spared it, and only a crash or a time-out counts.
    pub(super) is_compared: bool,
    /// A few words on how it is made.
    pub(super) description: String,
}

impl<'a> Proposal<'a> {
    pub(super) fn new(tag: usize, make: impl Fn(&mut Runner) -> Result<Vec<u8>> + Send + Sync + 'a) -> Self {
        Self {
            tag,
            make: Box::new(make),
            provenance: Provenance::Shape,
            is_compared: true,
            description: String::new(),
        }
    }
}

/// What running a proposal showed. All is empty if no input could be made.
#[derive(Default)]
pub(crate) struct Observation {
    pub(super) input: Vec<u8>,
    /// The solution's own time, or in a hunt that of answering. `None` if the input was not used.
    pub(super) time: Option<Duration>,
    /// Of all the work on it, by the clock on the wall.
    pub(super) cost: Duration,
    /// Whether answering it took, or would take, too long.
    pub(super) is_too_costly: bool,
    pub(super) solution_timed_out: bool,
}

/// How long a search may go on.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// The most inputs to try.
    pub(crate) count: u64,
    pub(crate) time: Duration,
    /// How many inputs are tried even if the time is up.
    pub(crate) at_least: u64,
}

impl Allowance {
    /// Has `attempt` run each proposal, with its number from 0, and hands the results to `take` in order.
    pub(super) fn spend<'a, R: Send>(
        self,
        search: &mut dyn Search<'a>,
        attempt: impl Fn(u64, &Proposal<'a>, &mut Observation, &mut Runner) -> Result<R> + Sync,
        mut take: impl FnMut(R) -> ControlFlow<()> + Send,
    ) -> Result<Completion> {
        let start = clock::now();
        let is_in_time = |number: u64| number < self.at_least || clock::since(start) < self.time;
        let mut tried = 0;
        let mut has_ended = false;
        while !has_ended && tried < self.count {
            let is_last = !is_in_time(tried);
            let batch = if is_last { search.last_proposals() } else { search.propose() };
            let is_allowed = |number: u64| number < self.count && (is_last || is_in_time(number));
            let mut observations = Vec::new();
            let source = &*search;
            let completion = parallel::until(
                (tried..).zip(&batch).take_while(|(number, _)| is_allowed(*number)),
                |runner, (number, proposal)| {
                    let began = clock::now();
                    let mut observation = Observation::default();
                    let result = attempt(number, proposal, &mut observation, runner)
                        .map_err(|error| source.blame(proposal.tag, error))?;
                    Ok((result, proposal.tag, Observation { cost: clock::since(began), ..observation }))
                },
                |(result, tag, observation)| {
                    observations.extend(source.guesses().then_some((tag, observation)));
                    let flow = take(result);
                    has_ended = flow.is_break();
                    Ok(flow)
                },
            )?;
            if completion == Completion::Partial {
                return Ok(completion);
            }
            observations.into_iter().for_each(|(tag, observation)| search.observe(tag, observation));
            tried += batch.len() as u64;
            has_ended |= is_last || batch.is_empty();
        }
        Ok(Completion::Complete)
    }
}
