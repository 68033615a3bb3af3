//! What a shape gives a task: inputs, and a way to simplify them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::text_edits::{self, Text};
use crate::error::{Result, bad_request};
use crate::harness::Seed;
use crate::interrupt;
use crate::problem::{Inputs, Simpler, Simplifier, Step};
use crate::program::Runner;
use crate::shape::{self, Recipe, Schedule, Shape, Subject};

/// A reference that is slow on inputs this small is slow on all.
const LEAST_CEILING: u64 = 5;

/// Inputs for finding faults, up to the size that the reference can manage.
pub(crate) struct Extremes {
    schedule: Schedule,
    /// The greatest scale still worth trying.
    ceiling: AtomicU64,
}

impl Extremes {
    pub(crate) fn new(shape: Shape, seed: Seed) -> Self {
        Self { schedule: Schedule::new(shape, seed), ceiling: u64::MAX.into() }
    }
}

fn cannot_generate() -> crate::Error {
    bad_request!("no input was found that keeps all the rules of the shape")
}

impl Inputs for Extremes {
    fn input(&self, index: u64, _: &mut Runner) -> Result<Vec<u8>> {
        if self.schedule.recipe(index).scale > self.ceiling.load(Ordering::Relaxed) {
            return Err(bad_request!("the reference is too slow for inputs so large"));
        }
        self.schedule.input(index).map(String::into_bytes).ok_or_else(cannot_generate)
    }

    fn origin(&self, index: u64) -> String {
        let Recipe { name, scale, .. } = self.schedule.recipe(index);
        format!("the shape ({name}, sizes up to {scale})")
    }

    fn are_guesses(&self) -> bool {
        true
    }

    fn note_slow(&self, index: u64) {
        self.ceiling.fetch_min((self.schedule.recipe(index).scale - 1).max(LEAST_CEILING), Ordering::Relaxed);
    }
}

/// Inputs for timing: uniform values, and the greatest sizes.
pub(crate) struct Uniform(pub(crate) Shape, pub(crate) Seed);

impl Inputs for Uniform {
    fn input(&self, index: u64, _: &mut Runner) -> Result<Vec<u8>> {
        let text = self.0.generate(Recipe::uniform(u32::MAX.into()), &mut self.1.dice(index));
        text.map(String::into_bytes).ok_or_else(cannot_generate)
    }

    fn origin(&self, index: u64) -> String {
        format!("input {} of the shape", index + 1)
    }
}

/// Edits that keep a shape.
impl Simplifier for Shape {
    fn simpler<'a>(&'a self, input: &[u8], last: Step) -> Simpler<'a> {
        let Some(subject) = str::from_utf8(input).ok().and_then(|text| self.subject(text)) else {
            return Box::new(std::iter::empty());
        };
        in_a_circle(subject, shape::PASSES, last, Subject::edits, |subject, edit| {
            edit(subject).map(String::into_bytes)
        })
    }

    fn effort(&self) -> u64 {
        3
    }
}

/// Edits of lines and words, whose mistakes a validator must catch.
pub(crate) struct AnyEdits;

impl Simplifier for AnyEdits {
    fn simpler<'a>(&'a self, input: &[u8], last: Step) -> Simpler<'a> {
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
    last: Step,
    edits: fn(&S, usize) -> Vec<E>,
    apply: fn(&S, &E) -> Option<Vec<u8>>,
) -> Simpler<'a> {
    let subject = Arc::new(subject);
    Box::new((0..=passes).flat_map(move |turn| {
        let (pass, subject) = ((last.pass + turn) % passes, Arc::clone(&subject));
        let start = if turn == 0 { last.edit } else { 0 };
        let end = if turn == passes { last.edit } else { usize::MAX };
        let wanted = edits(&subject, pass).into_iter().enumerate().take(end).skip(start);
        let wanted = wanted.take_while(|_| !interrupt::requested());
        wanted.filter_map(move |(edit, change)| Some((Step { pass, edit }, apply(&subject, &change)?)))
    }))
}
