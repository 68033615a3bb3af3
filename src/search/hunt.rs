//! Seeks a failing case for each of several faulty programs at once. They share each input, its answer and its trace.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::Duration;

use super::proposal::{Allowance, Observation, Proposal, Search};
use super::trace::{Trace, Tracer};
use crate::base::error::Result;
use crate::base::lock::lock;
use crate::base::parallel::{Progress, stop_if};
use crate::base::{clock, interrupt};
use crate::problem::{Case, Task};
use crate::program::{Runner, Starts};

/// An input that takes longer to answer is too expensive to run several programs on.
const MAX_TIME: Duration = Duration::from_millis(100);

/// Runs the program of this number on a case, and says whether it fails. It may judge by the trace that it will not.
type Fails<'a> = dyn Fn(usize, &Case, Option<&Trace>, &mut Runner) -> Result<bool> + Sync + 'a;

pub(crate) struct Hunt<'a> {
    pub(crate) task: &'a Task,
    /// Of the reference, from which the programs differ little.
    pub(crate) tracer: Option<&'a Tracer<'a>>,
    pub(crate) fails: &'a Fails<'a>,
    pub(crate) allowance: Allowance,
    /// Larger inputs are passed over, as each would be run many times.
    pub(crate) max_bytes: usize,
}

/// A case, and the programs that it was the first to fail.
pub(crate) type Catch = (Case, Vec<usize>);

impl Hunt<'_> {
    /// It ends early once every one of the `programs` has failed.
    pub(crate) fn run(
        &self,
        programs: &[usize],
        search: &mut dyn Search<'_>,
        progress: Progress<'_>,
    ) -> Result<Vec<Catch>> {
        let free: Mutex<BTreeSet<usize>> = Mutex::new(programs.iter().copied().collect());
        let mut catches = Vec::new();
        self.allowance.spend(
            search,
            |_, proposal, observation, runner| {
                let programs = lock(&free).clone();
                match self.attempt(&programs, proposal, observation, runner) {
                    // The input is a guess, and may be invalid or too much for the reference.
                    Err(error) if error.spoils_one_input() => Ok(None),
                    catch => catch,
                }
            },
            |catch| {
                progress(1);
                let mut free = lock(&free);
                if let Some((case, mut failed)) = catch {
                    failed.retain(|program| free.remove(program));
                    catches.extend((!failed.is_empty()).then_some((case, failed)));
                }
                stop_if(free.is_empty())
            },
        )?;
        interrupt::check().map(|()| catches)
    }

    fn attempt(
        &self,
        programs: &BTreeSet<usize>,
        proposal: &Proposal<'_>,
        seen: &mut Observation,
        runner: &mut Runner,
    ) -> Result<Option<Catch>> {
        seen.input = (proposal.make)(runner)?;
        seen.is_too_costly = seen.input.len() > self.max_bytes;
        if seen.is_too_costly {
            return Ok(None);
        }
        let start = clock::now();
        let case = runner.with_starts(Starts::Warm, |runner| {
            self.task.validate(&seen.input, runner)?;
            self.task.case(seen.input.clone(), proposal.provenance, runner)
        })?;
        seen.is_too_costly = programs.len() > 1 && clock::since(start) > MAX_TIME;
        if seen.is_too_costly {
            return Ok(None);
        }
        let trace = self.tracer.map(|tracer| tracer.trace(&case.input, runner)).transpose()?.flatten();
        seen.time = Some(clock::since(start));
        let mut failed = Vec::new();
        for &program in programs {
            if (self.fails)(program, &case, trace.as_ref(), runner)? {
                failed.push(program);
            }
        }
        Ok(Some((case, failed)))
    }
}
