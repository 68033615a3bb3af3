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
    tools: crate::program::sys::PYTHONS,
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
        entry_point: "fn main(",
        empty_program: "fn main() {}",
        build: native::rust,
    },
    Language {
        name: "Go",
        extensions: &["go"],
        tools: &["go"],
        usual_flags: "",
        older_flags: &[],
        entry_point: "func main(",
        empty_program: "package main\nfunc main() {}",
        build: native::go,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        tools: &["javac"],
        usual_flags: "",
        older_flags: &[],
        entry_point: "void main(",
        empty_program: "class Main { public static void main(String[] words) {} }",
        build: jvm::java,
    },
    Language {
        name: "Kotlin",
        extensions: &["kt"],
        tools: &["kotlinc"],
        usual_flags: "",
        older_flags: &[],
        entry_point: "fun main(",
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

    /// The version of the language that a source asks for or, if it `may_be_old`, plainly needs.
    pub(super) fn dialect_of(&'static self, source: &str, may_be_old: bool) -> &'static Self {
        let line = source.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
        let is_version_2 = if line.contains("python2") || line.contains("pypy2") {
            true
        } else if line.trim_end().ends_with("pypy") {
            // A bare `pypy` is version 2 on some machines and 3 on others, so the source must tell.
            only_calls(source, "raw_input") || only_calls(source, "xrange") || has_print_statement(source)
        } else {
            may_be_old && only_calls(source, "raw_input")
        };
        if self.name == PYTHON.name && is_version_2 { &PYTHON_2 } else { self }
    }
}

/// Whether `function` is called and not otherwise named, as it would be if the source supplied it.
fn only_calls(source: &str, function: &str) -> bool {
    let call = format!("{function}(");
    source.contains(&call) && !source.replace(&call, "").contains(function)
}

fn has_print_statement(source: &str) -> bool {
    let mut printed = source.lines().filter_map(|line| line.trim_start().strip_prefix("print "));
    printed.any(|rest| !rest.trim_start().starts_with(['(', '=']))
}

/// Such as `.c, .cpp`.
pub(super) fn extensions() -> String {
    LANGUAGES.iter().map(|language| format!(".{}", language.extensions[0])).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python_2_is_told_by_its_first_line_or_by_what_only_it_can_run() {
        for (source, may_be_old, name) in [
            ("#!/usr/bin/env python2\n", false, "Python 2"),
            ("#!/usr/bin/env pypy\nn = raw_input()\n", false, "Python 2"),
            ("#!/usr/bin/env pypy\nprint(sum(xrange(3)))\n", false, "Python 2"),
            ("#!/usr/bin/env pypy\nprint 3\n", false, "Python 2"),
            ("#!/usr/bin/env pypy\nprint (input().split())\n", true, "Python"),
            ("#!/usr/bin/env pypy3\n", true, "Python"),
            ("n = raw_input()\n", true, "Python 2"),
            ("n = raw_input()\n", false, "Python"),
            ("raw_input = input\nn = raw_input()\n", true, "Python"),
        ] {
            assert_eq!(PYTHON.dialect_of(source, may_be_old).name, name, "{source}");
        }
    }
}
