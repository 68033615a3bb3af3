//! Which cases expose which faults, and the choice of a few cases that expose them all. Faults are known by number.

use fixedbitset::FixedBitSet;

/// The faults that one case exposes: a row of the kill matrix.
#[derive(Clone, Debug, Default)]
pub(crate) struct FaultSet(FixedBitSet);

impl FaultSet {
    pub(crate) fn insert(&mut self, fault: usize) {
        self.0.grow_and_insert(fault);
    }

    pub(crate) fn contains(&self, fault: impl Into<usize>) -> bool {
        self.0.contains(fault.into())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_clear()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.ones()
    }
}

impl<F: Into<usize>> FromIterator<F> for FaultSet {
    fn from_iter<I: IntoIterator<Item = F>>(faults: I) -> Self {
        Self(faults.into_iter().map(F::into).collect())
    }
}

/// How many of some cases expose each fault.
#[derive(Clone, Debug, Default)]
pub(crate) struct Score {
    pub(crate) cases: u64,
    exposing: Vec<u64>,
}

impl Score {
    pub(crate) fn add(&mut self, exposed: &FaultSet) {
        self.cases += 1;
        self.exposing.resize(self.exposing.len().max(exposed.0.len()), 0);
        exposed.iter().for_each(|fault| self.exposing[fault] += 1);
    }

    pub(crate) fn cases_exposing(&self, fault: impl Into<usize>) -> u64 {
        self.exposing.get(fault.into()).copied().unwrap_or(0)
    }

    /// How many faults are exposed by at least this many cases, which must not be 0.
    pub(crate) fn faults_with(&self, cases: u64) -> usize {
        self.exposing.iter().filter(|&&exposing| exposing >= cases).count()
    }

    /// How many of the faults still have fewer than this many cases.
    fn lacking(&self, exposed: &FaultSet, cases: u64) -> usize {
        exposed.iter().filter(|&fault| self.cases_exposing(fault) < cases).count()
    }
}

impl<'a> FromIterator<&'a FaultSet> for Score {
    fn from_iter<I: IntoIterator<Item = &'a FaultSet>>(cases: I) -> Self {
        let mut score = Self::default();
        cases.into_iter().for_each(|exposed| score.add(exposed));
        score
    }
}

/// Numbered candidates for a suite, and what is wanted of it besides exposing faults.
pub(crate) trait Candidates {
    fn len(&self) -> usize;

    fn exposed(&self, candidate: usize) -> &FaultSet;

    /// What it could stand for in the suite, the narrowest first. Each topic gets a case of its own.
    fn topics(&self, candidate: usize) -> &[usize];

    /// Decides between candidates that are otherwise equal. It must be above 0.
    fn worth(&self, candidate: usize) -> f64;

    fn note_pick(&mut self, pick: Pick);

    /// One that every choice of more than one must have.
    fn required(&self) -> Option<usize> {
        None
    }

    /// Whether a candidate is too like a pick to be worth picking.
    fn repeats(&self, _candidate: usize, _pick: usize) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Pick {
    pub(crate) candidate: usize,
    pub(crate) topic: Option<usize>,
}

/// Picks up to `count` candidates greedily: any required one, then to expose each fault, then to cover each topic, then to expose each
/// fault `witnesses` times, and last by their worth.
pub(crate) fn cover(candidates: &mut impl Candidates, count: usize, witnesses: u64) {
    let (mut left, mut score, mut covered): (Vec<usize>, _, _) =
        ((0..candidates.len()).collect(), Score::default(), Vec::new());
    let required = candidates.required().filter(|_| count > 1);
    for _ in 0..count {
        let open_topic =
            |candidate| candidates.topics(candidate).iter().copied().find(|topic| !covered.contains(topic));
        let gain = |&candidate: &usize| {
            let lacking = |cases| score.lacking(candidates.exposed(candidate), cases);
            // Positive floats order as their bits do.
            (
                required == Some(candidate),
                lacking(1),
                open_topic(candidate).is_some(),
                lacking(witnesses),
                candidates.worth(candidate).to_bits(),
            )
        };
        let Some(candidate) = left.iter().copied().max_by_key(gain) else { return };
        let topic = open_topic(candidate);
        covered.extend(topic);
        score.add(candidates.exposed(candidate));
        left.retain(|&other| other != candidate && !candidates.repeats(other, candidate));
        candidates.note_pick(Pick { candidate, topic });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Sets(Vec<FaultSet>, Vec<usize>);

    impl Candidates for Sets {
        fn len(&self) -> usize {
            self.0.len()
        }

        fn exposed(&self, candidate: usize) -> &FaultSet {
            &self.0[candidate]
        }

        fn topics(&self, candidate: usize) -> &[usize] {
            if candidate == 0 { &[7] } else { &[] }
        }

        fn worth(&self, candidate: usize) -> f64 {
            1.0 + candidate as f64
        }

        fn note_pick(&mut self, pick: Pick) {
            self.1.push(pick.candidate);
        }
    }

    #[test]
    fn faults_come_before_topics_and_those_before_second_witnesses_however_many_there_are() {
        let sets = [0..0, 0..900, 900..1000, 0..10, 0..0usize];
        let mut candidates = Sets(sets.into_iter().map(FaultSet::from_iter).collect(), Vec::new());
        cover(&mut candidates, 9, 2);
        assert_eq!(candidates.1, [1, 2, 0, 3, 4]);
    }
}
