//! GCC's header of all headers, precompiled. Reading it is most of the time that a small solution takes to build.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::native::SANITIZERS;
use super::scan::{Syntax, Token, scan_with_directives};
use crate::base::io::plain_file::write_with_folders;
use crate::base::lock::lock;
use crate::program::build::{Build, Result};

pub(super) const EVERYTHING: &str = "bits/stdc++.h";

/// Flags that start so cannot change which headers are found.
const HARMLESS_FLAGS: [&str; 7] = ["-O", "-std=", "-D", "-W", "-g", "-m", "-f"];

/// Programs that are built side by side must not each make the header.
static MAKING: Mutex<()> = Mutex::new(());

/// Whether nothing but comments comes before the header. A macro or a pragma there would change what it means.
pub(super) fn starts_with_everything(source: &str) -> bool {
    scan_with_directives(source, Syntax::C).first().and_then(Token::included) == Some(EVERYTHING)
}

/// A folder in the cache, for `-I`. GCC looks there for `NAME.gch`, and passes over one that does not suit. `None` if
/// the header could make a difference, or cannot be made.
pub(super) fn folder(build: &Build<'_>, version: &[u8]) -> Option<PathBuf> {
    let is_gcc = String::from_utf8_lossy(version).contains("Free Software Foundation");
    let has_plain_flags =
        build.flags.iter().all(|flag| HARMLESS_FLAGS.iter().any(|start| flag.starts_with(start)));
    let search_paths = ["CPATH", "CPLUS_INCLUDE_PATH"].into_iter().filter_map(std::env::var_os);
    let mut folders: Vec<PathBuf> =
        search_paths.flat_map(|paths| Vec::from_iter(std::env::split_paths(&paths))).collect();
    folders.extend_from_slice(&build.options.include);
    folders.push(build.source.folder().to_owned());
    let has_own_header = folders.iter().any(|folder| folder.join(EVERYTHING).exists());
    let suits = is_gcc && has_plain_flags && !has_own_header;
    if !suits || !build.sources().all(|source| starts_with_everything(&source.text)) {
        return None;
    }
    let _making = lock(&MAKING);
    build.shared((EVERYTHING, version, build.options.sanitize), |folder| precompile(build, folder)).ok()
}

fn precompile(build: &Build<'_>, folder: &Path) -> Result<()> {
    let list = folder.join(EVERYTHING).with_file_name("all.hpp");
    write_with_folders(&list, format!("#include <{EVERYTHING}>\n"))?;
    let mut command = build.command();
    command.arg("-DONLINE_JUDGE").args(&build.flags).arg(list).env("TMPDIR", folder);
    command.arg("-o").arg(folder.join(format!("{EVERYTHING}.gch")));
    if build.options.sanitize {
        command.args(SANITIZERS);
    }
    build.run_trusted(command)?;
    // Only a first `#include` is served precompiled. For a second, GCC insists on a header in this same folder.
    Ok(write_with_folders(&folder.join(EVERYTHING), format!("#include_next <{EVERYTHING}>\n"))?)
}

#[cfg(test)]
mod tests {
    use super::starts_with_everything;

    #[test]
    fn only_comments_may_come_first() {
        assert!(starts_with_everything("// a\n/* b\n */ # include<bits/stdc++.h> // c\nint x;"));
        assert!(!starts_with_everything("#define NDEBUG\n#include <bits/stdc++.h>"));
        assert!(!starts_with_everything("/* #include <bits/stdc++.h>"));
    }
}
