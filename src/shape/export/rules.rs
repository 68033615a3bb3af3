//! A shape's rules as Python conditions. `shape/holds.rs` defines them.

use super::expressions::{ELEMENT_INDEX, Index, Names, string};
use crate::shape::expr::FieldId;
use crate::shape::graph::Graph;
use crate::shape::rule::{End, Order, Recall, Relation, Rule};

/// A field of a rule's own line or repeat.
#[derive(Clone, Copy)]
pub(super) struct Column {
    pub(super) field: FieldId,
    /// How many repeats its values have been collected over.
    pub(super) levels: usize,
}

impl Column {
    /// All its values, in one list.
    pub(super) fn values(self, names: &Names<'_>) -> String {
        let collected = names.collected(self.field, self.levels);
        match self.levels + usize::from(names.shape[self.field].is_list) {
            0 => format!("[{collected}]"),
            lists => format!("{}{collected}{}", "joined(".repeat(lists - 1), ")".repeat(lists - 1)),
        }
    }
}

/// `number` is the rule's own, by which its total is named.
pub(super) fn condition(
    names: &Names<'_>,
    rule: &Rule,
    number: usize,
    columns: &[Column],
    index: Index<'_>,
) -> String {
    let column = |field| columns.iter().find(|column| column.field == field);
    let values = |field: FieldId| column(field).unwrap_or(&Column { field, levels: 0 }).values(names);
    let written = |expr, decimals| names.expression(expr, decimals, index);
    let range = |field: FieldId| {
        let range = names.shape[field].range();
        range.map(|range| [written(&range.low, 0), written(&range.high, 0)]).unwrap_or_default()
    };
    match *rule {
        Rule::Compare { .. } | Rule::Implies(_) => {
            let compared = |index| comparison(names, rule, index);
            let list = rule.names().filter(|&name| names.shape[name].is_list).max();
            match list
                .filter(|&list| index.is_none() || rule.last_field() == Some(list) || column(list).is_some())
            {
                Some(list) => {
                    let elements = format!("range(1, len({}) + 1)", names.variable(list));
                    format!("all({} for {ELEMENT_INDEX} in {elements})", compared(Some(ELEMENT_INDEX)))
                }
                None => compared(index),
            }
        }
        Rule::Sum { relation, ref bound, .. } => {
            format!("total_{number} {} {}", sign(relation), written(bound, 0))
        }
        Rule::End(end, field, ref value) => {
            let part = if end == End::First { "[:1]" } else { "[-1:]" };
            format!("{}{part} in ([], [{}])", values(field), written(value, names.shape[field].decimals()))
        }
        Rule::SameLength(field) => format!("len({{len(value) for value in {}}}) <= 1", values(field)),
        Rule::Recall(recall, field, source) => {
            let test = if recall == Recall::Outside { "== 0" } else { "> 0" };
            format!("all(seen_{}[value] {test} for value in {})", names.variable(source), values(field))
        }
        Rule::Order(order, field) => {
            let (values, [low, high]) = (values(field), range(field));
            match order {
                Order::Sorted => format!("{values} == sorted({values})"),
                Order::Descending => format!("{values} == sorted({values}, reverse=True)"),
                Order::Permutation => format!("is_permutation({values}, {low}, {high})"),
                Order::Parents => format!(
                    "all(value <= {ELEMENT_INDEX} for {ELEMENT_INDEX}, value in enumerate({values}, {low}))"
                ),
            }
        }
        Rule::Distinct(ref fields) => match fields.iter().map(|&field| values(field)).collect::<Vec<_>>()[..]
        {
            [ref only] => format!("are_distinct({only})"),
            ref several => format!("are_distinct(zip({}))", several.join(", ")),
        },
        Rule::Graph(graph, ends) => {
            let edges = ends.map(values).join(", ");
            let vertices = match ends.map(range) {
                [from, to] if from == to && from[0] == "1" => from[1].clone(),
                [from, to] => format!("max({}, {}) - min({}, {}) + 1", from[1], to[1], from[0], to[0]),
            };
            match graph {
                Graph::Tree | Graph::Connected => format!("is_{graph}({edges}, {vertices})"),
                Graph::Simple | Graph::Acyclic => format!("is_{graph}({edges})"),
            }
        }
        Rule::Border(field, letter) => {
            format!("has_border({}, {})", values(field), string(&letter.to_string()))
        }
        Rule::Count { field, ref counted, relation, ref bound } => {
            let own = &names.shape[field];
            let all = if own.alphabet().is_empty() {
                values(field)
            } else {
                format!("\"\".join({})", values(field))
            };
            let value = own.range().and(own.value_spelled(counted));
            let counted = value.map_or_else(
                || string(counted),
                |value| names.expression(&value.into(), own.decimals(), index),
            );
            format!("{all}.count({counted}) {} {}", sign(relation), written(bound, 0))
        }
        Rule::Balanced(field) => {
            let alphabet = string(&String::from_iter(names.shape[field].alphabet()));
            format!("all(is_balanced(word, {alphabet}) for word in {})", values(field))
        }
        Rule::EndLetter { end, field, letter, is_wanted } => {
            let test = if end == End::First { "startswith" } else { "endswith" };
            let quantifier = if is_wanted { "all" } else { "not any" };
            format!(
                "{quantifier}(word.{test}({}) for word in {})",
                string(&letter.to_string()),
                values(field)
            )
        }
    }
}

fn comparison(names: &Names<'_>, rule: &Rule, index: Index<'_>) -> String {
    match rule {
        Rule::Compare { left, relation, right, decimals } => {
            let [left, right] = [left, right].map(|side| names.expression(side, *decimals, index));
            format!("{left} {} {right}", sign(*relation))
        }
        Rule::Implies(sides) => {
            let [condition, consequence] = sides.each_ref().map(|side| comparison(names, side, index));
            format!("(not {condition} or {consequence})")
        }
        _ => unreachable!("only comparisons stand on either side of implies"),
    }
}

fn sign(relation: Relation) -> &'static str {
    if relation == Relation::Equal { "==" } else { relation.name() }
}
