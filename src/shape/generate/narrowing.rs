//! Draws one value so that it keeps the rules of its line.

use std::ops::RangeInclusive;

use super::bisect::last_where;
use super::{Generator, Result};
use crate::shape::expr::{FieldId, Function, Value};
use crate::shape::form::Line;
use crate::shape::rule::{Recall, Relation, Rule};

/// How far from a drawn value one that keeps a rule, such as a prime, is sought. Beyond that the line is drawn again.
const NEIGHBOURS: Value = 60;

impl Generator<'_> {
    /// Whether there is something for each of its numbers that must be an earlier one.
    pub(super) fn can_follow(&self, line: &Line) -> bool {
        self.shape.rules_of(line.scope).all(|rule| match rule {
            Rule::Recall(Recall::Among | Recall::Removes, _, source) => {
                !self.memory.column(*source).is_empty()
            }
            _ => true,
        })
    }

    pub(super) fn draw_lawful(&mut self, field: FieldId, position: (usize, usize)) -> Result<Value> {
        let range = self.narrowed(field);
        let drawn = self.draw(field, range.clone(), position)?;
        let shape = self.shape;
        let Some(&(scope, _)) = self.open.last().filter(|_| shape[field].range().is_some()) else {
            return Ok(drawn);
        };
        let settles = |rule: &&Rule| {
            (rule.is_comparison() || matches!(rule, Rule::Recall(..))) && rule.last_field() == Some(field)
        };
        let rules: Vec<&Rule> = shape.rules_of(scope).filter(settles).collect();
        if rules.is_empty() {
            return Ok(drawn);
        }
        if let Some(Rule::Recall(Recall::Among | Recall::Removes, _, source)) =
            rules.iter().find(|rule| matches!(rule, Rule::Recall(..)))
        {
            let column = self.memory.column(*source);
            let start = self.rng.below(column.values.len().max(1));
            let mut in_turn = column.values[start..].iter().chain(&column.values[..start]).copied();
            return Ok(in_turn.find(|&value| column.has(value)).unwrap_or(drawn));
        }
        let mut keeps_rules = |&value: &Value| {
            self.memory.latest[field.0] = value;
            rules.iter().all(|rule| match rule {
                Rule::Recall(_, _, source) => !self.memory.column(*source).has(value),
                _ => !rule.is_broken_by(&self.memory.latest),
            })
        };
        let near = (0..=NEIGHBOURS).flat_map(|step| [drawn - step, drawn + step]);
        Ok(near.filter(|value| range.contains(value)).find(&mut keeps_rules).unwrap_or(drawn))
    }

    /// A field's range, less what its line's comparisons with earlier values rule out.
    pub(super) fn narrowed(&mut self, field: FieldId) -> RangeInclusive<Value> {
        let shape = self.shape;
        let mut range = shape[field].values(&self.memory.latest);
        if shape[field].range().is_none() {
            return range;
        }
        for rule in self.open.last().into_iter().flat_map(|&(scope, _)| shape.rules_of(scope)) {
            let rule = match rule {
                Rule::Implies(sides)
                    if sides[0].last_field() < Some(field) && !sides[0].is_broken_by(&self.memory.latest) =>
                {
                    &sides[1]
                }
                _ => rule,
            };
            let Rule::Compare { left, relation, right, .. } = rule else { continue };
            // These neither rise nor fall with the field.
            let is_monotonic = left
                .calls()
                .chain(right.calls())
                .all(|call| ![Function::Remainder, Function::Prime].contains(&call.function));
            if !is_monotonic || rule.last_field() != Some(field) {
                continue;
            }
            let halves = if *relation == Relation::Equal {
                &[Relation::AtMost, Relation::AtLeast][..]
            } else {
                &[*relation]
            };
            for half in halves {
                range = part_where(range, |value| {
                    self.memory.latest[field.0] = value;
                    half.holds(left.value(&self.memory.latest), right.value(&self.memory.latest))
                });
            }
        }
        self.within_budgets(field, range)
    }
}

/// The part of a range that has a property, if just one of its ends has it. Otherwise the whole, and a line that then
/// breaks its rule is drawn again.
fn part_where(range: RangeInclusive<Value>, mut holds: impl FnMut(Value) -> bool) -> RangeInclusive<Value> {
    let (low, high) = range.clone().into_inner();
    match (holds(low), holds(high)) {
        (true, false) => low..=last_where(range, holds).unwrap_or(high),
        (false, true) => last_where(range, |value| !holds(value)).map_or(low, |last| last + 1)..=high,
        _ => range,
    }
}
