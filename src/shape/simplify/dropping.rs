//! Drops elements, lines, test cases, rows, columns and vertices, along with their counts.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use super::draft::Draft;
use super::{Edit, Subject};
use crate::shape::expr::{Linear, Value};
use crate::shape::graph::{Graph, Parts};
use crate::shape::input::{AtomIndex, Length, Sequence, Tie};
use crate::shape::rule::{Order, Rule};
use crate::shape::sizes::GREATEST_SIZE;

/// With many test cases, only the longest sequences are worth an edit until some cases have gone.
const MAX_DIMENSIONS: usize = 40;

/// Something of which an input has a number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Dimension {
    /// All that the number at this index counts or bounds.
    Size(AtomIndex),
    /// The sequence with this number, which has no count.
    Free(usize),
}

/// What becomes of an index that points at something dropped.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Orphan {
    /// It points at the thing before.
    Shifted,
    /// Its line goes too.
    Removed,
    /// It points at a neighbour in the graph, and the edge between them goes.
    Merged,
}

/// For a large input, or one of tests: drops either half of its first dimension, which is its tests if it has any, or of its longest.
pub(super) fn bisections(subject: &Subject<'_>) -> Vec<Edit<'static>> {
    if subject.is_small() && subject.shape.test_count().is_none() {
        return Vec::new();
    }
    let mut dimensions = dimensions(subject);
    dimensions.retain(|&(_, length)| length > 1);
    let longest = dimensions.iter().copied().max_by_key(|&(_, length)| length);
    dimensions.truncate(1);
    dimensions.extend(longest.filter(|longest| !dimensions.contains(longest)));
    let mut edits: Vec<Edit<'static>> = Vec::new();
    for (dimension, length) in dimensions {
        let has_indices =
            subject.input.indices.iter().any(|index| Dimension::Size(index.high.name) == dimension);
        for &fate in fates(has_indices) {
            for half in [length / 2..length, 0..length / 2] {
                edits.push(Box::new(move |subject| Some(without(subject, dimension, half.clone(), fate))));
            }
        }
    }
    edits
}

fn fates(has_indices: bool) -> &'static [Orphan] {
    if has_indices { &[Orphan::Removed, Orphan::Merged, Orphan::Shifted] } else { &[Orphan::Shifted] }
}

/// Drops ever shorter runs from each dimension, at no more than `max_starts` places for each length.
pub(super) fn edits(subject: &Subject<'_>, max_starts: usize) -> Vec<Edit<'static>> {
    let pointed_into: HashSet<AtomIndex> =
        subject.input.indices.iter().map(|index| index.high.name).collect();
    let dimensions = dimensions(subject);
    let mut edits: Vec<Edit<'static>> = Vec::new();
    // The bold edits of every dimension come before the timid ones of any.
    for halvings in 0..usize::BITS {
        for &(dimension, length) in &dimensions {
            let run = match halvings {
                0 if matches!(dimension, Dimension::Free(_)) => length - 1,
                0 => length,
                _ if length >> (halvings - 1) > 1 => length.div_ceil(1 << halvings),
                _ if length.div_ceil(1 << (halvings - 1)) > 1 => 1,
                _ => 0,
            };
            if run == 0 {
                continue;
            }
            let has_indices = matches!(dimension, Dimension::Size(size) if pointed_into.contains(&size));
            let runs = length.div_ceil(run);
            // From the end, where the fewest indices move.
            for number in (0..runs).rev().step_by(runs.div_ceil(max_starts)) {
                let start = (number * run).min(length - run);
                for &fate in fates(has_indices) {
                    edits.push(Box::new(move |subject| {
                        Some(without(subject, dimension, start..start + run, fate))
                    }));
                }
            }
        }
    }
    edits
}

/// Each with its length, in the order of the input.
fn dimensions(subject: &Subject<'_>) -> Vec<(Dimension, usize)> {
    let input = &subject.input;
    let mut lengths = BTreeMap::new();
    let mut sizes: Vec<AtomIndex> = input.indices.iter().map(|index| index.high.name).collect();
    for (number, sequence) in input.sequences.iter().enumerate() {
        match sequence.length {
            Length::Counted(count) => sizes.push(count.name),
            Length::Free => {
                lengths.insert((sequence.opening(), Dimension::Free(number)), sequence.len());
            }
            Length::Fixed => {}
        }
    }
    for size in sizes.into_iter().filter(|&size| (1..=GREATEST_SIZE).contains(&input.atoms[size].value)) {
        lengths.insert((size, Dimension::Size(size)), input.atoms[size].value as usize);
    }
    let mut dimensions: Vec<_> = lengths.into_iter().filter(|&(_, length)| length > 0).collect();
    if dimensions.len() > MAX_DIMENSIONS {
        // The first ones count the rest.
        dimensions[4..].sort_by_key(|&(_, length)| std::cmp::Reverse(length));
        dimensions.truncate(MAX_DIMENSIONS);
    }
    dimensions.into_iter().map(|((_, dimension), length)| (dimension, length)).collect()
}

fn without(subject: &Subject<'_>, dimension: Dimension, gone: Range<usize>, fate: Orphan) -> String {
    let mut draft = Draft::of(subject);
    match dimension {
        Dimension::Free(number) => draft.drop_span(subject.input.sequences[number].span(gone)),
        Dimension::Size(size) => Removal::new(subject, size, gone).apply(fate, &mut draft),
    }
    draft.finish()
}

/// The removal of some of the things that a size counts. They are labelled from 0.
struct Removal<'a> {
    subject: &'a Subject<'a>,
    size: AtomIndex,
    count: usize,
    gone: Range<usize>,
    indices: Vec<Tie>,
}

/// A round of a repeat that holds indices, such as an edge or a query.
struct Round<'a> {
    span: Range<AtomIndex>,
    indices: &'a [Tie],
    /// The opening of its repeat.
    repeat: AtomIndex,
}

impl<'a> Removal<'a> {
    fn new(subject: &'a Subject<'a>, size: AtomIndex, gone: Range<usize>) -> Self {
        let indices = subject.input.indices.iter().filter(|index| index.high.name == size).copied().collect();
        Self { subject, size, count: subject.input.atoms[size].value as usize, gone, indices }
    }

    /// What an index points at. Values such as 0 for "none" point at nothing.
    fn label(&self, index: &Tie) -> Option<usize> {
        usize::try_from(self.subject.input.atoms[index.index].value - index.high.offset - 1).ok()
    }

    fn indices_in(&self, span: Range<AtomIndex>) -> &[Tie] {
        let [start, end] = [span.start, span.end]
            .map(|position| self.indices.partition_point(|index| index.index < position));
        &self.indices[start..end]
    }

    /// The sequences that the size counts.
    fn counted(&self) -> impl Iterator<Item = (&'a Sequence, Linear<AtomIndex>)> {
        self.subject.input.sequences.iter().filter_map(|sequence| match sequence.length {
            Length::Counted(count) if count.name == self.size => Some((sequence, count)),
            _ => None,
        })
    }

    fn rounds(&self) -> Vec<Round<'_>> {
        let mut rounds = Vec::new();
        for repeat in self
            .subject
            .input
            .sequences
            .iter()
            .filter(|sequence| sequence.is_repeat && sequence.opening() > self.size)
        {
            let spans = (0..repeat.len()).map(|round| repeat.span(round..round + 1));
            rounds.extend(spans.map(|span| Round {
                indices: self.indices_in(span.clone()),
                span,
                repeat: repeat.opening(),
            }));
        }
        rounds.retain(|round| !round.indices.is_empty());
        rounds
    }

    fn ends(&self, round: &Round<'_>) -> Option<[usize; 2]> {
        let [from, to, ..] = round.indices else { return None };
        Some([self.label(from)?, self.label(to)?])
    }

    fn apply(&self, fate: Orphan, draft: &mut Draft<'_>) {
        let rounds = self.rounds();
        let heirs = if fate == Orphan::Merged { self.heirs(&rounds) } else { (0..self.count).collect() };
        let new_label = |label: usize| match heirs[label] {
            heir if heir < self.gone.start => heir,
            heir if heir >= self.gone.end => heir - self.gone.len(),
            _ => self.gone.start.saturating_sub(1),
        };
        draft.atoms[self.size].value -= self.gone.len() as Value;
        for index in &self.indices {
            if let Some(label) = self.label(index) {
                draft.atoms[index.index].value += new_label(label) as Value - label as Value;
            }
        }
        let mut seen = HashSet::new();
        for round in &rounds {
            let is_dropped = match (fate, self.ends(round)) {
                (Orphan::Removed, _) => round
                    .indices
                    .iter()
                    .filter_map(|index| self.label(index))
                    .any(|label| self.gone.contains(&label)),
                (Orphan::Merged, Some([from, to])) => {
                    let (a, b) = (new_label(from), new_label(to));
                    let is_repeated = !seen.insert((round.repeat, a.min(b), a.max(b)));
                    a == b && from != to
                        || is_repeated
                            && self.has_rule(&round.indices[0], |rule| {
                                matches!(rule, Rule::Graph(Graph::Simple, _) | Rule::Distinct(_))
                            })
                }
                _ => false,
            };
            if is_dropped {
                draft.drop_span(round.span.clone());
            }
        }
        for (sequence, count) in self.counted() {
            // A tree's edges are in no order, and have gone with their vertices.
            let is_tree =
                count.offset < 0 && sequence.is_repeat && self.indices_in(sequence.span(0..1)).len() >= 2;
            if !is_tree {
                let start = (count.factor * self.gone.start as Value + count.offset.min(0)).max(0) as usize;
                draft.drop_span(sequence.span(start..start + count.factor as usize * self.gone.len()));
            }
            if fate == Orphan::Shifted {
                self.renumber_permutation(sequence, draft);
            }
        }
    }

    /// For each label, the one that takes its place: itself, or a neighbour that stays.
    fn heirs(&self, rounds: &[Round<'_>]) -> Vec<usize> {
        let mut links: Vec<[usize; 2]> = Vec::new();
        // In a list of parents or a permutation, each label leads to one other.
        for (sequence, count) in self.counted().filter(|(_, count)| count.factor == 1 && count.offset <= 0) {
            for element in 0..sequence.len() {
                if let [index] = self.indices_in(sequence.span(element..element + 1)) {
                    links.extend(self.label(index).map(|next| [element + -count.offset as usize, next]));
                }
            }
        }
        links.extend(
            rounds
                .iter()
                .filter_map(|round| self.ends(round))
                .flat_map(|[from, to]| [[from, to], [to, from]]),
        );
        let mut parts = Parts::new(self.count);
        for [label, next] in links {
            if self.gone.contains(&parts.root(label)) {
                parts.join(label, next);
            }
        }
        (0..self.count).map(|label| parts.root(label)).collect()
    }

    fn has_rule(&self, index: &Tie, is_wanted: impl Fn(&Rule) -> bool) -> bool {
        let field = self.subject.input.atoms[index.index].field();
        let mut rules = self.subject.shape.rules.iter().map(|(_, rule)| rule);
        rules.any(|rule| is_wanted(rule) && rule.fields().iter().any(|&other| Some(other) == field))
    }

    /// Closes the gaps in what is left of a permutation, keeping its order.
    fn renumber_permutation(&self, sequence: &Sequence, draft: &mut Draft<'_>) {
        let mut left = self.indices_in(sequence.span(0..sequence.len())).to_vec();
        left.retain(|index| {
            draft.has(index.index)
                && self.has_rule(index, |rule| matches!(rule, Rule::Order(Order::Permutation, _)))
        });
        left.sort_by_key(|index| self.label(index));
        let mut ranks = HashMap::new();
        for index in left {
            let rank = ranks.entry(draft.atoms[index.index].field()).or_insert(0);
            *rank += 1;
            draft.atoms[index.index].value = index.high.offset + *rank;
        }
    }
}
