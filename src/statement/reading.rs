//! The steps from a statement's sentences to its shape.

use super::constraints::constraint::Constraint;
use super::constraints::fact::{Directness, Fact, Side};
use super::constraints::parser::Role;
use super::constraints::subtasks;
use super::drafting::domain::Known;
use super::drafting::draft::{Draft, parsed};
use super::format::choices::search;
use super::format::fitting::{LineEnds, words};
use super::format::layout::{Layout, Variable, VariableId, line};
use super::format::prose::Prose;
use super::format::{block, clause, queries};
use super::opening::Statement;
use super::pattern::on_one_line;
use super::text::sections::Sections;
use super::text::sentence::Piece;
use super::text::term::{Name, Term};
use super::text::tokens::TokenKind;
use crate::shape::{self, Caution, Gaps, Shape, StatedRange};

/// Real input sections have a few dozen sentences and variables at most, and work grows faster than their number.
const MAX_SENTENCES: usize = 80;
const MAX_VARIABLES: usize = 100;

impl Statement {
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
            gaps.guesses.push(
                "there was no sample to check the format against; example inputs would settle it".to_owned(),
            );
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
        let last_line = common_last_line(samples);
        let names = self.names();
        let prose =
            Prose { names: &names, clauses: &clauses, forms: &forms, last_line: last_line.as_deref() };
        let attempt = |outline, line_ends| {
            let layout = Layout::of(outline);
            let unusable = VariableId(layout.variables.len());
            if !(1..=MAX_VARIABLES).contains(&layout.variables.len()) {
                return Err(unusable);
            }
            self.shape_of(layout.fitted(&sample_words, line_ends)?, samples).ok_or(unusable)
        };
        let both = [LineEnds::AsStated, LineEnds::Anywhere];
        let from_blocks = both
            .iter()
            .find_map(|&line_ends| drawn.iter().find_map(|outline| attempt(outline.clone(), line_ends).ok()));
        from_blocks.or_else(|| {
            both.iter()
                .find_map(|&line_ends| best_of(search(|choices| attempt(prose.outline(choices), line_ends))))
        })
    }

    fn names(&self) -> Vec<String> {
        let sentences = self.sentences.iter().take(MAX_SENTENCES).filter(|(_, role)| *role != Role::Story);
        let terms = sentences.flat_map(|(sentence, _)| &sentence.pieces).flat_map(Piece::terms);
        let mut names: Vec<String> = terms.flat_map(Term::names).map(|name| name.base.clone()).collect();
        names.sort();
        names.dedup();
        names
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint<'_>> {
        let sentences = self.sentences.iter().take(MAX_SENTENCES);
        sentences.map(|(sentence, role)| Constraint::read(sentence, *role, layout)).collect()
    }

    /// What `|S|` means depends on whether S is a word, and what "a coin" is on the legend. A later sentence may say.
    fn settled_constraints(&self, layout: &mut Layout) -> Vec<Constraint<'_>> {
        let constraints = self.constraints(layout);
        let mut has_changed = false;
        for fact in constraints.iter().flat_map(|constraint| &constraint.facts) {
            match fact {
                Fact::IsWord(id) if !layout[*id].is_word => layout[*id].is_word = true,
                Fact::NamesLength(name, word) => layout.lengths.push((name.clone(), *word)),
                Fact::Legend(symbol) => layout.legend.push(symbol.clone()),
                _ => continue,
            }
            has_changed = true;
        }
        if has_changed { self.constraints(layout) } else { constraints }
    }

    fn shape_of(&self, mut layout: Layout, samples: &[String]) -> Option<(Shape, Gaps)> {
        for id in self.compared().into_iter().flat_map(|name| layout.meant_by(name)).collect::<Vec<_>>() {
            layout[id].is_compared = true;
        }
        let constraints = self.settled_constraints(&mut layout);
        let mut draft = Draft::new(&layout, samples)?;
        let mut gaps = Gaps::default();

        // A loose bound is only right together with the others.
        let stated = constraints.iter().flat_map(|constraint| constraint.facts.clone());
        let of_subtasks = self.subtasks.iter().filter_map(|subtask| subtask.facts(&layout)).flatten();
        let of_subtasks = of_subtasks
            .filter(|fact| matches!(fact, Fact::Bound { .. }))
            .map(|fact| fact.demoted(Directness::Conditional));
        let is_loose = |fact: &Fact| matches!(fact, Fact::Bound { directness: Directness::Conditional, .. });
        draft.add_all(&stated.chain(of_subtasks).filter(is_loose).collect::<Vec<_>>());

        // A rule may need an alphabet or a range that comes later, so it gets a second try.
        let kept: Vec<bool> =
            constraints.iter().map(|constraint| draft.add_each(&constraint.facts)).collect();
        gaps.guesses = draft.take_legend();
        for (constraint, is_kept) in constraints.iter().zip(kept) {
            let is_kept = is_kept || draft.add_each(&constraint.facts);
            let is_listed = self.is_listed(constraint, is_kept);
            if is_listed {
                gaps.unread.push(constraint.sentence.text.clone());
            }
        }
        gaps.unread.extend(self.passed_over());
        gaps.guesses.extend(draft.guess(self.sections.may_leave_rules_to_story()));
        gaps.lacks_bounds = draft.lacks_bounds();
        Some((self.with_subtasks(draft, &mut gaps), gaps))
    }

    fn is_listed(&self, constraint: &Constraint<'_>, is_kept: bool) -> bool {
        if constraint.role != Role::Story {
            return !is_kept || !constraint.is_understood;
        }
        // Where the samples refute the story, it spoke of something else; unless its permutation only has other bounds.
        let is_a_permutation =
            |fact: &Fact| matches!(fact, Fact::Rule { text, .. } if text.starts_with("permutation"));
        let is_of_the_input =
            constraint.sentence.lexicon().constraints.is_given.is_match(&constraint.sentence.skeleton);
        let is_missed =
            !constraint.is_understood || !is_kept && constraint.facts.iter().any(is_a_permutation);
        is_missed && is_of_the_input && self.sections.may_leave_rules_to_story()
    }

    fn passed_over(&self) -> impl Iterator<Item = String> {
        let sentences = self.sentences.iter().skip(MAX_SENTENCES).filter(|(_, role)| *role != Role::Story);
        sentences.map(|(sentence, _)| sentence.text.clone())
    }

    fn with_subtasks(&self, draft: Draft<'_>, gaps: &mut Gaps) -> Shape {
        if self.subtasks.is_empty() {
            return draft.shape;
        }
        let written = subtasks::written(&self.subtasks, draft.layout, &draft.facts);
        let read = written.and_then(|(text, has_free_one)| {
            Some((parsed(&format!("{}{text}", draft.shape))?, has_free_one))
        });
        let Some((shape, has_free_one)) = read else {
            gaps.unread_subtasks = self.subtasks.iter().map(|subtask| subtask.text.clone()).collect();
            return draft.shape;
        };
        gaps.guesses.extend(
            (!has_free_one).then(|| "an input that is in no subtask was taken to be legal".to_owned()),
        );
        shape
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
        let unread = constraints.iter().filter(asks).map(|constraint| constraint.sentence.text.clone());
        let gaps = Gaps {
            is_format_unread: true,
            unread: unread.chain(self.passed_over()).collect(),
            unread_subtasks: self.subtasks.iter().map(|subtask| subtask.text.clone()).collect(),
            guesses: Vec::new(),
            lacks_bounds: true,
        };
        // What one sample happens to show is no rule.
        Some((if samples.len() > 1 { shape } else { shape.without_rules() }, gaps))
    }

    fn compared(&self) -> Vec<&Name> {
        let sentences = self.sentences.iter().take(MAX_SENTENCES);
        let chains = sentences.flat_map(|(sentence, _)| sentence.chains_in(&sentence.skeleton));
        chains.flat_map(|chain| chain.terms()).flat_map(Term::names).collect()
    }

    /// The names that some comparison has, in the order in which the input section first has them.
    fn compared_names(&self) -> Vec<Variable> {
        let compared = self.compared();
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

fn common_last_line(samples: &[String]) -> Option<String> {
    let last_line = |sample: &String| sample.trim_end().lines().last().map(on_one_line);
    let first = last_line(samples.first()?)?;
    samples.iter().all(|sample| last_line(sample).as_ref() == Some(&first)).then_some(first)
}

/// The earliest of the readings that leave least unread. If another does as well, the choice between them is a guess.
fn best_of(mut readings: Vec<(Shape, Gaps)>) -> Option<(Shape, Gaps)> {
    let fewest = readings.iter().map(|(_, gaps)| gaps.unread.len()).min()?;
    readings.retain(|(_, gaps)| gaps.unread.len() == fewest);
    let (shape, mut gaps) = readings.remove(0);
    let text = shape.to_string();
    let differing_line = |(rival, _): &(Shape, Gaps)| {
        let rival = rival.to_string();
        let (own, other) = text.lines().zip(rival.lines()).skip(1).find(|(own, other)| own != other)?;
        Some(format!("`{}` could be `{}`, for all that the samples show", own.trim(), other.trim()))
    };
    gaps.guesses.extend(readings.iter().find_map(differing_line));
    Some((shape, gaps))
}
