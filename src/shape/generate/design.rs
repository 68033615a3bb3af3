//! A way to build an input at any size: a share for each size, and a pattern for each column.

use super::guidance::{Column, Guidance, Share};
use super::recipe::{Branching, Recipe, Split};
use super::style::Style;
use crate::base::seed::Seed;
use crate::shape::Shape;
use crate::shape::expr::FieldId;
use crate::shape::form::{Domain, Item};
use crate::shape::rule::Rule;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Design {
    /// One for each field.
    pub(super) columns: Vec<Column>,
    pub(super) branching: Branching,
    pub(super) split: Split,
    pub(super) kinds: Option<[usize; 2]>,
    /// It decides what is left to chance.
    pub(super) seed: Seed,
}

impl Shape {
    /// `None` if the design cannot keep the rules.
    pub(crate) fn build(&self, design: &Design, scale: u64) -> Option<String> {
        let recipe = Recipe {
            branching: Some(design.branching),
            split: Some(design.split),
            kinds: design.kinds,
            ..Recipe::uniform(scale)
        };
        let guidance = Guidance { columns: &design.columns, ..Guidance::default() };
        self.generate_with(recipe, guidance, &mut design.seed.rng(0))
    }

    /// A few words on how a design departs from uniform values at the greatest sizes.
    pub(crate) fn describe(&self, design: &Design) -> String {
        let mut parts = Vec::new();
        if self.has_trees() {
            parts.extend(design.branching.words().map(String::from));
        }
        match design.split {
            Split::One => {}
            Split::Few => parts.push("a few even tests".to_owned()),
            Split::Many => parts.push("many tests".to_owned()),
        }
        parts.extend(design.kinds.map(|[first, second]| match first == second {
            true => format!("only kind {} of line", first + 1),
            false => format!("kind {} of line, then kind {}", first + 1, second + 1),
        }));
        for field in self.designed_fields() {
            let Column { size, style, second_half } = design.columns[field.0];
            let mut words: Vec<&str> = Vec::new();
            words.extend(size.words().filter(|_| self.has_a_size(field)));
            if self.is_a_lone_number(field) {
                words.extend(
                    Some(style.words()).filter(|_| self.has_a_style(field) && style.suits_one_value()),
                );
            } else if self.has_a_style(field) && (style != Style::Uniform || second_half.is_some()) {
                words.push(style.words());
                words.extend(second_half.into_iter().flat_map(|style| ["and then", style.words()]));
            }
            parts.extend(
                (!words.is_empty())
                    .then(|| format!("{}: {}", self[field].name, words.join(" ").trim_end_matches(','))),
            );
        }
        if parts.is_empty() { "uniform values".to_owned() } else { parts.join("; ") }
    }

    fn is_a_lone_number(&self, field: FieldId) -> bool {
        let mut outer_parts = self.items.iter().flat_map(Item::lines).flat_map(|line| &line.parts);
        self[field].range().is_some() && !self[field].is_list && outer_parts.any(|part| part.field == field)
    }

    pub(super) fn designed_fields(&self) -> Vec<FieldId> {
        self.field_ids().filter(|&field| self.has_a_size(field) || self.has_a_style(field)).collect()
    }

    pub(super) fn has_a_size(&self, field: FieldId) -> bool {
        let has_free_length =
            matches!(&self[field].domain, Domain::Word { length, .. } if length.exact().is_none());
        has_free_length || self.sizes().contains(&field) && self.test_count() != Some(field)
    }

    /// The ends of a graph's edges follow its branching instead.
    pub(super) fn has_a_style(&self, field: FieldId) -> bool {
        let is_an_end =
            self.rules.iter().any(|(_, rule)| matches!(rule, Rule::Graph(_, ends) if ends.contains(&field)));
        !self[field].name.is_empty() && !is_an_end && !self.sizes().contains(&field)
    }
}

impl Share {
    fn words(self) -> Option<&'static str> {
        match self {
            Self::All => None,
            Self::Half => Some("half the size,"),
            Self::SquareRoot => Some("the root of the size,"),
            Self::Least => Some("the least size,"),
        }
    }
}

impl Branching {
    fn words(self) -> Option<&'static str> {
        match self {
            Self::Random => None,
            Self::Path => Some("a long path"),
            Self::Star => Some("a star"),
            Self::Binary => Some("a binary tree"),
            Self::Caterpillar => Some("a path with leaves"),
            Self::Broom => Some("a path that ends in a star"),
            Self::Grid => Some("a grid"),
            Self::Ladder => Some("a long narrow grid with light rungs"),
            Self::Funnel => Some("many ways to one vertex"),
            Self::TwoPaths => Some("two long paths"),
        }
    }
}

impl Style {
    /// Whether its words say anything of a single value. "Rising" does not.
    fn suits_one_value(self) -> bool {
        matches!(
            self,
            Self::Least | Self::Greatest | Self::Ends | Self::Small | Self::NearGreatest | Self::Round
        )
    }

    fn words(self) -> &'static str {
        match self {
            Self::Uniform | Self::Echo => "uniform",
            Self::Least => "the least",
            Self::Greatest => "the greatest",
            Self::Ends => "the least or the greatest",
            Self::Equal => "all equal",
            Self::Small => "small",
            Self::Rising => "rising",
            Self::Falling => "falling",
            Self::Alternating => "alternating",
            Self::Sparse => "mostly one value",
            Self::NearGreatest => "near the greatest",
            Self::AnyMagnitude => "of any magnitude",
            Self::Round | Self::PerfectPower => "near powers",
            Self::EachOnce => "each value once",
            Self::Pattern(pattern) => pattern.words(),
        }
    }
}
