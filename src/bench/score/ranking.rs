//! What a scoreboard comes to.

use super::board::{Card, Goal, Mark, Scoreboard};
use super::compare::{Comparison, Miss, gap};
use crate::base::stats::{mean, mean_interval};
use crate::bench::verdict::BenchVerdict;
use crate::problem::Verdict;

/// So many of a contestant's worst cases are named.
const LOSSES_NAMED: usize = 3;

/// The results of one group.
#[derive(Clone, Debug)]
pub(crate) struct Ranking {
    pub(crate) group: String,
    pub(crate) goal: Goal,
    pub(crate) cases: usize,
    /// The baseline's first.
    pub(crate) standings: Vec<ScoreStanding>,
    /// There is none if everyone has failed.
    pub(crate) winner: Option<Winner>,
}

/// One contestant's results, on the cases that it ran.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScoreStanding {
    pub(crate) solver: String,
    pub(crate) cases: usize,
    pub(crate) is_dropped: bool,
    /// How many cases it failed in each way.
    pub(crate) failures: Vec<(Verdict, usize)>,
    /// The means over the cases that it scored. One that was dropped has none, as they would be over other cases.
    pub(crate) score: Option<f64>,
    pub(crate) ns_per_case: Option<f64>,
    /// The mean of its scores relative to the best on each case, with 0 for a failure.
    pub(crate) of_best: Option<f64>,
    pub(crate) against_baseline: Comparison,
    pub(crate) verdict: BenchVerdict,
    /// Where it is farthest behind the best, the worst first.
    pub(crate) worst_cases: Vec<Loss>,
}

#[derive(Clone, Debug)]
pub(crate) struct Loss {
    pub(crate) case: String,
    pub(crate) mark: Mark,
    /// The score that it lost to.
    pub(crate) other: Option<f64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Winner {
    pub(crate) solver: String,
    /// Those that are not shown to be worse, the nearest first.
    pub(crate) rivals: Vec<String>,
}

impl Ranking {
    /// Its verdicts hold together with those of all the run's `groups`.
    pub(crate) fn new(group: &str, board: &Scoreboard, groups: usize) -> Self {
        let miss = Miss::among(board.cards.len(), groups);
        Self {
            group: group.to_owned(),
            goal: board.goal,
            cases: board.cases.len(),
            standings: (0..board.cards.len()).map(|contestant| board.standing(contestant, miss)).collect(),
            winner: board.winner(miss),
        }
    }
}

impl ScoreStanding {
    pub(crate) fn scored(&self) -> usize {
        self.cases - self.failures.iter().map(|(_, count)| count).sum::<usize>()
    }
}

/// The cases on which a contestant is farthest behind. Each comes with its name, its mark and the score to beat.
pub(super) fn worst_cases<'a>(
    goal: Goal,
    cases: impl Iterator<Item = (&'a str, Mark, Option<f64>)>,
) -> Vec<Loss> {
    // A failure is a loss even where everyone failed.
    let lead = |&(_, mark, other): &(&str, Mark, Option<f64>)| match (mark, other) {
        (Mark::Scored(_), None) => 0.0,
        _ => gap(goal, mark, Mark::Scored(other.unwrap_or_default())),
    };
    let mut lost: Vec<_> = cases.filter(|case| lead(case) < 0.0).collect();
    lost.sort_by(|a, b| lead(a).total_cmp(&lead(b)));
    lost.truncate(LOSSES_NAMED);
    lost.into_iter().map(|(case, mark, other)| Loss { case: case.to_owned(), mark, other }).collect()
}

impl Scoreboard {
    fn standing(&self, contestant: usize, miss: Miss) -> ScoreStanding {
        let card = &self.cards[contestant];
        let is_dropped = self.is_dropped(contestant);
        let mean_of =
            |values: Vec<f64>| (!values.is_empty() && !is_dropped).then(|| mean(values.into_iter()));
        let count = |verdict| (verdict, card.marks().filter(|&mark| mark == Mark::Failed(verdict)).count());
        let scored_runs = card.runs.iter().filter(|run| run.mark.score().is_some());
        let against_baseline = self.compare(contestant, 0, miss);
        let cases =
            card.marks().enumerate().map(|(at, mark)| (&*self.cases[at].name, mark, self.best_score(at)));
        ScoreStanding {
            solver: card.name.clone(),
            cases: card.runs.len(),
            is_dropped,
            failures: Verdict::ALL.iter().copied().map(count).filter(|&(_, count)| count > 0).collect(),
            score: mean_of(card.marks().filter_map(Mark::score).collect()),
            ns_per_case: mean_of(scored_runs.map(|run| run.time.as_nanos() as f64).collect()),
            of_best: mean_of(self.relative_scores(contestant).collect()),
            verdict: match contestant {
                _ if card.has_failed() => BenchVerdict::Wrong,
                0 => BenchVerdict::Baseline,
                _ => against_baseline.verdict(),
            },
            against_baseline,
            worst_cases: worst_cases(self.goal, cases),
        }
    }

    fn compare(&self, own: usize, other: usize, miss: Miss) -> Comparison {
        let is_cut_short = self.is_dropped(own) || self.is_dropped(other);
        self.compare_missing(own, other, if is_cut_short { miss.at_a_look } else { miss.at_the_end })
    }

    fn compare_missing(&self, own: usize, other: usize, chance: f64) -> Comparison {
        let pairs: Vec<_> = self.cards[own].marks().zip(self.cards[other].marks()).collect();
        Comparison::new(self.goal, &pairs, chance)
    }

    /// The best of those still running. One that has never failed beats any that has.
    pub(super) fn leader(&self) -> usize {
        let beats = |own: &Card, other: &Card| match (own.has_failed(), other.has_failed()) {
            (false, true) => true,
            (true, false) => false,
            _ => self.gaps(own, other).iter().sum::<f64>() > 0.0,
        };
        let running = (0..self.cards.len()).filter(|&contestant| !self.is_dropped(contestant));
        let better =
            |best: usize, next: usize| if beats(&self.cards[next], &self.cards[best]) { next } else { best };
        running.reduce(better).unwrap_or(0)
    }

    /// Whether a look has answered both questions about it: it is not the best, and its verdict against the first is clear.
    pub(super) fn is_settled(&self, own: usize, leader: usize, miss: Miss) -> bool {
        let has_verdict = self.cards[own].has_failed()
            || self.compare_missing(own, 0, miss.at_a_look).verdict() != BenchVerdict::Unclear;
        has_verdict && self.is_clearly_behind(own, leader, miss)
    }

    /// Each failure counts as the widest of gaps.
    fn is_clearly_behind(&self, own: usize, other: usize, miss: Miss) -> bool {
        let gaps = self.gaps(&self.cards[own], &self.cards[other]);
        mean_interval(&gaps, miss.at_a_look).is_some_and(|gap| gap.bounds.high < 0.0)
    }

    fn gaps(&self, own: &Card, other: &Card) -> Vec<f64> {
        own.marks().zip(other.marks()).map(|(own, other)| gap(self.goal, own, other)).collect()
    }

    fn winner(&self, miss: Miss) -> Option<Winner> {
        let best = self.leader();
        if self.cards[best].has_failed() {
            return None;
        }
        let sound = || (0..self.cards.len()).filter(|&contestant| !self.cards[contestant].has_failed());
        // The one that it was dropped for may not be the best, and may since have failed.
        let is_beaten =
            |own| self.is_dropped(own) && sound().any(|other| self.is_clearly_behind(own, other, miss));
        let others = sound().filter(|&other| other != best && !is_beaten(other));
        let mut rivals: Vec<_> = others.map(|other| (other, self.compare(best, other, miss))).collect();
        rivals.retain(|(_, comparison)| comparison.verdict() != BenchVerdict::Better);
        let lead = |comparison: &Comparison| comparison.lead.map_or(0.0, |lead| lead.value);
        rivals.sort_by(|(_, a), (_, b)| lead(a).total_cmp(&lead(b)));
        let name = |contestant: usize| self.cards[contestant].name.clone();
        Some(Winner {
            solver: name(best),
            rivals: rivals.into_iter().map(|(rival, _)| name(rival)).collect(),
        })
    }
}
