//! How a checker or an interactor that is a program is called, and how its verdict is read.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::case::Case;
use super::compare::Difference;
use super::doubt::Doubt;
use super::helper::{Helper, described};
use super::score::{Score, number_in, score_in_line, tools_score, written_number};
use crate::base::error::{Context, Result};
use crate::base::hint::Hint;
use crate::base::io::plain_file::start_of;
use crate::base::named::named_enum;
use crate::program::{Exit, Placeholder, Run, RunSpec, Runner};

/// How much of a checker's message is kept.
const MESSAGE_BYTES: usize = 4096;

named_enum! {
    /// How a checker or an interactor is called, and how it answers.
    pub(crate) enum Convention as "convention" {
        /// Given INPUT OUTPUT ANSWER; exits 0 for right, and 1 or 2 for wrong
        Testlib = "testlib",
        /// Given INPUT ANSWER FEEDBACK_DIR, and the output on stdin; exits 42 for right, and 43 for wrong
        Kattis = "kattis",
        /// A checker is given INPUT OUTPUT, and an interactor the solver's command; each prints `Score = N`
        Atcoder = "atcoder",
        /// A checker is given INPUT ANSWER OUTPUT, and prints a share from 0 to 1
        Cms = "cms",
    }
}

/// What a checker or an interactor made of an output.
#[derive(Default)]
pub(super) struct Finding {
    pub(super) is_right: bool,
    pub(super) message: Vec<u8>,
    pub(super) difference: Option<Difference>,
    pub(super) score: Option<Score>,
    pub(super) doubt: Option<Doubt>,
    /// The input on which the solution is to be run again.
    pub(super) next_pass: Option<Vec<u8>>,
}

impl Finding {
    pub(super) fn right() -> Self {
        Self { is_right: true, ..Self::default() }
    }

    /// Of a tool of AtCoder's kind, which marks an illegal output by a score of zero or less.
    pub(super) fn of_score(score: f64) -> Self {
        Self { is_right: score > 0.0, score: Some(Score::Points(score)), ..Self::default() }
    }

    /// What a scorer says, if it gives a score.
    fn of_scorer(run: &Run) -> Option<Self> {
        let streams = [&run.stdout, &run.stderr].map(|stream| String::from_utf8_lossy(stream));
        let lines = || streams.iter().flat_map(|text| text.lines()).filter(|line| !line.trim().is_empty());
        let stated = [&run.stdout, &run.stderr].into_iter().find_map(|text| tools_score(text));
        let Some(score) = stated else { return written_number(streams[0].trim()).map(Self::of_score) };
        let reason: Vec<&str> = lines().filter(|line| score_in_line(line).is_none()).collect();
        Some(Self { message: reason.join("\n").into_bytes(), ..Self::of_score(score) })
    }
}

/// The files to which a checker or an interactor is pointed.
pub(super) struct CaseFiles(PathBuf);

impl CaseFiles {
    pub(super) fn write(case: &Case, runner: &mut Runner) -> Result<Self> {
        let files = Self(runner.argument_folder()?.to_owned());
        let write = || {
            // The last case's feedback must not be taken for this one's, but a pass may leave notes for the next.
            if !case.setup.is_a_later_pass {
                let _ = fs::remove_dir_all(files.feedback());
            }
            let _ = fs::remove_file(files.next_pass());
            fs::create_dir_all(files.feedback())?;
            fs::write(files.output(), b"")?;
            fs::write(files.0.join("input"), &case.input)?;
            fs::write(files.0.join("answer"), &case.expected)
        };
        write().cannot("write", &files.0)?;
        Ok(files)
    }

    /// A testlib checker reads this, and a testlib interactor writes it.
    pub(super) fn output(&self) -> PathBuf {
        self.0.join("output")
    }

    /// It ends in a separator, as Kattis's validators expect.
    fn feedback(&self) -> PathBuf {
        self.0.join("feedback").join("")
    }

    fn next_pass(&self) -> PathBuf {
        self.feedback().join("nextpass.in")
    }

    /// The score that a Kattis validator has left, if any. `Err` says what it has left in place of one.
    fn score(&self) -> Result<Option<Score>, &'static str> {
        let number = |name| {
            let path = self.feedback().join(name);
            path.exists().then(|| number_in(&read_start(&path)))
        };
        match (number("score.txt"), number("score_multiplier.txt")) {
            (None, None) => Ok(None),
            (Some(Some(points)), None) => Ok(Some(Score::Points(points))),
            (None, Some(Some(share @ 0.0..=1.0))) => Ok(Some(Score::Share(share))),
            (Some(None), None) => Err("no number in score.txt"),
            (None, Some(_)) => Err("no number from 0 to 1 in score_multiplier.txt"),
            (Some(_), Some(_)) => Err("both a score.txt and a score_multiplier.txt"),
        }
    }

    /// The files that a program is pointed to, and its further arguments.
    pub(super) fn arguments(
        &self,
        convention: Convention,
        case: &Case,
    ) -> (Vec<(Placeholder, OsString)>, Vec<OsString>) {
        let input = (Placeholder::Input, self.0.join("input").into());
        let answer = (Placeholder::Answer, self.0.join("answer").into());
        match convention {
            Convention::Testlib => {
                (vec![input, (Placeholder::Output, self.output().into()), answer], Vec::new())
            }
            Convention::Cms => (vec![input, answer, (Placeholder::Output, self.output().into())], Vec::new()),
            Convention::Atcoder => (vec![input, (Placeholder::Output, self.output().into())], Vec::new()),
            Convention::Kattis => {
                let flags = case.setup.checker_flags.iter().map(OsString::from);
                (vec![input, answer], [self.feedback().into()].into_iter().chain(flags).collect())
            }
        }
    }
}

impl Convention {
    /// The exit code for a right output.
    pub(super) fn accepting_code(self) -> i32 {
        match self {
            Self::Testlib | Self::Atcoder | Self::Cms => 0,
            Self::Kattis => 42,
        }
    }

    /// Runs a checker on an output.
    pub(super) fn ask(
        self,
        checker: &Helper,
        case: &Case,
        output: &[u8],
        runner: &mut Runner,
    ) -> Result<Finding> {
        let files = CaseFiles::write(case, runner)?;
        let stdin = match self {
            Self::Testlib | Self::Atcoder | Self::Cms => {
                fs::write(files.output(), output).cannot("write", files.output())?;
                &[]
            }
            Self::Kattis => output,
        };
        let (values, arguments) = files.arguments(self, case);
        let spec = RunSpec { values: &values, arguments: &arguments, ..RunSpec::new(stdin, checker.limits) };
        self.finding(checker, &checker.executor.run(spec, runner)?, &files, case)
    }

    /// A checker that compares would reject every output of a case with no answer. It gives itself
    /// away by accepting the same output once that is also the answer.
    pub(super) fn confirm_rejection(
        self,
        checker: &Helper,
        case: &Case,
        output: &[u8],
        runner: &mut Runner,
    ) -> Result<()> {
        if self == Self::Atcoder {
            return Ok(());
        }
        let self_answered = Case { expected: output.to_vec(), has_answer: true, ..case.clone() };
        let mut accepts =
            |case| self.ask(checker, case, output, runner).is_ok_and(|finding| finding.is_right);
        if accepts(&self_answered) && !accepts(case) {
            let what = format!("compares with an answer.\nIt was given {}", given(case));
            return Err(checker.error(what).with_hint(Hint::ReferenceGivesAnswers));
        }
        Ok(())
    }

    /// Reads a checker's or an interactor's run. Anything but a clear verdict is its own failure.
    pub(super) fn finding(
        self,
        helper: &Helper,
        run: &Run,
        files: &CaseFiles,
        case: &Case,
    ) -> Result<Finding> {
        let feedback = ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"]
            .map(|name| read_start(&files.feedback().join(name)));
        let sources = [&feedback.concat(), &run.stderr, &run.stdout];
        let message = sources
            .into_iter()
            .find(|text| !text.trim_ascii().is_empty())
            .map_or(&[][..], |text| &text[..text.len().min(MESSAGE_BYTES)]);
        let has_crashed = run.crash().is_some();
        let fault = |why: &str, hint: Option<Hint>| {
            let mut run = run.clone();
            if !has_crashed {
                run.stderr = message.to_vec();
            }
            let lacks_answer = !case.has_answer && self != Self::Atcoder;
            let lacks_answer = lacks_answer.then_some(Hint::ReferenceGivesAnswers);
            // A scorer never gets an answer.
            let given = if self == Self::Atcoder { described(&case.input) } else { given(case) };
            let said = if self == Self::Atcoder && !run.stderr.is_empty() { "\nIt said:" } else { "" };
            Err(helper
                .failure(&run, why, &(given + said))
                .with_hint(hint.or(lacks_answer))
                .with_input(&case.input))
        };
        let stderr = String::from_utf8_lossy(&run.stderr);
        let mut finding = Finding { message: message.to_vec(), ..Finding::default() };
        finding.is_right = match (self, run.exit) {
            (Self::Atcoder, Exit::Code(code)) => {
                match (Finding::of_scorer(run), code) {
                    (Some(said), 0) => return Ok(said),
                    (None, 0) => return fault(", and printed no `Score = N`", None),
                    _ => {
                        // Many of these tools simply crash on an output that they cannot read, but so does a faulty one.
                        let is_unmeant = has_crashed && !stderr.contains("AssertionError");
                        finding.doubt = is_unmeant.then_some(Doubt::ScorerCrashed);
                        false
                    }
                }
            }
            // Partial credit exits with its own number, so 0 may mean none at all.
            (Self::Testlib, Exit::Code(_))
                if stderr.contains("partially correct (") || stderr.starts_with("partially correct") =>
            {
                false
            }
            (_, Exit::Code(code)) if code == self.accepting_code() && has_crashed => {
                return fault(", after an uncaught exception", None);
            }
            (Self::Testlib, Exit::Code(1)) if has_crashed && stderr.contains("AssertionError") => {
                return fault("", Some(Hint::CheckerAsserts));
            }
            (Self::Testlib, Exit::Code(0)) => true,
            (Self::Testlib, Exit::Code(1 | 2 | 4 | 8)) if !has_crashed => false,
            (Self::Testlib, Exit::Code(3)) => return fault(", which reports a fault of the jury's", None),
            (Self::Testlib, Exit::Code(7)) => {
                let points = stderr.split_once("points ").and_then(|(_, rest)| number_in(rest.as_bytes()));
                let Some(points) = points else { return fault(", which gives points, and named none", None) };
                finding.score = Some(Score::Points(points));
                points != 0.0
            }
            (Self::Testlib, Exit::Code(42 | 43)) => {
                return fault(", which belongs to the kattis convention", Some(Hint::Convention));
            }
            (Self::Kattis, Exit::Code(42)) => {
                finding.next_pass = fs::read(files.next_pass()).ok();
                if finding.next_pass.is_some() && case.setup.later_passes == 0 {
                    return fault(" and a request for more passes than the problem allows", None);
                }
                match files.score() {
                    Ok(score) => finding.score = score,
                    Err(what) => return fault(&format!(" and {what}"), None),
                }
                true
            }
            (Self::Cms, Exit::Code(0)) => {
                let share = number_in(&run.stdout).filter(|share| (0.0..=1.0).contains(share));
                let Some(share) = share else { return fault(", and printed no share from 0 to 1", None) };
                finding.score = Some(Score::Share(share));
                share > 0.0
            }
            (Self::Kattis, Exit::Code(43)) => false,
            (Self::Kattis, Exit::Code(0)) => {
                return fault(", where the kattis convention has 42 or 43", Some(Hint::Convention));
            }
            _ => return fault("", None),
        };
        Ok(finding)
    }
}

/// What a checker or an interactor was given, for an error.
pub(super) fn given(case: &Case) -> String {
    let answer = if case.has_answer { "" } else { "no answer, and " };
    format!("{answer}{}", described(&case.input))
}

fn read_start(path: &Path) -> Vec<u8> {
    // Each feedback file is optional.
    fs::File::open(path).and_then(|file| start_of(&file, MESSAGE_BYTES as u64)).unwrap_or_default()
}
