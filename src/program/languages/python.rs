//! Python.

use std::path::PathBuf;

use super::scan::{Token, TokenKind, occurrences, scan};
use super::script::{cannot_start, interpreted, readable_script};
use super::{Crash, Language, PackageAdapters, Query, SourceFile, Syntax, has_line};
use crate::program::build::{Build, BuildError, Result, find_executable};
use crate::program::sys::{self, path_from_bytes};
use crate::program::{Launcher, Program};

pub(super) const PYTHON: Language = Language {
    name: "Python",
    package_name: "python3",
    extensions: &["py", "py3"],
    tools: sys::PYTHONS,
    query: Some(INSTALLATION),
    build,
    version_for,
    crash,
    error_marks: &["Error:", "Exception"],
    syntax: Some(Syntax::Python),
    for_packages: Some(PackageAdapters {
        validator: |source, _| run_by(EXIT_WITH_42, source),
        checker: |source, _, scoring| run_by(&scoring.set_in(include_str!("kattis_checker.py")), source),
    }),
    ..Language::PLAIN
};

pub(super) const PYTHON_2: Language = Language {
    name: "Python 2",
    package_name: "python2",
    extensions: &["py2"],
    tools: &["python2", "pypy2", "pypy"],
    query: Some(INSTALLATION),
    build,
    ..Language::PLAIN
};

const INSTALLATION: Query =
    Query { arguments: &["-c", "import sys; print('\\n'.join([sys.executable] + sys.path))"], mark: "" };

const SERVER: &str = include_str!("server.py");

const EXIT_WITH_42: &str = "import os, runpy, sys
try:
    runpy.run_path(os.path.join(os.path.dirname(__file__), 'given.py'), run_name='__main__')
except SystemExit as end:
    if end.code:
        raise
sys.exit(42)
";

/// Runs a copy of a script as if it were the original, so that it finds the files beside that.
const AS_ORIGINAL: &str = "import os as _os, sys as _sys; del _sys.argv[0]; \
    _code = compile(open(_sys.argv[0], 'rb').read(), _sys.argv[0], 'exec'); \
    __file__ = _sys.argv[0] = _os.environ['SOLVERLAB_ORIGINAL']; \
    _sys.path[0] = _os.path.dirname(_os.path.realpath(__file__)); exec(_code)";

/// Checks a source's syntax, and then prints the real interpreter, since version managers put a slow shell script in
/// front of it.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    [compile(open(name, 'rb').read(), name, 'exec') for name in sys.argv[1:]]; print(sys.executable)";

fn build(build: &Build<'_>) -> Result<Program> {
    let source = build.source;
    let check = |scripts: &[&PathBuf]| {
        let mut command = build.command();
        command.args(&build.flags).args(["-c", PYTHON_CHECK]).args(scripts);
        build.check(command, scripts.first().unwrap_or(&&source.path))
    };
    let mut script = readable_script(build)?;
    let is_copy = script != source.path;
    // A source may declare its encoding, and Python then reads it more surely than we could.
    if is_copy && !source.is_rewritten && check(&[&source.path]).is_ok() {
        script.clone_from(&source.path);
    }
    let interpreter = match check(&[&script]) {
        Err(BuildError::DoesNotCompile(_)) if check(&[]).is_err() => return Err(cannot_start(build)),
        result => find_executable(&path_from_bytes(result?.trim_ascii())),
    };
    let mut program = interpreted(build, interpreter.unwrap_or_else(|| build.tool.clone()), script);
    let flag_count = build.flags.len();
    if is_copy {
        program.arguments.splice(flag_count..flag_count, ["-c".into(), AS_ORIGINAL.into()]);
    }
    let script_index = program.arguments.len() - 1;
    let launcher = Launcher::new(move |program| {
        let (flags, script_and_rest) = (&program.arguments[..flag_count], &program.arguments[script_index..]);
        Ok([flags, &["-c".into(), SERVER.into()], script_and_rest].concat())
    });
    program.launcher = sys::CAN_FORK.then_some(launcher);
    program.environment.extend([
        ("SOLVERLAB_ORIGINAL", source.path.clone().into()),
        ("PYTHONDONTWRITEBYTECODE", "1".into()),
        // Python looks beside the script by itself, and only after it has loaded its own modules.
        ("PYTHONPATH", build.search_path(source.path.is_symlink().then(|| source.folder()), "PYTHONPATH")),
        // A traceback is read for its exception, which colours would hide.
        ("PYTHON_COLORS", "0".into()),
        // A judge's text is UTF-8, whatever this machine's is.
        ("PYTHONUTF8", "1".into()),
        ("PYTHONIOENCODING", "utf-8:surrogateescape".into()),
    ]);
    Ok(program)
}

fn crash(stderr: &str) -> Option<Crash> {
    if !has_line(stderr, "Traceback (most recent call last):", "") {
        return None;
    }
    let raised = |name: &str| {
        let mut exceptions = stderr.lines().filter_map(|line| line.split(':').next());
        exceptions.any(|exception| exception.ends_with(name) && !exception.contains(' '))
    };
    Some(if raised("MemoryError") {
        Crash::OutOfMemory
    } else if raised("RecursionError") {
        Crash::StackOverflow
    } else if raised("ModuleNotFoundError") {
        Crash::MissingModule
    } else if raised("FileNotFoundError") {
        Crash::MissingFile
    } else {
        Crash::Exception
    })
}

fn run_by(main: &str, source: &str) -> Vec<SourceFile> {
    vec![("main.py".to_owned(), main.to_owned()), ("given.py".to_owned(), source.to_owned())]
}

fn version_for(source: &str, may_be_old: bool) -> Option<&'static Language> {
    let line = source.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
    let is_version_2 = if line.contains("python2") || line.contains("pypy2") {
        true
    } else if line.trim_end().ends_with("pypy") {
        // A bare `pypy` is version 2 on some machines and 3 on others, so the source must tell.
        only_calls(source, "raw_input") || only_calls(source, "xrange") || has_print_statement(source)
    } else {
        may_be_old && only_calls(source, "raw_input")
    };
    is_version_2.then_some(&PYTHON_2)
}

/// Whether `function` is called and not otherwise named, as it would be if the source supplied it.
fn only_calls(source: &str, function: &str) -> bool {
    let tokens = scan(source, Syntax::Python);
    let calls = occurrences(&tokens, &format!("{function} ("));
    calls > 0 && calls == occurrences(&tokens, function)
}

fn has_print_statement(source: &str) -> bool {
    let is_statement = |pair: &[Token<'_>]| {
        pair[0].text == "print" && pair[1].line == pair[0].line && pair[1].kind != TokenKind::Symbol
    };
    scan(source, Syntax::Python).windows(2).any(is_statement)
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
            assert_eq!(
                version_for(source, may_be_old).map_or(PYTHON.name, |version| version.name),
                name,
                "{source}"
            );
        }
    }
}
