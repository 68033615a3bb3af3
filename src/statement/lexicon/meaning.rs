//! What the rows of a lexicon can mean, in any language.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Story,
    Input,
    Constraints,
    Output,
    Examples,
    SampleInput,
    /// Kattis puts both headings in a row, and then both texts.
    SamplePair,
    SampleOutput,
    Scoring,
    Other,
    /// What a site adds, such as a problem's source or tags.
    Ignored,
}

/// How an input is made of test cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Framing {
    /// Its first line counts them.
    Counted,
    /// A line that is none follows the last.
    LastLine,
    EndOfFile,
    /// It has several, and does not say how their end is known.
    Several,
}

/// What a line holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Noun {
    Numbers,
    Letters,
    Words,
}

/// What a phrase asks of the input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meaning {
    /// It allows something, or says what every shape does.
    Nothing,
    /// How the subject stands to each of the pattern's groups.
    Value(&'static [&'static str]),
    Length(&'static [&'static str]),
    /// How the subject stands to a number.
    Sign(&'static str, i128),
    NotEmpty,
    Word,
    /// The remainder of the subject, on division by 2.
    Parity(i128),
    Prime,
    /// The subject is a multiple of the group.
    Multiple,
    /// The first group names what is added, and the second a bound, to which it stands so.
    Sum(&'static str),
    Letters(&'static str),
    /// The letters that the match quotes.
    QuotedLetters,
    /// From the first letter that the match quotes to the last.
    LetterRange,
    /// One of the words or numbers in the first group.
    OneOf,
    /// How the count of each symbol that the match quotes or describes stands to its group, or else to 1.
    Count(&'static str),
    Balanced,
    /// How the `first` or the `last` letter stands to the group.
    EndLetter(&'static str, &'static str),
    NoLeadingZero,
    /// The subject is a signed number of so many bits.
    Bits(u32),
    /// The subject has decimals.
    Real,
    /// There are at most as many tests as the last group says.
    Tests,
    /// These rules hold for each list.
    List(&'static [&'static str]),
    SameLength,
    Permutation,
    Distinct,
    /// No two rounds have the same line.
    DistinctLines,
    /// The values of one line differ.
    Unequal,
    /// This rule holds for the edges.
    Graph(&'static str),
    NoLoops,
}

/// A phrase counts in its own part, and in those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Part {
    Output,
    Story,
    /// What explains the samples, and any other section.
    Notes,
}

/// What a limit is counted in, as so many milliseconds or kilobytes.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Milliseconds(f64),
    Kilobytes(f64),
}

impl Meaning {
    /// Whether it restricts what it is said of, even in a story.
    pub(crate) fn is_a_property(self) -> bool {
        matches!(self, Self::Parity(_) | Self::Prime | Self::List(_) | Self::Distinct)
    }
}
