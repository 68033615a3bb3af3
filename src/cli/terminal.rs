//! Shows a workflow's events: stages as progress bars, and notices on stderr.

use std::sync::Mutex;

use indicatif::ProgressBar;

use super::console::{long_run, note, spinner};
use crate::base::events::{Event, Events, Notices, Stage};
use crate::base::lock::lock;

#[derive(Default)]
pub(super) struct Terminal {
    /// The stages that are under way, the latest last.
    stages: Mutex<Vec<(Stage, ProgressBar)>>,
    pub(super) notices: Notices,
}

impl Events for Terminal {
    fn send(&self, event: Event) {
        let mut stages = lock(&self.stages);
        match (event, stages.last()) {
            (Event::Began(stage, steps), _) => stages.push((stage, bar_for(stage, steps))),
            (Event::Ended, _) => drop(stages.pop()),
            (Event::Advanced(steps), Some((_, bar))) => bar.inc(steps),
            (Event::Reached(size), Some((Stage::Shrinking, bar))) => {
                bar.set_message(format!("Down to {size}; smaller failures found"));
            }
            (Event::Reached(what), Some((stage, bar))) => {
                bar.set_message(format!("{} {what}", title(*stage)))
            }
            (Event::Notice(notice), latest) if self.notices.add(&notice) => match latest {
                Some((_, bar)) => bar.suspend(|| note(notice)),
                None => note(notice),
            },
            _ => {}
        }
    }
}

fn bar_for(stage: Stage, steps: Option<u64>) -> ProgressBar {
    use Stage::{Building, CheckingCases, LearningShape, MakingExamples, PreparingCases, TimingReference};
    match stage {
        Building | PreparingCases | MakingExamples | LearningShape | TimingReference | CheckingCases => {
            spinner(title(stage))
        }
        _ => long_run(title(stage), steps),
    }
}

fn title(stage: Stage) -> &'static str {
    match stage {
        Stage::Building => "Building",
        Stage::PreparingCases => "Preparing the cases",
        Stage::MakingExamples => "Making examples",
        Stage::LearningShape => "Learning the shape",
        Stage::Judging => "Judging",
        Stage::Stressing => "Cases tried",
        Stage::Shrinking => "Smaller failures found",
        Stage::Timing => "Timing",
        Stage::BuildingMutants => "Mutants built",
        Stage::MakingCases => "Cases made",
        Stage::TimingReference => "Timing the reference",
        Stage::SeekingCases => "Seeking cases that expose each fault",
        Stage::Scoring => "Scoring",
        Stage::CheckingCases => "Checking the cases",
    }
}
