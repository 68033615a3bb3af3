//! Compares two outputs token by token, and finds where they differ.

use crate::base::error::{Result, error};
use crate::base::io::text::{Text, clipped};

/// How much of each output is kept on either side of a difference.
const CONTEXT_BYTES: usize = 30;

/// Keeps rounding from deciding a value that is exactly at the tolerance. It shrinks with numbers below 1.
const SLACK: f64 = 1e-15;

/// The tolerances that may be suggested, strictest first.
const DEFAULT_TOLERANCES: [f64; 6] = [1e-9, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2];

/// Which differences do not matter. By default, only those of spacing and line ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Comparison {
    pub(crate) ignores_case: bool,
    heeds_spacing: bool,
    pub(super) absolute_tolerance: Option<f64>,
    pub(super) relative_tolerance: Option<f64>,
}

/// Further differences that do not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Leniency {
    /// Absolute or relative.
    pub(crate) tolerance: Option<f64>,
    pub(crate) ignores_case: bool,
}

/// The first place at which an output is not as expected.
#[derive(Clone, Debug)]
pub(crate) struct Difference {
    /// From 1. `None` if only the spacing differs.
    pub(crate) token: Option<usize>,
    /// In the output, from 1.
    pub(crate) line: usize,
    pub(crate) expected: Excerpt,
    pub(crate) got: Excerpt,
    /// What would make the whole output right.
    pub(crate) remedy: Option<Leniency>,
}

/// One side of a difference. An ellipsis stands for what is cut off.
#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    /// Empty at the end of the output.
    pub(crate) token: Text,
    /// The token with its neighbours on the line.
    pub(crate) context: Text,
}

/// `is_ascii_whitespace` leaves out the vertical tab, which judges count.
fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == 0x0b
}

/// The words of a text.
pub(crate) fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(is_space).filter(|token| !token.is_empty())
}

/// Both texts' tokens side by side, until both have ended. One that has ended gives empty tokens.
fn token_pairs<'a>(output: &'a [u8], expected: &'a [u8]) -> impl Iterator<Item = (&'a [u8], &'a [u8])> {
    let padded =
        |text: &'a [u8]| tokens(text).chain(std::iter::repeat(&text[text.trim_ascii_end().len()..][..0]));
    padded(output).zip(padded(expected)).take_while(|(got, wanted)| !got.is_empty() || !wanted.is_empty())
}

/// A decimal number. `inf` and `nan` are only words.
fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

impl Comparison {
    /// Kattis's default validator, with no flags.
    pub(crate) const KATTIS: Self =
        Self { ignores_case: true, heeds_spacing: false, absolute_tolerance: None, relative_tolerance: None };

    pub(crate) fn with(self, leniency: Leniency) -> Self {
        let ignores_case = self.ignores_case || leniency.ignores_case;
        Self { ignores_case, ..leniency.tolerance.map_or(self, |tolerance| self.within(tolerance)) }
    }

    /// Also takes numbers within `tolerance`, absolute or relative.
    fn within(self, tolerance: f64) -> Self {
        Self { absolute_tolerance: Some(tolerance), relative_tolerance: Some(tolerance), ..self }
    }

    /// Of either kind.
    pub(crate) fn tolerance(&self) -> Option<f64> {
        self.absolute_tolerance.or(self.relative_tolerance)
    }

    pub(super) fn twice_as_tolerant(self) -> Self {
        let twice = |tolerance: Option<f64>| tolerance.map(|tolerance| 2.0 * tolerance);
        Self {
            absolute_tolerance: twice(self.absolute_tolerance),
            relative_tolerance: twice(self.relative_tolerance),
            ..self
        }
    }

    /// As changed by the flags of Kattis's default validator.
    pub(crate) fn with_flags(mut self, flags: &[String]) -> Result<Self> {
        let mut words = flags.iter();
        while let Some(flag) = words.next() {
            let mut tolerance = || {
                let value =
                    words.next().and_then(|word| number(word.as_bytes())).filter(|&value| value >= 0.0);
                value.ok_or_else(|| error!(Input, "{flag} must be followed by a number"))
            };
            match flag.as_str() {
                "case_sensitive" => self.ignores_case = false,
                "space_change_sensitive" => self.heeds_spacing = true,
                "float_absolute_tolerance" => self.absolute_tolerance = Some(tolerance()?),
                "float_relative_tolerance" => self.relative_tolerance = Some(tolerance()?),
                "float_tolerance" => self = self.within(tolerance()?),
                other => {
                    return Err(error!(Input, "the default validator has no flag '{}'", clipped(other, 40)));
                }
            }
        }
        Ok(self)
    }

    /// The flags that make Kattis's default validator compare in this way.
    pub(crate) fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        let tolerances = if self.absolute_tolerance == self.relative_tolerance {
            vec![("float_tolerance", self.absolute_tolerance)]
        } else {
            vec![
                ("float_absolute_tolerance", self.absolute_tolerance),
                ("float_relative_tolerance", self.relative_tolerance),
            ]
        };
        for (name, tolerance) in tolerances {
            flags.extend(
                tolerance.into_iter().flat_map(|tolerance| [name.to_owned(), format!("{tolerance:e}")]),
            );
        }
        flags.extend((!self.ignores_case).then(|| "case_sensitive".to_owned()));
        flags.extend(self.heeds_spacing.then(|| "space_change_sensitive".to_owned()));
        flags
    }

    pub(super) fn matches(&self, got: &[u8], wanted: &[u8]) -> bool {
        if got == wanted || self.ignores_case && got.eq_ignore_ascii_case(wanted) {
            return true;
        }
        let Some((got, wanted)) = number(got).zip(number(wanted)) else { return false };
        let allowances = [self.absolute_tolerance, self.relative_tolerance.map(|share| share * wanted.abs())];
        let slack = SLACK * got.abs().max(wanted.abs()).min(1.0);
        allowances.into_iter().flatten().any(|allowance| (got - wanted).abs() <= allowance + slack)
    }

    pub(crate) fn difference(&self, output: &[u8], expected: &[u8]) -> Option<Difference> {
        let unequal =
            token_pairs(output, expected).enumerate().find(|(_, (got, wanted))| !self.matches(got, wanted));
        let (token, (got, wanted)) = match unequal {
            Some((index, pair)) => (Some(index + 1), pair),
            None if self.heeds_spacing => {
                (None, gaps(output).zip(gaps(expected)).find(|(got, wanted)| got != wanted)?)
            }
            None => return None,
        };
        let common = got.iter().zip(wanted).take_while(|(got, wanted)| got == wanted).count();

        Some(Difference {
            token,
            line: 1 + output[..offset(output, got)].iter().filter(|&&byte| byte == b'\n').count(),
            expected: Excerpt::of(expected, wanted, common),
            got: Excerpt::of(output, got, common),
            remedy: token.and_then(|_| self.leniency_needed(output, expected)),
        })
    }

    fn leniency_needed(&self, output: &[u8], expected: &[u8]) -> Option<Leniency> {
        let is_real = |token: &[u8]| token.iter().any(|byte| b".eE".contains(byte));
        let (mut tolerance, mut ignores_case) = (None::<f64>, false);
        for (got, wanted) in token_pairs(output, expected).filter(|(got, wanted)| !self.matches(got, wanted))
        {
            if got.eq_ignore_ascii_case(wanted) {
                ignores_case = true;
                continue;
            }
            // Two whole numbers that differ are simply wrong.
            let suffices = |&tolerance: &f64| {
                (is_real(got) || is_real(wanted)) && self.within(tolerance).matches(got, wanted)
            };
            tolerance = Some(DEFAULT_TOLERANCES.into_iter().find(suffices)?.max(tolerance.unwrap_or(0.0)));
        }
        Some(Leniency { tolerance, ignores_case })
    }
}

/// The spacing before each token, and after the last.
fn gaps(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    tokens(text).chain([&text[text.len()..]]).map(move |token| {
        let gap = &text[start..offset(text, token)];
        start = offset(text, token) + token.len();
        gap
    })
}

/// Where `part`, which must be a slice of `text`, starts.
fn offset(text: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

impl Excerpt {
    /// Around the byte at `focus` in `token`, which is a slice of `text`.
    fn of(text: &[u8], token: &[u8], focus: usize) -> Self {
        let start = offset(text, token);
        let line_start = text[..start].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let line = text[line_start..].split(|&byte| byte == b'\n').next().unwrap_or_default();
        Self {
            token: around(token, focus),
            context: around(line, (start + focus - line_start).min(line.len())),
        }
    }
}

fn around(text: &[u8], focus: usize) -> Text {
    let is_within_a_letter = |at: usize| text.get(at).is_some_and(|byte| byte & 0xc0 == 0x80);
    let boundary = |at: usize| (at..at + 3).find(|&at| !is_within_a_letter(at)).unwrap_or(at);
    let (start, end) =
        (boundary(focus.saturating_sub(CONTEXT_BYTES)), boundary(text.len().min(focus + CONTEXT_BYTES)));
    let ellipsis = |is_cut: bool| if is_cut { "…".as_bytes() } else { b"" };
    Text([ellipsis(start > 0), &text[start..end], ellipsis(end < text.len())].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(flags: &str, output: &str, expected: &str) -> Option<Difference> {
        let flags: Vec<String> = flags.split_whitespace().map(str::to_owned).collect();
        Comparison::KATTIS.with_flags(&flags).unwrap().difference(output.as_bytes(), expected.as_bytes())
    }

    #[test]
    fn each_flag_allows_what_it_says_and_no_more() {
        for (flags, expected, right, wrong) in [
            ("", "Yes 1", "yES\x0b1\r\n", "yes 1.0"),
            ("", "", " \n", "0"),
            ("case_sensitive", "Yes", "Yes\n", "yes"),
            ("space_change_sensitive", "a b\n", "A b\n", "a b"),
            ("space_change_sensitive", "a b\n", "a b\n", " a b\n"),
            ("float_absolute_tolerance 1e-6", "0.1 1000", "0.100001 1e3", "0.1 1000.0001"),
            ("float_relative_tolerance 1e-6", "0 1000", "0 1000.0009", "0.0000001 1000"),
            ("float_tolerance 1e-6", "0 1000 nan", "0.0000001 1000.0009 NaN", "nan 1000 nan"),
            ("float_relative_tolerance 1e-6", "1e-20", "1.0000001e-20", "5e-16"),
            ("float_tolerance 1", "5", "5.5", "inf"),
        ] {
            assert!(difference(flags, right, expected).is_none(), "{flags}: {right}");
            assert!(difference(flags, wrong, expected).is_some(), "{flags}: {wrong}");
        }
    }

    #[test]
    fn leniency_is_suggested_only_where_it_would_do() {
        let needed = |output, expected| {
            let found = difference("case_sensitive", output, expected).unwrap();
            found.remedy.map_or((None, false), |remedy| (remedy.tolerance, remedy.ignores_case))
        };
        assert_eq!(needed("1.500000 0.33333", "1.5 0.333333333"), (Some(1e-5), false));
        assert_eq!(needed("YES 2.0", "Yes 2"), (Some(1e-9), true));
        assert_eq!(needed("1000000001", "1000000000"), (None, false));
        assert_eq!(needed("YES 1.5 7", "Yes 1.50"), (None, false));
    }

    #[test]
    fn an_excerpt_shows_the_place_even_within_a_long_token() {
        let [output, expected] = ["x", "y"].map(|middle| format!("1\n{0}{middle}{0}", "가".repeat(99)));
        let found = difference("", &output, &expected).unwrap();
        assert_eq!((found.token, found.line), (Some(2), 2));
        assert_eq!(found.got.token.lossy(), format!("…{0}x{0}…", "가".repeat(10)));
    }
}
