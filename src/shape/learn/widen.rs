//! Widens a learned shape as far as a validator allows.

use super::quoted::{self, Validate};
use crate::base::error::Result;
use crate::base::seed::Seed;
use crate::shape::expr::{Expr, FieldId, Value, rescaled};
use crate::shape::form::{Bounds, Domain, Shape};
use crate::shape::generate::{Recipe, Style};
use crate::shape::rule::Rule;

/// A validator that accepts a size of this bounds it by nothing, and the size is then kept to the second figure.
const UNBOUNDED_SIZE: Value = 2_000_000;
const MODEST_SIZE: Value = 1000;
/// How many rejected inputs settle that something is not allowed.
const REJECTIONS: usize = 3;
/// How many inputs are made in search of those.
const SEARCHED: u64 = 40;

/// Which bounds are worth the validator's time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Shrinking only ever needs values nearer to zero.
    TowardsZero,
    BothWays,
}

struct Widener<'a> {
    shape: Shape,
    validation_error: Validate<'a>,
    is_late: &'a dyn Fn() -> bool,
}

/// Each change is kept only if the validator states it, or accepts an input that needs it. None is tried once it `is_late`.
pub(crate) fn widen<'a>(
    shape: Shape,
    reach: Reach,
    validation_error: Validate<'a>,
    is_late: &'a dyn Fn() -> bool,
) -> Result<Shape> {
    let mut widener = Widener { shape, validation_error, is_late };
    for index in (0..widener.shape.rules.len()).rev() {
        let mut looser = widener.shape.clone();
        looser.rules.remove(index);
        widener.adopt(looser, None)?;
    }
    let mut probed = Vec::new();
    for field in widener.shape.field_ids().take_while(|_| !is_late()) {
        if let Domain::Word { length, .. } = widener.shape[field].domain.clone() {
            widener.grow(field, &length, reach)?;
        }
        if let Some(range) = quoted::range(&widener.shape, field, widener.validation_error)? {
            widener.shape.set_range(field, range);
            continue;
        }
        probed.push(field);
        widener.untie(field)?;
        for side in [Style::Least, Style::Greatest] {
            widener.move_bound(field, side, reach)?;
        }
    }
    // Under x < y, x had no room to grow until y had grown.
    if widener.shape.rules.iter().any(|(_, rule)| matches!(rule, Rule::Compare { .. })) {
        for field in probed {
            widener.move_bound(field, Style::Greatest, reach)?;
        }
    }
    Ok(widener.shape)
}

impl Widener<'_> {
    /// Says whether it did.
    fn adopt(&mut self, looser: Shape, focus: Option<(FieldId, Style)>) -> Result<bool> {
        if (self.is_late)() {
            return Ok(false);
        }
        let recipe = |index: u64, values| Recipe { focus, values, ..Recipe::mixed(3 + index % 6) };
        let reaches_bound = |text: &String| {
            let Some((field, side)) = focus else { return true };
            let bound = looser[field]
                .range()
                .and_then(|range| if side == Style::Least { &range.low } else { &range.high }.constant());
            looser.read(text).is_ok_and(|input| {
                input.atoms.iter().any(|atom| atom.field() == Some(field) && Some(atom.value) == bound)
            })
        };
        // Making inputs is expensive where the rules leave little room, so the first failure ends it.
        let made_with = |values| {
            let looser = &looser;
            (0..SEARCHED)
                .map_while(move |index| looser.generate(recipe(index, values), &mut Seed(0).rng(index)))
        };
        // Under a rule such as x < y, one value reaches its bound only if the others go along.
        let made = made_with(focus.map(|_| Style::Uniform))
            .chain(focus.into_iter().flat_map(|(_, side)| made_with(Some(side))));
        let telling: Vec<String> = made
            .filter(|text| self.shape.check(text).is_err())
            .filter(reaches_bound)
            .take(REJECTIONS)
            .collect();
        // A bound needs one witness. A dropped rule may let through much that is invalid, and needs all.
        let mut is_allowed = false;
        for text in &telling {
            is_allowed = (self.validation_error)(text)?.is_none();
            if is_allowed == focus.is_some() {
                break;
            }
        }
        if is_allowed {
            self.shape = looser;
        }
        Ok(is_allowed)
    }

    fn with_range(&self, field: FieldId, range: Bounds) -> Shape {
        let mut shape = self.shape.clone();
        shape.set_range(field, range);
        shape
    }

    /// Tries a fixed bound in place of one that names another number.
    fn untie(&mut self, field: FieldId) -> Result<()> {
        let Some(range) = self.shape[field].range() else { return Ok(()) };
        let named = range
            .high
            .linear()
            .and_then(|high| Some(high.at(self.shape[high.name].range()?.high.constant()?)));
        let low = range.low.constant().unwrap_or(1);
        if let Some(high) = named.filter(|&high| high >= low) {
            self.adopt(self.with_range(field, Bounds::new(low, high)), None)?;
        }
        Ok(())
    }

    /// Raises the fixed upper bound of a count or of a word's length.
    fn grow(&mut self, field: FieldId, range: &Bounds, reach: Reach) -> Result<()> {
        let Some(seen) = range.high.constant().filter(|_| reach == Reach::BothWays) else { return Ok(()) };
        let rungs: Vec<Value> = round_sizes().filter(|&rung| rung > seen).collect();
        // A large input is slow to validate, so the steps start short, and double until one is refused.
        let (mut allowed, mut refused, mut step) = (0, rungs.len(), 1);
        while allowed < refused {
            let index = if refused == rungs.len() {
                (allowed + step).min(refused) - 1
            } else {
                allowed.midpoint(refused)
            };
            if self.accepts_size(field, rungs[index])? {
                (allowed, step) = (index + 1, 2 * step);
            } else {
                refused = index;
            }
        }
        let greatest = match rungs[..allowed].last() {
            None => return Ok(()),
            Some(&UNBOUNDED_SIZE) => MODEST_SIZE.max(seen),
            Some(&rung) => rung,
        };
        self.shape.set_range(field, Bounds::new(range.low.clone(), greatest));
        Ok(())
    }

    /// Whether the validator accepts some input in which a count or a length is just that.
    fn accepts_size(&mut self, field: FieldId, size: Value) -> Result<bool> {
        let shape = self.with_range(field, Bounds::exactly(size));
        let recipes = [Recipe::uniform(2), Recipe::mixed(4), Recipe::mixed(8)];
        for (index, recipe) in (0..).zip(recipes).take_while(|_| !(self.is_late)()) {
            let Some(text) = shape.generate(recipe, &mut Seed(0).rng(index)) else { break };
            if (self.validation_error)(&text)?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Bisects the round numbers beyond a fixed bound.
    fn move_bound(&mut self, field: FieldId, side: Style, reach: Reach) -> Result<()> {
        let Some(range) = self.shape[field].range().cloned() else { return Ok(()) };
        let (own, outwards) = if side == Style::Least { (&range.low, -1) } else { (&range.high, 1) };
        let Some(bound) = own.constant() else { return Ok(()) };
        let is_size = self.shape.sizes().contains(&field);
        if is_size && side == Style::Greatest {
            return self.grow(field, &range, reach);
        }
        let mut rungs: Vec<Value> = round_numbers()
            .filter(
                |&rung| {
                    if is_size { rung >= 0 } else { range.high.constant().is_some() || rung.abs() <= 1 }
                },
            )
            .filter_map(|rung| rescaled(rung, 0, self.shape[field].decimals()))
            .filter(|&rung| {
                (rung - bound).signum() == outwards
                    && (reach == Reach::BothWays
                        || rung.abs() < bound.abs() && rung.signum() != -bound.signum())
            })
            .collect();
        rungs.sort_by_key(|rung| rung * outwards);
        let mut open = &rungs[..];
        while !open.is_empty() {
            // The nearest first, as the bound seen is often the true one.
            let at = if open.len() == rungs.len() { 0 } else { open.len() / 2 };
            let moved = Expr::from(open[at]);
            let wider = if side == Style::Least {
                Bounds { low: moved, ..range.clone() }
            } else {
                Bounds { high: moved, ..range.clone() }
            };
            open = if self.adopt(self.with_range(field, wider), Some((field, side)))? {
                &open[at + 1..]
            } else {
                &open[..at]
            };
        }
        Ok(())
    }
}

/// The sizes that statements give as bounds, up to [`UNBOUNDED_SIZE`].
fn round_sizes() -> impl Iterator<Item = Value> {
    const TENTHS: [Value; 11] = [10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90];
    let larger = (1..=5).flat_map(|zeros| TENTHS.map(|tenths| tenths * 10i128.pow(zeros)));
    (1..100).chain(larger).take_while(|&size| size <= UNBOUNDED_SIZE)
}

/// 0, and 1, 2 and 5 times each power of ten up to 10¹⁸, with either sign.
fn round_numbers() -> impl Iterator<Item = Value> {
    let magnitudes =
        (0..18).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10i128.pow(zeros))).chain([10i128.pow(18)]);
    magnitudes.flat_map(|magnitude| [magnitude, -magnitude]).chain([0])
}
