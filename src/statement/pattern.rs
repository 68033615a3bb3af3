//! The regular expressions that the tables of this folder are written in.

use regex_lite::Regex;

/// Short names for what many patterns say. In a sentence's skeleton, `T3` stands for its piece 3 if that is a list of
/// terms, `C3` if it is a chain of comparisons, and `L3` if it is literal text.
const SHORTHANDS: [(&str, &str); 7] = [
    ("<TERMS>", r"<T>(?: (?:, )?(?:and |or |と |および |, )?<T>)*"),
    ("<AMOUNT>", r"(?:<T>|one|two|three|four|five|six|seven|eight|nine|ten)"),
    (
        "<ATMOST>",
        "(?:(?:does|do|will|would|must|should|can) ?not exceed|(?:doesn|don|won)'t exceed|(?:not|never) exceed(?:s|ing)?|\
         at most|(?:no|not) (?:more|greater|larger|longer|bigger) than|less than or equal to|up to|≤)",
    ),
    ("<ATLEAST>", "(?:at least|(?:no|not) (?:less|fewer|smaller|shorter) than|greater than or equal to)"),
    ("<T>", r"T\d+"),
    ("<C>", r"C\d+"),
    ("<L>", r"L\d+"),
];

pub(super) fn compiled(pattern: &str) -> Regex {
    let whole =
        SHORTHANDS.iter().fold(pattern.to_owned(), |pattern, (short, long)| pattern.replace(short, long));
    Regex::new(&whole).expect("the patterns are fixed, and the tests compile them all")
}

pub(super) fn table<Meaning: Copy>(rows: &[(&str, Meaning)]) -> Vec<(Regex, Meaning)> {
    rows.iter().map(|&(pattern, meaning)| (compiled(pattern), meaning)).collect()
}

/// A regular expression that is compiled when it is first used.
macro_rules! pattern {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| $crate::statement::pattern::compiled($pattern));
        &*PATTERN
    }};
}
pub(super) use pattern;
