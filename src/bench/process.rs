//! A program, as a contestant.

use std::ops::Range;
use std::time::Duration;

use super::contestant::{Clock, Contestant, Fault, Overheads, Turn};
use crate::error::Result;
use crate::io::temporary::Temporary;
use crate::problem::suite::Entry;
use crate::problem::{Helper, Reference, Solution, Task, Verdict};
use crate::program::{Exit, Precision, Program, Run, RunSpec, Runner};
use crate::stats::median;

/// How often the program that does nothing is run.
const STARTUP_RUNS: usize = 7;

/// A shorter wait is not seen by sampling, and is not told from waiting for a core.
const UNSEEN_WAIT: Duration = Duration::from_millis(40);

pub(crate) struct Process<'a> {
    original: &'a Solution,
    /// A program of its language that does nothing.
    idle_twin: Option<&'a Program>,
    task: &'a Task,
    cases: &'a [Entry],
    runner: Runner,
    /// This batch's copy, and the folder that holds it.
    copy: Option<(Solution, Temporary)>,
    /// False once a copy has failed, as one will that needs the files beside it.
    can_be_copied: bool,
    memory_kb: Vec<u64>,
    /// Whether every run so far spent most of its time off the CPU.
    has_always_waited: bool,
}

impl<'a> Process<'a> {
    pub(crate) fn new(
        solution: &'a Solution,
        idle_twin: Option<&'a Program>,
        task: &'a Task,
        cases: &'a [Entry],
    ) -> Self {
        let (runner, memory_kb) = Default::default();
        Self {
            original: solution,
            idle_twin,
            task,
            cases,
            runner,
            copy: None,
            can_be_copied: true,
            memory_kb,
            has_always_waited: true,
        }
    }

    fn run(&mut self, case: usize, precision: Precision, clock: Clock) -> Result<Turn> {
        let loaded = self.cases[case].load(self.task)?;
        let solution = self.copy.as_ref().map_or(self.original, |(copy, _)| copy);
        let judged = self.task.judge(solution, &loaded, &mut self.runner, precision);
        let has_failed = !judged
            .as_ref()
            .is_ok_and(|judged| matches!(judged.verdict, Verdict::Accepted | Verdict::TimeLimit));
        if has_failed && self.copy.take().is_some() {
            self.can_be_copied = false;
            return self.run(case, precision, clock);
        }
        let judgement = judged?;
        let run = &judgement.run;
        if precision == Precision::Exact {
            self.memory_kb.push(run.memory_kb);
        }
        Ok(match judgement.verdict {
            Verdict::Accepted => {
                let wait = if run.wall < UNSEEN_WAIT { run.wall.saturating_sub(run.time) } else { run.idle };
                self.has_always_waited &= wait > run.time + Duration::from_millis(2);
                Turn::Took(time_of(run, clock))
            }
            Verdict::TimeLimit => Turn::TimedOut,
            _ => Turn::Wrong(Fault::Run(Box::new((loaded, judgement)))),
        })
    }
}

fn time_of(run: &Run, clock: Clock) -> Duration {
    match clock {
        Clock::Cpu => run.time,
        Clock::Wall => run.wall,
    }
}

impl Contestant for Process<'_> {
    fn name(&self) -> &str {
        &self.original.program.name
    }

    fn check(&mut self, case: usize, clock: Clock) -> Result<Turn> {
        self.run(case, Precision::Exact, clock)
    }

    fn turn(&mut self, cases: Range<usize>, _: u32, clock: Clock) -> Result<Turn> {
        self.run(cases.start, Precision::Quick, clock)
    }

    fn set_up(&mut self) -> Result<()> {
        if self.can_be_copied {
            let folder = Temporary::scratch()?;
            self.copy =
                self.original.program.copied_to(folder.path())?.map(|copy| (Solution::new(copy), folder));
        }
        Ok(())
    }

    fn is_process(&self) -> bool {
        true
    }

    fn overheads(&mut self, clock: Clock) -> Result<Overheads> {
        let mut times = Vec::new();
        if let Some(twin) = self.idle_twin {
            for _ in 0..STARTUP_RUNS {
                times.push(
                    time_of(&self.runner.run(RunSpec::new(twin, b"", self.task.limits))?, clock).as_nanos()
                        as f64,
                );
            }
        }
        Ok(Overheads {
            startup_ns: self.idle_twin.map(|_| median(times)),
            memory_kb: std::mem::take(&mut self.memory_kb),
            mostly_waits: self.has_always_waited,
        })
    }
}

/// Stands in for a reference: the answer is that of the first contestant that gives one.
pub(crate) struct FirstToAnswer(pub(crate) Vec<Helper>);

impl Reference for FirstToAnswer {
    fn answer(&self, input: &[u8], runner: &mut Runner) -> Result<Vec<u8>> {
        for helper in &self.0 {
            let run = runner.run(RunSpec::new(&helper.program, input, helper.limits))?;
            if run.exit == Exit::Code(0) {
                return Ok(run.stdout);
            }
        }
        // Each will time out or crash again, and be told so.
        Ok(Vec::new())
    }
}
