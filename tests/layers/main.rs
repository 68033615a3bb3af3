//! Imports run one way, as `docs/architecture.md` shows, and only `program/sys` knows the system.

mod imports;

use std::collections::{BTreeMap, BTreeSet};

use imports::{Crate, Module, module};

/// Top first. A module may use only those after it.
const LAYERS: [&str; 15] = [
    "main",
    "fuzzing",
    "cli",
    "api",
    "games",
    "workflow",
    "runs",
    "bench",
    "mutation",
    "search",
    "problem",
    "statement",
    "shape",
    "program",
    "base",
];

const GAMES: [&str; 2] = ["coins", "bingo"];

const SYSTEM_MARKS: [&str; 11] = [
    "std::os::",
    "libc::",
    "rustix::",
    "windows_sys",
    "target_os",
    "target_family",
    "(unix)",
    "(windows)",
    "\"/proc",
    "\"/dev",
    ".exe\"",
];

fn layer_of(module: &Module) -> usize {
    let layer = LAYERS.iter().position(|layer| *layer == module[0]);
    layer.unwrap_or_else(|| panic!("{} has no layer", module[0]))
}

fn game_of(module: &Module) -> Option<&str> {
    module.get(1).map(String::as_str).filter(|name| module[0] == "games" && GAMES.contains(name))
}

/// Each import that runs up the layers, or from one game to the other.
fn wrong_imports(code: &Crate) -> Vec<String> {
    let mut wrong = Vec::new();
    for user in code.sources.keys().filter(|user| !user.is_empty()) {
        for used in code.used_by(user).iter().filter(|used| !used.is_empty()) {
            let crosses_games = game_of(user).zip(game_of(used)).is_some_and(|(own, other)| own != other);
            if layer_of(used) < layer_of(user) || crosses_games {
                wrong.push(format!("{} uses {}", user.join("::"), used.join("::")));
            }
        }
    }
    wrong
}

/// The files that come back to themselves through their imports. A folder's `mod.rs` and the files in that
/// folder are parts of one module, and may use each other.
fn files_in_circles(code: &Crate) -> Vec<String> {
    let mut imports = BTreeMap::new();
    for user in code.sources.keys() {
        let mut used = code.used_by(user);
        used.retain(|used| !user.starts_with(used) && !used.starts_with(user));
        imports.insert(user, used);
    }
    let comes_back = |start: &Module| {
        let mut seen = BTreeSet::new();
        let mut waiting = vec![start];
        while let Some(file) = waiting.pop() {
            waiting.extend(imports[file].iter().filter(|&used| seen.insert(used)));
        }
        seen.contains(start)
    };
    code.sources.keys().filter(|file| comes_back(file)).map(|file| file.join("::")).collect()
}

fn files_that_know_the_system(code: &Crate) -> Vec<String> {
    let outside_sys = code.sources.iter().filter(|(file, _)| !file.starts_with(&module("program::sys")));
    let marked = outside_sys.filter(|(_, source)| SYSTEM_MARKS.iter().any(|mark| source.contains(mark)));
    marked.map(|(file, _)| file.join("::")).collect()
}

fn files_below_games_that_name_one(code: &Crate) -> Vec<String> {
    let below = code
        .sources
        .iter()
        .filter(|(file, _)| !file.is_empty() && layer_of(file) > layer_of(&module("games")));
    let naming = below.filter(|(_, source)| GAMES.iter().any(|game| source.to_lowercase().contains(game)));
    naming.map(|(file, _)| file.join("::")).collect()
}

#[test]
fn nothing_below_the_games_names_one() {
    assert_eq!(files_below_games_that_name_one(&Crate::ours()), [""; 0]);
}

#[test]
fn no_module_uses_one_above_or_beside_it() {
    assert_eq!(wrong_imports(&Crate::ours()), [""; 0]);
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    assert_eq!(files_in_circles(&Crate::ours()), [""; 0]);
}

#[test]
fn only_sys_knows_the_operating_system() {
    assert_eq!(files_that_know_the_system(&Crate::ours()), [""; 0]);
}

#[test]
fn each_kind_of_fault_is_seen() {
    let files = [
        ("", ""),
        ("games", ""),
        ("games::bingo", "use crate::{\n    shape::Rule, games::coins::{self, Board}};"),
        ("games::coins", "#[cfg(windows)] fn start() {}"),
        ("shape", "pub use rule::Rule;"),
        ("shape::form", "use super::Rule;"),
        ("shape::input", "fn read() { super::form::read(); crate::games::bingo::play() }"),
        ("shape::rule", "use crate::shape::input::Atom; // use crate::games;"),
    ];
    let code =
        Crate::new(files.into_iter().map(|(path, source)| (module(path), source.to_owned())).collect());
    assert_eq!(wrong_imports(&code), ["games::bingo uses games::coins", "shape::input uses games::bingo"]);
    assert_eq!(files_in_circles(&code), ["games::bingo", "shape::form", "shape::input", "shape::rule"]);
    assert_eq!(files_that_know_the_system(&code), ["games::coins"]);
    assert_eq!(files_below_games_that_name_one(&code), ["shape::input"]);
}
