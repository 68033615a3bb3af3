//! Describes one failed case.

use std::fmt;

use crate::base::hint;
use crate::base::io::text::{counted, safe_lines, spelled_out};
use crate::base::named::description;
use crate::base::render::units::{megabytes, milliseconds};
use crate::problem::compare::{Comparison, Difference};
use crate::problem::{Failure, Verdict};

const LINES_SHOWN: usize = 30;
/// Of a difference further down, so many lines before and after it are shown.
const LINES_BEFORE: usize = 3;

/// Outputs of one line that are no longer than this can be compared at a glance.
const GLANCE_BYTES: usize = 12;

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}{}", headline(self), details(self, ""), hint::below(self.hint))?;
        self.doubts.iter().try_for_each(|doubt| write!(f, "\n{}", doubt.question("this input")))
    }
}

/// Such as `WA (wrong answer), 1 ms, 0.7 MB`. One that is undecided says what was seen, and gives no verdict.
pub(crate) fn headline(failure: &Failure) -> String {
    let cause = match (failure.verdict, failure.waited_ms) {
        (Verdict::RuntimeError, _) => format!(": {}", failure.ending),
        (Verdict::TimeLimit, Some(waited)) => {
            format!(": it waited for {:.1} s without using the CPU", waited / 1000.0)
        }
        _ => String::new(),
    };
    let verdict = failure.verdict;
    let what = match verdict {
        _ if failure.doubts.is_empty() => format!("{verdict} ({}{cause})", description(verdict)),
        Verdict::WrongAnswer if failure.difference.is_some() => "The outputs differ".to_owned(),
        Verdict::WrongAnswer => "The output is rejected".to_owned(),
        Verdict::RuntimeError => format!("It crashes ({})", failure.ending),
        _ => format!("It is {}{cause}", failure.ending),
    };
    let mut text = format!("{what}, {}", milliseconds(failure.time_ms));
    // A function's memory is not measured.
    if failure.memory_kb > 0 {
        text += &format!(", {}", megabytes(failure.memory_kb));
    }
    text
}

/// The input, the outputs or the dialogue, and what else tells why. `remark` follows the expected output.
pub(crate) fn details(failure: &Failure, remark: &str) -> String {
    let Failure { input, expected, output, dialogue, difference, message, stderr, .. } = failure;
    let mut parts = vec![block("Input:", input)];
    match dialogue {
        Some(dialogue) => parts.push(block("Dialogue (> to the program, < from it):", dialogue)),
        None => {
            let line = difference.as_ref().map_or(1, |difference| difference.line);
            parts
                .extend(expected.as_ref().map(|expected| block_around(line, "Expected:", expected) + remark));
            parts.push(block_around(line, "Got:", output));
        }
    }
    let is_plain = |output: &[u8]| {
        output.trim_ascii().len() <= GLANCE_BYTES && output.trim_ascii().iter().all(u8::is_ascii_graphic)
    };
    if let (Some(difference), Some(expected)) = (difference, expected)
        && (difference.token.is_none() || !is_plain(expected) || !is_plain(output))
    {
        let shows_all = [(&difference.expected, expected), (&difference.got, output)]
            .iter()
            .all(|(excerpt, output)| &*excerpt.context == output.trim_ascii());
        let verb = if failure.doubts.is_empty() { "should be" } else { "was expected to be" };
        parts.push(difference_text(difference, verb, !shows_all));
    }
    if !message.trim_ascii().is_empty() {
        parts.push(block(if dialogue.is_some() { "The jury says:" } else { "The checker says:" }, message));
    }
    if !stderr.is_empty() {
        parts.push(format!("Stderr:\n  {}", stderr.join("\n  ")));
    }
    parts.join("\n")
}

fn difference_text(
    Difference { token, line, expected, got, .. }: &Difference,
    verb: &str,
    needs_context: bool,
) -> String {
    let (wanted, given) = (spelled_out(&expected.token), spelled_out(&got.token));
    let mut text = match token {
        None => format!("The spacing on line {line} {verb} '{wanted}', not '{given}'."),
        Some(token) if given.is_empty() => {
            format!("The output ends too soon: token {token} {verb} '{wanted}'.")
        }
        Some(token) if wanted.is_empty() => {
            format!("The output goes on too long: token {token}, on line {line}, is '{given}'.")
        }
        Some(token) => format!("Token {token}, on line {line}, {verb} '{wanted}', not '{given}'."),
    };
    // Letters of different alphabets may look alike.
    if let Some((a, b)) = wanted.chars().zip(given.chars()).find(|(a, b)| a != b)
        && !(a.is_ascii() && b.is_ascii())
    {
        text += &format!(" That is U+{:04X} for U+{:04X}.", u32::from(b), u32::from(a));
    }
    if needs_context && (expected.context != expected.token || got.context != got.token) {
        text += &format!(
            "\n  expected: {}\n  got:      {}",
            spelled_out(&expected.context),
            spelled_out(&got.context)
        );
    }
    text
}

/// Two results on one input, each in a few words that show how they differ.
pub(crate) fn contrast(one: &Failure, other: &Failure) -> [String; 2] {
    let outcome = |own: &Failure, rival: &Failure| match own.verdict {
        Verdict::Accepted => "the right answer".to_owned(),
        Verdict::WrongAnswer => {
            let rival = if rival.verdict == Verdict::WrongAnswer { &rival.output[..] } else { b"" };
            match Comparison::default().difference(&own.output, rival) {
                Some(Difference { line: 1, got, .. }) => format!("'{}'", spelled_out(&got.context)),
                Some(Difference { line, got, .. }) => {
                    format!("'{}' on line {line}", spelled_out(&got.context))
                }
                None => "a wrong answer".to_owned(),
            }
        }
        _ => format!("{} ({})", own.verdict, own.ending),
    };
    [outcome(one, other), outcome(other, one)]
}

pub(crate) fn time_varies(cases: u64) -> String {
    format!(
        "The time varies between runs: on {} it ran out once, and not when run again alone.",
        counted(cases, "case")
    )
}

fn block(label: &str, bytes: &[u8]) -> String {
    block_around(1, label, bytes)
}

/// Of a long text, only the part around this line.
fn block_around(line: usize, label: &str, bytes: &[u8]) -> String {
    let all_lines = || bytes.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    let count = all_lines().count();
    let skipped = if line <= LINES_SHOWN { 0 } else { line.min(count).saturating_sub(LINES_BEFORE + 1) };
    let most = if skipped == 0 { LINES_SHOWN } else { 2 * LINES_BEFORE + 1 };
    let part: Vec<u8> = all_lines().skip(skipped).take(most).flatten().copied().take(1 << 20).collect();
    let mut lines = safe_lines(&part);
    if skipped > 0 {
        lines.insert(0, format!("… from line {}:", skipped + 1));
    }
    if skipped + most < count {
        lines.push(format!("… and more, after {}", counted(skipped + most, "line")));
    }
    match &lines[..] {
        [] => format!("{label:9} (nothing)"),
        [line] => format!("{label:9} {line}"),
        _ => format!("{label}\n  {}", lines.join("\n  ")),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_output_is_shown_around_its_first_wrong_line() {
        let output: String = (1..=1000).map(|line| format!("{line}\n")).collect();
        let shown = super::block_around(500, "Got:", output.as_bytes());
        assert!(shown.starts_with("Got:\n  … from line 497:\n  497\n"), "{shown}");
        assert!(shown.ends_with("  503\n  … and more, after 503 lines"), "{shown}");
    }
}
