//! Shows a checker spoiled answers. It is believed only once it has rejected one.

use super::compare::tokens;
use super::convention::{Convention, given};
use super::{Case, Checker, Entry, Task};
use crate::base::error::{Error, Result};
use crate::base::hint::Hint;
use crate::program::Runner;

/// On one case any output may be right, so several are tried.
const CASES_TRIED: usize = 5;

/// No answer has these, and yet a checker can read the number as one.
const WRONG_NUMBER: &str = "-1987654321";
const WRONG_WORD: &str = "qzxspoiled";

impl Task {
    pub(crate) fn try_checker_on(&self, entries: &[Entry]) -> Result<()> {
        self.try_checker(&mut entries.iter().filter_map(|entry| self.load(entry).ok()))
    }

    /// Refuses a checker that accepts a spoiled answer to these cases, and rejects none.
    pub(crate) fn try_checker(&self, cases: &mut dyn Iterator<Item = Case>) -> Result<()> {
        let name = match &self.checker {
            // These score any output, or read what an interactor wrote.
            _ if self.spec.checking.is_by_score || self.interactor.is_some() => return Ok(()),
            // A package's own validator is what its judge runs, so it defines the problem.
            _ if !self.spec.checking.has_jury() => return Ok(()),
            Checker::Tokens { .. } | Checker::Anything | Checker::Programs(_, Convention::Atcoder) => {
                return Ok(());
            }
            Checker::Programs(helpers, _) => helpers[0].executor.name(),
            Checker::Function(_) => "function",
        };
        let runner = &mut Runner::default();
        let mut accepted = None;
        for case in cases.take(CASES_TRIED) {
            let full_score =
                self.checker.ask(&case, &case.expected, runner).ok().and_then(|finding| finding.score);
            for spoiled in spoiled_answers(&case.expected) {
                match self.checker.ask(&case, &spoiled, runner) {
                    Ok(finding)
                        if !finding.is_right
                            || finding.score != full_score
                            || finding.next_pass.is_some() =>
                    {
                        return Ok(());
                    }
                    Ok(_) => drop(accepted.get_or_insert((case.clone(), spoiled))),
                    // Many a checker crashes on what it cannot read.
                    Err(error) if error.is_helper() => {}
                    Err(error) => return Err(error),
                }
            }
        }
        let Some((case, spoiled)) = accepted else { return Ok(()) };
        let start = String::from_utf8_lossy(&spoiled[..spoiled.len().min(40)]).replace('\n', " ");
        let what = format!(
            "accepts the spoiled answer '{}', and rejected none, so it is not believed.\nIt was given {}",
            crate::base::io::text::printable(start.trim()),
            given(&case)
        );
        Err(Error::of_helper("checker", name, what).with_hint(self.likely_cause(&case, &spoiled, runner)))
    }

    /// Looks for the convention under which the checker does tell the answer from the spoiled one.
    fn likely_cause(&self, case: &Case, spoiled: &[u8], runner: &mut Runner) -> Option<Hint> {
        let Checker::Programs(helpers, own) = &self.checker else { return None };
        let mut tells_apart = |convention: Convention| {
            let mut is_right = |output| {
                convention.ask(&helpers[0], case, output, runner).ok().map(|finding| finding.is_right)
            };
            is_right(spoiled) == Some(false) && (!case.has_answer || is_right(&case.expected) == Some(true))
        };
        let other = Convention::ALL.iter().find(|&other| other != own && tells_apart(*other));
        Some(other.map_or(Hint::CheckerMustReject, |other| Hint::OtherConvention(other.name())))
    }
}

/// The answer with its numbers replaced, then with all its words replaced, and then nothing at all.
fn spoiled_answers(answer: &[u8]) -> Vec<Vec<u8>> {
    let replaced = |replaces_words: bool| {
        let mut spoiled = Vec::new();
        for line in answer.trim_ascii().split(|&byte| byte == b'\n') {
            let words = tokens(line).map(|token| match token.last() {
                Some(b'0'..=b'9') => WRONG_NUMBER.as_bytes(),
                _ if replaces_words => WRONG_WORD.as_bytes(),
                _ => token,
            });
            spoiled.extend(words.collect::<Vec<_>>().join(&b' '));
            spoiled.push(b'\n');
        }
        spoiled
    };
    let mut all = vec![
        replaced(false),
        replaced(true),
        format!("{WRONG_NUMBER}\n").into(),
        format!("{WRONG_WORD}\n").into(),
        Vec::new(),
    ];
    all.dedup();
    all.retain(|spoiled| tokens(spoiled).ne(tokens(answer)));
    all
}
