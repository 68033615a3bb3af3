//! Finds the lines of a shape that may be the edges of a graph, whether or not a rule says so.

use crate::shape::expr::FieldId;
use crate::shape::form::{Amount, Item, Line, Shape};
use crate::shape::graph::Graph;
use crate::shape::rule::{Order, Rule};

/// A repeated line with two indices of one range.
#[derive(Clone, Copy)]
pub(super) struct EdgeLine {
    pub(super) ends: [FieldId; 2],
    /// The number that follows them, if one does.
    pub(super) weight: Option<FieldId>,
}

impl Shape {
    pub(super) fn edge_lines(&self) -> Vec<EdgeLine> {
        let mut found = Vec::new();
        for item in self.all_items() {
            if let Item::Repeat(repeat) = item
                && let [Item::Line(line)] = &repeat.body[..]
            {
                found.extend(self.as_an_edge(line));
            }
        }
        found
    }

    fn as_an_edge(&self, line: &Line) -> Option<EdgeLine> {
        let numbers = line.parts.iter().take_while(|part| matches!(part.amount, Amount::One));
        let mut numbers = numbers.map_while(|part| Some((part.field, self[part.field].range()?)));
        let ((from, one), (to, other)) = (numbers.next()?, numbers.next()?);
        let is_said =
            self.rules.iter().any(|(_, rule)| matches!(rule, Rule::Graph(_, ends) if *ends == [from, to]));
        let are_alike = one.low == other.low && one.high == other.high && one.high.names().next().is_some();
        (is_said || are_alike)
            .then(|| EdgeLine { ends: [from, to], weight: numbers.next().map(|(field, _)| field) })
    }

    /// Whether any branching shows in its inputs.
    pub(super) fn has_trees(&self) -> bool {
        self.has_graphs()
            || self
                .rules
                .iter()
                .any(|(_, rule)| matches!(rule, Rule::Graph(..) | Rule::Order(Order::Parents, _)))
    }

    /// Whether it has edges that need not make a tree.
    pub(super) fn has_graphs(&self) -> bool {
        self.edge_lines().iter().any(|line| !self.has_rule(&Rule::Graph(Graph::Tree, line.ends)))
    }
}
