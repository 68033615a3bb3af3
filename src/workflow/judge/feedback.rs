//! A page of text for each student.

use std::collections::HashSet;
use std::path::Path;

use super::screen::fails_on;
use super::{FEEDBACK_INDEX, JudgeReport, Scorecard};
use crate::base::error::Result;
use crate::base::hint::Hint;
use crate::base::io::atomic_folder::AtomicFolder;
use crate::base::io::row::{Row, csv};
use crate::base::io::text::printable;
use crate::base::named::description;
use crate::problem::{Failure, Verdict};
use crate::program::guard::Guard;
use crate::program::sys;

/// A name is cut to this many letters, which every file system takes.
const MAX_NAME: usize = 60;

const UNDECIDED: &str = "undecided (your teacher must look at it)";

pub(crate) struct Feedback {
    folder: AtomicFolder,
    shows_secrets: bool,
}

impl Feedback {
    /// Checks, before any program is run, that the folder can be written.
    pub(crate) fn create(path: &Path, shows_secrets: bool, guard: &Guard) -> Result<Self> {
        guard.replaces_folder("--feedback", path)?;
        Ok(Self { folder: AtomicFolder::create(path, FEEDBACK_INDEX)?, shows_secrets })
    }

    pub(crate) fn write(mut self, report: &JudgeReport) -> Result<()> {
        let (mut taken, mut index) = (HashSet::new(), Vec::new());
        for card in &report.solutions {
            let file = file_name(short_name(card), &mut taken);
            index.push(Row::default().text("solution", &card.name).text("page", &file));
            let page = self.page(report, card);
            self.folder.add(file, page);
        }
        self.folder.add(FEEDBACK_INDEX, csv(&index));
        self.folder.commit(sys::exchange)
    }

    fn page(&self, report: &JudgeReport, card: &Scorecard) -> String {
        let mut lines = vec![printable(short_name(card)).into_owned()];
        if let Some(student) = &card.student {
            lines.extend(student.program.as_deref().map(|program| format!("Judged: {}", printable(program))));
            if !student.passed_over.is_empty() {
                lines.push(format!("Not judged: {}", printable(&student.passed_over.join(", "))));
            }
        }
        if let Some(verdict) = card.verdict {
            let (accepted, cases) = (card.accepted(), report.cases.len());
            let verdict = if card.is_undecided() { UNDECIDED.to_owned() } else { in_words(verdict) };
            lines.push(format!("Verdict: {verdict}, with {accepted} of {cases} cases passed"));
        }
        let at_least = if card.results.iter().any(|result| result.is_in_doubt) { "at least " } else { "" };
        lines.extend(card.points.map(|points| match report.full_points {
            Some(full) => format!("Points: {at_least}{points} of {full}"),
            None => format!("Points: {at_least}{points}"),
        }));

        if let Some(not_run) = &card.not_run {
            lines.push(format!("\nNot run: {}", not_run.reason));
        } else if let Some(error) = &card.compile_error {
            lines.push(format!("\nIt {error}"));
        } else if let (Some(case), Some(failure)) = (card.first_failed_case(), &card.first_failure) {
            let case = &report.cases[case];
            let told =
                if case.is_sample || self.shows_secrets { in_full(failure) } else { withheld(failure) };
            lines.push(format!("\nIt {}: {told}", fails_on(&case.name, failure)));
        }
        lines.join("\n") + "\n"
    }
}

/// The other hints name our flags, which are no use to a student.
fn in_full(failure: &Failure) -> String {
    Failure { hint: failure.hint.filter(|&hint| hint == Hint::Prompts), ..failure.clone() }.to_string()
}

/// A program's output, stderr and exit code could each carry the input, so only the verdict is told.
fn withheld(failure: &Failure) -> String {
    let verdict = if failure.doubts.is_empty() { in_words(failure.verdict) } else { UNDECIDED.to_owned() };
    format!("{verdict}\nThat case is secret.")
}

fn in_words(verdict: Verdict) -> String {
    format!("{verdict} ({})", description(verdict))
}

/// Without the teacher's folders.
fn short_name(card: &Scorecard) -> &str {
    Path::new(&card.name).file_name().and_then(|name| name.to_str()).unwrap_or(&card.name)
}

/// A plain name that no other page has, even where case does not count.
fn file_name(student: &str, taken: &mut HashSet<String>) -> String {
    let plain = |letter: char| if letter.is_alphanumeric() || "-.".contains(letter) { letter } else { '_' };
    let stem: String = student.trim_start_matches(['.', '-']).chars().take(MAX_NAME).map(plain).collect();
    let numbered =
        (1..).map(|number| if number == 1 { format!("{stem}.txt") } else { format!("{stem}-{number}.txt") });
    numbered.into_iter().find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}
