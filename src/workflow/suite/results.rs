//! How strong a suite is.

use std::path::Path;

use super::plan::{Part, Plan};
use crate::base::error::{Result, error};
use crate::base::io::row::Row;
use crate::base::io::text::counted;
use crate::base::outcome::Outcome;
use crate::mutation::WITNESSES;
use crate::mutation::faults::{Change, Fault};
use crate::mutation::matrix::Matrix;
use crate::problem::unanswered::Dropped;
use crate::problem::writer::Layout;
use crate::problem::{Case, Doubt, Reference, Task, Verdict};

/// The version of the manifest, and of the table of faults.
pub(super) const TABLE_FORMAT: u64 = 1;

/// Which faults a suite catches. It displays as `solverlab suite` and `solverlab score` print it.
#[derive(Clone, Debug)]
#[must_use = "a weak suite shows only in the report"]
pub struct SuiteReport {
    pub(crate) seed: u64,
    pub(crate) suite: Rating,
    /// As many cases as anyone would have generated, to set beside a new suite.
    pub(crate) plain: Option<Rating>,
    pub(crate) faults: Vec<FaultResult>,
    /// How many edits of the reference there are, and how many of those that were tried did not build.
    pub(crate) edits: usize,
    pub(crate) unviable: usize,
    /// The lines of the reference that no case reaches. They have no mutants.
    pub(crate) unreached_lines: Vec<usize>,
    /// Whether the time ran out, and how many mutants are left out of the score for that reason.
    pub(crate) is_cut_short: bool,
    pub(crate) unrated: usize,
    /// What each subtask is worth, and what the wrong and partial solutions would get.
    pub(crate) subtasks: Vec<u32>,
    pub(crate) points: Vec<Points>,
    /// The share of the mutants that it must catch.
    pub(crate) min_score: Option<f64>,
    pub(crate) written: Option<Written>,
    /// What a package still needs from its setter.
    pub(crate) to_do: Vec<&'static str>,
    /// Why the cases that were written may be illegal.
    pub(crate) doubts: Vec<Doubt>,
    /// The sentence by which other answers than the written ones may be right.
    pub(crate) needs_checker: Option<String>,
    /// A sentence for each kind of input that the reference could not answer.
    pub(crate) left_out: Vec<String>,
}

/// How many faults some cases catch.
#[derive(Clone, Debug)]
pub(crate) struct Rating {
    pub(crate) name: String,
    pub(crate) cases: usize,
    pub(crate) mutants_caught: usize,
    pub(crate) mutants_caught_twice: usize,
    pub(crate) wrong_solutions_caught: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct FaultResult {
    pub(crate) name: String,
    /// `None` for a wrong solution.
    pub(crate) change: Option<Change>,
    /// How many of the suite's cases are known to catch it.
    pub(crate) cases: u64,
    /// Whether any case is known to, in the suite or not.
    pub(crate) can_be_caught: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub(crate) folder: String,
    pub(crate) layout: Layout,
    /// With none, the folder was left alone.
    pub(crate) cases: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Points {
    pub(crate) solution: String,
    /// In each subtask.
    pub(crate) verdicts: Vec<Verdict>,
    pub(crate) points: u32,
    /// The most that it should get.
    pub(crate) due: Option<u32>,
}

impl Rating {
    pub(super) fn new(name: &str, matrix: &Matrix<'_>, indices: &[usize]) -> Self {
        let score = matrix.score(indices.iter().copied());
        let caught = |is_mutant: bool, times: u64| {
            let faults = matrix.faults.all.iter().enumerate().filter(|(at, _)| !matrix.unrated.contains(at));
            faults
                .filter(|&(at, fault)| fault.is_mutant() == is_mutant && score.cases_exposing(at) >= times)
                .count()
        };
        Self {
            name: name.to_owned(),
            cases: indices.len(),
            mutants_caught: caught(true, 1),
            mutants_caught_twice: caught(true, WITNESSES),
            wrong_solutions_caught: caught(false, 1),
        }
    }
}

impl SuiteReport {
    /// For the suite of the cases at these indices in the pool.
    pub(super) fn new(task: &Task, matrix: &Matrix<'_>, name: &str, indices: &[usize]) -> Self {
        let score = matrix.score(indices.iter().copied());
        let in_pool = matrix.score_of_pool();
        let is_rated = |(at, _): &(usize, &Fault)| !matrix.unrated.contains(at);
        let faults = matrix.faults.all.iter().enumerate().filter(is_rated).map(|(at, fault)| FaultResult {
            name: fault.name.clone(),
            change: fault.change.clone(),
            cases: score.cases_exposing(at),
            can_be_caught: in_pool.cases_exposing(at) > 0,
        });
        Self {
            seed: task.spec.seed.0,
            suite: Rating::new(name, matrix, indices),
            plain: None,
            faults: faults.collect(),
            edits: matrix.faults.edits,
            unviable: matrix.faults.unviable,
            unreached_lines: matrix.faults.unreached_lines.iter().copied().collect(),
            is_cut_short: matrix.deadline.has_cut(),
            unrated: matrix.unrated.len(),
            subtasks: Vec::new(),
            points: Vec::new(),
            min_score: None,
            written: None,
            to_do: Vec::new(),
            doubts: Vec::new(),
            needs_checker: task.stated.several_answers.clone(),
            left_out: Vec::new(),
        }
    }

    pub(super) fn add_points(&mut self, matrix: &Matrix<'_>, plan: &Plan) {
        self.subtasks = plan.parts.iter().filter_map(|part| part.points).collect();
        let solutions = matrix
            .faults
            .all
            .iter()
            .enumerate()
            .filter(|(_, fault)| !fault.is_mutant() && plan.has_subtasks());
        for (at, fault) in solutions {
            let verdict = |part: &Part| {
                matrix.failures(at, &plan.cases_of(part)).first().copied().unwrap_or(Verdict::Accepted)
            };
            let mut points = 0.0;
            for part in &plan.parts {
                let worst_share = matrix.shares(at, &plan.cases_of(part)).into_iter().fold(1.0, f64::min);
                points += worst_share * f64::from(part.points.unwrap_or(0));
            }
            self.points.push(Points {
                solution: fault.name.clone(),
                verdicts: plan.parts.iter().map(verdict).collect(),
                points: points.round() as u32,
                due: fault.due_points,
            });
        }
    }

    /// For the cases that are about to be written.
    pub(super) fn note_doubts(&mut self, task: &Task, cases: &[&Case]) -> Result<()> {
        self.doubts.extend(cases.iter().find_map(|case| task.doubt_about_input(case.provenance)));
        let unanswered = task.unanswered()?;
        for Dropped { count, case, why } in unanswered.crashed.iter().chain(&unanswered.over_limit) {
            let (inputs, size) = (counted(*count, "input"), task.size_of(&case.input, None));
            self.left_out.push(format!("Left out {inputs}, from {size} up, as {why}"));
        }
        if let (Some(_), Some(Reference::Given(reference))) = (&unanswered.over_limit, &task.reference) {
            self.left_out
                .push(format!("The reference was given {:?} for each input.", reference.limits.time));
        }
        Ok(())
    }

    /// It fails if a partial solution gets more points than it should. It is undecided if the cases that were written
    /// may be illegal, or if they would fail another right answer.
    pub fn outcome(&self) -> Outcome {
        let is_in_doubt = !self.doubts.is_empty() || self.needs_checker.is_some();
        let overpays =
            self.points.iter().any(|solution| solution.due.is_some_and(|due| solution.points > due));
        Outcome::passed_if(self.reaches_min_score() && !overpays).max(if is_in_doubt {
            Outcome::Undecided
        } else {
            Outcome::Passed
        })
    }

    pub(super) fn note_written(&mut self, folder: &Path, layout: Layout, cases: usize) {
        self.written = Some(Written { folder: folder.to_string_lossy().into_owned(), layout, cases });
    }

    /// How many cases the suite has.
    pub fn cases(&self) -> usize {
        self.suite.cases
    }

    /// How many mutants and wrong solutions it catches.
    pub fn caught(&self) -> usize {
        self.faults.len() - self.missed()
    }

    /// How many it misses. A mutant may be equivalent to the reference, and then no case can catch it.
    pub fn missed(&self) -> usize {
        self.faults.iter().filter(|fault| fault.cases == 0).count()
    }

    /// The share of the mutants that it catches, from 0 to 1, if there are any.
    pub fn mutation_score(&self) -> Option<f64> {
        let mutants = self.faults.iter().filter(|fault| fault.change.is_some()).count();
        (mutants > 0).then(|| self.suite.mutants_caught as f64 / mutants as f64)
    }

    /// Whether it reaches any score that was asked for. With no mutants to go by, it does not.
    pub(super) fn reaches_min_score(&self) -> bool {
        // 0.9 is not quite nine tenths.
        let reaches = |least: f64| self.mutation_score().is_some_and(|score| score + f64::EPSILON >= least);
        self.min_score.is_none_or(reaches)
    }

    /// Refuses a gate that has nothing to go by.
    pub(super) fn check_gate(&self) -> Result<()> {
        if self.min_score.is_some() && self.mutation_score().is_none() {
            return Err(error!(Inconclusive, "--min-score needs mutants, and there are none"));
        }
        Ok(())
    }

    /// The table of faults.
    pub(crate) fn rows(&self) -> Vec<Row> {
        let row = |FaultResult { name, change, cases, .. }: &FaultResult| {
            let change = change.as_ref();
            Row::default()
                .text("fault", name)
                .value("cases", cases)
                .optional("line", change.map(|change| change.line))
                .text("before", change.map_or("", |change| &change.before))
                .text("after", change.map_or("", |change| &change.after))
                .value("format", TABLE_FORMAT)
        };
        self.faults.iter().map(row).collect()
    }
}
