//! The inputs that showed something new, and so are worth editing.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::seed::Rng;
use crate::problem::compare::tokens;
use crate::search::trace::Trace;

/// For each feature, the latest few inputs. Replacing them lets edits wander.
const INPUTS_A_FEATURE: usize = 4;
/// Answers that are arbitrary words would have no end of kinds.
const MAX_FEATURES: usize = 2000;
/// How many of an answer's first tokens decide its kind.
const TOKENS_SEEN: usize = 2;

/// Greater counts mostly follow from an input's size, and tell nothing new.
const MAX_RUNS_TOLD_APART: u64 = 4;

/// Something that a run may show.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Feature {
    /// It is one of the problem's own examples.
    Example(usize),
    Answer(Vec<TokenKind>),
    /// It has about so many bytes. Where legal inputs are rare, this lets edits grow them.
    Size(u32),
    /// A line or a branch ran so often, up to [`MAX_RUNS_TOLD_APART`].
    Code {
        part: usize,
        runs: u64,
    },
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TokenKind {
    Number {
        is_negative: bool,
        magnitude: Magnitude,
    },
    /// A verdict such as `Yes`.
    Word(Vec<u8>),
    Text,
}

/// 0, 1, 2 and 3 each have their own, and then each power of four.
type Magnitude = u32;

fn magnitude(number: u128) -> Magnitude {
    if number < 4 { number as u32 } else { 3 + number.ilog(4) }
}

impl Feature {
    pub(super) fn of_answer(answer: &[u8]) -> Self {
        let kind = |token: &[u8]| match String::from_utf8_lossy(token).parse::<i128>() {
            Ok(number) => {
                TokenKind::Number { is_negative: number < 0, magnitude: magnitude(number.unsigned_abs()) }
            }
            Err(_) if token[0].is_ascii_uppercase() && token.len() <= "Impossible".len() => {
                TokenKind::Word(token.to_vec())
            }
            Err(_) => TokenKind::Text,
        };
        Self::Answer(tokens(answer).take(TOKENS_SEEN).map(kind).collect())
    }

    pub(super) fn of_size(input: &str) -> Self {
        /// Each step is a fifth or so, which a few edits can add.
        const STEPS_A_DOUBLING: f64 = 4.0;
        Self::Size(((input.len() as f64).log2() * STEPS_A_DOUBLING) as u32)
    }

    pub(super) fn of_trace(trace: &Trace) -> impl Iterator<Item = Self> {
        trace
            .0
            .iter()
            .enumerate()
            .map(|(index, part)| Self::Code { part: index, runs: part.count.min(MAX_RUNS_TOLD_APART) })
    }
}

#[derive(Default)]
pub(super) struct Corpus(BTreeMap<Feature, Witnesses>);

#[derive(Default)]
struct Witnesses {
    count: usize,
    inputs: Vec<Arc<str>>,
}

impl Corpus {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn add(&mut self, feature: Feature, input: &Arc<str>) {
        if self.0.len() >= MAX_FEATURES && !self.0.contains_key(&feature) {
            return;
        }
        let Witnesses { count, inputs } = self.0.entry(feature).or_default();
        if inputs.len() < INPUTS_A_FEATURE {
            inputs.push(Arc::clone(input));
        } else {
            inputs[*count % INPUTS_A_FEATURE] = Arc::clone(input);
        }
        *count += 1;
    }

    /// The rarer a feature has been, the likelier one of its inputs is. The corpus must not be empty.
    pub(super) fn pick(&self, rng: &mut Rng) -> Arc<str> {
        let weight = |witnesses: &Witnesses| 1.0 / (witnesses.count as f64).sqrt();
        let mut left = rng.fraction() * self.0.values().map(weight).sum::<f64>();
        let mut all = self.0.values();
        let chosen = all.clone().find(|witnesses| {
            left -= weight(witnesses);
            left < 0.0
        });
        let inputs = &chosen.or(all.next_back()).expect("the corpus is not empty").inputs;
        Arc::clone(&inputs[rng.below(inputs.len())])
    }
}
