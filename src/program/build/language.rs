//! The languages whose source can be run.

use std::path::Path;

use super::source::Build;
use super::{Result, jvm, native, script};
use crate::program::Program;

pub(super) struct Language {
    pub(super) name: &'static str,
    extensions: &'static [&'static str],
    /// The compilers or interpreters to look for, in order.
    pub(super) tools: &'static [&'static str],
    /// The flags that the user's replace.
    pub(super) usual_flags: &'static str,
    /// For earlier standards, newest first.
    pub(super) older_flags: &'static [&'static str],
    /// What a file with the entry point has, spaces aside. Empty if any file can be run.
    pub(super) entry_point: &'static str,
    /// A source that does nothing.
    pub(super) empty_program: &'static str,
    pub(super) build: fn(&Build<'_>) -> Result<Program>,
}

const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3"],
    tools: &["python3", "python", "pypy3"],
    usual_flags: "",
    older_flags: &[],
    entry_point: "",
    empty_program: "",
    build: script::python,
};

/// Also stands for any Python source whose `#!` line names version 2.
const PYTHON_2: Language =
    Language { name: "Python 2", extensions: &["py2"], tools: &["python2", "pypy2", "pypy"], ..PYTHON };

const LANGUAGES: &[Language] = &[
    Language {
        name: "C",
        extensions: &["c"],
        tools: &["gcc", "cc", "clang"],
        usual_flags: "-O2 -std=gnu11",
        older_flags: &[],
        entry_point: "main(",
        empty_program: "int main() { return 0; }",
        build: native::c,
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        tools: &["g++", "c++", "clang++"],
        // C++20, under the name that GCC 8 and 9 know too.
        usual_flags: "-O2 -std=gnu++2a",
        older_flags: &["-O2 -std=gnu++17", "-O2 -std=gnu++14"],
        entry_point: "main(",
        empty_program: "int main() { return 0; }",
        build: native::c,
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        tools: &["rustc"],
        usual_flags: "-O --edition=2021",
        older_flags: &["-O --edition=2015"],
        entry_point: "fnmain(",
        empty_program: "fn main() {}",
        build: native::rust,
    },
    Language {
        name: "Go",
        extensions: &["go"],
        tools: &["go"],
        usual_flags: "",
        older_flags: &[],
        entry_point: "funcmain(",
        empty_program: "package main\nfunc main() {}",
        build: native::go,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        tools: &["javac"],
        usual_flags: "",
        older_flags: &[],
        entry_point: "voidmain(",
        empty_program: "class Main { public static void main(String[] words) {} }",
        build: jvm::java,
    },
    Language {
        name: "Kotlin",
        extensions: &["kt"],
        tools: &["kotlinc"],
        usual_flags: "",
        older_flags: &[],
        entry_point: "funmain(",
        empty_program: "fun main(words: Array<String>) {}",
        build: jvm::kotlin,
    },
    PYTHON,
    PYTHON_2,
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        tools: &["node", "nodejs"],
        usual_flags: "",
        older_flags: &[],
        entry_point: "",
        empty_program: "",
        build: script::javascript,
    },
];

impl Language {
    pub(super) fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?;
        // Case matters only for `.C`.
        let with =
            |extension: &str| LANGUAGES.iter().find(|language| language.extensions.contains(&extension));
        with(extension).or_else(|| with(&extension.to_ascii_lowercase()))
    }

    /// The version of the language that a source asks for.
    pub(super) fn dialect_of(&'static self, source: &str) -> &'static Self {
        let asks_for_2 =
            source.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2"));
        if self.name == PYTHON.name && asks_for_2 { &PYTHON_2 } else { self }
    }
}

/// Such as `.c, .cpp`.
pub(super) fn extensions() -> String {
    LANGUAGES.iter().map(|language| format!(".{}", language.extensions[0])).collect::<Vec<_>>().join(", ")
}
