//! How good an accepted output is, where a problem says more than right or wrong.

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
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
