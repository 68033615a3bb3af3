//! Reads CSV by column name, also after a spreadsheet has saved it.

use std::io::{self, Cursor, Read};
use std::str::FromStr;

use csv::{ReaderBuilder, StringRecord};

use super::lines::{Lines, is_blank};
use super::number::{MAX_COUNT, ungrouped};
use super::text::clipped;
use crate::base::error::{Error, Result};

/// How many lines may stand above the header.
const MAX_TITLE_LINES: u64 = 50;

/// A table whose rows are read one at a time.
pub(crate) struct Sheet<'a> {
    reader: csv::Reader<Feed<'a>>,
    columns: Vec<String>,
    row: StringRecord,
}

impl<'a> Sheet<'a> {
    /// Finds the header, and so the delimiter: the first line that names all of `required`.
    pub(crate) fn new(mut lines: Lines<'a>, required: &[&str]) -> Result<Self> {
        let mut nearest = (1, required.to_vec());
        while lines.number() < MAX_TITLE_LINES {
            let Some(line) = lines.next_line()?.map(|line| line.into_owned()) else { break };
            for delimiter in *b",;\t|" {
                let header = records(delimiter, line.as_bytes()).records().next().and_then(Result::ok);
                let columns: Vec<String> = header.iter().flatten().map(column_name).collect();
                let mut missing = required.to_vec();
                missing.retain(|name| !columns.iter().any(|column| column == name));
                if missing.is_empty() {
                    let feed =
                        Feed { lines, line: Cursor::default(), row_bytes: 0, exhausted: false, error: None };
                    return Ok(Self { reader: records(delimiter, feed), columns, row: StringRecord::new() });
                }
                if missing.len() < nearest.1.len() {
                    nearest = (lines.number(), missing);
                }
            }
        }
        Err(lines.error(nearest.0, format!("no header with the columns {}", nearest.1.join(", "))))
    }

    /// Moves to the next row that holds anything; false at the end.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        loop {
            self.reader.get_mut().row_bytes = 0;
            let read = self.reader.read_record(&mut self.row);
            if let Some(error) = self.reader.get_mut().error.take() {
                return Err(error);
            }
            if !read.map_err(|error| self.error(error.to_string()))? {
                return Ok(false);
            }
            // Every line is fed with an ending, so only an open quote carries a row to the end of the file.
            if self.reader.get_ref().exhausted {
                return Err(self.error("a quote is never closed"));
            }
            let is_empty = self.row.iter().all(|cell| cell.chars().all(is_blank));
            // Joining files with `cat` repeats the header.
            let is_header = || self.row.iter().map(column_name).eq(self.columns.iter().map(String::as_str));
            if !is_empty && !is_header() {
                return Ok(true);
            }
        }
    }

    pub(crate) fn has(&self, column: &str) -> bool {
        self.columns.iter().any(|name| name == column)
    }

    /// Whether an optional column is there, and has something in the current row.
    pub(crate) fn is_filled(&self, column: &str) -> Result<bool> {
        Ok(self.has(column) && !self.text(column)?.is_empty())
    }

    /// The file's name.
    pub(crate) fn name(&self) -> &str {
        self.reader.get_ref().lines.name()
    }

    /// The line on which the current row ends.
    pub(crate) fn line(&self) -> u64 {
        self.reader.get_ref().lines.number()
    }

    pub(crate) fn error(&self, cause: impl Into<String>) -> Error {
        self.reader.get_ref().lines.error(self.line(), cause)
    }

    /// The current row's cell, trimmed.
    pub(crate) fn text(&self, column: &str) -> Result<&str> {
        let mut indices = (0..self.columns.len()).filter(|&at| self.columns[at] == column);
        let at = indices.next().ok_or_else(|| self.error(format!("the column {column} is missing")))?;
        if indices.next().is_some() {
            return Err(self.error(format!("two columns are named {column}")));
        }
        Ok(self.row.get(at).unwrap_or_default().trim_matches(is_blank))
    }

    pub(crate) fn count(&self, column: &str) -> Result<u64> {
        let text = self.text(column)?;
        if let Some(((mantissa, _), value)) = text.split_once(['e', 'E']).zip(real(text)) {
            let (digits, count) = (mantissa.bytes().filter(u8::is_ascii_digit).count(), value as u64);
            if count as f64 == value && count <= MAX_COUNT && digits >= count.to_string().len() {
                return Ok(count);
            }
            let cause = format!(
                "{column} is '{}': a spreadsheet may have rounded it; save it with all digits",
                clipped(text, 40)
            );
            return Err(self.error(cause));
        }
        count(text)
            .filter(|&count| count <= MAX_COUNT)
            .ok_or_else(|| self.not_a("whole number", column, text))
    }

    pub(crate) fn real(&self, column: &str) -> Result<f64> {
        let text = self.text(column)?;
        real(text).ok_or_else(|| self.not_a("number", column, text))
    }

    pub(crate) fn parse<T: FromStr<Err = Error>>(&self, column: &str) -> Result<T> {
        self.text(column)?.parse().map_err(|error: Error| self.error(error.to_string()))
    }

    fn not_a(&self, kind: &str, column: &str, text: &str) -> Error {
        self.error(format!("{column} is '{}', which is not a {kind}", clipped(text, 40)))
    }
}

const GROUP_SEPARATORS: [char; 7] = [',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}'];

/// A whole number, perhaps with thousands separators or a fraction of zeros.
pub(crate) fn count(text: &str) -> Option<u64> {
    let text = text.trim_start_matches('\'');
    let plain = |text: &str| ungrouped(text, &GROUP_SEPARATORS).as_deref().unwrap_or(text).parse().ok();
    plain(text).or_else(|| {
        let (whole, fraction) = text.rsplit_once(['.', ','])?;
        fraction.bytes().all(|digit| digit == b'0').then(|| plain(whole))?
    })
}

/// A number with a decimal point or comma, perhaps with thousands separators or a percent sign.
pub(crate) fn real(text: &str) -> Option<f64> {
    let text = text.trim_start_matches('\'').replace('−', "-");
    if let Some(percent) = text.strip_suffix('%').filter(|rest| !rest.contains('%')) {
        return real(&format!("{}e-2", percent.trim_end()));
    }
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((&text, ""));
    let whole = ungrouped(whole, &GROUP_SEPARATORS).unwrap_or_else(|| whole.to_owned());
    let plain = if fraction.is_empty() { whole } else { format!("{whole}.{fraction}") };
    plain.parse().ok().filter(|value: &f64| value.is_finite())
}

fn column_name(cell: &str) -> String {
    cell.trim_matches(|c| is_blank(c) || c == '"').to_lowercase().replace([' ', '-', '\u{a0}'], "_")
}

fn records<R: Read>(delimiter: u8, input: R) -> csv::Reader<R> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(input)
}

/// Hands the CSV parser one line a read, so that line numbers stay true and a row stays bounded.
struct Feed<'a> {
    lines: Lines<'a>,
    line: Cursor<Vec<u8>>,
    row_bytes: usize,
    exhausted: bool,
    error: Option<Error>,
}

impl Feed<'_> {
    fn refill(&mut self) -> Result<()> {
        let Some(line) = self.lines.next_line()? else {
            self.exhausted = true;
            return Ok(());
        };
        self.row_bytes += line.len() + usize::from(self.row_bytes > 0);
        self.line = Cursor::new([line.as_bytes(), b"\n"].concat());
        if self.row_bytes > self.lines.max_bytes {
            let cause =
                format!("the row is longer than {} bytes; is a quote never closed?", self.lines.max_bytes);
            return Err(self.lines.error(self.lines.number(), cause));
        }
        Ok(())
    }
}

impl Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64
            && let Err(error) = self.refill()
        {
            self.error = Some(error);
            return Err(io::ErrorKind::InvalidData.into());
        }
        self.line.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<(u64, f64, u64)>> {
        let mut sheet = Sheet::new(Lines::new("f", text.as_bytes()), &["first_wins", "rate"])?;
        let mut rows = Vec::new();
        while sheet.advance()? {
            rows.push((sheet.count("first_wins")?, sheet.real("rate")?, sheet.line()));
        }
        Ok(rows)
    }

    #[test]
    fn a_saved_sheet_reads_like_a_clean_one() {
        assert_eq!(read("first_wins,rate\n1200,0.5").unwrap(), [(1200, 0.5, 2)]);
        assert_eq!(read("first_wins,rate\n1.201E+03,5E-01").unwrap(), [(1201, 0.5, 2)]);
        let saved = "My run;;\n\nnote;Rate;\"First Wins\"\n;;\n\"two\nlines\";0,5;1.200\n";
        assert_eq!(read(saved).unwrap(), [(1200, 0.5, 6)]);
        assert_eq!(read("rate\tfirst_wins\n50%\t1,200.00\n").unwrap(), [(1200, 0.5, 2)]);
    }

    #[test]
    fn doubtful_cells_are_named() {
        for (text, message) in [
            ("first_wins,rate\n1.5,1", "f:2: first_wins is '1.5', which is not a whole number"),
            ("first_wins,rate\n1.23E+12,1", "may have rounded"),
            ("title\nrate,x\n", "f:2: no header with the columns first_wins"),
            ("first_wins,rate,rate\n1,2,3", "two columns are named rate"),
            ("first_wins,rate,note\n1,2,\"open\n3,4,x\n", "a quote is never closed"),
        ] {
            assert!(read(text).unwrap_err().to_string().contains(message), "{text}");
        }
    }

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn any_table_is_read_or_refused_with_its_line(rows in "([0-9]{1,12}|[-,;.\"' e%\n\r\t]|é|−){0,30}") {
            let text = format!("a,b\n{rows}");
            let mut sheet = Sheet::new(Lines::new("t.csv", text.as_bytes()), &["a", "b"]).unwrap();
            while sheet.advance().unwrap_or(false) {
                for error in [sheet.count("a").err(), sheet.real("b").err()].into_iter().flatten() {
                    proptest::prop_assert!(error.to_string().starts_with("t.csv:"), "{error}");
                }
            }
        }
    }
}
