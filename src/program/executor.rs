//! Runs a solver on an input, whether that takes a new process, a warm one or a call.

use std::sync::Arc;

use super::stderr::telling_lines;
use super::warm::Servers;
use super::{Function, Program, Run, RunSpec, Runner, Starts, Startup};
use crate::base::error::{Result, error};
use crate::base::io::text::printable;

/// Something that is ready to run. Its clones share its warm servers.
#[derive(Clone, Debug)]
pub(crate) struct Executor(Backend);

#[derive(Clone, Debug)]
enum Backend {
    /// With servers, if it may start warm.
    Program(Arc<Program>, Option<Arc<Servers>>),
    Function(Function),
}

/// A result that is no failure, or that rests on no warm start.
pub(crate) struct Confirmed<T> {
    pub(crate) result: T,
    pub(crate) overruled: Option<Overruled<T>>,
}

/// A failure that was seen with warm starts, and then not with fresh ones.
pub(crate) struct Overruled<T> {
    pub(crate) failure: T,
    /// Whether warm starts gave it again, and so may be its cause. If not, it simply comes and goes.
    pub(crate) recurs_warm: bool,
}

impl Executor {
    /// `starts` says whether it may ever start warm.
    pub(crate) fn of_program(program: Program, starts: Starts) -> Self {
        let launcher = program.launcher.as_ref().filter(|_| starts == Starts::Warm);
        let servers = launcher.map(|launcher| Arc::new(Servers::of(launcher)));
        Self(Backend::Program(Arc::new(program), servers))
    }

    pub(super) fn of_function(function: Function) -> Self {
        Self(Backend::Function(function))
    }

    pub(crate) fn name(&self) -> &str {
        match &self.0 {
            Backend::Program(program, _) => &program.name,
            Backend::Function(function) => &function.name,
        }
    }

    pub(crate) fn program(&self) -> Option<&Program> {
        let Backend::Program(program, _) = &self.0 else { return None };
        Some(program)
    }

    /// The lines of a run's stderr that tell most of why it failed.
    pub(crate) fn telling_lines(&self, run: &Run) -> Vec<String> {
        telling_lines(&run.stderr, self.program().and_then(|program| program.file.as_deref()))
    }

    pub(crate) fn startup(&self) -> Startup {
        self.program().map_or(Startup::Native, |program| program.startup)
    }

    /// It starts warm only if the runner allows that.
    pub(crate) fn run(&self, spec: RunSpec<'_>, runner: &mut Runner) -> Result<Run> {
        let run = runner.in_turn(spec, |runner| match &self.0 {
            Backend::Program(program, Some(servers)) if runner.starts() == Starts::Warm => {
                servers.run(program, spec, || runner.run_fresh(program, spec))
            }
            Backend::Program(program, _) => runner.run_fresh(program, spec),
            Backend::Function(_) if spec.peer.is_some() => Err(error!(
                Usage,
                "only programs can talk to an interactor, and {} is none",
                printable(self.name())
            )),
            Backend::Function(function) => function.run(spec),
        })?;
        runner.warm_runs += u64::from(run.was_warm || run.warm_run.is_some());
        Ok(run)
    }

    /// Does some work that runs this solver, and perhaps helpers, with warm starts. If that ends in a failure or an
    /// error, it is done again with fresh ones. A solver that fails only when warm starts afresh from then on.
    pub(crate) fn confirmed<T>(
        &self,
        runner: &mut Runner,
        work: impl Fn(&mut Runner) -> Result<T>,
        is_failure: impl Fn(&T) -> bool,
    ) -> Result<Confirmed<T>> {
        let went_wrong = |result: &Result<T>| match result {
            Ok(result) => is_failure(result),
            Err(error) => !error.is_interrupted(),
        };
        let warm_runs_before = runner.warm_runs;
        let first = runner.with_starts(Starts::Warm, &work);
        if !went_wrong(&first) || runner.warm_runs == warm_runs_before {
            return Ok(Confirmed { result: first?, overruled: None });
        }
        let result = runner.with_starts(Starts::Fresh, &work)?;
        if is_failure(&result) {
            return Ok(Confirmed { result, overruled: None });
        }
        // If a check has ended its warm starts, they were seen to differ from fresh ones. That is asked last, since
        // another worker may end them just before this try, which is then a fresh one.
        let recurs_warm = went_wrong(&runner.with_starts(Starts::Warm, &work))
            || self.servers().is_some_and(Servers::is_distrusted);
        if recurs_warm && let Some(servers) = self.servers() {
            servers.distrust();
        }
        Ok(Confirmed { result, overruled: first.ok().map(|failure| Overruled { failure, recurs_warm }) })
    }

    /// Trusts its warm starts as far as those of `original`, of which it is a slightly edited copy.
    pub(crate) fn trust_like(&self, original: &Self) {
        match (self.servers(), original.servers()) {
            (Some(own), Some(original)) if original.is_distrusted() => own.distrust(),
            (Some(own), Some(_)) => own.skip_checks(),
            _ => {}
        }
    }

    /// Frees what its warm starts hold, until it is next run.
    pub(crate) fn release(&self) {
        if let Some(servers) = self.servers() {
            servers.stop_idle();
        }
    }

    fn servers(&self) -> Option<&Servers> {
        let Backend::Program(_, servers) = &self.0 else { return None };
        servers.as_deref()
    }
}
