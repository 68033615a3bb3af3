//! The flags for building and limiting other people's programs.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use rayon::prelude::*;

use super::units::{duration, kilobytes};
use crate::error::{Context, Error, Result, bad_request};
use crate::io::text::{printable, shown};
use crate::problem::package::Package;
use crate::problem::{Helper, Readiness, Solution, Submission};
use crate::program::sys;
use crate::program::{BuildError, BuildOptions, Limits, Program};
use crate::report::advice;

const USUAL_COMPILE_TIME: Duration = Duration::from_secs(60);

#[derive(Args)]
#[command(next_help_heading = "Programs")]
pub(super) struct ProgramFlags {
    /// CPU time for one run, or time for a bot's reply: 2, 0.5s or 500ms [default: 2s, or a package's]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub(super) time_limit: Option<Duration>,
    /// Memory: 512 (in MB), 256MB or 1GB [default: 512MB, or a package's]
    #[arg(long, value_name = "SIZE", value_parser = kilobytes)]
    memory_limit: Option<u64>,
    /// The compiler or interpreter for a source file, such as clang++ or pypy3
    #[arg(long, value_name = "COMMAND")]
    compiler: Option<PathBuf>,
    /// Its flags, in place of the usual ones, such as "-O0 -std=c++14"
    #[arg(long, allow_hyphen_values = true)]
    flags: Option<String>,
    /// Build C and C++ with address and undefined-behaviour checks; a report is a failure
    #[arg(long)]
    sanitize: bool,
    /// A folder of headers or modules for every program, such as the one with testlib.h
    #[arg(short = 'I', long, value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Time for a compiler [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    compile_time_limit: Option<Duration>,
}

/// How a program under test was given.
pub(super) enum Named<'a> {
    /// A file, a folder, or a quoted program with arguments; and its name in tables.
    Program { given: &'a OsStr, name: String },
    /// The words after `--`.
    Command(&'a [OsString]),
}

impl<'a> Named<'a> {
    pub(super) fn program(given: &'a (impl AsRef<OsStr> + ?Sized)) -> Self {
        Self::Program { given: given.as_ref(), name: given.as_ref().to_string_lossy().into_owned() }
    }

    fn name(&self) -> String {
        match self {
            Self::Program { name, .. } => name.clone(),
            Self::Command(words) => words.join(OsStr::new(" ")).to_string_lossy().into_owned(),
        }
    }

    /// The user's files that it names.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        match self {
            Self::Program { given, .. } => Program::files_named(given),
            Self::Command(words) => words.iter().map(PathBuf::from).collect(),
        }
    }

    fn build(&self, options: &BuildOptions) -> Result<Program, BuildError> {
        let mut program = match self {
            Self::Program { given, .. } => Program::named(given, options)?,
            Self::Command(words) => Program::from_command(words, options)?,
        };
        program.name = self.name();
        Ok(program)
    }
}

impl ProgramFlags {
    pub(super) const USUAL_LIMITS: Limits = Limits::new(Duration::from_secs(2), 512 << 10);

    pub(super) fn limits(&self) -> Limits {
        self.limits_in(None)
    }

    /// Those that were given, or else the package's, or else the usual ones.
    pub(super) fn limits_in(&self, package: Option<&Package>) -> Limits {
        let usual = Self::USUAL_LIMITS;
        let limits =
            package.map_or(usual, |package| package.limits(package.time_limit.unwrap_or(usual.time)));
        Limits {
            time: self.time_limit.unwrap_or(limits.time),
            memory_kb: self.memory_limit.unwrap_or(limits.memory_kb),
            ..limits
        }
    }

    /// For a trusted program, which is built the usual way.
    pub(super) fn helper_options(&self) -> Result<BuildOptions> {
        let mut include = Vec::new();
        for folder in &self.include {
            if !folder.is_dir() {
                return Err(bad_request!("--include needs a folder, which {} is not", shown(folder)));
            }
            include.push(std::path::absolute(folder).cannot("find", folder)?);
        }
        let time_limit = self.compile_time_limit.unwrap_or(USUAL_COMPILE_TIME);
        Ok(BuildOptions {
            compiler: None,
            flags: None,
            sanitize: false,
            include,
            added_files: None,
            time_limit,
            allows_older_standards: true,
        })
    }

    /// For a program under test.
    pub(super) fn options(&self) -> Result<BuildOptions> {
        let split = |flags| {
            sys::split_words(flags).ok_or_else(|| bad_request!("--flags has a quote that is never closed"))
        };
        let flags = self.flags.as_deref().map(split).transpose()?;
        Ok(BuildOptions {
            compiler: self.compiler.clone(),
            flags,
            sanitize: self.sanitize,
            allows_older_standards: false,
            ..self.helper_options()?
        })
    }

    /// For a solution under test, which is built with any files that its package includes.
    pub(super) fn solution_options(&self, package: Option<&Package>) -> Result<BuildOptions> {
        Ok(BuildOptions { added_files: package.and_then(Package::included), ..self.options()? })
    }

    /// For a solution under test that may have been written for an older compiler.
    pub(super) fn jury_options(&self, package: Option<&Package>) -> Result<BuildOptions> {
        Ok(BuildOptions { allows_older_standards: true, ..self.solution_options(package)? })
    }

    /// For a trusted solution.
    pub(super) fn reference_options(&self, package: Option<&Package>) -> Result<BuildOptions> {
        Ok(BuildOptions { added_files: package.and_then(Package::included), ..self.helper_options()? })
    }

    /// A program under test that the command cannot do without.
    pub(super) fn build(&self, named: &Named<'_>) -> Result<Program> {
        named.build(&self.options()?).map_err(|error| explained(error, &named.name()))
    }

    /// Programs under test. If there are several, one that cannot be run does not stop the others.
    pub(super) fn build_all(
        &self,
        programs: &[Named<'_>],
        package: Option<&Package>,
    ) -> Result<Vec<Submission>> {
        let submissions = self.build_each(programs, &self.solution_options(package)?)?;
        if let [Submission { readiness: Readiness::NotRun(why), .. }] = &submissions[..] {
            return Err(bad_request!("{why}"));
        }
        if let Some(solutions) = submissions.iter().map(Submission::solution).collect::<Option<Vec<_>>>() {
            self.refuse_idle_flags(&solutions.iter().map(|solution| &solution.program).collect::<Vec<_>>())?;
        }
        Ok(submissions)
    }

    /// Builds what can be built, and says why for the rest.
    pub(super) fn build_each(
        &self,
        programs: &[Named<'_>],
        options: &BuildOptions,
    ) -> Result<Vec<Submission>> {
        let build = |named: &Named<'_>| {
            let name = named.name();
            let readiness = match named.build(options) {
                Ok(program) => Readiness::Ready(Box::new(Solution::new(program))),
                Err(BuildError::DoesNotCompile(error)) => Readiness::DoesNotCompile(error),
                Err(BuildError::Other(error)) => return Err(error),
                Err(error) => Readiness::NotRun(explained(error, &name).to_string()),
            };
            Ok(Submission { name, readiness })
        };
        programs.par_iter().map(build).collect()
    }

    /// A flag that applies to none of the programs must not be dropped in silence.
    pub(super) fn refuse_idle_flags(&self, programs: &[&Program]) -> Result<()> {
        if programs.is_empty() {
            return Ok(());
        }
        if self.sanitize && !programs.iter().any(|program| program.is_sanitized()) {
            return Err(bad_request!("--sanitize needs C or C++ source, and there is none under test"));
        }
        if (self.compiler.is_some() || self.flags.is_some())
            && !programs.iter().any(|program| program.is_from_source)
        {
            return Err(bad_request!(
                "--compiler and --flags need a source file, and there is none under test"
            ));
        }
        Ok(())
    }

    /// A generator, a validator, a checker or an interactor, beside a solution with these limits.
    pub(super) fn build_helper(&self, role: &'static str, given: &OsStr, limits: Limits) -> Result<Helper> {
        helper(role, given, &self.helper_options()?, limits)
    }

    pub(super) fn build_reference(
        &self,
        given: &OsStr,
        package: Option<&Package>,
        limits: Limits,
    ) -> Result<Helper> {
        helper("reference", given, &self.reference_options(package)?, limits)
    }

    /// These flags as they would be typed.
    pub(super) fn words(&self) -> Vec<String> {
        let words = [
            self.time_limit.map(|time| format!("--time-limit={}", time.as_secs_f64())),
            self.memory_limit.map(|kilobytes| format!("--memory-limit={}", kilobytes as f64 / 1024.0)),
            self.compiler.as_ref().map(|compiler| format!("--compiler={}", compiler.display())),
            self.flags.as_ref().map(|flags| format!("--flags={flags}")),
            self.sanitize.then(|| "--sanitize".to_owned()),
            self.compile_time_limit.map(|time| format!("--compile-time-limit={}", time.as_secs_f64())),
        ];
        words
            .into_iter()
            .flatten()
            .chain(self.include.iter().map(|folder| format!("--include={}", folder.display())))
            .collect()
    }
}

fn helper(role: &'static str, given: &OsStr, options: &BuildOptions, limits: Limits) -> Result<Helper> {
    let program = Program::named(given, options);
    let program =
        program.map_err(|error| explained(error, &format!("the {role} {}", given.to_string_lossy())))?;
    Ok(Helper { role, program, limits: limits.for_helpers() })
}

/// The error with the way to go on.
pub(super) fn explained(error: BuildError, name: &str) -> Error {
    let advice = match &error {
        BuildError::MissingTool(_) => "install it, or name another with --compiler",
        BuildError::UnsuitedTool(_) => {
            "--compiler and --flags apply to every source under test, whatever its language"
        }
        BuildError::UnknownLanguage => {
            "for another language, build it and name the executable, or name a command in quotes, such as \"ruby sol.rb\""
        }
        BuildError::DoesNotCompile(error) => {
            return bad_request!("{} {}", printable(name), advice::compile_error_with_hint(error));
        }
        BuildError::Unusable(_) | BuildError::Other(_) => return error.into_error(name),
    };
    error.into_error(name).with_advice(advice)
}
