//! Tells what one line of a board file is.

use crate::base::io::lines::is_blank;
use crate::base::io::text::clipped;
use crate::games::coins::geometry::sides;

#[derive(Debug)]
pub(super) struct Line {
    pub(super) number: u64,
    /// Whether a blank line stands before it.
    pub(super) follows_gap: bool,
    pub(super) content: Content,
}

#[derive(Debug)]
pub(super) enum Content {
    Row(Row),
    /// Two numbers, and the line as written: `0 0` may be meant as two coins.
    Size([usize; 2], Text),
    Text(Text),
}

/// A line of nothing but cells. The masks hold its first 32 columns.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    pub(super) width: usize,
    pub(super) walls: u32,
    pub(super) coins: u32,
}

/// A line that is not a row: a title, or a row with a slip in it.
#[derive(Debug)]
pub(super) struct Text(String);

impl Line {
    pub(super) fn text(&self) -> Option<&Text> {
        match &self.content {
            Content::Text(text) | Content::Size([0, 0], text) => Some(text),
            Content::Row(_) | Content::Size(..) => None,
        }
    }

    /// Whether this may be one more row of a board `width` wide, with a slip in it.
    pub(super) fn is_spoilt_row(&self, width: usize) -> bool {
        self.text()
            .is_some_and(|text| text.could_be_row(width) && (!self.follows_gap || text.width() == width))
    }
}

impl Content {
    /// `None` for a blank line, or a fence that was pasted from Markdown.
    pub(super) fn of(text: &str) -> Option<Self> {
        let text = match text.strip_prefix("```") {
            Some("text" | "txt" | "plain" | "plaintext") => "",
            // Chat programs put a fence on the same line as a row.
            after => after.unwrap_or(text).trim_end_matches("```"),
        };
        let row = Row::of(text.bytes()).or_else(|| {
            Row::of(text.chars().filter(|&c| !is_blank(c)).map(|c| u8::try_from(c).unwrap_or(b'?')))
        });
        match (row, sides(text).filter(|_| row.is_none())) {
            (Some(row), _) => (row.width > 0).then_some(Self::Row(row)),
            (None, Some(sides)) => Some(Self::Size(sides, Text(text.to_owned()))),
            (None, None) => Some(Self::Text(Text(text.to_owned()))),
        }
    }
}

impl Row {
    fn of(cells: impl Iterator<Item = u8>) -> Option<Self> {
        let (mut row, mut bit, mut all_cells) = (Self::default(), 1u32, true);
        for cell in cells {
            let (is_wall, is_coin) = (cell == b'#', cell.eq_ignore_ascii_case(&b'o'));
            all_cells &= is_wall | is_coin | (cell == b'.');
            row.walls |= bit * u32::from(is_wall);
            row.coins |= bit * u32::from(is_coin);
            row.width += 1;
            bit <<= 1;
        }
        all_cells.then_some(row)
    }
}

impl Text {
    /// Whether most of it is neither cells nor digits.
    pub(super) fn is_prose(&self) -> bool {
        let board_like = self.0.chars().filter(|&c| c.is_ascii_digit() || "#.oO".contains(c)).count();
        2 * board_like < self.width()
    }

    fn marks(&self) -> impl Iterator<Item = char> {
        self.0.chars().filter(|&c| !is_blank(c))
    }

    fn width(&self) -> usize {
        self.marks().count()
    }

    /// Whether passing over it as a title could lose a row of a board `width` wide.
    pub(super) fn could_be_row(&self, width: usize) -> bool {
        self.resembles_a_row() || self.width() == width && !self.0.trim().contains(' ')
    }

    fn resembles_a_row(&self) -> bool {
        2 * self.marks().filter(|&c| ".#oO0…".contains(c)).count() >= self.width()
    }

    /// Why it is not a row.
    pub(super) fn as_bad_row(&self) -> String {
        let stray = self.0.chars().zip(1..).find(|&(c, _)| !is_blank(c) && !".#oO".contains(c));
        let (stray, column) = stray.unwrap_or(('?', 1));
        let advice = match stray {
            '0' => "a coin is the letter o, not the digit zero",
            '…' => "an editor may have joined three dots into one character",
            _ => "a row holds only . (floor), # (wall) and o (coin)",
        };
        format!("stray character '{}' in column {column}; {advice}", clipped(&stray.to_string(), 1))
    }

    /// Why it does not start a board.
    pub(super) fn as_bad_start(&self) -> String {
        if self.resembles_a_row() && !self.marks().any(|c| c.is_ascii_digit() && c != '0') {
            return self.as_bad_row();
        }
        format!("expected a size such as '6 2' or a row of cells, found '{}'", clipped(self.0.trim(), 40))
    }

    /// Whether it may be a mistyped size, such as `6`, `6 2 1` or `6.0 2`, and so is no title either.
    pub(super) fn could_be_size(&self) -> bool {
        self.marks().all(|c| !c.is_alphabetic() || c == 'x') && self.marks().any(|c| c.is_ascii_digit())
    }
}
