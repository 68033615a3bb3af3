//! Writes a shape so that it reads back the same.

use std::fmt;

use crate::shape::expr::{Call, Expr, FieldId, Function, magnitude_text};
use crate::shape::form::{Amount, Bounds, Domain, Item, Line, Part, Scope, Shape, Times};
use crate::shape::rule::{Relation, Rule};

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "shape {}", self.min_version())?;
        self.write_block(f, &self.items, "")?;
        for subtask in &self.subtasks {
            let rules: Vec<String> = subtask.rules.iter().map(|rule| self.rule_text(rule)).collect();
            let colon = if rules.is_empty() { "" } else { ": " };
            writeln!(f, "subtask {}{colon}{}", subtask.points, rules.join(", "))?;
        }
        Ok(())
    }
}

impl Shape {
    /// The earliest version of the language that can say it, so that as many releases as possible can read it.
    fn min_version(&self) -> u32 {
        let bounds = self.fields.iter().filter_map(|field| match &field.domain {
            Domain::Number { range, .. } | Domain::Word { length: range, .. } => {
                Some([&range.low, &range.high])
            }
            Domain::Choice(_) => None,
        });
        let in_rules = self.rules.iter().flat_map(|(_, rule)| rule.expressions());
        let has_call =
            bounds.flatten().chain(self.counts()).chain(in_rules).any(|expr| expr.calls().next().is_some());
        let version_of = |rule: &Rule| match rule {
            Rule::Balanced(_) | Rule::EndLetter { .. } | Rule::Implies(_) => 3,
            Rule::Count { field, relation, .. }
                if *relation != Relation::Equal || self[*field].alphabet().is_empty() =>
            {
                3
            }
            Rule::Sum { .. } | Rule::End(..) | Rule::SameLength(_) | Rule::Recall(..) => 2,
            _ => 1,
        };
        let of_subtasks = self.subtasks.iter().flat_map(|subtask| &subtask.rules);
        let rules = self.rules.iter().map(|(_, rule)| rule).chain(of_subtasks);
        let is_plain = !has_call && self.subtasks.is_empty() && self.named_lists().is_empty();
        rules.map(version_of).fold(if is_plain { 1 } else { 2 }, u32::max)
    }

    fn write_block(&self, f: &mut fmt::Formatter<'_>, items: &[Item], indent: &str) -> fmt::Result {
        for item in items {
            match item {
                Item::Line(line) => writeln!(f, "{indent}{}", self.line_text(line))?,
                Item::Either(lines) => {
                    writeln!(f, "{indent}either:")?;
                    for line in lines {
                        writeln!(f, "{indent}    {}", self.line_text(line))?;
                    }
                }
                Item::Repeat(repeat) => {
                    let times = match &repeat.times {
                        Times::Counted(count) => self.expr_text(count, 0),
                        Times::Until(marker) => format!("until {}", quoted(&self[*marker].choices()[0])),
                        Times::UntilEnd => "until end".to_owned(),
                    };
                    writeln!(f, "{indent}repeat {times}{}:", self.rules_text(repeat.scope, " "))?;
                    self.write_block(f, &repeat.body, &format!("{indent}    "))?;
                }
            }
        }
        Ok(())
    }

    fn line_text(&self, line: &Line) -> String {
        if line.parts.is_empty() {
            return "blank".to_owned();
        }
        let parts: Vec<String> = line.parts.iter().map(|part| self.part_text(part)).collect();
        parts.join("   ") + &self.rules_text(line.scope, "   ")
    }

    fn part_text(&self, Part { field, amount }: &Part) -> String {
        let domain = match &self[*field].domain {
            Domain::Number { range, decimals } => self.bounds_text(range, *decimals),
            Domain::Word { length, alphabet, first } => {
                let first = first.as_ref().map(|first| format!("first {} of ", self.expr_text(first, 0)));
                format!(
                    "word {} of {}{}",
                    self.bounds_text(length, 0),
                    first.unwrap_or_default(),
                    quoted(&alphabet_text(alphabet))
                )
            }
            Domain::Choice(choices) => {
                choices.iter().map(|choice| quoted(choice)).collect::<Vec<_>>().join(" or ")
            }
        };
        match (&*self[*field].name, amount) {
            ("", _) => domain,
            (name, Amount::One) => format!("{name}: {domain}"),
            (name, Amount::Counted(count)) => format!("{name}[{}]: {domain}", self.expr_text(count, 0)),
            (name, Amount::Rest) => format!("{name}[]: {domain}"),
        }
    }

    fn bounds_text(&self, bounds: &Bounds, decimals: u32) -> String {
        match bounds.exact() {
            Some(value) => self.expr_text(value, decimals),
            None => format!(
                "{}..{}",
                self.expr_text(&bounds.low, decimals),
                self.expr_text(&bounds.high, decimals)
            ),
        }
    }

    fn expr_text(&self, expr: &Expr, decimals: u32) -> String {
        let mut text = String::new();
        for term in &expr.0 {
            let decimals =
                decimals.saturating_sub(term.names.iter().map(|&name| self[name].decimals()).sum());
            let mut factors: Vec<String> = term.names.iter().map(|&name| self[name].name.clone()).collect();
            let is_alone =
                term.names.is_empty() && term.calls.len() == 1 && term.factor.abs() == 1 && decimals == 0;
            factors.extend(term.calls.iter().map(|call| self.call_text(call, is_alone)));
            if factors.is_empty() || term.factor.abs() != 1 || decimals > 0 {
                factors.insert(0, magnitude_text(term.factor.abs(), decimals));
            }
            if term.factor < 0 {
                text.push('-');
            } else if !text.is_empty() {
                text.push('+');
            }
            text += &factors.join("*");
        }
        text
    }

    /// A division needs brackets unless it is the only factor of its term.
    fn call_text(&self, Call { function, arguments }: &Call, is_alone: bool) -> String {
        let arguments: Vec<String> = arguments.iter().map(|argument| self.expr_text(argument, 0)).collect();
        match function {
            Function::Index => function.to_string(),
            Function::Quotient | Function::Remainder if !is_alone => {
                format!("({})", arguments.join(function.name()))
            }
            Function::Quotient | Function::Remainder | Function::Power => arguments.join(function.name()),
            _ => format!("{function}({})", arguments.join(", ")),
        }
    }

    fn rules_text(&self, scope: Scope, gap: &str) -> String {
        let rules: Vec<String> = self.rules_of(scope).map(|rule| self.rule_text(rule)).collect();
        if rules.is_empty() { String::new() } else { format!("{gap}where {}", rules.join(", ")) }
    }

    pub(in crate::shape) fn rule_text(&self, rule: &Rule) -> String {
        let name = |field: &FieldId| &*self[*field].name;
        let fields = rule.fields().iter().map(name).collect::<Vec<_>>().join(", ");
        match rule {
            Rule::Compare { left, relation, right, decimals } => {
                format!("{} {relation} {}", self.expr_text(left, *decimals), self.expr_text(right, *decimals))
            }
            Rule::Sum { term, relation, bound } => {
                format!("sum({}) {relation} {}", self.expr_text(term, 0), self.expr_text(bound, 0))
            }
            Rule::End(end, field, value) => {
                format!("{end}({fields}) = {}", self.expr_text(value, self[*field].decimals()))
            }
            Rule::SameLength(_) => format!("same_length({fields})"),
            Rule::Recall(recall, _, source) => format!("{recall}({fields}, {})", name(source)),
            Rule::Order(order, _) => format!("{order}({fields})"),
            Rule::Distinct(_) => format!("distinct({fields})"),
            Rule::Graph(graph, _) => format!("{graph}({fields})"),
            Rule::Border(_, letter) => format!("border({fields}, {})", quoted(&letter.to_string())),
            Rule::Count { field, counted, relation, bound } => {
                let counted = if self[*field].range().is_some() { counted.clone() } else { quoted(counted) };
                format!("count({fields}, {counted}) {relation} {}", self.expr_text(bound, 0))
            }
            Rule::Balanced(_) => format!("balanced({fields})"),
            Rule::EndLetter { end, letter, is_wanted, .. } => {
                let relation = if *is_wanted { Relation::Equal } else { Relation::Unequal };
                format!("{end}({fields}) {relation} {}", quoted(&letter.to_string()))
            }
            Rule::Implies(sides) => {
                format!("{} implies {}", self.rule_text(&sides[0]), self.rule_text(&sides[1]))
            }
        }
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A hyphen goes first, where it cannot be taken for a range.
fn alphabet_text(alphabet: &[char]) -> String {
    let is_next =
        |a: &char, b: &char| a.is_alphanumeric() && b.is_alphanumeric() && u32::from(*a) + 1 == u32::from(*b);
    let mut text = String::new();
    for run in alphabet.chunk_by(is_next) {
        match *run {
            ['-'] => text.insert(0, '-'),
            [first, _, _, .., last] => text.extend([first, '-', last]),
            _ => text.extend(run),
        }
    }
    text
}
