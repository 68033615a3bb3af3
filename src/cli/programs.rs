//! The flags for building and limiting other people's programs.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::units::{duration, kilobytes};
use crate::base::error::{Result, error};
use crate::problem::{ProgramSettings, SandboxSettings};
use crate::program::sys;

#[derive(Args)]
#[command(next_help_heading = "Programs")]
pub(super) struct ProgramFlags {
    /// CPU time for one run, or time for a bot's reply: 2, 0.5s or 500ms [default: 2s, or a package's]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Memory: 512 (in MB), 256MB or 1GB [default: 512MB, or a package's]
    #[arg(long, value_name = "SIZE", value_parser = kilobytes)]
    memory_limit: Option<u64>,
    /// The compiler or interpreter for a source file, such as clang++ or pypy3
    #[arg(long, value_name = "COMMAND")]
    compiler: Option<PathBuf>,
    /// Its flags, in place of the default ones, such as "-O0 -std=c++14"
    #[arg(long, allow_hyphen_values = true)]
    flags: Option<String>,
    /// More flags, on top of the default ones, such as "-DLOCAL -Wall"
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    add_flags: Option<String>,
    /// Build C and C++ with address and undefined-behaviour checks; a report is a failure
    #[arg(long)]
    sanitize: bool,
    /// A folder of headers or modules for every program, such as the one with testlib.h
    #[arg(short = 'I', long, value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Time for a compiler [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    compile_time_limit: Option<Duration>,
    /// Let the programs under test read and write in this file or folder too
    #[arg(long, value_name = "PATH")]
    allow: Vec<PathBuf>,
    /// Let them do whatever you can
    #[arg(long)]
    no_sandbox: bool,
}

impl ProgramFlags {
    pub(super) fn settings(&self) -> Result<ProgramSettings> {
        let split = |name: &str, flags: &Option<String>| {
            let unclosed = || error!(Usage, "{name} has a quote that is never closed");
            flags.as_deref().map(|flags| sys::split_words(flags).ok_or_else(unclosed)).transpose()
        };
        Ok(ProgramSettings {
            time_limit: self.time_limit,
            memory_limit_kb: self.memory_limit,
            compile_time_limit: self.compile_time_limit,
            include: self.include.clone(),
            compiler: self.compiler.clone(),
            flags: split("--flags", &self.flags)?,
            added_flags: split("--add-flags", &self.add_flags)?.unwrap_or_default(),
            sanitize: self.sanitize,
            ..ProgramSettings::default()
        })
    }

    pub(super) fn sandbox(&self) -> SandboxSettings {
        SandboxSettings { allowed: self.allow.clone(), is_off: self.no_sandbox }
    }

    /// These flags as they would be typed.
    pub(super) fn words(&self) -> Vec<String> {
        let words = [
            self.time_limit.map(|time| format!("--time-limit={}", time.as_secs_f64())),
            self.memory_limit.map(|kilobytes| format!("--memory-limit={}", kilobytes as f64 / 1024.0)),
            self.compiler.as_ref().map(|compiler| format!("--compiler={}", compiler.display())),
            self.flags.as_ref().map(|flags| format!("--flags={flags}")),
            self.add_flags.as_ref().map(|flags| format!("--add-flags={flags}")),
            self.sanitize.then(|| "--sanitize".to_owned()),
            self.no_sandbox.then(|| "--no-sandbox".to_owned()),
            self.compile_time_limit.map(|time| format!("--compile-time-limit={}", time.as_secs_f64())),
        ];
        words
            .into_iter()
            .flatten()
            .chain(self.include.iter().map(|folder| format!("--include={}", folder.display())))
            .chain(self.allow.iter().map(|path| format!("--allow={}", path.display())))
            .collect()
    }
}
