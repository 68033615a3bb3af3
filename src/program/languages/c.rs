//! C and C++.

use std::path::{Path, PathBuf};

use super::native::{SANITIZERS, executable_in, executable_name, files_read, link, server_object, version};
use super::precompiled::{self, EVERYTHING};
use super::{Crash, Language, PackageAdapters, Syntax, has_line};
use crate::base::io::plain_file::write_with_folders;
use crate::program::build::{Build, BuildError, Result, Source, find_executable};
use crate::program::{Program, Runtime, Sanitizers, Startup, sys};

pub(super) const C: Language = Language {
    name: "C",
    package_name: "c",
    extensions: &["c"],
    tools: &["gcc", "cc", "clang"],
    default_flags: "-O2 -std=gnu11",
    entry_point: "main (",
    empty_program: "int main() { return 0; }",
    build,
    error_marks: &["Assertion", "Sanitizer:", "runtime error:"],
    syntax: Some(Syntax::C),
    for_packages: Some(PackageAdapters {
        validator: |source, extension| {
            vec![(format!("validate.{extension}"), format!("{source}{EXIT_WITH_42}"))]
        },
        checker: |source, extension, scoring| {
            vec![(format!("check.{extension}"), format!("{source}\n{}", scoring.set_in(AS_KATTIS_CHECKER)))]
        },
    }),
    ..Language::PLAIN
};

pub(super) const CPP: Language = Language {
    name: "C++",
    package_name: "cpp",
    extensions: &["cpp", "cc", "cxx", "c++", "C"],
    tools: &["g++", "c++", "clang++"],
    // C++20, under the name that GCC 8 and 9 know too.
    default_flags: "-O2 -std=gnu++2a",
    other_flags: &["-O2 -std=gnu++2b", "-O2 -std=gnu++17", "-O2 -std=gnu++14"],
    crash,
    error_marks: &["terminate called", "what():"],
    ..C
};

const EXIT_WITH_42: &str = "
#undef int
#include <stdlib.h>
static void exit_with_42(int code, void *unused) { (void)unused; if (code == 0) _Exit(42); }
__attribute__((constructor)) static void as_a_package_needs(void) { on_exit(exit_with_42, 0); }
";

const AS_KATTIS_CHECKER: &str = include_str!("kattis_checker.c");

/// The sanitizers keep shadow memory and freed blocks.
const SANITIZED: Runtime =
    Runtime { overhead_kb: |limits| (512 << 10) + 2 * limits.memory_kb, ..Runtime::PLAIN };

/// Leaks are no fault in a solution. An abort gets a stack trace, which names the line.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:handle_abort=1";

fn crash(stderr: &str) -> Option<Crash> {
    let reports = ["terminate called after throwing", "libc++abi: terminating"];
    reports.iter().any(|start| has_line(stderr, start, "std::bad_alloc")).then_some(Crash::OutOfMemory)
}

fn build(build: &Build<'_>) -> Result<Program> {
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
        command.args(build.options.defines_online_judge.then_some("-DONLINE_JUDGE"));
        command.args(&build.flags).env("TMPDIR", folder);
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
    let has_server = sys::CAN_FORK && build.has_default_flags() && !sanitize;
    // A mutant runs only a few times, so static linking would cost more than it saves.
    let mut link_flags = sys::C_LINK_FLAGS.to_vec();
    link_flags.retain(|&flag| flag != "-static" || !sanitize && build.source.built_in.is_none());
    let version = version(build, "--version").unwrap_or_default();
    let inputs = (&version, sanitize, headers, has_server, build.options.defines_online_judge);
    let folder = build.cached(inputs, |folder| {
        let server_file = has_server.then(|| server_object(build, &build.tool, folder)).flatten();
        let link_with = |header: Option<&Path>| {
            let options = build.options.reading(header.map(Path::to_owned));
            let build =
                &Build { options: &options, tool: build.tool.clone(), flags: build.flags.clone(), ..*build };
            link(build, folder, &link_flags, || {
                let mut command = compiler(folder)?;
                if let Some(header) = header {
                    command.arg("-I").arg(header).args(quick_linker());
                }
                command.args(&server_file).arg("-lm").arg("-o").arg(folder.join(executable_name()));
                Ok(command)
            })
        };
        // A header for each standard that is merely tried would cost more than it saves.
        let is_fallback =
            CPP.other_flags.iter().any(|flags| flags.split(' ').eq(build.flags.iter().copied()));
        let Some(header) = (!is_fallback).then(|| precompiled::folder(build, &version)).flatten() else {
            return link_with(None);
        };
        match link_with(Some(&header)) {
            // What the user is told comes from an ordinary build.
            Err(BuildError::DoesNotCompile(error))
                if !error.was_stopped && build.source.built_in.is_none() =>
            {
                link_with(None)
            }
            built => built,
        }
    })?;
    let mut program = executable_in(folder);
    program.sanitizers = if sanitize { Sanitizers::On } else { Sanitizers::Off };
    if sanitize {
        program.environment.push(("ASAN_OPTIONS", SANITIZER_OPTIONS.into()));
        program.runtime = SANITIZED;
        program.startup = Startup::Interpreter;
    }
    Ok(program)
}

/// With a precompiled header, linking would be a third of a build. Gold takes a third as long as the default linker.
fn quick_linker() -> Option<&'static str> {
    (sys::HAS_GNU_TOOLS && cfg!(target_arch = "x86_64") && find_executable("ld.gold".as_ref()).is_some())
        .then_some("-fuse-ld=gold")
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
    !build.has_default_flags()
        || !build.options.include.is_empty()
        || search_paths.iter().any(|name| std::env::var_os(name).is_some())
        || source.text.contains("#embed")
        || !source.text.split("include").skip(1).all(is_standard)
}
