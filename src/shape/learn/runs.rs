//! The stretches of the examples over which a rule on a field would reach.

use crate::shape::Shape;
use crate::shape::expr::FieldId;
use crate::shape::input::{Atom, AtomKind, Input};

/// The atoms of each list of a field, or of each run through the repeat that has just its line.
pub(super) fn runs<'a>(
    shape: &'a Shape,
    inputs: &'a [Input],
    field: FieldId,
) -> impl Iterator<Item = &'a [Atom]> {
    let opens_value = move |atom: &&Atom| {
        atom.kind
            == if shape[field].alphabet().is_empty() { AtomKind::Value(field) } else { AtomKind::Word(field) }
    };
    inputs.iter().flat_map(move |input| {
        let own = input.sequences.iter().filter(move |sequence| {
            let first = &input.atoms[sequence.span(0..1)];
            let lines = first.iter().filter(|atom| atom.kind == AtomKind::LineEnd).count();
            sequence.is_repeat != shape[field].is_list
                && lines <= 1
                && first.iter().filter(opens_value).count() == 1
        });
        own.map(|sequence| &input.atoms[sequence.span(0..usize::MAX)])
    })
}
