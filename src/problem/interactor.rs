//! Problems in which a solution talks to the jury's program.

use std::fs;

use super::case::Case;
use super::checker::{CaseFiles, Convention, Finding};
use super::helper::{Helper, described};
use super::task::Reference;
use crate::error::{Context, Result};
use crate::program::{Exit, Run, RunSpec, Runner, Startup};

#[derive(Clone, Debug)]
pub(crate) struct Interactor {
    pub(crate) helper: Helper,
    pub(crate) convention: Convention,
}

impl Interactor {
    /// Runs a solution in dialogue. The run's `stdout` is what the interactor wrote for a checker.
    pub(super) fn converse(
        &self,
        solution: RunSpec<'_>,
        case: &Case,
        runner: &mut Runner,
    ) -> Result<(Run, Finding)> {
        let files = CaseFiles::write(case, runner)?;
        let arguments = files.arguments(self.convention, case);
        // It works as long as the solution talks, so it must not be the first to run out of time.
        let limits = self.helper.limits.for_helpers();
        let peer = RunSpec { arguments: &arguments, ..RunSpec::new(&self.helper.program, b"", limits) };
        let mut run = runner.run(solution.with_peer(&peer, self.convention.accepting_code()))?;
        let dialogue = run.dialogue.as_ref().expect("a run with a peer has a dialogue");
        let finding = if dialogue.peer_was_stopped {
            Finding::default()
        } else {
            self.convention.finding(&self.helper, &dialogue.peer, &files, case)?
        };
        run.stdout = fs::read(files.output()).cannot("read", files.output())?;
        Ok((run, finding))
    }

    /// A reference that answers by playing the solution's part.
    pub(crate) fn with_reference(&self, reference: Helper) -> impl Reference + use<> {
        TalkingReference { interactor: self.clone(), reference }
    }
}

struct TalkingReference {
    interactor: Interactor,
    reference: Helper,
}

impl Reference for TalkingReference {
    fn answer(&self, input: &[u8], runner: &mut Runner) -> Result<Vec<u8>> {
        let spec = RunSpec::new(&self.reference.program, b"", self.reference.limits);
        let (run, finding) =
            self.interactor.converse(spec, &Case::new(input.to_vec(), Vec::new()), runner)?;
        match (run.exit, finding.is_right) {
            (Exit::Code(0), true) => Ok(run.stdout),
            (_, true) => Err(self.reference.failure(&run, "", &described(input))),
            (_, false) => {
                Err(self.reference.failure(&run, ", and the interactor rejected it", &described(input)))
            }
        }
    }

    fn startup(&self) -> Startup {
        self.reference.program.startup
    }
}
