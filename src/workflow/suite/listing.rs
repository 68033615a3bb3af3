//! Names the chosen cases, and picks the samples.

use super::plan::Plan;
use crate::base::error::Result;
use crate::mutation::matrix::Matrix;
use crate::problem::Task;
use crate::problem::writer::numbered;

/// Without a statement's, a package's sample is the first case with this much in it, as a tinier one would explain nothing.
const SAMPLE_BYTES: usize = 12;

/// A case as it is to be written.
pub(super) struct Listed {
    /// In the pool.
    pub(super) index: usize,
    pub(super) name: String,
    /// Its names in the further subtasks that it counts in.
    pub(super) other_names: Vec<String>,
    pub(super) is_sample: bool,
}

/// Each case once, in the order in which a judge meets them. The samples come first.
pub(super) fn listing(plan: &Plan, samples: &[usize], is_package: bool) -> Vec<Listed> {
    // A sample gives no points, so its subtasks must still have it. And a package needs a secret case.
    let has_only_samples = plan.indices().iter().all(|index| samples.contains(index));
    let keeps_samples = plan.has_subtasks() || is_package && has_only_samples;
    let mut listed = chosen_cases(plan, if keeps_samples { &[] } else { samples });
    let count = listed.len();
    for (position, &index) in samples.iter().enumerate() {
        let label = if samples.len() == 1 { "sample".to_owned() } else { format!("sample-{}", position + 1) };
        let mut sample =
            Listed { index, name: numbered(0, count, &label), other_names: Vec::new(), is_sample: true };
        if let Some(at) = listed.iter().position(|case| case.index == index) {
            let Listed { name, other_names, .. } = listed.remove(at);
            sample.other_names = [vec![name], other_names].concat();
        }
        listed.insert(position, sample);
    }
    listed
}

fn chosen_cases(plan: &Plan, left_out: &[usize]) -> Vec<Listed> {
    let count = plan.indices().len();
    let mut listed = Vec::new();
    for home in &plan.parts {
        for choice in home.choices.iter().filter(|choice| !left_out.contains(&choice.index)) {
            let name = numbered(listed.len() + 1, count, &choice.label);
            let others = plan
                .parts
                .iter()
                .filter(|part| part.folder != home.folder && part.allowed.contains(&choice.index));
            listed.push(Listed {
                index: choice.index,
                name: format!("{}{name}", home.folder),
                other_names: others.map(|part| format!("{}{name}", part.folder)).collect(),
                is_sample: false,
            });
        }
    }
    listed
}

/// The statement's. A package with none gets a small case; with subtasks, one beyond those that they share.
pub(super) fn samples(task: &Task, matrix: &Matrix<'_>, plan: &Plan, is_package: bool) -> Result<Vec<usize>> {
    let candidates = &matrix.pool.candidates;
    let mut samples = Vec::new();
    for sample in task.sample_inputs() {
        for (index, candidate) in candidates.iter().enumerate() {
            if candidate.bytes == sample.len()
                && task.load(&candidate.entry)?.input == sample
                && !samples.contains(&index)
            {
                samples.push(index);
            }
        }
    }
    if samples.is_empty() && is_package {
        let chosen = plan.indices();
        let spare =
            plan.parts[0].allowed.iter().filter(|index| plan.has_subtasks() && !chosen.contains(index));
        let telling = spare.chain(&chosen).find(|&&index| candidates[index].bytes >= SAMPLE_BYTES);
        samples.push(*telling.unwrap_or(&chosen[0]));
    }
    Ok(samples)
}
