//! Whether a rule holds for an input.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::expr::{FieldId, Value};
use super::form::Shape;
use super::input::{Atom, column, entries};
use super::rule::{Order, Rule};

impl Rule {
    /// Whether it holds for the atoms of its scope, which has just ended.
    pub(super) fn holds(&self, shape: &Shape, atoms: &[Atom], latest: &[Value]) -> bool {
        match self {
            Self::Compare { left, relation, right, .. } => {
                relation.holds(left.value(latest), right.value(latest))
            }
            Self::Order(order, field) => order.holds(column(atoms, *field), shape[*field].values(latest)),
            Self::Distinct(fields) => {
                let columns: Vec<_> = fields.iter().map(|&field| entries(shape, atoms, &[field])).collect();
                let (rows, mut seen) = (columns.iter().map(Vec::len).min().unwrap_or(0), HashSet::new());
                (0..rows)
                    .all(|row| seen.insert(columns.iter().map(|column| &column[row]).collect::<Vec<_>>()))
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
            Self::Count(field, letter, count) => {
                let wanted = shape[*field].value_of(*letter);
                let found = column(atoms, *field).into_iter().filter(|&value| Some(value) == wanted).count();
                found as Value == count.value(latest)
            }
        }
    }
}

/// The labels that either end of an edge may take.
pub(super) fn vertices(shape: &Shape, ends: [FieldId; 2], latest: &[Value]) -> RangeInclusive<Value> {
    let [from, to] = ends.map(|end| shape[end].values(latest));
    *from.start().min(to.start())..=*from.end().max(to.end())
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
