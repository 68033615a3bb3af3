//! Makes inputs of a shape. An attempt is read back, and made again if it broke some rule.

mod bisect;
mod budget;
mod collisions;
mod columns;
mod design;
mod designs;
mod edge_lines;
mod graphs;
mod guidance;
mod narrowing;
mod pattern;
mod planning;
mod recipe;
mod retry;
mod style;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::expr::{Expr, FieldId, MAX_VALUE, Value};
use super::form::{Amount, Item, Line, Part, Repeat, Scope, Shape, Times};
use super::input::{Atom, AtomKind, entries, text_of};
use super::memory::Memory;
use super::rule::Rule;
use crate::base::seed::Rng;
use budget::Budget;
pub(crate) use design::Design;
use edge_lines::EdgeLine;
use guidance::Guidance;
use recipe::{Branching, Split};
pub(crate) use recipe::{Recipe, Schedule, Theme};
use retry::{ATTEMPTS, retry};
pub(super) use style::{Style, uniform};

/// The most numbers and letters in one input.
const MAX_ATOMS: usize = 4_000_000;
/// The most fixed text in one input, since a shape may repeat a long piece.
const MAX_TEXT_BYTES: usize = 64 << 20;
/// A design leaves little to chance, and its inputs are large.
const ATTEMPTS_AT_A_DESIGN: u64 = 3;
/// How often a line or a round that breaks a rule is drawn again.
const REDRAWS: usize = 30;
/// Sizes within a repeat share the scale, but each may be this large.
const MIN_INNER_SCALE: u64 = 8;
/// A few equal edges are a corner case, and thousands are a waste.
const MAX_SCALE_OF_ALIKE_EDGES: u64 = 100;

impl Shape {
    /// An input that fits, and follows `recipe` as far as the rules let it.
    pub(crate) fn generate(&self, recipe: Recipe, rng: &mut Rng) -> Option<String> {
        self.generate_with(recipe, Guidance::default(), rng)
    }

    /// As [`generate`](Self::generate), where a value may also be one of a program's constants, or next to one.
    pub(crate) fn generate_near(&self, constants: &[Value], recipe: Recipe, rng: &mut Rng) -> Option<String> {
        self.generate_with(recipe, Guidance { constants, ..Guidance::default() }, rng)
    }

    fn generate_with(&self, recipe: Recipe, guidance: Guidance<'_>, rng: &mut Rng) -> Option<String> {
        let attempts = if guidance.columns.is_empty() { ATTEMPTS } else { ATTEMPTS_AT_A_DESIGN };
        retry(recipe, attempts, |recipe| {
            let text = Generator::new(self, recipe, guidance, rng).input()?;
            if self.check(&text).is_ok() { Ok(text) } else { Err(Failure::DeadEnd) }
        })
    }

    /// Of a repeat with no count, whose first line may have a rule such as `index <= 30`.
    fn max_rounds(&self, body: &[Item]) -> Value {
        let lines = body.iter().take(1).flat_map(Item::lines);
        let mut rules =
            lines.flat_map(|line| self.rules_of(line.scope)).filter(|rule| rule.last_field().is_none());
        let Some(rule) = rules.next() else { return Value::MAX };
        bisect::last_where(1..=MAX_VALUE, |index| !rule.is_broken_by(&[index])).unwrap_or(1)
    }

    fn max_kinds_of_line(&self) -> usize {
        let kinds = |item: &Item| if let Item::Either(lines) = item { lines.len() } else { 0 };
        self.all_items().into_iter().map(kinds).max().unwrap_or(0)
    }
}

enum Failure {
    TooLarge,
    DeadEnd,
}

type Result<T = ()> = std::result::Result<T, Failure>;

/// How one field is drawn in one attempt.
struct Draws {
    is_size: bool,
    style: Style,
    field_seed: u64,
    /// The length of its words, where they must all have one.
    word_length: Option<usize>,
    /// Values that were drawn together, last first.
    planned: Vec<Value>,
}

struct Generator<'a> {
    shape: &'a Shape,
    recipe: Recipe,
    guidance: Guidance<'a>,
    rng: &'a mut Rng,
    branching: Branching,
    edge_lines: Vec<EdgeLine>,
    split: Split,
    fields: Vec<Draws>,
    memory: Memory,
    /// Those of the sums in the open scopes.
    budgets: Vec<Budget<'a>>,
    /// The shape's number of test cases, if it has one.
    test_count: Option<FieldId>,
    atoms: Vec<Atom>,
    /// The scopes that are being made, outermost first, each with its number of rounds.
    open: Vec<(Scope, usize)>,
    /// Which element of how many is being made in each open sequence, outermost first.
    sequences: Vec<(usize, usize)>,
    /// Set while something is drawn again, when a fixed style would only repeat the fault.
    is_redrawing: bool,
}

impl<'a> Generator<'a> {
    fn new(shape: &'a Shape, recipe: Recipe, guidance: Guidance<'a>, rng: &'a mut Rng) -> Self {
        let sizes = shape.sizes();
        let edge_lines = shape.edge_lines();
        // In a large graph, ends that are all alike would be one edge over and over.
        let is_left_to_chance = |field| {
            recipe.scale > MAX_SCALE_OF_ALIKE_EDGES
                && edge_lines.iter().any(|line| line.ends.contains(&field))
        };
        let draws = |field: FieldId| {
            let is_size = sizes.contains(&field);
            let style = match recipe.focus {
                Some((focus, style)) if focus == field => style,
                _ if is_size => recipe.sizes.unwrap_or_else(|| Style::for_a_size(rng)),
                _ if is_left_to_chance(field) && recipe.values.is_some() => Style::Uniform,
                _ if recipe.magnitude.is_some() => Style::for_exploring(rng),
                _ => recipe.values.unwrap_or_else(|| Style::for_a_value(rng)),
            };
            Draws { is_size, style, field_seed: rng.bits(), word_length: None, planned: Vec::new() }
        };
        let fields = shape.field_ids().map(draws).collect();
        let default =
            [Branching::Random, Branching::Random, Branching::Random, Branching::Path, Branching::Star];
        let branching = recipe.branching.unwrap_or_else(|| rng.pick(&default));
        let test_count = shape.test_count();
        let split = recipe
            .split
            .unwrap_or_else(|| if test_count.is_some() { rng.pick(&Split::ALL) } else { Split::Many });
        Self {
            shape,
            recipe,
            guidance,
            rng,
            branching,
            edge_lines,
            fields,
            split,
            memory: Memory::new(shape),
            budgets: Vec::new(),
            test_count,
            atoms: Vec::new(),
            open: Vec::new(),
            sequences: Vec::new(),
            is_redrawing: false,
        }
    }

    fn input(mut self) -> Result<String> {
        self.block(&self.shape.items)?;
        let text_length =
            |atom: &Atom| Some(self.shape[atom.field()?].choices().get(atom.value as usize)?.len());
        if self.atoms.iter().filter_map(text_length).sum::<usize>() > MAX_TEXT_BYTES {
            return Err(Failure::TooLarge);
        }
        Ok(text_of(self.shape, self.atoms))
    }

    fn block(&mut self, items: &[Item]) -> Result {
        for item in items {
            match item {
                Item::Line(line) => self.line(line)?,
                Item::Either(lines) => {
                    let kind = match self.recipe.kinds {
                        Some(kinds) => kinds[usize::from(self.is_in_second_half())],
                        None => self.rng.below(lines.len()),
                    };
                    let mut in_turn = lines.iter().cycle().skip(kind % lines.len()).take(lines.len());
                    self.line(in_turn.find(|line| self.can_follow(line)).ok_or(Failure::DeadEnd)?)?;
                }
                Item::Repeat(repeat) => self.repeat(repeat)?,
            }
        }
        Ok(())
    }

    /// Makes something until `is_good` takes its atoms.
    fn persist(
        &mut self,
        make: impl Fn(&mut Self) -> Result,
        mut is_good: impl FnMut(&Self, &[Atom]) -> bool,
    ) -> Result {
        let (start, was_redrawing) = (self.atoms.len(), self.is_redrawing);
        // Redraws within redraws would multiply.
        for _ in 0..if was_redrawing { 3 } else { REDRAWS } {
            let budgets = self.budgets.clone();
            make(self)?;
            if is_good(self, &self.atoms[start..]) {
                self.is_redrawing = was_redrawing;
                return Ok(());
            }
            self.atoms.truncate(start);
            self.budgets = budgets;
            self.is_redrawing = true;
        }
        Err(Failure::DeadEnd)
    }

    fn line(&mut self, line: &Line) -> Result {
        let start = self.atoms.len();
        self.memory.begin_line(self.shape, line);
        self.open_scope(line.scope, 1);
        self.persist(
            |this| line.parts.iter().try_for_each(|part| this.part(part)),
            |this, atoms| {
                this.shape.rules_of(line.scope).all(|rule| rule.holds(this.shape, atoms, &this.memory))
            },
        )?;
        self.close();
        self.memory.end_line(self.shape, line, &self.atoms[start..]);
        self.push(AtomKind::LineEnd.into())
    }

    fn repeat(&mut self, Repeat { scope, times, body }: &Repeat) -> Result {
        let rounds = match times {
            Times::Counted(count) => self.count(count)?,
            Times::Until(_) | Times::UntilEnd => self.free_length(1..=self.shape.max_rounds(body))?,
        };
        // Single numbers are planned to be distinct; words and pairs are drawn again.
        let shape = self.shape;
        let distinct = shape.rules_of(*scope).find_map(|rule| match rule {
            Rule::Distinct(fields) if fields.len() > 1 || shape[fields[0]].range().is_none() => Some(fields),
            _ => None,
        });
        let (outer_scale, mut seen) = (self.recipe.scale, HashSet::new());
        self.recipe.scale = (outer_scale / rounds.max(1) as u64).max(outer_scale.min(MIN_INNER_SCALE));
        self.memory.begin_repeat(body);
        self.open_scope(*scope, rounds);
        self.sequence(rounds, |this| {
            this.push(AtomKind::Opening.into())?;
            this.persist(
                |this| this.block(body),
                |_, atoms| distinct.is_none_or(|fields| seen.insert(entries(shape, atoms, fields))),
            )
        })?;
        self.close();
        self.recipe.scale = outer_scale;
        if let Times::Until(marker) = *times {
            self.atoms.extend([AtomKind::Value(marker), AtomKind::LineEnd].map(Atom::from));
        }
        Ok(())
    }

    fn open_scope(&mut self, scope: Scope, rounds: usize) {
        self.open.push((scope, rounds));
        let shape = self.shape;
        self.budgets.extend(
            shape.rules_of(scope).filter_map(|rule| Budget::of(rule, scope, self.sequences.len(), shape)),
        );
    }

    /// Ends the innermost scope, and forgets what was planned for it.
    fn close(&mut self) {
        let Some((scope, _)) = self.open.pop() else { return };
        for field in self.shape.rules_of(scope).flat_map(Rule::fields) {
            self.fields[field.0].planned.clear();
            self.fields[field.0].word_length = None;
        }
        self.budgets.retain(|budget| budget.scope != scope);
    }

    fn sequence(&mut self, count: usize, mut element: impl FnMut(&mut Self) -> Result) -> Result {
        let outer_index = self.memory.index();
        for index in 0..count {
            self.sequences.push((index, count));
            self.memory.enter(index);
            element(self)?;
            self.sequences.pop();
        }
        self.memory.return_to(outer_index);
        Ok(())
    }

    fn part(&mut self, &Part { field, ref amount }: &Part) -> Result {
        let count = match amount {
            Amount::One => return self.entry(field, 1),
            Amount::Counted(count) => self.count(count)?,
            Amount::Rest => self.free_length(1..=Value::MAX)?,
        };
        let start = self.atoms.len();
        self.sequence(count, |this| this.entry(field, count))?;
        self.memory.end_list(field, &self.atoms[start..]);
        Ok(())
    }

    /// One number, word or choice, of `on_line` of them.
    fn entry(&mut self, field: FieldId, on_line: usize) -> Result {
        let shape = self.shape;
        if shape[field].alphabet().is_empty() {
            self.value(field, on_line)?;
        } else {
            let letters = self.word_length(field)?;
            self.push(AtomKind::Word(field).into())?;
            self.sequence(letters, |this| this.value(field, letters))?;
            self.memory.latest[field.0] = letters as Value;
        }
        self.budgets.iter_mut().for_each(|budget| budget.spend(field, &self.memory.latest));
        Ok(())
    }

    fn word_length(&mut self, field: FieldId) -> Result<usize> {
        if let Some(length) = self.fields[field.0].word_length {
            return Ok(length);
        }
        let range = self.within_budgets(field, self.shape[field].own_values(&self.memory.latest));
        let mut length = match self.guidance.columns.get(field.0) {
            Some(column) if !range.is_empty() => as_count(column.size.of(&self.within_scale(range.clone())))?,
            _ => self.free_length(range.clone())?,
        };
        if length % 2 == 1 && self.shape.has_rule(&Rule::Balanced(field)) {
            let even = [length + 1, length - 1]
                .into_iter()
                .find(|&even| even > 0 && range.contains(&(even as Value)));
            length = even.unwrap_or(length);
        }
        let is_shared = self.shape.has_rule(&Rule::SameLength(field));
        self.fields[field.0].word_length = is_shared.then_some(length);
        Ok(length)
    }

    fn value(&mut self, field: FieldId, on_line: usize) -> Result {
        if self.fields[field.0].planned.is_empty() {
            self.plan(field, on_line)?;
        }
        let value = match self.fields[field.0].planned.pop() {
            Some(value) => value,
            None => self.draw_lawful(field, self.sequences.last().copied().unwrap_or((0, 1)))?,
        };
        self.memory.latest[field.0] = value;
        self.push(Atom { kind: AtomKind::Value(field), value })
    }

    fn draw(
        &mut self,
        field: FieldId,
        mut range: RangeInclusive<Value>,
        position: (usize, usize),
    ) -> Result<Value> {
        let Draws { is_size, style, field_seed, .. } = self.fields[field.0];
        if range.is_empty() {
            return Err(Failure::DeadEnd);
        }
        if is_size && self.recipe.focus.is_none_or(|(focus, _)| focus != field) {
            range = self.within_scale(range);
            if self.test_count == Some(field) {
                range = self.split.test_counts(range);
            }
        } else if let (Some(magnitude), Some(_)) = (self.recipe.magnitude, self.shape[field].range()) {
            let unit = 10_i128.pow(self.shape[field].decimals());
            range = style::within_reach(&range, magnitude.saturating_mul(unit).min(MAX_VALUE));
        }
        if self.is_redrawing {
            return Ok(uniform(&range, self.rng));
        }
        Ok(match (self.guidance.columns.get(field.0), style) {
            (Some(column), _) if is_size => column.size.of(&self.in_proportion(field, range)),
            (Some(column), _) => column.draw(&range, position, field_seed, self.rng),
            (None, Style::Echo) => self.echo(&range),
            (None, Style::EachOnce) => {
                let row = self.sequences.iter().rev().nth(1).map_or(0, |&(row, _)| row);
                style::each_once(&range, position, row, field_seed)
            }
            (None, _) => style.draw(&range, position, field_seed, self.rng),
        })
    }

    /// A value of the input so far or of the program, or one next to it.
    fn echo(&mut self, range: &RangeInclusive<Value>) -> Value {
        let value = match self.guidance.constants {
            constants @ [_, ..] if self.atoms.is_empty() || self.rng.chance(0.4) => self.rng.pick(constants),
            _ if self.atoms.is_empty() => 0,
            _ => self.rng.pick(&self.atoms).value,
        };
        let near = value + self.rng.pick(&[-1, 0, 0, 1]);
        if range.contains(&near) { near } else { uniform(range, self.rng) }
    }

    fn is_in_second_half(&self) -> bool {
        self.sequences.last().is_some_and(|&(index, count)| 2 * index >= count)
    }

    fn within_scale(&self, range: RangeInclusive<Value>) -> RangeInclusive<Value> {
        let (low, high) = range.into_inner();
        low..=high.min(Value::from(self.recipe.scale).max(low))
    }

    /// A small copy of a design keeps the ratio of two large sizes, such as of edges to vertices.
    fn in_proportion(&self, size: FieldId, range: RangeInclusive<Value>) -> RangeInclusive<Value> {
        /// A size that is smaller than the greatest by more than this factor is not a large one.
        const MAX_RATIO: Value = 4;
        // Sizes within a repeat share the scale already.
        if !self.sequences.is_empty() {
            return range;
        }
        let (scale, full_scale) = (Value::from(self.recipe.scale), Value::from(self.shape.greatest_scale()));
        let scaled =
            self.shape.extreme_values(|range| *range.end())[size.0].saturating_mul(scale) / full_scale;
        let (low, high) = range.into_inner();
        low..=if scale < full_scale { high.min(scaled.max(scale / MAX_RATIO).max(low)) } else { high }
    }

    fn count(&self, count: &Expr) -> Result<usize> {
        as_count(count.value(&self.memory.latest))
    }

    /// A length that the input does not state. A word cannot be empty unless it must.
    fn free_length(&mut self, range: RangeInclusive<Value>) -> Result<usize> {
        let (low, high) = range.into_inner();
        let range = self.within_scale(low.max(1).min(high)..=high);
        let style = self.recipe.sizes.filter(|_| !self.is_redrawing).unwrap_or(Style::Uniform);
        as_count(style.draw(&range, (0, 1), 0, self.rng))
    }

    fn push(&mut self, atom: Atom) -> Result {
        self.atoms.push(atom);
        if self.atoms.len() > 2 * MAX_ATOMS { Err(Failure::TooLarge) } else { Ok(()) }
    }
}

fn as_count(value: Value) -> Result<usize> {
    if value > MAX_ATOMS as Value { Err(Failure::TooLarge) } else { Ok(value.max(0) as usize) }
}
