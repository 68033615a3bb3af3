//! The faulty programs that a suite should catch: mutants, and known wrong solutions.

use super::edits::{self, Edit};
use crate::error::Result;
use crate::harness::Seed;
use crate::harness::parallel::{self, Progress};
use crate::interrupt;
use crate::problem::Solution;
use crate::program::{BuildError, Editable, Executor, Program, Starts};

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
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(crate) struct Change {
    pub(crate) line: usize,
    pub(crate) before: String,
    pub(crate) after: String,
}

/// Mutants, and then wrong solutions. A fault is known by its place among them.
#[derive(Default)]
pub(crate) struct Faults {
    pub(crate) all: Vec<Fault>,
    /// How many edits there are, and how many of those that were tried did not build.
    pub(crate) edits: usize,
    pub(crate) unviable: usize,
    /// The reference, built just as its mutants are.
    pub(super) original: Option<Solution>,
}

impl Fault {
    pub(crate) fn is_mutant(&self) -> bool {
        self.change.is_some()
    }
}

impl Faults {
    /// Tries up to `most` edits of the reference, and keeps those that build.
    pub(crate) fn mutants_of(
        (reference, original): (Editable, Program),
        most: usize,
        seed: Seed,
        starts: Starts,
        progress: Progress<'_>,
    ) -> Result<Self> {
        let source = reference.text();
        let (edits, total) =
            edits::sample(source, reference.syntax, most, &mut seed.branch("mutants").dice(0));
        let solution = |program| Solution::new(Executor::of_program(program, starts));
        let mut faults = Self { edits: total, original: Some(solution(original)), ..Self::default() };

        let build = |edit: Edit| match reference.build(&edit.applied_to(source)) {
            Ok(program) => Ok(Some((change(source, &edit), program))),
            Err(BuildError::DoesNotCompile(_)) => Ok(None),
            Err(error) => Err(error.into_error("a mutant")),
        };
        parallel::for_each(edits.into_iter(), build, |built| {
            progress(1);
            match built {
                Some((change, program)) => faults.add_mutant(change, solution(program)),
                None => faults.unviable += 1,
            }
            Ok(())
        })?;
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
