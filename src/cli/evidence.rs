//! Where a command's shape comes from: a shape file, example inputs, a package or a generator.

use std::fs;

use std::path::{Path, PathBuf};

use super::console::{note, spinner};
use super::inputs::{open_suite, read_input};
use crate::error::{Error, Result, bad_request};
use crate::harness::parallel::{self, stop_if};
use crate::io::decode::decode;
use crate::io::lines::Lines;
use crate::io::text::{counted, shown};
use crate::io::whole_file::WholeFile;
use crate::problem::Task;
use crate::problem::suite::{Answers, Suite};
use crate::program::Runner;
use crate::shape::{self, Reach, Shape};

/// Examples are held in memory. Beyond this much text, the largest are left out.
const EXAMPLE_BYTES: u64 = 8 << 20;

/// How many of a generator's inputs are learned from.
pub(super) const GENERATED_EXAMPLES: u64 = 60;
/// With fewer examples than this, the user is told how little they show.
const FEW_EXAMPLES: usize = 10;

/// What is known of the form of a problem's inputs.
#[derive(Default)]
pub(super) struct Evidence {
    /// A shape that the user wrote. Nothing is learned then.
    pub(super) written: Option<Shape>,
    examples: Vec<String>,
}

pub(super) fn read_shape(path: &Path) -> Result<Shape> {
    Shape::parse(Lines::open(path)?)
}

impl Evidence {
    /// A shape file, one example, or a folder, a zip or a package of them.
    pub(super) fn add_path(&mut self, path: &Path) -> Result<()> {
        if Suite::holds_many(path) {
            return self.add_suite(&open_suite(path, Answers::Optional)?);
        }
        let text = decode(&read_input(path)?).into_owned();
        if path.extension().is_some_and(|extension| extension == "shape") || shape::looks_like_a_shape(&text)
        {
            self.written = Some(Shape::parse(Lines::new(&shown(path), text.as_bytes()))?);
        } else {
            self.examples.push(text);
        }
        Ok(())
    }

    pub(super) fn add_suite(&mut self, suite: &Suite) -> Result<()> {
        let inputs = suite.entries.iter().filter_map(|entry| entry.files().first()?.canonicalize().ok());
        let mut inputs: Vec<(u64, PathBuf)> =
            inputs.map(|path| (path.metadata().map_or(0, |file| file.len()), path)).collect();
        inputs.sort();
        inputs.dedup();
        let mut bytes = 0;
        for (taken, (size, path)) in inputs.iter().enumerate() {
            bytes += size;
            if taken > 0 && bytes > EXAMPLE_BYTES {
                note(format_args!(
                    "note: only the smallest {taken} of the {} examples are learned from.",
                    inputs.len()
                ));
                break;
            }
            self.add_example(&read_input(path)?);
        }
        Ok(())
    }

    pub(super) fn add_example(&mut self, input: &[u8]) {
        self.examples.push(decode(input).into_owned());
    }

    /// Adds the first of a task's own inputs. One on which the generator fails ends them.
    pub(super) fn add_generated(&mut self, task: &Task, count: u64) -> Result<()> {
        if self.written.is_some() {
            return Ok(());
        }
        let (_learning, mut bytes) = (spinner("Making examples"), 0);
        let made = parallel::until(
            0..count,
            |runner, index| task.input(index, runner),
            |input| {
                self.add_example(&input);
                bytes += input.len() as u64;
                Ok(stop_if(bytes > EXAMPLE_BYTES / 2))
            },
        );
        match made {
            Err(Error::Helper { .. }) if !self.examples.is_empty() => Ok(()),
            made => made.and_then(|_| crate::interrupt::check()),
        }
    }

    /// The written shape, or one learned and then widened as far as the task's validators allow.
    pub(super) fn shape(&self, task: &Task, reach: Reach) -> Result<Option<Shape>> {
        if self.written.is_some() {
            return Ok(self.written.clone());
        }
        let _learning = spinner("Learning the shape");
        let Some(shape) = shape::learn(&self.examples) else { return Ok(None) };
        if task.validators.is_empty() {
            return Ok(Some(shape));
        }
        let runner = &mut Runner::default();
        shape::widen(shape, reach, &mut |text| Ok(task.objection(text.as_bytes(), runner)?.is_none()))
            .map(Some)
    }

    /// As [`shape`](Self::shape), for a command that cannot do without one.
    pub(super) fn needed_shape(&self, task: &Task) -> Result<Shape> {
        let examples = counted(self.examples.len(), "example");
        self.shape(task, Reach::BothWays)?.ok_or_else(|| {
            bad_request!(
                "no shape was found that fits the {examples}; write one, as `solverlab shape --help` shows"
            )
        })
    }

    /// Its size, unless the shape was written.
    pub(super) fn largest_example(&self) -> Option<usize> {
        self.examples.iter().map(String::len).max().filter(|_| self.written.is_none())
    }

    /// How little the examples show, if they are few.
    pub(super) fn caution(&self) -> Option<String> {
        let count = self.examples.iter().collect::<std::collections::HashSet<_>>().len();
        (count < FEW_EXAMPLES).then(|| {
            format!(
                "{} can show little: the ranges are probably too narrow, and a rule may hold only by chance",
                counted(count, "distinct example")
            )
        })
    }

    /// A learned shape as the text of a file.
    pub(super) fn text_of(&self, shape: &Shape) -> String {
        let caution = self.caution().map(|caution| format!("# {caution}.\n")).unwrap_or_default();
        format!(
            "# Learned from {}. Read it against the statement, and correct it.\n{caution}{shape}",
            counted(self.examples.len(), "example")
        )
    }

    /// Saves a learned shape for the user to correct, and says so. It never replaces one that differs.
    pub(super) fn save(&self, shape: &Shape, folder: &Path) -> Result<()> {
        if self.written.is_some() {
            return Ok(());
        }
        let text = self.text_of(shape);
        let name = |number: u32| {
            if number == 1 { "learned.shape".to_owned() } else { format!("learned-{number}.shape") }
        };
        let is_free =
            |path: &PathBuf| !path.exists() || fs::read_to_string(path).is_ok_and(|earlier| earlier == text);
        let path = (1..).map(|number| folder.join(name(number))).find(is_free).unwrap_or_default();
        WholeFile::create(&path)?.finish(text.as_bytes())?;
        note(format_args!(
            "Learned a shape from {}. It is in {}: correct it, and give it with --shape.",
            counted(self.examples.len(), "example"),
            shown(&path)
        ));
        if let Some(caution) = self.caution() {
            note(format_args!("note: {caution}."));
        }
        Ok(())
    }
}
