//! Mutant schemata for C and C++: many edited copies of a source in one program, which picks one as it starts.
//!
//! A function with edits in it gets a copy of its body for each: `{ if (chosen == 1) {…} else if … else {…} }`. So an
//! edit may be anything that leaves the function's heading alone.

use std::ops::Range;

use super::blocks::{code_tokens, functions};

/// The variable in the environment that holds the number of the edit, from 1.
pub(in crate::program) const CHOICE: &str = "SOLVERLAB_MUTANT";

/// The label lets it be declared within any function or namespace, and so after a precompiled header.
const DECLARATION: &str = "extern short solverlab_mutant __asm__(\"solverlab_mutant\");";

const ENDING: &str = include_str!("schemata.c");

/// A part of a source, and the text that replaces it.
pub(crate) type Replacement<'a> = (Range<usize>, &'a str);

/// The bytes of each function's body.
pub(in crate::program) fn bodies(source: &str) -> Vec<Range<usize>> {
    let tokens = code_tokens(source);
    let bytes = |(open, close): (usize, usize)| tokens[open].start..tokens[close].span().end;
    functions(&tokens).into_iter().map(|function| bytes(function.body.into_inner())).collect()
}

/// Each edit comes with its number, and lies in one of the [`bodies`].
pub(in crate::program) fn combined(source: &str, edits: &[(usize, Replacement<'_>)]) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    for body in bodies(source) {
        text += &source[copied..body.start];
        text += &format!("{{ {DECLARATION}");
        for (number, (span, new)) in edits.iter().filter(|(_, (span, _))| body.contains(&span.start)) {
            let (before, after) = (&source[body.start..span.start], &source[span.end..body.end]);
            text += &format!("\n#line 1 \"{}\"\n", file_name(*number));
            text += &format!("if (solverlab_mutant == {number}) {before}{new}{after} else");
        }
        text += &format!("\n#line 1 \"original\"\n{} }}", &source[body.clone()]);
        copied = body.end;
    }
    format!("{text}{}\n{ENDING}", &source[copied..])
}

/// What a compiler calls the copy with this edit.
pub(in crate::program) fn file_name(number: usize) -> String {
    format!("mutant-{number}")
}
