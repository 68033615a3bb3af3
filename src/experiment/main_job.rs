//! The main job: what `report` measures.

use rayon::prelude::*;

use crate::bingo::exact::Verification;
use crate::bingo::exact::analysable;
use crate::bingo::exact::finish::Finish;
use crate::bingo::{Chances, Pairing, Player, Rules, Seat, Tally};
use crate::coins::census::{self, Census};
use crate::coins::faults::Faults;
use crate::coins::source::Source;
use crate::coins::suite::built_in::built_in_boards;
use crate::coins::suite::exposed_by_uniform;
use crate::coins::{Board, Family, Recipe, Size, TwoCoins};
use crate::error::Result;
use crate::harness::parallel::{Completion, Progress};
use crate::harness::shard::Shard;
use crate::harness::{CheckReport, Seed, Solver};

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

pub(crate) struct Job<'a> {
    pub(crate) seed: Seed,
    /// Boards to cross-check in all, and to spread over the sweep.
    pub(crate) boards: u64,
    /// Games for each pairing.
    pub(crate) games: u64,
    pub(crate) solvers: &'a [&'a dyn Solver<TwoCoins>],
    pub(crate) players: &'a [Player],
}

/// One part of the job, with what it found.
pub(crate) struct Part<S, R> {
    pub(crate) subject: S,
    pub(crate) result: R,
    pub(crate) completion: Completion,
}

pub(crate) struct Simulated {
    pub(crate) part: Part<Pairing, Tally>,
    /// Present if the pairing has an exact answer.
    pub(crate) verification: Option<Verification>,
}

pub(crate) struct Findings {
    pub(crate) checks: Vec<Part<Source, CheckReport<Board>>>,
    pub(crate) sweep: Vec<Part<Source, Census>>,
    /// Every player first against every player second, row by row.
    pub(crate) games: Vec<Simulated>,
    /// What each board exposes, for the built-in suite and for as many uniform boards.
    pub(crate) strength: [(&'static str, Vec<Faults>); 2],
}

impl Findings {
    pub(crate) fn boards_checked(&self) -> u64 {
        self.checks.iter().map(|part| part.result.cases).sum()
    }

    pub(crate) fn mismatches(&self) -> u64 {
        self.checks.iter().flat_map(|part| &part.result.solvers).map(|tally| tally.mismatches).sum()
    }

    pub(crate) fn verifications(&self) -> impl Iterator<Item = Verification> {
        self.games.iter().filter_map(|simulated| simulated.verification)
    }

    pub(crate) fn all_held(&self) -> bool {
        self.mismatches() == 0 && self.verifications().all(Verification::holds)
    }
}

impl Job<'_> {
    /// How many boards and games [`run`](Self::run) will report as done.
    pub(crate) fn work(&self) -> u64 {
        let games = self.games.saturating_mul(self.players.len().pow(2) as u64);
        games.saturating_add(self.boards * (CHECK_WEIGHT + 1))
    }

    /// After an interruption the remaining parts are still listed, as partial and empty.
    pub(crate) fn run(&self, progress: Progress<'_>) -> Result<Findings> {
        let suite: Vec<Faults> = built_in_boards().map(|(_, board)| Faults::exposed_by(&board)).collect();
        let uniform = exposed_by_uniform(self.seed, suite.len() as u64)?;
        let strength = [("built-in suite", suite), ("uniform 20×20", uniform)];
        Ok(Findings {
            checks: self.check(progress)?,
            sweep: self.sweep(progress)?,
            games: self.play(progress)?,
            strength,
        })
    }

    fn check(&self, progress: Progress<'_>) -> Result<Vec<Part<Source, CheckReport<Board>>>> {
        let (mut parts, mut left) = (Vec::new(), self.boards);
        let progress = &|done| progress(done * CHECK_WEIGHT);
        for (family, size, share) in FAMILIES {
            let count = if family == Family::Uniform { left } else { self.boards * share / 100 };
            let subject = Source::generated(Recipe::new(family).size(size), self.seed, count)?;
            left -= subject.count(Shard::WHOLE).unwrap_or(0);
            let (result, completion) =
                census::check(&TwoCoins::default(), self.solvers, &subject, Shard::WHOLE, progress)?;
            parts.push(Part { subject, result, completion });
        }
        // Uniform boards came last, to make up the number, but they are read first.
        parts.rotate_right(1);
        Ok(parts)
    }

    fn sweep(&self, progress: Progress<'_>) -> Result<Vec<Part<Source, Census>>> {
        let count = |walls| {
            let subject = Source::generated(
                Recipe::new(Family::Uniform).walls(f64::from(walls) / 100.0),
                self.seed,
                self.boards.div_ceil(WALL_SWEEP.len() as u64),
            )?;
            let (result, completion) =
                census::census(&TwoCoins::default(), &subject, Shard::WHOLE, progress)?;
            Ok(Part { subject, result, completion })
        };
        WALL_SWEEP.into_iter().map(count).collect()
    }

    fn play(&self, progress: Progress<'_>) -> Result<Vec<Simulated>> {
        let rules = Rules::default();
        let finishes = |player| {
            let strategy = analysable(player).ok().filter(|_| Completion::so_far() == Completion::Complete);
            strategy.map(|strategy| Seat::BOTH.map(|seat| Finish::of(strategy, seat, rules)))
        };
        let players: Vec<_> = self.players.par_iter().map(|player| (player, finishes(player))).collect();

        let mut games = Vec::new();
        for (first, first_finishes) in &players {
            for (second, second_finishes) in &players {
                let subject = Pairing::new(Player::clone(first), Player::clone(second), rules)?;
                let (result, completion) = subject.run(self.seed, 0..self.games, None, progress)?;
                let chances = first_finishes
                    .zip(*second_finishes)
                    .map(|([first, _], [_, second])| Chances::between(&first, &second, rules));
                let verification = chances
                    .filter(|_| result.games() > 0)
                    .map(|chances| Verification::of(&result, chances.wins(Seat::First)));
                games.push(Simulated { part: Part { subject, result, completion }, verification });
            }
        }
        Ok(games)
    }
}
