//! Which of a shape's fields say how large an input is, and how large they can be.

use std::ops::RangeInclusive;

use super::expr::{Expr, FieldId, Value};
use super::form::{Amount, Bounds, Domain, Field, Item, Repeat, Shape, Times};
use super::input::column;
use super::memory::Memory;
use super::rule::Rule;
use crate::base::error::{Result, error};
use crate::base::io::text::clipped;

/// A field that only bounds others, and may be greater than this, is a quantity such as a weight.
pub(super) const GREATEST_SIZE: Value = 10_000_000;

/// The greatest size that is tried, if a shape allows still more.
const GREATEST_SCALE: u64 = 1_000_000;

impl Shape {
    /// What says how many lines, elements or letters there are.
    pub(super) fn counts(&self) -> Vec<&Expr> {
        let mut counts = Vec::new();
        for item in self.all_items() {
            if let Item::Repeat(Repeat { times: Times::Counted(count), .. }) = item {
                counts.push(count);
            }
            for part in item.lines().iter().flat_map(|line| &line.parts) {
                if let Amount::Counted(count) = &part.amount {
                    counts.push(count);
                }
                if let Domain::Word { length, .. } = &self[part.field].domain {
                    counts.push(&length.high);
                }
            }
        }
        counts
    }

    /// The fields that say how large an input is: counts, and such as a graph's number of vertices.
    pub(super) fn sizes(&self) -> Vec<FieldId> {
        let is_modest = |&field: &FieldId| {
            let high = self[field].range().and_then(|range| range.high.constant());
            high.is_some_and(|high| high <= GREATEST_SIZE)
        };
        let bounds = self.fields.iter().filter_map(Field::range).flat_map(|range| range.high.names());
        let mut sizes: Vec<FieldId> =
            self.counts().into_iter().flat_map(Expr::names).chain(bounds.filter(is_modest)).collect();
        sizes.retain(|&size| self[size].range().is_some() && !self[size].is_list);
        sizes.sort();
        sizes.dedup();
        sizes
    }

    /// The number of test cases, if an input is that number and then so many inputs that have sizes of their own.
    pub(super) fn test_count(&self) -> Option<FieldId> {
        let [Item::Line(first), Item::Repeat(Repeat { times: Times::Counted(count), .. })] = &self.items[..]
        else {
            return None;
        };
        let field = count.linear()?.name;
        let uses = self.counts().into_iter().filter(|count| count.names().any(|name| name == field)).count();
        (first.parts.len() == 1 && uses == 1 && (self.sizes().len() > 1 || self.has_sums())).then_some(field)
    }

    pub(super) fn has_sums(&self) -> bool {
        self.rules.iter().any(|(_, rule)| matches!(rule, Rule::Sum { .. }))
    }

    /// The name of the count that it is most natural to grow.
    pub(crate) fn main_size(&self) -> Option<&str> {
        let names: Vec<&str> = self.sizes().into_iter().map(|size| &*self[size].name).collect();
        let is_tests = |name: &str| self.test_count().is_some_and(|tests| self[tests].name == name);
        let default = names.iter().find(|name| name.eq_ignore_ascii_case("n"));
        default.or(names.iter().find(|name| !is_tests(name))).or(names.first()).copied()
    }

    /// The shape in which the whole number `name` is always `value`, whatever its range.
    pub(crate) fn with_fixed(mut self, name: &str, value: u64) -> Result<Self> {
        let is_whole = |field: &Field| field.range().is_some() && field.decimals() == 0;
        let Some(field) = self.fields.iter().position(|field| field.name == name && is_whole(field)) else {
            let names: Vec<&str> = self.sizes().into_iter().map(|size| &*self[size].name).collect();
            return Err(error!(
                Usage,
                "the shape has no count '{}'; it has {}",
                clipped(name, 40),
                names.join(", ")
            ));
        };
        self.set_range(FieldId(field), Bounds::exactly(Value::from(value)));
        Ok(self)
    }

    /// The most that any size may be.
    fn greatest_size(&self) -> Value {
        let greatest = self.extreme_values(|range| *range.end());
        let counts = self.counts().into_iter().map(|count| count.value(&greatest));
        counts.chain(self.sizes().into_iter().map(|size| greatest[size.0])).max().unwrap_or(100)
    }

    /// The furthest from zero that a number which is no size may be.
    pub(crate) fn greatest_magnitude(&self) -> Value {
        let ends = [self.extreme_values(|range| *range.start()), self.extreme_values(|range| *range.end())];
        let sizes = self.sizes();
        let numbers =
            self.field_ids().filter(|field| self[*field].range().is_some() && !sizes.contains(field));
        numbers.flat_map(|field| ends.iter().map(move |values| values[field.0].abs())).max().unwrap_or(0)
    }

    /// The values of the fields, if each takes one end of its range.
    pub(super) fn extreme_values(&self, end: impl Fn(RangeInclusive<Value>) -> Value) -> Vec<Value> {
        let mut values = Memory::new(self).latest;
        for field in self.field_ids() {
            values[field.0] = end(self[field].own_values(&values));
        }
        values
    }

    pub(crate) fn greatest_scale(&self) -> u64 {
        self.greatest_size().clamp(4, GREATEST_SCALE.into()) as u64
    }

    /// Such as `n = 500, m = 3`: the greatest that each size is in an input. Empty if it has none.
    pub(crate) fn sizes_in(&self, text: &str) -> String {
        let atoms = self.read(text).map(|input| input.atoms).unwrap_or_default();
        let size = |field: FieldId| {
            Some(format!("{} = {}", self[field].name, column(&atoms, field).into_iter().max()?))
        };
        self.sizes().into_iter().filter_map(size).collect::<Vec<_>>().join(", ")
    }
}
