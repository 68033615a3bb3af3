//! What a shape is made of.

use std::ops::{Index, RangeInclusive};

use super::expr::{Expr, FieldId, Value, parse_number, rescaled};
use super::rule::Rule;

/// A description of a problem's inputs, which reads like the input section of a statement.
///
/// ```
/// let shape: solverlab::Shape = "n: 1..50\na[n]: 1..100 where sorted(a)".parse()?;
/// assert!(shape.validate("3\n1 5 5\n").is_ok());
/// assert!(shape.validate("3\n5 1 5\n").is_err());
/// assert!(shape.inputs(1).take(100).all(|input| shape.validate(&input).is_ok()));
/// # Ok::<(), solverlab::Error>(())
/// ```
///
/// It displays as the text from which it can be parsed. `docs/shapes.md` has the language.
#[derive(Clone, Debug)]
pub struct Shape {
    pub(super) fields: Vec<Field>,
    pub(super) items: Vec<Item>,
    pub(super) rules: Vec<(Scope, Rule)>,
    pub(super) subtasks: Vec<SubtaskRules>,
    pub(super) scopes: usize,
}

/// A subtask as it is written.
#[derive(Clone, Debug)]
pub(super) struct SubtaskRules {
    pub(super) points: u32,
    pub(super) rules: Vec<Rule>,
}

/// A line or a repeat, as that to which rules apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scope(usize);

#[derive(Clone, Debug)]
pub(super) struct Field {
    /// Empty for fixed text.
    pub(super) name: String,
    pub(super) domain: Domain,
    /// Whether it stands for several values on one line.
    pub(super) is_list: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Domain {
    Number {
        range: Bounds,
        decimals: u32,
    },
    /// With `first`, only so many of the alphabet's letters are allowed.
    Word {
        length: Bounds,
        alphabet: Vec<char>,
        first: Option<Expr>,
    },
    Choice(Vec<String>),
}

#[derive(Clone, Debug)]
pub(super) struct Bounds {
    pub(super) low: Expr,
    pub(super) high: Expr,
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Line(Line),
    /// One of these lines, told apart by their first words.
    Either(Vec<Line>),
    Repeat(Repeat),
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) scope: Scope,
    pub(super) parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) field: FieldId,
    pub(super) amount: Amount,
}

#[derive(Clone, Debug)]
pub(super) enum Amount {
    One,
    Counted(Expr),
    /// One or more, to the end of the line.
    Rest,
}

#[derive(Clone, Debug)]
pub(super) struct Repeat {
    pub(super) scope: Scope,
    pub(super) times: Times,
    pub(super) body: Vec<Item>,
}

#[derive(Clone, Debug)]
pub(super) enum Times {
    Counted(Expr),
    /// Until a line of this fixed text.
    Until(FieldId),
    UntilEnd,
}

impl Bounds {
    pub(super) fn new(low: impl Into<Expr>, high: impl Into<Expr>) -> Self {
        Self { low: low.into(), high: high.into() }
    }

    pub(super) fn exactly(value: impl Into<Expr>) -> Self {
        let value = value.into();
        Self::new(value.clone(), value)
    }

    pub(super) fn exact(&self) -> Option<&Expr> {
        (self.low == self.high).then_some(&self.low)
    }

    pub(super) fn at(&self, latest: &[Value]) -> RangeInclusive<Value> {
        self.low.value(latest)..=self.high.value(latest)
    }
}

impl Field {
    /// Its range, if it is a number.
    pub(super) fn range(&self) -> Option<&Bounds> {
        if let Domain::Number { range, .. } = &self.domain { Some(range) } else { None }
    }

    pub(super) fn decimals(&self) -> u32 {
        if let Domain::Number { decimals, .. } = self.domain { decimals } else { 0 }
    }

    pub(super) fn choices(&self) -> &[String] {
        if let Domain::Choice(choices) = &self.domain { choices } else { &[] }
    }

    pub(super) fn alphabet(&self) -> &[char] {
        if let Domain::Word { alphabet, .. } = &self.domain { alphabet } else { &[] }
    }

    /// A letter's value is its index in the alphabet.
    pub(super) fn value_of(&self, letter: char) -> Option<Value> {
        self.alphabet().iter().position(|&other| other == letter).map(|index| index as Value)
    }

    /// The value of a letter, a number or a choice, as an input spells it.
    pub(super) fn value_spelled(&self, text: &str) -> Option<Value> {
        match &self.domain {
            Domain::Number { decimals, .. } => {
                parse_number(text).and_then(|(digits, own)| rescaled(digits, own, *decimals))
            }
            Domain::Word { .. } => self.value_of(text.parse().ok()?),
            Domain::Choice(choices) => {
                choices.iter().position(|choice| choice == text).map(|index| index as Value)
            }
        }
    }

    /// The values that one of its numbers, letters or choices may take.
    pub(super) fn values(&self, latest: &[Value]) -> RangeInclusive<Value> {
        match &self.domain {
            Domain::Number { range, .. } => range.at(latest),
            Domain::Word { alphabet, first, .. } => {
                let allowed = first.as_ref().map_or(Value::MAX, |first| first.value(latest));
                0..=allowed.min(alphabet.len() as Value) - 1
            }
            Domain::Choice(choices) => 0..=choices.len() as Value - 1,
        }
    }

    /// The values that its name may stand for, which for a word are its lengths.
    pub(super) fn own_values(&self, latest: &[Value]) -> RangeInclusive<Value> {
        match &self.domain {
            Domain::Word { length, .. } => length.at(latest),
            _ => self.values(latest),
        }
    }

    /// The value nearest to zero that its fixed bounds allow.
    pub(super) fn simplest(&self) -> Value {
        let Some(range) = self.range() else { return 0 };
        range.low.constant().unwrap_or(0).max(0).min(range.high.constant().unwrap_or(Value::MAX))
    }
}

impl Index<FieldId> for Shape {
    type Output = Field;

    fn index(&self, field: FieldId) -> &Field {
        &self.fields[field.0]
    }
}

impl Shape {
    pub(super) fn empty() -> Self {
        Self { fields: Vec::new(), items: Vec::new(), rules: Vec::new(), subtasks: Vec::new(), scopes: 0 }
    }

    pub(super) fn add_field(&mut self, name: &str, domain: Domain) -> FieldId {
        self.fields.push(Field { name: name.to_owned(), domain, is_list: false });
        FieldId(self.fields.len() - 1)
    }

    pub(super) fn add_text(&mut self, text: &str) -> FieldId {
        self.add_field("", Domain::Choice(vec![text.to_owned()]))
    }

    pub(super) fn new_scope(&mut self) -> Scope {
        self.scopes += 1;
        Scope(self.scopes)
    }

    pub(super) fn field_ids(&self) -> impl Iterator<Item = FieldId> + use<> {
        (0..self.fields.len()).map(FieldId)
    }

    /// At any depth. Those of a block come before those of the repeats in it.
    pub(super) fn all_items(&self) -> Vec<&Item> {
        let mut items = Vec::new();
        let mut blocks = vec![&self.items];
        while let Some(block) = blocks.pop() {
            for item in block {
                items.push(item);
                if let Item::Repeat(repeat) = item {
                    blocks.push(&repeat.body);
                }
            }
        }
        items
    }

    pub(super) fn rules_of(&self, scope: Scope) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(move |(other, _)| *other == scope).map(|(_, rule)| rule)
    }

    pub(super) fn has_rule(&self, wanted: &Rule) -> bool {
        self.rules.iter().any(|(_, rule)| rule == wanted)
    }

    /// Whether a list of parents has the rule of [`Rule::one_root`].
    pub(super) fn marks_root(&self, field: FieldId) -> bool {
        let mark = self[field].range().and_then(|range| range.low.constant());
        mark.is_some_and(|mark| self.has_rule(&Rule::one_root(field, mark)))
    }

    /// Of a number's values, or of a word's lengths.
    pub(super) fn set_range(&mut self, field: FieldId, bounds: Bounds) {
        if let Domain::Number { range, .. } | Domain::Word { length: range, .. } =
            &mut self.fields[field.0].domain
        {
            *range = bounds;
        }
    }
}

impl Item {
    /// Its own lines, of which a repeat has none.
    pub(super) fn lines(&self) -> &[Line] {
        match self {
            Self::Line(line) => std::slice::from_ref(line),
            Self::Either(lines) => lines,
            Self::Repeat(_) => &[],
        }
    }
}
