//! Tracks how near a series of inputs has come to the greatest sizes that a shape allows.

use super::expr::{FieldId, Value};
use super::form::{Domain, Shape};
use super::input::{AtomKind, column};

/// A count, or the length of a word.
struct Size {
    field: FieldId,
    greatest: Value,
    reached: Value,
}

/// The sizes that no input has yet had at their greatest.
pub(crate) struct UnreachedBounds<'a> {
    shape: &'a Shape,
    sizes: Vec<Size>,
}

impl<'a> UnreachedBounds<'a> {
    pub(crate) fn of(shape: &'a Shape) -> Self {
        let is_a_word = |field: &FieldId| matches!(&shape[*field].domain, Domain::Word { length, .. } if length.high.constant().is_some());
        let greatest = shape.extreme_values(|range| *range.end());
        let fields = shape.sizes().into_iter().chain(shape.field_ids().filter(is_a_word));
        let sizes = fields.map(|field| Size { field, greatest: greatest[field.0], reached: 0 });
        Self { shape, sizes: sizes.filter(|size| size.greatest > 0).collect() }
    }

    pub(crate) fn add(&mut self, input: &[u8]) {
        if self.sizes.is_empty() {
            return;
        }
        let Ok(input) = self.shape.read(&String::from_utf8_lossy(input)) else { return };
        for Size { field, reached, .. } in &mut self.sizes {
            let greatest = if self.shape[*field].range().is_some() {
                column(&input.atoms, *field).into_iter().max()
            } else {
                let words = input.atoms.split(|atom| atom.kind != AtomKind::Value(*field));
                words.map(|letters| letters.len() as Value).max()
            };
            *reached = greatest.unwrap_or(0).max(*reached);
        }
        self.sizes.retain(|size| size.reached < size.greatest);
    }

    /// Each such as `n = 500 (up to 20 was tried)`.
    pub(crate) fn list(&self) -> Vec<String> {
        let named = |&Size { field, greatest, reached }: &Size| {
            let own = &self.shape[field];
            let name = if own.range().is_some() { own.name.clone() } else { format!("|{}|", own.name) };
            format!("{name} = {greatest} (up to {reached} was tried)")
        };
        self.sizes.iter().map(named).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_is_listed_until_an_input_has_it() {
        let shape: Shape = "n: 1..3\nrepeat n:\n    s: word 1..4 of \"a-z\"".parse().unwrap();
        let mut bounds = UnreachedBounds::of(&shape);
        bounds.add(b"2\nab\nabc\n");
        assert_eq!(bounds.list(), ["n = 3 (up to 2 was tried)", "|s| = 4 (up to 3 was tried)"]);
        bounds.add(b"1\nabcd\n");
        assert_eq!(bounds.list(), ["n = 3 (up to 2 was tried)"]);
    }
}
