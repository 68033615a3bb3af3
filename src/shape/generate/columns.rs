//! Draws all the values of a field at once, where a rule binds them together.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use super::recipe::Branching;
use super::style::uniform;
use crate::base::seed::Rng;
use crate::shape::expr::Value;
use crate::shape::graph::Graph;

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

/// The parent of each of the vertices 1 to `count`, in a tree whose root is 0.
pub(super) fn parents(count: usize, branching: Branching, rng: &mut Rng) -> Vec<usize> {
    let parent = |vertex: usize| match branching {
        Branching::Random => rng.below(vertex),
        Branching::Path => vertex - 1,
        Branching::Star => 0,
        Branching::Caterpillar => (vertex - 1) / 2 * 2,
        Branching::Broom => (vertex - 1).min(count / 2),
        Branching::TwoPaths => vertex.saturating_sub(2),
        Branching::Binary => (vertex - 1) / 2,
    };
    (1..=count).map(parent).collect()
}

/// What a list of edges must be like.
pub(super) struct GraphWish {
    pub(super) rules: Vec<Graph>,
    pub(super) branching: Branching,
    /// Whether each edge must have its lower end first, or else last.
    pub(super) lower_end_first: Option<bool>,
}

impl GraphWish {
    /// `count` edges on vertices numbered from 0, if there can be so many and so few.
    pub(super) fn edges(&self, vertices: usize, count: usize, rng: &mut Rng) -> Option<Vec<[usize; 2]>> {
        let is = |graph| self.rules.contains(&graph);
        let must_connect = is(Graph::Tree) || is(Graph::Connected);
        let pairs = vertices * vertices.saturating_sub(1) / 2;
        if must_connect && count + 1 < vertices
            || is(Graph::Simple) && count > pairs
            || count > 0 && pairs == 0
        {
            return None;
        }
        let in_tree = if must_connect || self.branching != Branching::Random {
            count.min(vertices.saturating_sub(1))
        } else {
            0
        };
        let mut edges: Vec<[usize; 2]> =
            (1..).zip(parents(in_tree, self.branching, rng)).map(|(child, parent)| [parent, child]).collect();
        let mut seen: HashSet<[usize; 2]> = edges.iter().copied().collect();
        while edges.len() < count {
            let (a, b) = (rng.below(vertices), rng.below(vertices));
            let edge = [a.min(b), a.max(b)];
            if a != b && (!is(Graph::Simple) || seen.insert(edge)) {
                edges.push(edge);
            }
        }
        // So far the lower end is first, which rules out a cycle, and new labels cannot make one.
        let mut labels: Vec<usize> = (0..vertices).collect();
        if self.branching == Branching::Random || rng.chance(0.5) {
            rng.shuffle(&mut labels);
            rng.shuffle(&mut edges);
        }
        for edge in &mut edges {
            *edge = edge.map(|end| labels[end]);
            let turns = match self.lower_end_first {
                Some(is_first) => (edge[0] < edge[1]) != is_first,
                None => !is(Graph::Acyclic) && rng.chance(0.5),
            };
            if turns {
                edge.reverse();
            }
        }
        Some(edges)
    }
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
