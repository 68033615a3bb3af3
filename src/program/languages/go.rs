//! Go.

use super::native::{executable_in, executable_name, version};
use super::{Crash, Language, Query, has_line};
use crate::base::error::Context;
use crate::program::Program;
use crate::program::build::{Build, Result, cache};

pub(super) const GO: Language = Language {
    name: "Go",
    package_name: "go",
    extensions: &["go"],
    tools: &["go"],
    query: Some(Query { arguments: &["env", "GOROOT"], mark: "" }),
    entry_point: "func main (",
    empty_program: "package main\nfunc main() {}",
    build,
    crash,
    error_marks: &["panic: "],
    ..Language::PLAIN
};

fn crash(stderr: &str) -> Option<Crash> {
    if has_line(stderr, "fatal error: ", "out of memory") {
        return Some(Crash::OutOfMemory);
    }
    has_line(stderr, "panic: ", "").then_some(Crash::Exception)
}

fn build(build: &Build<'_>) -> Result<Program> {
    let folder = build.cached(version(build, "version"), |folder| {
        let mut command = build.command();
        command.args(["build", "-o", &executable_name(), "-tags", "ONLINE_JUDGE"]).args(&build.flags);
        for source in build.sources() {
            // Go passes over names such as `_a.go` and `a_test.go`.
            let name = source
                .path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .replace(|c: char| !c.is_alphanumeric(), "");
            command.arg(source.copy_to(folder.join(format!("{name:0>1}.go")))?);
        }
        command.current_dir(folder).env("GO111MODULE", "off").env("CGO_ENABLED", "0").env("GOTMPDIR", folder);
        // A confined compiler cannot reach the user's cache, and without any it would build the library each time.
        let library_cache = cache::root()?.join("go");
        if build.options.narrow_confinement().is_some() {
            std::fs::create_dir_all(&library_cache).cannot("write", &library_cache)?;
            command.env("GOCACHE", &library_cache).env("GOENV", "off");
        }
        build.run_in(&[folder, &library_cache], command).map(drop)
    })?;
    let mut program = executable_in(folder);
    program.environment.push(("ONLINE_JUDGE", "1".into()));
    Ok(program)
}
