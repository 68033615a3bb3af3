//! Plain functions as contestants that are compared by score.

use std::borrow::Borrow;
use std::fmt::{self, Debug};
use std::time::Instant;

use super::Bench;
use super::score::{CaseId, Contest, Goal, Mark, Played, Racing, Ranking, Scoreboard, Scores, play};
use crate::base::error::{Error, Result, error};
use crate::base::panics;
use crate::base::parallel::Completion;
use crate::problem::Verdict;
use crate::program::Runner;

type Scoring<'a, Input> = Box<dyn Fn(&'a Input) -> Option<f64> + Sync + 'a>;

/// A group of functions that is yet to be scored. [`Bench::scores`] begins one.
#[must_use = "nothing is scored until `run` is called"]
pub struct ScoredFunctions<'a, Input: ?Sized> {
    bench: &'a mut Bench,
    group: String,
    goal: Goal,
    racing: Racing,
    names: Vec<String>,
    entries: Entries<'a, Input>,
}

struct Entries<'a, Input: ?Sized> {
    inputs: Vec<&'a Input>,
    functions: Vec<Scoring<'a, Input>>,
}

impl Bench {
    /// Begins a group of functions that each solve an input, and give the score of their solution.
    ///
    /// ```
    /// use solverlab::bench::{Bench, Goal};
    ///
    /// /// The load of the fuller of two machines, if each job goes to the emptier.
    /// fn greedy(jobs: &[u32]) -> f64 {
    ///     let (less, more) = jobs.iter().fold((0, 0), |(less, more), job| {
    ///         ((less + job).min(more), (less + job).max(more))
    ///     });
    ///     less.max(more).into()
    /// }
    ///
    /// let inputs: Vec<Vec<u32>> = (1..100).map(|n| (1..10).map(|i| (i * i * n + i) % 97).collect()).collect();
    /// let scores = Bench::new()
    ///     .scores("two machines", Goal::Minimize, &inputs)
    ///     .function("as they come", greedy)
    ///     .function("longest first", |jobs| {
    ///         let mut jobs = jobs.to_vec();
    ///         jobs.sort_unstable_by(|a, b| b.cmp(a));
    ///         greedy(&jobs)
    ///     })
    ///     .run()?;
    /// assert!(scores.is_better("longest first"), "{scores}");
    /// # Ok::<(), solverlab::Error>(())
    /// ```
    pub fn scores<'a, Input: ?Sized>(
        &'a mut self,
        group: &str,
        goal: Goal,
        inputs: &'a [impl Borrow<Input>],
    ) -> ScoredFunctions<'a, Input> {
        ScoredFunctions {
            bench: self,
            group: group.to_owned(),
            goal,
            racing: Racing::DropLosers,
            names: Vec::new(),
            entries: Entries { inputs: inputs.iter().map(Borrow::borrow).collect(), functions: Vec::new() },
        }
    }
}

impl<'a, Input: Sync + ?Sized> ScoredFunctions<'a, Input> {
    /// Adds a contestant; the first is the baseline. It gives a score, or `None` for an illegal solution.
    pub fn function<Score: Into<Option<f64>>>(
        mut self,
        name: &str,
        function: impl Fn(&'a Input) -> Score + Sync + 'a,
    ) -> Self {
        self.names.push(name.to_owned());
        self.entries.functions.push(Box::new(move |input| function(input).into()));
        self
    }

    /// Runs every function on every input. Otherwise, among three or more, those that are clearly behind are dropped.
    pub fn run_all(mut self) -> Self {
        self.racing = Racing::RunAll;
        self
    }

    /// Runs the functions, on all cores. A panic counts as a failure, and so does a score that is not finite.
    ///
    /// # Errors
    /// If there is no function or no input.
    pub fn run(self) -> Result<Scores> {
        if self.names.is_empty() || self.entries.inputs.is_empty() {
            return Err(error!(Usage, "there is nothing to score"));
        }
        let mut board = Scoreboard::new(self.goal, self.names);
        let cases = 0..self.entries.inputs.len() as u64;
        let ending = play(&self.entries, &board.clone(), cases, self.racing, 1, &mut |one_case| {
            board.append(one_case);
            Ok(())
        })?;
        if ending == Completion::Partial {
            return Err(Error::interrupted());
        }
        let scores = Scores(Ranking::new(&self.group, &board, 1));
        self.bench.scores.push(scores.clone());
        Ok(scores)
    }
}

impl<'a, Input: Sync + ?Sized> Contest for Entries<'a, Input> {
    type Case = &'a Input;

    fn case(&self, index: u64, _: &mut Runner) -> Result<(CaseId, &'a Input)> {
        Ok((CaseId { name: index.to_string(), ..CaseId::default() }, self.inputs[index as usize]))
    }

    fn run(&self, contestant: usize, _: &CaseId, input: &&'a Input, _: &mut Runner) -> Result<Played> {
        let start = Instant::now();
        let mark = match panics::catch(|| self.functions[contestant](input)) {
            Ok(Some(score)) if score.is_finite() => Mark::Scored(score),
            Ok(_) => Mark::Failed(Verdict::WrongAnswer),
            Err(_) => Mark::Failed(Verdict::RuntimeError),
        };
        Ok(Played { mark, time: start.elapsed() })
    }
}

impl<Input: ?Sized> Debug for ScoredFunctions<'_, Input> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScoredFunctions").field("group", &self.group).finish_non_exhaustive()
    }
}
