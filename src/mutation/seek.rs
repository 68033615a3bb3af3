//! Adds to the pool what searches find: cases for the faults that it misses, and slow cases.

use std::time::Duration;

use super::deadline::Phase;
use super::matrix::Matrix;
use super::pool::{CaseKind, Origin};
use crate::base::error::Result;
use crate::base::events::Notices;
use crate::base::parallel::Progress;
use crate::problem::{Case, Solution};
use crate::program::{Runner, Startup};
use crate::search::Allowance;
use crate::search::climb::Climber;
use crate::search::explore::{Explorer, Pricing, constants_of};
use crate::search::hunt::Hunt;
use crate::search::slowest::Slowest;
use crate::search::trace::{Trace, Tracer};
use crate::search::ways::Designs;
use crate::shape::Shape;

/// A hunt makes about so many runs, which its faults share, and tries a number of inputs within these bounds.
const HUNT_RUNS: u64 = 2500;
const HUNT_INPUTS: [u64; 2] = [30, 1000];
/// Most mutants that survive the pool are equivalent, so a hunt for nothing else is kept short: to this time, and to
/// fewer runs where each takes milliseconds.
const MUTANT_HUNT_TIME: Duration = Duration::from_secs(5);
const INTERPRETED_MUTANT_RUNS: u64 = 600;
const HUNT_BYTES: usize = 3000;

/// So many inputs, mostly small copies, are tried for a slow one, within this time.
const SLOW_INPUTS: u64 = 40;
const SLOW_TIME: Duration = Duration::from_secs(2);
/// That search also builds about so many inputs of full size, which its time does not cut short.
const FULL_SIZE_INPUTS: u32 = 3;

impl Matrix<'_> {
    /// Searches the shape's inputs for cases that catch these faults.
    pub(crate) fn hunt(
        &mut self,
        faults: &[usize],
        shape: &Shape,
        tracer: Option<&Tracer<'_>>,
        progress: Progress<'_>,
    ) -> Result<()> {
        if faults.is_empty() || self.deadline.cuts(Phase::Searching) {
            return Ok(());
        }
        let task = self.task;
        let wrong = faults.iter().map(|&at| &self.faults.all[at]).filter(|fault| !fault.is_mutant());
        let programs =
            wrong.filter_map(|fault| fault.solution.executor.program()).chain(task.reference_program());
        let examples = task.example_inputs(&Notices::default())?;
        let seed = task.spec.seed.branch("hunt");
        let mut explorer = Explorer::new(shape, &examples, constants_of(programs), Pricing::BySize, seed)
            .preferring(task.likeness());
        let fails = |fault: usize, case: &Case, trace: Option<&Trace>, runner: &mut Runner| {
            self.fails(fault, case, trace, runner)
        };
        let allowance = self.allowance_for(faults);
        let hunt = Hunt { task, tracer, fails: &fails, allowance, max_bytes: HUNT_BYTES };
        let catches = hunt.run(faults, &mut explorer, progress)?;
        if catches.iter().map(|(_, caught)| caught.len()).sum::<usize>() < faults.len() {
            // It may have been the time that ended the hunt, and then the report must say so.
            self.deadline.cuts(Phase::Searching);
        }
        faults.iter().for_each(|&fault| self.faults.all[fault].solution.executor.release());
        for (case, caught) in catches {
            let index = self.pool.add_case(CaseKind::Sought, case, Origin::Further);
            self.try_case(index, &caught)?;
        }
        Ok(())
    }

    fn allowance_for(&self, faults: &[usize]) -> Allowance {
        let (mut runs, mut time) = (HUNT_RUNS, self.deadline.left_for(Phase::Searching));
        if faults.iter().all(|&at| self.faults.all[at].is_mutant()) {
            time = time.min(MUTANT_HUNT_TIME);
            if self.task.reference.as_ref().is_some_and(|reference| reference.startup() > Startup::Native) {
                runs = INTERPRETED_MUTANT_RUNS;
            }
        }
        // The reference and its instrumented build run on each input too.
        let count = (runs / (faults.len() as u64 + 2)).clamp(HUNT_INPUTS[0], HUNT_INPUTS[1]);
        Allowance { count, time, at_least: 0 }
    }

    /// Searches the shape's inputs for the one on which a solution is slowest.
    pub(crate) fn slowest_for(&self, solution: &Solution, shape: &Shape) -> Result<Option<Case>> {
        let (task, seed) = (self.task, self.task.spec.seed);
        if self.deadline.cuts_work_of(FULL_SIZE_INPUTS * self.pool.longest_making, Phase::Searching) {
            return Ok(None);
        }
        let allowance = Allowance {
            count: SLOW_INPUTS,
            time: self.deadline.left_for(Phase::Searching).min(SLOW_TIME),
            at_least: 0,
        };
        let search = Slowest { solution, task: &task.without_checking(), allowance, kept: 1 };
        let found =
            search.run(&mut Climber::new(&Designs::new(shape.clone(), seed), seed), &|_| {}).whole()?;
        // The reference may not manage the input, and then there is no case.
        Ok(found.slowest.into_iter().next().and_then(|timed| {
            task.case(timed.case.input, timed.case.provenance, &mut Runner::default()).ok()
        }))
    }
}
