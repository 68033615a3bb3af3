use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::Status;
use super::checking::{CheckFlags, reference};
use super::coins::BoardFlags;
use super::console::{BAD, GOOD, command_line, long_run, note, partial_label, print};
use super::programs::{Named, ProgramFlags};
use super::units::duration;
use crate::coins::{self, Family, Limit, TwoCoins};
use crate::error::{Context, Error, Result, bad_request};
use crate::harness::parallel::{Completion, Outcome};
use crate::io::text::{counted, grouped, printable, shown};
use crate::io::whole_file::WholeFile;
use crate::judge::reduce::reduce;
use crate::judge::stress::{self, JudgedCase, Search};
use crate::judge::{Case, Readiness, SeededGenerator, Task};
use crate::report::{advice, counterexample, failure};

const USUAL_TIME: Duration = Duration::from_secs(10);

/// Find the smallest input that breaks a program
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  solverlab stress Main.java\n  solverlab stress fast.cpp --gen gen.py --ref slow.cpp"
)]
pub(super) struct Stress {
    /// A source file, an executable, or either with arguments in quotes
    #[arg(value_name = "PROGRAM", required_unless_present = "command", conflicts_with = "command")]
    file: Option<OsString>,
    /// A command to test instead, after `--`
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Where to save counterexample.in and counterexample.ans
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Stop looking after this long [default: 10s, but not within the built-in suite; none with --count]
    #[arg(long, value_name = "S", value_parser = duration)]
    time: Option<Duration>,
    /// A program that prints one input, given a seed as its last argument
    #[arg(long = "gen", value_name = "PROGRAM", conflicts_with_all = super::coins::RECIPE_FLAGS)]
    generator: Option<OsString>,
    /// A program whose answers are right; with --gen too, the problem can be any other
    #[arg(long = "ref", value_name = "PROGRAM")]
    reference: Option<OsString>,
    #[command(flatten)]
    boards: BoardFlags,
    /// Presses allowed in Two Coins, or `none` [default: 10]
    #[arg(long)]
    limit: Option<Limit>,
    #[command(flatten)]
    checking: CheckFlags,
    #[command(flatten)]
    programs: ProgramFlags,
}

impl Stress {
    pub(super) fn run(self) -> Result<Status> {
        self.boards.refuse_none()?;
        let named = self.file.as_ref().map_or(Named::Command(&self.command), Named::program);
        let submission = self.programs.build_all(&[named], None)?.remove(0);
        let solution = match submission.readiness {
            Readiness::Ready(solution) => solution,
            Readiness::NotRun(why) => return Err(bad_request!("{why}")),
            Readiness::DoesNotCompile(error) => {
                let hint = advice::for_compile_error(&error)
                    .map(|hint| format!("\nHint: {hint}."))
                    .unwrap_or_default();
                print(format_args!("{BAD}CE{BAD:#}: {} {error}{hint}", printable(&submission.name)))?;
                return Ok(Status::FoundFault);
            }
        };
        let task = self.task()?;
        std::fs::create_dir_all(&self.out).cannot("write", &self.out)?;
        for path in self.paths() {
            WholeFile::create(&path)?;
        }
        let stress = stress::Stress {
            solution: &solution,
            task: &task,
            at_least: if self.time.is_none() { task.inputs()?.chosen() } else { 0 },
            count: self.boards.count.unwrap_or(u64::MAX),
            time: self.time.unwrap_or(if self.boards.count.is_some() { Duration::MAX } else { USUAL_TIME }),
        };

        let (bar, start) = (long_run("Cases passed", None), Instant::now());
        let Outcome { done: mut search, ending } = stress.search(&|cases| bar.inc(cases));
        drop(bar);
        match (search.failure.take(), ending) {
            (Some(failure), _) => self.report_failure(&stress, failure),
            (None, Ok(completion)) => self.report_pass(&stress, &search, start.elapsed(), completion),
            (None, Err(error)) => {
                print(format_args!(
                    "{} passed {}, and was judged no further.",
                    printable(&solution.program.name),
                    counted(search.passed, "case")
                ))?;
                self.suggest_other_helper(&error);
                Err(error)
            }
        }
    }

    /// Two Coins, with any helper in place of its own part; or, given a generator and a way to tell right
    /// from wrong, any other problem.
    fn task(&self) -> Result<Task> {
        let (limits, seed) = (self.programs.limits(), self.boards.seed.seed);
        let is_other_problem =
            self.generator.is_some() && (self.reference.is_some() || self.checking.has_jury());
        let mut task = match (is_other_problem, self.limit) {
            (true, Some(_)) => {
                return Err(bad_request!(
                    "--limit is a rule of Two Coins, and would have no effect on another problem"
                ));
            }
            (true, None) => Task::new(limits),
            (false, limit) => coins::task::task(TwoCoins::new(limit.unwrap_or_default()), limits),
        };
        self.checking.apply(&mut task, &self.programs, None)?;
        task.inputs = Some(match &self.generator {
            Some(name) => Box::new(SeededGenerator {
                helper: self.programs.build_helper("generator", name, limits)?,
                seed,
                size: None,
            }),
            None => {
                // Mixed boards choose their own walls and depths.
                let family = if self.boards.shapes_boards() { Family::Uniform } else { Family::Mixed };
                Box::new(coins::task::Boards::new(
                    self.boards.recipe(family)?.generator(seed)?,
                    self.boards.is_default(),
                ))
            }
        });
        if let Some(name) = &self.reference {
            task.reference = Some(reference(self.programs.build_helper("reference", name, limits)?, &task));
        }
        Ok(task)
    }

    /// With only one helper the problem is still Two Coins, which may be why the run stopped.
    fn suggest_other_helper(&self, error: &Error) {
        match (error, &self.generator, &self.reference) {
            (Error::Request(_), Some(_), None) => note("Hint: for another problem, give --ref as well."),
            (Error::Helper { .. }, None, Some(_)) => note("Hint: for another problem, give --gen as well."),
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
        let repeats =
            if self.generator.is_some() && !search.inputs.is_full() { search.passed - distinct } else { 0 };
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

    fn report_failure(&self, stress: &stress::Stress<'_>, first: JudgedCase) -> Result<Status> {
        let mut saved = self.save(&first.case);
        let (name, seed) = (printable(&stress.solution.program.name), self.boards.seed.seed);
        let bar = long_run("Smaller failures found", None);
        let Outcome { done: found, ending } = reduce(stress, first, &mut |smaller| {
            bar.inc(1);
            saved = self.save(smaller);
        });
        drop(bar);

        let (number, first_size) =
            (grouped(found.first.index + 1), stress.task.format.size(&found.first.case.input));
        let reduction = counterexample::reduction(stress.task, &first_size, &found);
        print(format_args!("{name} fails on case {number} (seed {seed}), {first_size}. {reduction}"))?;
        print(format_args!("\n{BAD}{}{BAD:#}", failure::headline(&found.failure.judgement)))?;
        print(counterexample::account(stress, &found))?;
        saved?;
        let [input, answer] = self.paths();
        print(format_args!("\nSaved {} and {}. To reproduce:", shown(&input), shown(&answer)))?;
        print(format_args!("  {}\n  {}", self.judge_command(&input), command_line(stress_words(seed))))?;
        if found.generator_ignores_seed {
            note(
                "warning: the generator printed another input for the same seed, so only the first command \
                 reproduces this; seed it from its argument.",
            );
        }
        if let Some(error) = found.helper_failure {
            note(format_args!("warning: some smaller inputs were skipped, as {error}"));
        }
        let completion = ending.unwrap_or_else(|error| {
            note(format_args!("warning: the search for a smaller input stopped: {error}"));
            Completion::Complete
        });
        Ok(Status::of(false, completion))
    }

    fn paths(&self) -> [PathBuf; 2] {
        ["in", "ans"].map(|extension| self.out.join("counterexample").with_extension(extension))
    }

    fn save(&self, case: &Case) -> Result<()> {
        let [input, answer] = self.paths();
        let (mut input, mut answer) = (WholeFile::create(&input)?, WholeFile::create(&answer)?);
        input.append(&case.input)?;
        answer.append(&case.expected)?;
        WholeFile::commit_together([input, answer])
    }

    fn judge_command(&self, input: &Path) -> String {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let input = if text(input).starts_with('-') { &Path::new(".").join(input) } else { input };
        let mut words = vec!["judge".to_owned()];
        words.extend(self.file.as_deref().map(|file| text(file.as_ref())));
        words.extend(
            ["--suite".to_owned(), text(input)]
                .into_iter()
                .chain(self.programs.words())
                .chain(self.checking.words()),
        );
        words.extend(self.file.is_none().then(|| "--".to_owned()));
        words.extend(self.command.iter().map(|word| text(word.as_ref())));
        command_line(words)
    }
}

/// This command's own words, with the seed that was drawn in place of `random`.
fn stress_words(seed: crate::harness::Seed) -> Vec<String> {
    let mut words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    let given = words[..end].iter().position(|word| word == "--seed" || word.starts_with("--seed="));
    let replaced = given.map_or(end..end, |at| at..at + if words[at] == "--seed" { 2 } else { 1 });
    words.splice(replaced, ["--seed".to_owned(), seed.to_string()]);
    words
}
