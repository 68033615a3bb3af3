//! The faulty programs that a suite should catch: mutants, and known wrong solutions.

use std::collections::{BTreeMap, BTreeSet};

use super::deadline::{Deadline, Phase};
use super::edits::{self, Edit};
use super::pool::Pool;
use super::unused::with_unused_definitions;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::base::parallel::{self, Progress};
use crate::problem::{Solution, Task};
use crate::program::{Editable, Executor, Program, Replacement};
use crate::search::trace::Trace;

pub(crate) struct Fault {
    /// Such as `line-12-2`, or a wrong solution's own.
    pub(crate) name: String,
    /// `None` for a wrong solution.
    pub(crate) change: Option<Change>,
    pub(crate) solution: Solution,
    /// The most points that a partial solution should get.
    pub(crate) due_points: Option<u32>,
}

/// How a mutant differs from the reference.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub(crate) line: usize,
    pub(crate) before: String,
    pub(crate) after: String,
}

/// Mutants, and then wrong solutions. A fault is known by its index among them.
#[derive(Default)]
pub(crate) struct Faults {
    pub(crate) all: Vec<Fault>,
    /// How many edits there are, and how many of those that were tried did not build.
    pub(crate) edits: usize,
    pub(crate) unviable: usize,
    /// The lines of the reference that no case reaches, and of which there are no mutants.
    pub(crate) unreached_lines: BTreeSet<usize>,
    /// The reference, built just as its mutants are.
    pub(super) original: Option<Solution>,
}

impl Fault {
    pub(crate) fn is_mutant(&self) -> bool {
        self.change.is_some()
    }

    /// Whether it is a mutant whose line a run did not reach, and so one that would have run alike.
    pub(super) fn is_missed_by(&self, trace: Option<&Trace>) -> bool {
        self.change.as_ref().zip(trace).is_some_and(|(change, trace)| trace.misses(change.line))
    }
}

impl Faults {
    /// Tries up to `most` edits of the lines that the pool's cases reach, and keeps those that build.
    pub(crate) fn mutants_of(
        (reference, original): (Editable, Program),
        most: usize,
        pool: &Pool,
        task: &Task,
        deadline: &Deadline,
        progress: Progress<'_>,
    ) -> Result<Self> {
        let source = reference.text();
        let unreached = with_unused_definitions(source, reference.syntax, pool.unreached_lines());
        let rng = &mut task.spec.seed.branch("mutants").rng(0);
        let (edits, total) = edits::sample(source, reference.syntax, &unreached, most, rng);
        let solution = |program| Solution::new(Executor::of_program(program, task.builder.starts()));
        let mut faults = Self {
            edits: total,
            original: Some(solution(original)),
            unreached_lines: unreached,
            ..Self::default()
        };

        let replacements: Vec<Replacement<'_>> =
            edits.iter().map(|edit| (edit.span.clone(), &*edit.text)).collect();
        // A slow reference can use up this phase's time beforehand, and yet leave enough to run some mutants.
        let batches = deadline.in_time(reference.batches(&replacements), 1, Phase::BuildingMutants);
        let build = |batch: Vec<usize>| {
            let replacements: Vec<_> = batch.iter().map(|&index| replacements[index].clone()).collect();
            let programs =
                reference.build_batch(&replacements).map_err(|error| error.into_error("a mutant"))?;
            Ok(batch.into_iter().zip(programs))
        };
        let mut built = BTreeMap::new();
        parallel::for_each(batches, build, |batch| {
            progress(batch.len() as u64);
            built.extend(batch);
            Ok(())
        })?;
        for (index, program) in built {
            match program {
                Some(program) => faults.add_mutant(change(source, &edits[index]), solution(program)),
                None => faults.unviable += 1,
            }
        }
        interrupt::check().map(|()| faults)
    }

    pub(super) fn add_mutant(&mut self, change: Change, solution: Solution) {
        let earlier_changes = self.all.iter().filter_map(|fault| fault.change.as_ref());
        let on_its_line = earlier_changes.filter(|earlier| earlier.line == change.line).count();
        let name = format!("line-{}-{}", change.line, on_its_line + 1);
        self.all.push(Fault { name, change: Some(change), solution, due_points: None });
    }

    pub(crate) fn add_wrong(&mut self, solution: Solution, due_points: Option<u32>) {
        self.all.push(Fault {
            name: solution.executor.name().to_owned(),
            change: None,
            solution,
            due_points,
        });
    }
}

fn change(source: &str, edit: &Edit) -> Change {
    let line = |text: &str| text.lines().nth(edit.line - 1).unwrap_or_default().trim().to_owned();
    Change { line: edit.line, before: line(source), after: line(&edit.applied_to(source)) }
}
