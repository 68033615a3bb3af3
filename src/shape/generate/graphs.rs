//! Draws the edges of a tree or a graph.

use std::collections::HashSet;

use super::recipe::Branching;
use crate::base::seed::Rng;
use crate::shape::graph::Graph;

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
