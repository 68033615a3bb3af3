//! Reads text a line at a time, in bounded memory, however it was saved.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use super::decode::decoded;
use super::input::open_input;
use crate::base::error::{Context, Error, Result};

/// The longest line that a reader takes unless told otherwise, in bytes.
const MAX_LINE: usize = 64 * 1024;

/// The lines of a text, ended by LF, CRLF or CR.
pub(crate) struct Lines<'a> {
    name: String,
    reader: BufReader<Box<dyn Read + Send + 'a>>,
    line: Vec<u8>,
    number: u64,
    after_cr: bool,
    pub(crate) max_bytes: usize,
}

/// Whether `c` shows as nothing. Pasted text brings more of these than `char::is_whitespace` knows.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\x1a')
}

impl<'a> Lines<'a> {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let (name, input) = open_input(path)?;
        Ok(Self::new(&name, input))
    }

    /// What a person types. It is taken as UTF-8, since telling its encoding would wait for more.
    pub(crate) fn typed() -> Result<Self> {
        let (name, input) = open_input(Path::new("-"))?;
        Ok(Self::of(&name, input))
    }

    pub(crate) fn new(name: &str, input: impl Read + Send + 'a) -> Self {
        Self::of(name, decoded(input))
    }

    fn of(name: &str, input: impl Read + Send + 'a) -> Self {
        let reader = BufReader::with_capacity(64 << 10, Box::new(input) as Box<dyn Read + Send>);
        Self {
            name: name.to_owned(),
            reader,
            line: Vec::new(),
            number: 0,
            after_cr: false,
            max_bytes: MAX_LINE,
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The number of the line last read, from 1.
    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    pub(crate) fn error(&self, line: u64, cause: impl Into<String>) -> Error {
        Error::in_file(&self.name, line.max(1), cause.into())
    }

    /// What follows the last line, as far as it has been read ahead, for a caller that can take it faster.
    pub(crate) fn buffered(&self) -> &[u8] {
        if self.after_cr { &[] } else { self.reader.buffer() }
    }

    /// Passes over some whole lines of what is [`buffered`](Self::buffered).
    pub(crate) fn skip(&mut self, bytes: usize, lines: u64) {
        self.reader.consume(bytes);
        self.number += lines;
    }

    /// The next line, without its ending.
    pub(crate) fn next_line(&mut self) -> Result<Option<Cow<'_, str>>> {
        self.line.clear();
        let ended = self.fill_line()?;
        if !ended && self.line.is_empty() {
            return Ok(None);
        }
        self.number += 1;
        if self.line.iter().any(|&byte| byte < 8) {
            return Err(self.error(self.number, "this is a binary file, or UTF-16 without a byte-order mark"));
        }
        if self.line.len() > self.max_bytes {
            return Err(self.error(
                self.number,
                format!("the line is longer than the limit of {} bytes", self.max_bytes),
            ));
        }
        Ok(Some(String::from_utf8_lossy(&self.line)))
    }

    /// Reads up to a line ending, and says whether it met one.
    fn fill_line(&mut self) -> Result<bool> {
        while self.line.len() <= self.max_bytes {
            let bytes = self.reader.fill_buf().cannot("read", &self.name)?;
            let Some(&first) = bytes.first() else { break };
            if std::mem::take(&mut self.after_cr) && first == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let taken = end.unwrap_or(bytes.len());
            self.line.extend_from_slice(&bytes[..taken]);
            self.after_cr = bytes.get(taken) == Some(&b'\r');
            self.reader.consume(taken + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    fn read(input: impl Read + Send) -> Result<Vec<String>> {
        let mut lines = Lines::new("f", input);
        std::iter::from_fn(|| lines.next_line().map(|line| line.map(Cow::into_owned)).transpose()).collect()
    }

    #[test]
    fn every_ending_and_encoding_gives_the_same_lines() {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        for bytes in [
            "ab\n\n예제 입력".as_bytes().to_vec(),
            "\u{feff}ab\r\n\r\n예제 입력\r\n".as_bytes().to_vec(),
            "ab\r\r예제 입력\r".as_bytes().to_vec(),
            b"ab\n\n\xbf\xb9\xc1\xa6 \xc0\xd4\xb7\xc2\n".to_vec(),
            utf16("\u{feff}ab\r\n\r\n예제 입력", u16::to_le_bytes),
            utf16("\u{feff}ab\n\n예제 입력", u16::to_be_bytes),
        ] {
            assert_eq!(read(&bytes[..]).unwrap(), ["ab", "", "예제 입력"], "{bytes:?}");
        }
    }

    #[test]
    fn western_text_is_not_taken_for_korean() {
        assert_eq!(read(&b"Gr\xf6\xdfe\n3\xa04"[..]).unwrap(), ["Größe", "3\u{a0}4"]);
    }

    #[test]
    fn endless_input_is_refused() {
        assert!(read(io::repeat(b'.')).unwrap_err().to_string().starts_with("f:1: the line is longer"));
        assert!(read(io::repeat(0)).unwrap_err().to_string().contains("binary"));
    }
}
