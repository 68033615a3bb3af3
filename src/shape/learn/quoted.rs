//! Has a testlib validator state a number's range, which it does when it is given a value outside it.

use crate::base::error::Result;
use crate::base::seed::Seed;
use crate::shape::expr::{Expr, FieldId, Value};
use crate::shape::form::{Bounds, Shape};
use crate::shape::generate::Recipe;
use crate::shape::input::text_of;

/// What the validator says against an input, if it rejects it.
pub(super) type Validate<'a> = &'a mut dyn FnMut(&str) -> Result<Option<String>>;

/// The first is for a number that is read as 32 bits, and the second for one of 64.
const WILD_VALUES: [Value; 2] = [-2_147_483_647, -9_000_000_000_000_000_001];
/// Two inputs of different sizes show whether a bound is fixed, or follows an earlier number.
const SCALES: [u64; 2] = [5, 23];

/// A range that the validator stated, and the earlier values of that input.
struct Quote {
    bounds: [Value; 2],
    earlier: Vec<(FieldId, Value)>,
}

pub(super) fn range(shape: &Shape, field: FieldId, validation_error: Validate<'_>) -> Result<Option<Bounds>> {
    if shape[field].range().is_none() || shape[field].decimals() > 0 {
        return Ok(None);
    }
    let Some(small) = quote(shape, field, SCALES[0], validation_error)? else { return Ok(None) };
    let Some(large) = quote(shape, field, SCALES[1], validation_error)? else { return Ok(None) };
    let bound = |side: usize| {
        let [one, other] = [small.bounds[side], large.bounds[side]];
        let follows = |&(name, value): &(FieldId, Value)| {
            let offset = one - value;
            (offset.abs() <= 1 && large.earlier.contains(&(name, other - offset)))
                .then(|| Expr::named(name, offset))
        };
        if one == other { Some(Expr::from(one)) } else { small.earlier.iter().find_map(follows) }
    };
    Ok(bound(0).zip(bound(1)).map(|(low, high)| Bounds { low, high }))
}

fn quote(shape: &Shape, field: FieldId, scale: u64, validation_error: Validate<'_>) -> Result<Option<Quote>> {
    let text = shape.generate(Recipe::uniform(scale), &mut Seed(0).rng(scale));
    let Some(mut input) = text.and_then(|text| shape.read(&text).ok()) else { return Ok(None) };
    let Some(index) = input.atoms.iter().position(|atom| atom.field() == Some(field)) else {
        return Ok(None);
    };
    let position = super::layout::layout(shape).into_iter().find(|position| position.field == field);
    let latest = |name: FieldId| {
        Some((name, input.atoms[..index].iter().rfind(|atom| atom.field() == Some(name))?.value))
    };
    let earlier = position
        .iter()
        .flat_map(|position| &position.earlier)
        .filter_map(|single| latest(single.field))
        .collect();
    for wild in WILD_VALUES {
        input.atoms[index].value = wild;
        let message = validation_error(&text_of(shape, input.atoms.iter().copied()))?;
        if let Some(bounds) = message.and_then(|message| bounds_in(&message, wild)) {
            return Ok(Some(Quote { bounds, earlier }));
        }
    }
    Ok(None)
}

/// Those of such as `… equals to -5, violates the range [1, 2*10^9]`, if the value is the given one.
fn bounds_in(message: &str, value: Value) -> Option<[Value; 2]> {
    let (before, range) = message.split_once(" violates the range [")?;
    before.trim_end_matches(',').ends_with(&value.to_string()).then_some(())?;
    let (low, high) = range.split_once(']')?.0.split_once(", ")?;
    Some([number(low)?, number(high)?])
}

fn number(text: &str) -> Option<Value> {
    let Some((factor, zeros)) = text.split_once("10^") else { return text.parse().ok() };
    let factor = match factor.trim_end_matches('*') {
        "" => 1,
        "-" => -1,
        digits => digits.parse().ok()?,
    };
    Value::checked_pow(10, zeros.parse().ok()?)?.checked_mul(factor)
}
