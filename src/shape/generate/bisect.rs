//! Binary search over values.

use std::ops::RangeInclusive;

use crate::shape::expr::Value;

/// The last value that has a property, which all up to some point have.
pub(super) fn last_where(
    range: RangeInclusive<Value>,
    mut holds: impl FnMut(Value) -> bool,
) -> Option<Value> {
    let (mut low, mut high) = range.into_inner();
    if low > high || !holds(low) {
        return None;
    }
    if holds(high) {
        return Some(high);
    }
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if holds(middle) { low = middle } else { high = middle }
    }
    Some(low)
}
