//! The steps that writing a suite and rating one share.

use std::time::Duration;

use super::FaultOptions;
use super::plan::Plan;
use crate::base::error::{Result, error};
use crate::base::events::{Events, Stage};
use crate::base::io::text::printable;
use crate::base::notice::Notice;
use crate::mutation::deadline::Deadline;
use crate::mutation::faults::Faults;
use crate::mutation::harmless::risky_words;
use crate::mutation::making::Making;
use crate::mutation::matrix::Matrix;
use crate::mutation::pool::{CaseKind, Origin, Pool};
use crate::problem::package::Package;
use crate::problem::{
    KnownShape, Learning, Readiness, Reference, Role, Solution, Submission, Task, expand_folders,
};
use crate::program::{Editable, Runnable, is_code};
use crate::search::shaped::Extremes;
use crate::search::trace::Tracer;

/// So many cases are answered again before any mutant is run, so that most flaky references are refused quickly.
const FLAKINESS_CASES: usize = 5;

/// What the reference may take on a case that is written. Its time can vary by a quarter from run to run.
const SHARE_OF_TIME_LIMIT: f64 = 0.75;

pub(super) struct Steps<'a> {
    pub(super) task: Task,
    /// With more time for the reference, so that a case which it managed once cannot fail at the end.
    pub(super) patient_task: Task,
    reference: Solution,
    deadline: Deadline,
    pub(super) events: &'a dyn Events,
}

impl<'a> Steps<'a> {
    pub(super) fn new(task: &Task, time: Option<Duration>, events: &'a dyn Events) -> Result<Self> {
        if task.interactor.is_some() {
            return Err(error!(Usage, "interactive problems are not supported here"));
        }
        let patient_task = task.for_new_inputs(events)?.within(time);
        let deadline = Deadline::of(patient_task.timer);
        let task = patient_task.clone().with_short_reference_limit();
        let Some(Reference::Given(reference)) = &task.reference else {
            return Err(error!(Usage, "give the right solution with --ref"));
        };
        Ok(Self {
            reference: Solution::new(reference.executor.clone()),
            deadline,
            task,
            patient_task,
            events,
        })
    }

    /// Leaves out the inputs that the reference only just manages, since it would fail those on a busier day. A
    /// generator's inputs are the user's choice, and must all be answered.
    pub(super) fn with_headroom(mut self) -> Self {
        if let (Some(Reference::Given(reference)), None) = (&mut self.task.reference, &self.task.generators) {
            reference.limits.time = reference.limits.time.mul_f64(SHARE_OF_TIME_LIMIT);
        }
        self
    }

    /// It builds its instrumented build of the reference only when it is first used.
    pub(super) fn tracer(&self) -> Tracer<'_> {
        Tracer::new(&self.reference, &self.task)
    }

    /// These come before any case is made, so that a mistake in a name is found at once.
    pub(super) fn wrong_solutions(&self, options: &FaultOptions) -> Result<Faults> {
        let mut faults = Faults::default();
        self.add_wrong_solutions(&mut faults, options)?;
        self.task.builder.report_to(self.events);
        Ok(faults)
    }

    fn mutants(&self, most: usize, pool: &mut Pool, tracer: &Tracer<'_>) -> Result<Faults> {
        if most == 0 {
            return Ok(Faults::default());
        }
        let stage = self.events.begin(Stage::BuildingMutants, None);
        let (reference, options) =
            (&self.reference.executor, self.task.builder.confined_options(Role::Reference));
        let (editable, traced) = rayon::join(
            || reference.program().map(|program| Editable::of(program, options)).transpose(),
            || pool.trace(&self.task, tracer, &self.deadline),
        );
        traced?;
        let Some(editable) = editable.map_err(|error| error.into_error(reference.name()))?.flatten() else {
            self.events.notice(Notice::NoMutantsOf { reference: reference.name().to_owned() });
            return Ok(Faults::default());
        };
        if self.task.builder.confining.is_unavailable()
            && let Some(words) = self.risky_words(&editable.0)
        {
            self.events.notice(Notice::MutantsNeedSandbox { reference: reference.name().to_owned(), words });
            return Ok(Faults::default());
        }
        Faults::mutants_of(editable, most, pool, &self.task, &self.deadline, &|built| stage.advance(built))
    }

    /// What could lead a mutant to a file or a process. Other sources of the user's could.
    fn risky_words(&self, reference: &Editable) -> Option<String> {
        let files =
            self.task.spec.reference.iter().flat_map(|reference| self.task.builder.sources(reference));
        let other_source = files.filter(|file| is_code(file)).nth(1);
        risky_words(reference.text(), reference.syntax)
            .or_else(|| Some(other_source?.file_stem()?.display().to_string()))
    }

    /// One of the user's that cannot be run is an error, and one of a package's is left out.
    fn add_wrong_solutions(&self, faults: &mut Faults, options: &FaultOptions) -> Result<()> {
        let _building = self.events.begin(Stage::Building, None);
        let (mut programs, due_points): (Vec<Runnable>, Vec<u32>) = options.partial.iter().cloned().unzip();
        programs.extend(expand_folders(&options.wrong, self.events)?);
        let given_count = programs.len();
        let jury = self.task.package().map(Package::solutions).transpose()?.unwrap_or_default();
        programs.extend(
            jury.into_iter()
                .filter(|solution| solution.expectation.is_of_failure())
                .map(|solution| solution.program),
        );

        let submissions = self.task.builder.submissions(&programs, Role::Submission)?;
        for (at, Submission { name, readiness, .. }) in submissions.into_iter().enumerate() {
            let error = match readiness {
                Readiness::Ready(solution) => {
                    faults.add_wrong(solution, due_points.get(at).copied());
                    continue;
                }
                Readiness::DoesNotCompile(error) => {
                    error!(Build, "{} {error}", printable(&name)).with_hint(error.hint)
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

    /// Generators can do without one.
    pub(super) fn shape(&self) -> Result<Option<KnownShape>> {
        match self.task.generators {
            Some(_) => self.task.shape(Learning::DEFAULT, self.events),
            None => self.task.needed_shape(Learning::DEFAULT, self.events).map(Some),
        }
    }

    /// Adds new cases for each part to the pool. Of those for the last, `plain` are ordinary ones.
    pub(super) fn make_cases(
        &self,
        pool: &mut Pool,
        known: Option<&KnownShape>,
        plan: &Plan,
        plain: u64,
    ) -> Result<()> {
        let Self { task, events, .. } = self;
        match (&task.generators, &known) {
            (Some(generators), _) => task.try_helpers(generators)?,
            (_, Some(known)) => task.try_helpers(&Extremes::new(known.shape.clone(), task.spec.seed))?,
            (None, None) => {}
        }
        let sample = known.and_then(KnownShape::sample);
        pool.largest_example = sample.map(|sample| sample.largest_bytes);
        let stage = events.begin(Stage::MakingCases, None);
        let mut making =
            Making { pool, task, deadline: &self.deadline, progress: &|made| stage.advance(made) };
        making.add_generated(plain)?;
        for (later_parts, part) in (0..plan.parts.len()).rev().zip(&plan.parts) {
            if let Some(shape) = &part.shape {
                making.add_shaped(shape, if later_parts == 0 { plain } else { 0 })?;
            }
        }
        drop(stage);
        pool.mark_expensive_cases();

        self.patient_task.unanswered()?;
        if pool.candidates.is_empty() {
            events.notice(Notice::NoInputIsUsable);
            return Err(pool
                .first_skip
                .take()
                .unwrap_or_else(|| error!(Input, "no input keeps all the rules of the shape")));
        }
        for candidate in
            pool.candidates.iter().filter(|candidate| candidate.origin == Origin::Plain).take(FLAKINESS_CASES)
        {
            task.refuse_flaky_reference(&task.load(&candidate.entry)?, 1)?;
        }
        match &known {
            Some(known) => known.warn_of_few_examples(*events),
            None => events.notice(Notice::NoShapeForExtremes),
        }
        Ok(())
    }

    /// Sets up to so many mutants, and the wrong solutions, against the pool.
    pub(super) fn matrix(
        &self,
        mutants: u64,
        wrong: Faults,
        mut pool: Pool,
        tracer: &Tracer<'_>,
    ) -> Result<Matrix<'_>> {
        let mut faults = self.mutants(mutants as usize, &mut pool, tracer)?;
        faults.all.extend(wrong.all);
        if faults.all.is_empty() {
            self.events.notice(Notice::NothingToCatch);
        }
        let _timing = self.events.begin(Stage::TimingReference, None);
        let mut matrix = Matrix::new(&self.task, faults, pool, &self.deadline);
        let failed = matrix.time_original()?;
        if let Some(first) = failed.first() {
            self.events.notice(Notice::ReferenceFailsCases { count: failed.len(), first: first.clone() });
        }
        Ok(matrix)
    }

    /// Runs the faults on the pool, and then seeks more cases for those that it lets off.
    pub(super) fn search(&self, matrix: &mut Matrix<'_>, plan: &mut Plan, tracer: &Tracer<'_>) -> Result<()> {
        plan.take_in(&self.task, matrix)?;
        let stage = self.events.begin(Stage::SeekingCases, Some(matrix.faults.all.len() as u64));
        let groups: Vec<Vec<usize>> = plan.parts.iter().map(|part| part.allowed.clone()).collect();
        matrix.search(&groups, &|done| stage.advance(done))?;
        drop(stage);

        let stage = self.events.begin(Stage::Stressing, None);
        // The later subtasks are the wider, and the likelier to hold a failure.
        for part in (0..plan.parts.len()).rev() {
            let Some(shape) = plan.parts[part].shape.clone() else { continue };
            let let_off = |matrix: &Matrix<'_>, plan: &Plan| -> Vec<usize> {
                let passes = |fault| matrix.failures(fault, &plan.parts[part].allowed).is_empty();
                (0..matrix.faults.all.len())
                    .filter(|&fault| passes(fault) && plan.lets_off(matrix, fault))
                    .collect()
            };
            let hunted = let_off(matrix, plan);
            let has_mutants = hunted.iter().any(|&fault| matrix.faults.all[fault].is_mutant());
            matrix
                .hunt(&hunted, &shape, Some(tracer).filter(|_| has_mutants), &|tried| stage.advance(tried))?;
            plan.take_in(&self.task, matrix)?;
            for fault in let_off(matrix, plan) {
                let wrong = &matrix.faults.all[fault];
                if !wrong.is_mutant()
                    && let Some(case) = matrix.slowest_for(&wrong.solution, &shape)?
                {
                    let index = matrix.pool.add_case(CaseKind::Slowest, case, Origin::Slowest);
                    matrix.try_case(index, &[fault])?;
                }
            }
            plan.take_in(&self.task, matrix)?;
        }
        Ok(())
    }

    /// Adds the reference's slowest case to the pool, if inputs are large enough for time to matter.
    pub(super) fn add_slowest(
        &self,
        matrix: &mut Matrix<'_>,
        plan: &mut Plan,
        known: Option<&KnownShape>,
    ) -> Result<()> {
        let _searching = self.events.begin(Stage::TimingReference, None);
        // A learned shape's greatest sizes are guesses.
        let has_true_sizes = known.is_some_and(|known| known.sample().is_none());
        let is_large = matrix.pool.candidates.iter().any(|candidate| candidate.is_large);
        if let Some(shape) =
            plan.parts.last().and_then(|part| part.shape.as_ref()).filter(|_| has_true_sizes && is_large)
            && let Some(case) = matrix.slowest_for(&self.reference, shape)?
        {
            matrix.pool.add_case(CaseKind::Slowest, case, Origin::Slowest);
        }
        plan.take_in(&self.task, matrix)
    }

    pub(super) fn rate(&self, matrix: &mut Matrix<'_>, groups: &[Vec<usize>]) -> Result<()> {
        let stage = self.events.begin(Stage::Scoring, Some(matrix.faults.all.len() as u64));
        matrix.rate(groups, &|done| stage.advance(done))
    }
}
