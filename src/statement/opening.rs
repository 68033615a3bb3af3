//! A statement, cut into the sentences that may say something of its input.

use std::collections::HashSet;
use std::io::Read;
use std::path::Path;

use super::constraints::parser::Role;
use super::constraints::subtasks::{Subtask, subtasks};
use super::output::judging;
use super::output::limits::limits;
use super::stated_rule::StatedRule;
use super::text::markup::structured;
use super::text::sample::Sample;
use super::text::sections::Sections;
use super::text::sentence::{Piece, Sentence, items, sentences};
use super::text::tokens::Notation;
use super::text::{html, template};
use crate::base::error::{Context, Result, error};
use crate::base::io::decode::decode;
use crate::base::io::input::open_input;

/// A saved page, with its scripts, has about a fifth of this.
const MAX_BYTES: u64 = 1 << 20;

pub(crate) struct Statement {
    /// As it was given, with all that it takes from other files.
    pub(crate) text: String,
    pub(crate) sections: Sections,
    pub(crate) notation: Notation,
    /// Those of the input section come first, and the story's last.
    pub(crate) sentences: Vec<(Sentence, Role)>,
    pub(crate) subtasks: Vec<Subtask>,
    /// The limits come last.
    pub(crate) rules: Vec<StatedRule>,
}

impl Statement {
    /// `-` is stdin.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let (name, file) = open_input(path)?;
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes).cannot("read", path)?;
        if bytes.len() as u64 > MAX_BYTES || bytes.starts_with(b"%PDF") {
            return Err(error!(
                Limit,
                "{name}: a statement is text of at most 1 MB; copy its text into a file"
            ));
        }
        if bytes.trim_ascii().is_empty() {
            return Err(error!(Input, "{name} is empty"));
        }
        Ok(Self::new(&decode(&bytes), path.parent().unwrap_or(path)))
    }

    /// `folder` holds the files that a statement in source form refers to.
    pub(crate) fn new(text: &str, folder: &Path) -> Self {
        let had_tags = html::has_tags(text);
        let text = template::filled(text, folder);
        let markup = structured(&text);
        let sections = Sections::of(&markup);
        let notation = Notation::of(&[&*sections.input, &sections.constraints].concat(), had_tags);
        let (of_subtasks, sentences): (Vec<_>, Vec<_>) = with_roles(&sections, notation)
            .into_iter()
            .partition(|(sentence, _)| sentence.lexicon().subtasks.in_passing.is_match(&sentence.text));
        let scoring: Vec<&str> =
            of_subtasks.iter().map(|(sentence, _)| &*sentence.text).chain([&*sections.scoring]).collect();
        let subtasks = subtasks(&scoring.join("\n"), notation);
        let rules = [judging::output_rules(&sections, notation), limits(&markup)].concat();
        Self { text, sections, notation, sentences, subtasks, rules }
    }

    pub(crate) fn samples(&self) -> &[Sample] {
        &self.sections.samples
    }

    pub(crate) fn sample_inputs(&self) -> Vec<String> {
        self.samples().iter().map(|sample| sample.input.clone()).filter(|input| input != "\n").collect()
    }

    /// The words by which an output says whether there is an answer.
    pub(crate) fn verdict_words(&self) -> Vec<String> {
        judging::verdict_words(&self.sections)
    }
}

fn with_roles(sections: &Sections, notation: Notation) -> Vec<(Sentence, Role)> {
    let prose = sentences(&sections.input, notation).into_iter().enumerate();
    let mut all: Vec<(Sentence, Role)> =
        prose.map(|(number, sentence)| (sentence, Role::Prose(number))).collect();
    all.extend(items(&sections.constraints, notation).into_iter().map(|item| (item, Role::Item)));

    let mut seen: HashSet<String> = all.iter().map(|(sentence, _)| sentence.text.clone()).collect();
    let mut introductions = Vec::new();
    for (text, is_story) in [(&sections.story, true), (&sections.output, false), (&sections.notes, false)] {
        for sentence in
            sentences(text, notation).into_iter().filter(|sentence| seen.insert(sentence.text.clone()))
        {
            let (words, skeleton) = (&sentence.lexicon().constraints, &sentence.skeleton);
            let may_restrict = is_story && sections.may_leave_rules_to_story();
            let compares = sentence.pieces.iter().any(|piece| matches!(piece, Piece::Chain(_)));
            if words.guarantees.is_match(skeleton) || may_restrict && words.restricts.is_match(skeleton) {
                all.push((sentence, Role::Guarantee));
            } else if is_story && (words.introduces.is_match(skeleton) || may_restrict && compares) {
                introductions.push((sentence, Role::Story));
            }
        }
    }
    all.extend(introductions);
    all
}
