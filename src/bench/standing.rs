//! What a race's measurements come to.

use std::time::Duration;

use super::contestant::Clock;
use super::race::{Race, Timings};
use super::verdict::BenchVerdict;
use crate::base::stats::{Estimate, PairedPass, Ratio, mean, ratio};

/// One contestant's result in one group.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    pub(crate) group: String,
    pub(crate) solver: String,
    pub(crate) cases: u64,
    pub(crate) solved: u64,
    /// Over the cases that it solved.
    pub(crate) ns_per_case: Option<f64>,
    /// The mean over all cases, with twice the time limit for each time-out. Set if any contestant timed out.
    pub(crate) par2_ns: Option<f64>,
    /// Its time over the baseline's, on the cases that both solved.
    pub(crate) ratio: Option<Estimate>,
    /// What that ratio is shown to be at least, time-outs included.
    pub(crate) min_ratio: f64,
    /// Whether its runs or the baseline's vary more than the machine explains.
    pub(crate) is_uneven: bool,
    pub(crate) verdict: BenchVerdict,
    pub(crate) size: Option<u64>,
    pub(crate) startup_ns: Option<f64>,
    pub(crate) memory_kb: Option<u64>,
    pub(crate) clock: Clock,
}

/// Cases that are timed together.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    pub(crate) name: String,
    /// Its size, and a name that the groups which differ from it only in size share.
    pub(crate) size: Option<(u64, String)>,
    /// Whether its cases turned out not to follow that size.
    pub(crate) ignores_size: bool,
}

impl Label {
    pub(crate) fn new(name: String, size: Option<(u64, String)>) -> Self {
        Self { name, size, ignores_size: false }
    }
}

/// A group that has been timed.
pub(crate) struct TimedGroup {
    pub(crate) label: Label,
    pub(crate) case_names: Vec<String>,
    pub(crate) race: Race,
    /// The baseline's first.
    pub(crate) standings: Vec<Standing>,
}

impl Standing {
    fn put_out(&mut self, verdict: BenchVerdict) {
        self.verdict = verdict;
        self.ratio = None;
        self.min_ratio = 0.0;
        self.ns_per_case = None;
        self.par2_ns = None;
    }

    pub(crate) fn is_out(&self) -> bool {
        self.verdict.is_out()
    }

    /// The part of its time that is start-up.
    pub(crate) fn startup_share(&self) -> f64 {
        self.startup_ns.zip(self.ns_per_case).map_or(0.0, |(startup, total)| (startup / total).min(1.0))
    }
}

impl Race {
    /// The time of contestant `other` over that of `base`, on the cases that both solved.
    pub(crate) fn ratio(&self, base: usize, other: usize) -> Option<Estimate> {
        self.compare(base, other).map(|ratio| ratio.estimate)
    }

    fn compare(&self, base: usize, other: usize) -> Option<Ratio> {
        let (base, other) = (&self.timings[base], &self.timings[other]);
        let common: Vec<usize> =
            self.blocks_solved(base).filter(|&block| other.solves(&self.blocks[block])).collect();
        let pair = |(ours, theirs): (&Vec<f64>, &Vec<f64>)| {
            common.iter().map(|&block| [ours[block], theirs[block]]).collect()
        };
        let batches: Vec<Vec<PairedPass>> = base
            .batches
            .iter()
            .zip(&other.batches)
            .map(|(ours, theirs)| ours.iter().zip(theirs).map(pair).collect())
            .collect();
        ratio(&batches, self.miss)
    }

    fn blocks_solved<'a>(&'a self, timings: &'a Timings) -> impl Iterator<Item = usize> + 'a {
        (0..self.blocks.len()).filter(|&block| timings.solves(&self.blocks[block]))
    }

    fn block_time(timings: &Timings, block: usize) -> f64 {
        let times: Vec<f64> = timings.batches.iter().flatten().map(|pass| pass[block]).collect();
        mean(times.into_iter())
    }

    fn total_time(&self, timings: &Timings) -> f64 {
        self.blocks_solved(timings).map(|block| Self::block_time(timings, block)).sum()
    }

    /// Each case's time: its share, by the rough times, of its block's.
    pub(crate) fn case_times(&self, timings: &Timings) -> Vec<Option<f64>> {
        let mut times = vec![None; timings.each_case.len()];
        for block in self.blocks_solved(timings) {
            let cases = self.blocks[block].clone();
            let scale = Self::block_time(timings, block)
                / timings.each_case[cases.clone()].iter().flatten().sum::<f64>();
            cases.for_each(|case| times[case] = timings.each_case[case].map(|rough| rough * scale));
        }
        times
    }

    /// The least that `other`'s time over `base`'s can be, on all the cases that either solved. A time-out
    /// is no time, but it does show that the time is over the limit.
    fn min_ratio(&self, base: usize, other: usize, time_limit: Duration) -> f64 {
        let (ours, theirs) = (&self.timings[base], &self.timings[other]);
        if self.blocks_solved(theirs).any(|block| !ours.solves(&self.blocks[block]))
            || self.total_time(ours) == 0.0
        {
            return 0.0;
        }
        let on_common = self.ratio(base, other).map_or(0.0, |ratio| ratio.bounds.low);
        let min_time = |block: usize| {
            if theirs.solves(&self.blocks[block]) {
                on_common * Self::block_time(ours, block)
            } else {
                time_limit.as_nanos() as f64
            }
        };
        self.blocks_solved(ours).map(min_time).sum::<f64>() / self.total_time(ours)
    }
}

impl TimedGroup {
    pub(crate) fn new(
        label: Label,
        case_names: Vec<String>,
        race: Race,
        clock: Clock,
        time_limit: Duration,
    ) -> Self {
        let baseline = &race.timings[0];
        let has_time_outs =
            race.timings.iter().any(|timings| timings.fault.is_none() && timings.each_case.contains(&None));
        let standing = |(at, timings): (usize, &Timings)| {
            let solved = timings.each_case.iter().flatten().count();
            let is_compared = at > 0 && baseline.fault.is_none();
            let comparison = race.compare(0, at).filter(|_| is_compared);
            let ratio = if is_compared {
                comparison.map(|ratio| ratio.estimate)
            } else {
                Some(Estimate::ONE).filter(|_| at == 0 && solved > 0)
            };
            let min_ratio = if is_compared { race.min_ratio(0, at, time_limit) } else { 0.0 };
            let solves_the_same = race.blocks_solved(timings).eq(race.blocks_solved(baseline));
            // The ratio is the better measured, so the time follows from it where it can.
            let total = match ratio {
                Some(ratio) if solves_the_same => ratio.value * race.total_time(baseline),
                _ => race.total_time(timings),
            };
            let verdict = match at {
                0 => BenchVerdict::Baseline,
                _ if min_ratio > 1.0 => BenchVerdict::Worse,
                _ if solves_the_same && ratio.is_some_and(|ratio| ratio.bounds.high < 1.0) => {
                    BenchVerdict::Better
                }
                _ if is_compared && !solves_the_same && race.min_ratio(at, 0, time_limit) > 1.0 => {
                    BenchVerdict::Better
                }
                _ => BenchVerdict::Unclear,
            };
            let mut standing = Standing {
                group: label.name.clone(),
                solver: timings.name.clone(),
                cases: timings.each_case.len() as u64,
                solved: solved as u64,
                ns_per_case: (solved > 0).then(|| total / solved as f64),
                par2_ns: has_time_outs.then(|| {
                    let cases = timings.each_case.len();
                    (total + 2.0 * time_limit.as_nanos() as f64 * (cases - solved) as f64) / cases as f64
                }),
                ratio,
                min_ratio,
                is_uneven: comparison.is_some_and(|ratio| ratio.is_uneven),
                verdict,
                size: label.size.as_ref().map(|(size, _)| *size),
                startup_ns: timings.overheads.startup_ns,
                memory_kb: timings.overheads.memory_kb.iter().copied().max(),
                clock,
            };
            if let Some((_, fault)) = &timings.fault {
                standing.put_out(fault.verdict());
            }
            standing
        };
        let standings = race.timings.iter().enumerate().map(standing).collect();
        Self { label, case_names, race, standings }
    }
}

/// A contestant that is wrong anywhere has no ratio anywhere; and if the baseline is, nobody has.
pub(crate) fn spread_wrong_verdicts(groups: &mut [TimedGroup]) {
    let count = groups.first().map_or(0, |group| group.standings.len());
    let gravest = |at: usize| {
        let has = |verdict: &BenchVerdict| groups.iter().any(|group| group.standings[at].verdict == *verdict);
        [BenchVerdict::Wrong, BenchVerdict::Undecided].into_iter().find(has)
    };
    let faults: Vec<Option<BenchVerdict>> = (0..count).map(gravest).collect();
    for (at, standing) in groups.iter_mut().flat_map(|group| group.standings.iter_mut().enumerate()) {
        if let Some(verdict) = faults[at] {
            standing.put_out(verdict);
        } else if faults[0].is_some() {
            (standing.verdict, standing.ratio, standing.min_ratio) = (BenchVerdict::Unclear, None, 0.0);
        }
    }
}
