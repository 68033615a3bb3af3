//! Which groups of cases are timed.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::base::error::{Context, Result, error};
use crate::base::events::Events;
use crate::base::io::number::parse_positive_count;
use crate::base::io::text::shown;
use crate::base::notice::Notice;
use crate::base::{clock, interrupt};
use crate::bench::saved::plain_name;
use crate::bench::standing::Label;
use crate::problem::compare::tokens;
use crate::problem::distinct::InputHash;
use crate::problem::{Entry, Generators, Inputs, Learning, Task};
use crate::program::Runner;
use crate::search::shaped::Uniform;

const MAX_GROUPS: usize = 1000;

/// However long they take to make, a group has this many cases.
const MIN_CASES: usize = 3;

/// The length of a shorter input says nothing of its size, which may be the range of a few numbers.
const TELLING_BYTES: usize = 200;

#[derive(Default)]
pub(crate) struct CaseOptions {
    /// The groups of a problem that brings its own. They are for when the user gives no inputs.
    pub(crate) own_groups: Vec<(Label, Plan)>,
    /// Counts for a generator or a shape. Each makes a group.
    pub(crate) sizes: Vec<String>,
    /// The counts of the shape that take each size.
    pub(crate) grow: Vec<String>,
    /// Of cases in each group that is made.
    pub(crate) count: Option<u64>,
    /// Where to save a shape that was learned or read, and an input that a program fails.
    pub(crate) out: PathBuf,
}

/// A group's cases, before they are made.
#[derive(Clone)]
pub(crate) enum Plan {
    Made(Arc<dyn Inputs>),
    Stored(Vec<Entry>),
}

impl CaseOptions {
    fn counts(&self) -> Result<Vec<Option<u64>>> {
        let count =
            |size: &String| parse_positive_count(size).map_err(|error| error!(Usage, "--size: {error}"));
        Ok(each_or_none(&self.sizes.iter().map(count).collect::<Result<Vec<_>>>()?))
    }
}

pub(super) fn plans(task: &Task, options: &CaseOptions, events: &dyn Events) -> Result<Vec<(Label, Plan)>> {
    refuse_too_many_groups(&[options.sizes.len()])?;
    let mut plans = Vec::new();
    if let Some(path) = &task.spec.suite {
        if !task.spec.makes_inputs() && (!options.sizes.is_empty() || options.count.is_some()) {
            return Err(error!(
                Usage,
                "--size and --count are for cases that are made, and a suite's are stored"
            ));
        }
        plans = groups_of_suite(&task.stored_cases(events)?, path);
    }
    plans.extend(match &task.generators {
        Some(generators) if options.grow.is_empty() => groups_of_generators(generators, options, events)?,
        _ if task.spec.makes_inputs() => groups_of_shape(task, options, events)?,
        _ if plans.is_empty() => options.own_groups.clone(),
        _ => Vec::new(),
    });
    let mut seen = HashSet::new();
    plans.retain(|(label, _)| seen.insert(label.name.clone()));
    Ok(plans)
}

/// Given the lengths of lists, each combination of whose values is a group.
pub(crate) fn refuse_too_many_groups(lengths: &[usize]) -> Result<()> {
    let groups = lengths.iter().fold(1usize, |product, &length| product.saturating_mul(length.max(1)));
    if groups > MAX_GROUPS {
        return Err(error!(Limit, "these lists make more than the limit of {MAX_GROUPS} groups"));
    }
    Ok(())
}

fn groups_of_suite(entries: &[Entry], path: &Path) -> Vec<(Label, Plan)> {
    // The same for `tests` and `./tests/`, so that a saved run's groups are found again.
    let plain = plain_name(path);
    let suite_name = shown(if plain.as_os_str().is_empty() { Path::new(".") } else { &plain });
    // A group's cases need not be next to each other.
    let mut groups: Vec<(&str, Vec<Entry>)> = Vec::new();
    for entry in entries {
        let name = entry.group.as_deref().unwrap_or(&suite_name);
        match groups.iter_mut().rfind(|(known, _)| *known == name) {
            Some((_, cases)) => cases.push(entry.clone()),
            None => groups.push((name, vec![entry.clone()])),
        }
    }
    groups.into_iter().map(|(name, cases)| (Label::new(name.to_owned(), None), Plan::Stored(cases))).collect()
}

fn groups_of_generators(
    generators: &Generators,
    options: &CaseOptions,
    events: &dyn Events,
) -> Result<Vec<(Label, Plan)>> {
    let sizes = options.counts()?;
    let mut plans = Vec::new();
    for alone in generators.each_alone() {
        let generator = alone.helpers[0].executor.name();
        let ignores_size = ignores_size(&alone, &sizes);
        if ignores_size {
            events.notice(Notice::GeneratorIgnoresSize);
        }
        // Each generator's sizes are a sweep of their own.
        let sweep = if generators.helpers.len() > 1 { generator } else { "" };
        for &size in &sizes {
            let name =
                size.map_or(generator.to_owned(), |size| format!("{sweep} n={size}").trim_start().to_owned());
            let label = Label { name, size: size.map(|size| (size, sweep.to_owned())), ignores_size };
            plans.push((label, Plan::Made(Arc::new(Generators { size, ..alone.clone() }))));
        }
    }
    Ok(plans)
}

/// Whether the least and the greatest size give the same input; or, where they are far apart, inputs of about one
/// length that do not even mention the size.
fn ignores_size(generator: &Generators, sizes: &[Option<u64>]) -> bool {
    let (Some(&Some(least)), Some(&Some(greatest))) = (sizes.iter().min(), sizes.iter().max()) else {
        return false;
    };
    let input_of =
        |size| Generators { size: Some(size), ..generator.clone() }.input(0, &mut Runner::default());
    if least == greatest {
        return false;
    }
    // A failure is reported when the cases are made.
    let (Ok(small), Ok(large)) = (input_of(least), input_of(greatest)) else { return false };
    let is_as_long = small.len().abs_diff(large.len()) <= small.len() / 20 && small.len() >= TELLING_BYTES;
    small == large
        || greatest >= 2 * least
            && is_as_long
            && !tokens(&large).any(|word| word == greatest.to_string().as_bytes())
}

fn groups_of_shape(task: &Task, options: &CaseOptions, events: &dyn Events) -> Result<Vec<(Label, Plan)>> {
    let known = task.needed_shape(Learning::DEFAULT, events)?;
    fs::create_dir_all(&options.out).cannot("write", &options.out)?;
    known.save(&options.out, events)?;
    let main_size = [known.shape.main_size().unwrap_or("n").to_owned()];
    let grown = if options.grow.is_empty() { &main_size[..] } else { &options.grow };
    let mut plans = Vec::new();
    for size in options.counts()? {
        let mut shape = known.shape.clone();
        let mut name = "greatest sizes".to_owned();
        if let Some(size) = size {
            shape = grown.iter().try_fold(shape, |shape, count| shape.with_fixed(count, size))?;
            name = format!("{}={size}", grown.join("="));
        }
        let label = Label::new(name, size.map(|size| (size, String::new())));
        plans.push((label, Plan::Made(Arc::new(Uniform(shape, task.spec.seed)))));
    }
    Ok(plans)
}

impl Plan {
    /// Makes as many cases as were asked for, or else up to `default_count` within `patience`.
    pub(super) fn cases(
        self,
        task: &Task,
        options: &CaseOptions,
        default_count: u64,
        patience: Duration,
        events: &dyn Events,
    ) -> Result<Vec<Entry>> {
        let inputs = match self {
            Self::Stored(entries) => return Ok(entries),
            Self::Made(inputs) => inputs,
        };
        task.try_helpers(&*inputs)?;
        let start = clock::now();
        let runner = &mut Runner::default();
        let mut entries = Vec::new();
        let mut distinct = HashSet::new();
        for index in 0..options.count.unwrap_or(default_count).min(inputs.count()) {
            if options.count.is_none() && entries.len() >= MIN_CASES && clock::since(start) > patience {
                break;
            }
            interrupt::check()?;
            let case = task.new_case(&*inputs, index, runner)?;
            if distinct.len() < 2 {
                distinct.insert(InputHash::of(&case.input));
            }
            entries.push(Entry::loaded(&(index + 1).to_string(), case));
        }
        let passes_size = task.generators.is_some() && !options.sizes.is_empty() && options.grow.is_empty();
        if passes_size && entries.len() >= MIN_CASES && distinct.len() == 1 {
            events.notice(Notice::GeneratorTakesSizeForSeed);
        }
        Ok(entries)
    }
}

/// Each value of a list, or just `None` if it is empty.
pub(crate) fn each_or_none<T: Copy>(values: &[T]) -> Vec<Option<T>> {
    if values.is_empty() { vec![None] } else { values.iter().copied().map(Some).collect() }
}
