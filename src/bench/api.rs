//! Benchmarks from Rust code.

use std::hint::black_box;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use super::contestant::{Clock, Contestant, Fault, Turn};
use super::race::{self, Rules};
use super::score::Scores;
use super::solver::race_solvers;
use super::standing::{Label, Standing, TimedGroup};
use super::table;
use super::verdict::BenchVerdict;
use crate::base::error::{Result, error};
use crate::base::io::atomic_file::AtomicFile;
use crate::base::io::row::csv;
use crate::base::parallel::Completion;
use crate::base::solver::{Problem, Solver};

/// The results of some groups of contestants. It displays as a table with a line for each group.
#[derive(Clone, Debug)]
pub struct Bench {
    pub(crate) rules: Rules,
    pub(crate) standings: Vec<Standing>,
    /// Why each wrong solver is so.
    pub(crate) faults: Vec<String>,
    /// The groups that were compared by score.
    pub(crate) scores: Vec<Scores>,
}

/// Any work that is to be timed. Its result is not checked; for that, see [`Bench::functions`].
pub struct Routine<'a> {
    name: String,
    elements: u32,
    work: Box<dyn FnMut() + 'a>,
}

impl Default for Bench {
    fn default() -> Self {
        Self {
            rules: Rules::new(Duration::from_secs(2)),
            standings: Vec::new(),
            faults: Vec::new(),
            scores: Vec::new(),
        }
    }
}

impl Bench {
    /// No results yet. Each group will be given two seconds, and timed by CPU time (on Windows, by the wall clock).
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the time for each later group.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Self {
        self.rules.time = time;
        self
    }

    /// Times later groups by the clock on the wall, as work on several cores needs.
    #[must_use]
    pub fn wall_clock(mut self) -> Self {
        self.rules.clock = Clock::Wall;
        self
    }

    /// Times solvers on the same cases. The first is the baseline, and its answers are taken as right.
    ///
    /// # Errors
    /// If there is no solver or no case. A wrong solver is a result: see [`all_right`](Self::all_right).
    pub fn solvers<P: Problem>(
        &mut self,
        group: &str,
        problem: &P,
        solvers: &[&dyn Solver<P>],
        cases: &[P::Case],
    ) -> Result<()> {
        refuse_nothing(solvers.len() * cases.len())?;
        self.add(group, race_solvers(problem, solvers, cases, self.rules)?);
        Ok(())
    }

    /// Times routines for each element that they get through. The first is the baseline.
    ///
    /// # Errors
    /// If there is none.
    pub fn routines<'a>(
        &mut self,
        group: &str,
        routines: impl IntoIterator<Item = Routine<'a>>,
    ) -> Result<()> {
        let mut contestants: Vec<Box<dyn Contestant>> =
            routines.into_iter().map(|routine| Box::new(routine) as _).collect();
        refuse_nothing(contestants.len())?;
        self.add(group, race::run(&mut contestants, 1, self.rules)?);
        Ok(())
    }

    fn add(&mut self, group: &str, race: race::Race) {
        for timings in &race.timings {
            if let Some((case, Fault::Answer(why))) = &timings.fault {
                self.faults.push(format!("{} is wrong on case {case} of {group}: {why}", timings.name));
            }
        }
        let label = Label::new(group.to_owned(), None);
        self.standings
            .extend(TimedGroup::new(label, Vec::new(), race, self.rules.clock, Duration::MAX).standings);
    }

    /// Whether no solver has given a wrong answer or panicked.
    #[must_use]
    pub fn all_right(&self) -> bool {
        self.standings.iter().all(|standing| standing.verdict != BenchVerdict::Wrong)
            && self.scores.iter().all(Scores::all_scored)
    }

    /// Writes the times as the table of `solverlab bench --csv`.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        AtomicFile::create(path.as_ref())?
            .finish(&csv(&table::summary(&self.standings, Completion::Complete)))
    }

    /// Adds the results in a table that was [saved](Self::save).
    ///
    /// # Errors
    /// If the file cannot be read, or is no such table.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.standings.extend(table::read_summary(path.as_ref())?);
        Ok(())
    }
}

fn refuse_nothing(runs: usize) -> Result<()> {
    if runs == 0 { Err(error!(Usage, "there is nothing to time")) } else { Ok(()) }
}

impl<'a> Routine<'a> {
    /// Work that gets through `elements` boards, games or the like each time. It should take a few milliseconds.
    pub fn new<T>(name: &str, elements: u32, mut work: impl FnMut() -> T + 'a) -> Self {
        Self {
            name: name.to_owned(),
            elements: elements.max(1),
            work: Box::new(move || drop(black_box(work()))),
        }
    }
}

impl std::fmt::Debug for Routine<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Routine").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Contestant for Routine<'_> {
    fn name(&self) -> &str {
        &self.name
    }

    fn check(&mut self, case: usize, clock: Clock) -> Result<Turn> {
        self.turn(case..case + 1, 1, clock)
    }

    fn turn(&mut self, _: Range<usize>, repeats: u32, clock: Clock) -> Result<Turn> {
        Ok(Turn::Took(clock.time(|| (0..repeats).for_each(|_| (self.work)()))))
    }

    fn elements(&self) -> u32 {
        self.elements
    }
}
