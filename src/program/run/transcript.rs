//! The two ends of a dialogue, in bounded memory.

use std::collections::VecDeque;

/// How many lines are kept from each end.
const LINES_KEPT: usize = 12;
const LINE_BYTES_KEPT: usize = 300;

#[derive(Default)]
pub(super) struct Transcript {
    /// Each starts with its speaker's mark.
    lines: VecDeque<Vec<u8>>,
    is_line_open: bool,
    left_out: u64,
}

impl Transcript {
    pub(super) fn add(&mut self, mark: u8, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if !self.is_line_open || self.lines.back().is_some_and(|line| line[0] != mark) {
                self.lines.push_back(vec![mark, b' ']);
            }
            let text = piece.strip_suffix(b"\n");
            self.is_line_open = text.is_none();
            if let Some(line) = self.lines.back_mut() {
                line.extend(text.unwrap_or(piece).iter().take(LINE_BYTES_KEPT - line.len()));
            }
            if self.lines.len() > 2 * LINES_KEPT {
                self.lines.remove(LINES_KEPT);
                self.left_out += 1;
            }
        }
    }

    pub(super) fn into_bytes(mut self) -> Vec<u8> {
        if self.left_out > 0 {
            self.lines.insert(LINES_KEPT, format!("… {} more lines …", self.left_out).into_bytes());
        }
        Vec::from(self.lines).join(&b'\n')
    }
}
