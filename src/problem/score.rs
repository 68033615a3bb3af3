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
/// so points up to 1 are taken for a share, and more for a percentage.
pub(crate) fn full_credit(greatest_points: f64) -> f64 {
    if greatest_points <= 1.0 { 1.0 } else { greatest_points.max(100.0) }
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

/// As [`stated_score`], for a tool of AtCoder's kind. Its reason for a rejection may mention a score, and some tools
/// follow the 0 with the score so far.
pub(super) fn tools_score(text: &[u8]) -> Option<f64> {
    let lowercase = String::from_utf8_lossy(text).to_ascii_lowercase();
    let plain_score = |line: &str| score_in_line(line).filter(|_| line.trim_start().starts_with("score"));
    let mut closing = lowercase.trim_end().lines().rev().map_while(plain_score);
    let has_reason = lowercase.lines().any(|line| !line.trim().is_empty() && plain_score(line).is_none());
    if has_reason && closing.any(|score| score == 0.0) {
        return Some(0.0);
    }
    lowercase.lines().rev().find_map(plain_score).or_else(|| stated_score(text))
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
    fn a_tools_rejection_stands_whatever_follows_it() {
        for (text, score) in [
            ("illegal move\nScore = 0\nScore = 55\n", 0.0),
            ("Score = 0\nInvalid. Greatest possible score: 1000\n", 0.0),
            ("Score = 0\nScore = 55\n", 55.0),
            ("penalty score = 0\nScore = 2\nMoves = 0\n", 2.0),
            ("Total score: 7", 7.0),
        ] {
            assert_eq!(tools_score(text.as_bytes()), Some(score), "{text}");
        }
    }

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
