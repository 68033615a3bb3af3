//! What a person might try next. The code that meets a trouble chooses the hint, and `report` words it.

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

    // Helpers
    Convention,
    ReferenceGivesAnswers,
    ReferenceTimeLimit,
    StartupLimit,
    SeedPlaceholder,
    CheckerAsserts,
    NamedFiles,

    // The problem
    NeedsReference,
    /// The cases are Two Coins boards, and these flags would describe another problem.
    TwoCoinsByDefault(&'static str),

    // Failures
    /// The outputs would be equal within this tolerance, or in either case.
    Leniency {
        tolerance: Option<f64>,
        ignores_case: bool,
    },
    ArraysOverMemoryLimit {
        size_kb: u64,
    },
    OpensAFile,
    WroteNoFile,
    ExitCode(i32),
    AnswerVaries,
    Flush,
    SanitizeCrash,
    SanitizeHang,
    SanitizePass,
    SeveralAnswers,
    SilentReference,
    AnswerFileMayBeWrong,
}
