//! Shapes as text. `docs/shapes.md` describes the language.

mod arithmetic;
mod print;
mod rules;
mod tokens;
mod values;

use std::iter::Peekable;
use std::vec;

use super::expr::{FieldId, number_text};
use super::form::{Amount, Item, Line, Part, Repeat, Shape, SubtaskRules, Times};
use super::rule::Rule;
use crate::base::error::{Error, Result};
use crate::base::io::lines::Lines;
use tokens::{Token, Tokens};

const VERSION: i128 = 3;
const MAX_LINES: u64 = 1000;
const MAX_FIELDS: usize = 2000;
const MAX_DEPTH: usize = 10;

/// Whether a text opens as a shape does, and so is no example input.
pub(crate) fn looks_like_a_shape(text: &str) -> bool {
    let first = text
        .lines()
        .map(str::trim)
        .find(|line| !line.is_empty() && !line.starts_with("# "))
        .unwrap_or_default();
    first.starts_with("shape ")
        || first.starts_with(char::is_alphabetic) && first.contains(':') && text.contains("..")
}

impl Shape {
    pub(crate) fn parse(mut source: Lines<'_>) -> Result<Self> {
        let (file, mut lines) = (source.name().to_owned(), Vec::new());
        while let Some(text) = source.next_line()?.map(String::from) {
            if source.number() > MAX_LINES {
                return Err(source.error(source.number(), format!("a shape has at most {MAX_LINES} lines")));
            }
            lines.push(Tokens::of(&file, source.number(), &text)?);
        }
        lines.retain(|line| line.peek().is_some());
        if lines.first_mut().map(take_version).transpose()? == Some(true) {
            lines.remove(0);
        }
        let first_subtask = lines.iter().position(|line| take_keyword(&mut line.clone(), "subtask"));
        let subtasks = lines.split_off(first_subtask.unwrap_or(lines.len()));
        let Some(indent) = lines.first().map(|line| line.indent) else {
            return Err(source.error(1, "the shape describes nothing; start with a line such as n: 1..100"));
        };
        let mut parser =
            Parser { lines: lines.into_iter().peekable(), shape: Self::empty(), visible: Vec::new() };
        parser.shape.items = parser.block(indent, 0)?;
        if let Some(stray) = parser.lines.next() {
            return Err(misaligned(&stray));
        }
        subtasks.into_iter().try_for_each(|line| parser.subtask(line))?;
        Ok(parser.shape)
    }
}

/// Says whether the line states a version.
fn take_version(line: &mut Tokens<'_>) -> Result<bool> {
    if !take_keyword(line, "shape") {
        return Ok(false);
    }
    let column = line.column();
    if !matches!(line.number(), Some((1..=VERSION, 0))) {
        return Err(line.error_at(column, &format!("this release reads only shapes up to version {VERSION}")));
    }
    line.expect_end().map(|()| true)
}

/// A keyword may also name a field.
fn take_keyword(line: &mut Tokens<'_>, keyword: &str) -> bool {
    !line.second_is(":") && !line.second_is("[") && line.eat(keyword)
}

fn misaligned(line: &Tokens<'_>) -> Error {
    line.error("the indentation matches that of no line above")
}

struct Parser<'a> {
    lines: Peekable<vec::IntoIter<Tokens<'a>>>,
    shape: Shape,
    /// The numbers and words that may be named here.
    visible: Vec<FieldId>,
}

impl<'a> Parser<'a> {
    /// The lines that are indented this far.
    fn block(&mut self, indent: usize, depth: usize) -> Result<Vec<Item>> {
        let (outer_names, mut items) = (self.visible.len(), Vec::new());
        while let Some(mut line) = self.next_in_block(indent)? {
            let mut after_either = line.clone();
            items.push(if take_keyword(&mut line, "repeat") {
                Item::Repeat(self.repeat(line, depth)?)
            } else if after_either.eat("either") && after_either.eat(":") && after_either.peek().is_none() {
                Item::Either(self.either(&line)?)
            } else {
                Item::Line(self.line(&mut line)?)
            });
        }
        self.visible.truncate(outer_names);
        Ok(items)
    }

    /// Such as `subtask 20: n <= 100`. Its rules may name any field.
    fn subtask(&mut self, mut line: Tokens<'_>) -> Result<()> {
        if !take_keyword(&mut line, "subtask") {
            return Err(line.error("subtasks come last in a shape"));
        }
        let whole = |token: &Token| {
            if let Token::Number(points, 0) = token { u16::try_from(*points).ok() } else { None }
        };
        let points = line.take(whole).ok_or_else(|| line.expected("a whole number of points"))?.into();
        self.visible = self.shape.field_ids().collect();
        let has_rules = line.eat(":") && line.peek().is_some();
        let column = line.column();
        let rules = if has_rules { self.rule_list(&mut line, 0)? } else { Vec::new() };
        if let Some(rule) = rules.iter().find(|rule| self.shape.scope_for(rule).is_none()) {
            let cause = format!("{} says nothing of a list or a repeat", self.shape.rule_text(rule));
            return Err(line.error_at(column, &cause));
        }
        self.shape.subtasks.push(SubtaskRules { points, rules });
        line.expect_end()
    }

    fn next_in_block(&mut self, indent: usize) -> Result<Option<Tokens<'a>>> {
        match self.lines.next_if(|line| line.indent >= indent) {
            Some(line) if line.indent > indent => Err(misaligned(&line)),
            line => Ok(line),
        }
    }

    fn indent_below(&mut self, heading: &Tokens<'_>) -> Result<usize> {
        let indent = self.lines.peek().map(|line| line.indent).filter(|&indent| indent > heading.indent);
        indent.ok_or_else(|| heading.error("indented lines must follow this one"))
    }

    fn repeat(&mut self, mut heading: Tokens<'_>, depth: usize) -> Result<Repeat> {
        if depth == MAX_DEPTH {
            return Err(heading.error(&format!("repeats nest at most {MAX_DEPTH} deep")));
        }
        let times = if !heading.eat("until") {
            Times::Counted(self.count(&mut heading)?)
        } else if heading.eat("end") {
            Times::UntilEnd
        } else {
            let marker = heading.text().filter(|marker| !marker.trim().is_empty());
            let marker = marker.ok_or_else(|| heading.expected("'end', or a last line in quotes"))?;
            Times::Until(self.shape.add_text(marker.trim()))
        };
        let (scope, first_field) = (self.shape.new_scope(), self.shape.fields.len());
        let indent = self.indent_below(&heading)?;
        let body = self.block(indent, depth + 1)?;
        // These rules are about the fields of the body, so they are read after it.
        self.rules(&mut heading, scope, first_field)?;
        heading.expect(":")?;
        heading.expect_end()?;
        Ok(Repeat { scope, times, body })
    }

    fn either(&mut self, heading: &Tokens<'_>) -> Result<Vec<Line>> {
        let (indent, outer_names) = (self.indent_below(heading)?, self.visible.len());
        let (mut lines, mut tags) = (Vec::new(), Vec::new());
        while let Some(mut tokens) = self.next_in_block(indent)? {
            let column = tokens.column();
            let line = self.line(&mut tokens)?;
            self.visible.truncate(outer_names);
            let own = match line.parts.first() {
                Some(Part { field, amount: Amount::One }) => self.shape[*field].choices(),
                _ => &[],
            };
            if own.is_empty() || own.iter().any(|tag| tags.contains(tag)) {
                return Err(tokens.error_at(
                    column,
                    "each line under either starts with a word of its own, such as \"add\" or 1",
                ));
            }
            tags.extend_from_slice(own);
            lines.push(line);
        }
        Ok(lines)
    }

    fn line(&mut self, tokens: &mut Tokens<'_>) -> Result<Line> {
        let (scope, first_field) = (self.shape.new_scope(), self.shape.fields.len());
        let mut parts: Vec<Part> = Vec::new();
        if !take_keyword(tokens, "blank") {
            while parts.is_empty()
                || tokens.peek().is_some_and(|token| *token != Token::Name("where".to_owned()))
            {
                if parts.last().is_some_and(|part| matches!(part.amount, Amount::Rest)) {
                    return Err(tokens.error("a list with no count must be last on its line"));
                }
                parts.push(self.part(tokens)?);
                tokens.eat(",");
            }
            let column = tokens.column();
            self.rules(tokens, scope, first_field)?;
            let is_single = |field: &FieldId| {
                parts.iter().any(|part| part.field == *field && matches!(part.amount, Amount::One))
            };
            if self
                .shape
                .rules_of(scope)
                .any(|rule| matches!(rule, Rule::Distinct(fields) if fields.iter().all(is_single)))
            {
                return Err(tokens
                    .error_at(column, "distinct is for a list or a repeat; for two numbers, write u != v"));
            }
        }
        tokens.expect_end()?;
        Ok(Line { scope, parts })
    }

    fn part(&mut self, tokens: &mut Tokens<'_>) -> Result<Part> {
        if self.shape.fields.len() >= MAX_FIELDS {
            return Err(tokens.error(&format!("a shape has at most {MAX_FIELDS} fields")));
        }
        let fixed_number = tokens.number().map(|(digits, decimals)| number_text(digits, decimals));
        if let Some(text) = fixed_number.map_or_else(|| values::word(tokens), |text| Ok(Some(text)))? {
            return Ok(Part { field: self.shape.add_text(&text), amount: Amount::One });
        }
        let name = tokens.name().ok_or_else(|| tokens.expected("a field such as n: 1..100"))?;
        let amount = if !tokens.eat("[") {
            Amount::One
        } else if tokens.eat("]") {
            Amount::Rest
        } else {
            let count = self.count(tokens)?;
            tokens.expect("]")?;
            Amount::Counted(count)
        };
        tokens.expect(":")?;
        let domain = self.domain(tokens)?;
        let field = self.shape.add_field(&name, domain);
        self.shape.fields[field.0].is_list = !matches!(amount, Amount::One);
        if self.shape[field].choices().is_empty() {
            self.visible.push(field);
        }
        Ok(Part { field, amount })
    }
}
