//! Hands the chosen cases, and the tables about them, to the writer.

use super::plan::Plan;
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
use crate::problem::writer::{MANIFEST, NamedCase, SuiteWriter, numbered};
use crate::problem::{Case, KnownShape};
use crate::program::Runner;

/// Without a statement's, a package's sample is the first case with this much in it, as a tinier one would explain nothing.
const SAMPLE_BYTES: usize = 12;

/// A reference whose two answers to a case differed answers it so many more times. One that varies then shows itself.
const RUNS_AFTER_A_DIFFERENCE: usize = 8;

impl Steps<'_> {
    /// Adds the chosen cases and their tables, and notes in the report what they leave open. Says how many there are.
    pub(super) fn add_cases(
        &self,
        writer: &mut SuiteWriter,
        matrix: &Matrix<'_>,
        plan: &Plan,
        shape: Option<&KnownShape>,
        report: &mut SuiteReport,
    ) -> Result<usize> {
        let _checking = self.events.begin(Stage::CheckingCases, None);
        let task = &self.patient_task;
        let indices = plan.indices();
        let is_telling = |&index: &usize| matrix.pool.candidates[index].bytes >= SAMPLE_BYTES;
        let stated = if writer.is_package() { self.statement_samples(matrix)? } else { Vec::new() };
        // A sample gives no points, so it cannot be taken from a subtask.
        let has_own_samples = writer.is_package() && plan.has_subtasks();
        let mut own_samples: Vec<usize> =
            stated.iter().copied().filter(|index| has_own_samples || !indices.contains(index)).collect();
        if has_own_samples && stated.is_empty() {
            let mut spare = plan.parts[0].allowed.iter().copied().filter(|index| !indices.contains(index));
            own_samples.push(spare.find(is_telling).unwrap_or(indices[0]));
        }
        let name_of_sample = |number: usize| match own_samples.len() {
            1 => numbered(0, indices.len(), "sample"),
            _ => numbered(0, indices.len(), &format!("sample-{number}")),
        };
        let mut named: Vec<(String, usize)> =
            (1..).map(name_of_sample).zip(own_samples.iter().copied()).collect();
        let choices =
            plan.parts.iter().flat_map(|part| part.choices.iter().map(move |choice| (&part.folder, choice)));
        for (number, (folder, choice)) in (1..).zip(choices) {
            named.push((format!("{folder}{}", numbered(number, indices.len(), &choice.label)), choice.index));
        }
        let chosen_samples = match stated[..] {
            _ if has_own_samples => Vec::new(),
            [] => Vec::from_iter(indices.iter().copied().find(is_telling)),
            _ => stated,
        };

        let answer = |(at, (name, index)): (usize, &(String, usize))| {
            let case = self.checked_case(&matrix.pool.candidates[*index])?;
            Ok(NamedCase {
                name: name.clone(),
                case,
                is_sample: at < own_samples.len() || chosen_samples.contains(index),
            })
        };
        let mut cases = Vec::new();
        parallel::for_each(named.iter().enumerate(), answer, |case| {
            cases.push(case);
            Ok(())
        })?;

        let written: Vec<&Case> = cases.iter().map(|named| &named.case).collect();
        task.refuse_undefined_behaviour(&written, self.events)?;
        report.note_doubts(task, &written)?;

        let rows: Vec<Row> =
            named.iter().map(|(name, index)| self.manifest_row(name, matrix, *index)).collect();
        writer.add_cases(cases);
        writer.add_table(MANIFEST, csv(&rows));
        writer.add_table(FAULT_TABLE, csv(&SuiteReport::new(task, matrix, "", &indices).rows()));
        if let Some((known, stem)) = shape.and_then(|known| Some((known, known.file_stem()?))) {
            writer.add_table(&format!("{stem}.shape"), known.text());
        }
        if shape.and_then(KnownShape::sample).is_some() {
            self.events.notice(Notice::SuiteRestsOnLearnedShape);
        }
        Ok(named.len())
    }

    /// Their indices in the pool.
    fn statement_samples(&self, matrix: &Matrix<'_>) -> Result<Vec<usize>> {
        let samples = self.task.sample_inputs();
        let mut indices = Vec::new();
        for (index, candidate) in matrix.pool.candidates.iter().enumerate() {
            if samples.iter().any(|sample| sample.len() == candidate.bytes)
                && samples.contains(&&*self.task.load(&candidate.entry)?.input)
            {
                indices.push(index);
            }
        }
        Ok(indices)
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
