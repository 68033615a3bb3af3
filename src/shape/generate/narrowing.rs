//! Draws one value so that it keeps the rules of its line.

use std::ops::RangeInclusive;

use super::{Generator, Result};
use crate::shape::expr::{Expr, FieldId, Value};
use crate::shape::form::Line;
use crate::shape::rule::{Recall, Relation, Rule};

/// How far from a drawn value one that keeps a rule, such as a parity, is sought. Beyond that the line is drawn again.
const NEIGHBOURS: Value = 12;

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
        let settles = |rule: &&Rule| match rule {
            Rule::Compare { left, right, .. } => left.names().chain(right.names()).max() == Some(field),
            Rule::Recall(_, own, _) => *own == field,
            _ => false,
        };
        let rules: Vec<&Rule> = shape.rules_of(scope).filter(settles).collect();
        if rules.is_empty() {
            return Ok(drawn);
        }
        if let Some(Rule::Recall(Recall::Among | Recall::Removes, _, source)) =
            rules.iter().find(|rule| matches!(rule, Rule::Recall(..)))
        {
            let column = self.memory.column(*source);
            let start = self.dice.below(column.values.len().max(1));
            let mut in_turn = column.values[start..].iter().chain(&column.values[..start]).copied();
            return Ok(in_turn.find(|&value| column.has(value)).unwrap_or(drawn));
        }
        let mut keeps_rules = |&value: &Value| {
            self.memory.latest[field.0] = value;
            rules.iter().all(|rule| match rule {
                Rule::Compare { left, relation, right, .. } => {
                    relation.holds(left.value(&self.memory.latest), right.value(&self.memory.latest))
                }
                Rule::Recall(_, _, source) => !self.memory.column(*source).has(value),
                _ => true,
            })
        };
        let near = (0..=NEIGHBOURS).flat_map(|step| [drawn - step, drawn + step]);
        Ok(near.filter(|value| range.contains(value)).find(&mut keeps_rules).unwrap_or(drawn))
    }

    /// A field's range, less what its line's comparisons with earlier values rule out.
    pub(super) fn narrowed(&self, field: FieldId) -> RangeInclusive<Value> {
        let (mut low, mut high) = self.shape[field].values(&self.memory.latest).into_inner();
        let is_field = |side: &Expr| {
            side.linear().is_some_and(|side| (side.name, side.factor, side.offset) == (field, 1, 0))
        };
        for rule in self.open.last().into_iter().flat_map(|&(scope, _)| self.shape.rules_of(scope)) {
            let (relation, other) = match rule {
                Rule::Compare { left, relation, right, .. } if is_field(left) => (*relation, right),
                Rule::Compare { left, relation, right, .. } if is_field(right) => (relation.reversed(), left),
                _ => continue,
            };
            let bound = other.value(&self.memory.latest);
            let (least, most) = match relation {
                _ if other.names().any(|name| name >= field) => continue,
                Relation::Less => (low, bound - 1),
                Relation::AtMost => (low, bound),
                Relation::Greater => (bound + 1, high),
                Relation::AtLeast => (bound, high),
                Relation::Equal => (bound, bound),
                Relation::Unequal => (low + Value::from(low == bound), high - Value::from(high == bound)),
            };
            // With no room left, the line is drawn again.
            if least.max(low) <= most.min(high) {
                (low, high) = (least.max(low), most.min(high));
            }
        }
        if self.shape[field].range().is_some() { self.within_budgets(field, low..=high) } else { low..=high }
    }
}
