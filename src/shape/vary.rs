//! Random edits of an input that keep it in shape. They grow legal inputs where fresh ones are seldom legal, and bring
//! an input nearer to the samples.

use std::ops::Range;

use super::expr::{FieldId, Value};
use super::form::Shape;
use super::generate::uniform;
use super::input::{AtomIndex, Input, Length, text_of};
use crate::base::seed::Rng;

/// Most edits of a tight input break a rule, and are then tried anew.
const TRIES: usize = 20;

struct Editor<'a> {
    shape: &'a Shape,
    input: Input,
    rng: &'a mut Rng,
}

impl Shape {
    /// Another input that fits, a few edits away.
    pub(crate) fn varied(&self, text: &str, rng: &mut Rng) -> Option<String> {
        let mut varied = text.to_owned();
        for _ in 0..rng.pick(&[1, 1, 2, 2, 3, 5]) {
            let edited = (0..TRIES).find_map(|_| {
                let input = self.read(&varied).ok()?;
                let edited = Editor { shape: self, input, rng }.edit()?;
                (edited != varied && self.check(&edited).is_ok()).then_some(edited)
            });
            varied = edited.unwrap_or(varied);
        }
        (varied != text).then_some(varied)
    }
}

impl Editor<'_> {
    fn edit(mut self) -> Option<String> {
        match self.rng.below(11) {
            0..5 => self.change_value()?,
            5 => self.swap_values()?,
            6..8 => self.rearrange()?,
            _ => self.resize()?,
        }
        Some(text_of(self.shape, self.input.atoms))
    }

    fn indices(&self, is_wanted: impl Fn(FieldId) -> bool) -> Vec<AtomIndex> {
        (0..self.input.atoms.len())
            .filter(|&index| self.input.atoms[index].field().is_some_and(&is_wanted))
            .collect()
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.rng.below(items.len())).copied()
    }

    /// Each field is as likely as any other, however many values it has.
    fn some_index(&mut self) -> Option<(AtomIndex, FieldId)> {
        let field = FieldId(self.rng.below(self.shape.fields.len()));
        Some((self.pick(&self.indices(|other| other == field))?, field))
    }

    fn change_value(&mut self) -> Option<()> {
        let (index, field) = self.some_index()?;
        let value = self.input.atoms[index].value;
        let mut latest = vec![0; self.shape.fields.len() + 1];
        for atom in &self.input.atoms[..index] {
            atom.field().into_iter().for_each(|field| latest[field.0] = atom.value);
        }
        let range = Some(self.shape[field].values(&latest)).filter(|range| !range.is_empty())?;
        let step = self.rng.pick(&[-1, 0, 0, 1]);
        let digit = 10_i128.pow(self.rng.between(0, value.abs().max(1).ilog10() as usize) as u32);
        self.input.atoms[index].value = match self.rng.below(9) {
            0 | 1 => value + self.rng.pick(&[-2, -1, -1, 1, 1, 2]),
            2..=4 => self.pick(&self.indices(|_| true)).map(|other| self.input.atoms[other].value)? + step,
            5 => self.rng.pick(&[value * 2, value / 2, -value, value * 10, value / 10]),
            6 => value + digit * (self.rng.below(10) as Value - value / digit % 10),
            7 => self.rng.pick(&[*range.start(), *range.end(), 0]),
            _ => uniform(&range, self.rng),
        };
        Some(())
    }

    fn swap_values(&mut self) -> Option<()> {
        let (index, field) = self.some_index()?;
        let other = self.pick(&self.indices(|other| other == field))?;
        self.input.atoms.swap(index, other);
        Some(())
    }

    /// The atoms of a list or a word.
    fn some_row(&mut self) -> Option<Range<AtomIndex>> {
        let rows = self.input.sequences.iter().filter(|sequence| !sequence.is_repeat && sequence.len() > 0);
        let rows: Vec<[AtomIndex; 2]> = rows.map(|row| [row.starts[0], row.starts[row.len()]]).collect();
        self.pick(&rows).map(|[start, end]| start..end)
    }

    /// Gives a row an order, or makes it like another.
    fn rearrange(&mut self) -> Option<()> {
        let (row, source) = (self.some_row()?, self.some_row()?);
        let source = if self.rng.chance(0.5) { source } else { row.clone() };
        let mut values: Vec<Value> = self.input.atoms[source].iter().map(|atom| atom.value).collect();
        let (length, cut) = (values.len(), self.rng.below(values.len()));
        match self.rng.below(8) {
            0 => values.reverse(),
            1 => values.sort_unstable(),
            2 => values.rotate_left(cut),
            3 => values.truncate(cut + 1),
            4 => (0..length / 2).for_each(|index| values[length - 1 - index] = values[index]),
            5 => values.iter_mut().for_each(|value| *value += 1),
            6 => self.rng.shuffle(&mut values),
            _ => {}
        }
        self.input.atoms[row]
            .iter_mut()
            .zip(values.iter().cycle())
            .for_each(|(atom, &value)| atom.value = value);
        Some(())
    }

    /// Repeats or drops one element, in all that one number counts.
    fn resize(&mut self) -> Option<()> {
        let Input { sequences, atoms, .. } = &mut self.input;
        let chosen = sequences.get(self.rng.below(sequences.len())).filter(|sequence| sequence.len() > 0)?;
        let (element, grows) = (self.rng.below(chosen.len()), self.rng.chance(0.6));
        let mut spans = vec![chosen.span(element..element + 1)];
        if let Length::Counted(count) = chosen.length {
            atoms[count.name].value += if grows { 1 } else { -1 };
            let alike = sequences
                .iter()
                .filter(|other| matches!(other.length, Length::Counted(own) if own.name == count.name));
            spans = alike.map(|other| other.span(element..element + 1)).collect();
        }
        // Where they nest, as in a square, only the outer one is changed, and the result is refused.
        spans.sort_by_key(|span| std::cmp::Reverse(span.end));
        spans.dedup_by(|inner, outer| inner.start >= outer.start);
        for span in spans {
            let copy = atoms[span.clone()].repeat(if grows { 2 } else { 0 });
            atoms.splice(span, copy);
        }
        Some(())
    }
}
