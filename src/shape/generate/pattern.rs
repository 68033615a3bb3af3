//! Columns of values that are known to slow some common method down.

use std::ops::RangeInclusive;

use super::collisions::{
    against_cpp_hash, against_python_hash, against_python_set, against_reserved_cpp_hash, cpp_buckets,
};
use crate::shape::expr::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::shape) enum Pattern {
    /// So far above the least, throughout.
    Fixed(u8),
    /// Up in steps of one, from so far above the least.
    Counting(u8),
    /// Down in steps of one, to so far above the least.
    CountingDown(u8),
    /// The least throughout, but for the last.
    LastDiffers,
    /// A few values, over and over.
    Periodic,
    /// Up and then down.
    OrganPipe,
    AgainstMiddlePivot,
    AgainstCppHash,
    AgainstReservedCppHash,
    /// One value throughout, whose running sums collide.
    AgainstCppHashOfSums,
    AgainstPythonHash,
    AgainstPythonSet,
    GreatestPrime,
    ManyDivisors,
    /// One less than the greatest power of two.
    AllOnes,
}

/// Short enough that each value recurs very often, and longer than that of alternating values.
const PERIOD: Value = 3;

/// Multiplying by these in turn keeps a number near the record for divisors at its size.
const SMALL_FACTORS: [Value; 24] =
    [2, 3, 2, 5, 2, 7, 3, 11, 2, 13, 17, 19, 5, 23, 3, 2, 29, 31, 2, 7, 37, 41, 43, 47];

impl Pattern {
    /// The value at `index` of `count`. It may lie outside the range.
    pub(super) fn value(self, range: &RangeInclusive<Value>, index: usize, count: usize) -> Value {
        let (low, high) = (*range.start(), *range.end());
        let (at, length) = (index as Value, count as Value);
        let cycled = |step: Value| low + step % (high - low + 1);
        match self {
            Self::Fixed(above) => low + Value::from(above),
            Self::Counting(above) => cycled(at + Value::from(above)),
            Self::CountingDown(above) => cycled(length - 1 - at + Value::from(above)),
            Self::LastDiffers => low + Value::from(index + 1 == count),
            Self::OrganPipe => cycled(2 * at.min(length - 1 - at) + Value::from(2 * at >= length)),
            Self::AgainstMiddlePivot => cycled(against_middle_pivot(index, count) as Value),
            Self::AgainstCppHash => against_cpp_hash(range, at, length),
            Self::AgainstReservedCppHash => against_reserved_cpp_hash(range, at, length),
            Self::AgainstCppHashOfSums => cpp_buckets(length),
            Self::AgainstPythonSet => against_python_set(index, count),
            Self::Periodic => cycled(at % PERIOD),
            Self::AgainstPythonHash => against_python_hash(index, count),
            Self::GreatestPrime => greatest_prime(range),
            Self::ManyDivisors => SMALL_FACTORS
                .iter()
                .fold(1, |product, factor| if product <= high / factor { product * factor } else { product }),
            Self::AllOnes => (1 << (high + 1).max(1).ilog2()) - 1,
        }
    }

    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Fixed(_) => "one small value",
            Self::Counting(_) => "counting up",
            Self::CountingDown(_) => "counting down",
            Self::LastDiffers => "all equal but the last",
            Self::OrganPipe => "up and then down",
            Self::AgainstMiddlePivot => "the greatest always in the middle",
            Self::AgainstCppHash => "multiples of one number",
            Self::AgainstReservedCppHash => "multiples of a reserved table's size",
            Self::AgainstCppHashOfSums => "all equal to a hash table's size",
            Self::AgainstPythonSet => "a chain of collisions in Python's set",
            Self::Periodic => "periodic",
            Self::AgainstPythonHash => "a chain of collisions in Python's dict",
            Self::GreatestPrime => "a large prime",
            Self::ManyDivisors => "a number with many divisors",
            Self::AllOnes => "all bits set",
        }
    }
}

/// What is at an index after each element from the third on, in turn, has been swapped with the one at half its index.
fn against_middle_pivot(index: usize, count: usize) -> usize {
    // Each element is still at its own index when its turn comes, and moves to half of it. So an index ends with the
    // last of its two doubles, or else with what was at its half before its turn.
    if index > 0 && 2 * index < count {
        return (2 * index + 1).min(count - 1);
    }
    let mut index = index;
    while index >= 2 && index.is_multiple_of(2) {
        index /= 2;
    }
    if index >= 2 { index - 1 } else { index }
}

fn greatest_prime(range: &RangeInclusive<Value>) -> Value {
    let high = u64::try_from(*range.end()).unwrap_or(2);
    (2..=high).rfind(|&number| crate::shape::expr::is_prime(number)).map_or(*range.end(), Value::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_against_a_middle_pivot_is_that_of_the_swaps() {
        for count in 1..40 {
            let mut swapped: Vec<usize> = (0..count).collect();
            (2..count).for_each(|index| swapped.swap(index, index / 2));
            assert!((0..count).map(|index| against_middle_pivot(index, count)).eq(swapped), "{count}");
        }
    }
}
