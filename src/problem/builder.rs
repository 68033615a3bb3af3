//! Builds the programs of a run, each as its role needs.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rayon::prelude::*;

use super::package::Package;
use super::{Confining, Helper, ProgramSettings, Readiness, Solution, Submission};
use crate::base::error::{Context, Error, Result, error};
use crate::base::events::{Events, Notices};
use crate::base::io::text::{printable, shown};
use crate::base::lock::lock;
use crate::base::notice::{LeftOut, Notice};
use crate::program::guard::Guard;
use crate::program::{
    BuildError, BuildOptions, CompileError, Executor, Limits, Listing, Program, Protocol, Runnable,
    Sanitizers, Starts, programs_in, with_dependencies,
};

const DEFAULT_COMPILE_TIME: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub(crate) struct Builder {
    pub(crate) settings: ProgramSettings,
    /// For a solution.
    pub(crate) limits: Limits,
    /// A package's files for every solution.
    added_files: Option<PathBuf>,
    /// Kattis defines no `ONLINE_JUDGE`, so a package's own solutions must do without.
    is_for_kattis: bool,
    /// The least time that a checker or an interactor gets.
    tool_time: Duration,
    pub(crate) confining: Confining,
    pub(super) guard: Arc<Guard>,
    /// What building has had to say, on whichever thread.
    notices: Arc<Notices>,
    /// Programs that were built ahead, by name and role, until they are asked for.
    ahead: Arc<Mutex<Vec<(String, Role, Built)>>>,
}

type Built = Result<Executor, BuildError>;

/// What a program is to a run, which decides how it is built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The user's own solution, which is built just as they asked.
    UnderTest,
    /// Someone else's solution under test, which may have been written for another compiler.
    Submission,
    /// A trusted solution.
    Reference,
    /// A generator, a validator, a checker or an interactor.
    Tool,
}

impl Builder {
    pub(crate) fn new(
        mut settings: ProgramSettings,
        confining: Confining,
        package: Option<&Package>,
    ) -> Result<Self> {
        for folder in &mut settings.include {
            if !folder.is_dir() {
                return Err(error!(Usage, "--include needs a folder, which {} is not", shown(folder)));
            }
            *folder = std::path::absolute(&folder).cannot("find", &folder)?;
        }
        let default = package.map_or(Limits::DEFAULT, Package::limits);
        let limits = Limits {
            time: settings.time_limit.unwrap_or(default.time),
            memory_kb: settings.memory_limit_kb.unwrap_or(default.memory_kb),
            ..default
        };
        settings.compile_time_limit =
            settings.compile_time_limit.or(package.and_then(|package| package.compile_time));
        Ok(Self {
            settings,
            limits,
            added_files: package.and_then(Package::included),
            is_for_kattis: false,
            tool_time: package.map_or(Duration::ZERO, |package| package.validation_time),
            confining,
            guard: Arc::default(),
            notices: Arc::default(),
            ahead: Arc::default(),
        })
    }

    /// The builder for a package's own solutions.
    pub(crate) fn for_solutions_of(&self, package: &Package) -> Self {
        Self { is_for_kattis: !package.is_for_domjudge(), ..self.clone() }
    }

    /// Hands on what the builds so far have had to say.
    pub(crate) fn report_to(&self, events: &dyn Events) {
        self.notices.all().into_iter().for_each(|notice| events.notice(notice));
    }

    pub(crate) fn options(&self, role: Role) -> BuildOptions {
        let is_tested = matches!(role, Role::UnderTest | Role::Submission);
        BuildOptions {
            compiler: self.settings.compiler.clone().filter(|_| is_tested),
            flags: self.settings.flags.clone().filter(|_| is_tested),
            added_flags: if is_tested { self.settings.added_flags.clone() } else { Vec::new() },
            is_isolated: false,
            confinement: self.confining.confinement().filter(|_| is_tested),
            protocol: match role {
                Role::Tool => Protocol::default(),
                _ => Protocol { allows_streams: !is_tested, ..self.settings.protocol.clone() },
            },
            sanitize: self.settings.sanitize && is_tested,
            defines_online_judge: !self.is_for_kattis,
            include: self.settings.include.clone(),
            added_files: self.added_files.clone().filter(|_| role != Role::Tool),
            time_limit: self.settings.compile_time_limit.unwrap_or(DEFAULT_COMPILE_TIME),
            allows_other_standards: role != Role::UnderTest,
        }
    }

    /// Someone else's program is confined in any role.
    pub(crate) fn options_for(&self, runnable: &Runnable, role: Role) -> BuildOptions {
        if runnable.is_isolated() { self.confined_options(role) } else { self.options(role) }
    }

    /// For a program that is confined whatever its role, such as a mutant of the reference.
    pub(crate) fn confined_options(&self, role: Role) -> BuildOptions {
        BuildOptions { confinement: self.confining.confinement(), ..self.options(role) }
    }

    /// `None` unless the program is one file.
    pub(crate) fn digest(&self, executor: &Executor) -> Option<String> {
        executor.program()?.digest(&self.settings.include)
    }

    /// A program's own files, and all that they depend on.
    pub(crate) fn sources(&self, program: &Runnable) -> Vec<PathBuf> {
        with_dependencies(program.files(), &self.settings.include)
    }

    /// Whether its programs may ever start warm.
    pub(crate) fn starts(&self) -> Starts {
        if self.settings.is_fresh { Starts::Fresh } else { Starts::Warm }
    }

    /// Builds programs side by side. Each is handed over, or its failure is, when it is asked for.
    pub(super) fn build_ahead(&self, programs: Vec<(&Runnable, Role)>) {
        let in_files = programs.into_par_iter().filter(|(runnable, _)| !runnable.files().is_empty());
        let built =
            in_files.map(|(runnable, role)| (runnable.name.clone(), role, self.try_build(runnable, role)));
        let built: Vec<_> = built.collect();
        lock(&self.ahead).extend(built);
    }

    fn try_build(&self, runnable: &Runnable, role: Role) -> Built {
        let is_it =
            |(name, built_as, _): &mut (String, Role, Built)| *name == runnable.name && *built_as == role;
        if let Some((.., built)) = lock(&self.ahead).extract_if(.., is_it).next() {
            return built;
        }
        self.guard.reads(runnable.files())?;
        let executor = runnable.build(&self.options_for(runnable, role), self.starts())?;
        if let Some(program) = executor.program().filter(|program| !program.borrowed_files.is_empty()) {
            let files = program.borrowed_files.clone();
            self.notices.add(&Notice::NotFromRevision { name: runnable.name.clone(), files });
        }
        Ok(executor)
    }

    /// A program that the run cannot do without.
    pub(crate) fn build(&self, runnable: &Runnable, role: Role) -> Result<Executor> {
        self.try_build(runnable, role).map_err(|error| error.into_error(&runnable.name))
    }

    /// A program that is to be talked to, and not run on inputs.
    pub(crate) fn bot(&self, name: &Path) -> Result<Program> {
        let built = Program::named(name.as_os_str(), &self.options(Role::UnderTest));
        built.map_err(|error| error.into_error(&name.to_string_lossy()))
    }

    /// A generator, a validator, a checker or an interactor.
    pub(super) fn tool(&self, title: &'static str, runnable: &Runnable) -> Result<Helper> {
        self.helper(title, runnable, Role::Tool)
    }

    pub(super) fn reference(&self, runnable: &Runnable) -> Result<Helper> {
        self.helper("reference", runnable, Role::Reference)
    }

    fn helper(&self, title: &'static str, runnable: &Runnable, role: Role) -> Result<Helper> {
        let built = self.try_build(runnable, role);
        let executor = built.map_err(|error| error.into_error(&format!("the {title} {}", runnable.name)))?;
        let mut limits = self.limits.for_helpers();
        if role == Role::Tool {
            limits.time = limits.time.max(self.tool_time);
        }
        Ok(Helper { role: title, executor, limits })
    }

    /// Builds what can be built, and says why for the rest.
    pub(crate) fn submissions(&self, programs: &[Runnable], role: Role) -> Result<Vec<Submission>> {
        let build = |runnable: &Runnable| {
            let readiness = match self.try_build(runnable, role) {
                Ok(executor) => Readiness::Ready(Solution::new(executor)),
                Err(BuildError::DoesNotCompile(error)) => Readiness::DoesNotCompile(error),
                // What someone else sent must not end the run.
                Err(BuildError::Other(error)) if error.is_interrupted() || !runnable.is_isolated() => {
                    return Err(error);
                }
                Err(BuildError::Other(error)) => {
                    Readiness::NotRun(error!(System, "{}: {error}", printable(&runnable.name)))
                }
                Err(error) => Readiness::NotRun(error.into_error(&runnable.name)),
            };
            Ok(Submission { name: runnable.name.clone(), readiness, student: None })
        };
        programs.par_iter().map(build).collect()
    }

    /// The user's own solutions. If there are several, one that cannot be run does not stop the others.
    pub(crate) fn under_test(&self, programs: &[Runnable]) -> Result<Vec<Submission>> {
        let mut submissions = self.submissions(programs, Role::UnderTest)?;
        if let [Submission { readiness: Readiness::NotRun(_), .. }] = &submissions[..]
            && let Readiness::NotRun(error) = submissions.remove(0).readiness
        {
            return Err(error);
        }
        self.refuse_flags_idle_in(&submissions).map(|()| submissions)
    }

    /// As [`refuse_idle_flags`](Self::refuse_idle_flags), which can be told only if all were built.
    pub(crate) fn refuse_flags_idle_in(&self, submissions: &[Submission]) -> Result<()> {
        let solutions =
            submissions.iter().map(Submission::solution).collect::<Option<Vec<_>>>().unwrap_or_default();
        self.refuse_idle_flags(solutions.iter().filter_map(|solution| solution.executor.program()))
    }

    /// The one solution of a run, or else what the compiler said of it.
    pub(crate) fn solution(&self, program: &Runnable) -> Result<Result<Solution, CompileError>> {
        match self.under_test(std::slice::from_ref(program))?.remove(0).readiness {
            Readiness::Ready(solution) => Ok(Ok(solution)),
            Readiness::DoesNotCompile(error) => Ok(Err(error)),
            Readiness::NotRun(error) => Err(error),
        }
    }

    /// A flag that applies to none of the programs under test must not be dropped in silence.
    pub(crate) fn refuse_idle_flags<'a>(
        &self,
        programs: impl IntoIterator<Item = &'a Program>,
    ) -> Result<()> {
        let programs: Vec<&Program> = programs.into_iter().collect();
        if programs.is_empty() {
            return Ok(());
        }
        if self.settings.sanitize && !programs.iter().any(|program| program.sanitizers == Sanitizers::On) {
            return Err(error!(Usage, "--sanitize needs C or C++ source, and there is none under test"));
        }
        let sets_compiler = self.settings.compiler.is_some()
            || self.settings.flags.is_some()
            || !self.settings.added_flags.is_empty();
        if sets_compiler && !programs.iter().any(|program| program.is_from_source) {
            return Err(error!(
                Usage,
                "--compiler, --flags and --add-flags need a source file, and there is none under test"
            ));
        }
        Ok(())
    }
}

/// The programs that were given, with each folder standing for those in it.
pub(crate) fn expand_folders(given: &[Runnable], events: &dyn Events) -> Result<Vec<Runnable>> {
    let mut programs = Vec::new();
    for runnable in given {
        match runnable.path() {
            Some(folder) if folder.is_dir() && !Program::is_a_project(folder) => {
                programs.extend(programs_of(folder, events)?)
            }
            _ => programs.push(runnable.clone()),
        }
    }
    Ok(programs)
}

fn programs_of(folder: &Path, events: &dyn Events) -> Result<Vec<Runnable>> {
    let Listing { programs, left_out, barren } = programs_in(folder)?;
    if programs.is_empty() || Package::is_at(folder) {
        return Err(holds_no_programs(folder));
    }
    events.left_out(&left_out, LeftOut::HasNoMain);
    events.left_out(&barren, LeftOut::HoldsNoProgram);
    Ok(programs.into_iter().map(Runnable::program).collect())
}

pub(super) fn holds_no_programs(path: &Path) -> Error {
    error!(Usage, "{} is not a folder of programs; give cases or a package with --suite", shown(path))
}
