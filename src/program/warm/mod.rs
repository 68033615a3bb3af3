//! Warm starts: a runtime is started once, as a *server*, and gives each run an untouched copy of the program.
//!
//! A server finds three files named in its environment. It answers a first line with `ready`. Each further line holds a
//! run's arguments, each ended by a tab, and is answered with the run's wait status, peak KB and CPU microseconds.
//! Any other answer means that the program needs fresh processes.

mod server;

use std::ffi::OsString;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::{Exit, Program, Run, RunSpec};
use crate::error::Result;
use crate::lock::lock;
use server::Server;

pub(super) const PYTHON_SERVER: &str = include_str!("server.py");
pub(super) const NATIVE_SERVER: &str = include_str!("server.c");
pub(super) const JVM_SERVER: &str = include_str!("SolverlabServer.java");

/// These runs are made in a fresh process too, and after them one in `CHECK_INTERVAL`.
const FIRST_CHECKS: [u64; 3] = [1, 8, 64];
const CHECK_INTERVAL: u64 = 1024;

/// The servers of one program, which its workers share.
#[derive(Debug)]
pub(super) struct Servers {
    /// What starts one.
    launcher: Program,
    idle: Mutex<Vec<Server>>,
    runs: AtomicU64,
    is_distrusted: AtomicBool,
}

impl Servers {
    pub(super) fn new(launcher: Program) -> Self {
        Self { launcher, idle: Mutex::default(), runs: 0.into(), is_distrusted: false.into() }
    }

    /// Makes the run warm where that is sound, and otherwise, or as a check, through `fresh`.
    pub(super) fn run(&self, spec: RunSpec<'_>, fresh: impl FnOnce() -> Result<Run>) -> Result<Run> {
        let Some(warm) = self.try_warm(spec)? else { return fresh() };
        let number = self.runs.fetch_add(1, Ordering::Relaxed) + 1;
        let is_sampled = FIRST_CHECKS.contains(&number) || number.is_multiple_of(CHECK_INTERVAL);
        // A warm run skips start-up, so one that is near a limit is repeated afresh.
        let is_near_a_limit = 4 * warm.time > spec.limits.time || 2 * warm.memory_kb > spec.limits.memory_kb;
        if warm.exit.is_over_a_limit() || !is_sampled && !is_near_a_limit {
            return Ok(warm);
        }
        let run = fresh()?;
        if run.exit != warm.exit || run.exit == Exit::Code(0) && run.stdout != warm.stdout {
            self.distrust();
        }
        Ok(run)
    }

    fn try_warm(&self, spec: RunSpec<'_>) -> Result<Option<Run>> {
        let Some(request) = request(spec.arguments).filter(|_| !self.is_distrusted()) else {
            return Ok(None);
        };
        let idle = lock(&self.idle).pop().filter(|server| server.suits(&spec));
        let server = match idle {
            Some(server) => Some(server),
            None => Server::start(&self.launcher, &spec)?,
        };
        let served =
            server.map(|mut server| server.run(&self.launcher, &spec, &request).map(|run| (run, server)));
        let Some((Some(run), server)) = served.transpose()? else {
            self.distrust();
            return Ok(None);
        };
        if !run.exit.is_over_a_limit() {
            lock(&self.idle).push(server);
        }
        Ok(Some(run))
    }

    pub(super) fn is_distrusted(&self) -> bool {
        self.is_distrusted.load(Ordering::Relaxed)
    }

    pub(super) fn rest(&self) {
        lock(&self.idle).clear();
    }

    pub(super) fn vouch(&self) {
        self.runs.fetch_max(FIRST_CHECKS[2], Ordering::Relaxed);
    }

    pub(super) fn distrust(&self) {
        self.is_distrusted.store(true, Ordering::Relaxed);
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
