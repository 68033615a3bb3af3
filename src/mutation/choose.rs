//! Picks a suite from the pool.

use super::WITNESSES;
use super::cover::{Candidates, FaultSet, Pick, Score, cover};
use super::faults::Faults;
use super::pool::{Candidate, Origin, Pool};

/// Real faults are not all mutants, so this many ordinary cases are taken whatever they expose.
const ORDINARY_CASES: usize = 4;

/// A case for the suite.
pub(crate) struct Choice {
    /// In the pool.
    pub(crate) index: usize,
    /// What it tests.
    pub(crate) label: String,
}

/// Up to `count` of the `allowed` cases, smallest first. Each subtask must be strong by itself, so one of
/// the `earlier` subtasks' cases is taken again if no other catches what it does.
pub(crate) fn suite(
    pool: &Pool,
    faults: &Faults,
    allowed: &[usize],
    earlier: &[usize],
    count: usize,
) -> Vec<Choice> {
    let (repeats, mut indices): (Vec<usize>, Vec<usize>) =
        allowed.iter().partition(|index| earlier.contains(index));
    let by_new_cases: FaultSet =
        indices.iter().flat_map(|&index| pool.candidates[index].exposed.iter()).collect();
    let has_no_others = indices.is_empty();
    let is_needed = |&index: &usize| {
        has_no_others || pool.candidates[index].exposed.iter().any(|fault| !by_new_cases.contains(fault))
    };
    indices.extend(repeats.into_iter().filter(is_needed));

    let exposed = indices.iter().map(|&index| pool.candidates[index].exposed.clone()).collect();
    let topics = topics(&indices.iter().map(|&index| &pool.candidates[index]).collect::<Vec<_>>());
    let mut selection = Selection { pool, faults, indices, exposed, topics, picks: Vec::new() };
    cover(&mut selection, count, WITNESSES);
    selection.sorted()
}

/// The few cases that expose what the `stored` ones miss.
pub(crate) fn additions(pool: &Pool, faults: &Faults, stored: &Score) -> Vec<Choice> {
    let missed = |candidate: &Candidate| {
        candidate.exposed.iter().filter(|&fault| stored.cases_exposing(fault) == 0).collect()
    };
    let exposed: Vec<FaultSet> = pool.candidates.iter().map(missed).collect();
    let to_catch = exposed.iter().collect::<Score>().faults_with(1);
    let mut selection = Selection {
        pool,
        faults,
        indices: (0..pool.candidates.len()).collect(),
        exposed,
        topics: vec![Vec::new(); pool.candidates.len()],
        picks: Vec::new(),
    };
    cover(&mut selection, to_catch, 1);
    let mut score = Score::default();
    let is_needed = |choice: &Choice| {
        let was_whole = score.faults_with(1) == to_catch;
        score.add(&selection.exposed[choice.index]);
        !was_whole
    };
    selection.picks.retain(is_needed);
    selection.sorted()
}

/// The largest of each extreme is a topic, and so is each example and each slowest case. The ordinary ones share a few.
fn topics(candidates: &[&Candidate]) -> Vec<Vec<usize>> {
    let topics_of = |(at, candidate): (usize, &&Candidate)| {
        let is_larger = |other: &&Candidate| {
            matches!(other.origin, Origin::Extreme(_))
                && other.entry.name == candidate.entry.name
                && (other.origin > candidate.origin
                    || other.is_large && (other.origin, other.bytes) > (candidate.origin, candidate.bytes))
        };
        match candidate.origin {
            Origin::Plain => (0..ORDINARY_CASES).collect(),
            Origin::Extreme(_) if candidate.entry.name == "mixed" || candidates.iter().any(is_larger) => {
                Vec::new()
            }
            Origin::Example | Origin::Extreme(_) | Origin::Slowest => vec![ORDINARY_CASES + at],
            Origin::Stored | Origin::Further => Vec::new(),
        }
    };
    candidates.iter().enumerate().map(topics_of).collect()
}

/// Its candidates are numbered as `indices` lists them, and so are its picks until they are sorted.
struct Selection<'a> {
    pool: &'a Pool,
    faults: &'a Faults,
    indices: Vec<usize>,
    exposed: Vec<FaultSet>,
    topics: Vec<Vec<usize>>,
    picks: Vec<Choice>,
}

impl Selection<'_> {
    fn candidate(&self, number: usize) -> &Candidate {
        &self.pool.candidates[self.indices[number]]
    }

    fn sorted(mut self) -> Vec<Choice> {
        self.picks.iter_mut().for_each(|pick| pick.index = self.indices[pick.index]);
        self.picks.sort_by_key(|pick| (self.pool.candidates[pick.index].bytes, pick.index));
        self.picks
    }
}

impl Candidates for Selection<'_> {
    fn len(&self) -> usize {
        self.exposed.len()
    }

    fn exposed(&self, candidate: usize) -> &FaultSet {
        &self.exposed[candidate]
    }

    fn topics(&self, candidate: usize) -> &[usize] {
        &self.topics[candidate]
    }

    /// A large case shows slow solutions and overflows, whatever the mutants do. Additions to a suite have no topics.
    fn required(&self) -> Option<usize> {
        let large = (0..self.len()).filter(|&number| self.candidate(number).is_large);
        let greatest = large.max_by_key(|&number| self.candidate(number).bytes);
        greatest.filter(|_| self.topics.iter().any(|topics| !topics.is_empty()))
    }

    /// Another kind or size than those picked; and an input with some room in it, but not one that is expensive to run.
    fn worth(&self, candidate: usize) -> f64 {
        let Candidate { entry, bytes, is_large, .. } = self.candidate(candidate);
        let picked = || {
            self.picks
                .iter()
                .map(|pick| self.candidate(pick.index))
                .filter(|pick| pick.entry.name == entry.name)
        };
        // A pick of about the same size counts five times.
        let alike = picked().count()
            + 4 * picked().filter(|pick| pick.bytes.abs_diff(*bytes) < bytes / 4 + 2).count();
        // These kinds differ from one draw to the next, so several of each are worth having.
        let variety =
            if ["generated", "random", "mixed", "varied"].contains(&&*entry.name) { 3.0 } else { 1.0 };
        variety * if *is_large { 3.0 } else { (2.0 + *bytes as f64).ln() } / (1 + alike) as f64
    }

    fn note_pick(&mut self, Pick { candidate, topic }: Pick) {
        let Candidate { entry, is_large, .. } = self.candidate(candidate);
        let is_new = |fault: &usize| self.picks.iter().all(|pick| !self.exposed[pick.index].contains(*fault));
        let change = self.exposed[candidate]
            .iter()
            .filter(is_new)
            .find_map(|fault| self.faults.all[fault].change.as_ref());
        let label = match change {
            Some(change) if topic.is_none() => format!("{}-for-line-{}", entry.name, change.line),
            _ if *is_large => format!("{}-large", entry.name),
            _ => entry.name.clone(),
        };
        self.picks.push(Choice { index: candidate, label });
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;
    use crate::base::events::Notices;
    use crate::mutation::deadline::Deadline;
    use crate::mutation::matrix::Matrix;
    use crate::problem::{Case, Entry, Spec, Task};
    use crate::program::Runnable;

    static NO_DEADLINE: LazyLock<Deadline> = LazyLock::new(|| Deadline::after(None));

    /// The problem is to print the input, which is one of 0 to 9. Each fault is wrong on some of those.
    fn searched<'a>(task: &'a Task, wrong_on: &[&'static str]) -> Matrix<'a> {
        let mut faults = Faults::default();
        for &inputs in wrong_on {
            let solver = move |input: &str| if inputs.contains(input) { "wrong" } else { input }.to_owned();
            faults.add_wrong(task.builder.solution(&Runnable::from(solver)).unwrap().unwrap(), None);
        }
        let mut pool = Pool::default();
        for digit in b'0'..=b'9' {
            pool.add_stored(Entry::loaded("digit", Case::new(vec![digit], vec![digit])), task).unwrap();
        }
        let mut matrix = Matrix::new(task, faults, pool, &NO_DEADLINE);
        matrix.rate(&[Vec::from_iter(0..10)], &|_| ()).unwrap();
        matrix
    }

    fn indices(choices: Vec<Choice>) -> Vec<usize> {
        choices.into_iter().map(|choice| choice.index).collect()
    }

    #[test]
    fn the_cases_that_catch_most_come_first_and_then_second_witnesses() {
        let task = Task::new(&Spec::default(), &Notices::default()).unwrap();
        let matrix = searched(&task, &["13", "13", "3", "7", ""]);
        let chosen = |count| indices(suite(&matrix.pool, &matrix.faults, &Vec::from_iter(0..10), &[], count));
        assert_eq!([chosen(1), chosen(2), chosen(3)], [vec![3], vec![3, 7], vec![1, 3, 7]]);
        assert_eq!(matrix.score(chosen(3)).faults_with(1), 4);
    }

    #[test]
    fn only_what_the_stored_cases_miss_is_added() {
        let task = Task::new(&Spec::default(), &Notices::default()).unwrap();
        let matrix = searched(&task, &["01", "45", "56", "9"]);
        let added = |stored: &[usize]| {
            indices(additions(&matrix.pool, &matrix.faults, &matrix.score(stored.to_vec())))
        };
        assert_eq!(added(&[0]), [5, 9]);
        assert_eq!(added(&[1, 5, 9]), [0usize; 0]);
    }
}
