//! Kotlin.

use super::{Language, jvm};
use crate::program::Program;
use crate::program::build::{Build, Result};
use crate::program::sys::UTF8_LOCALE;

pub(super) const KOTLIN: Language = Language {
    name: "Kotlin",
    package_name: "kotlin",
    extensions: &["kt"],
    tools: &["kotlinc"],
    entry_point: "fun main (",
    empty_program: "fun main(words: Array<String>) {}",
    build,
    crash: jvm::crash,
    ..Language::PLAIN
};

fn build(build: &Build<'_>) -> Result<Program> {
    let folder = build.cached((), |folder| {
        let mut command = build.command();
        for (number, source) in build.sources().enumerate() {
            command.arg(source.copy_to(
                folder.join(number.to_string()).join(source.path.file_name().unwrap_or_default()),
            )?);
        }
        command
            .args(["-J-Djava.io.tmpdir=.", "-include-runtime", "-nowarn", "-d", "program.jar"])
            .args(&build.flags)
            .current_dir(folder)
            .envs([UTF8_LOCALE]);
        build.run_in(&[folder], command).map(drop)
    })?;
    jvm::program(build, &folder, folder.join("program.jar"), None)
}
