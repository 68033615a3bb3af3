//! The flags for building and limiting other people's programs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use crate::error::{Error, Result, bad_request};
use crate::judge::Helper;
use crate::program::{BuildError, BuildOptions, Built, CompileError, Limits, Program};

const USUAL_TIME: &str = "2s";
const USUAL_MEMORY: &str = "512MB";

#[derive(Args)]
#[command(next_help_heading = "Programs")]
pub(super) struct ProgramFlags {
    /// Time for one run, or for a bot's reply: 2, 0.5s or 500ms
    #[arg(long, value_name = "TIME", default_value = USUAL_TIME, value_parser = duration)]
    time_limit: Duration,
    /// Memory: 512 (in MB), 256MB or 1GB
    #[arg(long, value_name = "SIZE", default_value = USUAL_MEMORY, value_parser = kilobytes)]
    memory_limit: u64,
    /// The compiler or interpreter for a source file, such as clang++ or pypy3
    #[arg(long, value_name = "COMMAND")]
    compiler: Option<PathBuf>,
    /// Its flags, in place of the usual ones, such as "-O0 -std=c++14"
    #[arg(long, allow_hyphen_values = true)]
    flags: Option<String>,
    /// Build C and C++ with address and undefined-behaviour checks; a report is a failure
    #[arg(long)]
    sanitize: bool,
}

/// A positive amount with one of `units`, in the terms of their factors.
fn amount(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let (_, factor) =
        units.iter().find(|(names, _)| names.split('|').any(|name| name == &text[number.len()..]))?;
    Some(number.trim().parse::<f64>().ok()? * factor).filter(|&amount| amount > 0.0)
}

pub(super) fn duration(text: &str) -> Result<Duration> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let seconds = amount(text, &[("|s|sec", 1.0), ("ms", 0.001), ("m|min", 60.0), ("h", 3600.0)])
        .filter(|&seconds| seconds <= YEAR);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| bad_request!("a time is above 0 and at most a year, such as 2, 0.5s, 500ms or 3m"))
}

fn kilobytes(text: &str) -> Result<u64> {
    let megabytes = amount(text, &[("|m|mb|mib", 1.0), ("k|kb|kib", 1.0 / 1024.0), ("g|gb|gib", 1024.0)]);
    let megabytes = megabytes.filter(|megabytes| (1.0..=1_048_576.0).contains(megabytes));
    megabytes
        .map(|megabytes| (megabytes * 1024.0) as u64)
        .ok_or_else(|| bad_request!("memory is from 1 MB to 1024 GB, such as 512, 256MB or 1GB"))
}

impl ProgramFlags {
    pub(super) fn limits(&self) -> Limits {
        Limits::new(self.time_limit, self.memory_limit)
    }

    fn options(&self) -> Result<BuildOptions> {
        let flags = self.flags.as_deref().map(shell_words::split).transpose();
        let flags = flags.map_err(|_| bad_request!("--flags has a quote that is never closed"))?;
        Ok(BuildOptions { compiler: self.compiler.clone(), flags, sanitize: self.sanitize })
    }

    /// A program that the command cannot do without.
    pub(super) fn build(&self, file: &Path) -> Result<Program> {
        Program::from_file(file, &self.options()?).map_err(|error| explained(error, &file.to_string_lossy()))
    }

    /// The files, and then the command if there is one.
    pub(super) fn build_all(&self, files: &[PathBuf], command: &[OsString]) -> Result<Vec<Built>> {
        use rayon::prelude::*;
        let options = self.options()?;
        let mut programs: Vec<_> =
            files.par_iter().map(|file| (file.as_os_str(), Program::from_file(file, &options))).collect();
        if let Some((first, rest)) = command.split_first() {
            programs.push((first, Program::from_command(first, rest, &options)));
        }
        let mut built = Vec::new();
        for (name, program) in programs {
            let name = name.to_string_lossy().into_owned();
            built.push(match program {
                Ok(program) => Ok(program),
                Err(BuildError::DoesNotCompile(message)) => Err(CompileError { name, message }),
                Err(error) => return Err(explained(error, &name)),
            });
        }
        Ok(built)
    }

    /// A generator or a reference. It is trusted, so it is built the usual way.
    pub(super) fn build_helper(&self, role: &'static str, file: &Path) -> Result<Helper> {
        let program = Program::from_file(file, &BuildOptions::default());
        let program = program.map_err(|error| error.into_error(&file.to_string_lossy()))?;
        Ok(Helper { role, program, limits: self.limits().for_helpers() })
    }

    /// These flags as they would be typed, leaving out the defaults.
    pub(super) fn words(&self) -> Vec<String> {
        let time = (duration(USUAL_TIME).ok() != Some(self.time_limit))
            .then(|| format!("--time-limit={}", self.time_limit.as_secs_f64()));
        let memory = (kilobytes(USUAL_MEMORY).ok() != Some(self.memory_limit))
            .then(|| format!("--memory-limit={}", self.memory_limit as f64 / 1024.0));
        let compiler = self.compiler.as_ref().map(|compiler| format!("--compiler={}", compiler.display()));
        let flags = self.flags.as_ref().map(|flags| format!("--flags={flags}"));
        [time, memory, compiler, flags, self.sanitize.then(|| "--sanitize".to_owned())]
            .into_iter()
            .flatten()
            .collect()
    }
}

fn explained(error: BuildError, name: &str) -> Error {
    match error {
        BuildError::MissingTool { .. } => {
            error.into_error(name).with_advice("install it, or name another with --compiler")
        }
        BuildError::CannotSanitize(_) => error.into_error(name).with_advice("leave out --sanitize"),
        other => other.into_error(name),
    }
}
