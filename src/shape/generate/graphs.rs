//! Draws the edges of a tree or a graph.

use std::collections::HashSet;

use super::recipe::Branching;
use crate::base::seed::Rng;
use crate::shape::graph::Graph;

/// Wide enough that a search by queue corrects each column many times over, and narrow enough for many columns.
const LADDER_WIDTH: usize = 10;

/// Two vertices, numbered from 0.
type Ends = [usize; 2];

pub(super) struct Edge {
    pub(super) ends: Ends,
    /// Where the form of the graph needs a certain weight: 0 for the least, and 1 for the greatest.
    pub(super) weight: Option<f64>,
}

/// The parent of each of the vertices 1 to `count`, in a tree whose root is 0.
pub(super) fn parents(count: usize, branching: Branching, rng: &mut Rng) -> Vec<usize> {
    let (width, neck) = (branching.width(count + 1), funnel_neck(count + 1));
    let parent = |vertex: usize| match branching {
        Branching::Random => rng.below(vertex),
        Branching::Path => vertex - 1,
        Branching::Star => 0,
        Branching::Caterpillar => (vertex - 1) / 2 * 2,
        Branching::Broom => (vertex - 1).min(count / 2),
        Branching::TwoPaths => vertex.saturating_sub(2),
        Branching::Binary => (vertex - 1) / 2,
        Branching::Grid | Branching::Ladder if vertex.is_multiple_of(width) => vertex - width,
        Branching::Grid | Branching::Ladder => vertex - 1,
        Branching::Funnel if vertex < neck => 0,
        Branching::Funnel if vertex == neck => neck - 1,
        Branching::Funnel => neck,
    };
    (1..=count).map(parent).collect()
}

/// The vertex through which all the ways of a funnel lead.
fn funnel_neck(vertices: usize) -> usize {
    (vertices / 2).max(1)
}

impl Branching {
    /// How far apart the numbers of two neighbours along a grid are. Across it they differ by one.
    fn width(self, vertices: usize) -> usize {
        let square = vertices.isqrt().max(1);
        if self == Self::Ladder { square.min(LADDER_WIDTH) } else { square }
    }

    /// The edges that follow its tree, best first. Random ones would be short cuts, so they come only after these.
    fn further_edges(self, vertices: usize) -> Box<dyn Iterator<Item = Ends>> {
        let with_steps_from = |least: usize| {
            (least..vertices).flat_map(move |step| (step..vertices).map(move |end| [end - step, end]))
        };
        match self {
            Self::Path => Box::new(with_steps_from(2)),
            Self::Grid | Self::Ladder => Box::new(with_steps_from(self.width(vertices))),
            Self::Funnel => {
                let neck = funnel_neck(vertices);
                Box::new((1..neck).map(move |way| [way, neck]))
            }
            _ => Box::new(std::iter::empty()),
        }
    }

    fn weight(self, [from, to]: Ends, vertices: usize) -> Option<f64> {
        let neck = funnel_neck(vertices);
        let part = |way: usize| way as f64 / neck as f64;
        match self {
            // With light rungs, the path of fewest edges is seldom the shortest.
            Self::Ladder if to - from == 1 => Some(0.0),
            // Each way in turn is a little further from the start, and yet shorter in all.
            Self::Funnel if from == 0 && to < neck => Some(part(to) / 8.0),
            Self::Funnel if from > 0 && to == neck => Some(0.5 - part(from) / 4.0),
            Self::Funnel if from != neck => Some(1.0),
            _ => None,
        }
    }

    /// Whether it leads from the first vertex to the last, as a problem's question often does.
    fn has_fixed_ends(self) -> bool {
        matches!(self, Self::Path | Self::Grid | Self::Ladder | Self::Funnel)
    }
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
    pub(super) fn edges(&self, vertices: usize, count: usize, rng: &mut Rng) -> Option<Vec<Edge>> {
        let ends = self.in_order(vertices, count, rng)?;
        let weighted = |ends| Edge { ends, weight: self.branching.weight(ends, vertices) };
        let mut edges: Vec<Edge> = ends.into_iter().map(weighted).collect();

        // So far the lower end is first, which rules out a cycle, and new labels cannot make one.
        let mut labels: Vec<usize> = (0..vertices).collect();
        let has_fixed_ends = self.branching.has_fixed_ends() && vertices > 2;
        if self.branching == Branching::Random || rng.chance(0.5) {
            rng.shuffle(if has_fixed_ends { &mut labels[1..vertices - 1] } else { &mut labels });
            rng.shuffle(&mut edges);
        }
        // Edges may be directed, and turning some would cut the way from the first vertex to the last.
        let may_turn = !self.is(Graph::Acyclic) && (!has_fixed_ends || self.is(Graph::Tree));
        for Edge { ends, .. } in &mut edges {
            *ends = ends.map(|end| labels[end]);
            let turns = match self.lower_end_first {
                Some(is_first) => (ends[0] < ends[1]) != is_first,
                None => may_turn && rng.chance(0.5),
            };
            if turns {
                ends.reverse();
            }
        }
        Some(edges)
    }

    fn is(&self, graph: Graph) -> bool {
        self.rules.contains(&graph)
    }

    /// First a tree, then the further edges of the branching, and then random ones. Each has its lower end first.
    fn in_order(&self, vertices: usize, count: usize, rng: &mut Rng) -> Option<Vec<Ends>> {
        let must_connect = self.is(Graph::Tree) || self.is(Graph::Connected);
        let pairs = vertices * vertices.saturating_sub(1) / 2;
        if must_connect && count + 1 < vertices
            || self.is(Graph::Simple) && count > pairs
            || count > 0 && pairs == 0
        {
            return None;
        }
        let has_a_tree = must_connect || self.branching != Branching::Random;
        let in_tree = if has_a_tree { count.min(vertices.saturating_sub(1)) } else { 0 };
        let mut edges: Vec<Ends> =
            (1..).zip(parents(in_tree, self.branching, rng)).map(|(child, parent)| [parent, child]).collect();
        let mut seen: HashSet<Ends> = edges.iter().copied().collect();
        let further = self.branching.further_edges(vertices).filter(|&edge| seen.insert(edge));
        edges.extend(further.take(count - in_tree));
        while edges.len() < count {
            let (a, b) = (rng.below(vertices), rng.below(vertices));
            let edge = [a.min(b), a.max(b)];
            if a != b && (!self.is(Graph::Simple) || seen.insert(edge)) {
                edges.push(edge);
            }
        }
        Some(edges)
    }
}
