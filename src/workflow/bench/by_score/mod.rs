//! Measures solvers by the scores of their outputs. Each group of cases is an experiment, so it shards and resumes.

mod charts;
mod findings;
mod group;
mod kept;
pub(crate) mod table;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::plan::{self, CaseOptions, Plan};
use super::{BenchReport, build_all};
use crate::base::error::{Result, error};
use crate::base::events::Events;
use crate::base::io::fingerprint::{digest, fingerprint, fingerprint_of_file};
use crate::bench::score::{Goal, Racing, Scoreboard};
use crate::problem::{ProgramSettings, Task};
use crate::program::Runnable;
use crate::runs::Results;
pub(crate) use findings::Scored;
use group::{Field, ScoredGroup};
pub(crate) use kept::Kept;
use kept::Spool;
use table::{ScoreSettings, read_saved};

const DEFAULT_CASES: u64 = 100;

/// A row of the table lists every case of its group.
const MAX_CASES: u64 = 10_000;

pub(crate) struct Options {
    /// Programs. The first is the baseline.
    pub(crate) contestants: Vec<OsString>,
    pub(crate) goal: Goal,
    pub(crate) cases: CaseOptions,
    pub(crate) racing: Racing,
    /// A saved run to compare with.
    pub(crate) baseline: Option<PathBuf>,
    /// As a fraction. Against a saved run, none is allowed unless this says so.
    pub(crate) max_loss: Option<f64>,
    /// Where to save the cases on which contestants lost most.
    pub(crate) keep: Option<PathBuf>,
}

/// A comparison that is ready to run.
pub(crate) struct ScoreBench {
    pub(crate) groups: Vec<ScoredGroup>,
    field: Arc<Field>,
    saved: Option<Vec<Scoreboard>>,
    allowed_loss: Option<f64>,
}

impl ScoreBench {
    /// Builds the contestants, and plans the groups.
    pub(crate) fn prepare(task: &Task, options: &Options, events: &dyn Events) -> Result<Self> {
        if !task.spec.gives_inputs() {
            return Err(error!(Usage, "scores need inputs: give --suite, --gen, --shape or --statement"));
        }
        task.guard().reads(&options.baseline)?;
        options.keep.iter().try_for_each(|folder| task.guard().replaces_folder("--keep", folder))?;
        let saved = options.baseline.as_deref().map(|path| read_saved(path, options.goal)).transpose()?;
        let allowed_loss = options.max_loss.or(saved.is_some().then_some(0.0));
        if allowed_loss.is_some() && saved.is_none() && options.contestants.len() == 1 {
            return Err(error!(Usage, "--max-loss needs two contestants, or --baseline"));
        }
        let programs: Vec<Runnable> = options.contestants.iter().map(Runnable::program).collect();
        let field = Arc::new(Field::new(
            if task.spec.makes_inputs() { task.for_new_inputs(events)? } else { task.clone() },
            build_all(task, &programs, events)?,
            options.keep.as_deref().map(|folder| Spool::for_folder(folder, &programs)).transpose()?,
            // A gate must see every contestant through.
            if allowed_loss.is_some() { Racing::RunAll } else { options.racing },
        ));
        let today = identity(task, &programs, &|program| task.builder.sources(program))?;
        let without_dependencies = identity(task, &programs, &Runnable::files)?;
        let mut groups = Vec::new();
        let plans = plan::plans(&field.task, &options.cases, events)?;
        let group_count = plans.len();
        for (label, plan) in plans {
            let (count, seed, names) = match &plan {
                Plan::Made(inputs) => {
                    field.task.try_helpers(&**inputs)?;
                    let count = options.cases.count.unwrap_or(DEFAULT_CASES).min(inputs.count());
                    (count, Some(task.spec.seed), String::new())
                }
                Plan::Stored(entries) => {
                    (entries.len() as u64, None, entries.iter().map(|entry| &*entry.name).collect())
                }
            };
            if count > MAX_CASES {
                return Err(error!(Limit, "a group that is scored has at most {MAX_CASES} cases"));
            }
            let digest_of = |programs: &str| digest(&fingerprint(format!("{names}{programs}").as_bytes()));
            let settings = ScoreSettings {
                group: label.name,
                size: label.size.map(|(size, _)| size),
                goal: options.goal,
                seed,
                count,
                digest: digest_of(&today),
            };
            let older_digest = digest_of(&without_dependencies);
            groups.push(ScoredGroup {
                field: Arc::clone(&field),
                settings,
                older_digest,
                plan,
                groups: group_count,
            });
        }
        Ok(Self { groups, field, saved, allowed_loss })
    }

    /// Sums up what the [`groups`](Self::groups) gave, and saves the cases that were to be kept.
    pub(crate) fn report(
        &self,
        results: &Results<Scoreboard>,
        events: &dyn Events,
    ) -> (BenchReport<Scored>, Result<()>) {
        let mut scored = Scored::new(results, self.saved.as_deref());
        let kept = self.field.spool.as_ref().map(|spool| spool.save(&scored.named_cases())).transpose();
        let saved = kept.map(|kept| scored.kept = kept);
        let failures = self.field.first_failures();
        scored.note_doubts(&failures);
        (BenchReport::new(scored, failures, self.allowed_loss, events), saved)
    }
}

/// A text that changes with whatever could change a score: the programs, the inputs and how they are run.
fn identity(
    task: &Task,
    contestants: &[Runnable],
    sources: &dyn Fn(&Runnable) -> Vec<PathBuf>,
) -> Result<String> {
    let spec = &task.spec;
    let settings = ProgramSettings { is_fresh: false, compile_time_limit: None, ..spec.programs.clone() };
    let mut text = format!("{settings:?} {:?}\n", task.checksum_of_cases(sources));
    text.extend(spec.checking.allows_zero.then_some("zero is allowed\n"));
    text.extend(contestants.iter().map(|contestant| format!("{}\n", contestant.name)));
    for file in contestants.iter().flat_map(sources) {
        if file.is_file() {
            text += &fingerprint_of_file(&file)?;
        }
    }
    Ok(text)
}
