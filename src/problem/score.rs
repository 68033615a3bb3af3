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

/// A checker may give points for a partial answer, and a plain `ok` for a full one. It never says what that is worth,
/// so it is the least of 1, 10, 100 and so on that no partial answer has passed.
pub(crate) fn full_credit(greatest_points: f64) -> f64 {
    10f64.powf(greatest_points.max(1.0).log10().ceil())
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

/// The number in the last line of a text that says `Score = N` or `Score: N`.
pub(super) fn stated_score(text: &[u8]) -> Option<f64> {
    String::from_utf8_lossy(text).lines().rev().find_map(score_in_line)
}

pub(super) fn score_in_line(line: &str) -> Option<f64> {
    let line = line.to_ascii_lowercase();
    line.match_indices("score").find_map(|(at, word)| {
        let is_own_word = !line[..at].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
        let value = line[at + word.len()..].trim_start().strip_prefix(['=', ':']).filter(|_| is_own_word)?;
        written_number(value.split_whitespace().next()?.trim_end_matches([',', ';']))
    })
}

/// A finite number, whose thousands may be set off by commas. `68,5` is none, since it may have a decimal comma.
pub(super) fn written_number(word: &str) -> Option<f64> {
    let whole_part = word.split('.').next()?;
    let is_grouped_well = whole_part.split(',').skip(1).all(|group| group.len() == 3);
    word.replace(',', "").parse().ok().filter(|number: &f64| number.is_finite() && is_grouped_well)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_read_in_its_usual_spellings() {
        for (text, score) in [
            ("Score = 68", Some(68.0)),
            ("Score: 68\n", Some(68.0)),
            ("Score = 68,000", Some(68_000.0)),
            ("round=3 score=-1,234.5, time=2", Some(-1234.5)),
            ("Score = 1\nTotal score: 2e3\ndone", Some(2000.0)),
            ("Score = 68,5", None),
            ("best_score = 68", None),
            ("Score = inf", None),
        ] {
            assert_eq!(stated_score(text.as_bytes()), score, "{text}");
        }
    }
}
