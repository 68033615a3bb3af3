//! The steps that `suite` and `score` share: making cases, trying the faults on them, and laying them out.

use super::{FaultFlags, LANDMARK};
use crate::cli::console::{long_run, note, spinner};
use crate::cli::evidence::GENERATED_EXAMPLES;
use crate::cli::problem::Material;
use crate::error::{Result, bad_request};
use crate::harness::parallel;
use crate::io::row::csv;
use crate::io::text::{counted, printable};
use crate::io::whole_folder::WholeFolder;
use crate::mutation::choose::Choice;
use crate::mutation::cover;
use crate::mutation::pool::{Candidate, Pool};
use crate::mutation::suspects::Suspects;
use crate::problem::Task;
use crate::problem::suite::layout::{Format, NamedCase, numbered};
use crate::program::{Program, Runner};
use crate::report::mutants::{fault_rows, manifest_row};
use crate::shape::{Reach, Shape};

/// A problem, the faults to expose, and cases to expose them with.
pub(super) struct Lab {
    pub(super) task: Task,
    pub(super) material: Material,
    pub(super) reference: Program,
    pub(super) suspects: Suspects,
    pub(super) pool: Pool,
    pub(super) shape: Option<Shape>,
}

impl Lab {
    /// Adds new cases to the pool, of which `plain` are ordinary ones.
    pub(super) fn make_cases(&mut self, flags: &FaultFlags, plain: u64) -> Result<()> {
        let evidence = &mut self.material.evidence;
        self.shape = if self.task.inputs.is_some() {
            evidence.add_generated(&self.task, GENERATED_EXAMPLES)?;
            evidence.shape(&self.task, Reach::BothWays)?
        } else {
            Some(evidence.needed_shape(&self.task)?)
        };
        self.pool.largest_example = evidence.largest_example();
        let bar = long_run("Cases made", None);
        self.pool.add_new(&self.task, self.shape.as_ref(), plain, flags.seed.seed, &|made| bar.inc(made))?;
        drop(bar);
        if self.pool.candidates.is_empty() {
            note("None of the inputs that were made could be used.");
            return Err(self
                .pool
                .first_skip
                .take()
                .unwrap_or_else(|| bad_request!("no input keeps all the rules of the shape")));
        }
        if let Some(caution) = evidence.caution().filter(|_| evidence.written.is_none()) {
            note(format_args!("note: {caution}."));
        }
        if self.shape.is_none() {
            note(
                "warning: no shape fits the generator's inputs, so no extremes were made; write one, and give it with --shape.",
            );
        } else if self.task.validators.is_empty() && evidence.written.is_none() {
            note(
                "warning: some cases come from a learned shape, and there is no --validator, so read them against the statement.",
            );
        }
        Ok(())
    }

    /// Names each case in the pool that the validator rejects.
    pub(super) fn warn_of_invalid_cases(&self) -> Result<()> {
        let (task, runner) = (&self.task, &mut Runner::default());
        for Candidate { entry, .. } in &self.pool.candidates {
            if task.objection(&entry.load(task)?.input, runner)?.is_some() {
                note(format_args!("warning: the validator rejects case {}.", printable(&entry.name)));
            }
        }
        Ok(())
    }

    pub(super) fn calibrate(&mut self) -> Result<()> {
        let _timing = spinner("Timing the reference");
        let failed = self.suspects.calibrate(&mut self.pool, &self.task)?;
        if let Some(first) = failed.first() {
            note(format_args!(
                "warning: the reference itself fails {}, where no mutant is tried; the first is {}. Is an answer wrong, or does it need --checker?",
                counted(failed.len(), "case"),
                printable(first)
            ));
        }
        Ok(())
    }

    pub(super) fn search(&mut self) -> Result<()> {
        let bar = long_run("Seeking cases that expose each fault", Some(self.suspects.all.len() as u64));
        self.suspects.search(&mut self.pool, &self.task, &|done| bar.inc(done))
    }

    pub(super) fn rate(&mut self, groups: &[&[usize]]) -> Result<()> {
        let bar = long_run("Scoring", Some(self.suspects.all.len() as u64));
        self.suspects.rate(&mut self.pool, &self.task, groups, &|done| bar.inc(done))
    }

    pub(super) fn score(&self, places: impl IntoIterator<Item = usize>) -> cover::Score {
        places.into_iter().map(|at| &self.pool.candidates[at].exposed).collect()
    }

    /// Adds the chosen cases and their tables. Each is validated and answered again, in fresh processes.
    pub(super) fn lay_out(
        &self,
        choices: &[Choice],
        format: Format,
        settings: &str,
        flags: &FaultFlags,
        folder: &mut WholeFolder,
    ) -> Result<()> {
        let (_checking, mut cases, mut rows) = (spinner("Checking the cases"), Vec::new(), Vec::new());
        let (task, candidates) = (&self.task, &self.pool.candidates);
        let answer = |(number, (at, label)): (usize, &Choice)| {
            let (input, runner) = (candidates[*at].entry.load(task)?.input, &mut Runner::fresh());
            task.validate(&input, runner)?;
            Ok((
                *at,
                NamedCase {
                    name: numbered(number, choices.len(), label),
                    case: task.case(input, runner)?,
                    is_sample: false,
                },
            ))
        };
        parallel::for_each((1..).zip(choices), answer, |(at, named)| {
            rows.push(manifest_row(&named.name, &candidates[at], &self.suspects, flags.seed.seed));
            cases.push(named);
            Ok(())
        })?;
        if let Some(sample) = cases.iter_mut().find(|named| named.case.input.len() >= 12) {
            sample.is_sample = true;
        }
        format.lay_out(&cases, settings, folder);
        let beside_manifest = |name| format.manifest().replace("manifest.csv", name);
        folder.add(format.manifest(), csv(&rows));
        folder.add(
            beside_manifest(LANDMARK),
            csv(&fault_rows(&self.suspects, &self.score(choices.iter().map(|choice| choice.0)))),
        );
        if let Some(shape) = self.shape.as_ref().filter(|_| self.material.evidence.written.is_none()) {
            folder.add(beside_manifest("learned.shape"), self.material.evidence.text_of(shape));
            note(
                "note: the sizes and values tried are those of learned.shape, which is saved with the cases. \
                 For the statement's own limits, correct a copy and give it with --shape.",
            );
        }
        crate::interrupt::check()
    }
}
