//! A shape's names and arithmetic, in Python.

use crate::shape::expr::{Call, Expr, FieldId, Function, Term, magnitude_text};
use crate::shape::form::{Domain, Shape};

/// Python's keywords, and the names that an exported program uses itself.
const TAKEN: &str = "False None True and as assert async await break class continue def del elif else except finally for from \
    global if import in is lambda nonlocal not or pass raise return try while with yield \
    abs all answer at enumerate given int joined len list main max min output quotient range re remainder set sorted str sum sys \
    unfinished value zip Counter Fraction Path Reader";

/// Counts the elements of a list.
pub(super) const ELEMENT_INDEX: &str = "index";

/// The variable of each field, by its index.
pub(super) struct Names<'a> {
    pub(super) shape: &'a Shape,
    variables: Vec<String>,
}

/// The variable that counts the elements or rounds at hand, from 1. Outside of any, there is none.
pub(super) type Index<'a> = Option<&'a str>;

impl<'a> Names<'a> {
    pub(super) fn of(shape: &'a Shape) -> Self {
        let mut variables: Vec<String> = Vec::new();
        for field in &shape.fields {
            let mut name = field.name.clone();
            if ["all_", "are_", "has_", "index", "is_", "read_", "seen_", "total_"]
                .iter()
                .any(|start| name.starts_with(start))
            {
                name.insert_str(0, "the_");
            }
            while !name.is_empty()
                && (TAKEN.split_whitespace().any(|taken| taken == name) || variables.contains(&name))
            {
                name.push('_');
            }
            variables.push(name);
        }
        Self { shape, variables }
    }

    /// It is empty for fixed text.
    pub(super) fn variable(&self, field: FieldId) -> &str {
        &self.variables[field.0]
    }

    /// The list that has a field's values over so many levels of repeats.
    pub(super) fn collected(&self, field: FieldId, levels: usize) -> String {
        "all_".repeat(levels) + self.variable(field)
    }

    /// The type of that list.
    pub(super) fn type_of(&self, field: FieldId, levels: usize) -> String {
        let element = match self.shape[field].domain {
            Domain::Number { decimals: 0, .. } => "int",
            Domain::Number { .. } => "Fraction",
            Domain::Word { .. } | Domain::Choice(_) => "str",
        };
        let lists = levels + usize::from(self.shape[field].is_list);
        format!("{}{element}{}", "list[".repeat(lists), "]".repeat(lists))
    }

    /// `decimals` is as for the shape's own text.
    pub(super) fn expression(&self, expr: &Expr, decimals: u32, index: Index<'_>) -> String {
        self.sum(expr, decimals, &|field| self.element(field, index), index)
    }

    /// With `list` standing for the Python variable `value`, and any other list for its last element.
    pub(super) fn expression_of_each(&self, expr: &Expr, list: FieldId) -> String {
        self.sum(
            expr,
            0,
            &|field| if field == list { "value".to_owned() } else { self.element(field, None) },
            None,
        )
    }

    /// A list stands for its element at the index.
    fn element(&self, field: FieldId, index: Index<'_>) -> String {
        let variable = self.variable(field);
        match index {
            _ if !self.shape[field].is_list => variable.to_owned(),
            Some(index) => format!("at({variable}, {index})"),
            None => format!("{variable}[-1]"),
        }
    }

    fn sum(
        &self,
        expr: &Expr,
        decimals: u32,
        element: &dyn Fn(FieldId) -> String,
        index: Index<'_>,
    ) -> String {
        let mut text = String::new();
        for term in &expr.0 {
            text += match (text.is_empty(), term.factor < 0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            text += &self.product(term, decimals, element, index);
        }
        if text.is_empty() { "0".to_owned() } else { text }
    }

    /// Without its sign.
    fn product(
        &self,
        term: &Term,
        decimals: u32,
        element: &dyn Fn(FieldId) -> String,
        index: Index<'_>,
    ) -> String {
        let number = |&field: &FieldId| match &self.shape[field].domain {
            Domain::Number { .. } => element(field),
            Domain::Word { .. } => format!("len({})", element(field)),
            Domain::Choice(choices) => format!("{}.index({})", strings(choices), element(field)),
        };
        let mut factors: Vec<String> = term.names.iter().map(number).collect();
        factors.extend(term.calls.iter().map(|call| self.call(call, element, index)));
        let decimals =
            decimals.saturating_sub(term.names.iter().map(|&name| self.shape[name].decimals()).sum());
        let factor = magnitude_text(term.factor.abs(), decimals);
        if decimals > 0 {
            factors.insert(0, format!("Fraction(\"{factor}\")"));
        } else if factors.is_empty() || factor != "1" {
            factors.insert(0, factor);
        }
        factors.join(" * ")
    }

    fn call(
        &self,
        Call { function, arguments }: &Call,
        element: &dyn Fn(FieldId) -> String,
        index: Index<'_>,
    ) -> String {
        let texts: Vec<String> =
            arguments.iter().map(|argument| self.sum(argument, 0, element, index)).collect();
        let bracketed = |at: usize| {
            let is_plain = texts[at].chars().all(|letter| letter.is_alphanumeric() || letter == '_');
            if is_plain { texts[at].clone() } else { format!("({})", texts[at]) }
        };
        let has_positive_divisor =
            arguments.get(1).and_then(Expr::constant).is_some_and(|divisor| divisor > 0);
        match function {
            Function::Min | Function::Max if texts.len() == 1 => bracketed(0),
            Function::Min | Function::Max | Function::Abs => format!("{function}({})", texts.join(", ")),
            Function::Length => texts[0].clone(),
            Function::Group => bracketed(0),
            Function::Index => index.unwrap_or("0").to_owned(),
            Function::Prime => format!("is_prime({})", texts[0]),
            Function::Quotient if has_positive_divisor => format!("({} // {})", bracketed(0), bracketed(1)),
            Function::Remainder if has_positive_divisor => format!("({} % {})", bracketed(0), bracketed(1)),
            Function::Quotient => format!("quotient({})", texts.join(", ")),
            Function::Remainder => format!("remainder({})", texts.join(", ")),
            Function::Power if has_positive_divisor => format!("{} ** {}", bracketed(0), bracketed(1)),
            Function::Power => format!("{} ** max(0, {})", bracketed(0), texts[1]),
        }
    }
}

/// A Python literal, whatever the text holds.
pub(super) fn string(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\x{:02x}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

pub(super) fn strings(texts: &[impl AsRef<str>]) -> String {
    format!("[{}]", texts.iter().map(|text| string(text.as_ref())).collect::<Vec<_>>().join(", "))
}
