//! Reads text a line at a time, in bounded memory, however it was saved.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{EUC_KR, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::input::open_input;
use crate::error::{Context, Error, Result};

/// The longest line that any reader takes, in bytes.
pub(crate) const MAX_LINE: usize = 64 * 1024;

/// The lines of a UTF-8, UTF-16 or CP949 text, ended by LF, CRLF or CR.
pub(crate) struct Lines<'a> {
    name: String,
    reader: Box<dyn BufRead + Send + 'a>,
    line: Vec<u8>,
    number: u64,
    after_cr: bool,
}

/// Whether `c` shows as nothing. Pasted text brings more of these than `char::is_whitespace` knows.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\x1a')
}

/// Text as a byte-order mark says; without one UTF-8, or else CP949, which Korean Windows saves by default.
pub(crate) fn decode_saved(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text.strip_prefix('\u{feff}').unwrap_or(text)),
        Err(_) => EUC_KR.decode(bytes).0,
    }
}

impl<'a> Lines<'a> {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let (name, input) = open_input(path)?;
        Self::new(&name, input)
    }

    pub(crate) fn new(name: &str, input: impl Read + Send + 'a) -> Result<Self> {
        let mut input = BufReader::new(input);
        let start = input.fill_buf().cannot("read", name)?;
        let unmarked_utf16 = match start {
            [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
            [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
            _ => None,
        };
        // The decoder waits for three bytes, which is more than a person's first line may have.
        let reader: Box<dyn BufRead + Send> =
            if unmarked_utf16.is_some() || matches!(start, [0xfe | 0xff, ..]) {
                let mut decoder = DecodeReaderBytesBuilder::new();
                Box::new(BufReader::new(decoder.encoding(unmarked_utf16).utf8_passthru(true).build(input)))
            } else {
                Box::new(input)
            };
        Ok(Self { name: name.to_owned(), reader, line: Vec::new(), number: 0, after_cr: false })
    }

    /// The number of the line last read, from 1.
    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    pub(crate) fn error(&self, line: u64, cause: impl Into<String>) -> Error {
        Error::Input { file: self.name.clone(), line: line.max(1), cause: cause.into() }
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
            return Err(self.error(self.number, "this is a binary file, not text"));
        }
        if self.line.len() > MAX_LINE {
            return Err(
                self.error(self.number, format!("the line is longer than the limit of {MAX_LINE} bytes"))
            );
        }
        if !self.line.is_ascii() && str::from_utf8(&self.line).is_err() {
            blank_lone_no_break_spaces(&mut self.line);
        }
        Ok(Some(decode_saved(&self.line)))
    }

    /// Reads up to a line ending, and says whether it met one.
    fn fill_line(&mut self) -> Result<bool> {
        while self.line.len() <= MAX_LINE {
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

/// Western Windows saves a no-break space as the byte A0, which CP949 would join to the next letter.
fn blank_lone_no_break_spaces(line: &mut [u8]) {
    if line.iter().all(|&byte| byte.is_ascii() || byte == 0xa0) {
        line.iter_mut().filter(|byte| !byte.is_ascii()).for_each(|byte| *byte = b' ');
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    fn read(input: impl Read + Send) -> Result<Vec<String>> {
        let mut lines = Lines::new("f", input)?;
        std::iter::from_fn(|| lines.next_line().map(|line| line.map(Cow::into_owned)).transpose()).collect()
    }

    #[test]
    fn every_ending_and_encoding_gives_the_same_lines() {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        for bytes in [
            "ab\n\n예제".as_bytes().to_vec(),
            "\u{feff}ab\r\n\r\n예제\r\n".as_bytes().to_vec(),
            "ab\r\r예제\r".as_bytes().to_vec(),
            b"ab\n\n\xbf\xb9\xc1\xa6\n".to_vec(),
            utf16("\u{feff}ab\r\n\r\n예제", u16::to_le_bytes),
            utf16("\u{feff}ab\n\n예제", u16::to_be_bytes),
            utf16("ab\n\n예제", u16::to_le_bytes),
        ] {
            assert_eq!(read(&bytes[..]).unwrap(), ["ab", "", "예제"], "{bytes:?}");
        }
    }

    #[test]
    fn endless_input_is_refused() {
        assert!(read(io::repeat(b'.')).unwrap_err().to_string().starts_with("f:1: the line is longer"));
        assert!(read(io::repeat(0)).unwrap_err().to_string().contains("binary"));
    }
}
