//! The main job: what `report` measures.

pub(crate) mod page;
pub(crate) mod summary;

use std::time::Duration;

use rayon::prelude::*;

use crate::base::error::Result;
use crate::base::interrupt;
use crate::base::parallel::{Completion, Progress};
use crate::base::seed::Seed;
use crate::base::solver::Solver;
use crate::bench::Bench;
use crate::games::bingo::exact::finish::Finish;
use crate::games::bingo::exact::{Verification, analysable};
use crate::games::bingo::experiments::sim::{SimTally, Simulation};
use crate::games::bingo::player::DEFAULT_GAMES;
use crate::games::bingo::{Chances, Pairing, Player, Rules, Seat};
use crate::games::coins::built_in_suite::built_in_boards;
use crate::games::coins::experiments::census::{Census, Counting};
use crate::games::coins::experiments::check::{CheckTally, CrossCheck};
use crate::games::coins::faults::Fault;
use crate::games::coins::source::Source;
use crate::games::coins::suite::exposed_by_uniform;
use crate::games::coins::{Family, Recipe, Size, TwoCoins};
use crate::mutation::cover::FaultSet;
use crate::runs::shard::Shard;
use crate::runs::{Experiment, Results};

/// Each family's size, and its share of the cross-checked boards in hundredths. Walled-in boards are
/// small: their depths are as varied, and at full size the baseline alone would double the job's time.
const FAMILIES: [(Family, Size, u64); 7] = [
    (Family::Rim, Size::of(8, 8), 15),
    (Family::Maze, Size::of(9, 9), 10),
    (Family::Thin, Size::LARGEST, 30),
    (Family::Unsolvable, Size::of(8, 8), 10),
    (Family::Exhaustive, Size::of(3, 4), 7),
    (Family::Mixed, Size::LARGEST, 8),
    (Family::Uniform, Size::LARGEST, 20),
];

/// The chances of a wall in the sweep, in hundredths.
const WALL_SWEEP: [u8; 10] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90];

/// Cross-checking a board takes about as long as this many games, which keeps the progress bar even.
const CHECK_WEIGHT: u64 = 20;

/// For each family.
const TIMING: Duration = Duration::from_millis(400);
const TIMED_BOARDS: u64 = 10_000;

pub(crate) struct Job<'a> {
    pub(crate) seed: Seed,
    /// Boards to cross-check in all, and to spread over the sweep.
    pub(crate) boards: u64,
    /// Games for each pairing.
    pub(crate) games: u64,
    pub(crate) solvers: &'a [&'a dyn Solver<TwoCoins>],
    pub(crate) players: &'a [Player],
}

pub(crate) struct Findings {
    pub(crate) checks: Results<CheckTally>,
    /// The solvers on the first boards of each family, timed in turns.
    pub(crate) speeds: Bench,
    pub(crate) sweep: Results<Census>,
    /// Every player first against every player second, row by row.
    pub(crate) games: Results<SimTally>,
    /// What each board exposes, for the built-in suite and for as many uniform boards.
    pub(crate) strength: [(&'static str, Vec<FaultSet>); 2],
}

impl Findings {
    pub(crate) fn mismatches(&self) -> u64 {
        self.checks
            .series
            .iter()
            .flat_map(|series| &series.tally.solvers)
            .map(|solver| solver.mismatches)
            .sum()
    }

    pub(crate) fn verifications(&self) -> impl Iterator<Item = Verification> {
        self.games.series.iter().filter_map(|series| series.tally.verification())
    }

    pub(crate) fn all_held(&self) -> bool {
        self.checks.holds() && self.games.holds()
    }

    /// The games come last, so any interruption shows in them.
    pub(crate) fn completion(&self) -> Completion {
        self.games.completion()
    }
}

impl Job<'_> {
    /// How many boards and games [`run`](Self::run) will report as done.
    pub(crate) fn work(&self) -> u64 {
        let default = || self.players.iter().map(Player::default_games);
        let games = default().flat_map(|first| default().map(move |second| self.games_of(first.min(second))));
        games.fold(self.boards * (CHECK_WEIGHT + 1), u64::saturating_add)
    }

    /// The games of a pairing that usually plays so many. A slow one has many pairings to get through.
    fn games_of(&self, default: u64) -> u64 {
        if default == DEFAULT_GAMES {
            self.games
        } else {
            (self.games / (10 * DEFAULT_GAMES / default)).max(self.games.min(20))
        }
    }

    /// After an interruption the remaining parts are still listed, as partial and empty.
    pub(crate) fn run(&self, progress: Progress<'_>) -> Result<Findings> {
        let suite: Vec<FaultSet> = built_in_boards().map(|(_, board)| Fault::exposed_by(&board)).collect();
        let uniform = exposed_by_uniform(self.seed, suite.len() as u64, Size::LARGEST)?;
        let strength = [("built-in suite", suite), ("uniform 20×20", uniform)];
        let checks = self.checks()?;
        Ok(Findings {
            checks: run(&checks, &|done| progress(done * CHECK_WEIGHT))?,
            speeds: self.time(&checks)?,
            sweep: run(&self.sweep()?, progress)?,
            games: run(&self.simulations()?, progress)?,
            strength,
        })
    }

    fn checks(&self) -> Result<Vec<CrossCheck<'_>>> {
        let (mut checks, mut left) = (Vec::new(), self.boards);
        for (family, size, share) in FAMILIES {
            let count = if family == Family::Uniform { left } else { self.boards * share / 100 };
            let source = Source::generated(Recipe::new(family).size(size), self.seed, count)?;
            left -= source.count(Shard::WHOLE).unwrap_or(0);
            checks.push(CrossCheck { problem: TwoCoins::default(), solvers: self.solvers, source });
        }
        // Uniform boards came last, to make up the number, but they are read first.
        checks.rotate_right(1);
        Ok(checks)
    }

    fn time(&self, checks: &[CrossCheck<'_>]) -> Result<Bench> {
        // A small job is meant to be quick.
        let mut bench = Bench::new().time(TIMING.mul_f64((self.boards as f64 / 1e6).min(1.0)));
        bench.rules.may_leave_out_cases = true;
        for check in checks {
            let Source::Generated { generator, count: count @ 1.. } = &check.source else { continue };
            let boards: Vec<_> = (0..TIMED_BOARDS.min(*count)).map(|index| generator.board(index)).collect();
            match bench.solvers(&check.settings().label(), &check.problem, self.solvers, &boards) {
                Err(error) if error.is_interrupted() => break,
                result => result?,
            }
        }
        Ok(bench)
    }

    fn sweep(&self) -> Result<Vec<Counting>> {
        let counting = |walls| {
            let recipe = Recipe::new(Family::Uniform).walls(f64::from(walls) / 100.0);
            let source = Source::generated(recipe, self.seed, self.boards.div_ceil(WALL_SWEEP.len() as u64))?;
            Ok(Counting { problem: TwoCoins::default(), source })
        };
        WALL_SWEEP.into_iter().map(counting).collect()
    }

    fn simulations(&self) -> Result<Vec<Simulation<'static>>> {
        let rules = Rules::default();
        let finishes = |player| {
            interrupt::check().ok()?;
            let strategy = analysable(player).ok()?;
            Some(Seat::BOTH.map(|seat| Finish::of(strategy, seat, rules)))
        };
        let players: Vec<_> = self.players.par_iter().map(|player| (player, finishes(player))).collect();

        let mut simulations = Vec::new();
        for &(first, first_finishes) in &players {
            for &(second, second_finishes) in &players {
                let exact = first_finishes.zip(second_finishes).map(|([first, _], [_, second])| {
                    Chances::between(&first, &second, rules).wins(Seat::First)
                });
                let pairing = Pairing::new(first.clone(), second.clone(), rules)?;
                simulations.push(Simulation {
                    games: self.games_of(pairing.default_games()),
                    pairing,
                    seed: self.seed,
                    exact,
                    recorder: None,
                });
            }
        }
        Ok(simulations)
    }
}

fn run<E: Experiment>(experiments: &[E], progress: Progress<'_>) -> Result<Results<E::Tally>> {
    let mut results = Results::empty(experiments, Shard::WHOLE);
    results.run(experiments, progress, &mut |_| ())?;
    Ok(results)
}
