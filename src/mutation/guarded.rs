//! Finds the lines that decide whether a source touches files or starts processes.
//!
//! People keep such code behind `if LOCAL:`. A mutant that switched it on could overwrite their files, so those lines
//! are never edited. The reading is by lines and errs towards sparing too many.

use std::collections::{BTreeSet, HashSet};

use crate::program::Syntax;
use crate::program::scan::{Token, TokenKind, scan};

/// Names that open or change files, or start processes.
const RISKY_NAMES: &str = "open fopen freopen ofstream fstream unlink rename rmtree rmdir truncate system popen execv execl execvp \
    subprocess shutil filesystem write_text write_bytes savetxt File FileWriter FileOutputStream RandomAccessFile Files \
    ProcessBuilder getRuntime";

const CONDITIONS: [&str; 12] =
    ["if", "elif", "else", "while", "for", "case", "except", "catch", "and", "or", "&&", "?"];
const JUMPS: [&str; 4] = ["return", "exit", "continue", "break"];

/// A line that has tokens.
struct Line<'a> {
    number: usize,
    words: Vec<&'a str>,
    /// Its indentation in Python, and its number of open braces elsewhere.
    depth: usize,
}

impl Line<'_> {
    fn has_any(&self, words: &[&str]) -> bool {
        self.words.iter().any(|word| words.contains(word))
    }

    /// The name before its first bracket, which a function's heading defines.
    fn called_name(&self) -> Option<&str> {
        let name = self.words[self.words.iter().position(|&word| word == "(")?.checked_sub(1)?];
        (name != "main" && !self.has_any(&CONDITIONS) && !self.has_any(&["with", "try", "switch"]))
            .then_some(name)
    }

    fn is_risky(&self) -> bool {
        let reads_stdin = self.words.windows(3).any(|three| three == ["open", "(", "0"]);
        let removes_a_file = self.words.windows(3).any(|three| three == ["os", ".", "remove"]);
        removes_a_file
            || !reads_stdin
                && self.words.iter().any(|&word| RISKY_NAMES.split_whitespace().any(|risky| risky == word))
    }
}

/// The numbers of the lines that must not be edited.
pub(super) fn spared_lines(source: &str, syntax: Syntax) -> BTreeSet<usize> {
    let tokens = scan(source, syntax);
    let lines = lines_of(source, &tokens, syntax);
    let mut wanted: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].is_risky()).collect();
    if wanted.is_empty() {
        return BTreeSet::new();
    }
    let variables: HashSet<&str> =
        tokens.iter().filter(|token| token.kind == TokenKind::Word).map(|token| token.text).collect();
    // The scanner passes over `#if`, whose macros are defined on lines that it does not pass over.
    let directives =
        source.lines().filter(|line| syntax == Syntax::C && line.trim_start().starts_with("#if"));
    let macros: HashSet<&str> =
        directives.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
    let mut spared: BTreeSet<usize> = (0..lines.len()).filter(|&at| sets_any(&lines[at], &macros)).collect();

    let mut seen = HashSet::new();
    while let Some(at) = wanted.pop() {
        if !seen.insert(at) {
            continue;
        }
        let headings = headings_above(&lines, at);
        for function in headings.iter().filter(|&&heading| lines[heading].called_name().is_some()) {
            let name = lines[*function].called_name().unwrap_or_default();
            wanted.extend(
                (0..lines.len()).filter(|&other| other != *function && lines[other].has_any(&[name])),
            );
            let jumps = (*function..at).filter(|&earlier| lines[earlier].has_any(&JUMPS));
            for jump in jumps {
                spared.insert(jump);
                wanted.push(jump);
            }
        }
        for condition in headings.into_iter().chain([at]) {
            if lines[condition].has_any(&CONDITIONS) || spared.contains(&condition) {
                spared.insert(condition);
                let names =
                    lines[condition].words.iter().copied().filter(|word| variables.contains(word)).collect();
                let setters: Vec<usize> =
                    (0..lines.len()).filter(|&other| sets_any(&lines[other], &names)).collect();
                spared.extend(&setters);
                wanted.extend(setters);
            }
        }
    }
    spared.into_iter().map(|at| lines[at].number).collect()
}

fn sets_any(line: &Line<'_>, names: &HashSet<&str>) -> bool {
    let targets =
        line.words.iter().rposition(|&word| word == "=").map_or(&[][..], |sign| &line.words[..sign]);
    // In `int a, b = 1` the type is no target.
    let assigned =
        targets.iter().enumerate().filter(|&(at, _)| ["=", ",", "[", ":", "."].contains(&line.words[at + 1]));
    let defined = if line.words.starts_with(&["#", "define"]) { line.words.get(2) } else { None };
    assigned.map(|(_, word)| word).chain(defined).any(|word| names.contains(word))
}

/// The lines that open the blocks around a line, with the earlier branches of any `else` among them.
fn headings_above(lines: &[Line<'_>], at: usize) -> Vec<usize> {
    let is_branch = |line: &Line<'_>| line.has_any(&["else", "elif", "except", "catch"]);
    let mut headings = Vec::new();
    let mut inner = at;
    for above in (0..at).rev() {
        let (line, last) = (&lines[above], lines[above].words.last().copied().unwrap_or_default());
        let is_level = line.depth == lines[inner].depth;
        // A heading with no brace, or with its brace on the next line.
        let leads_in = above + 1 == inner
            && is_level
            && [")", "else"].contains(&last)
            && (line.has_any(&CONDITIONS) || lines[inner].words == ["{"]);
        if line.depth < lines[inner].depth
            || leads_in
            || is_level && is_branch(&lines[inner]) && line.has_any(&CONDITIONS)
        {
            headings.push(above);
            inner = above;
        }
    }
    headings
}

fn lines_of<'a>(source: &str, tokens: &[Token<'a>], syntax: Syntax) -> Vec<Line<'a>> {
    let mut braces = 0usize;
    let line = |tokens: &[Token<'a>]| {
        let words: Vec<&str> = tokens.iter().map(|token| token.text).collect();
        let count = |brace: &str| words.iter().filter(|&&word| word == brace).count();
        let depth = match syntax {
            Syntax::Python => {
                source[..tokens[0].start].bytes().rev().take_while(|&byte| byte != b'\n').count()
            }
            _ => braces.saturating_sub(usize::from(words[0] == "}")),
        };
        braces = (braces + count("{")).saturating_sub(count("}"));
        Line { number: tokens[0].line, words, depth }
    };
    tokens.chunk_by(|a, b| a.line == b.line).map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_decides_on_a_file_is_spared_and_the_rest_is_not() {
        for (syntax, source, spared) in [
            (
                Syntax::Python,
                "LOCAL = False\nif LOCAL:\n    f = open('x', 'w')\nn = 1\nif n:\n    print(n)\n",
                &[1, 2][..],
            ),
            (
                Syntax::Python,
                "a = 0\nb = a > 1\nif not b:\n    n = 1\nelse:\n    os.system('x')\n",
                &[1, 2, 3, 5],
            ),
            (Syntax::Python, "def save():\n    open('x', 'w')\nd = 0\nif d:\n    save()\nn = 1\n", &[3, 4]),
            (Syntax::Python, "n = 1\nif n:\n    a = open(0).read()\n", &[]),
            (
                Syntax::C,
                "int d = 0;\nint main() {\nint n = 1;\nif (d)\nfreopen(a, b, c);\nif (n) puts(a);\n}\n",
                &[1, 4],
            ),
            (Syntax::C, "#define L 0\nint main() {\n#if L\nsystem(a);\n#endif\nint n = 1;\n}\n", &[1]),
        ] {
            assert_eq!(Vec::from_iter(spared_lines(source, syntax)), spared, "{source}");
        }
    }
}
