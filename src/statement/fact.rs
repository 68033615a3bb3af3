//! One thing that a statement says of the input.

use super::layout::{Block, Layout, VariableId};
use super::term::{Name, Term};

/// Its terms have the names that the shape will have.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fact {
    /// Of a number, or of a word's length. Only the most direct bounds on each side are used.
    Bound {
        of: VariableId,
        side: Side,
        term: Term,
        directness: Directness,
    },
    IsWord(VariableId),
    /// The statement calls a word's length by a name that the input does not have.
    NamesLength(Name, VariableId),
    Letters(VariableId, String),
    Choices(VariableId, Vec<String>),
    /// `weaker` is what the statement means if the samples break the rule.
    Rule {
        anchor: Anchor,
        text: String,
        weaker: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Low,
    High,
}

/// The most direct comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Directness {
    Stated,
    /// So many comparisons away, as 1 is from `r` in `1 ≤ l ≤ r`.
    Through(usize),
    /// It follows from a rule, as a bound on a value does from one on a sum.
    Implied,
    /// Only the samples suggest it.
    Guessed,
}

/// What a rule is written after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    LineOf(VariableId),
    Repeat(Block),
}

impl Fact {
    pub(super) fn rule(anchor: Anchor, text: String) -> Self {
        Self::Rule { anchor, text, weaker: None }
    }

    pub(super) fn implied_range(of: VariableId, low: Term, high: Term) -> [Self; 2] {
        [(Side::Low, low), (Side::High, high)].map(|(side, term)| Self::Bound {
            of,
            side,
            term,
            directness: Directness::Implied,
        })
    }
}

impl Layout {
    /// Where a rule on all of a variable's values goes: with its list, or else with its repeat.
    pub(super) fn anchor_of_all(&self, id: VariableId) -> Option<Anchor> {
        if self[id].is_list() {
            return Some(Anchor::LineOf(id));
        }
        self.repeats_around(id).next_back().map(Anchor::Repeat)
    }
}
