//! An input as a flat row of atoms, with notes on how they hang together.

use std::ops::Range;

use super::expr::{FieldId, Linear, Value, number_text};
use super::form::{Domain, Shape};

/// The index of an atom in its input.
pub(super) type AtomIndex = usize;

#[derive(Clone, Copy, Debug)]
pub(super) struct Atom {
    pub(super) kind: AtomKind,
    /// A number, or the index of a letter or a choice in its field's list.
    pub(super) value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AtomKind {
    Value(FieldId),
    /// Stands before the letters of a word.
    Word(FieldId),
    /// Stands before the elements of a list or a repeat.
    Opening,
    LineEnd,
}

impl From<AtomKind> for Atom {
    fn from(kind: AtomKind) -> Self {
        Self { kind, value: 0 }
    }
}

impl Atom {
    pub(super) fn field(&self) -> Option<FieldId> {
        if let AtomKind::Value(field) = self.kind { Some(field) } else { None }
    }
}

#[derive(Default)]
pub(super) struct Input {
    pub(super) atoms: Vec<Atom>,
    pub(super) sequences: Vec<Sequence>,
    /// Numbers that go up to a size, and so may point into what it counts.
    pub(super) indices: Vec<Tie>,
    /// Numbers that follow from an earlier one.
    pub(super) copies: Vec<Tie>,
}

/// A number whose greatest value depends on another.
#[derive(Clone, Copy)]
pub(super) struct Tie {
    pub(super) index: AtomIndex,
    pub(super) high: Linear<AtomIndex>,
}

/// The elements of a list, the letters of a word, or the rounds of a repeat.
pub(super) struct Sequence {
    pub(super) length: Length,
    pub(super) is_repeat: bool,
    /// Where each element starts, and then where the last one ends.
    pub(super) starts: Vec<AtomIndex>,
}

#[derive(Clone, Copy)]
pub(super) enum Length {
    Counted(Linear<AtomIndex>),
    /// Nothing else in the input tells it.
    Free,
    Fixed,
}

impl Sequence {
    pub(super) fn opening(&self) -> AtomIndex {
        self.starts[0] - 1
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The atoms of those of these elements that it has.
    pub(super) fn span(&self, elements: Range<usize>) -> Range<AtomIndex> {
        self.starts[elements.start.min(self.len())]..self.starts[elements.end.min(self.len())]
    }
}

/// A field's numbers, or all its letters.
pub(super) fn column(atoms: &[Atom], field: FieldId) -> Vec<Value> {
    atoms.iter().filter(|atom| atom.kind == AtomKind::Value(field)).map(|atom| atom.value).collect()
}

/// Each number or whole word of some fields, in order.
pub(super) fn entries(shape: &Shape, atoms: &[Atom], fields: &[FieldId]) -> Vec<Vec<Value>> {
    let mut entries: Vec<Vec<Value>> = Vec::new();
    for atom in atoms {
        match atom.kind {
            AtomKind::Word(field) if fields.contains(&field) => entries.push(Vec::new()),
            AtomKind::Value(field) if fields.contains(&field) => match entries.last_mut() {
                Some(word) if !shape[field].alphabet().is_empty() => word.push(atom.value),
                _ => entries.push(vec![atom.value]),
            },
            _ => {}
        }
    }
    entries
}

/// The text of some atoms, as a judge would write it.
pub(super) fn text_of(shape: &Shape, atoms: impl IntoIterator<Item = Atom>) -> String {
    let mut text = String::new();
    let mut needs_space = false;
    for Atom { kind, value } in atoms {
        let field = match kind {
            AtomKind::Value(field) => &shape[field],
            AtomKind::Word(_) => {
                needs_space = true;
                continue;
            }
            AtomKind::Opening => continue,
            AtomKind::LineEnd => {
                text.push('\n');
                continue;
            }
        };
        let starts_a_word = std::mem::take(&mut needs_space) || field.alphabet().is_empty();
        if starts_a_word && !text.is_empty() && !text.ends_with('\n') {
            text.push(' ');
        }
        // An edit may pass the end of a list, and is then refused when it is read back.
        match &field.domain {
            Domain::Number { decimals, .. } => text += &number_text(value, *decimals),
            Domain::Word { alphabet, .. } => text.extend(alphabet.get(value as usize)),
            Domain::Choice(choices) => text.extend(choices.get(value as usize).map(String::as_str)),
        }
    }
    text
}
