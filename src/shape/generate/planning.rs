//! Turns the rules on a field into a plan of its values.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::columns::{GridWish, made_distinct};
use super::edge_lines::EdgeLine;
use super::graphs::{Edge, GraphWish, parents};
use super::recipe::Branching;
use super::style::{Style, uniform};
use super::{Failure, Generator, Result, as_count};
use crate::shape::brackets::Brackets;
use crate::shape::expr::{Expr, FieldId, Value};
use crate::shape::holds::vertices;
use crate::shape::rule::{End, Order, Recall, Relation, Rule};

impl Generator<'_> {
    /// Draws all of a field's values in the scope that has rules on it, if there is one.
    pub(super) fn plan(&mut self, field: FieldId, on_line: usize) -> Result {
        let shape = self.shape;
        let is_number = shape[field].range().is_some();
        let binds = |rule: &&Rule| match rule {
            Rule::Distinct(fields) => is_number && *fields == [field],
            Rule::SameLength(_) | Rule::Recall(..) => false,
            _ => rule.fields().contains(&field),
        };
        let Some(depth) =
            self.open.iter().rposition(|&(scope, _)| shape.rules_of(scope).any(|rule| binds(&rule)))
        else {
            return self.plan_unruled_edges(field);
        };
        let rules: Vec<&Rule> = shape.rules_of(self.open[depth].0).filter(binds).collect();
        let count =
            self.open[depth..].iter().fold(on_line, |count, &(_, rounds)| count.saturating_mul(rounds));
        let count = as_count(count as Value)?;
        if let Some(Rule::Graph(_, ends)) = rules.iter().find(|rule| matches!(rule, Rule::Graph(..))) {
            return self.plan_edges(*ends, &rules, count);
        }
        let own_index = self.memory.index();
        let draw = |index| {
            self.memory.enter(index);
            self.draw_lawful(field, (index, count))
        };
        let mut values = (0..count).map(draw).collect::<Result<Vec<_>>>()?;
        let widest = self.shape[field].values(&self.memory.latest);
        self.memory.enter((own_index - 1).max(0) as usize);
        self.impose_counts(field, &mut values, on_line, &rules)?;
        if is_number {
            values = self.ordered(field, values, widest, &rules)?;
        } else {
            for word in values.chunks_mut(on_line.max(1)) {
                self.impose_on_word(field, word, &rules).ok_or(Failure::DeadEnd)?;
            }
        }
        values.reverse();
        self.fields[field.0].planned = values;
        Ok(())
    }

    fn ordered(
        &mut self,
        field: FieldId,
        mut values: Vec<Value>,
        range: RangeInclusive<Value>,
        rules: &[&Rule],
    ) -> Result<Vec<Value>> {
        let is = |order| rules.contains(&&Rule::Order(order, field));
        if is(Order::Parents) {
            // A list may start with the root itself, which has a mark in place of a parent.
            let has_root = !values.is_empty() && (*range.start() < 0 || self.shape.marks_root(field));
            let mut parents = parents(values.len() - usize::from(has_root), self.branching, self.rng);
            if has_root {
                parents = [0].into_iter().chain(parents.into_iter().map(|parent| parent + 1)).collect();
            }
            values = parents.into_iter().map(|parent| range.start() + parent as Value).collect();
        }
        if is(Order::Permutation) || rules.iter().any(|rule| matches!(rule, Rule::Distinct(_))) {
            values = made_distinct(values, &range).ok_or(Failure::DeadEnd)?;
            self.move_outside(field, &mut values, &range)?;
            // Ties were broken from left to right.
            if matches!(self.fields[field.0].style, Style::Uniform | Style::Small | Style::Ends) {
                self.rng.shuffle(&mut values);
            }
        }
        if is(Order::Sorted) || is(Order::Descending) {
            values.sort_unstable();
        }
        if is(Order::Descending) {
            values.reverse();
        }
        for rule in rules.iter().filter(|_| !values.is_empty()).collect::<Vec<_>>() {
            if let Rule::End(end, _, value) = rule {
                let index = if *end == End::First { 0 } else { values.len() - 1 };
                let value = value.value(&self.memory.latest);
                // Swapping keeps the values distinct.
                match values.iter().position(|&other| other == value) {
                    Some(other) if !is(Order::Sorted) && !is(Order::Descending) => values.swap(index, other),
                    _ => values[index] = value,
                }
            }
        }
        Ok(values)
    }

    /// Replaces those of some distinct values that an earlier list has, and must have alone.
    fn move_outside(&self, field: FieldId, values: &mut [Value], range: &RangeInclusive<Value>) -> Result {
        for (_, rule) in &self.shape.rules {
            let Rule::Recall(Recall::Outside, own, source) = rule else { continue };
            let earlier = self.memory.column(*source);
            let taken: HashSet<Value> = values.iter().copied().collect();
            let mut free = range.clone().filter(|&value| !earlier.has(value) && !taken.contains(&value));
            for value in values.iter_mut().filter(|value| *own == field && earlier.has(**value)) {
                *value = free.next().ok_or(Failure::DeadEnd)?;
            }
        }
        Ok(())
    }

    /// Gives a grid its border, and makes each count that a rule bounds one that it allows.
    fn impose_counts(
        &mut self,
        field: FieldId,
        values: &mut [Value],
        width: usize,
        rules: &[&Rule],
    ) -> Result {
        let (own, latest, mut wish) = (&self.shape[field], &self.memory.latest, GridWish::default());
        for rule in rules {
            match rule {
                Rule::Border(_, letter) => wish.border = own.value_of(*letter),
                Rule::Count { counted, relation, bound, .. } => {
                    let Some(counted) = own.value_spelled(counted) else { continue };
                    let drawn = values.iter().filter(|&&value| value == counted).count() as Value;
                    let bound = bound.value(latest);
                    let nearest =
                        [bound, bound + 1, bound - 1].into_iter().find(|&count| relation.holds(count, bound));
                    if *relation == Relation::Equal || !relation.holds(drawn, bound) {
                        wish.counts.extend(nearest.map(|count| (counted, count)));
                    }
                }
                _ => {}
            }
        }
        if wish.border.is_none() && wish.counts.is_empty() {
            return Ok(());
        }
        wish.impose(values, width, &own.values(latest), self.rng).ok_or(Failure::DeadEnd)
    }

    fn impose_on_word(&mut self, field: FieldId, word: &mut [Value], rules: &[&Rule]) -> Option<()> {
        let own = &self.shape[field];
        let alphabet = own.values(&self.memory.latest);
        for rule in rules {
            match **rule {
                Rule::Balanced(_) => Brackets::of(own).balance(word, alphabet.clone())?,
                Rule::EndLetter { end, letter, is_wanted, .. } => {
                    let (index, letter) =
                        (if end == End::First { 0 } else { word.len() - 1 }, own.value_of(letter)?);
                    let suits = |other: &Value| (*other == letter) == is_wanted;
                    // Swapping keeps the counts.
                    match word.iter().position(suits) {
                        _ if suits(&word[index]) => {}
                        Some(other) => word.swap(index, other),
                        None => word[index] = alphabet.clone().find(suits)?,
                    }
                }
                _ => {}
            }
        }
        Some(())
    }

    /// Pairs of indices that no rule calls a graph are still made one, if the recipe asks for a form.
    fn plan_unruled_edges(&mut self, field: FieldId) -> Result {
        let line = self.edge_lines.iter().find(|line| line.ends[0] == field);
        let has_a_form = self.recipe.branching.is_some_and(|branching| branching != Branching::Random);
        match (line, self.sequences.last()) {
            (Some(&EdgeLine { ends, .. }), Some(&(0, count))) if has_a_form && !self.is_redrawing => {
                // With one vertex there is no such graph, and any pairs will do.
                self.plan_edges(ends, &[], count).or(Ok(()))
            }
            _ => Ok(()),
        }
    }

    fn plan_edges(&mut self, ends: [FieldId; 2], rules: &[&Rule], count: usize) -> Result {
        let (first, last) = vertices(self.shape, ends, &self.memory.latest).into_inner();
        let graphs = rules
            .iter()
            .filter_map(|rule| if let Rule::Graph(graph, _) = rule { Some(*graph) } else { None });
        let wish = GraphWish {
            rules: graphs.collect(),
            branching: self.branching,
            lower_end_first: self.is_lower_end_first(ends),
        };
        let edges = wish.edges(as_count(last - first + 1)?, count, self.rng).ok_or(Failure::DeadEnd)?;
        for (side, end) in ends.into_iter().enumerate() {
            self.fields[end.0].planned =
                edges.iter().rev().map(|edge| first + edge.ends[side] as Value).collect();
        }
        let weight = self.edge_lines.iter().find(|line| line.ends == ends).and_then(|line| line.weight);
        weight.map_or(Ok(()), |weight| self.plan_weights(weight, &edges))
    }

    /// Gives the edges the weights that their form needs, unless the field has a style or a rule of its own.
    fn plan_weights(&mut self, field: FieldId, edges: &[Edge]) -> Result {
        let style =
            self.guidance.columns.get(field.0).map_or(self.fields[field.0].style, |column| column.style);
        let is_ruled = self.shape.rules.iter().any(|(_, rule)| rule.fields().contains(&field));
        let range = self.shape[field].values(&self.memory.latest);
        if style != Style::Uniform
            || is_ruled
            || range.is_empty()
            || edges.iter().all(|edge| edge.weight.is_none())
        {
            return Ok(());
        }
        let (low, high) = (*range.start(), *range.end());
        let value = |edge: &Edge| match edge.weight {
            Some(part) => high.min(low + ((high - low) as f64 * part) as Value),
            None => uniform(&range, self.rng),
        };
        self.fields[field.0].planned = edges.iter().rev().map(value).collect();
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
