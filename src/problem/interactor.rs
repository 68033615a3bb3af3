//! Problems in which a solution talks to the jury's program.

use std::fs;

use super::case::Case;
use super::convention::{CaseFiles, Convention, Finding};
use super::helper::Helper;
use super::score::tools_score;
use crate::base::error::{Context, Result, error};
use crate::program::{Executor, Exit, Peer, Run, RunSpec, Runner, Starts, Stderr};

#[derive(Clone, Debug)]
pub(crate) struct Interactor {
    pub(crate) helper: Helper,
    pub(crate) convention: Convention,
    /// Whether a tester's score of zero or less is a true score.
    pub(super) allows_zero: bool,
}

impl Interactor {
    /// Runs a solution in dialogue. The run's `stdout` is what the interactor wrote for a checker.
    pub(super) fn converse(
        &self,
        solver: &Executor,
        spec: RunSpec<'_>,
        case: &Case,
        runner: &mut Runner,
    ) -> Result<(Run, Finding)> {
        if self.convention == Convention::Atcoder {
            return self.hand_over(solver, spec, case, runner);
        }
        let files = CaseFiles::write(case, runner)?;
        let (values, arguments) = files.arguments(self.convention, case);
        // It works as long as the solution talks, so it must not be the first to run out of time.
        let limits = self.helper.limits.for_helpers();
        let own_spec = RunSpec { values: &values, arguments: &arguments, ..RunSpec::new(b"", limits) };
        let program =
            self.helper.executor.program().ok_or_else(|| error!(Usage, "an interactor must be a program"))?;
        let peer = Peer { program, spec: &own_spec, content_code: self.convention.accepting_code() };
        let mut run = solver.run(RunSpec { peer: Some(peer), ..spec }, runner)?;
        let dialogue = run.dialogue.as_ref().expect("a run with a peer has a dialogue");
        let finding = if dialogue.peer_was_stopped {
            Finding::default()
        } else {
            self.convention.finding(&self.helper, &dialogue.peer, &files, case)?
        };
        run.stdout = fs::read(files.output()).cannot("read", files.output())?;
        Ok((run, finding))
    }

    /// Lets the interactor start the solution itself. The limits then hold for both together.
    fn hand_over(
        &self,
        solver: &Executor,
        spec: RunSpec<'_>,
        case: &Case,
        runner: &mut Runner,
    ) -> Result<(Run, Finding)> {
        let (Some(tester), Some(solver)) = (self.helper.executor.program(), solver.program()) else {
            return Err(error!(Usage, "only programs can talk to an interactor"));
        };
        let mut run_with = |stderr| {
            let both = Executor::of_program(solver.started_by(tester, stderr, spec.limits), Starts::Fresh);
            both.run(RunSpec { input: &case.input, ..spec }, runner)
        };
        // What the solver says on stderr must not be taken for the tester's words.
        let mut run = run_with(Stderr::Discarded)?;
        let finding = match tools_score(&run.stderr) {
            Some(score) if self.allows_zero && run.exit == Exit::Code(0) => {
                Finding { is_right: true, ..Finding::of_score(score) }
            }
            Some(score) => Finding::of_score(score),
            None if run.exit == Exit::Code(0) && run.stderr.trim_ascii().is_empty() => {
                return Err(self.helper.failure_on(
                    &case.input,
                    &run,
                    ", and printed no `Score = N` on stderr",
                ));
            }
            // A reason with no score is a rejection.
            None => Finding::default(),
        };
        // Only the solver's own words can explain its crash.
        if !finding.is_right && !run.exit.is_over_a_limit() {
            let again = run_with(Stderr::Shared)?;
            if again.crash().is_some() {
                run.stderr = again.stderr;
            }
        }
        Ok((run, finding))
    }

    /// Has the reference play the solution's part.
    pub(super) fn answer(&self, reference: &Helper, case: &Case, runner: &mut Runner) -> Result<Vec<u8>> {
        let spec = case.setup.run_spec(b"", reference.limits);
        let (run, finding) = self.converse(&reference.executor, spec, case, runner)?;
        match (run.exit, finding.is_right) {
            (Exit::Code(0), true) => Ok(run.stdout),
            (_, true) => Err(reference.failure_on(&case.input, &run, "")),
            (_, false) => Err(reference.failure_on(&case.input, &run, ", and the interactor rejected it")),
        }
    }
}
