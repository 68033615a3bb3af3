//! Imports run one way, as `docs/architecture.md` shows, and only `program/sys` knows the system.

use std::fs;
use std::path::{Path, PathBuf};

/// Top first. A module may use only those in later layers.
const LAYERS: &[&[&str]] = &[
    &["cli"],
    &["report"],
    &["experiment"],
    &["coins", "bingo"],
    &["bench"],
    &["mutation"],
    &["search"],
    &["problem"],
    &["shape"],
    &["harness"],
    &["program"],
    &["stats"],
    &["io"],
];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each source file in a folder, with its text.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let files = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let sources = files.filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    sources.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The top modules that a source names after `crate::`, also within braces.
fn modules_used(source: &str) -> Vec<&str> {
    fn first_word(text: &str) -> &str {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let mut modules = Vec::new();
    for path in source.split("crate::").skip(1) {
        if !path.starts_with('{') {
            modules.push(first_word(path));
            continue;
        }
        let mut depth = 0;
        for (at, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => modules.push(first_word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    modules
}

#[test]
fn grouped_imports_are_seen() {
    let source = "use crate::io::text;\nuse crate::{\n    cli::{App, report},\n    bingo};\nf(x, coins)";
    assert_eq!(modules_used(source), ["io", "cli", "bingo"]);
}

#[test]
fn no_module_uses_one_above_or_beside_it() {
    for (depth, layer) in LAYERS.iter().enumerate() {
        let forbidden = LAYERS[..=depth].concat();
        for module in *layer {
            for (path, source) in sources(&source_folder().join(module)) {
                let wrong =
                    modules_used(&source).into_iter().find(|used| used != module && forbidden.contains(used));
                assert_eq!(wrong, None, "{}", path.display());
            }
        }
    }
}

#[test]
fn every_folder_has_a_layer() {
    for entry in
        fs::read_dir(source_folder()).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir())
    {
        assert!(LAYERS.concat().contains(&entry.file_name().to_str().unwrap()), "{entry:?}");
    }
}

#[test]
fn only_sys_knows_the_operating_system() {
    for (path, source) in sources(&source_folder()) {
        let marks = ["std::os::", "libc::", "rustix::", "target_os", "cfg(unix)", "\"/proc", "\"/dev"];
        let mark = marks.iter().find(|mark| source.contains(*mark));
        assert!(
            mark.is_none() || path.starts_with(source_folder().join("program/sys")),
            "{}: {mark:?}",
            path.display()
        );
    }
}
