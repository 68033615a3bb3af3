//! Reads what follows `where`.

use super::Parser;
use super::tokens::{Token, Tokens};
use crate::base::error::Result;
use crate::base::io::text::clipped;
use crate::shape::brackets::Brackets;
use crate::shape::expr::{FieldId, Function, number_text};
use crate::shape::form::Scope;
use crate::shape::graph::Graph;
use crate::shape::rule::{End, Order, Recall, Relation, Rule};

impl Parser<'_> {
    /// Reads any rules of a scope whose own fields start at `first_field`.
    pub(super) fn rules(&mut self, tokens: &mut Tokens<'_>, scope: Scope, first_field: usize) -> Result<()> {
        if tokens.eat("where") {
            let rules = self.rule_list(tokens, first_field)?;
            self.shape.rules.extend(rules.into_iter().map(|rule| (scope, rule)));
        }
        Ok(())
    }

    /// One rule or more.
    pub(super) fn rule_list(&mut self, tokens: &mut Tokens<'_>, first_field: usize) -> Result<Vec<Rule>> {
        let mut rules = Vec::new();
        while rules.is_empty() || tokens.eat(",") || tokens.eat("and") {
            let is_function =
                matches!(tokens.peek(), Some(Token::Name(name)) if name.parse::<Function>().is_ok());
            if tokens.second_is("(") && tokens.eat("sum") {
                rules.push(self.sum_rule(tokens, first_field)?);
            } else if tokens.second_is("(") && matches!(tokens.peek(), Some(Token::Name(_))) && !is_function {
                rules.push(self.named_rule(tokens, first_field)?);
            } else {
                rules.extend(self.implications(tokens)?);
            }
        }
        Ok(rules)
    }

    /// Comparisons, or such as `t = 1 implies 1 <= x <= n`.
    fn implications(&self, tokens: &mut Tokens<'_>) -> Result<Vec<Rule>> {
        let column = tokens.column();
        let comparisons = self.comparisons(tokens)?;
        if !tokens.eat("implies") {
            return Ok(comparisons);
        }
        let [condition] = &comparisons[..] else {
            return Err(tokens.error_at(column, "one comparison stands before implies"));
        };
        let implied = |consequence| Rule::Implies(Box::new([condition.clone(), consequence]));
        Ok(self.comparisons(tokens)?.into_iter().map(implied).collect())
    }

    /// What follows the first bracket of `count(s, "a") >= 1` or `count(a, 0) = 1`.
    fn count_rule(&self, tokens: &mut Tokens<'_>, first_field: usize) -> Result<Rule> {
        let column = tokens.column();
        let field = self.own_field(tokens, first_field)?;
        tokens.expect(",")?;
        let sign = if tokens.eat("-") { -1 } else { 1 };
        let number = tokens.number().map(|(digits, decimals)| number_text(sign * digits, decimals));
        let counted =
            number.or_else(|| tokens.text()).filter(|text| self.shape[field].value_spelled(text).is_some());
        let counted = counted.ok_or_else(|| {
            tokens.error_at(column, "count takes a field, and one of its letters or values")
        })?;
        tokens.expect(")")?;
        let relation = tokens.take(relation).ok_or_else(|| tokens.expected("a comparison such as ="))?;
        Ok(Rule::Count { field, counted, relation, bound: self.count(tokens)? })
    }

    /// What follows `first(s)`, for a word: `= "a"` or `!= "0"`.
    fn end_letter_rule(&self, end: End, field: FieldId, tokens: &mut Tokens<'_>) -> Result<Option<Rule>> {
        let is_wanted = !tokens.eat("!=");
        if is_wanted {
            tokens.expect("=")?;
        }
        let letter = tokens.text().and_then(|text| text.parse().ok());
        let letter = letter.filter(|&letter| self.shape[field].value_of(letter).is_some());
        Ok(letter.map(|letter| Rule::EndLetter { end, field, letter, is_wanted }))
    }

    /// Such as `l <= r`, or `a < b < c`.
    fn comparisons(&self, tokens: &mut Tokens<'_>) -> Result<Vec<Rule>> {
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

    /// Such as `(n*m) <= 200_000`, after the word `sum`. The term may name what is within a repeat.
    fn sum_rule(&mut self, tokens: &mut Tokens<'_>, first_field: usize) -> Result<Rule> {
        let column = tokens.column();
        let outer_names = self.visible.len();
        self.visible.extend(self.shape.field_ids().skip(first_field));
        tokens.expect("(")?;
        let term = self.count(tokens)?;
        tokens.expect(")")?;
        self.visible.truncate(outer_names);
        if term.names().all(|name| name.0 < first_field) {
            return Err(tokens.error_at(column, "sum takes a field of this line or repeat"));
        }
        let relation = tokens.take(relation).ok_or_else(|| tokens.expected("a comparison such as <="))?;
        Ok(Rule::Sum { term, relation, bound: self.count(tokens)? })
    }

    /// What follows the first bracket of a rule such as `among(y, x)`.
    fn recall_rule(&self, recall: Recall, tokens: &mut Tokens<'_>, first_field: usize) -> Result<Rule> {
        let column = tokens.column();
        let field = self.own_field(tokens, first_field)?;
        tokens.expect(",")?;
        let name = tokens.name().ok_or_else(|| tokens.expected("a field's name"))?;
        tokens.expect(")")?;
        let source =
            self.shape.field_ids().take(first_field).filter(|&source| self.shape[source].name == name).last();
        let unit = |field: FieldId| self.shape[field].range().map(|_| self.shape[field].decimals());
        match source {
            Some(source) if unit(field).is_some() && unit(field) == unit(source) => {
                Ok(Rule::Recall(recall, field, source))
            }
            _ => Err(tokens.error_at(
                column,
                &format!(
                    "{recall} takes a number of this line, and one of an earlier line with as many decimals"
                ),
            )),
        }
    }

    fn named_rule(&self, tokens: &mut Tokens<'_>, first_field: usize) -> Result<Rule> {
        let column = tokens.column();
        let name = tokens.name().ok_or_else(|| tokens.expected("a rule"))?;
        tokens.expect("(")?;
        if let Ok(recall) = name.parse::<Recall>() {
            return self.recall_rule(recall, tokens, first_field);
        }
        if name == "count" {
            return self.count_rule(tokens, first_field);
        }
        let (mut fields, mut letter) = (vec![self.own_field(tokens, first_field)?], None);
        while letter.is_none() && tokens.eat(",") {
            letter = tokens.text();
            if letter.is_none() {
                fields.push(self.own_field(tokens, first_field)?);
            }
        }
        tokens.expect(")")?;
        let are_numbers = letter.is_none() && fields.iter().all(|&field| self.shape[field].range().is_some());
        let is_word = fields.len() == 1 && letter.is_none() && !self.shape[fields[0]].alphabet().is_empty();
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
        } else if let (Ok(end), true) = (name.parse::<End>(), is_word) {
            (self.end_letter_rule(end, fields[0], tokens)?, "a word, and is compared with one of its letters")
        } else if let Ok(end) = name.parse::<End>() {
            tokens.expect("=")?;
            let value = self.sum(tokens)?.counted_with(self.shape[fields[0]].decimals(), tokens)?;
            (
                (are_numbers && fields.len() == 1).then(|| Rule::End(end, fields[0], value)),
                "one field of numbers",
            )
        } else if name == "same_length" {
            (is_word.then(|| Rule::SameLength(fields[0])), "one field of words")
        } else if name == "distinct" {
            (letter.is_none().then_some(Rule::Distinct(fields)), "only fields")
        } else if name == "border" {
            (own_letter.map(|letter| Rule::Border(fields[0], letter)), "a word and one of its letters")
        } else if name == "balanced" {
            let has_brackets = is_word && !Brackets::of(&self.shape[fields[0]]).is_empty();
            (
                has_brackets.then(|| Rule::Balanced(fields[0])),
                "a word whose letters include a pair of brackets",
            )
        } else {
            let known = Order::ALL
                .iter()
                .map(|order| order.name())
                .chain(Graph::ALL.iter().map(|graph| graph.name()));
            let unknown = crate::base::named::unknown(
                "rule",
                &clipped(&name, 40),
                known.chain([
                    "distinct",
                    "border",
                    "count",
                    "balanced",
                    "sum",
                    "first",
                    "last",
                    "same_length",
                    "outside",
                    "among",
                    "removes",
                ]),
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

fn relation(token: &Token) -> Option<Relation> {
    if let Token::Sign(sign) = token { sign.parse().ok() } else { None }
}
