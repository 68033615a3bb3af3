//! Cuts a statement at its headings, and takes out its samples.

use super::markup::{is_invisible, normalised, with_plain_letters};
use super::sample::{Sample, Samples, fenced};
use crate::statement::lexicon::{Heading, Language};
use crate::statement::pattern::{look_up, pattern};

/// No heading is longer, which spares most lines the table.
const LONGEST_HEADING: usize = 60;

/// The parts of a statement that say something about its input or its output.
#[derive(Default)]
pub(crate) struct Sections {
    pub(crate) story: String,
    pub(crate) input: String,
    pub(crate) constraints: String,
    pub(crate) output: String,
    pub(crate) scoring: String,
    /// The samples' explanations, and the other sections.
    pub(crate) notes: String,
    pub(crate) samples: Vec<Sample>,
}

struct Section {
    heading: Heading,
    /// That of its heading.
    language: Language,
    text: String,
}

impl Sections {
    /// `statement` is in the light markup.
    pub(crate) fn of(statement: &str) -> Self {
        let mut all = cut_at_headings(statement);
        keep_one_language(&mut all);
        let mut sections = Self::default();
        let mut samples = Samples::default();
        let mut is_among_examples = false;
        let mut previous = Heading::Story;
        for Section { heading, text, .. } in all {
            match heading {
                Heading::Story => sections.story += &normalised(&text),
                Heading::Constraints => sections.constraints += &normalised(&text),
                Heading::Input if !is_among_examples => sections.input += &normalised(&text),
                Heading::Input | Heading::SampleInput => samples.add_input(&text),
                Heading::SamplePair => {
                    let (input, answer) = cut_after_input(&text);
                    samples.add_input(input);
                    sections.notes += &normalised(&samples.add_answer(answer));
                }
                Heading::SampleOutput if previous == Heading::SampleInput && fenced(&text, 1).is_some() => {
                    samples.add_input(&text);
                    sections.notes += &normalised(&samples.add_answer(cut_after_input(&text).1));
                }
                Heading::SampleOutput => sections.notes += &normalised(&samples.add_answer(&text)),
                Heading::Output if is_among_examples && !samples.is_empty() => {
                    sections.notes += &normalised(&samples.add_answer(&text));
                }
                Heading::Output | Heading::Examples => {
                    is_among_examples |= !sections.input.is_empty();
                    sections.output += &normalised(&text);
                }
                Heading::Scoring => sections.scoring += &normalised(&text),
                Heading::Other => sections.notes += &normalised(&text),
                Heading::Ignored => {}
            }
            // Only a table of samples has an input's heading with nothing under it.
            previous = if text.trim().is_empty() { heading } else { Heading::Other };
        }
        Self { samples: samples.finish(), ..sections }
    }

    /// A list of constraints is meant to be whole.
    pub(crate) fn may_leave_rules_to_story(&self) -> bool {
        self.constraints.trim().is_empty()
    }
}

/// A sample's input and what follows it, where one heading serves both.
fn cut_after_input(text: &str) -> (&str, &str) {
    match text.match_indices("```").nth(1) {
        Some((end, fence)) => text.split_at(end + fence.len()),
        None => text.trim_start().split_once("\n\n").unwrap_or((text, "")),
    }
}

fn cut_at_headings(text: &str) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut open = Section { heading: Heading::Story, language: Language::English, text: String::new() };
    let mut is_fenced = false;
    // Codeforces names the two streams or files above the story, in words that are headings too.
    let streams = pattern!(
        r"(?im)^[ \t#*]*input[\s:*]*(standard input|stdin|\w+\.\w+)[\s#*]*output[\s:*]*(standard output|stdout|\w+\.\w+)"
    );
    for line in streams.replace(text, "").lines() {
        let line = if line.trim_start().starts_with("~~~") { "```" } else { line };
        let is_fence = line.trim_start().starts_with("```");
        let ends_constraints = open.heading == Heading::Constraints && line.starts_with("## ");
        let heading =
            if is_fenced { None } else { heading(line).or(ends_constraints.then_some(Heading::Other)) };
        is_fenced ^= is_fence;
        if let Some(heading) = heading {
            let next = Section { heading, language: Language::of(line), text: String::new() };
            sections.push(std::mem::replace(&mut open, next));
        }
        // The heading of a subtask has its points.
        if heading.is_none_or(|heading| heading == Heading::Scoring) || is_fence {
            open.text += line;
            open.text.push('\n');
        }
    }
    sections.push(open);
    sections
}

fn heading(line: &str) -> Option<Heading> {
    if let Some(label) = pattern!(r"^```(in|out)put").captures(line.trim()) {
        return Some(if &label[1] == "in" { Heading::SampleInput } else { Heading::SampleOutput });
    }
    if line.trim().len() > LONGEST_HEADING || line.trim().is_empty() {
        return None;
    }
    let title = with_plain_letters(line).replace(is_invisible, "").to_lowercase();
    let title = title.trim_matches(|letter: char| letter.is_whitespace() || "#*_:=【】".contains(letter));
    look_up(&Language::of(title).lexicon().headings, title)
}

/// A saved AtCoder page has all its sections in two languages.
fn keep_one_language(sections: &mut Vec<Section>) {
    let inputs = sections.iter().filter(|section| section.heading == Heading::Input);
    let languages: Vec<Language> = inputs.map(|section| section.language).collect();
    let Some(&first) = languages.iter().min() else { return };
    sections.retain(|section| section.language == first || !languages.contains(&section.language));
}
