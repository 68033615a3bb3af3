//! Warm starts: a runtime is started once, as a *server*, and gives each run an untouched copy of the program.
//!
//! A server finds three files named in its environment. It answers a first line with `ready`. Each further line holds a
//! run's arguments, each ended by a tab, and is answered with the run's wait status, peak KB and CPU microseconds.
//! Any other answer means that the program needs fresh processes.

mod server;

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::{BuildError, Exit, Precision, Program, Run, RunSpec};
use crate::base::error::Result;
use crate::base::lock::lock;
use server::Server;

/// These runs are made in a fresh process too, and after them one in `CHECK_INTERVAL`.
const FIRST_CHECKS: [u64; 3] = [1, 8, 64];
const CHECK_INTERVAL: u64 = 1024;

type ServerArguments = dyn Fn(&Program) -> Result<Vec<OsString>, BuildError> + Send + Sync;

/// The servers that are waiting for a run.
type IdleServers = Arc<Mutex<Vec<Server>>>;

/// How a program's servers are had.
#[derive(Clone)]
pub(super) struct Launcher {
    /// Gives the arguments with which the program's executable starts one.
    arguments: Arc<ServerArguments>,
    shared: Option<IdleServers>,
}

impl Launcher {
    pub(super) fn new(
        arguments: impl Fn(&Program) -> Result<Vec<OsString>, BuildError> + Send + Sync + 'static,
    ) -> Self {
        Self { arguments: Arc::new(arguments), shared: None }
    }

    /// For programs that differ only in the arguments of their runs, and so can use one another's servers.
    pub(super) fn with_shared_servers(self) -> Self {
        Self { shared: Some(IdleServers::default()), ..self }
    }
}

impl std::fmt::Debug for Launcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Launcher")
    }
}

/// The servers of one program, which its workers share.
#[derive(Debug, Default)]
pub(super) struct Servers {
    /// What starts one. It is made when first needed, as that may take a compiler.
    starter: OnceLock<Option<Program>>,
    idle: IdleServers,
    runs: AtomicU64,
    skips_checks: AtomicBool,
    is_distrusted: AtomicBool,
}

impl Servers {
    pub(super) fn of(launcher: &Launcher) -> Self {
        Self { idle: launcher.shared.clone().unwrap_or_default(), ..Self::default() }
    }

    /// Makes the run warm where that is sound, and otherwise, or as a check, through `fresh`.
    pub(super) fn run(
        &self,
        program: &Program,
        spec: RunSpec<'_>,
        fresh: impl FnOnce() -> Result<Run>,
    ) -> Result<Run> {
        let Some(warm) = self.try_warm(program, spec)? else { return fresh() };
        let number = self.runs.fetch_add(1, Ordering::Relaxed) + 1;
        let is_sampled = FIRST_CHECKS.contains(&number) || number.is_multiple_of(CHECK_INTERVAL);
        // A warm run skips start-up, so one that is near a limit is repeated afresh.
        let is_near_a_limit = 4 * warm.time > spec.limits.time || 2 * warm.memory_kb > spec.limits.memory_kb;
        let is_checked = (is_sampled || is_near_a_limit) && !self.skips_checks.load(Ordering::Relaxed);
        if warm.exit.is_over_a_limit() || !is_checked {
            return Ok(warm);
        }
        let mut run = fresh()?;
        if run.exit != warm.exit || run.exit == Exit::Code(0) && run.stdout != warm.stdout {
            self.distrust();
            run.warm_run = Some(Box::new(warm));
        }
        Ok(run)
    }

    fn try_warm(&self, program: &Program, spec: RunSpec<'_>) -> Result<Option<Run>> {
        let arguments = program.arguments_for(&spec);
        let spec = RunSpec { values: &[], arguments: &arguments, ..spec };
        let is_plain =
            spec.peer.is_none() && !program.needs_files(&spec) && spec.precision == Precision::Quick;
        if !is_plain || spec.is_alone || self.is_distrusted() {
            return Ok(None);
        }
        let (Some(starter), Some(request)) = (self.starter(program), request(spec.arguments)) else {
            return Ok(None);
        };
        let mut server = lock(&self.idle).pop().filter(|server| server.suits(&spec));
        if server.is_none() {
            server = Server::start(starter, &spec)?;
        }
        let run = match &mut server {
            Some(server) => server.run(starter, &spec, &request)?,
            None => None,
        };
        match &run {
            None => self.distrust(),
            Some(run) if run.exit.is_over_a_limit() => {}
            Some(_) => lock(&self.idle).extend(server),
        }
        Ok(run)
    }

    /// `None` if no server can be built, which only makes the program slower.
    fn starter(&self, program: &Program) -> Option<&Program> {
        let make = || {
            let arguments = (program.launcher.as_ref()?.arguments)(program).ok()?;
            Some(Program { arguments, ..program.clone() })
        };
        self.starter.get_or_init(make).as_ref()
    }

    pub(super) fn is_distrusted(&self) -> bool {
        self.is_distrusted.load(Ordering::Relaxed)
    }

    pub(super) fn distrust(&self) {
        self.is_distrusted.store(true, Ordering::Relaxed);
    }

    /// Shared servers stay, as another program may be next.
    pub(super) fn stop_idle(&self) {
        if Arc::strong_count(&self.idle) == 1 {
            lock(&self.idle).clear();
        }
    }

    /// From now on, no run is made afresh as a check.
    pub(super) fn skip_checks(&self) {
        self.skips_checks.store(true, Ordering::Relaxed);
    }
}

/// `None` if a line cannot hold the arguments.
fn request(arguments: &[OsString]) -> Option<String> {
    let mut line = String::new();
    for argument in arguments {
        line += argument.to_str().filter(|text| !text.contains(char::is_control))?;
        line.push('\t');
    }
    (line.len() < 4000).then(|| line + "\n")
}
