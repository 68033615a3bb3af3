//! Describes one failed case.

use std::time::Duration;

use crate::io::text::{counted, safe_lines, spelled_out};
use crate::named::description;
use crate::problem::compare::{Comparison, Difference};
use crate::problem::{Case, Judgement, Verdict};
use crate::program::{Program, telling_lines};

const LINES_SHOWN: usize = 30;

/// Outputs of one line that are no longer than this can be compared at a glance.
const GLANCE_BYTES: usize = 12;

pub(super) fn milliseconds(time: Duration) -> String {
    format!("{} ms", time.as_millis())
}

pub(super) fn megabytes(kilobytes: u64) -> String {
    format!("{:.1} MB", kilobytes as f64 / 1024.0)
}

/// Such as `WA (wrong answer), 1 ms, 0.7 MB`.
pub(crate) fn headline(Judgement { verdict, run, .. }: &Judgement) -> String {
    let cause = match verdict {
        Verdict::RuntimeError => format!(": {}", run.exit),
        Verdict::TimeLimit if run.was_blocked() => {
            format!(": it waited for {:.1} s without using the CPU", run.idle.as_secs_f64())
        }
        _ => String::new(),
    };
    format!(
        "{verdict} ({}{cause}), {}, {}",
        description(*verdict),
        milliseconds(run.time),
        megabytes(run.memory_kb)
    )
}

/// The input, the outputs or the dialogue, and what else tells why. `remark` follows the expected output.
pub(crate) fn details(program: &Program, case: &Case, judgement: &Judgement, remark: &str) -> String {
    let Judgement { run, message, difference, .. } = judgement;
    let mut parts = vec![block("Input:", &case.input)];
    match &run.dialogue {
        Some(dialogue) => parts.push(block("Dialogue (> to the program, < from it):", &dialogue.transcript)),
        None => {
            parts.extend(case.has_answer.then(|| block("Expected:", &case.expected) + remark));
            parts.push(block("Got:", &run.stdout));
        }
    }
    let is_plain = |output: &[u8]| {
        output.trim_ascii().len() <= GLANCE_BYTES && output.trim_ascii().iter().all(u8::is_ascii_graphic)
    };
    if let Some(difference) = difference
        && (difference.token.is_none() || !is_plain(&case.expected) || !is_plain(&run.stdout))
    {
        let shows_all = [(&difference.expected, &case.expected), (&difference.got, &run.stdout)]
            .iter()
            .all(|(excerpt, output)| excerpt.context == output.trim_ascii());
        parts.push(difference_text(difference, !shows_all));
    }
    if !message.trim_ascii().is_empty() {
        parts.push(block(
            if run.dialogue.is_some() { "The jury says:" } else { "The checker says:" },
            message,
        ));
    }
    let stderr = telling_lines(&run.stderr, program.file.as_deref());
    if !stderr.is_empty() {
        parts.push(format!("Stderr:\n  {}", stderr.join("\n  ")));
    }
    parts.join("\n")
}

fn difference_text(
    Difference { token, line, expected, got, .. }: &Difference,
    needs_context: bool,
) -> String {
    let (wanted, given) = (spelled_out(&expected.token), spelled_out(&got.token));
    let mut text = match token {
        None => format!("The spacing on line {line} should be '{wanted}', not '{given}'."),
        Some(token) if given.is_empty() => {
            format!("The output ends too soon: token {token} should be '{wanted}'.")
        }
        Some(token) if wanted.is_empty() => {
            format!("The output goes on too long: token {token}, on line {line}, is '{given}'.")
        }
        Some(token) => format!("Token {token}, on line {line}, should be '{wanted}', not '{given}'."),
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
pub(crate) fn contrast(one: &Judgement, other: &Judgement) -> [String; 2] {
    let outcome = |own: &Judgement, rival: &Judgement| match own.verdict {
        Verdict::Accepted => "the right answer".to_owned(),
        Verdict::WrongAnswer => {
            let rival = if rival.verdict == Verdict::WrongAnswer { &rival.run.stdout[..] } else { b"" };
            match Comparison::default().difference(&own.run.stdout, rival) {
                Some(Difference { line: 1, got, .. }) => format!("'{}'", spelled_out(&got.context)),
                Some(Difference { line, got, .. }) => {
                    format!("'{}' on line {line}", spelled_out(&got.context))
                }
                None => "a wrong answer".to_owned(),
            }
        }
        _ => format!("{} ({})", own.verdict, own.run.exit),
    };
    [outcome(one, other), outcome(other, one)]
}

fn block(label: &str, bytes: &[u8]) -> String {
    let lines = safe_lines(&bytes[..bytes.len().min(1 << 20)]);
    match &lines[..] {
        [] => format!("{label:9} (nothing)"),
        [line] => format!("{label:9} {line}"),
        _ if lines.len() <= LINES_SHOWN => format!("{label}\n  {}", lines.join("\n  ")),
        _ => format!(
            "{label}\n  {}\n  … and more, after {}",
            lines[..LINES_SHOWN].join("\n  "),
            counted(LINES_SHOWN, "line")
        ),
    }
}
