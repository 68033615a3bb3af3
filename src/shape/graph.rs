//! Properties of lists of edges.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::expr::Value;
use crate::base::named::named_enum;

named_enum! {
    /// A property of a list of edges.
    pub(super) enum Graph as "rule" {
        /// Connected, with one edge fewer than vertices.
        Tree = "tree",
        /// No loop, and no two edges between the same vertices.
        Simple = "simple",
        /// Connected, if directions are ignored.
        Connected = "connected",
        /// No directed cycle.
        Acyclic = "acyclic",
    }
}

impl Graph {
    pub(super) fn holds(self, edges: &[(Value, Value)], vertices: RangeInclusive<Value>) -> bool {
        let count = vertices.end() - vertices.start() + 1;
        match self {
            Self::Tree => edges.len() as Value == count - 1 && Self::Connected.holds(edges, vertices),
            Self::Simple => {
                let mut seen = HashSet::new();
                edges.iter().all(|&(from, to)| from != to && seen.insert((from.min(to), from.max(to))))
            }
            Self::Connected => {
                let (mut parts, mut joins) = (Parts::new(2 * edges.len()), 0);
                for (from, to) in numbered(edges) {
                    joins += Value::from(parts.join(from, to));
                }
                joins >= count - 1
            }
            Self::Acyclic => is_acyclic(&numbered(edges)),
        }
    }
}

/// The edges with their ends numbered from 0, so that huge labels take no room.
fn numbered(edges: &[(Value, Value)]) -> Vec<(usize, usize)> {
    let mut labels: Vec<Value> = edges.iter().flat_map(|&(from, to)| [from, to]).collect();
    labels.sort_unstable();
    let number = |label| labels.partition_point(|&other| other < label);
    edges.iter().map(|&(from, to)| (number(from), number(to))).collect()
}

/// Takes away vertices with no edge into them, and sees whether any edge is left.
fn is_acyclic(edges: &[(usize, usize)]) -> bool {
    let (mut targets, mut entering) = (vec![Vec::new(); 2 * edges.len()], vec![0; 2 * edges.len()]);
    for &(from, to) in edges {
        targets[from].push(to);
        entering[to] += 1;
    }
    let mut free: Vec<usize> = (0..entering.len()).filter(|&vertex| entering[vertex] == 0).collect();
    while let Some(vertex) = free.pop() {
        for &target in &targets[vertex] {
            entering[target] -= 1;
            if entering[target] == 0 {
                free.push(target);
            }
        }
    }
    entering.iter().all(|&count| count == 0)
}

/// Disjoint sets of vertices.
pub(super) struct Parts(Vec<usize>);

impl Parts {
    pub(super) fn new(vertices: usize) -> Self {
        Self((0..vertices).collect())
    }

    pub(super) fn root(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Puts the part of `vertex` under the root of `onto`. Says whether they were apart.
    pub(super) fn join(&mut self, vertex: usize, onto: usize) -> bool {
        let (vertex, onto) = (self.root(vertex), self.root(onto));
        self.0[vertex] = onto;
        vertex != onto
    }
}
