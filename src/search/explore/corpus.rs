//! Legal inputs of each size so far, from which edits grow larger ones.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::seed::Rng;

/// Each step is a fifth or so, which a few edits can add.
const SIZES_A_DOUBLING: f64 = 4.0;
/// For each size, the latest few inputs. Replacing them lets edits wander.
const INPUTS_A_SIZE: usize = 4;

#[derive(Default)]
pub(super) struct Corpus(BTreeMap<u32, OfOneSize>);

#[derive(Default)]
struct OfOneSize {
    seen: usize,
    inputs: Vec<Arc<str>>,
}

impl Corpus {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn add(&mut self, input: Arc<str>) {
        let size = ((input.len() as f64).log2() * SIZES_A_DOUBLING) as u32;
        let OfOneSize { seen, inputs } = self.0.entry(size).or_default();
        if inputs.len() < INPUTS_A_SIZE {
            inputs.push(input);
        } else {
            inputs[*seen % INPUTS_A_SIZE] = input;
        }
        *seen += 1;
    }

    /// The rarer a size has been, the likelier one of its inputs is. The corpus must not be empty.
    pub(super) fn pick(&self, rng: &mut Rng) -> Arc<str> {
        let weight = |size: &OfOneSize| 1.0 / (size.seen as f64).sqrt();
        let mut left = rng.fraction() * self.0.values().map(weight).sum::<f64>();
        let mut all = self.0.values();
        let chosen = all.clone().find(|size| {
            left -= weight(size);
            left < 0.0
        });
        let inputs = &chosen.or(all.next_back()).expect("the corpus is not empty").inputs;
        Arc::clone(&inputs[rng.below(inputs.len())])
    }
}
