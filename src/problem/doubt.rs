//! Why what looks like a failure may be none.

use std::time::Duration;

use crate::base::io::text::printable;
use crate::base::outcome::Outcome;
use crate::shape::Gaps;

/// Each string is the sentence of the statement that raises it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Doubt {
    // The input may be illegal.
    StatementHasGaps(Gaps),
    ShapeIsLearned,

    // The result may be allowed.
    SeveralAnswers(String),
    NearTolerance(String),
    UnreadTimeLimit(String),
    UnreadMemoryLimit(String),
    /// The judge raises that limit for the program's language.
    ExtraTime,
    ExtraMemory,
    /// The output is a sample's answer if that ends elsewhere.
    EndOfSample,
    /// The statement gives none, and no quick reference shows this program to be at fault.
    AssumedTimeLimit(Duration),
    /// It ended in an uncaught exception, which may be its own fault.
    ScorerCrashed,
    /// The program imports one that is not installed here, as `numpy` or PyPy's own.
    MissingModule,
}

impl Outcome {
    /// Of a result that is not accepted.
    pub(crate) fn of_failure(doubts: &[Doubt]) -> Self {
        if doubts.is_empty() { Self::Failed } else { Self::Undecided }
    }
}

impl Doubt {
    pub(crate) fn is_about_input(&self) -> bool {
        matches!(self, Self::StatementHasGaps(_) | Self::ShapeIsLearned)
    }

    /// What settles it. "Yes" means that the input is legal, or that the result is a fault. `input` is such as
    /// "this input".
    pub(crate) fn question(&self, input: &str) -> String {
        let after = |sentence: &str, question: &str| {
            format!("The statement says: {}\n{question}", printable(sentence))
        };
        let raised = |limit: &str| {
            format!(
                "The judge allows this language more {limit} than the statement says. Is this run over that too?"
            )
        };
        match self {
            Self::StatementHasGaps(gaps) => gaps.question(input),
            Self::ShapeIsLearned => {
                format!(
                    "Is {input} legal? Its shape was only learned from examples, and no validator vouches for it."
                )
            }
            Self::AssumedTimeLimit(limit) => {
                format!(
                    "The statement gives no time limit. Does the judge allow this program no more than {limit:?} here?"
                )
            }
            Self::ExtraTime => raised("time"),
            Self::ExtraMemory => raised("memory"),
            Self::EndOfSample => {
                "The statement does not show where this answer ends, and its explanation begins. \
                                  Is the output a wrong one?"
                    .to_owned()
            }
            Self::ScorerCrashed => {
                "The scorer crashed, and so gave no verdict. Is the output an illegal one?".to_owned()
            }
            Self::MissingModule => {
                "It needs a module that was not found here. Does the judge lack that too?".to_owned()
            }
            Self::SeveralAnswers(sentence) => after(sentence, "Is the program's output a wrong one?"),
            Self::NearTolerance(sentence) => after(sentence, "Is its error greater than that allows?"),
            Self::UnreadTimeLimit(sentence) | Self::UnreadMemoryLimit(sentence) => {
                after(sentence, "That could not be read. Is this run over it?")
            }
        }
    }
}
