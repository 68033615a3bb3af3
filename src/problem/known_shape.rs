//! A shape, with where it came from.

use std::path::Path;

use crate::base::error::Result;
use crate::base::events::Events;
use crate::base::io::atomic_file::write_beside_others;
use crate::base::io::text::counted;
use crate::base::notice::Notice;
use crate::shape::{Gaps, Shape};

/// With fewer distinct examples than this, the user is told how little they show.
const FEW_EXAMPLES: usize = 10;

#[derive(Clone)]
pub(crate) struct KnownShape {
    pub(crate) shape: Shape,
    pub(crate) origin: ShapeOrigin,
}

#[derive(Clone)]
pub(crate) enum ShapeOrigin {
    User,
    Statement(Gaps),
    Examples(Sample),
}

/// The examples behind a learned shape.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub(super) count: usize,
    pub(super) distinct: usize,
    pub(crate) largest_bytes: usize,
}

impl KnownShape {
    /// The name under which it is saved, without the extension. The user's own is not saved.
    pub(crate) fn file_stem(&self) -> Option<&'static str> {
        match self.origin {
            ShapeOrigin::User => None,
            ShapeOrigin::Statement(_) => Some("statement"),
            ShapeOrigin::Examples(_) => Some("learned"),
        }
    }

    pub(crate) fn sample(&self) -> Option<Sample> {
        if let ShapeOrigin::Examples(sample) = self.origin { Some(sample) } else { None }
    }

    /// As a file.
    pub(crate) fn text(&self) -> String {
        let mut comments = Vec::new();
        match &self.origin {
            ShapeOrigin::User => {}
            ShapeOrigin::Statement(gaps) => {
                comments.push("Read from the statement.".to_owned());
                comments.extend(gaps.lines());
            }
            ShapeOrigin::Examples(sample) => {
                let examples = counted(sample.count, "example");
                comments
                    .push(format!("Learned from {examples}. Read it against the statement, and correct it."));
                if sample.distinct < FEW_EXAMPLES {
                    comments.push("So few can show little: the ranges are probably too narrow, and a rule may be missing.".to_owned());
                }
            }
        }
        comments.iter().map(|comment| format!("# {comment}\n")).collect::<String>() + &self.shape.to_string()
    }

    pub(crate) fn warn_of_few_examples(&self, events: &dyn Events) {
        if let Some(Sample { distinct: distinct @ ..FEW_EXAMPLES, .. }) = self.sample() {
            events.notice(Notice::FewExamples { distinct });
        }
    }

    /// Saves a shape that the user did not write, for correction, and says so. It never replaces one that differs.
    pub(crate) fn save(&self, folder: &Path, events: &dyn Events) -> Result<()> {
        let Some(stem) = self.file_stem() else { return Ok(()) };
        let path = write_beside_others(&folder.join(format!("{stem}.shape")), self.text().as_bytes())?;
        events.notice(match self.sample() {
            Some(sample) => Notice::ShapeSaved { examples: sample.count, path },
            None => Notice::StatementRead { shape: self.shape.to_string(), path },
        });
        self.warn_of_few_examples(events);
        Ok(())
    }
}
