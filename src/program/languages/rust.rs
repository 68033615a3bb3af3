//! Rust.

use std::path::Path;

use super::native::{
    SERVER_OBJECT, executable_in, executable_name, files_read, link, server_object, version,
};
use super::{Crash, Language, Query, has_line};
use crate::program::build::{Build, Result, Source};
use crate::program::{Program, sys};

pub(in crate::program) const RUST: Language = Language {
    name: "Rust",
    package_name: "rust",
    extensions: &["rs"],
    tools: &["rustc"],
    query: Some(Query { arguments: &["--print", "sysroot"], mark: "" }),
    default_flags: "-O --edition=2021",
    other_flags: &["-O --edition=2024", "-O --edition=2015"],
    entry_point: "fn main (",
    empty_program: "fn main() {}",
    build,
    crash: |stderr| has_line(stderr, "memory allocation of ", " bytes failed").then_some(Crash::OutOfMemory),
    error_marks: &["panicked at"],
    ..Language::PLAIN
};

fn build(build: &Build<'_>) -> Result<Program> {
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
    let stands_alone = build.has_default_flags() && !text.contains("mod ") && !text.contains("include");
    let modules = if stands_alone { Vec::new() } else { files_read(build, compiler, "--emit=dep-info=-")? };
    let has_server = sys::HAS_GNU_TOOLS && build.has_default_flags();
    let folder = build.cached((version(build, "--version"), modules, has_server), |folder| {
        // rustc links through `cc`, so that is there to build the server.
        let server = has_server.then(|| server_object(build, "cc".as_ref(), folder)).flatten();
        link(build, folder, sys::RUST_LINK_FLAGS, || {
            let mut command = compiler(folder)?;
            if server.is_some() {
                // As a library it comes before libc, which it needs.
                command.arg("-L").arg(folder).arg(format!("-ldylib:+verbatim={SERVER_OBJECT}"));
            }
            command.arg("-o").arg(folder.join(executable_name()));
            Ok(command)
        })
    })?;
    Ok(executable_in(folder))
}
