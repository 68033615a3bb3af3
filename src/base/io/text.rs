//! Keeps other people's text from acting on a terminal, and words counts.

use std::borrow::Cow;
use std::path::Path;

/// A program's input or output, which need not be UTF-8.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Text(pub(crate) Vec<u8>);

impl Text {
    pub(crate) fn lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.0)
    }
}

impl std::ops::Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

pub(crate) fn is_unsafe(c: char) -> bool {
    // These show as nothing, or reorder the text around them.
    let is_invisible = matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    c.is_control() || is_invisible
}

/// One line of text, with control characters spelled out.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::new();
    for c in text.chars() {
        if is_unsafe(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    Cow::Owned(safe)
}

/// A path as it may be shown.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// The first `most` characters of one line, safe to show.
pub(crate) fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

/// The last `most` characters of a name, as a path's end tells more than its start.
pub(crate) fn ending_of(name: &str, most: usize) -> String {
    let excess = name.chars().count().saturating_sub(most);
    if excess == 0 {
        name.to_owned()
    } else {
        format!("…{}", name.chars().skip(excess + 1).collect::<String>())
    }
}

/// Text in which bytes that are not UTF-8 appear as `\xNN`.
fn escaped_text(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

/// Any bytes as lines that are safe to show. A long one loses its middle, as either end may matter.
pub(crate) fn safe_lines(bytes: &[u8]) -> Vec<String> {
    const END: usize = 110;
    let shortened = |line: &str| {
        let line = line.replace('\t', "    ");
        match (line.char_indices().nth(END), line.char_indices().nth_back(END)) {
            (Some((head, _)), Some((tail, _))) if head < tail => {
                format!("{} … {}", printable(&line[..head]), printable(&line[tail..]))
            }
            _ => printable(&line).into_owned(),
        }
    };
    escaped_text(bytes).trim_end().lines().map(shortened).collect()
}

/// Any bytes on one line, with even the spaces that look like plain ones spelled out.
pub(crate) fn spelled_out(bytes: &[u8]) -> String {
    let spelled = |c: char| {
        if c.is_whitespace() && c != ' ' || is_unsafe(c) {
            c.escape_default().to_string()
        } else {
            c.to_string()
        }
    };
    escaped_text(bytes).chars().map(spelled).collect()
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(count: u64) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// A count with its noun, which must take a plain `s` in the plural.
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("a\x1b[2J\n동전"), r"a\u{1b}[2J\n동전");
        assert_eq!(safe_lines(b"ok\r\n\xff\x07\n"), ["ok", r"\xff\u{7}"]);
    }

    #[test]
    fn counts_are_grouped() {
        assert_eq!(
            [0, 999, 1000, 123_456, 1_234_567].map(grouped),
            ["0", "999", "1,000", "123,456", "1,234,567"]
        );
    }
}
