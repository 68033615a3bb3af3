//! Whether a rule holds for an input.

use std::ops::RangeInclusive;

use super::brackets::Brackets;
use super::expr::{Expr, FieldId, Value};
use super::form::Shape;
use super::input::{Atom, AtomKind, column, entries};
use super::memory::Memory;
use super::rule::{End, Order, Recall, Rule};

impl Rule {
    /// Whether it holds for the atoms of its scope, which has just ended.
    pub(super) fn holds(&self, shape: &Shape, atoms: &[Atom], memory: &Memory) -> bool {
        let latest = &memory.latest[..];
        match self {
            Self::Compare { .. } | Self::Implies(_) => {
                let holds = |latest: &[Value]| !self.is_broken_by(latest);
                // In a round, a list from outside stands for one element. Anywhere else it stands for each in turn.
                let is_whole = |list: FieldId| {
                    memory.index() == 0
                        || self.last_field() == Some(list)
                        || atoms.iter().any(|atom| atom.field() == Some(list))
                };
                let lists = self.names().filter(|&name| shape[name].is_list);
                let Some(list) = lists.max().filter(|&list| is_whole(list)) else { return holds(latest) };
                let mut latest = latest.to_vec();
                memory.column(list).values.iter().enumerate().all(|(index, &value)| {
                    memory.point_at(index, &mut latest);
                    latest[list.0] = value;
                    holds(&latest)
                })
            }
            Self::Sum { term, relation, bound } => {
                relation.holds(sum(term, atoms, latest), bound.value(latest))
            }
            Self::End(end, field, value) => {
                end.of(&column(atoms, *field)).is_none_or(|found| found == value.value(latest))
            }
            Self::SameLength(field) => {
                entries(shape, atoms, &[*field]).windows(2).all(|pair| pair[0].len() == pair[1].len())
            }
            Self::Recall(recall, field, source) => {
                let is_wanted = *recall != Recall::Outside;
                column(atoms, *field).into_iter().all(|value| memory.column(*source).has(value) == is_wanted)
            }
            Self::Order(order, field) => order.holds(column(atoms, *field), shape[*field].values(latest)),
            Self::Distinct(fields) => {
                let columns: Vec<_> = fields.iter().map(|&field| entries(shape, atoms, &[field])).collect();
                let row = |index: usize| columns.iter().map(move |column| &column[index]);
                let mut indices: Vec<usize> = (0..columns.iter().map(Vec::len).min().unwrap_or(0)).collect();
                indices.sort_unstable_by(|&one, &other| row(one).cmp(row(other)));
                indices.windows(2).all(|pair| row(pair[0]).ne(row(pair[1])))
            }
            Self::Graph(graph, [from, to]) => {
                let edges: Vec<_> = column(atoms, *from).into_iter().zip(column(atoms, *to)).collect();
                graph.holds(&edges, vertices(shape, [*from, *to], latest))
            }
            Self::Border(field, letter) => {
                let rows = entries(shape, atoms, &[*field]);
                let is_border = |value: &Value| Some(*value) == shape[*field].value_of(*letter);
                let sides = rows.iter().flat_map(|row| row.first().into_iter().chain(row.last()));
                rows.first().into_iter().chain(rows.last()).flatten().chain(sides).all(is_border)
            }
            Self::Balanced(field) => {
                let brackets = Brackets::of(&shape[*field]);
                entries(shape, atoms, &[*field]).iter().all(|word| brackets.are_balanced(word))
            }
            Self::EndLetter { end, field, letter, is_wanted } => {
                let letter = shape[*field].value_of(*letter);
                entries(shape, atoms, &[*field]).iter().all(|word| (end.of(word) == letter) == *is_wanted)
            }
            Self::Count { field, counted, relation, bound } => {
                let wanted = shape[*field].value_spelled(counted);
                let found = column(atoms, *field).into_iter().filter(|&value| Some(value) == wanted).count();
                relation.holds(found as Value, bound.value(latest))
            }
        }
    }
}

/// A term is added each time that the last of its names gets a value.
fn sum(term: &Expr, atoms: &[Atom], latest: &[Value]) -> Value {
    let last = term.names().max();
    let mut latest = latest.to_vec();
    let mut total: Value = 0;
    let mut rest = atoms;
    while let Some(atom) = rest.split_off_first() {
        let (field, value) = match atom.kind {
            AtomKind::Value(field) => (field, atom.value),
            AtomKind::Word(field) => {
                let letters = rest.iter().take_while(|letter| letter.kind == AtomKind::Value(field)).count();
                rest = &rest[letters..];
                (field, letters as Value)
            }
            AtomKind::Opening | AtomKind::LineEnd => continue,
        };
        latest[field.0] = value;
        if Some(field) == last {
            total = total.saturating_add(term.value(&latest));
        }
    }
    total
}

/// The labels that either end of an edge may take.
pub(super) fn vertices(shape: &Shape, ends: [FieldId; 2], latest: &[Value]) -> RangeInclusive<Value> {
    let [from, to] = ends.map(|end| shape[end].values(latest));
    *from.start().min(to.start())..=*from.end().max(to.end())
}

impl End {
    fn of(self, values: &[Value]) -> Option<Value> {
        if self == Self::First { values.first() } else { values.last() }.copied()
    }
}

impl Order {
    fn holds(self, mut values: Vec<Value>, range: RangeInclusive<Value>) -> bool {
        match self {
            Self::Sorted => values.is_sorted(),
            Self::Descending => values.iter().rev().is_sorted(),
            Self::Permutation => {
                values.sort_unstable();
                values.into_iter().eq(range)
            }
            Self::Parents => (*range.start()..).zip(values).all(|(previous, parent)| parent <= previous),
        }
    }
}
