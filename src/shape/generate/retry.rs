//! Changes a recipe after each attempt that fails, until one gives an input.

use super::{Failure, MAX_ATOMS, MAX_VALUE, Recipe, Result};

pub(super) const ATTEMPTS: u64 = 60;

/// The first input that `generate` gives within so many attempts.
pub(super) fn retry(
    mut recipe: Recipe,
    attempts: u64,
    mut generate: impl FnMut(Recipe) -> Result<String>,
) -> Option<String> {
    let mut too_large_at = None;
    for attempt in 1..=attempts {
        match generate(recipe) {
            Ok(text) => return Some(text),
            Err(Failure::TooLarge) if recipe.scale == 0 => return None,
            // A dead end has sent it back up, so no scale suits. Each such attempt takes seconds.
            Err(Failure::TooLarge) if too_large_at.is_some_and(|scale| scale <= recipe.scale) => return None,
            Err(Failure::TooLarge) => {
                too_large_at = Some(recipe.scale);
                recipe.scale = next_smaller(recipe.scale);
            }
            Err(Failure::DeadEnd) => {
                // The recipe gives way bit by bit: the least graph, say, may have no room for an edge.
                recipe.sizes = recipe.sizes.filter(|_| attempt < 2);
                recipe.values = recipe.values.filter(|_| attempt < ATTEMPTS / 3);
                recipe.magnitude =
                    recipe.magnitude.map(|magnitude| magnitude.saturating_mul(2).min(MAX_VALUE));
                recipe.split = recipe.split.filter(|_| attempt < ATTEMPTS / 3);
                recipe.scale = recipe.scale.max(attempt * attempt / 40 + 2);
            }
        }
    }
    None
}

/// The scale to try where an input was too large: the most that one list can have, then one square grid, and then half.
fn next_smaller(scale: u64) -> u64 {
    let steps = [MAX_ATOMS, MAX_ATOMS.isqrt()].map(|step| step as u64);
    steps.into_iter().find(|&step| step < scale).unwrap_or(scale / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_up_where_each_scale_is_too_large_or_a_dead_end() {
        let mut scales = Vec::new();
        let input = retry(Recipe::uniform(4), ATTEMPTS, |recipe| {
            scales.push(recipe.scale);
            Err(if recipe.scale > 1 { Failure::TooLarge } else { Failure::DeadEnd })
        });
        assert_eq!((input, scales), (None, vec![4, 2, 1, 2]));
    }
}
