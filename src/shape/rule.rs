//! What may follow `where`.

use super::expr::{Expr, FieldId, Value};
use super::graph::Graph;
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
}
