//! Edits for a text of unknown form. Most of them spoil it, so they are only for use under a validator.

use std::ops::Range;

/// How many places are tried for each length of run.
const POSITIONS: usize = 32;
/// Only the first few numbers may be the count of what is dropped.
const COUNTS: usize = 4;
const MAX_LOWERED: usize = 200;

pub(super) const PASSES: usize = 3;

type Lines = Vec<Vec<Vec<u8>>>;

/// A text as the words of its lines.
pub(super) struct Text(Lines);

#[derive(Clone)]
pub(super) enum TextEdit {
    /// With the line and word of a count that goes down as far.
    DropLines(Range<usize>, Option<(usize, usize)>),
    DropWords(usize, Range<usize>, Option<(usize, usize)>),
    Set((usize, usize), i128),
}

fn number(word: &[u8]) -> Option<i128> {
    str::from_utf8(word).ok()?.parse::<i64>().ok().map(i128::from)
}

/// Ever shorter runs within `0..length`.
fn runs(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(length.div_ceil(2)), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.filter(|&size| size > 0).flat_map(move |size| {
        let starts = (0..length).step_by(size).rev().step_by(length.div_ceil(size * POSITIONS));
        starts.map(move |start| start..length.min(start + size))
    })
}

impl Text {
    pub(super) fn of(input: &[u8]) -> Self {
        let lines = input.trim_ascii_end().split(|&byte| byte == b'\n');
        Self(lines.map(|line| crate::problem::compare::tokens(line).map(<[u8]>::to_vec).collect()).collect())
    }

    fn numbers(&self) -> impl Iterator<Item = ((usize, usize), i128)> {
        let words = self
            .0
            .iter()
            .enumerate()
            .flat_map(|(line, words)| words.iter().enumerate().map(move |(at, word)| ((line, at), word)));
        words.filter_map(|(position, word)| Some((position, number(word)?)))
    }

    /// Nothing, or a number before `position` that could count `dropped` things: one of the first, or the last.
    fn counts(&self, position: (usize, usize), dropped: usize) -> Vec<Option<(usize, usize)>> {
        let nearby = (position.0.saturating_sub(1)..=position.0).map(|line| (line, 0));
        let positions = self
            .numbers()
            .take(COUNTS)
            .map(|(position, _)| position)
            .chain(nearby)
            .filter(|&count| count < position);
        let is_enough = |&(line, word): &(usize, usize)| {
            self.0[line].get(word).and_then(|word| number(word)) >= Some(dropped as i128)
        };
        positions.filter(is_enough).map(Some).chain([None]).collect()
    }

    pub(super) fn edits(&self, pass: usize) -> Vec<TextEdit> {
        let mut edits = Vec::new();
        if pass == 0 {
            for run in runs(self.0.len()) {
                edits.extend(
                    self.counts((run.start, 0), run.len())
                        .into_iter()
                        .map(|count| TextEdit::DropLines(run.clone(), count)),
                );
            }
        } else if pass == 1 {
            for (line, words) in
                self.0.iter().enumerate().filter(|(_, words)| words.len() > 1).take(POSITIONS)
            {
                for run in runs(words.len()) {
                    edits.extend(
                        self.counts((line, run.start), run.len())
                            .into_iter()
                            .map(|count| TextEdit::DropWords(line, run.clone(), count)),
                    );
                }
            }
        } else {
            for (position, value) in self.numbers().take(MAX_LOWERED) {
                let lower = [0, 1, value / 2, value - value.signum()]
                    .into_iter()
                    .filter(|lower| lower.abs() < value.abs());
                edits.extend(lower.map(|lower| TextEdit::Set(position, lower)));
            }
        }
        edits
    }

    pub(super) fn edited(&self, edit: &TextEdit) -> Vec<u8> {
        let mut lines = self.0.clone();
        let mut lower = |count: Option<(usize, usize)>, by: usize| {
            if let Some((line, word)) = count {
                lines[line][word] =
                    (number(&lines[line][word]).unwrap_or(0) - by as i128).to_string().into_bytes();
            }
        };
        match edit.clone() {
            TextEdit::DropLines(run, count) => {
                lower(count, run.len());
                lines.drain(run);
            }
            TextEdit::DropWords(line, run, count) => {
                lower(count, run.len());
                lines[line].drain(run);
            }
            TextEdit::Set((line, word), value) => lines[line][word] = value.to_string().into_bytes(),
        }
        joined(&lines)
    }
}

fn joined(lines: &Lines) -> Vec<u8> {
    lines.iter().flat_map(|words| words.join(&b' ').into_iter().chain([b'\n'])).collect()
}
