//! Learns a shape from examples, keeping each property that all of them have.
//!
//! First `outline` finds which numbers count which lines. For each such outline `lines` finds what the
//! lines hold, and the one that describes the examples most briefly wins. Then `ranges` and `properties`
//! narrow it.

mod layout;
mod lines;
mod names;
mod outline;
mod properties;
mod ranges;
mod stated;
mod widen;

use super::form::Shape;
use super::graph::Graph;
use super::rule::Rule;
pub(crate) use stated::StatedRange;
pub(crate) use widen::{Reach, widen};

/// The outline is sought in the smallest examples, up to about this much text.
const SEARCHED_BYTES: usize = 200_000;

/// A line, as its words.
type Words<'a> = Vec<&'a str>;

/// `None` if no shape fits all the examples.
pub(crate) fn learn(examples: &[impl AsRef<str>]) -> Option<Shape> {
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
    let searched = &examples[..searched];
    let mut outlines: Vec<_> = outline::candidates(searched, &examples)
        .into_iter()
        .filter_map(|outline| Some((lines::describe(&outline, searched)?.cost * outline.handicap(), outline)))
        .collect();
    outlines.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    outlines.iter().take(16).find_map(|(_, outline)| {
        let mut shape = lines::describe(outline, &examples)?.shape;
        ranges::narrow(&mut shape, &texts)?;
        properties::add(&mut shape, &texts);
        names::give(&mut shape);
        // A line is only set apart from its like if that leaves a tree.
        let has_tree = shape.rules.iter().any(|(_, rule)| matches!(rule, Rule::Graph(Graph::Tree, _)));
        (has_tree || !outline.peels_a_line(searched)).then_some(shape)
    })
}
