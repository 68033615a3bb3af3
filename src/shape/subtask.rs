//! Parts of a problem that have further rules, and points of their own.

use super::expr::{Expr, FieldId, Function, Value};
use super::form::{Domain, Item, Scope, Shape, SubtaskRules};
use super::rule::{Relation, Rule};

#[derive(Clone)]
pub(crate) struct Subtask {
    pub(crate) points: u32,
    /// The whole problem's shape, with the subtask's rules added.
    pub(crate) shape: Shape,
    pub(crate) has_rules: bool,
}

impl Shape {
    pub(crate) fn subtasks(&self) -> Vec<Subtask> {
        let subtask = |SubtaskRules { points, rules }: &SubtaskRules| {
            let mut shape = Self { subtasks: Vec::new(), ..self.clone() };
            rules.iter().for_each(|rule| shape.impose(rule));
            Subtask { points: *points, shape, has_rules: !rules.is_empty() }
        };
        self.subtasks.iter().map(subtask).collect()
    }

    /// A plain bound narrows its field's range, so that the greatest inputs are the subtask's own.
    fn impose(&mut self, rule: &Rule) {
        if self.narrow_by(rule).is_none()
            && let Some(scope) = self.scope_for(rule)
        {
            self.rules.push((scope, rule.clone()));
        }
    }

    /// `None` unless the rule sets a number against a field whose own bounds on that side are numbers too.
    fn narrow_by(&mut self, rule: &Rule) -> Option<()> {
        let Rule::Compare { left, relation, right, decimals } = rule else { return None };
        let (field, relation, bound) = match lone_field(left) {
            Some(field) => (field, *relation, right.constant()?),
            None => (lone_field(right)?, relation.reversed(), left.constant()?),
        };
        let (low, high): (Option<Value>, Option<Value>) = match relation {
            _ if *decimals != self[field].decimals() => return None,
            Relation::Less => (None, Some(bound - 1)),
            Relation::AtMost => (None, Some(bound)),
            Relation::Greater => (Some(bound + 1), None),
            Relation::AtLeast => (Some(bound), None),
            Relation::Equal => (Some(bound), Some(bound)),
            Relation::Unequal => return None,
        };
        let (Domain::Number { range, .. } | Domain::Word { length: range, .. }) =
            &mut self.fields[field.0].domain
        else {
            return None;
        };
        if let Some(low) = low {
            range.low = low.max(range.low.constant()?).into();
        }
        if let Some(high) = high {
            range.high = high.min(range.high.constant()?).into();
        }
        Some(())
    }

    /// Where a subtask's rule would have been written. `None` if it is about many values, and its field has only one.
    pub(super) fn scope_for(&self, rule: &Rule) -> Option<Scope> {
        let named = rule.last_field()?;
        let around = scopes_around(named, &self.items)?;
        let is_many = self[named].is_list || matches!(rule, Rule::Count { .. }) && around.len() == 1;
        match rule {
            Rule::Compare { .. }
            | Rule::Implies(_)
            | Rule::Recall(..)
            | Rule::Balanced(_)
            | Rule::EndLetter { .. } => around.first().copied(),
            Rule::Sum { .. } if !is_many => around[1..].last().copied(),
            _ if is_many => around.first().copied(),
            _ => around.get(1).copied(),
        }
    }
}

/// The field, if the expression is just its name, or the length of that word.
fn lone_field(expr: &Expr) -> Option<FieldId> {
    match &expr.0[..] {
        [term] if term.factor == 1 && term.names.len() + term.calls.len() == 1 => match term.calls.first() {
            Some(call) if call.function == Function::Length => lone_field(&call.arguments[0]),
            _ => term.names.first().copied(),
        },
        _ => None,
    }
}

/// A field's line, and then the repeats around that, from the inside out.
fn scopes_around(field: FieldId, items: &[Item]) -> Option<Vec<Scope>> {
    items.iter().find_map(|item| match item {
        Item::Repeat(repeat) => Some([scopes_around(field, &repeat.body)?, vec![repeat.scope]].concat()),
        _ => {
            let line = item.lines().iter().find(|line| line.parts.iter().any(|part| part.field == field))?;
            Some(vec![line.scope])
        }
    })
}
