//! What `stress` and `shrink` share: the program under test, and shrinking, showing and saving its failure.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::Status;
use super::console::{BAD, command_line, long_run, note, print};
use super::problem::{Material, ProblemFlags};
use super::programs::Named;
use crate::error::{Context, Error, Result, bad_request};
use crate::harness::parallel::{Completion, Outcome};
use crate::io::text::{printable, shown};
use crate::io::whole_file::WholeFile;

use crate::problem::{Case, Checker, Readiness, Solution, Task};
use crate::program::sys::shell_word;
use crate::report::{advice, counterexample, failure};
use crate::search::reduce::{Counterexample, reduce};
use crate::search::shaped::AnyEdits;
use crate::search::stress::{JudgedCase, Stress};
use crate::shape::Reach;

const SMALLEST: &str = "counterexample";
const FIRST: &str = "first-failure";

/// The program under test, or `None` if it does not compile, which is then shown.
pub(super) fn build(
    named: Named<'_>,
    problem: &ProblemFlags,
    material: &Material,
) -> Result<Option<Box<Solution>>> {
    let submission = problem.programs.build_all(&[named], material.package())?.remove(0);
    match submission.readiness {
        Readiness::Ready(mut solution) => {
            problem.warm_up(&mut solution.program);
            Ok(Some(solution))
        }
        Readiness::NotRun(why) => Err(bad_request!("{why}")),
        Readiness::DoesNotCompile(error) => {
            let account = advice::compile_error_with_hint(&error);
            print(format_args!("{BAD}CE{BAD:#}: {} {account}", printable(&submission.name))).map(|()| None)
        }
    }
}

#[derive(Args)]
pub(super) struct OutFlag {
    /// Where to save counterexample.in and counterexample.ans
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub(super) out: PathBuf,
}

impl OutFlag {
    /// Proves that the files can be written.
    pub(super) fn prepare(&self) -> Result<()> {
        std::fs::create_dir_all(&self.out).cannot("write", &self.out)?;
        self.paths(SMALLEST).iter().try_for_each(|path| WholeFile::create(path).map(drop))
    }

    fn paths(&self, name: &str) -> [PathBuf; 2] {
        ["in", "ans"].map(|extension| self.out.join(name).with_extension(extension))
    }

    fn save(&self, name: &str, case: &Case) -> Result<()> {
        let [input, answer] = self.paths(name);
        if !case.has_answer {
            // An earlier run's answer must not be taken for this input's.
            if answer.is_file() {
                std::fs::remove_file(&answer).cannot("remove", &answer)?;
            }
            return WholeFile::create(&input)?.finish(&case.input);
        }
        let (mut input, mut answer) = (WholeFile::create(&input)?, WholeFile::create(&answer)?);
        input.append(&case.input)?;
        answer.append(&case.expected)?;
        WholeFile::commit_together([input, answer])
    }
}

/// A failure on its way to the user.
pub(super) struct Handover<'a> {
    pub(super) solution: &'a Solution,
    pub(super) named: Named<'a>,
    pub(super) problem: &'a ProblemFlags,
    pub(super) out: &'a OutFlag,
    /// How many of the task's inputs may be looked at.
    pub(super) count: u64,
    /// Words the place at which an input of some number was met.
    pub(super) place: &'a dyn Fn(u64) -> String,
    /// A command that finds the failure again.
    pub(super) rerun: Option<String>,
}

impl Handover<'_> {
    /// Saves the failure, shrinks it, and shows it. Nothing that goes wrong on the way loses it.
    pub(super) fn deliver(&self, mut task: Task, material: Material, first: JudgedCase) -> Result<Status> {
        let package = self.problem.cases().filter(|_| material.package().is_some());
        let kept = self.out.save(FIRST, &first.case);
        let mut saved = self.out.save(SMALLEST, &first.case);
        let bar = long_run("Smaller failures found", None);
        let method = self.choose_edits(&mut task, material, &first.case.input).unwrap_or_else(|error| {
            if !matches!(error, Error::Interrupted) {
                note(format_args!("warning: no shape could be used: {error}"));
            }
            None
        });
        let stress = Stress {
            solution: self.solution,
            task: &task,
            count: self.count,
            time: Duration::MAX,
            at_least: 0,
        };
        let first_input = first.case.input.clone();
        let Outcome { done: found, ending } = reduce(&stress, first, &mut |smaller| {
            bar.inc(1);
            bar.set_message(format!("Down to {}; smaller failures found", task.format.size(&smaller.input)));
            saved = self.out.save(SMALLEST, smaller);
        });
        drop(bar);

        let (name, first_size) =
            (printable(&self.solution.program.name), task.format.size(&found.first.case.input));
        let reduction = counterexample::reduction(&task, &first_size, &found);
        print(format_args!(
            "{name} fails on {}, {first_size}. {reduction}",
            (self.place)(found.first.index)
        ))?;
        print(format_args!("\n{BAD}{}{BAD:#}", failure::headline(&found.failure.judgement)))?;
        print(counterexample::account(&stress, &found))?;
        if let Some(method) = method {
            print(format_args!("\n{method}"))?;
        }
        saved.and(kept)?;
        self.show_files(&task, found.failure.case.input != first_input, package)?;
        warn(&found);
        let completion = ending.unwrap_or_else(|error| {
            note(format_args!("warning: the search for a smaller input stopped: {error}"));
            Completion::Complete
        });
        Ok(Status::of(false, completion))
    }

    /// Gives a task that cannot simplify its inputs the best way that there is, and says which.
    fn choose_edits(
        &self,
        task: &mut Task,
        Material { mut evidence, .. }: Material,
        input: &[u8],
    ) -> Result<Option<&'static str>> {
        if task.simplifier.is_some() {
            return Ok(None);
        }
        let has_validator = !task.validators.is_empty();
        evidence.add_example(input);
        if self.problem.generator.is_some() {
            evidence.add_generated(task, super::evidence::GENERATED_EXAMPLES)?;
        }
        let shape = evidence.shape(task, Reach::TowardsZero)?.filter(|shape| {
            let misfit = shape.check(&String::from_utf8_lossy(input)).err();
            misfit
                .map(|misfit| {
                    note(format_args!(
                        "warning: the shape does not fit {}",
                        misfit.in_file("the failing input")
                    ))
                })
                .is_none()
        });
        Ok(Some(match shape {
            Some(shape) => {
                task.simplifier = Some(Box::new(shape.clone()));
                evidence.save(&shape, &self.out.out)?;
                if has_validator {
                    "Edits kept the shape of the input, and the validator accepts the result."
                } else {
                    "Edits kept the shape of the input. There was no --validator, so read the result against the statement."
                }
            }
            None if has_validator => {
                task.simplifier = Some(Box::new(AnyEdits));
                "No shape fits, so lines and words were dropped and lowered as far as the validator allowed."
            }
            None if task.inputs.is_some() && self.count > 0 => {
                "No shape fits, so only other seeds were tried. Give --shape or --validator to shrink further."
            }
            None => "No shape fits, so no edit is safe. Give --shape or --validator.",
        }))
    }

    fn show_files(&self, task: &Task, has_shrunk: bool, package: Option<&Path>) -> Result<()> {
        let [input, answer] = self.out.paths(SMALLEST);
        print("")?;
        if has_shrunk {
            print(format_args!("The first failing input is kept as {}.", shown(&self.out.paths(FIRST)[0])))?;
        }
        let answer =
            if task.reference.is_some() { format!(" and {}", shown(&answer)) } else { String::new() };
        print(format_args!("Saved {}{answer}. To reproduce:", shown(&input)))?;
        // A name that starts with a dash would be taken for a flag.
        let input = if input.to_string_lossy().starts_with('-') { Path::new(".").join(input) } else { input };
        let mut words = if package.is_some() || matches!(task.checker, Checker::Anything) {
            self.shrink_words(&input, package)
        } else {
            self.judge_words(&input)
        };
        let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
        words
            .splice(end..end, self.problem.programs.words().into_iter().chain(self.problem.checking.words()));
        let commands = [command_line(words)].into_iter().chain(self.rerun.clone());
        print(format_args!("  {}", commands.collect::<Vec<_>>().join("\n  ")))
    }

    fn judge_words(&self, input: &Path) -> Vec<String> {
        let suite = [text("--suite"), text(input)];
        match self.named {
            Named::Program { given, .. } => [[text("judge"), text(given)], suite].concat(),
            Named::Command(words) => [text("judge")]
                .into_iter()
                .chain(suite)
                .chain([text("--")])
                .chain(words.iter().map(text))
                .collect(),
        }
    }

    /// Unlike `judge`, `shrink` checks one input by a package, or only for a crash.
    fn shrink_words(&self, input: &Path, package: Option<&Path>) -> Vec<String> {
        let program = match self.named {
            Named::Program { given, .. } => text(given),
            Named::Command(words) => {
                words.iter().map(|word| shell_word(&text(word))).collect::<Vec<_>>().join(" ")
            }
        };
        let mut words = vec![text("shrink"), program, text(input)];
        words.extend(package.into_iter().flat_map(|package| [text("--suite"), text(package)]));
        words.extend(self.problem.reference.iter().map(|name| format!("--ref={}", name.display())));
        words.extend(self.problem.validator.iter().map(|name| format!("--validator={}", name.display())));
        // The first failure, which has just been kept, must not be replaced.
        words.push(format!("--out={}", self.out.out.join("again").display()));
        words
    }
}

fn text(word: impl AsRef<OsStr>) -> String {
    word.as_ref().to_string_lossy().into_owned()
}

fn warn(found: &Counterexample) {
    if found.generator_ignores_seed {
        note(
            "warning: the generator printed another input for the same seed, so only the first command \
             reproduces this; seed it from its argument.",
        );
    }
    if let Some(error) = &found.helper_failure {
        note(format_args!("warning: some smaller inputs were skipped, as {error}"));
    }
}
