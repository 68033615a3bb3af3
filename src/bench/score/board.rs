//! What each contestant got on each case.

use std::fmt;
use std::time::Duration;

use crate::base::named::named_enum;
use crate::problem::Verdict;

named_enum! {
    /// Which way a score is better.
    #[derive(Default)]
    pub enum Goal as "goal" {
        /// Higher scores are better
        #[default]
        Maximize = "maximize",
        /// Lower scores are better
        Minimize = "minimize",
    }
}

/// What one run came to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
    Scored(f64),
    /// An illegal output, a crash or a limit.
    Failed(Verdict),
}

/// One contestant's run on one case.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Played {
    pub(crate) mark: Mark,
    pub(crate) time: Duration,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CaseId {
    pub(crate) name: String,
    /// Of its input. By this a saved run's case is found again.
    pub(crate) hash: String,
    pub(crate) bytes: u64,
}

/// One contestant's runs, in the order of the cases. They end early if it was dropped.
#[derive(Clone, Debug, Default)]
pub(crate) struct Card {
    pub(crate) name: String,
    pub(crate) runs: Vec<Played>,
}

/// One group of cases.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scoreboard {
    pub(crate) goal: Goal,
    pub(crate) cases: Vec<CaseId>,
    /// The baseline's first.
    pub(crate) cards: Vec<Card>,
}

impl Goal {
    /// The factor that makes the better score the higher.
    pub(super) fn sign(self) -> f64 {
        if self == Self::Maximize { 1.0 } else { -1.0 }
    }
}

impl Mark {
    pub(crate) fn score(self) -> Option<f64> {
        let Self::Scored(score) = self else { return None };
        Some(score)
    }

    /// As a table of each case has it.
    pub(crate) fn result(self) -> &'static str {
        match self {
            Self::Scored(_) => "solved",
            Self::Failed(Verdict::TimeLimit) => "time-out",
            Self::Failed(_) => "wrong",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scored(score) => score.fmt(f),
            Self::Failed(verdict) => verdict.fmt(f),
        }
    }
}

impl Card {
    pub(crate) fn marks(&self) -> impl Iterator<Item = Mark> + Clone {
        self.runs.iter().map(|run| run.mark)
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.marks().any(|mark| mark.score().is_none())
    }
}

impl Scoreboard {
    /// With no cases yet.
    pub(crate) fn new(goal: Goal, names: impl IntoIterator<Item = String>) -> Self {
        let cards = names.into_iter().map(|name| Card { name, runs: Vec::new() }).collect();
        Self { goal, cases: Vec::new(), cards }
    }

    /// Adds the same contestants' runs on the cases that follow.
    pub(crate) fn append(&mut self, later: Self) {
        self.cases.extend(later.cases);
        for (card, later) in self.cards.iter_mut().zip(later.cards) {
            card.runs.extend(later.runs);
        }
    }

    pub(crate) fn is_dropped(&self, contestant: usize) -> bool {
        self.cards[contestant].runs.len() < self.cases.len()
    }

    /// The best score that anyone got on a case.
    pub(crate) fn best_score(&self, case: usize) -> Option<f64> {
        let sign = self.goal.sign();
        let scores = self.cards.iter().filter_map(|card| card.runs.get(case)?.mark.score());
        scores.max_by(|a, b| (sign * a).total_cmp(&(sign * b)))
    }

    /// A contestant's score on each of its cases, from 1 for the best down to 0 for a failure or the wrong sign.
    pub(crate) fn relative_scores(&self, contestant: usize) -> impl Iterator<Item = f64> {
        self.cards[contestant].marks().enumerate().map(|(case, mark)| {
            match (mark.score(), self.best_score(case)) {
                (Some(own), Some(best)) if own == best => 1.0,
                (Some(own), Some(best)) if own * best > 0.0 => (own / best).min(best / own),
                _ => 0.0,
            }
        })
    }
}
