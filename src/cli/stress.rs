use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::Status;
use super::coins::BoardFlags;
use super::console::{BAD, GOOD, command_line, long_run, note, partial_label, print};
use super::flags::LimitFlag;
use super::programs::{ProgramFlags, duration};
use crate::coins::Family;
use crate::coins::coverage::Coverage;
use crate::coins::task::{Boards, board_in};
use crate::error::{Context, Result};
use crate::harness::parallel::Completion;
use crate::io::text::{counted, grouped, printable, shown};
use crate::io::whole_file::WholeFile;
use crate::judge::stress::{self, Counterexample, Passed};
use crate::report::verdicts;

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
        // Mixed boards choose their own walls and depths.
        let family = if self.boards.shapes_boards() { Family::Uniform } else { Family::Mixed };
        let (seed, tries_suite) =
            (self.boards.seed.seed, self.boards.is_default() && self.generator.is_none());
        let boards =
            Boards::new(self.limit.problem(), self.boards.recipe(family)?.generator(seed)?, tries_suite);
        let program = match self.programs.build_all(self.file.as_slice(), &self.command)?.remove(0) {
            Ok(program) => program,
            Err(error) => return print(format_args!("{BAD}CE{BAD:#}: {error}")).map(|()| Status::FoundFault),
        };
        let [generator, reference] = [&self.generator, &self.reference]
            .map(|file| file.as_deref().map(|file| self.programs.build_helper(file)).transpose());
        let (generator, reference) = (generator?, reference?);
        std::fs::create_dir_all(&self.out).cannot("write", &self.out)?;
        let paths = ["in", "ans"].map(|extension| self.out.join("counterexample").with_extension(extension));
        let (input_file, answer_file) = (WholeFile::create(&paths[0])?, WholeFile::create(&paths[1])?);

        let stress = stress::Stress {
            program: &program,
            limits: self.programs.limits(),
            knowledge: &boards,
            generator: generator.as_ref(),
            reference: reference.as_ref(),
            seed,
            count: self.boards.count.unwrap_or(u64::MAX).min(boards.total()),
            time: self.time.unwrap_or(if self.boards.count.is_some() { Duration::MAX } else { USUAL_TIME }),
        };
        let (bar, start) = (long_run("Cases passed", None), Instant::now());
        let (mut passed, mut coverage) = (Passed::default(), Coverage::default());
        let (failure, completion) = stress.hunt(|case| {
            bar.inc(1);
            passed.add(case);
            if stress.knows_problem()
                && let Ok(board) = board_in(&case.input)
            {
                coverage.add(&board, self.limit.limit);
            }
        })?;
        let name = printable(&program.name);
        let Some(failure) = failure else {
            drop(bar);
            let (cases, seconds, mark) =
                (counted(passed.cases, "case"), start.elapsed().as_secs_f64(), partial_label(completion));
            print(format_args!(
                "{GOOD}No failure{GOOD:#}: {name} passed {cases} in {seconds:.2} s (seed {seed}){mark}{coverage}"
            ))?;
            if let Some(doubt) = self.doubt(&passed, &boards) {
                note(format_args!("warning: {doubt}."));
            }
            if program.can_be_sanitized {
                note(
                    "Hint: a read or write outside an array may pass here and fail on a judge; --sanitize finds it.",
                );
            }
            return Ok(Status::of(true, completion));
        };

        bar.set_message("Shrinking a failure; cases passed");
        let met = extent(&stress, &failure.case.input);
        let heading = format!("{name} fails on case {} (seed {seed}), {met}.", grouped(failure.index + 1));
        let found = stress.reduce(failure)?;
        drop(bar);
        input_file.finish(&found.failure.case.input)?;
        answer_file.finish(&found.failure.case.expected)?;
        print(format_args!("{heading} {}", reduction(&stress, &met, &found)))?;
        self.show(&stress, &boards, &found)?;
        print(format_args!("\nSaved {} and {}. To reproduce:", shown(&paths[0]), shown(&paths[1])))?;
        print(format_args!("  {}\n  {}", self.judge_command(&paths[0]), command_line(stress_words(seed))))?;
        if found.generator_ignores_seed {
            note(
                "warning: the generator printed another input for the same seed, so only the first command \
                 reproduces this; seed it from its argument.",
            );
        }
        Ok(Status::of(false, Completion::so_far()))
    }

    /// Why passing may have proved little.
    fn doubt(&self, passed: &Passed, boards: &Boards) -> Option<String> {
        if self.boards.count.is_none() && passed.cases < boards.in_suite() {
            Some(format!(
                "the built-in suite's {} cases were not all tried; raise --time, or use judge",
                boards.in_suite()
            ))
        } else if self.generator.is_some() && passed.cases > 1 && !passed.inputs_differ {
            Some("the generator printed the same input for every seed".to_owned())
        } else {
            (passed.cases > 0 && !passed.has_output)
                .then(|| "the reference printed nothing for any case".to_owned())
        }
    }

    fn show(
        &self,
        stress: &stress::Stress<'_>,
        boards: &Boards,
        Counterexample { failure, other_result, .. }: &Counterexample,
    ) -> Result<()> {
        let remark =
            if self.reference.is_none() { boards.explain(&failure.case.input) } else { String::new() };
        print(format_args!("\n{BAD}{}{BAD:#}", verdicts::headline(&failure.judgement)))?;
        print(verdicts::details(&failure.case, &failure.judgement, &remark))?;
        if let Some(other) = other_result {
            let results = [&failure.judgement, other].map(verdicts::outcome).join(", and also ");
            print(format_args!("\nThe answer varies between runs: on this input it gave {results}."))?;
            print(
                "Look for a read outside an array or an unset variable; for C and C++, --sanitize finds the first.",
            )?;
        }
        let silent = failure
            .case
            .expected
            .trim_ascii()
            .is_empty()
            .then_some("the reference printed nothing, so the fault may be its own");
        silent
            .or(crate::report::advice::for_run(stress.program, &failure.judgement.run))
            .map_or(Ok(()), |hint| print(format_args!("Hint: {hint}.")))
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

/// Such as "a 6x2 board", or "14 bytes".
fn extent(stress: &stress::Stress<'_>, input: &[u8]) -> String {
    let board = board_in(input).ok().filter(|_| stress.knows_problem());
    board.map_or_else(|| counted(input.len(), "byte"), |board| format!("a {} board", board.size()))
}

fn reduction(stress: &stress::Stress<'_>, met: &str, found: &Counterexample) -> String {
    let size = extent(stress, &found.failure.case.input);
    match (stress.knows_problem(), found.is_minimal) {
        (true, true) if size == met => "Shrinking found no smaller one.".to_owned(),
        (true, true) => format!("Shrunk to {size}."),
        (true, false) => format!("Shrunk to {size}, as far as the budget allowed."),
        (false, _) => format!(
            "The smallest failing input met has {size}, from the generator's seed {}.",
            stress.seed_of(found.failure.index)
        ),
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
