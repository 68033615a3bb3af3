//! Decides whether an output is right.

/// How an output is checked.
#[derive(Clone, Debug, Default)]
pub(crate) enum Checker {
    /// It must have the expected tokens.
    #[default]
    Tokens,
}

impl Checker {
    pub(crate) fn accepts(&self, output: &[u8], expected: &[u8]) -> bool {
        match self {
            Self::Tokens => tokens(output).eq(tokens(expected)),
        }
    }
}

/// The words of an output, so that line endings and spacing do not matter.
pub(crate) fn tokens(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}
