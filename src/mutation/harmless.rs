//! Tells whether a source is sure to touch no file and start no process, for systems that cannot confine its mutants.
//!
//! A mutant only rearranges its source's words. So it is harmless if the source uses only a known part of the library,
//! and names nothing in that part that leads outside. In doubt it is not, which costs only the mutants.

use crate::program::Syntax;
use crate::program::scan::{Token, scan_with_directives};

const C_HEADERS: &str = "bits/stdc++.h algorithm array assert.h bit bitset cassert cctype cfloat charconv chrono \
    cinttypes climits cmath compare complex concepts cstddef cstdint cstdio cstdlib cstring ctime ctype.h deque float.h \
    forward_list functional inttypes.h iomanip iostream istream iterator limits limits.h list map math.h memory numbers \
    numeric optional ostream queue random ranges set span sstream stack stdbool.h stddef.h stdexcept stdint.h stdio.h \
    stdlib.h string string.h string_view time.h tuple type_traits unordered_map unordered_set utility valarray variant vector";

/// Those headers declare a good deal of POSIX too, and C may call the rest without a declaration.
const C_WORDS: &str = "asm __asm __asm__ extern clone creat link linkat symlink symlinkat rmdir kill killpg system \
    syscall daemon socket mknod mkfifo tmpfile wordexp";
const C_PARTS: &str = "open remove rename unlink truncate exec fork spawn chmod chown mkdir mkstemp mkostemp mkdtemp \
    utime xattr fstream filebuf filesystem dlsym";

const PYTHON_MODULES: &str = "__future__ array bisect cmath collections copy dataclasses decimal enum fractions \
    functools heapq itertools math operator queue random re statistics string sys threading time typing";
const PYTHON_WORDS: &str = "open eval exec compile getattr vars globals locals breakpoint help modules os _os \
    attrgetter methodcaller builtins __import__ __builtins__ __dict__ __globals__ __subclasses__ __loader__ __spec__";

const JAVA_PACKAGES: &str = "java.io java.lang java.math java.text java.util";
const JAVA_WORDS: &str = "Runtime Class getClass reflect invoke native nio net logging prefs zip jar spi javax \
    sun jdk load loadLibrary Formatter";
const JAVA_PARTS: &str = "File Path Process Loader";

/// The first words of a source that could lead to a file or a process, if there are any.
pub(crate) fn risky_words(source: &str, syntax: Syntax) -> Option<String> {
    let tokens = scan_with_directives(source, syntax);
    let code: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    match syntax {
        Syntax::C => in_c(&tokens, &code),
        Syntax::Python => in_python(&tokens, &code),
        Syntax::Java => in_java(&code),
    }
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The first word of the code that is listed, or that has a listed part. A format string may hold code too.
fn listed_word(code: &[&str], words: &str, parts: &str) -> Option<String> {
    let mut all =
        code.iter().flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    all.find(|word| is_in(words, word) || parts.split_whitespace().any(|part| word.contains(part)))
        .map(str::to_owned)
}

fn in_c(tokens: &[Token<'_>], code: &[&str]) -> Option<String> {
    let is_unknown_header = |token: &&Token<'_>| {
        token.text.starts_with('#')
            && ["include", "import"].iter().any(|word| token.text.contains(word))
            && !(token.text.contains('<') && token.included().is_some_and(|header| is_in(C_HEADERS, header)))
    };
    let header = tokens.iter().find(is_unknown_header).map(|token| token.text.trim().to_owned());
    // Pasting can build any name from pieces.
    let pasting = code.windows(2).any(|pair| pair[0] == "#" && pair[1].starts_with('#'))
        || code.iter().any(|text| text.starts_with("##"));
    header.or_else(|| pasting.then(|| "##".to_owned())).or_else(|| listed_word(code, C_WORDS, C_PARTS))
}

fn in_python(tokens: &[Token<'_>], code: &[&str]) -> Option<String> {
    for line in tokens.chunk_by(|a, b| a.line == b.line) {
        let line: Vec<&str> = line.iter().map(|token| token.text).collect();
        for statement in
            line.split(|&word| word == ";" || word == ":").filter(|words| words.contains(&"import"))
        {
            let modules: Vec<&str> = match statement {
                ["from", module, ..] => vec![module],
                ["import", names @ ..] => names
                    .split(|&word| word == ",")
                    .map(|name| name.first().copied().unwrap_or_default())
                    .collect(),
                _ => vec![""],
            };
            if statement.contains(&"\\") || !modules.iter().all(|module| is_in(PYTHON_MODULES, module)) {
                return Some(statement.join(" "));
            }
        }
    }
    // `open(0)` is the usual way to read stdin, and a mutant can make it no more than another number.
    let opens_stdin = |at: usize| code[at..].starts_with(&["open", "(", "0", ")"]);
    let rest: Vec<&str> = (0..code.len()).filter(|&at| !opens_stdin(at)).map(|at| code[at]).collect();
    listed_word(&rest, PYTHON_WORDS, "")
}

fn in_java(code: &[&str]) -> Option<String> {
    for at in 0..code.len() {
        match code[at..] {
            ["import", "static", root, ".", package, ..] | ["import", root, ".", package, ..]
                if !is_in(JAVA_PACKAGES, &format!("{root}.{package}")) =>
            {
                return Some(format!("import {root}.{package}"));
            }
            // Given a string, these open the file of that name.
            [writer @ ("PrintWriter" | "PrintStream"), "(", first, ..]
                if !is_standard_stream(&code[at + 2..]) =>
            {
                return Some(format!("{writer}({first}"));
            }
            ["extends", writer @ ("PrintWriter" | "PrintStream"), ..] => {
                return Some(format!("extends {writer}"));
            }
            _ => {}
        }
    }
    listed_word(code, JAVA_WORDS, JAVA_PARTS)
}

fn is_standard_stream(argument: &[&str]) -> bool {
    match argument {
        ["new", "BufferedWriter" | "OutputStreamWriter" | "BufferedOutputStream", "(", inner @ ..] => {
            is_standard_stream(inner)
        }
        other => matches!(other, ["System", ".", "out" | "err", ")" | ",", ..]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_solutions_are_harmless() {
        for (syntax, source) in [
            (
                Syntax::C,
                "#include <bits/stdc++.h>\n#define ll long long\nint main() { scanf(\"%d\", &n); } // open",
            ),
            (Syntax::Python, "import sys, heapq as h\nfrom collections import deque\nprint(*open(0))"),
            (
                Syntax::Java,
                "import java.io.*; class A { Object out = new PrintWriter(new OutputStreamWriter(System.out)); }",
            ),
        ] {
            assert_eq!(risky_words(source, syntax), None, "{source}");
        }
    }

    #[test]
    fn whatever_may_lead_outside_is_named() {
        for (syntax, source, words) in [
            (Syntax::C, "#define R() freopen(a, b, c)\n", "freopen"),
            (Syntax::C, "int main() { if (0) remove(name); }", "remove"),
            (Syntax::C, "#include \"vector\"\n", "#include \"vector\""),
            (Syntax::C, "#include <unistd.h>\n", "#include <unistd.h>"),
            (Syntax::C, "#define J(a, b) a##b\n", "##"),
            (Syntax::Python, "import sys, logging", "import sys , logging"),
            (Syntax::Python, "if 0: from helper import save", "from helper import save"),
            (Syntax::Python, "f = open(name, mode)", "open"),
            (Syntax::Python, "print(f'{open(name, mode)}')", "open"),
            (Syntax::Java, "class A { Object out = new PrintWriter(name); }", "PrintWriter(name"),
            (Syntax::Java, "class A { Object out = new java.io.FileWriter(name); }", "FileWriter"),
            (
                Syntax::Java,
                "class A { Object out = new PrintWriter(System.getenv(name)); }",
                "PrintWriter(System",
            ),
            (Syntax::Java, "import org.logs.Log;", "import org.logs"),
        ] {
            assert_eq!(risky_words(source, syntax).as_deref(), Some(words), "{source}");
        }
    }
}
