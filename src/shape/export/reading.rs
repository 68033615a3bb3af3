//! The Python statements that read an input as `shape/read.rs` does. They take it from a `Reader` named `given`.

use super::expressions::{ELEMENT_INDEX, Index, Names, string, strings};
use super::rules::{Column, condition};
use crate::shape::expr::FieldId;
use crate::shape::form::{Amount, Domain, Item, Line, Part, Repeat, Scope, Shape, Times};
use crate::shape::rule::{Recall, Rule};

/// They are indented as the body of a function.
pub(super) fn statements(shape: &Shape) -> String {
    let mut writer = Writer { names: Names::of(shape), shape, code: String::new(), indent: 1, repeats: 0 };
    for field in shape.field_ids().filter(|&field| is_recalled(shape, field)) {
        let name = writer.names.variable(field).to_owned();
        writer.say(format!("seen_{name}: Counter[object] = Counter()"));
    }
    writer.block(&shape.items, None);
    writer.say("given.end()");
    writer.code
}

fn is_recalled(shape: &Shape, field: FieldId) -> bool {
    shape.rules.iter().any(|(_, rule)| matches!(rule, Rule::Recall(.., source) if *source == field))
}

/// The named fields within these items, each with the number of repeats around it.
fn columns_in(shape: &Shape, items: &[Item], levels: usize) -> Vec<Column> {
    let of_item = |item: &Item| match item {
        Item::Repeat(repeat) => columns_in(shape, &repeat.body, levels + 1),
        _ => item.lines().iter().flat_map(|line| columns_of(shape, line, levels)).collect(),
    };
    items.iter().flat_map(of_item).collect()
}

fn columns_of(shape: &Shape, line: &Line, levels: usize) -> Vec<Column> {
    let named = line.parts.iter().filter(|part| !shape[part.field].name.is_empty());
    named.map(|part| Column { field: part.field, levels }).collect()
}

struct Writer<'a> {
    shape: &'a Shape,
    names: Names<'a>,
    code: String,
    indent: usize,
    /// How many are around the statement at hand.
    repeats: usize,
}

impl Writer<'_> {
    fn say(&mut self, statement: impl AsRef<str>) {
        self.code += &format!("{}{}\n", "    ".repeat(self.indent), statement.as_ref());
    }

    fn indented(&mut self, write: impl FnOnce(&mut Self)) {
        self.indent += 1;
        write(self);
        self.indent -= 1;
    }

    fn block(&mut self, items: &[Item], index: Index<'_>) {
        for item in items {
            match item {
                Item::Line(line) => self.line(line, index),
                Item::Either(lines) => self.either(lines, index),
                Item::Repeat(repeat) => self.repeat(repeat, index),
            }
        }
    }

    fn either(&mut self, lines: &[Line], index: Index<'_>) {
        for (number, line) in lines.iter().enumerate() {
            let keyword = if number == 0 { "if" } else { "elif" };
            let tags = strings(self.shape[line.parts[0].field].choices());
            self.say(format!("{keyword} \"\".join(given.next_line()[:1]) in {tags}:"));
            self.indented(|writer| writer.line(line, index));
        }
        self.say("else:");
        self.indented(|writer| writer.say("given.reject(\"the next line is of no known kind\")"));
    }

    fn line(&mut self, line: &Line, index: Index<'_>) {
        self.start_totals(line.scope);
        line.parts.iter().for_each(|part| self.part(part, index));
        self.say("given.end_line()");
        let columns = columns_of(self.shape, line, 0);
        self.require_rules(line.scope, &columns, index);
        self.remember(line);
        self.collect(&columns);
    }

    fn part(&mut self, &Part { field, ref amount }: &Part, index: Index<'_>) {
        let count = match amount {
            Amount::One => None,
            Amount::Counted(count) => Some(self.names.expression(count, 0, index)),
            Amount::Rest => Some("given.count_rest()".to_owned()),
        };
        let value = match count.map(|count| (self.entry(field, Some(ELEMENT_INDEX)), count)) {
            None => self.entry(field, index),
            Some((entry, count)) if entry.contains(ELEMENT_INDEX) => {
                format!("[{entry} for {ELEMENT_INDEX} in range(1, {count} + 1)]")
            }
            Some((entry, count)) => format!("[{entry} for _ in range({count})]"),
        };
        match self.names.variable(field) {
            "" => self.say(value),
            variable => self.say(format!("{variable} = {value}")),
        }
        self.add_to_totals(field);
    }

    /// The call that reads one number, word or choice.
    fn entry(&self, field: FieldId, index: Index<'_>) -> String {
        let name = &self.shape[field].name;
        let name = string(if name.is_empty() { "a word" } else { name });
        let written = |expr, decimals| self.names.expression(expr, decimals, index);
        match &self.shape[field].domain {
            Domain::Number { range, decimals: 0 } => {
                format!("given.integer({name}, {}, {})", written(&range.low, 0), written(&range.high, 0))
            }
            &Domain::Number { ref range, decimals } => {
                format!(
                    "given.real({name}, {}, {}, {decimals})",
                    written(&range.low, decimals),
                    written(&range.high, decimals)
                )
            }
            Domain::Word { length, alphabet, first } => {
                let first = first.as_ref().map(|first| format!("[: max(0, {})]", written(first, 0)));
                let letters = string(&String::from_iter(alphabet)) + &first.unwrap_or_default();
                format!(
                    "given.word({name}, {}, {}, {letters})",
                    written(&length.low, 0),
                    written(&length.high, 0)
                )
            }
            Domain::Choice(choices) => format!("given.choice({name}, {})", strings(choices)),
        }
    }

    fn repeat(&mut self, Repeat { scope, times, body }: &Repeat, outer_index: Index<'_>) {
        let columns = columns_in(self.shape, body, 1);
        for &Column { field, levels } in &columns {
            let (list, kind) = (self.names.collected(field, levels), self.names.type_of(field, levels));
            self.say(format!("{list}: {kind} = []"));
            if levels == 1 && is_recalled(self.shape, field) {
                self.say(format!("seen_{}.clear()", self.names.variable(field)));
            }
        }
        self.start_totals(*scope);

        self.repeats += 1;
        let index = format!("index_{}", self.repeats);
        let marker = |marker: FieldId| Vec::from_iter(self.shape[marker].choices()[0].split_whitespace());
        let (heading, ending) = match times {
            Times::Counted(count) => {
                (format!("range(1, {} + 1)", self.names.expression(count, 0, outer_index)), None)
            }
            Times::UntilEnd => ("itertools.count(1)".to_owned(), Some(Vec::new())),
            Times::Until(field) => ("itertools.count(1)".to_owned(), Some(marker(*field))),
        };
        self.say(format!("for {index} in {heading}:"));
        self.indented(|writer| {
            if let Some(words) = &ending {
                writer.say(format!("if given.next_line() in ([], {}):", strings(words)));
                writer.indented(|writer| writer.say("break"));
            }
            writer.block(body, Some(&index));
        });
        self.repeats -= 1;

        self.require_rules(*scope, &columns, outer_index);
        self.collect(&columns);
        if let Some(words) = ending.filter(|words| !words.is_empty()) {
            words
                .iter()
                .for_each(|word| self.say(format!("given.choice(\"the last line\", {})", strings(&[word]))));
            self.say("given.end_line()");
        }
    }

    /// Hands what has just been read to the repeat around it.
    fn collect(&mut self, columns: &[Column]) {
        if self.repeats == 0 {
            return;
        }
        for &Column { field, levels } in columns {
            self.say(format!(
                "{}.append({})",
                self.names.collected(field, levels + 1),
                self.names.collected(field, levels)
            ));
        }
    }

    /// Each rule of a scope, with a number that is its own in the whole shape.
    fn rules_of(&self, scope: Scope) -> Vec<(usize, Rule)> {
        let numbered = (1..).zip(&self.shape.rules);
        numbered
            .filter(|(_, (own, _))| *own == scope)
            .map(|(number, (_, rule))| (number, rule.clone()))
            .collect()
    }

    fn start_totals(&mut self, scope: Scope) {
        for (number, _) in
            self.rules_of(scope).into_iter().filter(|(_, rule)| matches!(rule, Rule::Sum { .. }))
        {
            self.say(format!("total_{number} = 0"));
        }
    }

    /// A term is added each time that the last of its names gets a value.
    fn add_to_totals(&mut self, field: FieldId) {
        for (number, (_, rule)) in (1..).zip(&self.shape.rules) {
            let (Rule::Sum { term, .. }, true) = (rule, rule.last_field() == Some(field)) else { continue };
            let added = if self.shape[field].is_list {
                format!(
                    "sum({} for value in {})",
                    self.names.expression_of_each(term, field),
                    self.names.variable(field)
                )
            } else {
                self.names.expression(term, 0, None)
            };
            self.say(format!("total_{number} += {added}"));
        }
    }

    fn require_rules(&mut self, scope: Scope, columns: &[Column], index: Index<'_>) {
        for (number, rule) in self.rules_of(scope) {
            let holds = condition(&self.names, &rule, number, columns, index);
            self.say(format!("given.require({holds}, {})", string(&self.shape.rule_text(&rule))));
        }
    }

    /// Keeps up the values that later lines recall.
    fn remember(&mut self, line: &Line) {
        let values = |field| Column { field, levels: 0 }.values(&self.names);
        let mut statements = Vec::new();
        for field in line.parts.iter().map(|part| part.field).filter(|&field| is_recalled(self.shape, field))
        {
            let seen = format!("seen_{}", self.names.variable(field));
            statements.extend(self.shape[field].is_list.then(|| format!("{seen}.clear()")));
            statements.push(format!("{seen}.update({})", values(field)));
        }
        for rule in self.shape.rules_of(line.scope) {
            if let &Rule::Recall(Recall::Removes, field, source) = rule {
                let seen = format!("seen_{}", self.names.variable(source));
                statements.push(format!("for value in {}:", values(field)));
                statements.push(format!("    {seen}[value] = max(0, {seen}[value] - 1)"));
            }
        }
        statements.iter().for_each(|statement| self.say(statement));
    }
}
