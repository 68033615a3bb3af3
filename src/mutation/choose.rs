//! Picks a suite from the pool.

use super::WITNESSES;
use super::cover::{Contender, Cover, FaultSet, Pick, Score};
use super::faults::Faults;
use super::pool::{Candidate, CaseKind, Origin, Pool};
use crate::shape::Theme;

/// Real faults are not all mutants, so this many ordinary cases are taken whatever they expose.
const ORDINARY_CASES: usize = 4;

/// How many times as much a case is worth if its kind is diverse.
const DIVERSE_WORTH: f64 = 3.0;

/// A large case is expensive to run, so it is worth only what one of some twenty bytes is.
const LARGE_WORTH: f64 = 3.0;

/// Large extremes that all give one answer, such as "impossible", mostly take one short way through a program.
const LARGE_CASES_AN_ANSWER: usize = 3;

/// Two cases of a kind are this much more alike if their sizes are close, too.
const SAME_SIZE_LIKENESS: f64 = 5.0;

/// A case for the suite.
pub(crate) struct Choice {
    /// In the pool.
    pub(crate) index: usize,
    /// What it tests.
    pub(crate) label: String,
}

/// Up to `count` of the cases at these indices, smallest first.
pub(crate) fn suite(pool: &Pool, faults: &Faults, indices: &[usize], count: usize) -> Vec<Choice> {
    let cases: Vec<&Candidate> = indices.iter().map(|&index| &pool.candidates[index]).collect();
    let mut contenders: Vec<Contender> = (0..cases.len())
        .map(|at| Contender { topics: topics(&cases, at), ..contender(cases[at], cases[at].exposed.clone()) })
        .collect();
    // A large case shows slow solutions and overflows, whatever the mutants do.
    let largest = (0..cases.len()).filter(|&at| cases[at].is_large).max_by_key(|&at| cases[at].bytes);
    if let Some(largest) = largest {
        contenders[largest].is_required = true;
    }
    let picks = pick(&cases, &contenders, count, WITNESSES);
    choices(pool, faults, indices, &contenders, &picks)
}

/// The few cases that expose what the `stored` ones miss.
pub(crate) fn additions(pool: &Pool, faults: &Faults, stored: &Score) -> Vec<Choice> {
    let cases: Vec<&Candidate> = pool.candidates.iter().collect();
    let missed =
        |case: &Candidate| case.exposed.iter().filter(|&fault| stored.cases_exposing(fault) == 0).collect();
    let contenders: Vec<Contender> = cases.iter().map(|case| contender(case, missed(case))).collect();
    let to_catch = contenders.iter().map(|contender| &contender.exposed).collect::<Score>().faults_with(1);

    let mut needed = Vec::new();
    let mut caught = Score::default();
    for pick in pick(&cases, &contenders, to_catch, 1) {
        if caught.faults_with(1) < to_catch {
            caught.add(&contenders[pick.contender].exposed);
            needed.push(pick);
        }
    }
    choices(pool, faults, &Vec::from_iter(0..cases.len()), &contenders, &needed)
}

/// Each example, each slowest case and the largest of each extreme is a topic. The ordinary cases share a few.
fn topics(cases: &[&Candidate], at: usize) -> Vec<usize> {
    let case = cases[at];
    let is_a_larger_one = |other: &&Candidate| {
        let has_more_bytes = other.origin == case.origin && other.is_large && other.bytes > case.bytes;
        matches!(other.origin, Origin::Extreme(_))
            && other.kind == case.kind
            && (other.origin > case.origin || has_more_bytes)
    };
    // The extremes with most structure are made last, so those are the ones that stay.
    let has_its_answer =
        |other: &&&Candidate| other.is_large && other.origin == case.origin && other.answer == case.answer;
    let is_a_repeat = case.is_large
        && case.kind != CaseKind::Shaped(Theme::GreatestValues)
        && cases[at + 1..].iter().filter(has_its_answer).count() >= LARGE_CASES_AN_ANSWER;
    let own_topic = vec![ORDINARY_CASES + at];
    match case.origin {
        Origin::Plain => (0..ORDINARY_CASES).collect(),
        Origin::Example | Origin::Slowest => own_topic,
        Origin::Extreme(_)
            if case.kind != CaseKind::Shaped(Theme::Mixed)
                && !is_a_repeat
                && !cases.iter().any(is_a_larger_one) =>
        {
            own_topic
        }
        Origin::Extreme(_) | Origin::Stored | Origin::Further => Vec::new(),
    }
}

/// An input with some room in it is worth more than a tiny one.
fn contender(case: &Candidate, exposed: FaultSet) -> Contender {
    let by_size = if case.is_large { LARGE_WORTH } else { (2.0 + case.bytes as f64).ln() };
    let by_kind = if case.kind.is_diverse() { DIVERSE_WORTH } else { 1.0 };
    Contender { exposed, worth: by_kind * by_size, ..Contender::default() }
}

fn pick(cases: &[&Candidate], contenders: &[Contender], count: usize, witnesses: u64) -> Vec<Pick> {
    let likeness = |contender: usize, pick: usize| {
        let (case, picked) = (cases[contender], cases[pick]);
        let is_close_in_size = picked.bytes.abs_diff(case.bytes) < case.bytes / 4 + 2;
        match (case.kind == picked.kind, is_close_in_size) {
            (false, _) => 0.0,
            (true, false) => 1.0,
            (true, true) => SAME_SIZE_LIKENESS,
        }
    };
    Cover { contenders, witnesses, bonuses: &[], likeness: &likeness }.pick(count)
}

/// Names each pick by what it was picked for. `indices` gives each contender's index in the pool.
fn choices(
    pool: &Pool,
    faults: &Faults,
    indices: &[usize],
    contenders: &[Contender],
    picks: &[Pick],
) -> Vec<Choice> {
    let mut choices = Vec::new();
    let mut caught = Score::default();
    for pick in picks {
        let (index, exposed) = (indices[pick.contender], &contenders[pick.contender].exposed);
        let Candidate { entry, is_large, .. } = &pool.candidates[index];
        let is_new = |&fault: &usize| caught.cases_exposing(fault) == 0;
        let label = match exposed.iter().filter(is_new).find_map(|fault| faults.all[fault].change.as_ref()) {
            Some(change) if pick.topic.is_none() => format!("{}-for-line-{}", entry.name, change.line),
            _ if *is_large => format!("{}-large", entry.name),
            _ => entry.name.clone(),
        };
        caught.add(exposed);
        choices.push(Choice { index, label });
    }
    choices.sort_by_key(|choice| (pool.candidates[choice.index].bytes, choice.index));
    choices
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;
    use crate::base::clock::Timer;
    use crate::base::events::Notices;
    use crate::mutation::deadline::Deadline;
    use crate::mutation::matrix::Matrix;
    use crate::problem::{Case, Entry, Spec, Task};
    use crate::program::Runnable;

    static NO_DEADLINE: LazyLock<Deadline> = LazyLock::new(|| Deadline::of(Timer::start(None)));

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
        let chosen = |count| indices(suite(&matrix.pool, &matrix.faults, &Vec::from_iter(0..10), count));
        assert_eq!([chosen(1), chosen(2), chosen(3)], [vec![3], vec![3, 7], vec![1, 3, 7]]);
        assert_eq!(matrix.score(chosen(3)).faults_with(1), 4);
    }

    #[test]
    fn few_large_extremes_with_one_answer_are_topics() {
        let topics_among = |answers: [u8; 5]| {
            let mut pool = Pool::default();
            let kinds = [
                CaseKind::Generated,
                CaseKind::Example,
                CaseKind::Sought,
                CaseKind::Slowest,
                CaseKind::Stored,
            ];
            for ((input, kind), answer) in (0..).zip(kinds).zip(answers) {
                pool.add_case(kind, Case::new(vec![input], vec![answer]), Origin::Extreme(u64::MAX));
            }
            let cases: Vec<&Candidate> = pool.candidates.iter().collect();
            (0..cases.len()).filter(|&at| !topics(&cases, at).is_empty()).count()
        };
        assert_eq!([topics_among(*b"12345"), topics_among(*b"00000")], [5, LARGE_CASES_AN_ANSWER]);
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
