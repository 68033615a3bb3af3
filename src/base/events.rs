//! What work says while it goes on. Its results are in its report.

use std::path::PathBuf;
use std::sync::Mutex;

use super::lock::lock;
use super::notice::{LeftOut, Notice};

/// Takes events from any thread.
pub(crate) trait Events: Sync {
    fn send(&self, event: Event);
}

#[derive(Debug)]
pub(crate) enum Event {
    /// With its number of steps, if that is known. Stages may nest.
    Began(Stage, Option<u64>),
    /// So many more steps of the latest stage are done.
    Advanced(u64),
    /// What the latest stage has come to, such as a group's name or an input's size.
    Reached(String),
    Ended,
    Notice(Notice),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Building,
    PreparingCases,
    MakingExamples,
    LearningShape,
    Judging,
    Stressing,
    Shrinking,
    Timing,
    BuildingMutants,
    MakingCases,
    TimingReference,
    SeekingCases,
    Scoring,
    CheckingCases,
}

impl dyn Events + '_ {
    pub(crate) fn notice(&self, notice: Notice) {
        self.send(Event::Notice(notice));
    }

    pub(crate) fn left_out(&self, files: &[PathBuf], why: LeftOut) {
        if !files.is_empty() {
            self.notice(Notice::FilesLeftOut { files: files.to_vec(), why });
        }
    }

    /// Begins a stage, which ends when the result is dropped.
    pub(crate) fn begin(&self, stage: Stage, steps: Option<u64>) -> Underway<'_> {
        self.send(Event::Began(stage, steps));
        Underway(self)
    }
}

/// A stage that has begun.
#[must_use]
pub(crate) struct Underway<'a>(&'a dyn Events);

impl Underway<'_> {
    pub(crate) fn advance(&self, steps: u64) {
        self.0.send(Event::Advanced(steps));
    }

    pub(crate) fn reach(&self, what: String) {
        self.0.send(Event::Reached(what));
    }
}

impl Drop for Underway<'_> {
    fn drop(&mut self) {
        self.0.send(Event::Ended);
    }
}

/// Keeps the notices, each once, and passes over progress.
#[derive(Default)]
pub(crate) struct Notices(Mutex<Vec<Notice>>);

impl Notices {
    /// Says whether it is new.
    pub(crate) fn add(&self, notice: &Notice) -> bool {
        let mut notices = lock(&self.0);
        let is_new = !notices.contains(notice);
        notices.extend(is_new.then(|| notice.clone()));
        is_new
    }

    pub(crate) fn all(&self) -> Vec<Notice> {
        lock(&self.0).clone()
    }
}

impl Events for Notices {
    fn send(&self, event: Event) {
        if let Event::Notice(notice) = event {
            self.add(&notice);
        }
    }
}
