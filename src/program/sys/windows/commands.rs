//! Command lines, and the tools that they name.

use crate::base::io::text::printable;

/// A command that does nothing.
pub(crate) const IDLE_COMMAND: &str = "cmd /c exit";

/// No words discard a command's stderr here without parsing its arguments anew, so it stays.
pub(crate) const WITHOUT_STDERR: &[&str] = &[];

/// The launcher comes first, as the other names may only open the Store.
pub(crate) const PYTHONS: &[&str] = &["py", "python", "python3", "pypy3"];

pub(crate) const CAN_FORK: bool = false;
pub(crate) const HAS_GNU_TOOLS: bool = false;

/// Linking is tried with these first. Only the linker can set a program's stack; this is a judge's 256 MB.
pub(crate) const C_LINK_FLAGS: &[&str] = &["-static", "-Wl,--stack,268435456"];
pub(crate) const RUST_LINK_FLAGS: &[&str] = if cfg!(target_env = "msvc") {
    &["-Clink-arg=/STACK:268435456"]
} else {
    &["-Clink-arg=-Wl,--stack,268435456"]
};

/// `None` if a quote is never closed. A backslash is part of a path here.
pub(crate) fn split_words(text: &str) -> Option<Vec<String>> {
    shell_words::split(&text.replace('\\', r"\\")).ok()
}

/// `word` as both cmd and PowerShell take it literally, if there is such a way, and else as PowerShell does.
pub(crate) fn shell_word(word: &str) -> String {
    let is_made_of = |marks: &str| word.chars().all(|c| c.is_alphanumeric() || marks.contains(c));
    if !word.is_empty() && is_made_of(r"\/._-=:+") {
        word.to_owned()
    } else if is_made_of(r"\/._-=:+ ,;()[]{}#@&'~") && !word.ends_with('\\') {
        format!("\"{word}\"")
    } else {
        let doubled = |c| std::iter::repeat_n(c, if "'‘’‚‛".contains(c) { 2 } else { 1 });
        format!("'{}'", printable(word).chars().flat_map(doubled).collect::<String>())
    }
}
