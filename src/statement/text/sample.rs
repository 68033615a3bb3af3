//! The samples, as the statement prints them.

use std::collections::HashSet;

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

/// Pairs inputs with answers. Those mostly take turns, but some pages give all the inputs first.
#[derive(Default)]
pub(crate) struct Samples {
    paired: Vec<Sample>,
    /// The latest run of inputs, and the run of answers after it, each with all the ways to read it.
    inputs: Vec<String>,
    answers: Vec<Vec<String>>,
}

impl Samples {
    pub(crate) fn is_empty(&self) -> bool {
        self.paired.is_empty() && self.inputs.is_empty()
    }

    pub(crate) fn add_input(&mut self, text: &str) {
        if !self.answers.is_empty() {
            self.pair_up();
        }
        // That was only a heading above this one.
        self.inputs.pop_if(|input| input == "\n");
        self.inputs.push(joined(&lines_of(fenced(text, 0).unwrap_or(text))));
    }

    /// Gives the rest of the text, which may explain the sample.
    pub(crate) fn add_answer(&mut self, text: &str) -> String {
        let (readings, rest) = read_answer(text);
        self.answers.push(readings);
        rest
    }

    /// Each sample once.
    pub(crate) fn finish(mut self) -> Vec<Sample> {
        self.pair_up();
        let mut seen = HashSet::new();
        self.paired.retain(|sample| {
            (sample.input != "\n" || sample.has_output()) && seen.insert(sample.input.clone())
        });
        self.paired
    }

    fn pair_up(&mut self) {
        let (inputs, mut answers) = (std::mem::take(&mut self.inputs), std::mem::take(&mut self.answers));
        // The empty ones were only headings.
        if answers.len() > inputs.len() && answers.iter().any(|readings| has_text(readings)) {
            answers.retain(|readings| has_text(readings));
        }
        // Nothing then says which belong together, and a wrong pair would accuse a right program.
        if answers.is_empty() || inputs.len() > 1 && answers.len() != inputs.len() {
            answers = vec![Vec::new(); inputs.len()];
        }
        self.paired.extend(inputs.into_iter().zip(answers).map(|(input, answers)| Sample { input, answers }));
    }
}

impl Sample {
    fn has_output(&self) -> bool {
        has_text(&self.answers)
    }
}

fn has_text(readings: &[String]) -> bool {
    readings.iter().any(|answer| answer != "\n")
}

/// Each way to read the answer that a text starts with, and what follows the shortest.
fn read_answer(text: &str) -> (Vec<String>, String) {
    if let Some(block) = fenced(text, 0) {
        let mut parts = text.splitn(3, "```");
        let around = [parts.next(), parts.nth(1)].map(Option::unwrap_or_default);
        return (vec![joined(&lines_of(block))], around.concat());
    }
    let lines = lines_of(text);
    let ends = possible_ends(&lines);
    let rest = ends.iter().min().map(|&end| joined(&lines[end..])).unwrap_or_default();
    let mut readings: Vec<String> = ends.into_iter().map(|end| joined(&lines[..end])).collect();
    readings.dedup();
    (readings, rest)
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
