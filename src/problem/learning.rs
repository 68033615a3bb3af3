//! A task's shape: as it was written, as its statement gives it, or as it can be learned.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::examples::EXAMPLE_BYTES;
use super::known_shape::{KnownShape, Sample, ShapeOrigin};
use super::{Task, Validator};
use crate::base::clock::Timer;
use crate::base::error::{Result, error};
use crate::base::events::{Events, Stage};
use crate::base::interrupt;
use crate::base::io::checksum::checksum;
use crate::base::io::text::shown;
use crate::base::notice::Notice;
use crate::base::parallel::{self, stop_if};
use crate::program::{Runner, Starts, kept_text};
use crate::shape::{self, Caution, Gaps, Likeness, Reach, Shape};

/// How many of a generator's inputs are learned from.
pub(crate) const GENERATED_EXAMPLES: u64 = 60;

/// The shares of a run's time by which making examples, and then asking the validator about bounds, must end.
const EXAMPLES_END: f64 = 0.2;
const WIDENING_END: f64 = 0.5;
/// A slow validator, or one with no bound, could be asked about ever larger inputs for minutes.
const MAX_WIDENING_TIME: Duration = Duration::from_secs(15);

/// What to learn from, besides the examples that the user gave.
#[derive(Clone, Copy)]
pub(crate) struct Learning<'a> {
    pub(crate) generated: u64,
    /// An input that the shape must fit too.
    pub(crate) input: Option<&'a [u8]>,
    pub(crate) reach: Reach,
}

impl Learning<'_> {
    pub(crate) const DEFAULT: Self =
        Self { generated: GENERATED_EXAMPLES, input: None, reach: Reach::BothWays };
}

impl Task {
    /// The written shape, or one that is learned. Bounds that rest on examples are widened as far as the validators
    /// allow. `None` if no shape fits the examples.
    pub(crate) fn shape(&self, learning: Learning<'_>, events: &dyn Events) -> Result<Option<KnownShape>> {
        if let Some(settled) = &self.examples.settled {
            return Ok(Some(settled.clone()));
        }
        if let Some(shape) = &self.examples.written {
            let origin = self.gaps().cloned().map_or(ShapeOrigin::User, ShapeOrigin::Statement);
            let mut shape = shape.clone();
            if self.gaps().is_some_and(|gaps| gaps.lacks_bounds) && self.is_validated() {
                let _learning = events.begin(Stage::LearningShape, None);
                shape = self.widened(shape, learning.reach)?;
            }
            return Ok(Some(KnownShape { shape, origin }));
        }
        let mut examples = self.examples.texts(events)?;
        examples.extend(learning.input.map(|input| String::from_utf8_lossy(input).into_owned()));
        self.add_generated(&mut examples, learning.generated, events)?;

        let _learning = events.begin(Stage::LearningShape, None);
        // Asked on every run, since a shape from the cache would bring no warning.
        let is_lax = match examples.first() {
            Some(example) if !self.validators.is_empty() => self.accepts_rubbish(example.as_bytes())?,
            _ => false,
        };
        let learn = || {
            Ok(self
                .learned(&examples, learning.reach, is_lax)?
                .map(|shape| shape.to_string())
                .unwrap_or_default())
        };
        let text = match self.validators_checksum() {
            Some(validators) => {
                let examples: Vec<String> =
                    examples.iter().map(|example| checksum(example.as_bytes())).collect();
                kept_text(
                    &format!("shape {examples:?} {validators} {}", learning.reach == Reach::BothWays),
                    learn,
                    // A later run with more time must not get a shape that was cut short.
                    || !self.timer.has_used(WIDENING_END),
                )?
            }
            None => learn()?,
        };
        let shape = match text.parse() {
            Ok(shape) => Some(shape),
            Err(_) if text.is_empty() => None,
            // A shape's text cannot hold every byte that an example can.
            Err(_) => self.learned(&examples, learning.reach, is_lax)?,
        };
        let Some(shape) = shape else {
            let Some(path) = self.spec.statement.as_ref().filter(|_| self.generators.is_none()) else {
                return Ok(None);
            };
            self.stated.refuse_interactive()?;
            return Err(error!(
                Input,
                "{}: the format of the input could not be read, nor learned from samples; give samples or a shape with --shape",
                shown(path)
            ));
        };
        if is_lax {
            events.notice(Notice::ValidatorIsLax);
        }
        let sample = Sample {
            count: examples.len(),
            distinct: examples.iter().collect::<HashSet<_>>().len(),
            largest_bytes: examples.iter().map(String::len).max().unwrap_or(0),
        };
        Ok(Some(KnownShape { shape, origin: ShapeOrigin::Examples(sample) }))
    }

    fn learned(&self, examples: &[String], reach: Reach, is_lax: bool) -> Result<Option<Shape>> {
        let is_bold = reach == Reach::BothWays && self.validators.is_empty();
        let caution = if is_bold { Caution::Likely } else { Caution::All };
        let Some(shape) = shape::learn(examples, caution) else { return Ok(None) };
        if self.validators.is_empty() || is_lax {
            return Ok(Some(shape));
        }
        self.widened(shape, reach).map(Some)
    }

    fn widened(&self, shape: Shape, reach: Reach) -> Result<Shape> {
        Runner::default().with_starts(Starts::Warm, |runner| {
            let validation_error = &mut |text: &str| {
                Ok(self.validation_error(text.as_bytes(), runner)?.map(|why| why.to_string()))
            };
            let own_timer = Timer::start(Some(MAX_WIDENING_TIME));
            let is_late = &|| {
                let has_had_its_share = reach == Reach::BothWays && self.timer.has_used(WIDENING_END);
                has_had_its_share || own_timer.is_up() || self.timer.is_up()
            };
            shape::widen(shape, reach, validation_error, is_late)
        })
    }

    /// Changes with the validators. `None` if one is no file, or is not to be believed.
    fn validators_checksum(&self) -> Option<String> {
        let of_one = |validator: &Validator| self.builder.digest(&validator.helper.executor);
        self.validators.iter().map(of_one).collect::<Option<_>>().filter(|_| self.validation_gap.is_none())
    }

    /// What its shape leaves open of its statement, if the shape was read from one.
    pub(crate) fn gaps(&self) -> Option<&Gaps> {
        self.examples.gaps.as_ref()
    }

    /// What makes an input likelier to be legal in spite of those gaps. A validator knows better.
    pub(crate) fn likeness(&self) -> Arc<Likeness> {
        if self.is_validated() { Arc::default() } else { Arc::clone(&self.examples.likeness) }
    }

    /// Lists those gaps, for a run that has asked no question about them. A validator closes them.
    pub(crate) fn list_gaps(&self, events: &dyn Events) {
        if let Some(gaps) = self.gaps().filter(|gaps| !gaps.lines().is_empty() && !self.is_validated()) {
            events.notice(Notice::StatementHasGaps { lines: gaps.lines() });
        }
    }

    /// Whether an input fits the shape that was written or read, or has validators to pass.
    pub(crate) fn describes(&self, input: &[u8]) -> bool {
        let fits = |shape: &Shape| shape.check(&String::from_utf8_lossy(input)).is_ok();
        self.examples.written.as_ref().map_or(self.is_validated(), fits)
    }

    /// Such as `n = 500 (2,311 bytes)`, or `a 6x2 board`.
    pub(crate) fn size_of(&self, input: &[u8], shape: Option<&Shape>) -> String {
        let sizes = shape.map(|shape| shape.sizes_in(&String::from_utf8_lossy(input))).unwrap_or_default();
        if sizes.is_empty() {
            self.spec.format.size(input)
        } else {
            format!("{sizes} ({})", self.spec.format.size(input))
        }
    }

    /// What a validator that is exported from this shape leaves for its owner to check.
    pub(crate) fn open_points(&self, known: &KnownShape) -> Vec<String> {
        match &known.origin {
            ShapeOrigin::User => self.examples.noted_gaps.open_points(),
            ShapeOrigin::Statement(gaps) => gaps.open_points(),
            ShapeOrigin::Examples(_) => {
                vec!["The ranges and rules above were learned from examples.".to_owned()]
            }
        }
    }

    /// The task with its shape settled, so that it is not learned again.
    pub(crate) fn with_shape(mut self, known: KnownShape) -> Self {
        Arc::make_mut(&mut self.examples).settled = Some(known);
        self
    }

    /// As [`shape`](Self::shape), for work that cannot do without one.
    pub(crate) fn needed_shape(&self, learning: Learning<'_>, events: &dyn Events) -> Result<KnownShape> {
        self.shape(learning, events)?.ok_or_else(|| {
            error!(
                Input,
                "no shape was found that fits the examples; write one, as `solverlab shape --help` shows"
            )
        })
    }

    /// Adds the generators' first inputs. One on which a generator fails ends them.
    fn add_generated(&self, examples: &mut Vec<String>, count: u64, events: &dyn Events) -> Result<()> {
        let Some(generators) = &self.generators else { return Ok(()) };
        let _making = events.begin(Stage::MakingExamples, None);
        let mut bytes = 0;
        let made = parallel::until(
            (0..count).take_while(|&index| index == 0 || !self.timer.has_used(EXAMPLES_END)),
            |runner, index| self.input(generators, index, runner),
            |input| {
                examples.push(String::from_utf8_lossy(&input).into_owned());
                bytes += input.len() as u64;
                Ok(stop_if(bytes > EXAMPLE_BYTES / 2))
            },
        );
        match made {
            Err(error) if error.is_helper() && !examples.is_empty() => Ok(()),
            made => made.and_then(|_| interrupt::check()),
        }
    }
}
