//! Lays a suite out as judges and their tools expect it.

use std::path::Path;

use crate::error::{Context, Result, bad_request};
use crate::io::fingerprint::Fingerprint;
use crate::io::whole_folder::WholeFolder;
use crate::named::named_enum;
use crate::problem::Case;

/// The most cases in a suite.
pub(crate) const MAX_CASES: u64 = 1000;

named_enum! {
    /// A suite's layout.
    pub(crate) enum Format as "format" {
        /// NAME.in and NAME.ans
        Plain = "plain",
        /// NAME.in and NAME.out, for online-judge-tools
        Oj = "oj",
        /// A legacy-format problem package, for Kattis and DOMjudge
        Kattis = "kattis",
    }
}

pub(crate) struct NamedCase {
    pub(crate) name: String,
    pub(crate) case: Case,
    /// Whether a package shows it to contestants.
    pub(crate) is_sample: bool,
}

/// Such as `012-answer-10`, for case `number` of at most `count`.
pub(crate) fn numbered(number: usize, count: usize, label: &str) -> String {
    format!("{number:0digits$}-{label}", digits = count.to_string().len().max(3))
}

impl Format {
    /// Refuses what the format's tools would refuse.
    pub(crate) fn check(self, folder: &Path, count: u64) -> Result<()> {
        if self != Self::Kattis {
            return Ok(());
        }
        let folder =
            folder.canonicalize().or_else(|_| std::path::absolute(folder)).cannot("write", folder)?;
        let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
        if name.is_empty() || !name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
            return Err(bad_request!(
                "a kattis package's folder must be named with a-z and 0-9 only, such as twocoins"
            ));
        }
        if count < 2 {
            Err(bad_request!(
                "a kattis package needs a sample and a secret case, so the count must be at least 2"
            ))
        } else {
            Ok(())
        }
    }

    /// Where the manifest goes. oj stops at any file in its folder that is not a case.
    pub(crate) fn manifest(self) -> &'static str {
        if self == Self::Oj { "about/manifest.csv" } else { "manifest.csv" }
    }

    /// Adds the cases and, to a package, its `problem.yaml` with these `settings`. With no sample named, the first case is one.
    pub(crate) fn lay_out(self, suite: &[NamedCase], settings: &str, folder: &mut WholeFolder) {
        let mut samples: Vec<usize> =
            (0..suite.len()).filter(|&at| suite[at].is_sample).take(suite.len().saturating_sub(1)).collect();
        if samples.is_empty() {
            samples.push(0);
        }
        let mut inputs = Fingerprint::default();
        for (at, NamedCase { name, case, .. }) in suite.iter().enumerate() {
            let (place, extension) = match self {
                Self::Plain => ("", "ans"),
                Self::Oj => ("", "out"),
                Self::Kattis if samples.contains(&at) => ("data/sample/", "ans"),
                Self::Kattis => ("data/secret/", "ans"),
            };
            folder.add(format!("{place}{name}.in"), case.input.clone());
            folder.add(format!("{place}{name}.{extension}"), case.expected.clone());
            inputs.add(&case.input);
        }
        if self == Self::Kattis {
            // A version 8 UUID from the inputs, so that the same suite is the same problem.
            let hash = inputs.hexadecimal();
            let uuid = format!(
                "{}-{}-8{}-8{}-{}",
                &hash[..8],
                &hash[8..12],
                &hash[12..15],
                &hash[15..18],
                &hash[18..30]
            );
            folder.add("problem.yaml", format!("{settings}uuid: {uuid}\n"));
        }
    }
}
