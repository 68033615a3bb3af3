//! Runs a program on case after case until it fails, and then makes the failure as small as it can.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::verdict::{Case, Judgement, Verdict, as_judges_hold};
use crate::error::{Error, Result, bad_request};
use crate::harness::Seed;
use crate::harness::parallel::{self, Completion};
use crate::harness::shrink::{Retest, Shrunk, shrink};
use crate::io::text::{printable, safe_lines};
use crate::program::{Exit, Limits, Precision, Program, RunSpec, Runner, Startup};

/// Shrinking is budgeted in runs, so that its result is the same on any machine. This is the backstop
/// for a program that is slow on every case.
const MAX_SHRINK_TIME: Duration = Duration::from_secs(20);

/// How many time-outs use up the whole budget.
const TIME_OUTS_A_BUDGET: u64 = 2;

/// What the harness may know of the problem. Inputs are passed as text.
pub(crate) trait Knowledge: Sync {
    /// Case number `index`.
    fn input(&self, index: u64) -> Vec<u8>;

    /// A generator's output in clean judge format.
    fn cleaned(&self, input: &[u8]) -> Result<Vec<u8>>;

    /// The right output.
    fn expected(&self, input: &[u8]) -> Result<Vec<u8>>;

    /// Strictly simpler inputs, boldest first.
    fn simpler(&self, input: &[u8]) -> Vec<Vec<u8>>;
}

pub(crate) struct Stress<'a> {
    pub(crate) program: &'a Program,
    pub(crate) limits: Limits,
    /// Unused when there is both a generator and a reference, as the problem may then be any other.
    pub(crate) knowledge: &'a dyn Knowledge,
    /// It is given `seed`, `seed + 1` and so on.
    pub(crate) generator: Option<&'a Program>,
    pub(crate) reference: Option<&'a Program>,
    pub(crate) seed: Seed,
    pub(crate) count: u64,
    pub(crate) time: Duration,
}

/// A case, and what the program made of it.
#[derive(Clone)]
pub(crate) struct JudgedCase {
    /// The number of the case from which it came.
    pub(crate) index: u64,
    pub(crate) case: Case,
    pub(crate) judgement: Judgement,
}

pub(crate) struct Counterexample {
    pub(crate) failure: JudgedCase,
    /// False if the search for a smaller one was cut short.
    pub(crate) is_minimal: bool,
    /// Another result that the program gave on the same input.
    pub(crate) other_result: Option<Judgement>,
    /// Whether the generator gave two inputs for one seed.
    pub(crate) generator_ignores_seed: bool,
}

/// What the cases that a program passed were like.
#[derive(Default)]
pub(crate) struct Passed {
    pub(crate) cases: u64,
    first_input: Option<Vec<u8>>,
    pub(crate) inputs_differ: bool,
    pub(crate) has_output: bool,
}

impl Passed {
    pub(crate) fn add(&mut self, case: &Case) {
        self.cases += 1;
        self.inputs_differ |= *self.first_input.get_or_insert_with(|| case.input.clone()) != case.input;
        self.has_output |= !case.expected.trim_ascii().is_empty();
    }
}

impl Stress<'_> {
    pub(crate) fn knows_problem(&self) -> bool {
        self.generator.is_none() || self.reference.is_none()
    }

    /// Finds the first failing case. `passed` is shown each case before it.
    pub(crate) fn hunt(
        &self,
        mut passed: impl FnMut(&Case) + Send,
    ) -> Result<(Option<JudgedCase>, Completion)> {
        let (start, mut found) = (Instant::now(), None);
        let completion = parallel::until(
            (0..self.count).take_while(|_| start.elapsed() < self.time),
            |runner, index| {
                let input = self.input(index, runner)?;
                self.try_input(index, input, runner)
            },
            |tried| {
                if tried.judgement.verdict == Verdict::Accepted {
                    passed(&tried.case);
                    return Ok(ControlFlow::Continue(()));
                }
                found = Some(tried);
                Ok(ControlFlow::Break(()))
            },
        )?;
        Ok((found, completion))
    }

    /// Makes a failure smaller, and checks that it is steady. If interrupted, it gives what it has.
    pub(crate) fn reduce(&self, first: JudgedCase) -> Result<Counterexample> {
        let mut best = Counterexample {
            failure: first,
            is_minimal: false,
            other_result: None,
            generator_ignores_seed: false,
        };
        match self.improve(&mut best) {
            Ok(()) | Err(Error::Interrupted) => Ok(best),
            Err(error) => Err(error),
        }
    }

    fn improve(&self, best: &mut Counterexample) -> Result<()> {
        let deadline = Instant::now() + MAX_SHRINK_TIME;
        best.generator_ignores_seed = self.generator.is_some() && !self.is_made_again(&best.failure)?;
        let tries = self.probe(best, deadline)?;
        if self.knows_problem() {
            let Shrunk { evidence, is_minimal, .. } = self.shrink(&best.failure, tries, deadline)?;
            (best.failure, best.is_minimal) = (evidence, is_minimal);
        } else {
            self.try_smaller_cases(&mut best.failure, deadline)?;
        }
        if best.other_result.take().is_some() || best.failure.judgement.verdict == Verdict::WrongAnswer {
            self.probe(best, Instant::now() + MAX_SHRINK_TIME / 10)?;
        }
        if best.failure.judgement.verdict != Verdict::TimeLimit {
            let measured = Judgement::of(
                self.program,
                self.limits,
                &best.failure.case,
                &mut Runner::default(),
                Precision::Exact,
            )?;
            if measured.agrees_with(&best.failure.judgement) {
                best.failure.judgement = measured;
            } else {
                best.failure.judgement.run.memory_kb = measured.run.memory_kb;
                best.other_result = Some(measured);
            }
        }
        Ok(())
    }

    /// Whether the case's number gives the same input again. A few tries, as tiny inputs recur by chance.
    fn is_made_again(&self, JudgedCase { index, case, .. }: &JudgedCase) -> Result<bool> {
        let runner = &mut Runner::default();
        (0..3).try_fold(true, |is_same, _| Ok(is_same && self.input(*index, runner)? == case.input))
    }

    /// Runs that shrinking may spend: a few seconds' worth.
    fn budget(&self) -> u64 {
        let programs = [Some(self.program), self.reference, self.generator.filter(|_| !self.knows_problem())];
        match programs.into_iter().flatten().map(|program| program.startup).max() {
            Some(Startup::VirtualMachine) => 200,
            Some(Startup::Interpreter) => 400,
            Some(Startup::Native) | None => 6000,
        }
    }

    fn cost(&self, judgement: &Judgement) -> u64 {
        match judgement.verdict {
            Verdict::TimeLimit => self.budget().div_ceil(TIME_OUTS_A_BUDGET),
            Verdict::MemoryLimit | Verdict::OutputLimit => self.budget() / 10,
            _ => 1,
        }
    }

    /// Runs the failing case again and again, and notes any other result. Gives how many runs it takes
    /// to be fairly sure that a case which fails this often does not.
    fn probe(&self, best: &mut Counterexample, deadline: Instant) -> Result<u64> {
        let Counterexample { failure, other_result, .. } = best;
        if self.cost(&failure.judgement) > 1 {
            return Ok(1);
        }
        let (usual_runs, most_runs) = ((self.budget() / 200).max(6), self.budget() / 8);
        let (mut runs, mut failures) = (0u64, 0);
        parallel::until(
            (0..most_runs).take_while(|_| Instant::now() < deadline),
            |runner, _| Judgement::of(self.program, self.limits, &failure.case, runner, Precision::Quick),
            |judgement| {
                runs += 1;
                failures += u64::from(judgement.verdict == failure.judgement.verdict);
                if !judgement.agrees_with(&failure.judgement) {
                    *other_result = Some(judgement);
                }
                Ok(if runs >= usual_runs && failures >= 3 {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            },
        )?;
        Ok(if failures == runs { 1 } else { (3 * runs / failures.max(1)).min(most_runs) })
    }

    fn shrink(
        &self,
        first: &JudgedCase,
        tries: u64,
        deadline: Instant,
    ) -> Result<Shrunk<Vec<u8>, JudgedCase>> {
        let retest = |runner: &mut Runner, input: &Vec<u8>| {
            let mut retest =
                Retest { failure: None, cost: if Instant::now() < deadline { 0 } else { u64::MAX } };
            while retest.failure.is_none() && retest.cost < tries {
                let tried = self.try_input(first.index, input.clone(), runner)?;
                retest.cost += self.cost(&tried.judgement);
                retest.failure = (tried.judgement.verdict == first.judgement.verdict).then_some(tried);
            }
            Ok(retest)
        };
        let budget = if tries > 1 { 2 * self.budget() } else { self.budget() };
        shrink(
            (first.case.input.clone(), first.clone()),
            budget,
            |input| self.knowledge.simpler(input),
            retest,
        )
    }

    /// An input of an unknown problem cannot be edited, so this generates more and tries the shorter ones.
    fn try_smaller_cases(&self, best: &mut JudgedCase, deadline: Instant) -> Result<()> {
        let (first, mut budget) = (best.clone(), self.budget() / 3);
        parallel::until(
            (first.index + 1..self.count).take_while(|_| Instant::now() < deadline),
            |runner, index| {
                let input = self.input(index, runner)?;
                (input.len() < first.case.input.len())
                    .then(|| self.try_input(index, input, runner))
                    .transpose()
            },
            |tried| {
                budget = budget.saturating_sub(tried.as_ref().map_or(1, |tried| self.cost(&tried.judgement)));
                let is_better = |tried: &JudgedCase| {
                    tried.judgement.verdict != Verdict::Accepted
                        && tried.case.input.len() < best.case.input.len()
                };
                if let Some(tried) = tried.filter(is_better) {
                    *best = tried;
                }
                Ok(if budget == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            },
        )
        .map(drop)
    }

    /// The argument that the generator gets for a case.
    pub(crate) fn seed_of(&self, index: u64) -> Seed {
        Seed(self.seed.0.wrapping_add(index))
    }

    fn input(&self, index: u64, runner: &mut Runner) -> Result<Vec<u8>> {
        let Some(generator) = self.generator else { return Ok(self.knowledge.input(index)) };
        let seed = self.seed_of(index).to_string();
        let input = ask("generator", generator, self.limits, Some(&seed), b"", runner)?;
        if !self.knows_problem() {
            return Ok(as_judges_hold(input));
        }
        self.knowledge.cleaned(&input).map_err(|error| {
            bad_request!("with seed {seed}: {error}\nFor another problem, give --ref as well.")
        })
    }

    fn try_input(&self, index: u64, input: Vec<u8>, runner: &mut Runner) -> Result<JudgedCase> {
        let expected = match self.reference {
            Some(reference) => ask("reference", reference, self.limits, None, &input, runner).map_err(
                |error| match error {
                    Error::Request(why) if self.generator.is_none() => {
                        bad_request!("{why}\nFor another problem, give --gen as well.")
                    }
                    other => other,
                },
            )?,
            None => self.knowledge.expected(&input)?,
        };
        let case = Case { input, expected };
        Ok(JudgedCase {
            index,
            judgement: Judgement::of(self.program, self.limits, &case, runner, Precision::Quick)?,
            case,
        })
    }
}

/// The output of a generator or a reference. Its failure ends the whole run, and is not the solution's.
fn ask(
    role: &str,
    helper: &Program,
    limits: Limits,
    seed: Option<&str>,
    input: &[u8],
    runner: &mut Runner,
) -> Result<Vec<u8>> {
    let arguments: Vec<_> = seed.map(Into::into).into_iter().collect();
    let run =
        runner.run(RunSpec { arguments: &arguments, ..RunSpec::new(helper, input, limits.for_helpers()) })?;
    if run.exit == Exit::Code(0) {
        return Ok(run.stdout);
    }
    let given = match seed {
        Some(seed) => format!("the seed {seed}"),
        None if input.trim_ascii().is_empty() => "an empty input.".to_owned(),
        None => "this input:".to_owned(),
    };
    let (input, stderr) = (safe_lines(input), safe_lines(&run.stderr));
    let shown =
        [&input[..input.len().min(30)], &stderr[stderr.len().saturating_sub(10)..]].concat().join("\n");
    Err(bad_request!(
        "the {role} {} failed ({}), so the solution was not judged. It was given {given}\n{shown}",
        printable(&helper.name),
        run.exit
    ))
}
