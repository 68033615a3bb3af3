//! Shares time, and not turns, among kinds of input: a run that costs a thousand times as much gets a thousandth of
//! the turns. This is stride scheduling (Waldspurger, 1995).

use crate::shape::Shape;

/// Scales, each with its share of the time. Most faults show on tiny inputs, and overflows only on the greatest.
const SCALES: [(u64, f64); 9] = [
    (3, 0.14),
    (5, 0.14),
    (8, 0.1),
    (14, 0.06),
    (30, 0.05),
    (100, 0.04),
    (1000, 0.04),
    (20_000, 0.04),
    (u64::MAX, 0.09),
];
const SHARE_OF_EDITS: f64 = 0.3;
/// Magnitudes of values, each with its share of a scale's time. Large inputs are too few to have the middle ones.
const MAGNITUDES: [(i128, f64); 4] = [(12, 0.3), (1000, 0.25), (1_000_000, 0.1), (i128::MAX, 0.35)];
const MAGNITUDES_OF_LARGE: [(i128, f64); 2] = [(12, 0.3), (i128::MAX, 0.7)];
pub(super) const LARGE_SCALE: u64 = 1000;

/// If inputs are all smaller than this, a time-out comes of their values, and not of their size.
const MIN_SLOW_SCALE: u64 = 50;

/// What a first run is expected to cost, in seconds; and how much more than one of the scale before, at most.
const FIRST_COST: f64 = 0.001;
const MAX_GROWTH: f64 = 10.0;
/// A kind of input is too much for a program that times out on more than one in so many.
const RUNS_A_TIME_OUT: u64 = 5;
/// What is left of a share where only crashes and time-outs can show.
const UNCOMPARED_SHARE: f64 = 0.4;
/// What is left of a share if all its inputs are rejected. A rare legal one may still come.
const MIN_SHARE_KEPT: f64 = 0.1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ArmKind {
    Edits,
    /// Each input's magnitude lies between the two.
    Fresh {
        scale: u64,
        magnitudes: [i128; 2],
    },
}

pub(super) struct Arm {
    pub(super) kind: ArmKind,
    share: f64,
    /// The arm that must have been tried first, and by which this one's cost is foreseen.
    smaller: Option<usize>,
    /// Proposed, and observed.
    pub(super) turns: u64,
    runs: u64,
    /// Of those, how many gave no input, or one that was not legal.
    unusable: u64,
    seconds: f64,
    time_outs: u64,
    pub(super) is_compared: bool,
}

pub(super) struct Arms(pub(super) Vec<Arm>);

impl Arm {
    fn new(kind: ArmKind, share: f64, smaller: Option<usize>) -> Self {
        Self {
            kind,
            share,
            smaller,
            turns: 0,
            runs: 0,
            unusable: 0,
            seconds: 0.0,
            time_outs: 0,
            is_compared: true,
        }
    }

    /// An arm whose inputs are mostly rejected leaves its time to the others, such as the edits of legal inputs.
    fn earned_share(&self) -> f64 {
        let usable = (self.runs - self.unusable + 1) as f64 / (self.runs + 1) as f64;
        self.share * usable.max(MIN_SHARE_KEPT)
    }

    fn bounds(&self) -> Option<(u64, i128)> {
        if let ArmKind::Fresh { scale, magnitudes } = self.kind { Some((scale, magnitudes[1])) } else { None }
    }
}

/// The levels up to `greatest`, which takes the shares of all beyond.
fn capped<T: Ord + Copy>(levels: &[(T, f64)], greatest: T) -> Vec<(T, f64)> {
    let (below, beyond) = levels.split_at(levels.partition_point(|(level, _)| *level < greatest));
    [below, &[(greatest, beyond.iter().map(|(_, share)| share).sum())]].concat()
}

impl Arms {
    pub(super) fn of(shape: &Shape) -> Self {
        let mut arms = vec![Arm::new(ArmKind::Edits, SHARE_OF_EDITS, None)];
        for (scale, scale_share) in capped(&SCALES, shape.greatest_scale()) {
            let levels = if scale < LARGE_SCALE { &MAGNITUDES[..] } else { &MAGNITUDES_OF_LARGE };
            let mut least = 1;
            for (most, share) in capped(levels, shape.greatest_magnitude().max(1)) {
                let same_magnitude =
                    arms.iter().rposition(|arm| arm.bounds().is_some_and(|(_, magnitude)| magnitude == most));
                let smaller = same_magnitude.or((arms.len() > 1).then(|| arms.len() - 1));
                arms.push(Arm::new(
                    ArmKind::Fresh { scale, magnitudes: [least, most] },
                    scale_share * share,
                    smaller,
                ));
                least = most;
            }
        }
        Self(arms)
    }

    /// What its next run is expected to cost. `None` if it must wait for a result.
    pub(super) fn expected_cost(&self, index: usize) -> Option<f64> {
        let arm = &self.0[index];
        if arm.runs > 0 {
            return Some(arm.seconds / arm.runs as f64);
        }
        if arm.turns > 0 {
            return None;
        }
        let Some(smaller) = arm.smaller.map(|smaller| &self.0[smaller]) else { return Some(FIRST_COST) };
        let growth = (arm.bounds()?.0 as f64 / smaller.bounds()?.0 as f64).min(MAX_GROWTH);
        (smaller.runs > 0).then(|| growth * smaller.seconds / smaller.runs as f64)
    }

    /// The arm that, after one more turn, will have had the least of its share.
    pub(super) fn next(&self, has_edits: bool) -> Option<usize> {
        let open = (0..self.0.len()).filter(|&index| {
            self.0[index].share > 0.0 && (has_edits || self.0[index].kind != ArmKind::Edits)
        });
        let used = |index: usize| {
            Some((
                index,
                self.expected_cost(index)? * (self.0[index].turns + 1) as f64 / self.0[index].earned_share(),
            ))
        };
        open.filter_map(used).min_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(index, _)| index)
    }

    pub(super) fn charge(&mut self, index: usize, seconds: f64, is_usable: bool) {
        self.0[index].runs += 1;
        self.0[index].unusable += u64::from(!is_usable);
        self.0[index].seconds += seconds;
    }

    /// What all have been charged.
    pub(super) fn seconds(&self) -> f64 {
        self.0.iter().map(|arm| arm.seconds).sum()
    }

    pub(super) fn are_mostly_unusable(&self) -> bool {
        let fresh = self.0.iter().filter(|arm| arm.kind != ArmKind::Edits);
        let (runs, unusable) =
            fresh.fold((0, 0), |(runs, unusable), arm| (runs + arm.runs, unusable + arm.unusable));
        2 * unusable > runs
    }

    pub(super) fn note_slow_at_greatest_size(&mut self) {
        let scale = |arm: &Arm| arm.bounds().map(|(scale, _)| scale);
        let greatest = self.0.iter().filter_map(scale).max().filter(|&scale| scale >= MIN_SLOW_SCALE);
        self.0
            .iter_mut()
            .filter(|arm| greatest.is_some() && scale(arm) == greatest)
            .for_each(|arm| arm.share = 0.0);
    }

    pub(super) fn note_costly_answer(&mut self, index: usize) {
        for arm in self.too_much_after(index).filter(|arm| arm.is_compared) {
            arm.is_compared = false;
            arm.share *= UNCOMPARED_SHARE;
        }
    }

    /// One time-out of the solution is enough to report.
    pub(super) fn note_slow_solution(&mut self, index: usize) {
        self.too_much_after(index).for_each(|arm| arm.share = 0.0);
    }

    /// Counts a time-out. If those are common there, gives that arm and all that are as large.
    fn too_much_after(&mut self, index: usize) -> impl Iterator<Item = &mut Arm> {
        let arm = &mut self.0[index];
        arm.time_outs += 1;
        let slow = arm.bounds().filter(|_| arm.time_outs * RUNS_A_TIME_OUT > arm.runs);
        let is_as_large = move |arm: &&mut Arm| {
            arm.bounds().zip(slow).is_some_and(|(own, slow)| own.0 >= slow.0 && own.1 >= slow.1)
        };
        self.0.iter_mut().filter(is_as_large)
    }
}
