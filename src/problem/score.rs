//! How good an accepted output is, where a problem says more than right or wrong.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Score {
    Points(f64),
    /// Of what its case is worth, from 0 to 1.
    Share(f64),
}

impl Score {
    /// `worth` is the most that its case can give.
    pub(crate) fn points(self, worth: f64) -> f64 {
        match self {
            Self::Points(points) => points,
            Self::Share(share) => share * worth,
        }
    }
}

/// A finite number that is the first word of a text.
pub(super) fn number_in(text: &[u8]) -> Option<f64> {
    String::from_utf8_lossy(text)
        .split_whitespace()
        .next()?
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// The number in the last line of a text that says `Score = N`.
pub(super) fn stated_score(text: &[u8]) -> Option<f64> {
    let in_line = |line: &str| {
        let (before, after) = line.split_once('=')?;
        let is_named = before.split_whitespace().last()?.eq_ignore_ascii_case("score");
        number_in(after.as_bytes()).filter(|_| is_named)
    };
    String::from_utf8_lossy(text).lines().rev().find_map(in_line)
}
