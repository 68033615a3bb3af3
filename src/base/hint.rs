//! What a person might try next. The code that meets a trouble chooses the hint, and its words are here.

use std::fmt;

use super::render::units::megabytes;
use super::terms::{can_be_followed, in_callers_terms};

/// A likely way on from an error or a failure. It displays as advice to a user of the command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hint {
    // Building
    InstallTool,
    FlagsApplyToAll,
    OtherLanguage,
    /// It compiles with these flags.
    OtherStandard(&'static str),
    IncludeFolder,
    ArraysTooLargeToLink,
    CompileTimeLimit,
    BuiltFromRevision,
    CompilerDenied,

    // Helpers
    Convention,
    /// The checker follows this one.
    OtherConvention(&'static str),
    CheckerMustReject,
    ReferenceGivesAnswers,
    ReferenceTimeLimit,
    StartupLimit,
    SeedPlaceholder,
    CheckerAsserts,
    NamedFiles,

    // The problem
    NeedsReference,

    // Failures
    /// The outputs would be equal within this tolerance, or in either case.
    Leniency {
        tolerance: Option<f64>,
        ignores_case: bool,
    },
    ArraysOverMemoryLimit {
        size_kb: u64,
    },
    Denied,
    OpensAFile,
    MissingModule,
    WroteNoFile,
    Prompts,
    ExitCode(i32),
    AnswerVaries,
    Flush,
    SanitizeCrash,
    SanitizeHang,
    SanitizeReport,
    SeveralAnswers,
    SilentReference,
    UndefinedBehaviour,
    AnswerFileMayBeWrong,
    AllowZero,
}

impl Hint {
    /// `None` if it needs a flag for which the library has no method, and the caller is the library's.
    pub(crate) fn line(self) -> Option<String> {
        let line = format!("Hint: {self}.");
        can_be_followed(&line).then(|| in_callers_terms(line))
    }
}

/// Nothing, or the hint on a line of its own after some text.
pub(crate) fn below(hint: Option<Hint>) -> String {
    hint.and_then(Hint::line).map(|line| format!("\n{line}")).unwrap_or_default()
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::InstallTool => "install it, or name another with --compiler",
            Self::FlagsApplyToAll => "--compiler and --flags apply to every source under test, whatever its language",
            Self::OtherLanguage => {
                "for another language, build it and name the executable, or name a command in quotes, such as \"ruby sol.rb\""
            }
            Self::OtherStandard(flags) => {
                return write!(f, "it compiles under another standard; give --flags \"{flags}\"");
            }
            Self::IncludeFolder => "give the header's folder with --include",
            Self::ArraysTooLargeToLink => "its global arrays are too large to link; check their sizes",
            Self::CompileTimeLimit => "--compile-time-limit allows longer",
            Self::BuiltFromRevision => "a revision is built from that commit's files, so one that was added since is missing",

            Self::CompilerDenied => "the sandbox lets its compiler read only its own files; --include DIR or --allow PATH opens more",

            Self::SeedPlaceholder => "its last flag may take the seed for its value; put {seed} where the seed should go",
            Self::CheckerAsserts => "a checker that crashes has given no verdict; to reject an output, end with sys.exit(1), not an assert",
            Self::NamedFiles => "if it reads and writes files, name them with --input-file and --output-file",
            Self::Convention => "--convention says how a checker is called",
            Self::OtherConvention(name) => return write!(f, "it tells right from wrong under --convention {name}"),
            Self::CheckerMustReject => {
                "a checker rejects by its exit code, unless --convention says otherwise; to look only for crashes, give stress no --ref and no --checker"
            }
            Self::ReferenceGivesAnswers => "with --ref, a right solution gives the answers that are missing",
            Self::ReferenceTimeLimit => {
                "the reference gets five times --time-limit, and at least 10 s; raise that, or let stress find a small input"
            }
            Self::StartupLimit => "if it is slow to load, raise --startup-limit",

            Self::NeedsReference => "give --ref or --checker",

            Self::Leniency { tolerance, ignores_case } => return write_leniency(f, tolerance, ignores_case),
            Self::ArraysOverMemoryLimit { size_kb } => {
                let size = megabytes(size_kb);
                return write!(f, "its global arrays take {size}, which is over the memory limit; check their sizes");
            }
            Self::Denied => {
                "the sandbox may have denied it something; --allow PATH lets it read and write there, \
                 and --no-sandbox lets it do anything"
            }
            Self::OpensAFile => {
                "the source seems to open a file, but the input comes on stdin, as on a judge; \
                 remove that line, or skip it when ONLINE_JUDGE is defined. \
                 If the problem uses files, give --input-file and --output-file"
            }
            Self::MissingModule => "install the module, give its folder with --include, or give an interpreter that has it, as by --compiler pypy3",
            Self::WroteNoFile => "its output is read from the file that --output-file names, and that is missing or empty",
            Self::Prompts => "the answer is there, but among other text; print the answer alone, with no prompts or labels",
            Self::ExitCode(code) => {
                let codes = if [10, 20].contains(&code) { "10,20".to_owned() } else { code.to_string() };
                return write!(f, "a judge wants exit code 0, so have main return that; if {code} is a normal end here, give --exit-codes 0,{codes}");
            }
            Self::AnswerVaries => "the answer varies between runs on this input; look for an unset variable, a clock or randomness",
            Self::Flush => "both sides were waiting; flush the output after every line",
            Self::SanitizeCrash => "--sanitize usually names the line",
            Self::SanitizeReport => "with --sanitize this is a runtime error, and the input is shrunk",
            Self::SanitizeHang => "if it should be quick, try --sanitize: a missing return or a bad index can make it hang",
            Self::SeveralAnswers => "if several answers can be right, give --checker",
            Self::SilentReference => "the reference printed nothing, so the fault may be its own",
            Self::UndefinedBehaviour => "mend that line, as by a wider type or a larger array, or narrow the inputs",
            Self::AllowZero => "a score of zero or less marks an illegal output; if it is a true score, give --allow-zero",
            Self::AnswerFileMayBeWrong => "the reference gives the program's answer, so the answer file may be wrong",
        })
    }
}

fn write_leniency(f: &mut fmt::Formatter<'_>, tolerance: Option<f64>, ignores_case: bool) -> fmt::Result {
    let (what, flags) = match (tolerance, ignores_case) {
        (Some(tolerance), false) => ("the digits of real numbers", format!("--tolerance {tolerance:e}")),
        (Some(tolerance), true) => {
            ("digits and letter case", format!("--tolerance {tolerance:e} --ignore-case"))
        }
        (None, _) => ("letter case", "--ignore-case".to_owned()),
    };
    write!(f, "the outputs differ only in {what}; if the problem allows that, give {flags}")
}
