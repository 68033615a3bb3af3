//! How likely a layout is, among all that fit the examples: the product of the chances of its parts.
//!
//! Each chance is roughly the share of contest problems that have such a part, where they could. Only their ratios
//! matter. The values in the examples are equally likely under any layout, and so are left out, except that a block
//! of edges that makes a tree is hardly an accident.

use super::runs::runs;
use crate::shape::expr::{Expr, FieldId, Value};
use crate::shape::form::{Amount, Domain, Item, Line, Repeat, Shape, Times};
use crate::shape::graph::Graph;
use crate::shape::input::{Input, Length, column};

const FURTHER_LINE: f64 = 0.5;
const FURTHER_VALUE: f64 = 0.4;
/// In place of a single value.
const LIST: f64 = 0.8;
const OPEN_LIST: f64 = 0.002;
/// In place of a single line.
const REPEAT: f64 = 0.6;
const KINDS_OF_LINE: f64 = 0.1;
const REPEAT_WITH_NO_COUNT: f64 = 0.002;
const FIXED_COUNT: f64 = 0.005;
/// Data after a repeat is rarer than before it.
const LINE_AFTER_REPEAT: f64 = 0.5;
/// That more than a count stands before the test cases.
const LONG_HEADING: f64 = 0.03;

/// That a count is `n-1`, or any other form but `n`.
const ONE_LESS: f64 = 0.08;
const OTHER_FORM: f64 = 0.02;
/// That a number which counts lines has counted lines before, or is given before one that has.
const COUNT_REUSED: f64 = 0.1;
const COUNT_OUT_OF_ORDER: f64 = 0.3;
/// That the number of test cases also counts something within one.
const TESTS_AS_SIZE: f64 = 0.001;
/// That a count is the same in three examples or more.
const COUNT_CONSTANT: f64 = 0.05;
/// That a number alone on its line, with more to follow, counts nothing.
const IDLE_NUMBER: f64 = 0.05;

/// That one field has both digits and other letters, or words of digits that no number measures.
const ODD_WORDS: f64 = 0.02;
/// A random edge leaves a forest a forest about this often.
const EDGE_FITS_TREE: f64 = 0.6;

struct Weigher<'a> {
    shape: &'a Shape,
    inputs: &'a [Input],
    /// The logarithm of the product so far.
    total: f64,
    /// The numbers that have counted something, each with whether that was lines.
    counts: Vec<(FieldId, bool)>,
    /// The number of test cases, once they have begun.
    tests: Option<FieldId>,
}

/// The logarithm of the likelihood. `inputs` are the examples, as read by the shape.
pub(super) fn of(shape: &Shape, inputs: &[Input]) -> f64 {
    let mut weigher = Weigher { shape, inputs, total: 0.0, counts: Vec::new(), tests: None };
    weigher.block(&shape.items);
    weigher.total
}

impl Weigher<'_> {
    fn add(&mut self, chance: f64) {
        self.total += chance.ln();
    }

    fn add_if(&mut self, applies: bool, chance: f64) {
        self.add(if applies { chance } else { 1.0 });
    }

    fn block(&mut self, items: &[Item]) {
        for (index, item) in items.iter().enumerate() {
            let follows_repeat = index > 0 && matches!(items[index - 1], Item::Repeat(_));
            match item {
                Item::Line(line) => {
                    self.add_if(follows_repeat, LINE_AFTER_REPEAT);
                    self.add_if(index + 1 < items.len() && self.is_idle_number(line), IDLE_NUMBER);
                    self.line(line);
                }
                Item::Either(lines) => {
                    self.add(KINDS_OF_LINE);
                    lines.iter().for_each(|line| self.line(line));
                }
                Item::Repeat(repeat) => {
                    let follows_lone_count =
                        matches!(&items[..index], [Item::Line(heading)] if heading.parts.len() == 1);
                    self.add_if(repeat.body.len() > 1 && !follows_lone_count, LONG_HEADING);
                    self.repeat(repeat);
                }
            }
        }
    }

    fn is_idle_number(&self, line: &Line) -> bool {
        let [only] = &line.parts[..] else { return false };
        let is_count = self.shape.counts().into_iter().flat_map(Expr::names).any(|name| name == only.field);
        matches!(only.amount, Amount::One) && self.shape[only.field].range().is_some() && !is_count
    }

    fn line(&mut self, line: &Line) {
        self.add(FURTHER_LINE);
        for part in &line.parts {
            self.add(FURTHER_VALUE);
            match &part.amount {
                Amount::One => {}
                Amount::Counted(count) => {
                    self.add(LIST);
                    self.count(count, false);
                }
                Amount::Rest => {
                    self.add(OPEN_LIST);
                    self.free_lengths(false);
                }
            }
            if let Domain::Word { length, alphabet, .. } = &self.shape[part.field].domain {
                let has_digits = alphabet.iter().any(char::is_ascii_digit);
                let is_measured = length.high.constant().is_none();
                self.add_if(
                    has_digits && !(is_measured && alphabet.iter().all(char::is_ascii_digit)),
                    ODD_WORDS,
                );
            }
        }
    }

    fn repeat(&mut self, Repeat { times, body, .. }: &Repeat) {
        self.add(REPEAT);
        match times {
            Times::Counted(count) => self.count(count, true),
            Times::Until(_) => self.add(FURTHER_LINE),
            Times::UntilEnd => self.add(REPEAT_WITH_NO_COUNT),
        }
        if !matches!(times, Times::Counted(_)) {
            self.free_lengths(true);
        }
        if let (Times::Counted(count), [Item::Line(line)]) = (times, &body[..])
            && count.linear().is_some_and(|count| count.offset == -1)
            && let Some(edges) = self.edges_of_trees(line)
        {
            self.total -= ONE_LESS.ln() + edges as f64 * EDGE_FITS_TREE.ln();
        }
        if let (Times::Counted(count), [_, _, ..]) = (times, &body[..]) {
            self.tests = count.names().next();
        }
        self.block(body);
    }

    fn count(&mut self, count: &Expr, counts_lines: bool) {
        if count.has_index() {
            return self.add(OTHER_FORM);
        }
        let Some(count) = count.linear() else {
            return self.add(FIXED_COUNT / count.constant().unwrap_or(1).max(1) as f64);
        };
        self.add(match (count.factor, count.offset) {
            (1, 0) => 1.0,
            (1, -1) => ONE_LESS,
            _ => OTHER_FORM,
        });
        self.add_if(counts_lines && self.counts.contains(&(count.name, true)), COUNT_REUSED);
        self.add_if(
            counts_lines && self.counts.iter().any(|&(other, lines)| lines && other > count.name),
            COUNT_OUT_OF_ORDER,
        );
        let values: Vec<Value> =
            self.inputs.iter().flat_map(|input| column(&input.atoms, count.name)).collect();
        self.add_if(values.len() >= 3 && values.iter().all(|&value| value == values[0]), COUNT_CONSTANT);
        self.add_if(self.tests == Some(count.name), TESTS_AS_SIZE);
        self.counts.push((count.name, counts_lines));
    }

    /// A length that no count explains is one guess among as many.
    fn free_lengths(&mut self, of_repeats: bool) {
        let sequences = self.inputs.iter().flat_map(|input| &input.sequences);
        for sequence in sequences
            .filter(|sequence| matches!(sequence.length, Length::Free) && sequence.is_repeat == of_repeats)
        {
            self.add(1.0 / (sequence.len() + 1) as f64);
        }
    }

    /// How many edges there are in all, if a repeated line's first two numbers always make a tree.
    fn edges_of_trees(&self, line: &Line) -> Option<usize> {
        let [from, to, ..] = &line.parts[..] else { return None };
        let mut total = 0;
        for run in runs(self.shape, self.inputs, from.field) {
            let edges: Vec<_> = column(run, from.field).into_iter().zip(column(run, to.field)).collect();
            let first =
                edges.iter().map(|&(from, to)| from.min(to)).min().filter(|first| (0..=1).contains(first))?;
            let vertices = first..=first + edges.len() as Value;
            let is_labelled = edges.iter().all(|(from, to)| vertices.contains(from.max(to)));
            (is_labelled && Graph::Tree.holds(&edges, vertices)).then_some(())?;
            total += edges.len();
        }
        Some(total)
    }
}
