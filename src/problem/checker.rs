//! Decides whether an output is right: by comparing it, or by asking a program.

use std::sync::Arc;

use super::case::{Case, with_lf};
use super::compare::{Comparison, Leniency};
use super::convention::{Convention, Finding, given};
use super::helper::Helper;
use crate::base::error::{Error, Result};
use crate::base::io::text::safe_lines;
use crate::base::panics;
use crate::program::Runner;

/// Given an input, an output and the answer, says whether the output is right.
pub(crate) type CheckerFunction = Arc<dyn Fn(&str, &str, &str) -> bool + Send + Sync>;

#[derive(Clone)]
pub(crate) enum Checker {
    /// A case's flags change `default`, and `leniency` overrides both.
    Tokens {
        default: Comparison,
        leniency: Leniency,
    },
    /// There is nothing to check against, so only crashes and limits count.
    Anything,
    /// All must accept.
    Programs(Vec<Helper>, Convention),
    Function(CheckerFunction),
}

impl Checker {
    /// As [`ask`](Self::ask), but a rejection that only comes of a missing answer is an error.
    pub(super) fn check(&self, case: &Case, output: &[u8], runner: &mut Runner) -> Result<Finding> {
        let output = &*with_lf(output);
        let finding = self.ask(case, output, runner)?;
        if let (Self::Programs(helpers, convention), false) = (self, finding.is_right || case.has_answer) {
            for helper in helpers {
                convention.confirm_rejection(helper, case, output, runner)?;
            }
        }
        Ok(finding)
    }

    pub(super) fn ask(&self, case: &Case, output: &[u8], runner: &mut Runner) -> Result<Finding> {
        match self {
            Self::Tokens { default, leniency } => {
                let difference = default
                    .with_flags(&case.setup.checker_flags)?
                    .with(*leniency)
                    .difference(output, &case.expected);
                Ok(Finding { is_right: difference.is_none(), difference, ..Finding::default() })
            }
            Self::Anything => Ok(Finding::right()),
            Self::Function(is_right) => {
                let [input, output, answer] =
                    [&case.input, output, &case.expected].map(String::from_utf8_lossy);
                match panics::catch(|| is_right(&input, &output, &answer)) {
                    Ok(is_right) => Ok(Finding { is_right, ..Finding::default() }),
                    Err(panic) => Err(Error::of_helper(
                        "checker",
                        "function",
                        format!("{panic}\nIt was given {}", given(case)),
                    )),
                }
            }
            Self::Programs(helpers, convention) => {
                let mut accepted = Finding::right();
                for helper in helpers {
                    let finding = convention.ask(helper, case, output, runner)?;
                    if !finding.is_right {
                        return Ok(finding);
                    }
                    accepted.score = accepted.score.or(finding.score);
                    accepted.next_pass = accepted.next_pass.or(finding.next_pass);
                }
                Ok(accepted)
            }
        }
    }

    /// A checker that rejects the jury's own answer can be believed about no other output.
    pub(super) fn try_on_answer(&self, case: &Case, runner: &mut Runner) -> Result<()> {
        let Self::Programs(helpers, convention) = self else { return Ok(()) };
        for helper in helpers {
            let finding = convention.ask(helper, case, &case.expected, runner)?;
            if !finding.is_right {
                let what = format!(
                    "rejects the jury's own answer, so one of the two is wrong.\nIt was given {}",
                    given(case)
                );
                return Err(safe_lines(&finding.message)
                    .iter()
                    .fold(helper.error(what), Error::with_line)
                    .with_input(&case.input));
            }
        }
        Ok(())
    }
}
