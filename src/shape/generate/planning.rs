//! Turns the rules on a field into a plan of its values.

use super::columns::{GraphWish, GridWish, made_distinct, parents};
use super::recipe::Style;
use super::{Failure, Generator, Result, as_count};
use crate::shape::expr::{Expr, FieldId, Value};
use crate::shape::holds::vertices;
use crate::shape::rule::{Order, Relation, Rule};

impl Generator<'_> {
    /// Draws all of a field's values in the scope that has rules on it, if there is one.
    pub(super) fn plan(&mut self, field: FieldId, on_line: usize) -> Result {
        let shape = self.shape;
        let is_number = shape[field].range().is_some();
        let binds = |rule: &&Rule| match rule {
            Rule::Distinct(fields) => is_number && *fields == [field],
            _ => rule.fields().contains(&field),
        };
        let Some(depth) =
            self.open.iter().rposition(|&(scope, _)| shape.rules_of(scope).any(|rule| binds(&rule)))
        else {
            return Ok(());
        };
        let rules: Vec<&Rule> = shape.rules_of(self.open[depth].0).filter(binds).collect();
        let count =
            self.open[depth..].iter().fold(on_line, |count, &(_, rounds)| count.saturating_mul(rounds));
        let count = as_count(count as Value)?;
        if let Some(Rule::Graph(_, ends)) = rules.iter().find(|rule| matches!(rule, Rule::Graph(..))) {
            return self.plan_edges(*ends, &rules, count);
        }
        let mut values = (0..count)
            .map(|place| self.draw(field, self.narrowed(field), (place, count)))
            .collect::<Result<Vec<_>>>()?;
        if is_number {
            values = self.ordered(field, values, &rules)?;
        } else {
            self.impose_on_grid(field, &mut values, on_line, &rules)?;
        }
        values.reverse();
        self.fields[field.0].planned = values;
        Ok(())
    }

    fn ordered(&mut self, field: FieldId, mut values: Vec<Value>, rules: &[&Rule]) -> Result<Vec<Value>> {
        let range = self.shape[field].values(&self.latest);
        let is = |order| rules.contains(&&Rule::Order(order, field));
        if is(Order::Parents) {
            let parents = parents(values.len(), self.branching, self.dice);
            values = parents.into_iter().map(|parent| range.start() + parent as Value).collect();
        }
        if is(Order::Permutation) || rules.iter().any(|rule| matches!(rule, Rule::Distinct(_))) {
            values = made_distinct(values, &range).ok_or(Failure::Unlucky)?;
            // Ties were broken from left to right.
            if matches!(self.fields[field.0].style, Style::Uniform | Style::Small | Style::Ends) {
                self.dice.shuffle(&mut values);
            }
        }
        if is(Order::Sorted) || is(Order::Descending) {
            values.sort_unstable();
        }
        if is(Order::Descending) {
            values.reverse();
        }
        Ok(values)
    }

    fn impose_on_grid(
        &mut self,
        field: FieldId,
        letters: &mut [Value],
        width: usize,
        rules: &[&Rule],
    ) -> Result {
        let (word, mut wish) = (&self.shape[field], GridWish::default());
        for rule in rules {
            match rule {
                Rule::Border(_, letter) => wish.border = word.value_of(*letter),
                Rule::Count(_, letter, count) => {
                    wish.counts.extend(word.value_of(*letter).zip(Some(count.value(&self.latest))))
                }
                _ => {}
            }
        }
        wish.impose(letters, width, &word.values(&self.latest), self.dice).ok_or(Failure::Unlucky)
    }

    fn plan_edges(&mut self, ends: [FieldId; 2], rules: &[&Rule], count: usize) -> Result {
        let (first, last) = vertices(self.shape, ends, &self.latest).into_inner();
        let graphs = rules
            .iter()
            .filter_map(|rule| if let Rule::Graph(graph, _) = rule { Some(*graph) } else { None });
        let wish = GraphWish {
            rules: graphs.collect(),
            branching: self.branching,
            lower_end_first: self.is_lower_end_first(ends),
        };
        let edges = wish.edges(as_count(last - first + 1)?, count, self.dice).ok_or(Failure::Unlucky)?;
        for (side, end) in ends.into_iter().enumerate() {
            self.fields[end.0].planned = edges.iter().rev().map(|edge| first + edge[side] as Value).collect();
        }
        Ok(())
    }

    /// What a comparison of the two ends of an edge asks for, if there is one.
    fn is_lower_end_first(&self, ends: [FieldId; 2]) -> Option<bool> {
        let [from, to] = ends.map(|end| Expr::named(end, 0));
        self.shape.rules.iter().find_map(|(_, rule)| {
            let relation = match rule {
                Rule::Compare { left, relation, right, .. } if (left, right) == (&from, &to) => *relation,
                Rule::Compare { left, relation, right, .. } if (left, right) == (&to, &from) => {
                    relation.reversed()
                }
                _ => return None,
            };
            (relation != Relation::Unequal).then(|| relation.holds(0, 1))
        })
    }
}
