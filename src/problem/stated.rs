//! The rules of a statement by which a result is judged, as far as no flag and no package overrides them.

use std::path::PathBuf;
use std::time::Duration;

use super::compare::{Comparison, Difference, tokens};
use super::suite::ParsedRules;
use super::{Doubt, Spec, Verdict};
use crate::base::error::{Result, error};
use crate::base::io::text::printable;
use crate::program::Startup;

#[derive(Clone, Default)]
pub(crate) struct StatedRules {
    pub(crate) comparison: Comparison,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit_kb: Option<u64>,
    /// Solutions read and write these, and not their streams.
    pub(crate) input_file: Option<PathBuf>,
    pub(crate) output_file: Option<PathBuf>,
    /// Each rule in our words, with its sentence.
    pub(super) shown: Vec<(String, String)>,

    // The sentences that a run may have to quote
    interactive: Option<String>,
    pub(crate) several_answers: Option<String>,
    tolerance: Option<String>,
    unread_time_limit: Option<String>,
    unread_memory_limit: Option<String>,
    /// The verdicts whose limits the judge raises for slower languages.
    raised_limits: Vec<Verdict>,
    /// The ways to read each sample's answer that has several, the likeliest first.
    unclear_answers: Vec<Vec<String>>,

    /// Those by which an output says whether there is an answer, such as `No`.
    verdict_words: Vec<String>,
}

#[cfg(feature = "formats")]
impl StatedRules {
    pub(super) fn of(statement: &crate::statement::Statement, spec: &Spec) -> Self {
        use crate::base::render::units::{megabytes, milliseconds};
        use crate::statement::{JudgingRule, StatedRule};

        let (checking, programs) = (&spec.checking, &spec.programs);
        let compares = !checking.has_jury() && !checking.is_by_score;
        let mut rules = Self { verdict_words: statement.verdict_words(), ..Self::default() };
        let answers = statement.samples().iter().map(|sample| sample.answers.clone());
        rules.unclear_answers = answers.filter(|answers| answers.len() > 1).collect();
        for StatedRule { rule, sentence } in &statement.rules {
            let quoted = Some(sentence.clone());
            let meaning = match *rule {
                JudgingRule::Tolerance(tolerance) if compares && checking.leniency.tolerance.is_none() => {
                    rules.tolerance = quoted;
                    let Some(tolerance) = tolerance else { continue };
                    rules.comparison.absolute_tolerance = tolerance.absolute;
                    rules.comparison.relative_tolerance = tolerance.relative;
                    format!("Numbers may be off by {:e}", rules.comparison.tolerance().unwrap_or_default())
                }
                JudgingRule::AnyCase if compares => {
                    rules.comparison.ignores_case = true;
                    "Letters may be in either case".to_owned()
                }
                JudgingRule::AnyAnswer if compares => {
                    rules.several_answers = quoted;
                    "Several answers may be right, so without --checker a difference is undecided".to_owned()
                }
                JudgingRule::Interactive if checking.interactor.is_none() => {
                    rules.interactive = quoted;
                    continue;
                }
                JudgingRule::TimeLimit(limit) if programs.time_limit.is_none() => {
                    rules.time_limit = limit;
                    rules.unread_time_limit = quoted.filter(|_| limit.is_none());
                    match limit {
                        Some(limit) => {
                            format!("The time limit is {}", milliseconds(limit.as_secs_f64() * 1000.0))
                        }
                        None => "The time limit could not be read, so give --time-limit".to_owned(),
                    }
                }
                JudgingRule::MemoryLimit { kilobytes } if programs.memory_limit_kb.is_none() => {
                    rules.memory_limit_kb = kilobytes;
                    rules.unread_memory_limit = quoted.filter(|_| kilobytes.is_none());
                    match kilobytes {
                        Some(kilobytes) => format!("The memory limit is {}", megabytes(kilobytes)),
                        None => "The memory limit could not be read, so give --memory-limit".to_owned(),
                    }
                }
                JudgingRule::ExtraTime if rules.time_limit.is_some() => {
                    rules.raised_limits.push(Verdict::TimeLimit);
                    continue;
                }
                JudgingRule::ExtraMemory if rules.memory_limit_kb.is_some() => {
                    rules.raised_limits.push(Verdict::MemoryLimit);
                    continue;
                }
                _ => continue,
            };
            rules.shown.push((meaning, sentence.clone()));
        }
        rules
    }
}

impl StatedRules {
    /// Those that come with a suite. A statement's own go first.
    pub(super) fn with(mut self, parsed: &ParsedRules, spec: &Spec) -> Self {
        let programs = &spec.programs;
        self.time_limit = self.time_limit.or(parsed.time_limit).filter(|_| programs.time_limit.is_none());
        self.memory_limit_kb =
            self.memory_limit_kb.or(parsed.memory_limit_kb).filter(|_| programs.memory_limit_kb.is_none());
        if !programs.protocol.names_files() {
            self.input_file.clone_from(&parsed.input_file);
            self.output_file.clone_from(&parsed.output_file);
        }
        if parsed.is_interactive && spec.checking.interactor.is_none() {
            self.interactive.get_or_insert_with(|| "\"interactive\": true".to_owned());
        }
        if parsed.raises_limits {
            self.raised_limits.extend(self.time_limit.map(|_| Verdict::TimeLimit));
            self.raised_limits.extend(self.memory_limit_kb.map(|_| Verdict::MemoryLimit));
        }
        self
    }

    /// An interactive problem cannot be judged without its interactor.
    pub(super) fn refuse_interactive(&self) -> Result<()> {
        let Some(sentence) = &self.interactive else { return Ok(()) };
        Err(error!(
            Usage,
            "the problem is interactive, so give --interactor. The statement says: {}",
            printable(sentence)
        ))
    }

    /// Why a run that passed a limit may still be allowed.
    pub(super) fn doubt_about_limit(&self, verdict: Verdict, startup: Startup) -> Option<Doubt> {
        let is_raised = startup != Startup::Native && self.raised_limits.contains(&verdict);
        match verdict {
            Verdict::TimeLimit if is_raised => Some(Doubt::ExtraTime),
            Verdict::MemoryLimit if is_raised => Some(Doubt::ExtraMemory),
            Verdict::TimeLimit => self.unread_time_limit.clone().map(Doubt::UnreadTimeLimit),
            Verdict::MemoryLimit => self.unread_memory_limit.clone().map(Doubt::UnreadMemoryLimit),
            _ => None,
        }
    }

    /// Why an output that differs from the answer may still be right.
    pub(super) fn doubt_about(&self, difference: &Difference, output: &[u8], answer: &[u8]) -> Option<Doubt> {
        let mut readings =
            self.unclear_answers.iter().filter(|readings| readings[0].as_bytes() == answer).flatten();
        if readings.any(|reading| self.comparison.difference(output, reading.as_bytes()).is_none()) {
            return Some(Doubt::EndOfSample);
        }
        if let Some(sentence) = &self.several_answers
            && !self.disagree_on_verdict(output, answer)
        {
            return Some(Doubt::SeveralAnswers(sentence.clone()));
        }
        let is_near = match self.comparison.tolerance() {
            // The answer may be off by as much, in the other direction.
            Some(_) => self.comparison.twice_as_tolerant().difference(output, answer).is_none(),
            None => difference.remedy.is_some_and(|remedy| remedy.tolerance.is_some()),
        };
        self.tolerance.clone().filter(|_| is_near).map(Doubt::NearTolerance)
    }

    /// Whether one says that there is an answer, where the other says that there is none.
    fn disagree_on_verdict(&self, output: &[u8], answer: &[u8]) -> bool {
        let index_of = |token: &[u8]| {
            self.verdict_words.iter().position(|word| self.comparison.matches(token, word.as_bytes()))
        };
        let verdicts = |text| tokens(text).filter_map(index_of).collect::<Vec<_>>();
        // Within a list, -1 is a value like any other.
        let line_starts = |text: &[u8]| -> Vec<usize> {
            let opening = |line: &[u8]| {
                let first = tokens(line).next()?;
                index_of(first).filter(|_| first != b"-1" || tokens(line).count() == 1)
            };
            text.split(|&byte| byte == b'\n').filter_map(opening).collect()
        };
        verdicts(output) != verdicts(answer) && line_starts(output) != line_starts(answer)
    }
}
