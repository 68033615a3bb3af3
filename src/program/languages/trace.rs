//! Rewrites a source so that, in place of its answer, it prints how often each of its parts ran.
//!
//! Each line of that report has a part's line number, its count, and the first and last of the lines that run only with
//! it. Such a build only guides a search.

use super::blocks::{closing, code_tokens, end_of_statement, functions};
use super::precompiled::{EVERYTHING, starts_with_everything};
use super::scan::{Syntax, Token};

const PYTHON_FRAME: &str = include_str!("trace.py");
const C_ENDING: &str = include_str!("trace.c");

/// `None` if the language cannot be traced.
pub(crate) fn traced(source: &str, syntax: Syntax) -> Option<String> {
    match syntax {
        Syntax::Python => {
            Some(PYTHON_FRAME.replace("@SOURCE@", &source.replace('\\', "\\\\").replace('"', "\\\"")))
        }
        Syntax::C => Some(with_counted_branches(source)),
        Syntax::Java => None,
    }
}

enum ProbeKind {
    Function,
    Branch,
    /// Lines under `#if`. They count as run if they are compiled.
    Conditional,
}

/// A point in a C source that is counted.
struct Counter {
    /// Where its statement goes.
    offset: usize,
    kind: ProbeKind,
    line: usize,
    /// The lines that hold nothing but what it counts. There may be none.
    lines: [usize; 2],
}

/// `if (…) X` becomes `if (…) if (count) …; else X`, which suits any statement X, and so do loops and `else`.
/// A function counts its calls.
fn with_counted_branches(source: &str) -> String {
    let tokens = code_tokens(source);
    let whole_lines = |first: usize, last: usize| {
        let shares_a_line = |index: usize, other: usize| {
            tokens.get(other).is_some_and(|other| other.line == tokens[index].line)
        };
        let first_line = tokens[first].line + usize::from(shares_a_line(first, first.wrapping_sub(1)));
        [first_line, tokens[last].line - usize::from(shares_a_line(last, last + 1))]
    };
    let mut counters = conditionals(source);
    let (constexpr, others): (Vec<_>, Vec<_>) =
        functions(&tokens).into_iter().partition(|function| function.is_constexpr);
    for function in others {
        let (open, close) = function.body.into_inner();
        let (offset, line) = (tokens[open].span().end, tokens[open].line);
        counters.push(Counter {
            offset,
            kind: ProbeKind::Function,
            line,
            lines: whole_lines(function.heading, close),
        });
    }
    let can_count = |index: &usize| !constexpr.iter().any(|function| function.body.contains(index));
    for body in (0..tokens.len()).filter(can_count).filter_map(|index| body_after(&tokens, index)) {
        let Some(end) = end_of_statement(&tokens, body) else { continue };
        let Token { text, start: offset, line, .. } = tokens[body];
        if ![";", "if"].contains(&text) {
            counters.push(Counter { offset, kind: ProbeKind::Branch, line, lines: whole_lines(body, end) });
        }
    }
    counters.sort_by_key(|counter| counter.offset);

    // The header must stay first, to be found precompiled.
    let header =
        if starts_with_everything(source) { format!("#include <{EVERYTHING}>\n") } else { String::new() };
    let mut text =
        format!("{header}static unsigned long solverlab_counts[{}];\n#line 1\n", counters.len() + 1);
    let (mut copied, mut parts) = (0, String::new());
    for (number, Counter { offset, kind, line, lines: [first, last] }) in counters.into_iter().enumerate() {
        text += &source[copied..offset];
        let count = format!("if (solverlab_counts[{number}]++ == -1ul) __builtin_unreachable();");
        text += &match kind {
            ProbeKind::Function => count,
            ProbeKind::Branch => format!("{count} else "),
            ProbeKind::Conditional => format!("#define SOLVERLAB_HAS_{number}\n"),
        };
        parts += &format!("{{{line}, {first}, {last},\n#ifdef SOLVERLAB_HAS_{number}\n1\n#endif\n}},");
        copied = offset;
    }
    // Contest programs redefine `int`.
    let parts = format!("#undef int\nstatic const int solverlab_parts[][4] = {{{parts}{{0}}}};");
    format!("{text}{}\n{parts}\n{C_ENDING}", &source[copied..])
}

/// A counter for the lines between each `#if`, `#elif` or `#else` and the next of its kin.
fn conditionals(source: &str) -> Vec<Counter> {
    let (mut counters, mut open, mut offset) = (Vec::new(), Vec::new(), 0);
    for (line, text) in (1..).zip(source.split_inclusive('\n')) {
        offset += text.len();
        let directive = text.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
        let is_any = |starts: [&str; 2]| starts.iter().any(|start| directive.starts_with(start));
        if is_any(["el", "endif"])
            && let Some((offset, first)) = open.pop()
        {
            counters.push(Counter {
                offset,
                kind: ProbeKind::Conditional,
                line: first,
                lines: [first, line - 1],
            });
        }
        if is_any(["if", "el"]) {
            open.push((offset, line + 1));
        }
    }
    counters
}

/// The index of the statement that the token at `index` governs, if it governs one.
fn body_after(tokens: &[Token<'_>], index: usize) -> Option<usize> {
    match tokens[index].text {
        "else" => Some(index + 1),
        "if" | "for" | "while" if tokens.get(index + 1)?.text == "(" => Some(closing(tokens, index + 1)? + 1),
        _ => None,
    }
}
