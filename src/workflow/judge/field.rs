//! What is to be judged: the user's own programs, and classes.

use std::path::{Path, PathBuf};

use crate::base::error::{Context, Result, error};
use crate::base::events::Events;
use crate::base::io::text::shown;
use crate::problem::class::Class;
use crate::problem::{Submission, Task};
use crate::program::{Program, Runnable, cache_folder};

pub(super) struct Field {
    own: Vec<Runnable>,
    classes: Vec<Class>,
}

impl Field {
    pub(super) fn of(given: &[Runnable], task: &Task, events: &dyn Events) -> Result<Self> {
        let (mut own, mut classes) = (Vec::new(), Vec::new());
        for runnable in given {
            match runnable.path() {
                Some(path) if Class::is_at(path) => classes.push(open_class(path, task, events)?),
                // A mistake in one name is found before the others are run.
                Some(file) if given.len() > 1 && Program::is_a_plain_file_name(file) => {
                    file.metadata().cannot("read", file)?;
                    own.push(runnable.clone());
                }
                _ => own.push(runnable.clone()),
            }
        }
        Ok(Self { own, classes })
    }

    /// The user's own programs come first.
    pub(super) fn build(&self, task: &Task) -> Result<Vec<Submission>> {
        let mut submissions = task.builder.under_test(&self.own)?;
        for class in &self.classes {
            // A folder that --include opens may hold classmates' work, or the builds of it.
            let mut builder = task.builder.clone();
            builder.confining.hide(class.work.iter().cloned().chain([cache_folder()?]).collect());
            submissions.extend(class.build(&builder)?);
        }
        Ok(submissions)
    }
}

fn open_class(path: &Path, task: &Task, events: &dyn Events) -> Result<Class> {
    let suite: Option<PathBuf> = task.suite.as_ref().and_then(|suite| suite.path.canonicalize().ok());
    let is_ours = |entry: &Path| {
        let holds_suite = entry
            .canonicalize()
            .is_ok_and(|entry| suite.as_ref().is_some_and(|suite| suite.starts_with(entry)));
        holds_suite || entry.join(super::FEEDBACK_INDEX).is_file()
    };
    let class = Class::open(path, &is_ours, events)?;
    if task.builder.confining.is_unavailable() {
        return Err(error!(
            Usage,
            "this system has no sandbox, so the programs in {} could change your files and read the answers; \
             if you trust them, give --no-sandbox",
            shown(path)
        ));
    }
    task.guard().reads(&class.work)?;
    Ok(class)
}
