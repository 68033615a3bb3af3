//! Command lines, and the tools that they name.

use crate::base::io::text::is_unsafe;

/// A command that does nothing.
pub(crate) const IDLE_COMMAND: &str = "true";

/// Before a command, these words discard its stderr.
pub(crate) const WITHOUT_STDERR: &[&str] = &["/bin/sh", "-c", "exec \"$@\" 2>/dev/null", "sh"];

pub(crate) const PYTHONS: &[&str] = &["python3", "python", "pypy3"];

pub(crate) const CAN_FORK: bool = true;

/// Whether native programs get glibc and GNU's linkers, and are known to work with them.
pub(crate) const HAS_GNU_TOOLS: bool = cfg!(all(target_os = "linux", target_env = "gnu"));

/// Linking is tried with these first. A static program starts over twice as fast. macOS makes none, and lets only the
/// linker give a stack of over 64 MB.
pub(crate) const C_LINK_FLAGS: &[&str] =
    if cfg!(target_os = "macos") { &["-Wl,-stack_size,0x10000000"] } else { &["-static"] };
pub(crate) const RUST_LINK_FLAGS: &[&str] = if cfg!(target_os = "macos") {
    &["-Clink-arg=-Wl,-stack_size,0x10000000"]
} else {
    &["-Ctarget-feature=+crt-static"]
};

/// `None` if a quote is never closed.
pub(crate) fn split_words(text: &str) -> Option<Vec<String>> {
    shell_words::split(text).ok()
}

/// `word` as a POSIX shell must be given it to take it literally.
pub(crate) fn shell_word(word: &str) -> String {
    // Quoted control characters would still act on the terminal that shows the command.
    if word.contains(is_unsafe) {
        return format!("$'{}'", word.as_bytes().escape_ascii());
    }
    shell_words::quote(word).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shell_words_stay_one_literal_word() {
        assert_eq!(shell_word("a/b.cpp"), "a/b.cpp");
        assert_eq!(shell_word("it's $HOME"), r"'it'\''s $HOME'");
        assert_eq!(shell_word("a\x1b'"), r"$'a\x1b\''");
    }
}
