//! Reads an input against a shape. Spacing and empty lines do not matter.

use std::iter::Peekable;
use std::str::{Lines, SplitWhitespace};

use super::expr::{Expr, FieldId, Linear, Value, number_text, parse_number, rescaled};
use super::form::{Amount, Bounds, Domain, Item, Line, Part, Repeat, Scope, Shape, Times};
use super::input::{Atom, AtomIndex, AtomKind, Input, Length, Sequence, Tie};
use super::memory::Memory;
use crate::base::error::Error;
use crate::base::io::text::clipped;

/// Where and why an input departs from a shape.
#[derive(Debug)]
pub(crate) struct ValidationError {
    line: u64,
    cause: String,
}

type Result<T = ()> = std::result::Result<T, ValidationError>;
type Words<'a> = Peekable<SplitWhitespace<'a>>;

impl ValidationError {
    pub(crate) fn in_file(self, file: &str) -> Error {
        Error::in_file(file, self.line, self.cause)
    }
}

impl Shape {
    /// Says where an input departs from the shape, if it does.
    pub(crate) fn check(&self, text: &str) -> Result {
        self.read(text).map(drop)
    }

    pub(crate) fn fits_all(&self, texts: &[impl AsRef<str>]) -> bool {
        texts.iter().all(|text| self.check(text.as_ref()).is_ok())
    }

    pub(super) fn read(&self, text: &str) -> Result<Input> {
        let mut reader = InputReader {
            shape: self,
            lines: text.trim_end().lines().peekable(),
            line: 0,
            input: Input::default(),
            memory: Memory::new(self),
            indices: vec![0; self.fields.len()],
            max_atoms: 4 * text.len() + 10_000,
        };
        reader.block(&self.items)?;
        if reader.next_filled_line().is_some() {
            reader.line += 1;
            return Err(reader.invalid("the input should have ended before this line"));
        }
        Ok(reader.input)
    }
}

struct InputReader<'a> {
    shape: &'a Shape,
    lines: Peekable<Lines<'a>>,
    /// The number of the last line taken.
    line: u64,
    input: Input,
    memory: Memory,
    /// Where each field's last value is.
    indices: Vec<AtomIndex>,
    /// Stops a huge count of lines that need no text.
    max_atoms: usize,
}

impl<'a> InputReader<'a> {
    fn invalid(&self, cause: impl Into<String>) -> ValidationError {
        ValidationError { line: self.line.max(1), cause: cause.into() }
    }

    fn skip_empty_line(&mut self) -> bool {
        let is_skipped = self.lines.next_if(|line| line.trim().is_empty()).is_some();
        self.line += u64::from(is_skipped);
        is_skipped
    }

    /// Passes over empty lines, and looks at the one after them.
    fn next_filled_line(&mut self) -> Option<&'a str> {
        while self.skip_empty_line() {}
        self.lines.peek().copied()
    }

    fn take_line(&mut self) -> Words<'a> {
        self.line += 1;
        self.lines.next().unwrap_or_default().split_whitespace().peekable()
    }

    fn block(&mut self, items: &[Item]) -> Result {
        for item in items {
            match item {
                Item::Line(line) => self.line(line)?,
                Item::Either(lines) => self.either(lines)?,
                Item::Repeat(repeat) => self.repeat(repeat)?,
            }
        }
        Ok(())
    }

    fn either(&mut self, lines: &[Line]) -> Result {
        let first =
            self.next_filled_line().and_then(|line| line.split_whitespace().next()).unwrap_or_default();
        let tags = |line: &Line| self.shape[line.parts[0].field].choices();
        if let Some(line) = lines.iter().find(|line| tags(line).iter().any(|tag| tag == first)) {
            return self.line(line);
        }
        let tags: Vec<String> = lines.iter().flat_map(tags).map(|tag| clipped(tag, 20)).collect();
        self.line += 1;
        Err(self.invalid(format!("there should be a line that starts with {}", tags.join(" or "))))
    }

    fn line(&mut self, line: &Line) -> Result {
        let start = self.input.atoms.len();
        self.memory.begin_line(self.shape, line);
        let mut words = if line.parts.iter().all(|part| self.is_empty(part)) {
            self.skip_empty_line();
            "".split_whitespace().peekable()
        } else if self.next_filled_line().is_some() {
            self.take_line()
        } else {
            let missing = self.name(line.parts[0].field);
            return Err(self.invalid(format!("the input ends here, and a line with {missing} should follow")));
        };
        for part in &line.parts {
            self.part(part, &mut words)?;
        }
        if let Some(extra) = words.next() {
            return Err(self.invalid(format!("the line should end before '{}'", clipped(extra, 40))));
        }
        self.input.atoms.push(AtomKind::LineEnd.into());
        self.check_rules(line.scope, start)?;
        self.memory.end_line(self.shape, line, &self.input.atoms[start..]);
        Ok(())
    }

    fn is_empty(&self, part: &Part) -> bool {
        matches!(&part.amount, Amount::Counted(count) if count.value(&self.memory.latest) <= 0)
            || matches!(&self.shape[part.field].domain, Domain::Word { length, .. } if length.high.value(&self.memory.latest) <= 0)
    }

    fn part(&mut self, &Part { field, ref amount }: &Part, words: &mut Words<'_>) -> Result {
        let (length, count) = match amount {
            Amount::One => return self.entry(field, words),
            Amount::Counted(count) => (self.length(count), count.value(&self.memory.latest)),
            Amount::Rest => (Length::Free, words.clone().count().max(1) as Value),
        };
        let mut starts = self.open(AtomKind::Opening);
        let (start, outer_index) = (self.input.atoms.len(), self.memory.index());
        for found in 0..count {
            self.memory.enter(found as usize);
            if words.peek().is_none() {
                return Err(
                    self.invalid(format!("{} should have {count} values, and has {found}", self.name(field)))
                );
            }
            self.entry(field, words)?;
            self.end_element(&mut starts)?;
        }
        self.memory.return_to(outer_index);
        self.memory.end_list(field, &self.input.atoms[start..]);
        self.input.sequences.push(Sequence { length, is_repeat: false, starts });
        Ok(())
    }

    fn repeat(&mut self, Repeat { scope, times, body }: &Repeat) -> Result {
        let (length, count) = match times {
            Times::Counted(count) => (self.length(count), count.value(&self.memory.latest)),
            Times::Until(_) | Times::UntilEnd => (Length::Free, Value::MAX),
        };
        let mut starts = self.open(AtomKind::Opening);
        let outer_index = self.memory.index();
        self.memory.begin_repeat(body);
        for round in 0..count {
            self.memory.enter(round as usize);
            let has_ended = match times {
                Times::Counted(_) => false,
                Times::UntilEnd => self.next_filled_line().is_none(),
                Times::Until(marker) => {
                    let marker = self.shape[*marker].choices()[0].split_whitespace();
                    self.next_filled_line().is_none_or(|line| line.split_whitespace().eq(marker))
                }
            };
            if has_ended {
                break;
            }
            self.block(body)?;
            self.end_element(&mut starts)?;
        }
        self.memory.return_to(outer_index);
        self.check_rules(*scope, starts[0])?;
        self.input.sequences.push(Sequence { length, is_repeat: true, starts });
        if let Times::Until(marker) = *times {
            if self.take_line().next().is_none() {
                return Err(self.invalid(format!("the input ends without {}", self.name(marker))));
            }
            self.input.atoms.extend([AtomKind::Value(marker), AtomKind::LineEnd].map(Atom::from));
        }
        Ok(())
    }

    /// Starts a sequence, and gives the list of its elements' starts.
    fn open(&mut self, opening: AtomKind) -> Vec<AtomIndex> {
        self.input.atoms.push(opening.into());
        vec![self.input.atoms.len()]
    }

    fn end_element(&self, starts: &mut Vec<AtomIndex>) -> Result {
        starts.push(self.input.atoms.len());
        if self.input.atoms.len() > self.max_atoms {
            Err(self.invalid("too many lines are empty"))
        } else {
            Ok(())
        }
    }

    fn tied(&self, expr: &Expr) -> Option<Linear<AtomIndex>> {
        expr.linear()
            .filter(|linear| !self.shape[linear.name].is_list)
            .map(|linear| linear.of(self.indices[linear.name.0]))
    }

    fn length(&self, count: &Expr) -> Length {
        self.tied(count).map_or(Length::Fixed, Length::Counted)
    }

    /// One number, word or choice.
    fn entry(&mut self, field: FieldId, words: &mut Words<'_>) -> Result {
        let shape = self.shape;
        let word = if self.is_empty(&Part { field, amount: Amount::One }) { Some("") } else { words.next() };
        let word = word.ok_or_else(|| self.invalid(format!("the line ends before {}", self.name(field))))?;
        let value = match &shape[field].domain {
            Domain::Word { length, .. } => return self.letters(field, length, word),
            Domain::Number { range, decimals } => self.number(field, range, *decimals, word)?,
            Domain::Choice(choices) => {
                let index = choices.iter().position(|choice| choice == word);
                index.ok_or_else(|| {
                    self.refusal(field, word, &format!("be {}", clipped(&choices.join(" or "), 60)))
                })? as Value
            }
        };
        self.memory.latest[field.0] = value;
        self.indices[field.0] = self.input.atoms.len();
        self.input.atoms.push(Atom { kind: AtomKind::Value(field), value });
        Ok(())
    }

    fn number(&mut self, field: FieldId, range: &Bounds, decimals: u32, word: &str) -> Result<Value> {
        let Some(value) = parse_number(word).and_then(|(digits, own)| rescaled(digits, own, decimals)) else {
            let kind = if decimals == 0 {
                "whole number".to_owned()
            } else {
                format!("number with at most {decimals} decimals")
            };
            return Err(self.refusal(field, word, &format!("be a {kind}")));
        };
        let allowed = range.at(&self.memory.latest);
        if !allowed.contains(&value) {
            let [low, high] = [allowed.start(), allowed.end()].map(|&bound| number_text(bound, decimals));
            return Err(self.refusal(field, word, &format!("be from {low} to {high}")));
        }
        if let Some(high) = self.tied(&range.high) {
            let tie = Tie { index: self.input.atoms.len(), high };
            if range.exact().is_some() {
                self.input.copies.push(tie);
            } else if high.factor == 1 {
                self.input.indices.push(tie);
            }
        }
        Ok(value)
    }

    fn letters(&mut self, field: FieldId, length: &Bounds, word: &str) -> Result {
        let (low, high) = length.at(&self.memory.latest).into_inner();
        if !(low..=high).contains(&(word.chars().count() as Value)) {
            let wanted = if low == high { low.to_string() } else { format!("from {low} to {high}") };
            return Err(self.refusal(field, word, &format!("have {wanted} letters")));
        }
        let (allowed, mut starts) =
            (self.shape[field].values(&self.memory.latest), self.open(AtomKind::Word(field)));
        for letter in word.chars() {
            let value = self.shape[field].value_of(letter).filter(|value| allowed.contains(value));
            let value =
                value.ok_or_else(|| self.refusal(field, word, &format!("not have the letter {letter:?}")))?;
            self.input.atoms.push(Atom { kind: AtomKind::Value(field), value });
            starts.push(self.input.atoms.len());
        }
        self.memory.latest[field.0] = starts.len() as Value - 1;
        let length = length.exact().map_or(Length::Free, |count| self.length(count));
        self.input.sequences.push(Sequence { length, is_repeat: false, starts });
        Ok(())
    }

    fn check_rules(&self, scope: Scope, start: AtomIndex) -> Result {
        let atoms = &self.input.atoms[start..];
        match self.shape.rules_of(scope).find(|rule| !rule.holds(self.shape, atoms, &self.memory)) {
            Some(rule) => {
                Err(self.invalid(format!("{} does not hold", clipped(&self.shape.rule_text(rule), 80))))
            }
            None => Ok(()),
        }
    }

    fn name(&self, field: FieldId) -> String {
        let field = &self.shape[field];
        match field.choices() {
            [text] if field.name.is_empty() => format!("'{}'", clipped(text, 40)),
            _ => clipped(&field.name, 40),
        }
    }

    fn refusal(&self, field: FieldId, word: &str, duty: &str) -> ValidationError {
        let name = if self.shape[field].name.is_empty() { "a word".to_owned() } else { self.name(field) };
        self.invalid(format!("{name} is '{}', and should {duty}", clipped(word, 40)))
    }
}
