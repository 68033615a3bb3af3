//! `solverlab stress`

use std::ffi::OsString;
use std::time::{Duration, Instant};

use super::Status;
use super::coins::{BoardFlags, RECIPE_FLAGS};
use super::console::{GOOD, command_line, long_run, note, partial_label, print};
use super::counterexample::{Handover, OutFlag, build};
use super::problem::{Material, ProblemFlags};
use super::programs::Named;
use super::units::duration;
use crate::coins::{self, Family, Limit, TwoCoins};
use crate::error::{Error, Result, bad_request};
use crate::harness::parallel::{Completion, Outcome};
use crate::io::text::{counted, grouped, printable};
use crate::problem::Task;
use crate::report::advice;
use crate::search::shaped::Extremes;
use crate::search::stress::{self, Search};

const USUAL_TIME: Duration = Duration::from_secs(10);

/// Find the smallest input that breaks a program
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  solverlab stress Main.java\n  solverlab stress fast.cpp --gen gen.py --ref slow.cpp\n  solverlab stress fast.cpp --shape samples --ref slow.cpp",
group(clap::ArgGroup::new("source").args(["generator", "shape", "suite"]).multiple(true).conflicts_with_all(RECIPE_FLAGS))
)]
pub(super) struct Stress {
    /// A source file, an executable, or either with arguments in quotes
    #[arg(value_name = "PROGRAM", required_unless_present = "command", conflicts_with = "command")]
    file: Option<OsString>,
    /// A command to test instead, after `--`
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    out: OutFlag,
    /// Stop looking after this long [default: 10s, but not within the built-in suite; none with --count]
    #[arg(long, value_name = "S", value_parser = duration)]
    time: Option<Duration>,
    /// Presses allowed in Two Coins, or `none` [default: 10]
    #[arg(long, help_heading = "Two Coins boards")]
    limit: Option<Limit>,
    #[command(flatten)]
    boards: BoardFlags,
    #[command(flatten)]
    problem: ProblemFlags,
}

impl Stress {
    /// `typed` is the command line, after the name of the program.
    pub(super) fn run(self, typed: &[OsString]) -> Result<Status> {
        self.boards.refuse_none()?;
        let named = || self.file.as_ref().map_or(Named::Command(&self.command), Named::program);
        let mut material = self.problem.material()?;
        let Some(solution) = build(named(), &self.problem, &material)? else { return Ok(Status::FoundFault) };
        self.out.prepare()?;
        let task = self.task(&mut material)?;

        let count = self.boards.count.unwrap_or(u64::MAX);
        let stress = stress::Stress {
            solution: &solution,
            task: &task,
            at_least: if self.time.is_none() { task.inputs()?.chosen() } else { 0 },
            count,
            time: self.time.unwrap_or(if self.boards.count.is_some() { Duration::MAX } else { USUAL_TIME }),
        };
        let (bar, start) = (long_run("Cases passed", None), Instant::now());
        let Outcome { done: mut search, ending } = stress.search(&|cases| bar.inc(cases));
        drop(bar);
        match (search.failure.take(), ending) {
            (Some(failure), _) => {
                let seed = self.boards.seed.seed;
                let handover = Handover {
                    solution: &solution,
                    named: named(),
                    problem: &self.problem,
                    out: &self.out,
                    count,
                    place: &|index| format!("case {} (seed {seed})", grouped(index + 1)),
                    rerun: Some(command_line(stress_words(typed, seed))),
                };
                let may_lack_problem = failure.index == 0 && task.inputs()?.chosen() > 0;
                let status = handover.deliver(task, material, failure)?;
                if may_lack_problem {
                    note(advice::for_two_coins_by_default("--ref, with --gen or --shape"));
                }
                Ok(status)
            }
            (None, Ok(Completion::Complete)) if search.passed == 0 && search.skipped > 0 => {
                note("None of the inputs that were made from the shape could be used. This is the first:");
                search.first_skip.map_or(Ok(Status::BadInput), Err)
            }
            (None, Ok(completion)) => self.report_pass(&stress, &search, start.elapsed(), completion),
            (None, Err(error)) => {
                let passed = counted(search.passed, "case");
                print(format_args!(
                    "{} passed {passed}, and was judged no further.",
                    printable(&solution.program.name)
                ))?;
                self.suggest_other_helper(&error);
                Err(error)
            }
        }
    }

    /// Two Coins, with any helper in place of its own part; or, given a source of inputs and a way to tell
    /// right from wrong, any other problem.
    fn task(&self, material: &mut Material) -> Result<Task> {
        let (problem, seed) = (&self.problem, self.boards.seed.seed);
        let limits = problem.limits(material);
        let is_other_problem = problem.has_examples() || problem.generator.is_some() && problem.can_check();
        let mut task = match (is_other_problem, self.limit) {
            (true, Some(_)) => {
                return Err(bad_request!(
                    "--limit is a rule of Two Coins, and would have no effect on another problem"
                ));
            }
            (true, None) => Task::new(limits),
            (false, limit) => coins::task::task(TwoCoins::new(limit.unwrap_or_default()), limits),
        };
        problem.apply(&mut task, material, seed, problem.pace())?;
        if task.reference.is_none() && task.needs_answers() {
            return Err(bad_request!("there is nothing to tell a right answer by; give --ref or --checker"));
        }
        if task.inputs.is_some() {
            return Ok(task);
        }
        if is_other_problem {
            let shape = material.evidence.needed_shape(&task)?;
            material.evidence.save(&shape, &self.out.out)?;
            material.evidence.written = Some(shape.clone());
            task.inputs = Some(Box::new(Extremes::new(shape, seed)));
        } else {
            // Mixed boards choose their own walls and depths.
            let family = if self.boards.shapes_boards() { Family::Uniform } else { Family::Mixed };
            let boards = self.boards.recipe(family)?.generator(seed)?;
            task.inputs = Some(Box::new(coins::task::Boards::new(boards, self.boards.is_default())));
        }
        Ok(task)
    }

    /// With only one helper the problem is still Two Coins, which may be why the run stopped.
    fn suggest_other_helper(&self, error: &Error) {
        match (error, &self.problem.generator, &self.problem.reference) {
            _ if self.problem.has_examples() => {}
            (Error::Request(_), Some(_), None) => note("Hint: for another problem, give --ref as well."),
            (Error::Helper { .. }, None, Some(_)) => {
                note("Hint: for another problem, give --gen or --shape as well.")
            }
            _ => {}
        }
    }

    fn report_pass(
        &self,
        stress: &stress::Stress<'_>,
        search: &Search,
        time: Duration,
        completion: Completion,
    ) -> Result<Status> {
        let (name, cases) = (printable(&stress.solution.program.name), counted(search.passed, "case"));
        let (seconds, seed, partial) = (time.as_secs_f64(), self.boards.seed.seed, partial_label(completion));
        print(format_args!(
            "{GOOD}No failure{GOOD:#}: {name} passed {cases} in {seconds:.2} s (seed {seed}), on {}{partial}",
            search.inputs
        ))?;
        if let Some(coverage) = search.coverage.as_ref().filter(|_| search.passed > 0) {
            print(coverage)?;
        }
        if let Some(why) = &search.first_skip {
            let why = why.to_string();
            let first_line =
                why.lines().next().unwrap_or_default().trim_end_matches(" It was given this input:");
            print(format_args!(
                "Skipped {} made from the shape; the first, as {first_line}",
                counted(search.skipped, "input")
            ))?;
        }
        if search.timed_out_once > 0 {
            print(format_args!(
                "The time varies between runs: on {} it ran out once, and not when run again alone.",
                counted(search.timed_out_once, "case")
            ))?;
        }
        if let Some(doubt) = self.doubt(search, stress.task)? {
            note(format_args!("warning: {doubt}."));
        }
        if stress.solution.program.can_be_sanitized {
            note(
                "Hint: a read or write outside an array may pass here and fail on a judge; --sanitize finds it.",
            );
        }
        Ok(Status::of(true, completion))
    }

    /// Why passing may have proved little.
    fn doubt(&self, search: &Search, task: &Task) -> Result<Option<String>> {
        let (in_suite, distinct) = (task.inputs()?.chosen(), search.inputs.count());
        let repeats = if self.problem.generator.is_some() && !search.inputs.is_full() {
            search.passed - distinct
        } else {
            0
        };
        let doubt = if self.boards.count.is_none() && search.passed < in_suite {
            format!("the built-in suite's {in_suite} cases were not all tried; raise --time, or use judge")
        } else if repeats > 0 && distinct == 1 {
            "the generator printed the same input for every seed; seed it from its last argument, not from a constant or the clock".to_owned()
        } else if repeats > distinct && 4 * search.inputs.echoes > 3 * repeats {
            "the generator prints each input many times in a row, so it is probably seeded from the clock; seed it from its last argument".to_owned()
        } else if repeats > 3 * distinct {
            "the generator repeats itself, so it probably has few inputs to choose from; widen its ranges"
                .to_owned()
        } else if search.passed > 0 && !search.has_output && task.needs_answers() {
            "the reference printed nothing for any case".to_owned()
        } else {
            return Ok(None);
        };
        Ok(Some(doubt))
    }
}

/// This command's own words, with the seed that was drawn in place of `random`.
fn stress_words(typed: &[OsString], seed: crate::harness::Seed) -> Vec<String> {
    let mut words: Vec<String> = typed.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    let given = words[..end].iter().position(|word| word == "--seed" || word.starts_with("--seed="));
    let replaced = given.map_or(end..end, |at| at..at + if words[at] == "--seed" { 2 } else { 1 });
    words.splice(replaced, ["--seed".to_owned(), seed.to_string()]);
    words
}
