//! Draws all the values of a field at once, where a rule binds them together.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::style::uniform;
use crate::base::seed::Rng;
use crate::shape::expr::Value;

/// Moves values apart until no two are equal, keeping their order. `None` if the range is too small.
pub(super) fn made_distinct(mut values: Vec<Value>, range: &RangeInclusive<Value>) -> Option<Vec<Value>> {
    let mut indices: Vec<usize> = (0..values.len()).collect();
    indices.sort_by_key(|&index| values[index]);
    let mut least = *range.start();
    for (rank, &index) in indices.iter().enumerate() {
        let most = range.end() - (indices.len() - 1 - rank) as Value;
        if least > most {
            return None;
        }
        values[index] = values[index].clamp(least, most);
        least = values[index] + 1;
    }
    Some(values)
}

/// A counted value gives way to one of so many others, since a range of numbers may be huge.
const MAX_STAND_INS: usize = 128;

/// What the letters or numbers of a grid must be like.
#[derive(Default)]
pub(super) struct GridWish {
    pub(super) border: Option<Value>,
    /// Letters, and how often each occurs.
    pub(super) counts: Vec<(Value, Value)>,
}

impl GridWish {
    /// Changes drawn letters so that they meet the wish, if they can.
    pub(super) fn impose(
        &self,
        letters: &mut [Value],
        width: usize,
        alphabet: &RangeInclusive<Value>,
        rng: &mut Rng,
    ) -> Option<()> {
        let counted: BTreeSet<Value> = self.counts.iter().map(|&(letter, _)| letter).collect();
        let free: Vec<Value> =
            alphabet.clone().filter(|letter| !counted.contains(letter)).take(MAX_STAND_INS).collect();
        let (total, mut inner) = (letters.len(), Vec::new());
        for (index, letter) in letters.iter_mut().enumerate() {
            let is_outer =
                index < width || index + width >= total || index % width == 0 || index % width == width - 1;
            match self.border {
                Some(border) if is_outer => *letter = border,
                _ => {
                    if counted.contains(letter) && !free.is_empty() {
                        *letter = free[uniform(&(0..=free.len() as Value - 1), rng) as usize];
                    }
                    inner.push(index);
                }
            }
        }
        rng.shuffle(&mut inner);
        for &(letter, count) in &self.counts {
            for _ in 0..count {
                letters[inner.pop()?] = letter;
            }
        }
        Some(())
    }
}
