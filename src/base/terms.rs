//! Puts advice in the caller's terms. Messages are written with the command's flags, and a user of the library has methods.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_A_COMMAND: AtomicBool = AtomicBool::new(false);

/// Each flag that a builder has a method for.
const METHODS: [(&str, &str); 16] = [
    ("--allow", ".allow(…)"),
    ("--checker", ".checker(…)"),
    ("--count", ".count(…)"),
    ("--gen", ".generator(…)"),
    ("--mutants", ".mutants(…)"),
    ("--no-sandbox", ".no_sandbox()"),
    ("--partial", ".partial(…)"),
    ("--ref", ".reference(…)"),
    ("--shape", ".shape(…)"),
    ("--statement", ".statement(…)"),
    ("--suite", "Judge::new(…)"),
    ("--time", ".time(…)"),
    ("--time-limit", ".time_limit(…)"),
    ("--tolerance", ".tolerance(…)"),
    ("--validator", ".validator(…)"),
    ("--wrong", ".wrong(…)"),
];

/// From now on, this process speaks to a user of the command.
#[cfg(feature = "cli")]
pub(crate) fn speak_of_flags() {
    IS_A_COMMAND.store(true, Ordering::Relaxed);
}

/// For our own sentences, and not for a program's input or output.
pub(crate) fn in_callers_terms(text: impl ToString) -> String {
    let text = text.to_string();
    if IS_A_COMMAND.load(Ordering::Relaxed) { text } else { with_methods(&text) }
}

/// Whether the caller can do all that the advice says.
pub(crate) fn can_be_followed(advice: &str) -> bool {
    IS_A_COMMAND.load(Ordering::Relaxed)
        || advice.split(' ').filter_map(flag_in).all(|flag| method_for(flag).is_some())
}

fn with_methods(text: &str) -> String {
    let mut words = Vec::new();
    let mut given = text.split(' ').peekable();
    while let Some(word) = given.next() {
        let Some(flag) = flag_in(word) else {
            words.push(word.to_owned());
            continue;
        };
        words.push(match method_for(flag) {
            Some(method) => {
                // The flag's value, such as PATH, goes with it.
                given.next_if(|value| *value == "PATH");
                word.replacen(flag, &format!("`{method}`"), 1)
            }
            None => format!("the command's {word}"),
        });
    }
    words.join(" ")
}

/// Less any punctuation that follows it.
fn flag_in(word: &str) -> Option<&str> {
    let flag = word.trim_end_matches(|letter: char| !letter.is_ascii_alphabetic());
    flag.starts_with("--").then_some(flag)
}

fn method_for(flag: &str) -> Option<&'static str> {
    METHODS.iter().find(|(listed, _)| *listed == flag).map(|&(_, method)| method)
}

#[cfg(test)]
mod tests {
    use super::with_methods;

    #[test]
    fn a_flag_becomes_its_method_or_is_called_the_commands() {
        assert_eq!(with_methods("raise --time, or --time-limit."), "raise `.time(…)`, or `.time_limit(…)`.");
        assert_eq!(with_methods("--allow PATH or --fresh -- x"), "`.allow(…)` or the command's --fresh -- x");
    }
}
