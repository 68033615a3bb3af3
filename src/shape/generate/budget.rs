//! Keeps a bound on a sum by construction: each value may take only what the later ones do not need.

use std::ops::RangeInclusive;

use super::Generator;
use super::bisect::last_where;
use super::recipe::Split;
use crate::shape::expr::{Expr, FieldId, Value};
use crate::shape::form::{Scope, Shape};
use crate::shape::rule::{Relation, Rule};

/// A sum that is being made.
#[derive(Clone)]
pub(super) struct Budget<'a> {
    pub(super) scope: Scope,
    term: &'a Expr,
    relation: Relation,
    bound: &'a Expr,
    /// How many sequences were open outside its scope.
    depth: usize,
    spent: Value,
    /// Each field's least value.
    least: Vec<Value>,
}

impl<'a> Budget<'a> {
    /// `None` unless the rule bounds a sum.
    pub(super) fn of(rule: &'a Rule, scope: Scope, depth: usize, shape: &Shape) -> Option<Self> {
        let Rule::Sum { term, relation, bound } = rule else { return None };
        let least = shape.extreme_values(|range| *range.start());
        Some(Self { scope, term, relation: *relation, bound, depth, spent: 0, least })
    }

    /// Told that a field has its value.
    pub(super) fn spend(&mut self, field: FieldId, latest: &[Value]) {
        if self.term.names().max() == Some(field) {
            self.spent = self.spent.saturating_add(self.term.value(latest));
        }
    }

    /// What is left for this term and the `later` ones.
    fn left(&self, latest: &[Value]) -> Value {
        let strictness = match self.relation {
            Relation::Less => -1,
            Relation::Greater => 1,
            _ => 0,
        };
        (self.bound.value(latest) + strictness).saturating_sub(self.spent)
    }

    /// The part of a field's range that leaves the sum within reach. The term is taken to rise with the field.
    fn narrow(
        &self,
        field: FieldId,
        range: RangeInclusive<Value>,
        later: Value,
        split: Split,
        latest: &[Value],
    ) -> RangeInclusive<Value> {
        let (mut low, mut high) = range.into_inner();
        let mut values = latest.to_vec();
        self.term.names().filter(|&name| name > field).for_each(|name| values[name.0] = self.least[name.0]);
        let mut term_at = |value: Value| {
            values[field.0] = value;
            self.term.value(&values)
        };
        let left = self.left(latest);
        let needed = left.saturating_sub(later.saturating_mul(term_at(high)));
        if matches!(self.relation, Relation::AtMost | Relation::Less | Relation::Equal) {
            let mut allowed = left.saturating_sub(later.saturating_mul(self.term.value(&self.least)));
            if split != Split::One && self.relation != Relation::Equal {
                allowed = allowed.min(left / (later + 1));
            }
            high = last_where(low..=high, |value| term_at(value) <= allowed).unwrap_or(low);
        }
        if matches!(self.relation, Relation::AtLeast | Relation::Greater | Relation::Equal) {
            low = last_where(low..=high, |value| term_at(value) < needed)
                .map_or(low, |short| high.min(short + 1));
        }
        low..=high
    }
}

impl Generator<'_> {
    pub(super) fn within_budgets(
        &self,
        field: FieldId,
        mut range: RangeInclusive<Value>,
    ) -> RangeInclusive<Value> {
        for budget in self.budgets.iter().filter(|budget| budget.term.names().any(|name| name == field)) {
            let later: usize =
                self.sequences.iter().skip(budget.depth).map(|(index, count)| count - index - 1).sum();
            range = budget.narrow(field, range, later as Value, self.split, &self.memory.latest);
        }
        if self.test_count == Some(field) {
            range = *range.start()..=self.max_tests().max(*range.start()).min(*range.end());
        }
        range
    }

    /// How many tests of the least size the sums over all tests allow.
    fn max_tests(&self) -> Value {
        let least = self.shape.extreme_values(|range| *range.start());
        let allowed = self.shape.rules.iter().filter_map(|(_, rule)| match rule {
            Rule::Sum { term, relation: Relation::AtMost, bound } => {
                Some(bound.constant()? / term.value(&least).max(1))
            }
            _ => None,
        });
        allowed.min().unwrap_or(Value::MAX)
    }
}
