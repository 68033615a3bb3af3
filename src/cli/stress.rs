use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::Status;
use super::coins::BoardFlags;
use super::console::{BAD, GOOD, command_line, long_run, note, partial_label, print};
use super::flags::LimitFlag;
use super::programs::{ProgramFlags, duration};
use crate::coins::{self, Family};
use crate::error::{Context, Error, Result};
use crate::harness::parallel::{Completion, Outcome};
use crate::io::text::{counted, grouped, printable, shown};
use crate::io::whole_file::WholeFile;
use crate::judge::reduce::reduce;
use crate::judge::stress::{self, JudgedCase, Search};
use crate::judge::{Case, SeededGenerator, Task};
use crate::report::counterexample;

const USUAL_TIME: Duration = Duration::from_secs(10);

/// Find the smallest input that breaks a program
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  solverlab stress Main.java\n  solverlab stress fast.cpp --gen gen.py --ref slow.cpp"
)]
pub(super) struct Stress {
    /// A source file (C, C++, Python, Java, Rust, JavaScript) or an executable
    #[arg(value_name = "PROGRAM", required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,
    /// A command to test instead, after `--`
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Where to save counterexample.in and counterexample.ans
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Stop looking after this long [default: 10s, unless --count is given]
    #[arg(long, value_name = "S", value_parser = duration)]
    time: Option<Duration>,
    /// A program that prints one input, given a seed as its argument
    #[arg(long = "gen", value_name = "PROGRAM", conflicts_with_all = super::coins::RECIPE_FLAGS)]
    generator: Option<PathBuf>,
    /// A program whose answers are right; with --gen too, the problem can be any other
    #[arg(long = "ref", value_name = "PROGRAM")]
    reference: Option<PathBuf>,
    #[command(flatten)]
    boards: BoardFlags,
    #[command(flatten)]
    limit: LimitFlag,
    #[command(flatten)]
    programs: ProgramFlags,
}

impl Stress {
    pub(super) fn run(self) -> Result<Status> {
        self.boards.refuse_none()?;
        let program = match self.programs.build_all(self.file.as_slice(), &self.command)?.remove(0) {
            Ok(program) => program,
            Err(error) => return print(format_args!("{BAD}CE{BAD:#}: {error}")).map(|()| Status::FoundFault),
        };
        let task = self.task()?;
        std::fs::create_dir_all(&self.out).cannot("write", &self.out)?;
        for path in self.paths() {
            WholeFile::create(&path)?;
        }
        let stress = stress::Stress {
            program: &program,
            task: &task,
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
                    printable(&program.name),
                    counted(search.passed, "case")
                ))?;
                self.suggest_other_helper(&error);
                Err(error)
            }
        }
    }

    /// Two Coins, with any helper in place of its own part; or, with both helpers, any other problem.
    fn task(&self) -> Result<Task> {
        let (limits, seed) = (self.programs.limits(), self.boards.seed.seed);
        let mut task = match (&self.generator, &self.reference) {
            (Some(_), Some(_)) => Task::new(limits),
            _ => coins::task::task(self.limit.problem(), limits),
        };
        task.inputs = Some(match &self.generator {
            Some(file) => {
                Box::new(SeededGenerator { helper: self.programs.build_helper("generator", file)?, seed })
            }
            None => {
                // Mixed boards choose their own walls and depths.
                let family = if self.boards.shapes_boards() { Family::Uniform } else { Family::Mixed };
                Box::new(coins::task::Boards::new(
                    self.boards.recipe(family)?.generator(seed)?,
                    self.boards.is_default(),
                ))
            }
        });
        if let Some(file) = &self.reference {
            task.reference = Some(Box::new(self.programs.build_helper("reference", file)?));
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
        let (name, cases) = (printable(&stress.program.name), counted(search.passed, "case"));
        let (seconds, seed, partial) = (time.as_secs_f64(), self.boards.seed.seed, partial_label(completion));
        print(format_args!(
            "{GOOD}No failure{GOOD:#}: {name} passed {cases} in {seconds:.2} s (seed {seed}){partial}"
        ))?;
        if let Some(coverage) = search.coverage.as_ref().filter(|_| search.passed > 0) {
            print(coverage)?;
        }
        if let Some(doubt) = self.doubt(search, stress.task.inputs()?.chosen()) {
            note(format_args!("warning: {doubt}."));
        }
        if stress.program.can_be_sanitized {
            note(
                "Hint: a read or write outside an array may pass here and fail on a judge; --sanitize finds it.",
            );
        }
        Ok(Status::of(true, completion))
    }

    /// Why passing may have proved little.
    fn doubt(&self, search: &Search, in_suite: u64) -> Option<String> {
        if self.boards.count.is_none() && search.passed < in_suite {
            Some(format!(
                "the built-in suite's {in_suite} cases were not all tried; raise --time, or use judge"
            ))
        } else if self.generator.is_some() && search.passed > 1 && !search.inputs_differ {
            Some("the generator printed the same input for every seed".to_owned())
        } else {
            (search.passed > 0 && !search.has_output)
                .then(|| "the reference printed nothing for any case".to_owned())
        }
    }

    fn report_failure(&self, stress: &stress::Stress<'_>, first: JudgedCase) -> Result<Status> {
        let mut saved = self.save(&first.case);
        let (name, seed) = (printable(&stress.program.name), self.boards.seed.seed);
        let (number, first_size) = (grouped(first.index + 1), stress.task.format.size(&first.case.input));
        let bar = long_run("Smaller failures found", None);
        let Outcome { done: found, ending } = reduce(stress, first, &mut |smaller| {
            bar.inc(1);
            saved = self.save(smaller);
        });
        drop(bar);

        let reduction = counterexample::reduction(stress.task, &first_size, &found);
        print(format_args!("{name} fails on case {number} (seed {seed}), {first_size}. {reduction}"))?;
        print(format_args!("\n{BAD}{}{BAD:#}", crate::report::verdicts::headline(&found.failure.judgement)))?;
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
        words.extend(self.file.as_deref().map(text));
        words.extend(["--suite".to_owned(), text(input)].into_iter().chain(self.programs.words()));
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
