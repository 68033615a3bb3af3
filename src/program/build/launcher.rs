//! Turns a program into what starts its warm server.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use super::{Result, cache, tool};
use crate::error::Context;
use crate::program::Program;
use crate::program::warm::{JVM_SERVER, PYTHON_SERVER, Servers};

const JVM_CLASS: &str = "SolverlabServer";

/// A source that names one of these may leave a process behind, or depend on being one.
const PROCESS_WORDS: [&str; 8] =
    ["fork", "popen", "system(", "subprocess", "multiprocessing", "concurrent.futures", "getppid", "spawn"];

/// How a program can be started warm.
#[derive(Clone, Debug)]
pub(in crate::program) enum Launcher {
    /// The server is linked into it.
    Native,
    /// The script is the argument at this place.
    Python(usize),
    /// The three arguments from `place` on, or the two for a jar, say what to run.
    Jvm { place: usize, compiler: PathBuf },
}

pub(super) fn keeps_to_one_process(source: &str) -> bool {
    !PROCESS_WORDS.iter().any(|word| source.contains(word))
}

impl Program {
    /// Lets its runs start warm from now on, if it is of a kind that can.
    pub(crate) fn warm_up(&mut self) {
        // Without a server it is only slower.
        if let Some(Ok(arguments)) = self.launcher.as_ref().map(|launcher| self.server_arguments(launcher)) {
            self.servers = Some(Arc::new(Servers::new(Self { arguments, ..self.clone() })));
        }
    }

    fn server_arguments(&self, launcher: &Launcher) -> Result<Vec<OsString>> {
        let mut arguments = self.arguments.clone();
        match launcher {
            Launcher::Native => {}
            Launcher::Python(place) => {
                drop(arguments.splice(place..place, ["-c".into(), PYTHON_SERVER.into()]))
            }
            Launcher::Jvm { place, compiler } => {
                let server = cache::entry(&format!("{compiler:?} {JVM_SERVER}"), |folder| {
                    let source = folder.join(JVM_CLASS).with_extension("java");
                    fs::write(&source, JVM_SERVER).cannot("write", &source)?;
                    let mut command = Command::new(compiler);
                    command.arg(source);
                    tool::run(command, Duration::from_secs(60)).map(drop)
                })?;
                if arguments[*place] == "-jar" {
                    arguments.insert(place + 2, OsString::new());
                }
                arguments.splice(place..=place, ["-cp".into(), server.into(), JVM_CLASS.into()]);
            }
        }
        Ok(arguments)
    }
}
