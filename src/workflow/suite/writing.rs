//! Hands the chosen cases, and the tables about them, to the writer.

use super::listing::Listed;
use super::results::TABLE_FORMAT;
use super::steps::Steps;
use super::{FAULT_TABLE, SuiteReport};
use crate::base::error::Result;
use crate::base::events::Stage;
use crate::base::io::row::{Row, csv};
use crate::base::notice::Notice;
use crate::base::parallel;
use crate::mutation::matrix::Matrix;
use crate::mutation::pool::Candidate;
use crate::problem::suite::STATEMENT_COPY;
use crate::problem::writer::{MANIFEST, NamedCase, SuiteWriter};
use crate::problem::{Case, KnownShape};
use crate::program::Runner;

/// A reference whose two answers to a case differed answers it so many more times. One that varies then shows itself.
const RUNS_AFTER_A_DIFFERENCE: usize = 8;

impl Steps<'_> {
    /// Adds the chosen cases and their tables, and notes in the report what they leave open.
    pub(super) fn add_cases(
        &self,
        writer: &mut SuiteWriter,
        matrix: &Matrix<'_>,
        listed: &[Listed],
        shape: Option<&KnownShape>,
        report: &mut SuiteReport,
    ) -> Result<()> {
        let _checking = self.events.begin(Stage::CheckingCases, None);
        let task = &self.patient_task;
        let answer = |Listed { index, name, other_names, is_sample }: &Listed| {
            let case = self.checked_case(&matrix.pool.candidates[*index])?;
            Ok(NamedCase {
                name: name.clone(),
                case,
                is_sample: *is_sample,
                other_names: other_names.clone(),
            })
        };
        let mut cases = Vec::new();
        parallel::for_each(listed.iter(), answer, |case| {
            cases.push(case);
            Ok(())
        })?;

        let written: Vec<&Case> = cases.iter().map(|named| &named.case).collect();
        task.refuse_undefined_behaviour(&written, self.events)?;
        report.note_doubts(&self.task, &written)?;

        let rows: Vec<Row> =
            listed.iter().map(|case| self.manifest_row(&case.name, matrix, case.index)).collect();
        let indices: Vec<usize> = listed.iter().map(|case| case.index).collect();
        writer.add_cases(cases);
        writer.add_table(MANIFEST, csv(&rows));
        writer.add_table(FAULT_TABLE, csv(&SuiteReport::new(task, matrix, "", &indices).rows()));
        if let Some((known, stem)) = shape.and_then(|known| Some((known, known.file_stem()?))) {
            writer.add_table(&format!("{stem}.shape"), known.text());
        }
        if let Some(statement) = task.statement().filter(|_| !writer.is_package()) {
            writer.add_table(STATEMENT_COPY, &*statement.text);
        }
        if shape.and_then(KnownShape::sample).is_some() {
            self.events.notice(Notice::SuiteRestsOnLearnedShape);
        }
        Ok(())
    }

    /// The candidate's case, validated and answered by new processes.
    fn checked_case(&self, candidate: &Candidate) -> Result<Case> {
        let (task, runner) = (&self.patient_task, &mut Runner::default());
        let first = task.load(&candidate.entry)?;
        task.validate(&first.input, runner)?;
        if candidate.was_answered_afresh() {
            return Ok(first);
        }
        let case = task.answered(first.clone(), runner)?;
        // Either the warm start is to blame, or the reference varies.
        if task.rejects(&case, &first.expected, runner)? {
            task.refuse_flaky_reference(&case, RUNS_AFTER_A_DIFFERENCE)?;
        }
        Ok(case)
    }

    fn manifest_row(&self, name: &str, matrix: &Matrix<'_>, index: usize) -> Row {
        let candidate = &matrix.pool.candidates[index];
        let faults: Vec<&str> =
            candidate.exposed.iter().map(|fault| &*matrix.faults.all[fault].name).collect();
        Row::default()
            .value("case", name)
            .value("kind", &candidate.entry.name)
            .value("bytes", candidate.bytes)
            .text("faults", &faults.join(" "))
            .value("seed", self.task.spec.seed)
            .value("format", TABLE_FORMAT)
    }
}
