//! Rewrites a source so that, in place of its answer, it prints how often each of its parts ran.
//!
//! Each line of that report has a line number of the source and a count. Such a build only guides a search.

use super::precompiled::{EVERYTHING, starts_with_everything};
use super::scan::{Syntax, Token, scan};

const PYTHON_FRAME: &str = include_str!("trace.py");
const C_ENDING: &str = include_str!("trace.c");

/// `None` if the language cannot be traced.
pub(in crate::program) fn traced(source: &str, syntax: Syntax) -> Option<String> {
    match syntax {
        Syntax::Python => {
            Some(PYTHON_FRAME.replace("@SOURCE@", &source.replace('\\', "\\\\").replace('"', "\\\"")))
        }
        Syntax::C => Some(with_counted_branches(source)),
        Syntax::Java => None,
    }
}

/// `if (…) X` becomes `if (…) if (count, 0) …; else X`, which suits any statement X, and so do loops and `else`.
fn with_counted_branches(source: &str) -> String {
    let tokens = scan(source, Syntax::C);
    // The loop of a macro such as `rep(i, n)` has its body elsewhere.
    let bodies: Vec<&Token<'_>> = (0..tokens.len())
        .filter(|&place| !is_in_a_directive(source, tokens[place].start))
        .filter_map(|place| tokens.get(body_after(&tokens, place)?))
        .collect();
    let is_counted = |body: &&Token<'_>| ![";", "if", "#"].contains(&body.text);
    let mut bodies: Vec<&Token<'_>> = bodies.into_iter().filter(is_counted).collect();
    bodies.sort_by_key(|body| body.start);

    // The header must stay first, to be found precompiled.
    let header = if starts_with_everything(source) { format!("#include <{EVERYTHING}>\n") } else { String::new() };
    let mut text = format!("{header}static unsigned long solverlab_counts[{}];\n#line 1\n", bodies.len() + 1);
    let mut copied = 0;
    for (branch, body) in bodies.iter().enumerate() {
        text += &source[copied..body.start];
        text += &format!("if (solverlab_counts[{branch}]++ == -1ul) __builtin_unreachable(); else ");
        copied = body.start;
    }
    let lines: String = bodies.iter().map(|body| format!("{},", body.line)).collect();
    // Contest programs redefine `int`.
    format!("{text}{}\n#undef int\n#define SOLVERLAB_LINES {lines}\n{C_ENDING}", &source[copied..])
}

/// The place of the statement that the token at `place` governs, if it governs one.
fn body_after(tokens: &[Token<'_>], place: usize) -> Option<usize> {
    if tokens[place].text == "else" {
        return Some(place + 1);
    }
    if !["if", "for", "while"].contains(&tokens[place].text) || tokens.get(place + 1)?.text != "(" {
        return None;
    }
    let mut depth = 0;
    let closing = tokens[place + 1..].iter().position(|token| {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        depth == 0
    })?;
    Some(place + closing + 2)
}

fn is_in_a_directive(source: &str, place: usize) -> bool {
    let start = source[..place].rfind('\n').map_or(0, |end| end + 1);
    source[start..].trim_start().starts_with('#') || source[..start].trim_end().ends_with('\\')
}
