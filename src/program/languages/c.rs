//! Languages that compile to an executable.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::Launcher;
use super::source::{Build, Source};
use super::tool::{files_named, is_over_a_limit};
use super::{BuildError, Result, cache};
use crate::error::Context;
use crate::io::fingerprint::fingerprint_of_file;
use crate::io::plain_file::write_with_folders;
use crate::program::sys;
use crate::program::warm::NATIVE_SERVER;
use crate::program::{Program, Runtime, Startup};

pub(super) const EVERYTHING: &str = "bits/stdc++.h";

const SANITIZERS: [&str; 4] =
    ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"];

/// Leaks are no fault in a solution. An abort gets a stack trace, which names the line.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:handle_abort=1";

/// C and C++.
pub(super) fn c(build: &Build<'_>) -> Result<Program> {
    let sanitize = build.options.sanitize;
    let compiler = |folder: &Path| {
        let mut command = build.command();
        for (number, source) in build.sources().enumerate() {
            command.arg(c_source(source, &folder.join(number.to_string()))?);
        }
        command.arg("-iquote").arg(build.source.folder()).arg("-idirafter").arg(build.source.folder());
        if build.sources().any(|source| source.text.contains(EVERYTHING)) {
            command.arg("-idirafter").arg(stand_in_header(folder)?);
        }
        for include in &build.options.include {
            command.arg("-I").arg(include);
        }
        command.arg("-DONLINE_JUDGE").args(&build.flags).env("TMPDIR", folder);
        if sanitize {
            command.args(SANITIZERS);
        }
        Ok(command)
    };
    let headers = if build.source.built_in.is_none()
        && build.sources().any(|source| may_include_files(build, source))
    {
        files_read(build, compiler, "-M")?
    } else {
        Vec::new()
    };
    // Other flags may not suit the server, and a sanitizer does not bear a fork before `main`.
    let server = (sys::CAN_FORK && build.has_usual_flags && !sanitize).then_some(NATIVE_SERVER);
    // A mutant runs only a few times, so static linking would cost more than it saves.
    let mut link_flags = sys::C_LINK_FLAGS.to_vec();
    link_flags.retain(|&flag| flag != "-static" || !sanitize && build.source.built_in.is_none());
    let folder = build.cached((version(build, "--version"), sanitize, headers, server), |folder| {
        let server_file = server
            .map(|text| fs::write(folder.join("server.c"), text).map(|()| folder.join("server.c")))
            .transpose()
            .cannot("write", folder)?;
        link(build, &link_flags, || {
            let mut command = compiler(folder)?;
            command.args(&server_file).arg("-lm").arg("-o").arg(folder.join(executable_name()));
            Ok(command)
        })
    })?;
    let mut program = executable_in(folder);
    program.can_be_sanitized = !sanitize;
    program.launcher = server.map(|_| Launcher::Native);
    if sanitize {
        program.environment.push(("ASAN_OPTIONS", SANITIZER_OPTIONS.into()));
        (program.runtime, program.startup) = (Runtime::Sanitizers, Startup::Interpreter);
    }
    Ok(program)
}

/// A folder with GCC's header of all headers, for compilers that lack it, as on macOS.
fn stand_in_header(folder: &Path) -> Result<PathBuf> {
    const HEADERS: &str = "algorithm array bit bitset cassert cctype cfloat charconv chrono cinttypes climits cmath compare complex concepts \
        cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque forward_list fstream functional iomanip iostream iterator \
        limits list map memory numbers numeric optional queue random ranges regex set span sstream stack stdexcept string \
        string_view thread tuple type_traits unordered_map unordered_set utility valarray variant vector";
    let text: String = HEADERS
        .split(' ')
        .map(|name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n"))
        .collect();
    let root = folder.join("headers");
    write_with_folders(&root.join(EVERYTHING), text)?;
    Ok(root)
}

fn executable_name() -> String {
    format!("program{}", std::env::consts::EXE_SUFFIX)
}

/// The source itself, or a UTF-8 copy in `folder` that goes by the same name in messages.
fn c_source(source: &Source, folder: &Path) -> Result<PathBuf> {
    if source.is_saved_cleanly {
        return Ok(source.path.clone());
    }
    let copy = folder.join(source.path.file_name().unwrap_or_default());
    write_with_folders(&copy, format!("#line 1 {:?}\n{}", source.path.to_string_lossy(), source.text))?;
    Ok(copy)
}

/// False only if it reads nothing of the user's. Asking takes a tenth of a second, and most solutions stand alone.
fn may_include_files(build: &Build<'_>, source: &Source) -> bool {
    let is_standard = |rest: &str| {
        let name = rest.trim_start().strip_prefix('<').and_then(|name| name.split('>').next());
        name.is_some_and(|name| !name.starts_with(['/', '.']) && !build.source.folder().join(name).is_file())
    };
    let search_paths = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];
    !build.has_usual_flags
        || !build.options.include.is_empty()
        || search_paths.iter().any(|name| std::env::var_os(name).is_some())
        || source.text.contains("#embed")
        || !source.text.split("include").skip(1).all(is_standard)
}

pub(super) fn rust(build: &Build<'_>) -> Result<Program> {
    let Source { text, path, is_saved_cleanly, .. } = build.source;
    let compiler = |folder: &Path| {
        let mut command = build.command();
        command.arg(if *is_saved_cleanly {
            path.clone()
        } else {
            build.source.copy_to(folder.join(path.file_name().unwrap_or_default()))?
        });
        command.args(["--cfg", "ONLINE_JUDGE", "--crate-name", "program"]).args(&build.flags);
        command.env("ONLINE_JUDGE", "1").env("TMPDIR", folder);
        Ok(command)
    };
    let stands_alone = build.has_usual_flags && !text.contains("mod ") && !text.contains("include");
    let modules = if stands_alone { Vec::new() } else { files_read(build, compiler, "--emit=dep-info=-")? };
    let folder = build.cached((version(build, "--version"), modules), |folder| {
        link(build, sys::RUST_LINK_FLAGS, || {
            let mut command = compiler(folder)?;
            command.arg("-o").arg(folder.join(executable_name()));
            Ok(command)
        })
    })?;
    Ok(executable_in(folder))
}

pub(super) fn go(build: &Build<'_>) -> Result<Program> {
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
        build.run(command).map(drop)
    })?;
    let mut program = executable_in(folder);
    program.environment.push(("ONLINE_JUDGE", "1".into()));
    Ok(program)
}

/// Links with the `wanted` flags if it can, as not every toolchain has them.
fn link(build: &Build<'_>, wanted: &[&str], compiler: impl Fn() -> Result<Command>) -> Result<()> {
    let mut command = compiler()?;
    command.args(wanted);
    // A fault in the source has a line number, and linking otherwise would not mend it.
    let has_line_number = |line: &str| {
        let place = line.split_once(": error").and_then(|(place, _)| place.rsplit_once(':'));
        line.starts_with("error[") || place.is_some_and(|(_, number)| number.parse::<u32>().is_ok())
    };
    match build.run(command) {
        Err(BuildError::DoesNotCompile(error))
            if !wanted.is_empty()
                && !error.message.lines().any(has_line_number)
                && !is_over_a_limit(&error) =>
        {
            build.run(compiler()?).map(drop)
        }
        result => result.map(drop),
    }
}

/// A wrapper such as rustup's stays the same when the compiler behind it changes.
fn version(build: &Build<'_>, flag: &str) -> Option<Vec<u8>> {
    let mut command = build.command();
    command.arg(flag);
    build.run(command).ok()
}

/// The fingerprints of the files that a build reads, as the compiler lists them when given `flag`.
fn files_read(
    build: &Build<'_>,
    compiler: impl Fn(&Path) -> Result<Command>,
    flag: &str,
) -> Result<Vec<String>> {
    let draft = cache::draft()?;
    let mut command = compiler(draft.path())?;
    command.arg(flag);
    match build.run(command) {
        Ok(rules) => Ok(files_named(&rules)
            .iter()
            .filter(|file| file.is_file())
            .filter_map(|file| fingerprint_of_file(file).ok())
            .collect()),
        // With no list, no earlier build can be trusted.
        Err(BuildError::DoesNotCompile(error)) if !is_over_a_limit(&error) => {
            Ok(vec![format!("{:?}", std::time::SystemTime::now())])
        }
        Err(error) => Err(error),
    }
}

fn executable_in(folder: PathBuf) -> Program {
    Program { build: Some(folder.clone()), ..Program::new(folder.join(executable_name())) }
}
