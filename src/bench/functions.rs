//! Plain functions as contestants.

use std::borrow::Borrow;
use std::fmt::{self, Debug};
use std::marker::PhantomData;

use super::Bench;
use crate::base::error::Result;
use crate::base::io::text::clipped;
use crate::base::solver::{Problem, Solver};

/// How much of an answer is shown.
const ANSWER_CHARS: usize = 200;

/// A group of functions that is yet to be timed. [`Bench::functions`] begins one.
#[must_use = "nothing is timed until `run` is called"]
pub struct Functions<'a, Input: ?Sized, Output> {
    bench: &'a mut Bench,
    group: String,
    inputs: Vec<&'a Input>,
    functions: Vec<Named<'a, Input, Output>>,
}

/// Whether a group of functions gave the same answers.
#[derive(Clone, Debug)]
#[must_use = "a wrong function shows only here; call `assert_all_agree`"]
pub struct Agreement {
    faults: Vec<String>,
}

impl Bench {
    /// Begins a group of plain functions, which are timed on these inputs and must agree on them.
    ///
    /// ```
    /// # use std::time::Duration;
    /// fn by_sorting(numbers: &[u32]) -> Option<u32> {
    ///     let mut sorted = numbers.to_vec();
    ///     sorted.sort_unstable();
    ///     sorted.pop()
    /// }
    ///
    /// let inputs: Vec<Vec<u32>> = (1..50).map(|n| (0..n).map(|i| i * 7 % n).collect()).collect();
    /// let mut bench = solverlab::bench::Bench::new().time(Duration::from_millis(20));
    /// bench
    ///     .functions("greatest", &inputs)
    ///     .function("by sorting", by_sorting)
    ///     .function("in one pass", |numbers| numbers.iter().copied().max())
    ///     .run()?
    ///     .assert_all_agree();
    /// println!("{bench}");
    /// # Ok::<(), solverlab::Error>(())
    /// ```
    pub fn functions<'a, Input: ?Sized, Output>(
        &'a mut self,
        group: &str,
        inputs: &'a [impl Borrow<Input>],
    ) -> Functions<'a, Input, Output> {
        let inputs = inputs.iter().map(Borrow::borrow).collect();
        Functions { bench: self, group: group.to_owned(), inputs, functions: Vec::new() }
    }
}

impl<'a, Input: Sync + ?Sized, Output: Clone + Debug + PartialEq> Functions<'a, Input, Output> {
    /// Adds a contestant. The first is the baseline, and its answers are taken as right.
    pub fn function(mut self, name: &str, function: impl Fn(&'a Input) -> Output + Sync + 'a) -> Self {
        self.functions.push(Named { name: name.to_owned(), function: Box::new(function) });
        self
    }

    /// Checks every function on every input, and times those that are right. A panic counts as a wrong answer.
    ///
    /// # Errors
    /// If there is no function or no input.
    pub fn run(self) -> Result<Agreement> {
        let solvers: Vec<&dyn Solver<SameOutput<'a, Input, Output>>> =
            self.functions.iter().map(|function| function as _).collect();
        let earlier_faults = self.bench.faults.len();
        self.bench.solvers(&self.group, &SameOutput(PhantomData), &solvers, &self.inputs)?;
        Ok(Agreement { faults: self.bench.faults[earlier_faults..].to_vec() })
    }
}

impl<Input: ?Sized, Output> Debug for Functions<'_, Input, Output> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Functions").field("group", &self.group).finish_non_exhaustive()
    }
}

impl Agreement {
    /// Whether no function panicked, or differed from the first.
    pub fn all_agree(&self) -> bool {
        self.faults.is_empty()
    }

    /// For a test or a benchmark.
    ///
    /// # Panics
    /// Unless [all agree](Self::all_agree), with the index of the input and both answers.
    #[track_caller]
    pub fn assert_all_agree(&self) {
        assert!(self.all_agree(), "{}", self.faults.join("\n"));
    }
}

/// The problem whose right solvers give equal outputs.
struct SameOutput<'a, Input: ?Sized, Output>(PhantomData<fn(&'a Input) -> Output>);

#[derive(PartialEq)]
struct Shown<Output>(Output);

impl<Output: Debug> fmt::Display for Shown<Output> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&clipped(&format!("{:?}", self.0), ANSWER_CHARS))
    }
}

impl<'a, Input: Sync + ?Sized, Output: Clone + Debug + PartialEq> Problem for SameOutput<'a, Input, Output> {
    type Case = &'a Input;
    type Output = Output;
    type Answer = Shown<Output>;

    fn answer(&self, _: &Self::Case, output: &Output) -> Result<Shown<Output>, String> {
        Ok(Shown(output.clone()))
    }
}

struct Named<'a, Input: ?Sized, Output> {
    name: String,
    function: Box<dyn Fn(&'a Input) -> Output + Sync + 'a>,
}

impl<'a, Input: Sync + ?Sized, Output: Clone + Debug + PartialEq> Solver<SameOutput<'a, Input, Output>>
    for Named<'a, Input, Output>
{
    fn name(&self) -> &str {
        &self.name
    }

    fn solve(&self, _: &SameOutput<'a, Input, Output>, input: &&'a Input) -> Output {
        (self.function)(input)
    }
}
