//! Learns a shape from examples.
//!
//! First `outline` finds which numbers may count which lines. For each such outline `lines` finds what the lines
//! hold, and `likelihood` picks the layout that problems most often have. Then `ranges` and `properties` narrow it, as
//! far as `chance` does not explain what they see.

mod chance;
mod layout;
mod likelihood;
mod lines;
mod names;
mod outline;
mod properties;
mod quoted;
mod ranges;
mod runs;
mod stated;
mod widen;

use super::form::Shape;
pub(crate) use stated::StatedRange;
pub(crate) use widen::{Reach, widen};

/// The outline is sought in the smallest examples, up to about this much text.
const SEARCHED_BYTES: usize = 200_000;

/// A line, as its words.
type Words<'a> = Vec<&'a str>;

/// How many of the likeliest layouts are tried on all the examples.
const LAYOUTS_TRIED: usize = 16;

/// Which of the rules and alphabets that all the examples keep are taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Caution {
    /// Those that chance does not explain. New inputs should be as varied as the problem allows.
    Likely,
    /// All. That suits shrinking, which must not make an input illegal, and a validator can refute the false ones.
    All,
}

/// `None` if no shape fits all the examples.
pub(crate) fn learn(examples: &[impl AsRef<str>], caution: Caution) -> Option<Shape> {
    let mut texts: Vec<&str> = examples.iter().map(AsRef::as_ref).collect();
    // Whatever does not hold is then mostly refuted by a small example.
    texts.sort_by_key(|text| (text.len(), *text));
    texts.dedup();
    let examples: Vec<Vec<Words<'_>>> = texts
        .iter()
        .map(|text| text.trim_end().lines().map(|line| line.split_whitespace().collect()).collect())
        .collect();
    if examples.iter().all(Vec::is_empty) {
        return None;
    }
    let (mut searched, mut bytes) = (1, texts[0].len());
    while searched < texts.len() && bytes + texts[searched].len() <= SEARCHED_BYTES {
        bytes += texts[searched].len();
        searched += 1;
    }
    let likelihood = |outline| {
        let shape = lines::describe(outline, &examples[..searched])?;
        let inputs: Vec<_> =
            texts[..searched].iter().map(|text| shape.read(text).ok()).collect::<Option<_>>()?;
        Some(likelihood::of(&shape, &inputs))
    };
    let candidates = outline::candidates(&examples[..searched], &examples);
    let mut outlines: Vec<_> =
        candidates.iter().filter_map(|outline| Some((likelihood(outline)?, outline))).collect();
    outlines.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    outlines.iter().take(LAYOUTS_TRIED).find_map(|(_, outline)| {
        let mut shape = lines::describe(outline, &examples)?;
        ranges::narrow(&mut shape, &texts, caution)?;
        properties::add(&mut shape, &texts, caution);
        names::give(&mut shape);
        Some(shape)
    })
}
