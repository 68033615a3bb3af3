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

    /// How much another case for a fault would add: 1 at first, and ever less.
    pub(crate) fn need(&self, fault: usize) -> f64 {
        1.0 / (1 + self.cases_exposing(fault)).pow(2) as f64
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

/// A case that could go into a suite.
#[derive(Clone, Default)]
pub(crate) struct Contender {
    pub(crate) exposed: FaultSet,
    /// What it could stand for in the suite, the narrowest first. Each topic gets a case of its own.
    pub(crate) topics: Vec<usize>,
    /// Whether every suite of more than one case must have it.
    pub(crate) is_required: bool,
    /// Decides between cases that are otherwise equal.
    pub(crate) worth: f64,
    /// Faults that need not be exposed, and that add to its worth while few picks expose them.
    pub(crate) bonus_faults: FaultSet,
}

/// A greedy set cover, with tie-breaks.
pub(crate) struct Cover<'a> {
    pub(crate) contenders: &'a [Contender],
    /// How many cases should expose each fault.
    pub(crate) witnesses: u64,
    /// What each bonus fault is worth to the first case that exposes it.
    pub(crate) bonuses: &'a [f64],
    /// How alike a contender and a pick are. A contender's worth is divided by one more than the sum over the picks,
    /// and infinity rules it out.
    pub(crate) likeness: &'a dyn Fn(usize, usize) -> f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Pick {
    pub(crate) contender: usize,
    /// The one that it was the first to cover.
    pub(crate) topic: Option<usize>,
}

/// What picking a contender would bring. Earlier fields count before later ones.
#[derive(PartialEq, PartialOrd)]
struct Gain {
    is_required: bool,
    new_faults: usize,
    has_new_topic: bool,
    faults_short_of_witnesses: usize,
    worth: f64,
}

/// What the picks so far cover.
#[derive(Default)]
struct Covered {
    faults: Score,
    bonus_faults: Score,
    topics: Vec<usize>,
}

impl Covered {
    fn new_topic(&self, contender: &Contender) -> Option<usize> {
        contender.topics.iter().copied().find(|topic| !self.topics.contains(topic))
    }
}

impl Cover<'_> {
    /// Up to `count`, the most useful first.
    pub(crate) fn pick(&self, count: usize) -> Vec<Pick> {
        let mut picks = Vec::new();
        let mut covered = Covered::default();
        // Each with its likeness to the picks.
        let mut left: Vec<(usize, f64)> = (0..self.contenders.len()).map(|index| (index, 0.0)).collect();
        while picks.len() < count {
            let gains =
                left.iter().map(|&(index, likeness)| (self.gain(index, likeness, &covered, count), index));
            let Some((_, best)) = gains.reduce(|best, next| if next.0 >= best.0 { next } else { best })
            else {
                break;
            };

            let contender = &self.contenders[best];
            let topic = covered.new_topic(contender);
            covered.topics.extend(topic);
            covered.faults.add(&contender.exposed);
            covered.bonus_faults.add(&contender.bonus_faults);
            picks.push(Pick { contender: best, topic });

            for (index, likeness) in &mut left {
                *likeness += (self.likeness)(*index, best);
            }
            left.retain(|&(index, likeness)| index != best && likeness.is_finite());
        }
        picks
    }

    fn gain(&self, index: usize, likeness: f64, covered: &Covered, count: usize) -> Gain {
        let contender = &self.contenders[index];
        let bonus = |fault| self.bonuses[fault] * covered.bonus_faults.need(fault);
        Gain {
            is_required: contender.is_required && count > 1,
            new_faults: covered.faults.lacking(&contender.exposed, 1),
            has_new_topic: covered.new_topic(contender).is_some(),
            faults_short_of_witnesses: covered.faults.lacking(&contender.exposed, self.witnesses),
            worth: (contender.worth + contender.bonus_faults.iter().map(bonus).sum::<f64>())
                / (1.0 + likeness),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picked(contenders: &[Contender], likeness: &dyn Fn(usize, usize) -> f64) -> Vec<usize> {
        let picks = Cover { contenders, witnesses: 2, bonuses: &[1.0], likeness }.pick(9);
        picks.iter().map(|pick| pick.contender).collect()
    }

    #[test]
    fn faults_come_before_topics_and_those_before_second_witnesses_however_many_there_are() {
        let mut contenders = [0..0, 0..900, 900..1000, 0..10, 0..0usize]
            .map(|faults| Contender { exposed: faults.collect(), ..Contender::default() });
        contenders[0].topics = vec![7];
        contenders[4].worth = 100.0;
        assert_eq!(picked(&contenders, &|_, _| 0.0), [1, 2, 0, 3, 4]);
    }

    #[test]
    fn likeness_to_a_pick_lowers_worth_and_may_rule_a_case_out() {
        let contenders = [4.0, 3.0, 2.0, 1.0].map(|worth| Contender { worth, ..Contender::default() });
        let likeness = |contender, pick| match (contender, pick) {
            (1, 0) => 1.0,
            (3, 0) => f64::INFINITY,
            _ => 0.0,
        };
        assert_eq!(picked(&contenders, &likeness), [0, 2, 1]);
    }
}
