//! Exact judge format, byte for byte: what a solution may rely on.

use std::io::{BufReader, Bytes, Read};
use std::iter::Peekable;

use super::geometry::MAX_SIDE;
use crate::base::error::{Context, Error, Result};
use crate::base::io::text::counted;

/// Counts the boards in `input`. The first departure from the format is an error of the kind `Input`.
pub(crate) fn validate(name: &str, input: impl Read) -> Result<u64> {
    let mut text = Text { name, bytes: BufReader::new(input).bytes().peekable(), line: 1, column: 1 };
    let mut boards = 0;
    while boards == 0 || text.peek()?.is_some() {
        text.board()?;
        boards += 1;
    }
    Ok(boards)
}

struct Text<'a, R: Read> {
    name: &'a str,
    bytes: Peekable<Bytes<BufReader<R>>>,
    line: u64,
    column: u64,
}

impl<R: Read> Text<'_, R> {
    fn board(&mut self) -> Result<()> {
        let first_line = self.line;
        let rows = self.side("rows")?;
        self.expect(b" ", "one space")?;
        let cols = self.side("columns")?;
        self.expect(b"\n", "the end of the line")?;
        let mut coins = 0usize;
        for _ in 0..rows {
            for _ in 0..cols {
                coins += usize::from(self.expect(b".#o", "one of . # o")? == b'o');
            }
            self.expect(b"\n", "the end of the line")?;
        }
        if coins == 2 {
            Ok(())
        } else {
            Err(self.error(first_line, format!("the board has {}, not two", counted(coins, "coin"))))
        }
    }

    fn side(&mut self, what: &str) -> Result<usize> {
        let mut side = usize::from(self.expect(b"123456789", &format!("the number of {what}"))? - b'0');
        while side <= MAX_SIDE && self.peek()?.is_some_and(|byte| byte.is_ascii_digit()) {
            side = 10 * side + usize::from(self.expect(b"0123456789", "a digit")? - b'0');
        }
        if side <= MAX_SIDE {
            Ok(side)
        } else {
            Err(self.error(self.line, format!("more than {MAX_SIDE} {what}")))
        }
    }

    fn peek(&mut self) -> Result<Option<u8>> {
        self.bytes.next_if(Result::is_err).transpose().cannot("read", self.name)?;
        Ok(self.bytes.peek().and_then(|byte| byte.as_ref().ok().copied()))
    }

    fn expect(&mut self, allowed: &[u8], wanted: &str) -> Result<u8> {
        let found = match self.peek()? {
            Some(byte) if allowed.contains(&byte) => {
                self.bytes.next();
                (self.line, self.column) =
                    if byte == b'\n' { (self.line + 1, 1) } else { (self.line, self.column + 1) };
                return Ok(byte);
            }
            None => "the end of the file".to_owned(),
            Some(b'\n') => "the end of the line".to_owned(),
            Some(b'\r') => "a carriage return (Windows line endings)".to_owned(),
            Some(b' ') => "a space".to_owned(),
            Some(0xef | 0xfe | 0xff) if (self.line, self.column) == (1, 1) => "a byte-order mark".to_owned(),
            Some(byte) => format!("'{}'", byte.escape_ascii()),
        };
        Err(self.error(self.line, format!("column {}: expected {wanted}, found {found}", self.column)))
    }

    fn error(&self, line: u64, cause: String) -> Error {
        Error::in_file(self.name, line, cause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_departure_is_named() {
        assert_eq!(validate("f", &b"1 2\noo\n2 1\no\no\n"[..]).unwrap(), 2);
        for (text, message) in [
            ("", "f:1: column 1: expected the number of rows, found the end of the file"),
            ("\u{feff}1 2\noo\n", "found a byte-order mark"),
            ("01 2\noo\n", "found '0'"),
            ("1  2\noo\n", "f:1: column 3: expected the number of columns, found a space"),
            ("1 21\n", "f:1: more than 20 columns"),
            ("1 2\r\noo\r\n", "f:1: column 4: expected the end of the line, found a carriage return"),
            ("1 2\noO\n", "f:2: column 2: expected one of . # o, found 'O'"),
            ("1 2\noo", "f:2: column 3: expected the end of the line, found the end of the file"),
            ("1 2\noo\n\n", "f:3: column 1"),
            ("1 2\no.\n", "f:1: the board has 1 coin, not two"),
        ] {
            let error = validate("f", text.as_bytes()).unwrap_err().to_string();
            assert!(error.contains(message), "{text:?} gave {error}");
        }
    }
}
