//! An input that is being edited.

use std::ops::Range;

use super::Subject;
use crate::shape::expr::Value;
use crate::shape::input::{Atom, AtomIndex, Length, text_of};

pub(super) struct Draft<'a> {
    subject: &'a Subject<'a>,
    pub(super) atoms: Vec<Atom>,
    is_dropped: Vec<bool>,
}

impl<'a> Draft<'a> {
    pub(super) fn of(subject: &'a Subject<'a>) -> Self {
        let atoms = subject.input.atoms.clone();
        Self { subject, is_dropped: vec![false; atoms.len()], atoms }
    }

    pub(super) fn drop_span(&mut self, span: Range<AtomIndex>) {
        self.is_dropped[span].fill(true);
    }

    pub(super) fn has(&self, index: AtomIndex) -> bool {
        !self.is_dropped[index]
    }

    /// Its text, with each count set to the length of what it counts.
    pub(super) fn finish(mut self) -> String {
        let input = &self.subject.input;
        for sequence in &input.sequences {
            if let Length::Counted(count) = sequence.length
                && self.has(sequence.opening())
            {
                // An element that is left may have lost its first atoms, but hardly all of them.
                let is_left =
                    |element: &usize| sequence.span(*element..element + 1).any(|index| self.has(index));
                let left = (0..sequence.len()).filter(is_left).count();
                if left < sequence.len() {
                    self.atoms[count.name].value = (left as Value - count.offset) / count.factor;
                }
            }
        }
        for copy in &input.copies {
            self.atoms[copy.index].value = copy.high.at(self.atoms[copy.high.name].value);
        }
        let kept = self.atoms.iter().zip(&self.is_dropped).filter(|(_, is_dropped)| !**is_dropped);
        text_of(self.subject.shape, kept.map(|(atom, _)| *atom))
    }
}
