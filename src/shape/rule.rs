//! What may follow `where`.

use super::expr::{Call, Expr, FieldId, Function, Term, Value};
use super::graph::Graph;
use crate::base::named::named_enum;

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
    /// No two rounds, or indices in lists, have the same values of all these fields.
    Distinct(Vec<FieldId>),
    Graph(Graph, [FieldId; 2]),
    /// The words are the rows of a grid, which has this letter all round.
    Border(FieldId, char),
    /// How often a letter, a number or a choice occurs, against a bound.
    Count {
        field: FieldId,
        /// As an input spells it.
        counted: String,
        relation: Relation,
        bound: Expr,
    },
    /// The brackets of each word match.
    Balanced(FieldId),
    /// Whether each word has this letter at one end.
    EndLetter {
        end: End,
        field: FieldId,
        letter: char,
        is_wanted: bool,
    },
    /// The second comparison holds where the first does.
    Implies(Box<[Rule; 2]>),
    /// How the sum of a term, over all rounds or elements, stands to a bound.
    Sum {
        term: Expr,
        relation: Relation,
        bound: Expr,
    },
    /// The first or the last of some numbers has this value.
    End(End, FieldId, Expr),
    /// All the words are equally long.
    SameLength(FieldId),
    /// How a field's values stand to those that an earlier field has had.
    Recall(Recall, FieldId, FieldId),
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

named_enum! {
    /// An end of a list.
    pub(super) enum End as "rule" {
        /// Its start
        First = "first",
        /// Its end
        Last = "last",
    }
}

named_enum! {
    /// How a value stands to some earlier ones.
    pub(super) enum Recall as "rule" {
        /// It is none of them.
        Outside = "outside",
        /// It is one of them.
        Among = "among",
        /// It is one of them, and that one is then gone.
        Removes = "removes",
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
    pub(super) fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Compare { left, right, .. } => vec![left, right],
            Self::Sum { term, bound, .. } => vec![term, bound],
            Self::Count { bound: value, .. } | Self::End(.., value) => vec![value],
            Self::Implies(sides) => sides.iter().flat_map(Self::expressions).collect(),
            _ => Vec::new(),
        }
    }

    /// The fields that its expressions name.
    pub(super) fn names(&self) -> impl Iterator<Item = FieldId> {
        self.expressions().into_iter().flat_map(Expr::names)
    }

    /// Whether it needs only the latest value of each field.
    pub(super) fn is_comparison(&self) -> bool {
        matches!(self, Self::Compare { .. } | Self::Implies(_))
    }

    /// Whether it is a comparison that these values break.
    pub(super) fn is_broken_by(&self, latest: &[Value]) -> bool {
        match self {
            Self::Compare { left, relation, right, .. } => {
                !relation.holds(left.value(latest), right.value(latest))
            }
            Self::Implies(sides) => !sides[0].is_broken_by(latest) && sides[1].is_broken_by(latest),
            _ => false,
        }
    }

    /// The field with whose value it can first be decided.
    pub(super) fn last_field(&self) -> Option<FieldId> {
        match self {
            Self::Sum { term, .. } => term.names().max(),
            Self::Compare { .. } | Self::Implies(_) => self.names().max(),
            _ => self.fields().iter().copied().max(),
        }
    }

    /// The fields whose values it looks at together.
    pub(super) fn fields(&self) -> &[FieldId] {
        match self {
            Self::Compare { .. } | Self::Implies(_) | Self::Sum { .. } => &[],
            Self::End(_, field, _)
            | Self::SameLength(field)
            | Self::Recall(_, field, _)
            | Self::Order(_, field)
            | Self::Border(field, _)
            | Self::Balanced(field)
            | Self::EndLetter { field, .. }
            | Self::Count { field, .. } => std::slice::from_ref(field),
            Self::Distinct(fields) => fields,
            Self::Graph(_, ends) => ends,
        }
    }
}

impl Rule {
    /// Only the first of a field's values may be its least, which is `mark`: `p >= min(index + mark - 1, mark + 1)`.
    pub(super) fn one_root(field: FieldId, mark: Value) -> Self {
        let call = |function, arguments| Term { calls: vec![Call { function, arguments }], ..Term::of(1) };
        let from_mark = Expr(vec![call(Function::Index, Vec::new()), Term::of(mark - 1)]);
        let least = Expr(vec![call(Function::Min, vec![from_mark, (mark + 1).into()])]);
        Self::Compare { left: Expr::named(field, 0), relation: Relation::AtLeast, right: least, decimals: 0 }
    }
}
