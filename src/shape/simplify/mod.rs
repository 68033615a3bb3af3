//! Edits that make an input simpler and keep it in shape.
//!
//! Simpler means fewer atoms, and then values nearer to zero, earliest first. An edit only proposes: what
//! it gives is read back, and dropped unless it fits and is strictly simpler. So shrinking ends.

mod draft;
mod dropping;
mod lowering;

use std::cmp::Ordering;

use super::form::Shape;
use super::generate::Recipe;
use super::input::{Atom, Input};
use crate::base::seed::Seed;

/// How many unrelated small inputs are offered, to lead out of a dead end.
const FRESH_INPUTS: u64 = 300;
/// Edits of single values are for inputs that have become small.
const FEW_ATOMS: usize = 600;

/// Makes the edited text. It is put off, since most edits are never needed.
type Edit<'a> = Box<dyn Fn(&Subject<'_>) -> Option<String> + Send + 'a>;
type Pass = fn(&Subject<'_>) -> Vec<Edit<'static>>;

/// Boldest first.
const ALL_PASSES: [Pass; 9] = [
    dropping::bisections,
    |subject| dropping::edits(subject, 8),
    lowering::whole_fields,
    |subject| dropping::edits(subject, 128),
    lowering::equal_values,
    lowering::single_values,
    lowering::pairs,
    lowering::swaps,
    fresh_inputs,
];
pub(crate) const PASSES: usize = ALL_PASSES.len();

/// An input that is to be simplified.
pub(crate) struct Subject<'a> {
    shape: &'a Shape,
    input: Input,
}

impl Shape {
    /// `None` if the input does not fit.
    pub(crate) fn subject(&self, text: &str) -> Option<Subject<'_>> {
        Some(Subject { shape: self, input: self.read(text).ok()? })
    }
}

impl Subject<'_> {
    /// The edits of one pass, in order. Each gives a simpler input that fits, or nothing.
    pub(crate) fn edits(&self, pass: usize) -> Vec<Edit<'static>> {
        let checked = |edit: Edit<'static>| -> Edit<'static> {
            Box::new(move |subject| edit(subject).filter(|text| subject.is_beaten_by(text)))
        };
        ALL_PASSES[pass](self).into_iter().map(checked).collect()
    }

    pub(super) fn is_beaten_by(&self, text: &str) -> bool {
        self.shape.read(text).is_ok_and(|other| complexity(&other.atoms, &self.input.atoms) == Ordering::Less)
    }

    fn is_small(&self) -> bool {
        self.input.atoms.len() <= FEW_ATOMS
    }
}

fn complexity(one: &[Atom], other: &[Atom]) -> Ordering {
    let rank = |atom: &Atom| (atom.value.abs(), atom.value < 0);
    one.len().cmp(&other.len()).then_with(|| one.iter().map(rank).cmp(other.iter().map(rank)))
}

/// Only those that are shorter are worth a run.
fn fresh_inputs(subject: &Subject<'_>) -> Vec<Edit<'static>> {
    let fresh = |index: u64| -> Edit<'static> {
        Box::new(move |subject| {
            let recipe = Recipe::mixed(2 + 5 * index / FRESH_INPUTS);
            let text = subject.shape.generate(recipe, &mut Seed(0).rng(index))?;
            (subject.shape.read(&text).ok()?.atoms.len() < subject.input.atoms.len()).then_some(text)
        })
    };
    // A shape whose least input is large would take long to make so many.
    if subject.is_small() { (0..FRESH_INPUTS).map(fresh).collect() } else { Vec::new() }
}
