//! A sample, as the statement prints it.

use super::markup::is_invisible;
use crate::statement::lexicon::Language;
use crate::statement::pattern::pattern;

/// Pasted text has few places at which an answer may end.
const MAX_READINGS: usize = 20;

pub(crate) struct Sample {
    pub(crate) input: String,
    /// Each way to read its answer, the likeliest first. Pasted text may not show where an explanation begins.
    pub(crate) answers: Vec<String>,
}

impl Sample {
    pub(crate) fn of_input(text: &str) -> Self {
        Self { input: joined(&lines_of(fenced(text, 0).unwrap_or(text))), answers: Vec::new() }
    }

    pub(crate) fn read_answer(&mut self, text: &str) {
        let ends: Vec<usize>;
        let lines;
        if let Some(block) = fenced(text, 0) {
            lines = lines_of(block);
            ends = vec![lines.len()];
        } else {
            lines = lines_of(text);
            ends = possible_ends(&lines);
        }
        let answers = ends.into_iter().map(|end| joined(&lines[..end]));
        self.answers = answers.collect();
        self.answers.dedup();
    }

    pub(crate) fn has_output(&self) -> bool {
        self.answers.iter().any(|answer| answer != "\n")
    }
}

/// The content of a text's fenced block of this index.
pub(crate) fn fenced(text: &str, index: usize) -> Option<&str> {
    Some(text.split("```").nth(2 * index + 1)?.split_once('\n')?.1)
}

fn joined(lines: &[&str]) -> String {
    lines.join("\n").replace(is_invisible, "").trim_end().to_owned() + "\n"
}

fn lines_of(block: &str) -> Vec<&str> {
    block
        .lines()
        .map(str::trim_end)
        .skip_while(|line| line.is_empty() || line.trim_start() == "Copy")
        .collect()
}

/// An answer ends before a sentence that follows a blank line. Without one, it likeliest ends before a sentence that
/// follows numbers, or else at the last line; but it may end before any line that is not just numbers.
fn possible_ends(lines: &[&str]) -> Vec<usize> {
    let is_sentence =
        |index: &usize| Language::of(lines[*index]).lexicon().prose_line.is_match(lines[*index]);
    let last = (1..lines.len())
        .filter(is_sentence)
        .find(|&index| lines[index - 1].is_empty())
        .unwrap_or(lines.len());
    let is_numbers = |line: &str| pattern!(r"^[-\d. ]+$").is_match(line);
    let is_wordy = |line: &str| line.is_empty() || !is_numbers(line) && line.contains([' ', '=', '。']);
    let unclear: Vec<usize> = (1..last).filter(|&index| is_wordy(lines[index])).take(MAX_READINGS).collect();
    let likeliest =
        unclear.first().copied().filter(|index| is_sentence(index) && !is_wordy(lines[0])).unwrap_or(last);
    let others = unclear.into_iter().chain([last]).filter(|&end| end != likeliest);
    [likeliest].into_iter().chain(others).collect()
}
