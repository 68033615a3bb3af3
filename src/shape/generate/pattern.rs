//! Columns of values that are known to slow some common method down.

use std::ops::RangeInclusive;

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
    /// Up and then down.
    OrganPipe,
    AgainstMiddlePivot,
    AgainstCppHash,
    AgainstPythonHash,
    AgainstJavaHash,
    GreatestPrime,
    ManyDivisors,
    /// One less than the greatest power of two.
    AllOnes,
}

/// The sizes through which the hash tables of GCC's library grow.
const CPP_BUCKETS: [Value; 12] =
    [127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061];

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
            Self::AgainstPythonHash => against_python_hash(index, count),
            // Its hash folds the upper half of the bits onto the lower.
            Self::AgainstJavaHash => (at % (high / 65_537).max(1) + 1) * 65_537,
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
            Self::AgainstCppHash | Self::AgainstJavaHash => "multiples of one number",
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

/// Distinct values grow the table to a known size, and then all the rest fall into one of its buckets.
fn against_cpp_hash(range: &RangeInclusive<Value>, index: Value, count: Value) -> Value {
    let buckets = CPP_BUCKETS.into_iter().rfind(|&buckets| buckets <= count).unwrap_or(CPP_BUCKETS[0]);
    if index <= buckets / 2 {
        return range.start().max(&1) + index;
    }
    // With more distinct values, the table would grow again.
    let multiples = (range.end() / buckets).clamp(1, buckets * 2 / 5);
    (index % multiples + 1) * buckets
}

/// A dict that misses at slot `i` tries `5i + 1`. These fill that chain from slot 1, and then ask for 1 again and again.
fn against_python_hash(index: usize, count: usize) -> Value {
    let slots = 1_u64 << count.max(4).ilog2();
    // A table is between a third and two thirds full.
    let chain = slots as usize / 2;
    let link = 5_u64.wrapping_pow(index as u32 + 1).wrapping_sub(1) / 4 % slots;
    Value::from(if index == 0 {
        slots + 1
    } else if index < chain {
        link
    } else {
        1
    })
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
