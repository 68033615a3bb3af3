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

/// The bytes of the body of each function that can hold copies.
pub(in crate::program) fn bodies(source: &str) -> Vec<Range<usize>> {
    let tokens = code_tokens(source);
    let bytes = |(open, close): (usize, usize)| tokens[open].start..tokens[close].span().end;
    let at_run_time = functions(&tokens).into_iter().filter(|function| !function.is_constexpr);
    at_run_time.map(|function| bytes(function.body.into_inner())).collect()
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
            let copy = with_own_labels(&format!("{before}{new}{after}"), *number);
            text += &format!("if (solverlab_mutant == {number}) {copy} else");
        }
        text += &format!("\n#line 1 \"original\"\n{} }}", &source[body.clone()]);
        copied = body.end;
    }
    format!("{text}{}\n{ENDING}", &source[copied..])
}

/// A label may stand only once in a function, so each copy's have its number.
fn with_own_labels(body: &str, number: usize) -> String {
    let tokens = code_tokens(body);
    let targets: Vec<&str> =
        tokens.windows(2).filter(|pair| pair[0].text == "goto").map(|pair| pair[1].text).collect();
    let (mut text, mut copied) = (String::new(), 0);
    for row in tokens.windows(3) {
        let [before, name, after] = [row[0].text, row[1].text, row[2].text];
        let is_a_label = after == ":" && [";", "{", "}", ")", ":", "else"].contains(&before);
        if targets.contains(&name) && (before == "goto" || is_a_label) {
            let end = row[1].span().end;
            text += &format!("{}_{number}", &body[copied..end]);
            copied = end;
        }
    }
    text + &body[copied..]
}

/// What a compiler calls the copy with this edit.
pub(in crate::program) fn file_name(number: usize) -> String {
    format!("mutant-{number}")
}
