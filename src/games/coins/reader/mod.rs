//! Reads boards as people save and paste them, without guessing where that could change an answer.

mod clean;
mod line;

use std::collections::VecDeque;
use std::io::{IsTerminal, Read};
use std::path::Path;
use std::str::FromStr;

use super::board::Layout;
use super::geometry::MAX_SIDE;
use super::{Board, Cell, Size};
use crate::base::error::{Error, Result};
use crate::base::io::lines::Lines;
use crate::base::io::text::counted;
use line::{Content, Line, Row, Text};

/// How many lines of text may stand above a board.
const MAX_TITLE_LINES: usize = 8;

/// The boards in a text, one at a time. It ends after the first error.
pub struct BoardReader<'a> {
    lines: Lines<'a>,
    /// Lines read ahead and given back.
    ahead: VecDeque<Line>,
    /// A person at a terminal wants the answer now, not after typing the next line.
    may_look_past_board: bool,
    boards: u64,
    has_failed: bool,
}

impl std::fmt::Debug for BoardReader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BoardReader").field("line", &self.lines.number()).finish_non_exhaustive()
    }
}

/// A row with its line number.
type Numbered = (u64, Row);

impl<'a> BoardReader<'a> {
    /// Reads `input`, which errors will call `name`.
    ///
    /// # Errors
    /// None at present: a failure to read comes with the board that it cuts short.
    pub fn new(name: &str, input: impl Read + Send + 'a) -> Result<Self> {
        Ok(Self::of(Lines::new(name, input), true))
    }

    /// Reads a file, or standard input for `-`.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Ok(Self::of(Lines::open(path)?, path != Path::new("-") || !std::io::stdin().is_terminal()))
    }

    fn of(lines: Lines<'a>, may_look_past_board: bool) -> Self {
        Self { lines, ahead: VecDeque::new(), may_look_past_board, boards: 0, has_failed: false }
    }

    /// The one board that the input must hold.
    pub(super) fn only(mut self) -> Result<Board> {
        match (self.next().transpose()?, self.next().transpose()?) {
            (Some(board), None) => Ok(board),
            _ => self.fail(self.lines.number(), "expected one board, found several"),
        }
    }

    fn fail<T>(&self, line: u64, cause: impl Into<String>) -> Result<T> {
        Err(self.lines.error(line, cause))
    }

    /// The next line that is not blank.
    fn take(&mut self) -> Result<Option<Line>> {
        if let Some(line) = self.ahead.pop_front() {
            return Ok(Some(line));
        }
        let mut follows_gap = false;
        while let Some(content) = self.lines.next_line()?.map(|text| Content::of(&text)) {
            match content {
                Some(content) => return Ok(Some(Line { number: self.lines.number(), follows_gap, content })),
                None => follows_gap = true,
            }
        }
        Ok(None)
    }

    /// The next board, if it is in exact judge format and has been read ahead.
    fn clean_board(&mut self) -> Option<Board> {
        let text = self.lines.buffered();
        let (size, size_bytes) = match (self.ahead.len(), self.ahead.front().map(|line| &line.content)) {
            (0, _) => clean::size(text)?,
            (1, Some(&Content::Size([rows, cols], _))) => (Size::new(rows, cols).ok()?, 0),
            _ => return None,
        };
        let (board, row_bytes) = clean::board(&text[size_bytes..], size)?;
        self.lines.skip(size_bytes + row_bytes, size.rows() as u64 + u64::from(size_bytes > 0));
        self.ahead.clear();
        Some(board)
    }

    fn board(&mut self) -> Result<Option<Board>> {
        if let Some(board) = self.clean_board() {
            return Ok(Some(board));
        }
        let mut titles: Vec<(u64, Text)> = Vec::new();
        loop {
            let Some(line) = self.take()? else {
                return match titles.first() {
                    Some((number, text)) if self.boards > 0 && text.is_prose() => {
                        self.fail(*number, "this text follows the last board, and starts no other; remove it")
                    }
                    Some((number, text)) => self.fail(*number, text.as_bad_start()),
                    None if self.boards == 0 => self.fail(1, "there is no board here"),
                    None => Ok(None),
                };
            };
            match line.content {
                Content::Size([0, 0], text) => return self.fail(line.number, text.as_bad_row()),
                Content::Size([rows, cols], _) => {
                    let size =
                        Size::new(rows, cols).or_else(|error| self.fail(line.number, error.to_string()))?;
                    return self.sized_board(line.number, size).map(Some);
                }
                Content::Row(row) => {
                    let is_doubtful = |text: &Text| text.could_be_row(row.width) || text.could_be_size();
                    if let Some((number, text)) = titles.iter().find(|(_, text)| is_doubtful(text)) {
                        return self.fail(*number, text.as_bad_start());
                    }
                    self.ahead.push_front(line);
                    return self.sizeless_board().map(Some);
                }
                Content::Text(text) if titles.len() < MAX_TITLE_LINES => titles.push((line.number, text)),
                Content::Text(_) => return self.fail(titles[0].0, titles[0].1.as_bad_start()),
            }
        }
    }

    fn sized_board(&mut self, size_line: u64, size: Size) -> Result<Board> {
        let mut rows = Vec::with_capacity(size.rows());
        while rows.len() < size.rows() {
            match self.take()?.map(|line| (line.number, line.content)) {
                Some((number, Content::Row(row))) if row.width == size.cols() => rows.push((number, row)),
                Some((number, Content::Row(row))) => {
                    if rows.is_empty()
                        && row.width == size.rows()
                        && 1 + self.count_rows(row.width)? == size.cols()
                    {
                        let (rows, cols) = (size.cols(), size.rows());
                        let cause = format!(
                            "rows and columns seem swapped: the board below has the size '{rows} {cols}'"
                        );
                        return self.fail(size_line, cause);
                    }
                    return self.fail(
                        number,
                        format!(
                            "the row has {}, but the size says {}",
                            counted(row.width, "cell"),
                            size.cols()
                        ),
                    );
                }
                Some((number, Content::Text(text) | Content::Size([0, 0], text))) => {
                    return self.fail(number, text.as_bad_row());
                }
                Some((_, Content::Size(..))) | None => {
                    let cause = format!(
                        "the size says {}, but the board has {}",
                        counted(size.rows(), "row"),
                        rows.len()
                    );
                    return self.fail(size_line, cause);
                }
            }
        }
        if self.may_look_past_board
            && let Some(line) = self.take()?
        {
            if matches!(line.content, Content::Row(_)) || line.is_spoilt_row(size.cols()) {
                return self.fail(
                    line.number,
                    format!("one row too many: the size on line {size_line} says {}", size.rows()),
                );
            }
            self.ahead.push_front(line);
        }
        self.assemble(size_line, size, &rows)
    }

    /// Skips the rows of this width that come next, and counts them.
    fn count_rows(&mut self, width: usize) -> Result<usize> {
        let mut count = 0;
        while count <= MAX_SIDE
            && matches!(self.take()?, Some(Line { content: Content::Row(row), .. }) if row.width == width)
        {
            count += 1;
        }
        Ok(count)
    }

    /// With no size line, blank lines part boards, unless the rows on both sides hold only two coins
    /// between them: then they can only be one board.
    fn sizeless_board(&mut self) -> Result<Board> {
        let (mut rows, mut coins): (Vec<Numbered>, _) = (Vec::new(), 0);
        let mut first_gap = None;
        while rows.len() <= MAX_SIDE && (coins <= 2 || first_gap.is_none()) {
            let Some(line) = self.take()? else { break };
            let Content::Row(row) = line.content else {
                if let Some(text) = line.text().filter(|_| line.is_spoilt_row(rows[0].1.width)) {
                    return self.fail(line.number, text.as_bad_row());
                }
                self.ahead.push_front(line);
                break;
            };
            if line.follows_gap && !rows.is_empty() {
                first_gap.get_or_insert(rows.len());
            }
            coins += row.coins.count_ones();
            rows.push((line.number, row));
        }
        if let Some(gap) = first_gap.filter(|_| coins > 2 || rows.len() > MAX_SIDE) {
            while rows.len() > gap
                && let Some((number, row)) = rows.pop()
            {
                let follows_gap = rows.last().is_some_and(|&(above, _)| above + 1 < number);
                self.ahead.push_front(Line { number, follows_gap, content: Content::Row(row) });
            }
        }

        let (first_line, Row { width, .. }) = rows[0];
        if let Some((number, row)) = rows.iter().find(|(_, row)| row.width != width) {
            return self.fail(
                *number,
                format!("the row has {}, but the first has {width}", counted(row.width, "cell")),
            );
        }
        if let Some((number, _)) = rows.get(MAX_SIDE) {
            return self.fail(*number, format!("the board has more than {MAX_SIDE} rows"));
        }
        let size = Size::new(rows.len(), width).or_else(|error| self.fail(first_line, error.to_string()))?;
        self.assemble(first_line, size, &rows)
    }

    fn assemble(&self, first_line: u64, size: Size, rows: &[Numbered]) -> Result<Board> {
        let (mut layout, mut coins) = (Layout::open(size), Vec::with_capacity(2));
        for (index, &(number, row)) in rows.iter().enumerate() {
            layout.walls.0[index + 1] = row.walls << 1;
            if row.coins != 0 {
                coins.extend(
                    (0..size.cols())
                        .filter(|col| row.coins >> col & 1 == 1)
                        .map(|col| (number, Cell::new(index, col))),
                );
            }
        }
        match coins[..] {
            [(_, a), (_, b)] => Ok(layout.with_coins([a, b])),
            _ => {
                let line = coins.get(2).map_or(first_line, |&(number, _)| number);
                self.fail(
                    line,
                    format!("the board has {}, but it needs exactly two", counted(coins.len(), "coin")),
                )
            }
        }
    }
}

impl Iterator for BoardReader<'_> {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Result<Board>> {
        if self.has_failed {
            return None;
        }
        let board = self.board();
        self.has_failed = board.is_err();
        self.boards += 1;
        board.transpose()
    }
}

impl Board {
    /// The one board in a case's input.
    pub(crate) fn from_bytes(input: &[u8]) -> Result<Self> {
        BoardReader::new("<input>", input)?.only()
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        BoardReader::new("<text>", text.as_bytes())?.only()
    }
}
