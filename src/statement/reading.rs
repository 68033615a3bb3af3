//! The steps from a statement's text to its shape.

use std::io::Read;
use std::path::Path;

use super::constraint::Constraint;
use super::domain::Known;
use super::draft::Draft;
use super::fact::{Fact, Side};
use super::fitting::{LineEnds, words};
use super::layout::{Layout, Variable, line};
use super::limits::limits;
use super::markup::structured;
use super::meanings::Role;
use super::sample::Sample;
use super::sections::Sections;
use super::sentence::{Sentence, items, sentences};
use super::stated_rule::StatedRule;
use super::term::{Name, Term};
use super::tokens::{Notation, TokenKind};
use super::{block, clause, html, judging, prose, queries, template};
use crate::base::error::{Context, Result, error};
use crate::base::io::decode::decode;
use crate::base::io::input::open_input;
use crate::shape::{self, Caution, Gaps, Shape, StatedRange};

/// A saved page, with its scripts, has about a fifth of this.
const MAX_BYTES: u64 = 1 << 20;
/// Real input sections have a few dozen sentences and variables at most, and work grows faster than their number.
const MAX_SENTENCES: usize = 80;
const MAX_STORY_SENTENCES: usize = 300;
const MAX_VARIABLES: usize = 100;

pub(crate) struct Statement {
    sections: Sections,
    notation: Notation,
    /// Those of the input section come first.
    sentences: Vec<(Sentence, Role)>,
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
        Ok(Self::new(&decode(&bytes), path.parent().unwrap_or(path)))
    }

    /// `folder` holds the files that a statement in source form refers to.
    pub(crate) fn new(text: &str, folder: &Path) -> Self {
        let has_tags = html::has_tags(text);
        let text = structured(&template::filled(text, folder));
        let sections = Sections::of(&text);
        let notation = Notation::of(&[&*sections.input, &sections.constraints].concat(), has_tags);
        let prose = sentences(&sections.input, notation).into_iter().enumerate();
        let mut all: Vec<(Sentence, Role)> =
            prose.map(|(number, sentence)| (sentence, Role::Prose(number))).collect();
        all.extend(items(&sections.constraints, notation).into_iter().map(|item| (item, Role::Item)));
        for sentence in sentences(&sections.story, notation).into_iter().take(MAX_STORY_SENTENCES) {
            let words = &sentence.lexicon().constraints;
            if all.iter().any(|(earlier, _)| earlier.text == sentence.text) {
                continue;
            } else if words.guarantees.is_match(&sentence.skeleton) {
                all.push((sentence, Role::Guarantee));
            } else if words.introduces.is_match(&sentence.skeleton) {
                all.push((sentence, Role::Story));
            }
        }
        let rules = [judging::output_rules(&sections, notation), limits(&text)].concat();
        Self { sections, notation, sentences: all, rules }
    }

    pub(crate) fn samples(&self) -> &[Sample] {
        &self.sections.samples
    }

    pub(crate) fn sample_inputs(&self) -> Vec<String> {
        self.samples().iter().map(|sample| sample.input.clone()).collect()
    }

    /// The words by which an output says whether there is an answer.
    pub(crate) fn verdict_words(&self) -> Vec<String> {
        judging::verdict_words(&self.sections)
    }

    /// A shape that fits all of `samples`, and what is in doubt about it. `None` if the format cannot be read, and
    /// none can be learned.
    pub(crate) fn shape(&self, samples: &[String]) -> Option<(Shape, Gaps)> {
        let (shape, mut gaps) = self.read(samples).or_else(|| self.learn(samples))?;
        let asking = self.sentences.iter().filter(|(_, role)| *role != Role::Story);
        for guess in asking.flat_map(|(sentence, _)| &sentence.guesses) {
            if !gaps.guesses.contains(guess) {
                gaps.guesses.push(guess.clone());
            }
        }
        if samples.is_empty() {
            gaps.guesses.push("there was no sample to check the format against".to_owned());
        }
        Some((shape, gaps))
    }

    fn read(&self, samples: &[String]) -> Option<(Shape, Gaps)> {
        let Sections { input, story, .. } = &self.sections;
        let forms = queries::forms([input, story], self.notation);
        let prose =
            self.sentences.iter().filter(|(_, role)| matches!(role, Role::Prose(_))).take(MAX_SENTENCES);
        let clauses = clause::clauses(prose.map(|(sentence, _)| sentence));
        let drawn = block::outlines(input, &forms, self.notation);
        let sample_words: Vec<_> = samples.iter().map(|sample| words(sample)).collect();
        let attempt = |outline, line_ends| {
            let layout = Some(Layout::of(outline))
                .filter(|layout| (1..=MAX_VARIABLES).contains(&layout.variables.len()))?;
            self.shape_of(layout.fitted(&sample_words, line_ends)?, samples)
        };
        let both = [LineEnds::AsStated, LineEnds::Anywhere];
        let from_blocks = both
            .iter()
            .find_map(|&line_ends| drawn.iter().find_map(|outline| attempt(outline.clone(), line_ends)));
        from_blocks.or_else(|| {
            both.iter().find_map(|&line_ends| {
                prose::outlines(&clauses, &forms).find_map(|outline| attempt(outline, line_ends))
            })
        })
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint<'_>> {
        self.sentences
            .iter()
            .take(MAX_SENTENCES)
            .map(|(sentence, role)| Constraint::read(sentence, *role, layout))
            .collect()
    }

    fn shape_of(&self, mut layout: Layout, samples: &[String]) -> Option<(Shape, Gaps)> {
        // What `|S|` means depends on whether S is a word, which a later sentence may say.
        let mut constraints = self.constraints(&layout);
        let mut has_changed = false;
        for fact in constraints.iter().flat_map(|constraint| &constraint.facts) {
            match fact {
                Fact::IsWord(id) if !layout[*id].is_word => layout[*id].is_word = true,
                Fact::NamesLength(name, word) => layout.lengths.push((name.clone(), *word)),
                _ => continue,
            }
            has_changed = true;
        }
        if has_changed {
            constraints = self.constraints(&layout);
        }

        let mut draft = Draft::new(&layout, samples)?;
        let mut unread = Vec::new();
        for constraint in constraints {
            let is_kept = draft.add_each(&constraint.facts);
            if constraint.role != Role::Story && !(is_kept && constraint.is_understood) {
                unread.push(constraint.sentence.text.clone());
            }
        }
        let passed_over = self.sentences.iter().skip(MAX_SENTENCES).filter(|(_, role)| *role != Role::Story);
        unread.extend(passed_over.map(|(sentence, _)| sentence.text.clone()));
        draft.guess_from_sizes();
        let lacks_bounds = draft.lacks_bounds();
        let guesses =
            draft.guessed().into_iter().map(|field| format!("{field} rests on the samples")).collect();
        Some((draft.shape, Gaps { is_format_unread: false, unread, guesses, lacks_bounds }))
    }

    /// Learns the layout from the samples. Its first numbers take the ranges of the first names in the input section.
    fn learn(&self, samples: &[String]) -> Option<(Shape, Gaps)> {
        let layout = Layout::of(line(self.compared_names()));
        let constraints = self.constraints(&layout);
        let facts: Vec<Fact> = constraints.iter().flat_map(|constraint| constraint.facts.clone()).collect();
        let range_of = |id| {
            let known = Known::of(id, &layout, &facts);
            let [low, high] =
                [Side::Low, Side::High].map(|side| known.bound(side).and_then(|(term, _)| term.constant()));
            StatedRange { name: layout[id].label(), low, high }
        };
        let shape = shape::learn(samples, Caution::Likely)?
            .with_ranges(&layout.ids().map(range_of).collect::<Vec<_>>(), samples);
        let asks = |constraint: &&Constraint<'_>| {
            constraint.role != Role::Story && (!constraint.is_understood || !constraint.facts.is_empty())
        };
        let unread =
            constraints.iter().filter(asks).map(|constraint| constraint.sentence.text.clone()).collect();
        Some((shape, Gaps { is_format_unread: true, unread, guesses: Vec::new(), lacks_bounds: true }))
    }

    /// The names that some comparison has, in the order in which the input section first has them.
    fn compared_names(&self) -> Vec<Variable> {
        let chains = self
            .sentences
            .iter()
            .take(MAX_SENTENCES)
            .flat_map(|(sentence, _)| sentence.chains_in(&sentence.skeleton));
        let compared: Vec<&Name> = chains.flat_map(|chain| chain.terms()).flat_map(Term::names).collect();
        let mut variables: Vec<Variable> = Vec::new();
        for token in self.notation.tokens(&self.sections.input.replace("```", ""), false) {
            let TokenKind::Name(base) = token.kind else { continue };
            let name = Name::plain(&base);
            let is_new = variables.iter().all(|other| other.name != name);
            if is_new && !name.is_index() && compared.iter().any(|other| other.base == base) {
                variables.push(Variable::new(name));
            }
        }
        variables.truncate(MAX_VARIABLES);
        variables
    }
}
