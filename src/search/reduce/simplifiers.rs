//! The simplifiers of a problem that brings none of its own.

use std::sync::Arc;

use super::text_edits::{self, Text};
use crate::base::interrupt;
use crate::problem::{EditCursor, SimplerInputs, Simplifier};
use crate::shape::{self, Likeness, Shape, Subject};

/// Edits that keep a shape.
impl Simplifier for Shape {
    fn simpler<'a>(&'a self, input: &[u8], last: EditCursor) -> SimplerInputs<'a> {
        let Some(subject) = self.subject(&String::from_utf8_lossy(input)) else {
            return Box::new(std::iter::empty());
        };
        // To a shape, all bytes that are not UTF-8 are one letter. It is written back as the first of them.
        let foreign =
            input.utf8_chunks().map(|chunk| chunk.invalid().to_vec()).find(|bytes| !bytes.is_empty());
        // Bisection starts afresh after each success.
        let last = if last.pass == 0 { EditCursor::default() } else { last };
        in_a_circle(subject, shape::PASSES, last, Subject::edits, move |subject, edit| {
            let text = edit(subject)?;
            Some(match &foreign {
                Some(foreign) => text
                    .split(char::REPLACEMENT_CHARACTER)
                    .map(str::as_bytes)
                    .collect::<Vec<_>>()
                    .join(&foreign[..]),
                None => text.into_bytes(),
            })
        })
    }

    fn effort(&self) -> u64 {
        3
    }
}

/// Edits of lines and words, whose mistakes a validator must catch.
pub(crate) struct AnyEdits;

impl Simplifier for AnyEdits {
    fn simpler<'a>(&'a self, input: &[u8], last: EditCursor) -> SimplerInputs<'a> {
        in_a_circle(Text::of(input), text_edits::PASSES, last, Text::edits, |text, edit| {
            Some(text.edited(edit))
        })
    }

    fn effort(&self) -> u64 {
        3
    }
}

/// The edits of every pass, starting at `last` and coming round to it again.
fn in_a_circle<'a, S: Send + Sync + 'a, E: Send + 'a>(
    subject: S,
    passes: usize,
    last: EditCursor,
    edits: fn(&S, usize) -> Vec<E>,
    apply: impl Fn(&S, &E) -> Option<Vec<u8>> + Clone + Send + 'a,
) -> SimplerInputs<'a> {
    let subject = Arc::new(subject);
    Box::new((0..=passes).flat_map(move |turn| {
        let (pass, subject) = ((last.pass + turn) % passes, Arc::clone(&subject));
        let apply = apply.clone();
        let start = if turn == 0 { last.edit } else { 0 };
        let end = if turn == passes { last.edit } else { usize::MAX };
        let wanted = edits(&subject, pass).into_iter().enumerate().take(end).skip(start);
        let wanted = wanted.take_while(|_| !interrupt::requested());
        wanted.filter_map(move |(edit, change)| Some((EditCursor { pass, edit }, apply(&subject, &change)?)))
    }))
}

/// A shape's edits, less those that take an input further from the samples.
pub(crate) struct StaysAlike {
    pub(crate) shape: Shape,
    pub(crate) likeness: Arc<Likeness>,
    pub(crate) max_distance: usize,
}

impl Simplifier for StaysAlike {
    fn simpler<'a>(&'a self, input: &[u8], last: EditCursor) -> SimplerInputs<'a> {
        let is_alike =
            |(_, simpler): &(EditCursor, Vec<u8>)| self.likeness.distance(simpler) <= self.max_distance;
        Box::new(Simplifier::simpler(&self.shape, input, last).filter(is_alike))
    }

    fn effort(&self) -> u64 {
        self.shape.effort()
    }
}
