//! A suite's parts: its subtasks, or else one for the whole problem.

use crate::base::error::{Result, error};
use crate::mutation::choose::{self, Choice};
use crate::mutation::matrix::Matrix;
use crate::problem::Task;
use crate::problem::writer::subtask_folder;
use crate::shape::{Shape, Subtask};

pub(super) struct Plan {
    pub(super) parts: Vec<Part>,
}

pub(super) struct Part {
    /// Set for a subtask.
    pub(super) points: Option<u32>,
    /// With a slash at its end, unless it is empty.
    pub(super) folder: String,
    /// From which its cases are made.
    pub(super) shape: Option<Shape>,
    /// Whether an input must fit that shape to belong here.
    is_narrowed: bool,
    /// The indices of its candidates, among the first `sorted` of the pool.
    pub(super) allowed: Vec<usize>,
    sorted: usize,
    /// The cases that are stored in it.
    pub(super) choices: Vec<Choice>,
}

impl Part {
    pub(super) fn whole(shape: Option<Shape>) -> Self {
        let (allowed, choices) = (Vec::new(), Vec::new());
        Self { points: None, folder: String::new(), shape, is_narrowed: false, allowed, sorted: 0, choices }
    }

    fn indices(&self) -> Vec<usize> {
        self.choices.iter().map(|choice| choice.index).collect()
    }
}

impl Plan {
    pub(super) fn new(shape: Option<&Shape>) -> Self {
        let subtasks = shape.map(Shape::subtasks).unwrap_or_default();
        let count = subtasks.len();
        let part = |(index, Subtask { points, shape, has_rules })| Part {
            points: Some(points),
            folder: subtask_folder(index, count) + "/",
            is_narrowed: has_rules,
            ..Part::whole(Some(shape))
        };
        let mut parts: Vec<Part> = subtasks.into_iter().enumerate().map(part).collect();
        if parts.is_empty() {
            parts.push(Part::whole(shape.cloned()));
        }
        Self { parts }
    }

    pub(super) fn has_subtasks(&self) -> bool {
        self.parts[0].points.is_some()
    }

    /// Gives each part those of the pool's new cases that are legal for it.
    pub(super) fn take_in(&mut self, task: &Task, matrix: &Matrix<'_>) -> Result<()> {
        for part in &mut self.parts {
            for (index, candidate) in matrix.pool.candidates.iter().enumerate().skip(part.sorted) {
                let is_legal = match part.shape.as_ref().filter(|_| part.is_narrowed) {
                    Some(shape) => {
                        shape.check(&String::from_utf8_lossy(&task.load(&candidate.entry)?.input)).is_ok()
                    }
                    None => true,
                };
                part.allowed.extend(is_legal.then_some(index));
            }
            part.sorted = matrix.pool.candidates.len();
            if part.allowed.is_empty() {
                return Err(error!(
                    Input,
                    "no valid input keeps the rules of {}",
                    part.folder.trim_end_matches('/')
                ));
            }
        }
        Ok(())
    }

    /// The points of the parts in which no case of the pool catches a fault.
    fn points(&self, matrix: &Matrix<'_>, fault: usize) -> u32 {
        let passed = self.parts.iter().filter(|part| matrix.failures(fault, &part.allowed).is_empty());
        passed.filter_map(|part| part.points).sum()
    }

    /// Whether the pool still lets a fault off too lightly: with no failure, or with more points than are its due.
    pub(super) fn lets_off(&self, matrix: &Matrix<'_>, fault: usize) -> bool {
        match matrix.faults.all[fault].due_points {
            Some(due) => self.points(matrix, fault) > due,
            None => self.parts.iter().all(|part| matrix.failures(fault, &part.allowed).is_empty()),
        }
    }

    /// Shares `count` cases among the parts, each of which then has one at least.
    pub(super) fn choose(&mut self, matrix: &Matrix<'_>, count: usize) {
        let mut earlier = Vec::new();
        let parts = self.parts.len();
        for (done, part) in self.parts.iter_mut().enumerate() {
            let share = (count.saturating_sub(earlier.len()) / (parts - done)).max(1);
            let new: Vec<usize> =
                part.allowed.iter().copied().filter(|index| !earlier.contains(index)).collect();
            part.choices = choose::suite(&matrix.pool, &matrix.faults, &new, share);
            earlier.extend(part.indices());
        }
    }

    /// Subtasks nest: a chosen case counts in every one whose rules it keeps, wherever it is stored.
    pub(super) fn cases_of(&self, part: &Part) -> Vec<usize> {
        self.indices().into_iter().filter(|index| part.allowed.contains(index)).collect()
    }

    /// Each chosen case once.
    pub(super) fn indices(&self) -> Vec<usize> {
        self.parts.iter().flat_map(Part::indices).collect()
    }
}
