//! Keys that collide in the hash tables of standard libraries. Each function gives the key at `index` of `count`.

use std::ops::RangeInclusive;

use crate::shape::expr::Value;

/// The sizes through which the hash tables of GCC's library grow.
const CPP_BUCKETS: [Value; 12] =
    [127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061];

/// The sizes to which GCC's `reserve` rounds up.
const CPP_RESERVED_BUCKETS: [Value; 90] = [
    1031, 1109, 1193, 1289, 1381, 1493, 1613, 1741, 1879, 2029, 2179, 2357, 2549, 2753, 2971, 3209, 3469,
    3739, 4027, 4349, 4703, 5087, 5503, 5953, 6427, 6949, 7517, 8123, 8783, 9497, 10_273, 11_113, 12_011,
    12_983, 14_033, 15_173, 16_411, 17_749, 19_183, 20_753, 22_447, 24_281, 26_267, 28_411, 30_727, 33_223,
    35_933, 38_873, 42_043, 45_481, 49_201, 53_201, 57_557, 62_233, 67_307, 72_817, 78_779, 85_229, 92_203,
    99_733, 107_897, 116_731, 126_271, 136_607, 147_793, 159_871, 172_933, 187_091, 202_409, 218_971,
    236_897, 256_279, 277_261, 299_951, 324_503, 351_061, 379_787, 410_857, 444_487, 480_881, 520_241,
    562_841, 608_903, 658_753, 712_697, 771_049, 834_181, 902_483, 976_369, 1_056_323,
];

/// The size that a table has grown to, some time before it holds so many keys. The sums of a list of this one number
/// all fall into one of its buckets.
pub(super) fn cpp_buckets(count: Value) -> Value {
    CPP_BUCKETS.into_iter().rfind(|&buckets| buckets <= count).unwrap_or(CPP_BUCKETS[0])
}

/// Distinct values grow the table to a known size, and then all the rest fall into one of its buckets.
pub(super) fn against_cpp_hash(range: &RangeInclusive<Value>, index: Value, count: Value) -> Value {
    let buckets = cpp_buckets(count);
    if index <= buckets / 2 {
        return range.start().max(&1) + index;
    }
    // With more distinct values, the table would grow again.
    let multiples = (range.end() / buckets).clamp(1, buckets * 2 / 5);
    (index % multiples + 1) * buckets
}

/// A dict that misses at slot `i` tries `5i + 1`. These fill that chain from slot 1, and then ask for 1 again and again.
pub(super) fn against_python_hash(index: usize, count: usize) -> Value {
    let slots = 1_u64 << count.max(4).ilog2();
    // A table is between a third and two thirds full.
    let chain = slots as usize / 2;
    let link = python_probe(index, slots);
    Value::from(if index == 0 {
        slots + 1
    } else if index < chain {
        link
    } else {
        1
    })
}

/// A table that is reserved for all the keys never grows, so all can fall into one bucket.
pub(super) fn against_reserved_cpp_hash(range: &RangeInclusive<Value>, index: Value, count: Value) -> Value {
    let buckets = CPP_RESERVED_BUCKETS.into_iter().find(|&buckets| buckets >= count).unwrap_or(count);
    (index % (range.end() / buckets).max(1) + 1) * buckets
}

/// A set tries ten slots in a row before each jump. These fill those runs, and then ask for 1 again and again.
pub(super) fn against_python_set(index: usize, count: usize) -> Value {
    const RUN: usize = 10;
    /// A set grows fourfold up to the last of these, whenever it is three fifths full.
    const SLOTS: [usize; 5] = [512, 2048, 8192, 32_768, 131_072];
    let slots = SLOTS.into_iter().rfind(|&slots| slots * 2 / 5 <= count).unwrap_or(SLOTS[0]);
    if index >= (count / 2).min(slots / 2) {
        return 1;
    }
    let slot = (python_probe(index / RUN, slots as u64) as usize + index % RUN) % slots;
    // A greater key takes the slot of 1, which must come last, and of 0, which may be out of range.
    (if slot <= 1 { slots + slot } else { slot }) as Value
}

/// The slot that Python tries for the key 1 after so many jumps.
fn python_probe(jumps: usize, slots: u64) -> u64 {
    5_u64.wrapping_pow(jumps as u32 + 1).wrapping_sub(1) / 4 % slots
}
