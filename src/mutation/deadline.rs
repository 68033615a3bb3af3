//! The time that a suite may take, and how its stages share that.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::base::clock::Timer;

/// The stages that can be cut short, in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    MakingCases,
    BuildingMutants,
    RunningMutants,
    Searching,
    Rating,
}

pub(crate) struct Deadline {
    timer: Timer,
    has_cut: AtomicBool,
}

impl Phase {
    /// The share of the time by which it must end. What is left after the last is for checking and writing the cases.
    fn end(self) -> f64 {
        match self {
            Self::MakingCases => 0.3,
            Self::BuildingMutants => 0.5,
            Self::RunningMutants => 0.68,
            Self::Searching => 0.8,
            Self::Rating => 0.9,
        }
    }
}

impl Deadline {
    pub(crate) fn of(timer: Timer) -> Self {
        Self { timer, has_cut: AtomicBool::new(false) }
    }

    pub(crate) fn left_for(&self, phase: Phase) -> Duration {
        self.timer.left_until(phase.end())
    }

    /// Whether the phase must leave the rest of its work undone. Ask only if there is some.
    pub(crate) fn cuts(&self, phase: Phase) -> bool {
        self.cuts_work_of(Duration::ZERO, phase)
    }

    /// The items that the phase has time to begin, and in any case the first `least`.
    pub(crate) fn in_time<T>(&self, items: Vec<T>, least: usize, phase: Phase) -> impl Iterator<Item = T> {
        let numbered = items.into_iter().enumerate();
        numbered.take_while(move |(number, _)| *number < least || !self.cuts(phase)).map(|(_, item)| item)
    }

    /// Whether the phase must leave out some work that would take this long.
    pub(crate) fn cuts_work_of(&self, time: Duration, phase: Phase) -> bool {
        let is_late = self.left_for(phase) <= time;
        self.has_cut.fetch_or(is_late, Ordering::Relaxed);
        is_late
    }

    pub(crate) fn has_cut(&self) -> bool {
        self.has_cut.load(Ordering::Relaxed)
    }
}
