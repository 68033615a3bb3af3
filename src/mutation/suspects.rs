//! The programs that a suite should expose, and the kill matrix that running them fills.

use std::sync::Mutex;
use std::time::Duration;

use super::WITNESSES;
use super::edits::{self, Edit};
use super::pool::{Candidate, Origin, Pool};
use super::scan::Syntax;
use crate::error::Result;
use crate::harness::Seed;
use crate::harness::parallel::{self, Progress, stop_if};
use crate::interrupt;
use crate::io::temporary::Temporary;
use crate::lock::lock;
use crate::problem::{Solution, Task, Verdict};
use crate::program::{BuildError, Editable, Edited, Limits, Precision, Runner};

/// A mutant may take this many times as long as the unedited program, and this much more.
const SLOWDOWN: u32 = 8;
const SLACK: Duration = Duration::from_millis(150);

/// One that has passed a limit so often is run no more, as each time is dear.
const MOST_OVERRUNS: u64 = 2;

pub(crate) struct Suspect {
    /// Such as `line-12b`, or a wrong solution's own.
    pub(crate) name: String,
    /// `None` for a wrong solution.
    pub(crate) change: Option<Change>,
    pub(crate) solution: Solution,
    /// Its verdict on each candidate that exposes it.
    failures: Mutex<Vec<(usize, Verdict)>>,
    _folder: Option<Temporary>,
}

pub(crate) struct Change {
    pub(crate) line: usize,
    pub(crate) before: String,
    pub(crate) after: String,
}

/// Mutants, and then wrong solutions. Each one's place is its number as a fault.
#[derive(Default)]
pub(crate) struct Suspects {
    pub(crate) all: Vec<Suspect>,
    /// How many edits were tried, whether they built or not, and how many there are.
    pub(crate) edits_tried: usize,
    pub(crate) edits: usize,
    unedited: Option<Suspect>,
}

impl Suspect {
    fn new(name: String, change: Option<Change>, Edited { program, folder }: Edited) -> Self {
        Self {
            name,
            change,
            solution: Solution::new(program),
            failures: Mutex::default(),
            _folder: Some(folder),
        }
    }

    /// Its verdicts on some candidates that expose it.
    pub(crate) fn verdicts(&self, candidates: &[usize]) -> Vec<Verdict> {
        lock(&self.failures)
            .iter()
            .filter(|(at, _)| candidates.contains(at))
            .map(|&(_, verdict)| verdict)
            .collect()
    }

    fn verdict(&self, candidate: &Candidate, task: &Task, runner: &mut Runner) -> Result<Verdict> {
        let time = match candidate.usual_time {
            Some(usual) if self.change.is_some() => {
                SLOWDOWN * usual + SLACK + self.solution.program.startup.usual_time() / 4
            }
            _ => task.limits.time,
        };
        let case = candidate.entry.load(task)?;
        let verdict = |time, runner: &mut Runner| match task.judge_within(
            Limits { time, ..task.limits },
            &self.solution,
            &case,
            runner,
            Precision::Quick,
        ) {
            // A checker may not be written for such nonsense as a mutant prints.
            Err(crate::Error::Helper { .. }) if self.change.is_some() => Ok(Verdict::WrongAnswer),
            judged => judged.map(|judgement| judgement.verdict),
        };
        let warm = verdict(time, runner)?;
        if warm == Verdict::Accepted
            || !self.solution.program.is_warm()
            || self.change.is_some() && !lock(&self.failures).is_empty()
        {
            return Ok(warm);
        }
        let fresh = runner
            .fresh_if(true, |runner| verdict(time + self.solution.program.startup.usual_time(), runner))?;
        if fresh == Verdict::Accepted && warm != Verdict::TimeLimit {
            self.solution.program.cool_down();
        }
        Ok(fresh)
    }
}

impl Suspects {
    /// Whether mutants can be made of it.
    pub(crate) fn supports(reference: &Editable) -> bool {
        Syntax::of(reference.language()).is_some()
    }

    /// Builds up to `most` mutants, and drops those that do not build.
    pub(crate) fn mutants_of(
        reference: &Editable,
        unedited: Edited,
        most: usize,
        seed: Seed,
        progress: Progress<'_>,
    ) -> Result<Self> {
        let (source, dice) = (reference.text(), &mut seed.branch("mutants").dice(0));
        let (edits, total) = Syntax::of(reference.language())
            .map(|syntax| edits::sample(source, syntax, most, dice))
            .unwrap_or_default();
        let unedited = Some(Suspect::new(String::new(), None, unedited));
        let mut suspects = Self { all: Vec::new(), edits_tried: edits.len(), edits: total, unedited };
        let build = |edit: Edit| match reference.build(&edit.applied_to(source)) {
            Ok(edited) => Ok(Some((change(source, &edit), edited))),
            Err(BuildError::DoesNotCompile(_)) => Ok(None),
            Err(error) => Err(error.into_error("a mutant")),
        };
        parallel::for_each(edits.into_iter(), build, |built| {
            progress(1);
            if let Some((change, edited)) = built {
                let on_line = suspects
                    .all
                    .iter()
                    .filter(|other| other.change.as_ref().is_some_and(|other| other.line == change.line));
                suspects.all.push(Suspect::new(
                    format!("line-{}-{}", change.line, on_line.count() + 1),
                    Some(change),
                    edited,
                ));
            }
            Ok(())
        })?;
        interrupt::check().map(|()| suspects)
    }

    pub(crate) fn add_wrong(&mut self, solution: Solution) {
        self.all.push(Suspect {
            name: solution.program.name.clone(),
            change: None,
            solution,
            failures: Mutex::default(),
            _folder: None,
        });
    }

    pub(crate) fn warm_up(&mut self) {
        for suspect in self.all.iter_mut().chain(&mut self.unedited) {
            suspect.solution.program.warm_up();
            if suspect.change.is_some() {
                suspect.solution.program.vouch();
            }
        }
    }

    /// Times the unedited program, whose failure on a case would make every mutant's meaningless. Names those that it fails.
    pub(crate) fn calibrate(&self, pool: &mut Pool, task: &Task) -> Result<Vec<String>> {
        let Some(unedited) = &self.unedited else { return Ok(Vec::new()) };
        let time = |runner: &mut Runner, candidate: &mut Candidate| {
            let judged = task.judge_within(
                task.limits.for_helpers(),
                &unedited.solution,
                &candidate.entry.load(task)?,
                runner,
                Precision::Quick,
            )?;
            candidate.usual_time = (judged.verdict == Verdict::Accepted).then_some(judged.run.time);
            Ok(())
        };
        parallel::until(pool.candidates.iter_mut(), time, |()| Ok(stop_if(false)))?;
        interrupt::check()?;
        if unedited.solution.program.has_cooled() {
            self.all
                .iter()
                .filter(|suspect| suspect.change.is_some())
                .for_each(|mutant| mutant.solution.program.cool_down());
        }
        let failed = pool.candidates.iter().filter(|candidate| candidate.usual_time.is_none());
        Ok(failed.map(|candidate| candidate.entry.name.clone()).collect())
    }

    /// Runs each suspect on the candidates, small ones first, until enough expose it.
    pub(crate) fn search(&self, pool: &mut Pool, task: &Task, progress: Progress<'_>) -> Result<()> {
        let mut order: Vec<usize> = (0..pool.candidates.len()).collect();
        order.sort_by_key(|&at| {
            let Candidate { origin, is_large, bytes, .. } = pool.candidates[at];
            (origin != Origin::Stored, is_large, origin == Origin::Further, bytes)
        });
        self.run(pool, task, progress, &[&order], |_, _| false)
    }

    /// Runs each suspect on each group of candidates, so that their scores are known. A mutant that a group has
    /// exposed enough is spared its large cases.
    pub(crate) fn rate(
        &self,
        pool: &mut Pool,
        task: &Task,
        groups: &[&[usize]],
        progress: Progress<'_>,
    ) -> Result<()> {
        self.run(pool, task, progress, groups, |suspect, candidate| {
            suspect.change.is_none() || !candidate.is_large
        })
    }

    /// `goes_on` says whether a suspect that has been exposed enough is still run on a candidate.
    fn run(
        &self,
        pool: &mut Pool,
        task: &Task,
        progress: Progress<'_>,
        groups: &[&[usize]],
        goes_on: fn(&Suspect, &Candidate) -> bool,
    ) -> Result<()> {
        let candidates = &pool.candidates;
        let examine = |runner: &mut Runner, (fault, suspect): (usize, &Suspect)| {
            let mut tried = Vec::new();
            for group in groups {
                let mut verdicts = suspect.verdicts(group);
                for &at in *group {
                    let overruns = verdicts
                        .iter()
                        .filter(|verdict| !matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError));
                    let (candidate, is_exposed) = (&candidates[at], verdicts.len() as u64 >= WITNESSES);
                    let is_spared = is_exposed
                        && (overruns.count() as u64 >= MOST_OVERRUNS || !goes_on(suspect, candidate));
                    let is_moot = suspect.change.is_some() && candidate.usual_time.is_none();
                    if is_spared || is_moot || candidate.tried.contains(fault) || tried.contains(&at) {
                        continue;
                    }
                    tried.push(at);
                    let verdict = suspect.verdict(candidate, task, runner)?;
                    if verdict != Verdict::Accepted {
                        verdicts.push(verdict);
                        lock(&suspect.failures).push((at, verdict));
                    }
                }
            }
            // Hundreds of idle servers would use up the machine.
            suspect.solution.program.rest();
            Ok((fault, tried))
        };
        let mut runs = Vec::new();
        parallel::until(self.all.iter().enumerate(), examine, |tried| {
            progress(1);
            runs.push(tried);
            Ok(stop_if(false))
        })?;
        for (fault, tried) in runs {
            tried.into_iter().for_each(|at| pool.candidates[at].tried.insert(fault));
            lock(&self.all[fault].failures)
                .iter()
                .for_each(|&(at, _)| pool.candidates[at].exposed.insert(fault));
        }
        interrupt::check()
    }
}

fn change(source: &str, edit: &Edit) -> Change {
    let line = |text: &str| text.lines().nth(edit.line - 1).unwrap_or_default().trim().to_owned();
    Change { line: edit.line, before: line(source), after: line(&edit.applied_to(source)) }
}
