//! Picks a suite from the pool.

use super::WITNESSES;
use super::pool::{Candidate, Origin, Pool};
use super::suspects::Suspects;
use crate::mutation::cover::{FaultSet, Field, Pick, Score, cover};

/// Real faults are not all mutants, so this many ordinary cases are taken whatever they expose.
const ORDINARY_CASES: usize = 4;

/// A candidate's place in the pool, and what it tests.
pub(crate) type Choice = (usize, String);

/// Up to `count` cases, smallest first.
pub(crate) fn suite(pool: &Pool, suspects: &Suspects, count: usize) -> Vec<Choice> {
    let exposed = pool.candidates.iter().map(|candidate| candidate.exposed.clone()).collect();
    let mut selection =
        Selection { pool, suspects, exposed, topics: topics(&pool.candidates), picks: Vec::new() };
    cover(&mut selection, count, WITNESSES);
    selection.sorted()
}

/// The few cases that expose what the `stored` ones miss.
pub(crate) fn additions(pool: &Pool, suspects: &Suspects, stored: &Score) -> Vec<Choice> {
    let missed = |candidate: &Candidate| {
        candidate.exposed.iter().filter(|&fault| stored.cases_exposing(fault) == 0).collect()
    };
    let exposed: Vec<FaultSet> = pool.candidates.iter().map(missed).collect();
    let faults = exposed.iter().collect::<Score>().faults_with(1);
    let mut selection = Selection {
        pool,
        suspects,
        exposed,
        topics: vec![Vec::new(); pool.candidates.len()],
        picks: Vec::new(),
    };
    cover(&mut selection, faults, 1);
    let mut score = Score::default();
    let is_needed = |(at, _): &Choice| {
        let was_whole = score.faults_with(1) == faults;
        score.add(&selection.exposed[*at]);
        !was_whole
    };
    selection.picks.retain(is_needed);
    selection.sorted()
}

/// Each least input is a topic, and so is the largest of each extreme. The ordinary ones share a few.
fn topics(candidates: &[Candidate]) -> Vec<Vec<usize>> {
    let topics_of = |(at, candidate): (usize, &Candidate)| {
        let is_larger = |other: &Candidate| {
            other.entry.name == candidate.entry.name
                && other.origin > candidate.origin
                && other.origin != Origin::Further
        };
        match candidate.origin {
            Origin::Plain => (0..ORDINARY_CASES).collect(),
            Origin::Extreme(_) if candidate.entry.name != "mixed" && !candidates.iter().any(is_larger) => {
                vec![ORDINARY_CASES + at]
            }
            _ => Vec::new(),
        }
    };
    candidates.iter().enumerate().map(topics_of).collect()
}

struct Selection<'a> {
    pool: &'a Pool,
    suspects: &'a Suspects,
    exposed: Vec<FaultSet>,
    topics: Vec<Vec<usize>>,
    picks: Vec<Choice>,
}

impl Selection<'_> {
    fn sorted(mut self) -> Vec<Choice> {
        self.picks.sort_by_key(|&(at, _)| (self.pool.candidates[at].bytes, at));
        self.picks
    }
}

impl Field for Selection<'_> {
    fn len(&self) -> usize {
        self.exposed.len()
    }

    fn exposed(&self, candidate: usize) -> &FaultSet {
        &self.exposed[candidate]
    }

    fn topics(&self, candidate: usize) -> &[usize] {
        &self.topics[candidate]
    }

    /// Another kind or size than those picked; and an input with some room in it, but not one that is dear to run.
    fn worth(&self, candidate: usize) -> f64 {
        let Candidate { entry, bytes, is_large, .. } = &self.pool.candidates[candidate];
        let picked = || {
            self.picks
                .iter()
                .map(|&(at, _)| &self.pool.candidates[at])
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
        let Candidate { entry, is_large, .. } = &self.pool.candidates[candidate];
        let is_new = |fault: &usize| self.picks.iter().all(|&(at, _)| !self.exposed[at].contains(*fault));
        let change = self.exposed[candidate]
            .iter()
            .filter(is_new)
            .find_map(|fault| self.suspects.all[fault].change.as_ref());
        let label = match change {
            Some(change) if topic.is_none() => format!("{}-for-line-{}", entry.name, change.line),
            _ if *is_large => format!("{}-large", entry.name),
            _ => entry.name.clone(),
        };
        self.picks.push((candidate, label));
    }
}
