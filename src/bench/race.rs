//! Runs one group's contestants in turns.

use std::ops::Range;
use std::time::Duration;

use super::contestant::{Clock, Contestant, Fault, Overheads, Turn};
use crate::base::error::Result;
use crate::base::seed::{Rng, Seed};
use crate::base::{clock, interrupt};

/// A solver's turn lasts at least this long, so that reading the clock and warming caches are a small part.
const SHORTEST_TURN_NS: f64 = 500e3;

/// The slowest solver's turn lasts about this long at most, so that the machine changes little in a round.
const LONGEST_TURN_NS: f64 = 20e6;

/// The time is split into this many batches, if passes over the cases are that short.
const DEFAULT_BATCHES: u32 = 16;

/// However long they take, there are this many; with fewer, the interval says next to nothing.
const MIN_BATCHES: usize = 4;

/// Cases that may be left out are taken until checking them has used this part of the time.
const CHECKING_SHARE: u32 = 10;
const MIN_CASES: usize = 3;

/// A solver's single case is repeated for at least this long, when each case's time is wanted.
const SHORTEST_PROBE_NS: f64 = 10e3;

/// The chance that any interval of a run misses. They share it equally, which is Bonferroni's correction.
const RUN_MISS: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    /// For timing, after the checks.
    pub(crate) time: Duration,
    pub(crate) clock: Clock,
    /// For the order of the turns.
    pub(crate) seed: Seed,
    /// Whether later cases may be left out, so that there is time to go over the rest often enough.
    pub(crate) may_leave_out_cases: bool,
    pub(crate) wants_each_case: bool,
    /// How many tables of verdicts the run shows.
    pub(crate) tables: usize,
}

impl Rules {
    pub(crate) fn new(time: Duration) -> Self {
        Self {
            time,
            clock: Clock::DEFAULT,
            seed: Seed(1),
            may_leave_out_cases: false,
            wants_each_case: false,
            tables: 1,
        }
    }
}

/// One contestant's measurements.
#[derive(Clone, Default)]
pub(crate) struct Timings {
    pub(crate) name: String,
    /// The first case that it got wrong.
    pub(crate) fault: Option<(usize, Fault)>,
    /// For each case, a rough time in nanoseconds, unless it timed out.
    pub(crate) each_case: Vec<Option<f64>>,
    /// By batch, pass and block, in nanoseconds. It is NaN where it did not run.
    pub(crate) batches: Vec<Vec<Vec<f64>>>,
    pub(crate) overheads: Overheads,
}

/// A group's measurements.
pub(crate) struct Race {
    /// The cases that make up each turn.
    pub(crate) blocks: Vec<Range<usize>>,
    /// The baseline's first.
    pub(crate) timings: Vec<Timings>,
    /// The chance that one interval misses.
    pub(super) miss: f64,
}

impl Timings {
    pub(crate) fn solves(&self, block: &Range<usize>) -> bool {
        self.fault.is_none() && self.each_case[block.clone()].iter().all(Option::is_some)
    }

    fn rough_time(&self, block: Range<usize>) -> f64 {
        self.each_case[block].iter().flatten().sum()
    }

    /// Notes what came of a turn, and gives its time if it has one.
    fn record(&mut self, turn: Turn, case: usize) -> Option<f64> {
        match turn {
            Turn::Took(time) => return Some(time.as_nanos().max(1) as f64),
            Turn::TimedOut => self.each_case[case] = None,
            Turn::Wrong(fault) => self.fault = Some((case, fault)),
        }
        None
    }
}

type Contestants<'a, 'b> = &'a mut [Box<dyn Contestant + 'b>];

/// Checks every contestant on each of `cases` cases, which also warms it up, and then times them.
pub(crate) fn run(contestants: Contestants<'_, '_>, cases: usize, rules: Rules) -> Result<Race> {
    let timings = check(contestants, cases, rules)?;
    let blocks = blocks(&timings, contestants.iter().any(|contestant| contestant.is_process()));
    let verdicts = rules.tables * (contestants.len() - 1).max(1);
    let mut race = Race { blocks, timings, miss: RUN_MISS / verdicts as f64 };
    let (start, mut rng, mut batches) = (clock::now(), rules.seed.branch("turns").rng(0), 0);
    while race.has_runners() && (batches < MIN_BATCHES || clock::since(start) < rules.time) {
        race.run_batch(contestants, rules, &mut rng)?;
        batches += 1;
    }
    for (contestant, timings) in contestants.iter_mut().zip(&mut race.timings) {
        timings.overheads = contestant.overheads(rules.clock)?;
        if rules.wants_each_case && !contestant.is_process() && timings.fault.is_none() {
            probe_each_case(&mut **contestant, timings)?;
        }
    }
    Ok(race)
}

fn check(contestants: Contestants<'_, '_>, cases: usize, rules: Rules) -> Result<Vec<Timings>> {
    let mut all: Vec<Timings> = contestants
        .iter()
        .map(|contestant| Timings { name: contestant.name().to_owned(), ..Timings::default() })
        .collect();
    let start = clock::now();
    for case in 0..cases {
        if rules.may_leave_out_cases && case >= MIN_CASES && clock::since(start) > rules.time / CHECKING_SHARE
        {
            break;
        }
        interrupt::check()?;
        for (contestant, timings) in contestants.iter_mut().zip(&mut all) {
            timings.each_case.push(None);
            if timings.fault.is_none() {
                timings.each_case[case] = timings.record(contestant.check(case, rules.clock)?, case);
            }
        }
    }
    Ok(all)
}

/// Cuts the cases into turns. A process takes one case at a time.
fn blocks(all: &[Timings], has_process: bool) -> Vec<Range<usize>> {
    let cases = all[0].each_case.len();
    let means = all
        .iter()
        .filter(|timings| timings.fault.is_none())
        .map(|timings| timings.rough_time(0..cases) / cases as f64);
    let (fastest, slowest) =
        means.fold((f64::MAX, 1.0f64), |(least, most), mean| (least.min(mean), most.max(mean)));
    let size =
        if has_process { 1.0 } else { (SHORTEST_TURN_NS / fastest).min(LONGEST_TURN_NS / slowest).max(1.0) };
    let count = (cases / size as usize).max(1).min(cases);
    (0..count).map(|block| block * cases / count..(block + 1) * cases / count).collect()
}

impl Race {
    fn has_runners(&self) -> bool {
        self.timings.iter().any(|timings| self.blocks.iter().any(|block| timings.solves(block)))
    }

    /// Sets all up afresh, and goes over the cases as often as fits.
    fn run_batch(&mut self, contestants: Contestants<'_, '_>, rules: Rules, rng: &mut Rng) -> Result<()> {
        let (start, mut order) = (clock::now(), (0..contestants.len()).collect::<Vec<_>>());
        rng.shuffle(&mut order);
        for &at in &order {
            contestants[at].set_up()?;
            self.timings[at].batches.push(Vec::new());
        }
        loop {
            let mut passes = vec![Vec::new(); contestants.len()];
            for block in &self.blocks {
                rng.shuffle(&mut order);
                for &at in &order {
                    passes[at].push(take_turn(
                        &mut *contestants[at],
                        &mut self.timings[at],
                        block,
                        rules.clock,
                    )?);
                }
            }
            for (timings, pass) in self.timings.iter_mut().zip(passes) {
                timings.batches.last_mut().expect("a batch has been begun").push(pass);
            }
            if clock::since(start) >= rules.time / DEFAULT_BATCHES || !self.has_runners() {
                return Ok(());
            }
        }
    }
}

fn take_turn(
    contestant: &mut dyn Contestant,
    timings: &mut Timings,
    block: &Range<usize>,
    clock: Clock,
) -> Result<f64> {
    if !timings.solves(block) {
        return Ok(f64::NAN);
    }
    let repeats = if contestant.is_process() {
        1
    } else {
        repeats_to_last(SHORTEST_TURN_NS / 2.0, timings.rough_time(block.clone()))
    };
    let turn = contestant.turn(block.clone(), repeats, clock)?;
    Ok(timings
        .record(turn, block.start)
        .map_or(f64::NAN, |time| time / f64::from(repeats) / f64::from(contestant.elements())))
}

fn repeats_to_last(wanted_ns: f64, once_ns: f64) -> u32 {
    (wanted_ns / once_ns.max(1.0)).ceil().max(1.0) as u32
}

/// Makes the rough times better, by timing each case in a small batch of its own.
fn probe_each_case(contestant: &mut dyn Contestant, timings: &mut Timings) -> Result<()> {
    for (case, time) in timings.each_case.iter_mut().enumerate() {
        let repeats = repeats_to_last(SHORTEST_PROBE_NS, time.unwrap_or(f64::MAX));
        let mut least = f64::MAX;
        // The lesser of two, in case we lost the core during one.
        for _ in 0..2 {
            if let Turn::Took(took) = contestant.turn(case..case + 1, repeats, Clock::Wall)? {
                least = least.min(took.as_nanos().max(1) as f64 / f64::from(repeats));
                *time = Some(least);
            }
        }
    }
    Ok(())
}
