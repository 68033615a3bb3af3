//! The steps that writing a suite and rating one share.

use super::results::TABLE_FORMAT;
use super::{FAULT_TABLE, FaultOptions, SuiteReport};
use crate::error::{Result, bad_request};
use crate::events::{Events, Notice, Stage};
use crate::harness::parallel;
use crate::io::row::{Row, csv};
use crate::io::text::printable;
use crate::mutation::choose::Choice;
use crate::mutation::faults::Faults;
use crate::mutation::matrix::Matrix;
use crate::mutation::pool::{Origin, Pool};
use crate::problem::package::Package;
use crate::problem::writer::{MANIFEST, NamedCase, SuiteWriter, numbered};
use crate::problem::{KnownShape, Learning, Readiness, Reference, Role, Submission, Task, expand_folders};
use crate::program::{Editable, Executor, Runnable, Runner};
use crate::search::shaped::Extremes;

/// A package's sample is the first case with this much in it, as a tinier one would explain nothing.
const SAMPLE_BYTES: usize = 12;

/// How often the reference answers each chosen case again. One that varies then shows itself on some case.
const STEADINESS_RUNS: usize = 2;

/// So many cases are answered again before any mutant is run, so that most unsteady references are refused quickly.
const FIRST_STEADINESS_CASES: usize = 5;

pub(super) struct Steps<'a> {
    pub(super) task: Task,
    reference: Executor,
    events: &'a dyn Events,
}

impl<'a> Steps<'a> {
    pub(super) fn new(task: &Task, events: &'a dyn Events) -> Result<Self> {
        if task.interactor.is_some() {
            return Err(bad_request!("interactive problems are not supported here"));
        }
        let task = task.for_new_inputs(events)?.with_short_reference_limit();
        let Some(Reference::Given(reference)) = &task.reference else {
            return Err(bad_request!("give the right solution with --ref"));
        };
        Ok(Self { reference: reference.executor.clone(), task, events })
    }

    pub(super) fn build_faults(&self, options: &FaultOptions) -> Result<Faults> {
        let mut faults = self.mutants(options.mutants as usize)?;
        self.add_wrong_solutions(&mut faults, &options.wrong)?;
        self.task.builder.report_to(self.events);
        if faults.all.is_empty() {
            self.events.notice(Notice::NothingToCatch);
        }
        Ok(faults)
    }

    fn mutants(&self, most: usize) -> Result<Faults> {
        let stage = self.events.begin(Stage::BuildingMutants, None);
        let builder = &self.task.builder;
        let editable =
            self.reference.program().map(|program| Editable::of(program, builder.options(Role::Reference)));
        let editable = editable.transpose().map_err(|error| error.into_error(self.reference.name()))?;
        let Some(editable) = editable.flatten() else {
            self.events.notice(Notice::NoMutantsOf { reference: self.reference.name().to_owned() });
            return Ok(Faults::default());
        };
        Faults::mutants_of(editable, most, self.task.spec.seed, builder.starts(), &|built| {
            stage.advance(built)
        })
    }

    /// One of the user's that cannot be run is an error, and one of a package's is left out.
    fn add_wrong_solutions(&self, faults: &mut Faults, given: &[Runnable]) -> Result<()> {
        let _building = self.events.begin(Stage::Building, None);
        let mut programs = expand_folders(given, self.events)?;
        let given_count = programs.len();
        let jury = self.task.package().map(Package::solutions).transpose()?.unwrap_or_default();
        programs.extend(
            jury.into_iter()
                .filter(|solution| solution.promise.is_of_failure())
                .map(|solution| solution.program),
        );

        let submissions = self.task.builder.submissions(&programs, Role::Submission)?;
        for (at, Submission { name, readiness }) in submissions.into_iter().enumerate() {
            let error = match readiness {
                Readiness::Ready(solution) => {
                    faults.add_wrong(solution);
                    continue;
                }
                Readiness::DoesNotCompile(error) => {
                    bad_request!("{} {error}", printable(&name)).with_hint(error.hint)
                }
                Readiness::NotRun(error) => error,
            };
            if at < given_count {
                return Err(error);
            }
            self.events.notice(Notice::SolutionLeftOut { why: error.summary() });
        }
        Ok(())
    }

    /// Adds new cases to the pool, of which `plain` are ordinary ones, and gives the shape that it used.
    pub(super) fn make_cases(&self, pool: &mut Pool, plain: u64) -> Result<Option<KnownShape>> {
        let Self { task, events, .. } = self;
        let known = match task.generators {
            Some(_) => task.shape(Learning::USUAL, *events)?,
            None => Some(task.needed_shape(Learning::USUAL, *events)?),
        };
        match (&task.generators, &known) {
            (Some(generators), _) => task.refuse_silent_helpers(generators)?,
            (_, Some(known)) => {
                task.refuse_silent_helpers(&Extremes::new(known.shape.clone(), task.spec.seed))?
            }
            (None, None) => {}
        }
        let sample = known.as_ref().and_then(KnownShape::sample);
        pool.largest_example = sample.map(|sample| sample.largest_bytes);
        let stage = events.begin(Stage::MakingCases, None);
        let shape = known.as_ref().map(|known| &known.shape);
        pool.add_new(task, shape, plain, task.spec.seed, &|made| stage.advance(made))?;
        drop(stage);

        if pool.candidates.is_empty() {
            events.notice(Notice::NoInputIsUsable);
            return Err(pool
                .first_skip
                .take()
                .unwrap_or_else(|| bad_request!("no input keeps all the rules of the shape")));
        }
        for candidate in pool
            .candidates
            .iter()
            .filter(|candidate| candidate.origin == Origin::Plain)
            .take(FIRST_STEADINESS_CASES)
        {
            task.refuse_unsteady_reference(&task.load(&candidate.entry)?, STEADINESS_RUNS)?;
        }
        match &known {
            Some(known) => known.warn_of_doubts(*events),
            None => events.notice(Notice::NoShapeForExtremes),
        }
        if sample.is_some() && task.validators.is_empty() {
            events.notice(Notice::CasesAreUnvalidated);
        }
        Ok(known)
    }

    pub(super) fn matrix(&self, faults: Faults, pool: Pool) -> Result<Matrix<'_>> {
        let _timing = self.events.begin(Stage::TimingReference, None);
        let mut matrix = Matrix::new(&self.task, faults, pool);
        let failed = matrix.time_original()?;
        if let Some(first) = failed.first() {
            self.events.notice(Notice::ReferenceFailsCases { count: failed.len(), first: first.clone() });
        }
        Ok(matrix)
    }

    pub(super) fn search(&self, matrix: &mut Matrix<'_>) -> Result<()> {
        let stage = self.events.begin(Stage::SeekingCases, Some(matrix.faults.all.len() as u64));
        matrix.search(&|done| stage.advance(done))
    }

    pub(super) fn rate(&self, matrix: &mut Matrix<'_>, groups: &[&[usize]]) -> Result<()> {
        let stage = self.events.begin(Stage::Scoring, Some(matrix.faults.all.len() as u64));
        matrix.rate(groups, &|done| stage.advance(done))
    }

    /// Adds the chosen cases and their tables. Each is validated and answered again, in fresh processes.
    pub(super) fn add_cases(
        &self,
        writer: &mut SuiteWriter,
        matrix: &Matrix<'_>,
        choices: &[Choice],
        shape: Option<&KnownShape>,
    ) -> Result<()> {
        let _checking = self.events.begin(Stage::CheckingCases, None);
        let task = &self.task;
        let answer = |(number, choice): (usize, &Choice)| {
            let runner = &mut Runner::default();
            let input = task.load(&matrix.pool.candidates[choice.place].entry)?.input;
            task.validate(&input, runner)?;
            let name = numbered(number, choices.len(), &choice.label);
            let case = task.case(input, runner)?;
            task.refuse_unsteady_reference(&case, STEADINESS_RUNS)?;
            Ok(NamedCase { name, case, is_sample: false })
        };
        let mut cases = Vec::new();
        parallel::for_each((1..).zip(choices), answer, |case| {
            cases.push(case);
            Ok(())
        })?;
        if let Some(sample) = cases.iter_mut().find(|named| named.case.input.len() >= SAMPLE_BYTES) {
            sample.is_sample = true;
        }

        let rows: Vec<Row> = cases
            .iter()
            .zip(choices)
            .map(|(case, choice)| self.manifest_row(&case.name, matrix, choice))
            .collect();
        let places: Vec<usize> = choices.iter().map(|choice| choice.place).collect();
        writer.add_cases(cases);
        writer.add_table(MANIFEST, csv(&rows));
        writer.add_table(FAULT_TABLE, csv(&SuiteReport::new(task, matrix, "", &places).rows()));
        if let Some((known, stem)) = shape.and_then(|known| Some((known, known.file_stem()?))) {
            writer.add_table(&format!("{stem}.shape"), known.text());
        }
        if shape.and_then(KnownShape::sample).is_some() {
            self.events.notice(Notice::SuiteRestsOnLearnedShape);
        }
        Ok(())
    }

    fn manifest_row(&self, name: &str, matrix: &Matrix<'_>, choice: &Choice) -> Row {
        let candidate = &matrix.pool.candidates[choice.place];
        let faults: Vec<&str> =
            candidate.exposed.iter().map(|fault| &*matrix.faults.all[fault].name).collect();
        Row::default()
            .value("case", name)
            .value("kind", &candidate.entry.name)
            .value("bytes", candidate.bytes)
            .text("faults", &faults.join(" "))
            .value("seed", self.task.spec.seed)
            .value("format", TABLE_FORMAT)
    }
}
