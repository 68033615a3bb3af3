//! One thing that a statement says of the input.

use crate::statement::format::layout::{Block, Layout, Symbol, VariableId};
use crate::statement::text::term::{Name, Term};

/// Its terms have the names that the shape will have.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fact {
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
    Legend(Symbol),
    /// `otherwise` is what the statement means if the samples break the rule, or a shape cannot have it.
    Rule {
        anchor: Anchor,
        text: String,
        otherwise: Option<Box<Fact>>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Low,
    High,
}

/// The most direct comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Directness {
    Stated,
    /// So many comparisons away, as 1 is from `r` in `1 ≤ l ≤ r`.
    Through(usize),
    /// It follows from a rule, as a bound on a value does from one on a sum.
    Implied,
    /// It holds on some condition, or in some subtask. The loosest of these is used, and not the tightest.
    Conditional,
    /// It is given for the same name elsewhere: in the story, or in another kind of query.
    Elsewhere,
    /// Only the samples suggest it.
    Guessed,
}

/// What a rule is written after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    LineOf(VariableId),
    Repeat(Block),
}

impl Fact {
    pub(crate) fn rule(anchor: Anchor, text: String) -> Self {
        Self::Rule { anchor, text, otherwise: None }
    }

    /// A hyphen goes first, where it is no range.
    pub(crate) fn letters(of: VariableId, letters: &[String]) -> Self {
        let (hyphen, others): (Vec<&str>, Vec<&str>) =
            letters.iter().map(String::as_str).partition(|&letter| letter == "-");
        Self::Letters(of, [hyphen, others].concat().concat())
    }

    /// The same rule, with another to fall back on.
    pub(crate) fn or(mut self, other: Self) -> Self {
        if let Self::Rule { otherwise, .. } = &mut self {
            *otherwise = Some(Box::new(other));
        }
        self
    }

    /// The same, but if it is a bound, a less direct one.
    pub(crate) fn demoted(mut self, to: Directness) -> Self {
        if let Self::Bound { directness, .. } = &mut self {
            *directness = to;
        }
        self
    }

    pub(crate) fn implied_range(of: VariableId, low: Term, high: Term) -> [Self; 2] {
        [(Side::Low, low), (Side::High, high)].map(|(side, term)| Self::Bound {
            of,
            side,
            term,
            directness: Directness::Implied,
        })
    }
}

impl Layout {
    /// A bound, written as a rule.
    pub(crate) fn bound_as_rule(&self, id: VariableId, side: Side, term: &Term) -> String {
        let (label, sign) = (self[id].label(), if side == Side::Low { ">=" } else { "<=" });
        if self[id].is_word {
            format!("len({label}) {sign} {term}")
        } else {
            format!("{label} {sign} {term}")
        }
    }

    /// Where a rule on all of a variable's values goes: with its list, or else with its repeat.
    pub(crate) fn anchor_of_all(&self, id: VariableId) -> Option<Anchor> {
        if self[id].is_list() {
            return Some(Anchor::LineOf(id));
        }
        self.repeats_around(id).next_back().map(Anchor::Repeat)
    }
}
