//! What may follow `where`, and whether it holds.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::expr::{Expr, FieldId, Value};
use super::form::Shape;
use super::graph::Graph;
use super::input::{Atom, column, entries};
use crate::named::named_enum;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    /// Both sides are counted with this many decimals.
    Compare {
        left: Expr,
        relation: Relation,
        right: Expr,
        decimals: u32,
    },
    Order(Order, FieldId),
    /// No two rounds, or places in lists, have the same values of all these fields.
    Distinct(Vec<FieldId>),
    Graph(Graph, [FieldId; 2]),
    /// The words are the rows of a grid, which has this letter all round.
    Border(FieldId, char),
    /// A letter occurs this often in the words.
    Count(FieldId, char, Expr),
}

named_enum! {
    /// How two numbers stand.
    pub(super) enum Relation as "relation" {
        /// less
        Less = "<",
        /// less or equal
        AtMost = "<=",
        /// greater
        Greater = ">",
        /// greater or equal
        AtLeast = ">=",
        /// unequal
        Unequal = "!=",
        /// equal
        Equal = "=",
    }
}

named_enum! {
    /// A property of a list of numbers.
    pub(super) enum Order as "rule" {
        /// It never falls.
        Sorted = "sorted",
        /// It never rises.
        Descending = "descending",
        /// It has each value of its range once.
        Permutation = "permutation",
        /// It gives an earlier vertex for each vertex but the first.
        Parents = "parents",
    }
}

impl Relation {
    pub(super) fn holds(self, left: Value, right: Value) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
            Self::Unequal => left != right,
            Self::Equal => left == right,
        }
    }

    /// The same relation, read from the right.
    pub(super) fn reversed(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            Self::Unequal | Self::Equal => self,
        }
    }
}

impl Rule {
    /// The fields whose values it looks at together.
    pub(super) fn fields(&self) -> &[FieldId] {
        match self {
            Self::Compare { .. } => &[],
            Self::Order(_, field) | Self::Border(field, _) | Self::Count(field, ..) => {
                std::slice::from_ref(field)
            }
            Self::Distinct(fields) => fields,
            Self::Graph(_, ends) => ends,
        }
    }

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
