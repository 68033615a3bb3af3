//! What a person might try next.

use super::failure::megabytes;
use crate::error::Error;
use crate::problem::{Judgement, Verdict};
use crate::program::{CompileError, Exit, Limits, Program, Run};

/// What runtimes say of a file that is not there.
const MISSING_FILE: [&str; 4] =
    ["ENOENT", "FileNotFoundError", "FileNotFoundException", "NoSuchFileException"];

/// What may explain a failure.
pub(crate) fn for_failure(program: &Program, judgement: &Judgement, limits: Limits) -> Option<String> {
    let Judgement { verdict, run, difference, .. } = judgement;
    if let Some(remedy) = difference.as_ref().and_then(|difference| difference.remedy) {
        let (what, flags) = match (remedy.tolerance, remedy.ignores_case) {
            (Some(tolerance), false) => ("the digits of real numbers", format!("--tolerance {tolerance:e}")),
            (Some(tolerance), true) => {
                ("digits and letter case", format!("--tolerance {tolerance:e} --ignore-case"))
            }
            (None, _) => ("letter case", "--ignore-case".to_owned()),
        };
        return Some(format!("the outputs differ only in {what}; if the problem allows that, give {flags}"));
    }
    if matches!(run.exit, Exit::Signal(_))
        && let Some(size) = program.static_size_kb().filter(|&size| size > limits.memory_kb)
    {
        return Some(format!(
            "its global arrays take {}, which is over the memory limit; check their sizes",
            megabytes(size)
        ));
    }
    let hint = match (verdict, run.exit) {
        _ if program.habits.opens_a_file || misses_a_file(run) => {
            "the source seems to open a file, but the input comes on stdin, as on a judge; \
             remove that line, or skip it when ONLINE_JUDGE is defined"
        }
        (Verdict::TimeLimit, _) if run.dialogue.is_some() && run.was_blocked() => {
            "both sides were waiting; flush the output after every line"
        }
        (Verdict::RuntimeError, Exit::Signal(_)) if program.can_be_sanitized => {
            "--sanitize usually names the line"
        }
        (Verdict::TimeLimit, _) if program.can_be_sanitized => {
            "if it should be quick, try --sanitize: a missing return or a bad index can make it hang"
        }
        _ => return None,
    };
    Some(hint.to_owned())
}

fn misses_a_file(run: &Run) -> bool {
    let stderr = String::from_utf8_lossy(&run.stderr);
    run.threw() && MISSING_FILE.iter().any(|report| stderr.contains(report))
}

/// What the compiler said, and any hint. It follows the name of the program.
pub(crate) fn compile_error_with_hint(error: &CompileError) -> String {
    format!("{error}{}", for_compile_error(error).map(|hint| format!("\nHint: {hint}.")).unwrap_or_default())
}

fn for_compile_error(error: &CompileError) -> Option<String> {
    let says = |part: &str| error.message.contains(part);
    if let Some(flags) = error.older_flags {
        Some(format!("it compiles under an older standard; give --flags \"{flags}\""))
    } else if says(".h: No such file") || says(".h' file not found") {
        Some("give the header's folder with --include".to_owned())
    } else if says("relocation truncated") || says("relocation overflow") {
        Some("its global arrays are too large to link; check their sizes".to_owned())
    } else {
        says("stopped at its time limit").then(|| "--compile-time-limit allows longer".to_owned())
    }
}

/// The flag that may help with an error, which itself names none.
pub(crate) fn for_error(error: &Error) -> Option<&'static str> {
    let (role, what) = match error {
        Error::Helper { role, what, .. } => (*role, what),
        Error::Request(what) => ("", what),
        _ => return None,
    };
    let first_line = what.lines().next()?;
    if first_line.contains("kattis convention") {
        Some("--convention chooses between testlib and kattis")
    } else if role == "checker" && first_line.contains("given no answer")
        || first_line.contains("has no answer file")
    {
        Some("with --ref, a right solution gives the answers that are missing")
    } else if role == "reference" && first_line.contains("over the time limit") {
        Some(
            "the reference gets five times --time-limit, and at least 10 s; raise that, or let stress find a small input",
        )
    } else {
        first_line.contains("startup limit").then_some("if it is slow to load, raise --startup-limit")
    }
}

/// For a failure so early that the program may be meant for another problem. `flags` would describe that.
pub(crate) fn for_two_coins_by_default(flags: &str) -> String {
    format!("Hint: the cases are Two Coins boards; for a problem of your own, give {flags}.")
}
