//! What all the samples have in common, about the names in a constraint that was not understood.
//!
//! An input that keeps those traits is likelier to be legal, though it is not known to be.

use std::collections::HashSet;

use super::brackets::Brackets;
use super::expr::{FieldId, Value};
use super::form::Shape;
use super::input::entries;

/// What an unread constraint seems to be about. A few samples share many traits by chance, so only these are looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Divisibility,
    Differences,
    Counts,
    Ends,
    Order,
}

/// A sentence that was not understood.
pub(crate) struct Suspect<'a> {
    pub(crate) sentence: &'a str,
    pub(crate) topics: Vec<Topic>,
}

/// Pairs of fields are compared, so a sentence that names none stands for only the first so many.
const MAX_FIELDS: usize = 8;

/// Of a larger alphabet, no letter is likely to have a rule of its own unless the sentence quotes it.
const SMALL_ALPHABET: usize = 4;

#[derive(Default)]
pub(crate) struct Likeness {
    shape: Option<Shape>,
    /// Each with the one value that it has in all the samples.
    traits: Vec<(Measure, Value)>,
}

/// A property of an input, as numbers. Truths are 0 and 1.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Parity(FieldId),
    ParityOfTotal(FieldId),
    ParityOfSum(FieldId, FieldId),
    Divides(FieldId, FieldId),
    AreDistinct(FieldId, Option<FieldId>),
    AreDistinctPairs(FieldId, FieldId),
    NeighboursDiffer(FieldId),
    Differ(FieldId, FieldId),
    NotBothZero(FieldId, FieldId),
    Count(FieldId, Value),
    Contains(FieldId, Value),
    /// A letter's count in each word, less a number.
    CountLess(FieldId, Value, FieldId),
    MostRepeats(FieldId),
    /// How often each value occurs, if at all.
    Multiplicity(FieldId),
    IsBalanced(FieldId),
    StartsWith(FieldId, Value),
    EndsWith(FieldId, Value),
    IsAtMost(FieldId, FieldId),
    TotalIsAtMost(FieldId, FieldId),
    IsSorted(FieldId),
}

impl Likeness {
    pub(crate) fn new(shape: &Shape, suspects: &[Suspect<'_>], samples: &[String]) -> Self {
        let samples: Vec<Columns> = samples.iter().filter_map(|sample| Columns::of(shape, sample)).collect();
        let mut traits = Vec::new();
        for measure in suspects.iter().flat_map(|suspect| suspect.measures(shape)) {
            let values: HashSet<Value> = samples.iter().flat_map(|sample| sample.measured(measure)).collect();
            if let [value] = Vec::from_iter(values)[..]
                && (value == 1 || !measure.counts_only_if_true())
                && !traits.contains(&(measure, value))
            {
                traits.push((measure, value));
            }
        }
        Self { shape: (!traits.is_empty()).then(|| shape.clone()), traits }
    }

    /// How many of the traits an input lacks.
    pub(crate) fn distance(&self, input: &[u8]) -> usize {
        let columns =
            self.shape.as_ref().and_then(|shape| Columns::of(shape, &String::from_utf8_lossy(input)));
        let Some(columns) = columns else { return 0 };
        let is_lacking = |&&(measure, value): &&(Measure, Value)| {
            columns.measured(measure).iter().any(|&own| own != value)
        };
        self.traits.iter().filter(is_lacking).count()
    }
}

impl Suspect<'_> {
    fn measures(&self, shape: &Shape) -> Vec<Measure> {
        let words: Vec<&str> = self.sentence.split(|letter: char| !letter.is_ascii_alphanumeric()).collect();
        let all = || shape.field_ids().filter(|&field| !shape[field].name.is_empty());
        let is_named =
            |field: &FieldId| shape[*field].name.split('_').next().is_some_and(|name| words.contains(&name));
        let mut fields: Vec<FieldId> = all().filter(is_named).collect();
        if fields.is_empty() {
            fields.extend(all());
        }
        fields.truncate(MAX_FIELDS);

        let mut measures = Vec::new();
        for &topic in &self.topics {
            for &field in &fields {
                measures.extend(self.of_one(topic, shape, field, &fields));
                let others = fields.iter().filter(|&&other| other != field);
                measures.extend(others.flat_map(|&other| of_two(topic, field, other)));
            }
        }
        measures
    }

    fn of_one(&self, topic: Topic, shape: &Shape, field: FieldId, named: &[FieldId]) -> Vec<Measure> {
        let alphabet = shape[field].alphabet();
        let is_quoted = |letter: &char| self.sentence.contains(&format!("`{letter}`"));
        let takes_all = alphabet.len() <= SMALL_ALPHABET && !alphabet.iter().any(is_quoted);
        let is_telling = |letter: &&char| takes_all || is_quoted(letter);
        let mut marks: Vec<Value> =
            alphabet.iter().filter(is_telling).filter_map(|&letter| shape[field].value_of(letter)).collect();
        marks.extend(shape[field].range().and_then(|range| range.low.constant()));
        let for_marks = |kinds: [fn(FieldId, Value) -> Measure; 2]| -> Vec<Measure> {
            marks.iter().flat_map(|&mark| kinds.map(|kind| kind(field, mark))).collect()
        };
        match topic {
            Topic::Divisibility => vec![Measure::Parity(field), Measure::ParityOfTotal(field)],
            Topic::Differences => vec![Measure::AreDistinct(field, None), Measure::NeighboursDiffer(field)],
            Topic::Counts => {
                let balance = (!Brackets::of(&shape[field]).is_empty()).then_some(Measure::IsBalanced(field));
                let counts = for_marks([Measure::Count, Measure::Contains]);
                let numbers =
                    named.iter().filter(|&&other| !alphabet.is_empty() && shape[other].range().is_some());
                let tied = numbers
                    .flat_map(|&other| marks.iter().map(move |&mark| Measure::CountLess(field, mark, other)));
                let repeats = [Measure::Multiplicity(field), Measure::MostRepeats(field)];
                counts.into_iter().chain(tied).chain(repeats).chain(balance).collect()
            }
            Topic::Ends => for_marks([Measure::StartsWith, Measure::EndsWith]),
            Topic::Order => vec![Measure::IsSorted(field)],
        }
    }
}

fn of_two(topic: Topic, one: FieldId, other: FieldId) -> Vec<Measure> {
    match topic {
        Topic::Divisibility => vec![Measure::ParityOfSum(one, other), Measure::Divides(one, other)],
        Topic::Differences => vec![
            Measure::AreDistinct(one, Some(other)),
            Measure::AreDistinctPairs(one, other),
            Measure::Differ(one, other),
            Measure::NotBothZero(one, other),
        ],
        Topic::Order => vec![Measure::IsAtMost(one, other), Measure::TotalIsAtMost(one, other)],
        Topic::Counts | Topic::Ends => Vec::new(),
    }
}

impl Measure {
    /// No constraint asks that a list be unsorted, say.
    fn counts_only_if_true(self) -> bool {
        let is_a_parity = matches!(self, Self::Parity(_) | Self::ParityOfTotal(_) | Self::ParityOfSum(..));
        let is_a_count = matches!(
            self,
            Self::Count(..) | Self::CountLess(..) | Self::Multiplicity(_) | Self::MostRepeats(_)
        );
        !is_a_parity && !is_a_count && !matches!(self, Self::StartsWith(..) | Self::EndsWith(..))
    }
}

/// An input, field by field.
struct Columns {
    /// A word stands for its length.
    numbers: Vec<Vec<Value>>,
    /// Each word's letters, or else all the field's numbers as one run.
    runs: Vec<Vec<Vec<Value>>>,
    brackets: Vec<Brackets>,
}

impl Columns {
    fn of(shape: &Shape, text: &str) -> Option<Self> {
        let atoms = shape.read(text).ok()?.atoms;
        let of_field = |field: FieldId| {
            let entries = entries(shape, &atoms, &[field]);
            if shape[field].alphabet().is_empty() {
                (entries.concat(), vec![entries.concat()])
            } else {
                (entries.iter().map(|word| word.len() as Value).collect(), entries)
            }
        };
        let (numbers, runs) = shape.field_ids().map(of_field).unzip();
        Some(Self { numbers, runs, brackets: shape.fields.iter().map(Brackets::of).collect() })
    }

    fn measured(&self, measure: Measure) -> Vec<Value> {
        let total = |field: FieldId| {
            self.numbers[field.0].iter().fold(0, |total: Value, &value| total.saturating_add(value))
        };
        match measure {
            Measure::Parity(field) => self.numbers[field.0].iter().map(|value| value & 1).collect(),
            Measure::ParityOfTotal(field) => vec![total(field) & 1],
            Measure::ParityOfSum(one, other) => self.pairs(one, other).map(|(a, b)| (a + b) & 1).collect(),
            Measure::Divides(one, other) => self.of_pairs(one, other, |a, b| b.checked_rem(a) == Some(0)),
            Measure::AreDistinct(field, None) => self.of_runs(field, |run| are_distinct(run.iter())),
            Measure::AreDistinct(one, Some(other)) => {
                vec![are_distinct(self.numbers[one.0].iter().chain(&self.numbers[other.0])).into()]
            }
            Measure::AreDistinctPairs(one, other) => vec![are_distinct(self.pairs(one, other)).into()],
            Measure::NeighboursDiffer(field) => {
                self.of_runs(field, |run| run.windows(2).all(|pair| pair[0] != pair[1]))
            }
            Measure::Differ(one, other) => self.of_pairs(one, other, |a, b| a != b),
            Measure::NotBothZero(one, other) => self.of_pairs(one, other, |a, b| (a, b) != (0, 0)),
            Measure::Count(field, mark) => {
                vec![self.runs[field.0].iter().flatten().filter(|&&value| value == mark).count() as Value]
            }
            Measure::Contains(field, mark) => {
                vec![self.runs[field.0].iter().any(|run| run.contains(&mark)).into()]
            }
            Measure::CountLess(field, mark, other) => {
                let count =
                    |word: &Vec<Value>| word.iter().filter(|&&letter| letter == mark).count() as Value;
                self.runs[field.0]
                    .iter()
                    .zip(&self.numbers[other.0])
                    .map(|(word, number)| count(word) - number)
                    .collect()
            }
            Measure::MostRepeats(field) => {
                self.runs[field.0].iter().filter_map(|run| multiplicities(run).into_iter().max()).collect()
            }
            Measure::Multiplicity(field) => {
                self.runs[field.0].iter().flat_map(|run| multiplicities(run)).collect()
            }
            Measure::IsBalanced(field) => self.of_runs(field, |run| self.brackets[field.0].are_balanced(run)),
            Measure::StartsWith(field, mark) => self.of_runs(field, |run| run.first() == Some(&mark)),
            Measure::EndsWith(field, mark) => self.of_runs(field, |run| run.last() == Some(&mark)),
            Measure::IsAtMost(one, other) => self.of_pairs(one, other, |a, b| a <= b),
            Measure::TotalIsAtMost(one, other) => vec![(total(one) <= total(other)).into()],
            Measure::IsSorted(field) => self.of_runs(field, <[Value]>::is_sorted),
        }
    }

    /// Side by side. A lone value goes with each of the other field's.
    fn pairs(&self, one: FieldId, other: FieldId) -> impl Iterator<Item = (Value, Value)> {
        let [one, other] = [one, other].map(|field| &self.numbers[field.0]);
        let count = match (one.len(), other.len()) {
            (1, count) | (count, 1) => count,
            (count, other_count) if count == other_count => count,
            _ => 0,
        };
        (0..count).map(move |index| (one[index % one.len()], other[index % other.len()]))
    }

    fn of_pairs(&self, one: FieldId, other: FieldId, holds: fn(Value, Value) -> bool) -> Vec<Value> {
        self.pairs(one, other).map(|(a, b)| holds(a, b).into()).collect()
    }

    fn of_runs(&self, field: FieldId, holds: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        self.runs[field.0].iter().map(|run| holds(run).into()).collect()
    }
}

fn are_distinct<T: Eq + std::hash::Hash>(mut values: impl Iterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    values.all(|value| seen.insert(value))
}

fn multiplicities(run: &[Value]) -> Vec<Value> {
    let mut sorted = run.to_vec();
    sorted.sort_unstable();
    sorted.chunk_by(|a, b| a == b).map(|alike| alike.len() as Value).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trait_of_all_the_samples_is_kept_and_any_other_is_free() {
        use Topic::{Counts, Differences, Divisibility, Ends, Order};
        let (pair, lists, word) = ("X: 0..99  Y: 0..99", "A[2]: 1..9\nB[2]: 1..9", "S: word 1..9 of \"()0\"");
        for (shape, sentence, topic, samples, like, unlike) in [
            (pair, "X + Y is odd", Divisibility, ["1 2", "4 7"], "8 9", "3 5"),
            (pair, "(X, Y) is not the origin", Differences, ["0 2", "4 4"], "7 7", "0 0"),
            (pair, "X never passes Y", Order, ["1 2", "4 4"], "0 9", "5 3"),
            (lists, "A_i and B_j differ", Differences, ["1 2\n3 4", "9 8\n1 2"], "5 1\n2 7", "1 2\n3 1"),
            (word, "S is balanced", Counts, ["()", "(0())0"], "()()0", ")("),
            (word, "S does not end with `0`", Ends, ["0(", ")0)"], "()", "(0"),
        ] {
            let suspects = [Suspect { sentence, topics: vec![topic] }];
            let likeness = Likeness::new(&shape.parse().unwrap(), &suspects, &samples.map(String::from));
            assert_eq!(likeness.distance(like.as_bytes()), 0, "{sentence}");
            assert!(likeness.distance(unlike.as_bytes()) > 0, "{sentence}");
        }
    }
}
