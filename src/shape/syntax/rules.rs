//! Reads what follows `where`.

use super::Parser;
use super::tokens::{Token, Tokens};
use crate::error::Result;
use crate::io::text::clipped;
use crate::shape::expr::FieldId;
use crate::shape::form::Scope;
use crate::shape::graph::Graph;
use crate::shape::rule::{Order, Relation, Rule};

impl Parser<'_> {
    /// Reads any rules of a scope whose own fields start at `first_field`.
    pub(super) fn rules(&mut self, tokens: &mut Tokens<'_>, scope: Scope, first_field: usize) -> Result<()> {
        let mut has_more = tokens.eat("where");
        while has_more {
            let rules = if tokens.second_is("(") {
                vec![self.named_rule(tokens, first_field)?]
            } else {
                self.comparisons(tokens)?
            };
            self.shape.rules.extend(rules.into_iter().map(|rule| (scope, rule)));
            has_more = tokens.eat(",") || tokens.eat("and");
        }
        Ok(())
    }

    /// Such as `l <= r`, or `a < b < c`.
    fn comparisons(&self, tokens: &mut Tokens<'_>) -> Result<Vec<Rule>> {
        let relation =
            |token: &Token| if let Token::Sign(sign) = token { sign.parse::<Relation>().ok() } else { None };
        let (mut left, mut rules) = (self.sum(tokens)?, Vec::new());
        while let Some(relation) = tokens.take(relation) {
            let right = self.sum(tokens)?;
            let decimals = left.decimals().max(right.decimals());
            let sides = (left.counted_with(decimals, tokens)?, right.clone().counted_with(decimals, tokens)?);
            rules.push(Rule::Compare { left: sides.0, relation, right: sides.1, decimals });
            left = right;
        }
        if rules.is_empty() { Err(tokens.expected("a comparison such as <= or !=")) } else { Ok(rules) }
    }

    fn named_rule(&self, tokens: &mut Tokens<'_>, first_field: usize) -> Result<Rule> {
        let column = tokens.column();
        let name = tokens.name().ok_or_else(|| tokens.expected("a rule"))?;
        tokens.expect("(")?;
        let (mut fields, mut letter) = (vec![self.own_field(tokens, first_field)?], None);
        while letter.is_none() && tokens.eat(",") {
            letter = tokens.text();
            if letter.is_none() {
                fields.push(self.own_field(tokens, first_field)?);
            }
        }
        tokens.expect(")")?;
        let are_numbers = letter.is_none() && fields.iter().all(|&field| self.shape[field].range().is_some());
        let own_letter = letter.as_ref().and_then(|text| text.parse::<char>().ok());
        let own_letter = own_letter
            .filter(|&letter| fields.len() == 1 && self.shape[fields[0]].value_of(letter).is_some());
        let (rule, needs) = if let Ok(order) = name.parse::<Order>() {
            (
                (are_numbers && fields.len() == 1).then(|| Rule::Order(order, fields[0])),
                "one field of numbers",
            )
        } else if let Ok(graph) = name.parse::<Graph>() {
            let is_edge = are_numbers && fields.len() == 2 && fields[0] != fields[1];
            (is_edge.then(|| Rule::Graph(graph, [fields[0], fields[1]])), "the two ends of an edge")
        } else if name == "distinct" {
            (letter.is_none().then_some(Rule::Distinct(fields)), "only fields")
        } else if name == "border" {
            (own_letter.map(|letter| Rule::Border(fields[0], letter)), "a word and one of its letters")
        } else if name == "count" {
            tokens.expect("=")?;
            let count = self.count(tokens)?;
            (own_letter.map(|letter| Rule::Count(fields[0], letter, count)), "a word and one of its letters")
        } else {
            let known = Order::ALL
                .iter()
                .map(|order| order.name())
                .chain(Graph::ALL.iter().map(|graph| graph.name()));
            let unknown = crate::named::unknown(
                "rule",
                &clipped(&name, 40),
                known.chain(["distinct", "border", "count"]),
            );
            return Err(tokens.error_at(column, &unknown.to_string()));
        };
        rule.ok_or_else(|| tokens.error_at(column, &format!("{name} takes {needs}")))
    }

    fn own_field(&self, tokens: &mut Tokens<'_>, first_field: usize) -> Result<FieldId> {
        let column = tokens.column();
        let name = tokens.name().ok_or_else(|| tokens.expected("a field's name"))?;
        let field = self.shape.field_ids().skip(first_field).find(|&field| self.shape[field].name == name);
        field.ok_or_else(|| {
            tokens
                .error_at(column, &format!("'{}' is not a field of this line or repeat", clipped(&name, 40)))
        })
    }
}
