//! What is remembered of an input so far, while it is read or made.

use std::collections::HashMap;

use super::expr::{FieldId, Value};
use super::form::{Item, Line, Shape};
use super::input::{Atom, column};
use super::rule::{Recall, Rule};

pub(super) struct Memory {
    /// Each field's last value, which for a word is its length; and then the index.
    pub(super) latest: Vec<Value>,
    /// Only for the fields that a later one looks back on.
    columns: HashMap<FieldId, Column>,
    /// The lists among those, which are named element by element.
    lists: Vec<FieldId>,
}

/// A list's elements, or a field's values in the rounds of its repeat so far.
#[derive(Default)]
pub(super) struct Column {
    pub(super) values: Vec<Value>,
    /// How often each is there, less its removals.
    counts: HashMap<Value, usize>,
}

impl Column {
    pub(super) fn has(&self, value: Value) -> bool {
        self.counts.contains_key(&value)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }

    fn push(&mut self, value: Value) {
        self.values.push(value);
        *self.counts.entry(value).or_default() += 1;
    }

    fn remove(&mut self, value: Value) {
        match self.counts.get_mut(&value) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(self.counts.remove(&value)),
        }
    }
}

impl Memory {
    pub(super) fn new(shape: &Shape) -> Self {
        let lists = shape.named_lists();
        let recalled = shape
            .rules
            .iter()
            .filter_map(|(_, rule)| if let Rule::Recall(.., source) = rule { Some(*source) } else { None });
        let columns = recalled.chain(lists.iter().copied()).map(|field| (field, Column::default())).collect();
        Self { latest: vec![0; shape.fields.len() + 1], columns, lists }
    }

    /// Of a field that a rule recalls, or a list that it names.
    pub(super) fn column(&self, field: FieldId) -> &Column {
        &self.columns[&field]
    }

    pub(super) fn index(&self) -> Value {
        self.latest[self.latest.len() - 1]
    }

    /// Goes back to the element or round that had this [`index`](Self::index), after a sequence within it.
    pub(super) fn return_to(&mut self, index: Value) {
        if index > 0 {
            self.enter(index as usize - 1);
        } else if let Some(last) = self.latest.last_mut() {
            *last = 0;
        }
    }

    /// Moves on to an element or a round, counted from 0.
    pub(super) fn enter(&mut self, index: usize) {
        let mut latest = std::mem::take(&mut self.latest);
        self.point_at(index, &mut latest);
        self.latest = latest;
    }

    /// Sets the index in `latest`, and has each earlier list stand for its element at that index.
    pub(super) fn point_at(&self, index: usize, latest: &mut [Value]) {
        latest[latest.len() - 1] = index as Value + 1;
        for list in &self.lists {
            if let Some(&value) = self.columns[list].values.get(index) {
                latest[list.0] = value;
            }
        }
    }

    /// Forgets the values of an earlier run through a repeat with this body.
    pub(super) fn begin_repeat(&mut self, body: &[Item]) {
        body.iter().flat_map(Item::lines).for_each(|line| self.forget(line, |_| true));
    }

    pub(super) fn begin_line(&mut self, shape: &Shape, line: &Line) {
        self.forget(line, |field| shape[field].is_list);
    }

    fn forget(&mut self, line: &Line, is_forgotten: impl Fn(FieldId) -> bool) {
        if self.columns.is_empty() {
            return;
        }
        for part in line.parts.iter().filter(|part| is_forgotten(part.field)) {
            self.columns.entry(part.field).and_modify(|column| *column = Column::default());
        }
    }

    /// Takes in a list at once, since a later part of its own line may name it. A list that is drawn again replaces itself.
    pub(super) fn end_list(&mut self, list: FieldId, atoms: &[Atom]) {
        if let Some(kept) = self.columns.get_mut(&list) {
            *kept = Column::default();
            column(atoms, list).into_iter().for_each(|value| kept.push(value));
        }
    }

    /// Takes in the single values of a line that has kept its rules.
    pub(super) fn end_line(&mut self, shape: &Shape, line: &Line, atoms: &[Atom]) {
        if self.columns.is_empty() {
            return;
        }
        for atom in atoms {
            let single = atom.field().filter(|&field| !shape[field].is_list);
            if let Some(column) = single.and_then(|field| self.columns.get_mut(&field)) {
                column.push(atom.value);
            }
        }
        for rule in shape.rules_of(line.scope) {
            if let Rule::Recall(Recall::Removes, field, source) = rule
                && let Some(source) = self.columns.get_mut(source)
            {
                column(atoms, *field).into_iter().for_each(|value| source.remove(value));
            }
        }
    }
}

impl Shape {
    /// The lists that a bound or a comparison names.
    pub(super) fn named_lists(&self) -> Vec<FieldId> {
        let bounds =
            self.fields.iter().filter_map(|field| field.range()).flat_map(|range| [&range.low, &range.high]);
        let comparisons = self.rules.iter().filter(|(_, rule)| rule.is_comparison());
        let expressions =
            bounds.chain(comparisons.flat_map(|(_, rule)| rule.expressions())).chain(self.counts());
        expressions.flat_map(|expr| expr.names()).filter(|&name| self[name].is_list).collect()
    }
}
