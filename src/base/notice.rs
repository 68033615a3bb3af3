//! Warnings and notes, with their words.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use super::io::text::{counted, grouped, printable, shown};

/// How many files that were left out are named.
const LEFT_OUT_NAMED: usize = 20;

/// Something that the user should know, and that does not stop the work.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    // What was given
    FilesLeftOut {
        files: Vec<PathBuf>,
        why: LeftOut,
    },
    NotFromRevision {
        name: String,
        files: Vec<PathBuf>,
    },
    MovedAside {
        from: PathBuf,
        to: PathBuf,
    },
    ValidatorIsLax,
    ValidatorLeftOut {
        why: String,
    },
    SolutionLeftOut {
        why: String,
    },
    CaseLeftOut {
        case: String,
        why: String,
    },
    CaseIsInvalid {
        case: String,
    },
    ReferenceChosen {
        name: String,
    },
    ReferenceMissesToo {
        why: String,
    },
    StartsAfresh {
        name: String,
    },
    UndefinedBehaviourUnchecked {
        why: String,
    },
    ReferenceFailsCases {
        count: usize,
        first: String,
    },
    FlagHasNoEffect {
        flag: &'static str,
        on: String,
    },

    SignalsAreNotConfined,

    // Packages
    PointsAreNotCounted,
    DerivingTimeLimit,
    TimeLimitDerived {
        limit: Duration,
        slowest: Option<Duration>,
    },

    // Generators
    GeneratorIgnoresSeed,
    GeneratorRepeatsOneInput,
    GeneratorIsSeededByClock,
    GeneratorHasFewInputs,
    GeneratorTakesSizeForSeed,
    GeneratorIgnoresSize,

    // Shapes
    ExamplesLeftOut {
        taken: usize,
        total: usize,
    },
    FewExamples {
        distinct: usize,
    },
    ShapeSaved {
        examples: usize,
        path: PathBuf,
    },
    StatementRead {
        shape: String,
        path: PathBuf,
    },
    StatementHasGaps {
        lines: Vec<String>,
    },
    /// Each in our words, with its sentence.
    RulesStated {
        rules: Vec<(String, String)>,
    },
    ShapeDoesNotFit {
        why: String,
    },
    NoShapeForShrinking {
        why: String,
    },
    NoShapeForExtremes,
    SuiteRestsOnLearnedShape,

    // Searches
    LastCounterexamplePasses,
    NoInputIsUsable,
    BuiltInSuiteCutShort {
        cases: u64,
    },
    ReferenceIsSilent,
    SmallerInputsSkipped {
        why: String,
    },
    ShrinkingStopped {
        why: String,
    },

    // Long runs
    Resuming {
        path: PathBuf,
        cases: u64,
    },
    NothingToResume {
        table: PathBuf,
    },
    CouldResume {
        path: PathBuf,
        cases: u64,
    },
    ResumeNeedsSameFlags,
    NoCheckpoint {
        why: String,
    },
    EarlierRunGotFurther,

    // Mutants and benchmarks
    NoMutantsOf {
        reference: String,
    },
    /// The source has these words.
    MutantsNeedSandbox {
        reference: String,
        words: String,
    },
    NothingToCatch,
    NotCompared {
        what: String,
    },
}

/// Why files were left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LeftOut {
    InNoCase,
    HasNoMain,
    HoldsNoProgram,
    IsNoSubmission,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FilesLeftOut { files, why } => write_left_out(f, files, *why),
            Self::NotFromRevision { name, files } => {
                let files: Vec<String> = files.iter().map(|file| shown(file)).collect();
                write!(f, "note: {} is built with today's {}, which that commit does not hold.", printable(name), files.join(", "))
            }
            Self::MovedAside { from, to } => write!(f, "note: the earlier {} is kept as {}.", shown(from), shown(to)),
            Self::ValidatorIsLax => f.write_str(
                "warning: the validator accepts rubbish, so its word counts for little, and no range is widened on it. \
                 It must exit with a code other than 0 and 42 for an invalid input.",
            ),
            Self::ValidatorLeftOut { why } => write!(f, "warning: a validator of the package is left out, as {why}"),
            Self::SolutionLeftOut { why } => write!(f, "warning: a solution is left out, as {why}"),
            Self::CaseLeftOut { case, why } => write!(f, "warning: case {} is left out, as {why}", printable(case)),
            Self::CaseIsInvalid { case } => write!(f, "warning: the validator rejects case {}, so it is left out of the score.", printable(case)),
            Self::ReferenceChosen { name } => write!(f, "The reference is {}.", printable(name)),
            Self::ReferenceMissesToo { why } => write!(f, "warning: nothing is shrunk, since {why}"),
            Self::StartsAfresh { name } => {
                write!(f, "note: {} runs differently when started warm, so it gets a new process for each case.", printable(name))
            }
            Self::UndefinedBehaviourUnchecked { why } => {
                write!(f, "warning: the reference was not fully checked for undefined behaviour, as {why}")
            }
            Self::ReferenceFailsCases { count, first } => write!(
                f,
                "warning: the reference itself fails {}, where no mutant is tried; the first is {}. \
                 Is an answer wrong, or does it need --checker, or --allow PATH for a file that it writes?",
                counted(*count, "case"),
                printable(first)
            ),
            Self::FlagHasNoEffect { flag, on } => write!(f, "note: {flag} has no effect on {on}"),

            Self::SignalsAreNotConfined => f.write_str(
                "note: this kernel's sandbox cannot keep a program from signalling your other processes; that needs Linux 6.12.",
            ),

            Self::PointsAreNotCounted => f.write_str(
                "note: this problem is scored, but points need all of its cases, so there are only verdicts.",
            ),
            Self::DerivingTimeLimit => f.write_str(
                "note: the package states no time limit, so its accepted solutions are timed; --time-limit skips that.",
            ),
            Self::TimeLimitDerived { limit, slowest: Some(slowest) } => {
                write!(f, "The time limit is {limit:?}, as the slowest run that must not time out took {} ms.", slowest.as_millis())
            }
            Self::TimeLimitDerived { limit, slowest: None } => {
                write!(f, "The time limit is {limit:?}, as no accepted solution could be timed.")
            }

            Self::GeneratorIgnoresSeed => f.write_str(
                "warning: the generator printed another input for the same seed, so only the first command \
                 reproduces this; seed it from its argument.",
            ),
            Self::GeneratorRepeatsOneInput => f.write_str(
                "warning: the generator printed the same input for every seed; \
                 seed it from its last argument, not from a constant or the clock, or put {seed} where it takes one.",
            ),
            Self::GeneratorIsSeededByClock => f.write_str(
                "warning: the generator prints each input many times in a row, so it is probably seeded from the clock; \
                 seed it from its last argument.",
            ),
            Self::GeneratorHasFewInputs => f.write_str(
                "warning: the generator repeats itself, so it probably has few inputs to choose from; widen its ranges.",
            ),
            Self::GeneratorTakesSizeForSeed => f.write_str(
                "warning: the generator printed the same input for every seed. It gets the size and then the seed; \
                 if it takes only a seed, the sizes mean nothing, so add --grow n.",
            ),
            Self::GeneratorIgnoresSize => f.write_str(
                "warning: the generator's inputs do not grow with the size, so no growth is fitted. \
                 It gets the size just before the seed, or at {size}; if it takes none, add --grow n.",
            ),

            Self::ExamplesLeftOut { taken, total } => {
                write!(f, "note: only the smallest {taken} of the {total} examples are learned from.")
            }
            Self::FewExamples { distinct } => write!(
                f,
                "note: {} can show little: the ranges are probably too narrow, and a rule may be missing.",
                counted(*distinct, "distinct example")
            ),
            Self::ShapeSaved { examples, path } => write!(
                f,
                "Learned a shape from {}. It is in {}: correct it, and give it with --shape.",
                counted(*examples, "example"),
                shown(path)
            ),
            Self::StatementRead { shape, path } => {
                writeln!(f, "The statement gives this shape. To correct it, edit {} and add that with --shape.", shown(path))?;
                shape.lines().skip(1).try_for_each(|line| writeln!(f, "    {}", printable(line)))
            }
            Self::StatementHasGaps { lines } => writeln!(f, "{}", lines.join("\n")),
            Self::RulesStated { rules } => {
                let quoted = |(meaning, sentence): &(String, String)| format!("{meaning}: \"{}\"", printable(sentence));
                f.write_str(&rules.iter().map(quoted).collect::<Vec<_>>().join("\n"))
            }
            Self::ShapeDoesNotFit { why } => write!(f, "warning: the shape does not fit {why}"),
            Self::NoShapeForShrinking { why } => write!(f, "warning: no shape could be used: {why}"),
            Self::NoShapeForExtremes => f.write_str(
                "warning: no shape fits the generator's inputs, so no extremes were made; write one, and give it with --shape.",
            ),
            Self::SuiteRestsOnLearnedShape => f.write_str(
                "note: the sizes and values tried are those of learned.shape, which is saved with the cases. \
                 For the statement's own limits, correct a copy and give it with --shape.",
            ),

            Self::NoInputIsUsable => f.write_str("None of the inputs that were made could be used. This is the first:"),
            Self::BuiltInSuiteCutShort { cases } => {
                write!(f, "warning: the built-in suite's {cases} cases were not all tried; raise --time, or use judge.")
            }
            Self::ReferenceIsSilent => f.write_str("warning: the reference printed nothing for any case."),
            Self::SmallerInputsSkipped { why } => write!(f, "warning: some smaller inputs were skipped, as {why}"),
            Self::ShrinkingStopped { why } => write!(f, "warning: the search for a smaller input stopped: {why}"),

            Self::Resuming { path, cases } => write!(f, "Resuming from {}, with {} done.", shown(path), grouped(*cases)),
            Self::NothingToResume { table } => {
                write!(f, "note: there is no {} to resume, so the run starts from the beginning", shown(table))
            }
            Self::CouldResume { path, cases } => {
                write!(f, "note: {} holds an interrupted run, with {} done; --resume goes on with it.", shown(path), grouped(*cases))
            }
            Self::ResumeNeedsSameFlags => f.write_str("note: --resume needs the flags that it was run with."),
            Self::NoCheckpoint { why } => write!(f, "warning: no checkpoint is kept: {why}"),
            Self::EarlierRunGotFurther => {
                f.write_str("The earlier run got further, so its table is kept, and this one's is not saved.")
            }

            Self::NoMutantsOf { reference } => write!(
                f,
                "warning: mutants are made only of one C, C++, Python or Java source file, which {} is not.",
                printable(reference)
            ),
            Self::MutantsNeedSandbox { reference, words } => write!(
                f,
                "warning: this system has no sandbox, and a mutant of {} could touch a file or start a process, as it has `{}`. \
                 None is made, unless you give --no-sandbox.",
                printable(reference),
                printable(words)
            ),
            Self::LastCounterexamplePasses => f.write_str("The last counterexample now passes."),
            Self::NothingToCatch => f.write_str(
                "warning: there is no mutant and no --wrong solution, so nothing shows how strong the cases are.",
            ),
            Self::NotCompared { what } => write!(f, "warning: {what}."),
        }
    }
}

fn write_left_out(f: &mut fmt::Formatter<'_>, files: &[PathBuf], why: LeftOut) -> fmt::Result {
    let why = match why {
        LeftOut::InNoCase => "looks like part of a case, but is in none",
        LeftOut::HasNoMain => "has no main function, and is not judged by itself",
        LeftOut::HoldsNoProgram => "holds no program",
        LeftOut::IsNoSubmission => "is not taken for a student's work",
    };
    let mut lines: Vec<String> =
        files.iter().take(LEFT_OUT_NAMED).map(|file| format!("warning: {} {why}.", shown(file))).collect();
    if files.len() > LEFT_OUT_NAMED {
        lines.push(format!("warning: so with {} more files.", files.len() - LEFT_OUT_NAMED));
    }
    f.write_str(&lines.join("\n"))
}
