//! What the user gave of the form of a problem's inputs: a shape, or examples.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::stated::StatedRules;
use super::suite::Suite;
use super::{Entry, KnownShape, Spec, read_input};
use crate::base::error::Result;
use crate::base::events::Events;
use crate::base::io::decode::decode;
use crate::base::io::lines::Lines;
use crate::base::io::text::shown;
use crate::base::notice::Notice;
use crate::base::seed::Seed;
use crate::shape::{self, Gaps, Likeness, Recipe, Shape};

/// Examples are held in memory. Beyond this much text in one suite, the largest are left out.
pub(super) const EXAMPLE_BYTES: u64 = 8 << 20;

#[derive(Clone, Default)]
pub(super) struct Examples {
    /// A shape that the user wrote, or that was read from a statement. Nothing is learned then.
    pub(super) written: Option<Shape>,
    /// What the comments in its file say was not understood. The user has given it all the same.
    pub(super) noted_gaps: Gaps,
    /// Set if that shape is a statement's.
    pub(super) gaps: Option<Gaps>,
    /// What the samples have in common, where that shape has gaps.
    pub(super) likeness: Arc<Likeness>,
    /// These are read only if a shape is to be learned.
    pub(super) suites: Vec<Arc<Suite>>,
    lone_inputs: Vec<String>,
    /// A statement's samples, each with the ways to read its answer.
    pub(super) samples: Vec<(String, Vec<String>)>,
    #[cfg(feature = "formats")]
    pub(super) statement: Option<Arc<crate::statement::Statement>>,
    /// A shape that has been learned, so that it is not learned again.
    pub(super) settled: Option<KnownShape>,
}

impl Examples {
    /// A shape file, one example, or a folder, a zip or a package of them.
    pub(super) fn add_path(&mut self, path: &Path, events: &dyn Events) -> Result<()> {
        if Suite::holds_many(path) {
            self.suites.push(Arc::new(Suite::open(path, events)?));
            return Ok(());
        }
        let text = decode(&read_input(path)?).into_owned();
        if path.extension().is_some_and(|extension| extension == "shape") || shape::looks_like_a_shape(&text)
        {
            self.written = Some(Shape::parse(Lines::new(&shown(path), text.as_bytes()))?);
            self.noted_gaps = Gaps::in_comments(&text);
        } else {
            self.lone_inputs.push(text);
        }
        Ok(())
    }

    /// Gives its rules for judging. Its shape must fit the examples that have been added, and its own samples.
    #[cfg(feature = "formats")]
    pub(super) fn add_statement(
        &mut self,
        path: &Path,
        spec: &Spec,
        events: &dyn Events,
    ) -> Result<StatedRules> {
        use crate::statement::{Statement, suspect};

        let statement = Arc::new(Statement::open(path)?);
        let rules = StatedRules::of(&statement, spec);
        self.samples =
            statement.samples().iter().map(|sample| (sample.input.clone(), sample.answers.clone())).collect();
        self.statement = Some(Arc::clone(&statement));
        self.lone_inputs.extend(statement.sample_inputs());
        if self.written.is_some() {
            return Ok(rules);
        }
        let samples = self.texts(events)?;
        let Some((shape, gaps)) = statement.shape(&samples) else { return Ok(rules) };
        let suspects: Vec<_> = gaps.unread.iter().map(|sentence| suspect(sentence)).collect();
        self.likeness = Arc::new(Likeness::new(&shape, &suspects, &samples));
        self.written = Some(shape);
        self.gaps = Some(gaps);
        Ok(rules)
    }

    #[cfg(not(feature = "formats"))]
    pub(super) fn add_statement(&mut self, path: &Path, _: &Spec, _: &dyn Events) -> Result<StatedRules> {
        Err(crate::base::error::error!(
            Usage,
            "reading the statement {} needs solverlab's feature `formats`",
            shown(path)
        ))
    }

    /// A small example, or an input of the written shape.
    pub(super) fn first(&self) -> Option<Vec<u8>> {
        let stored = || {
            self.suites.iter().find_map(|suite| read_input(&smallest_first(&suite.entries).first()?.1).ok())
        };
        let made = || {
            self.written.as_ref()?.generate(Recipe::uniform(3), &mut Seed(1).rng(0)).map(String::into_bytes)
        };
        self.lone_inputs.first().map(|input| input.clone().into_bytes()).or_else(stored).or_else(made)
    }

    pub(super) fn texts(&self, events: &dyn Events) -> Result<Vec<String>> {
        let mut texts = self.lone_inputs.clone();
        for suite in &self.suites {
            let files = smallest_first(&suite.entries);
            let mut bytes = 0;
            for (taken, (size, path)) in files.iter().enumerate() {
                bytes += size;
                if taken > 0 && bytes > EXAMPLE_BYTES {
                    events.notice(Notice::ExamplesLeftOut { taken, total: files.len() });
                    break;
                }
                texts.push(String::from_utf8_lossy(&read_input(path)?).into_owned());
            }
        }
        Ok(texts)
    }
}

/// Each input file once, with its size.
fn smallest_first(entries: &[Entry]) -> Vec<(u64, PathBuf)> {
    let paths = entries.iter().filter_map(|entry| entry.input_file()?.canonicalize().ok());
    let mut files: Vec<_> = paths.map(|path| (path.metadata().map_or(0, |file| file.len()), path)).collect();
    files.sort();
    files.dedup();
    files
}
