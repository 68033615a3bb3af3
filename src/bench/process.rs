//! A program, as a contestant.

use std::ops::Range;
use std::time::Duration;

use super::contestant::{Clock, Contestant, Fault, Overheads, Turn};
use crate::base::error::Result;
use crate::base::hint::Hint;
use crate::base::stats::median;
use crate::problem::{Case, Entry, Failure, Judgement, Solution, Task, Verdict};
use crate::program::{Executor, Precision, Run, RunSpec, Runner, Starts};

/// How often the program that does nothing is run.
const STARTUP_RUNS: usize = 7;

/// How often a failing case is run again, to see whether the answer varies.
const RERUNS: usize = 3;

/// A shorter wait is not seen by sampling, and is not told from waiting for a core.
const UNSEEN_WAIT: Duration = Duration::from_millis(40);

pub(crate) struct Process<'a> {
    original: &'a Solution,
    /// A program of its language that does nothing.
    empty_program: Option<&'a Executor>,
    task: &'a Task,
    cases: &'a [Entry],
    runner: Runner,
    /// This batch's copy.
    copy: Option<Solution>,
    /// False once a copy has failed, as one will that needs the files beside it.
    can_be_copied: bool,
    memory_kb: Vec<u64>,
    /// Whether every run so far spent most of its time off the CPU.
    has_always_waited: bool,
}

impl<'a> Process<'a> {
    pub(crate) fn new(
        solution: &'a Solution,
        empty_program: Option<&'a Executor>,
        task: &'a Task,
        cases: &'a [Entry],
    ) -> Self {
        let (runner, memory_kb) = Default::default();
        Self {
            original: solution,
            empty_program,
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
        let loaded = self.task.load(&self.cases[case])?;
        let solution = self.copy.as_ref().unwrap_or(self.original);
        let judged = self.task.judge(solution, &loaded, &mut self.runner, precision);
        if has_failed(&judged) && self.copy_fails_again(&loaded) {
            self.copy = None;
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
            _ => {
                let mut failure = Failure::new(&self.original.executor, &loaded, &judgement, self.task);
                // Only a case that it has passed is timed.
                let has_passed_before = precision == Precision::Quick;
                if has_passed_before || self.varies(&loaded, &judgement)? {
                    failure.hint = Some(Hint::AnswerVaries);
                }
                Turn::Wrong(Fault::Run(Box::new(failure)))
            }
        })
    }

    /// A failure that the copy has every time may be the copy's. One that comes and goes is the program's.
    fn copy_fails_again(&mut self, case: &Case) -> bool {
        let Some(copy) = &self.copy else { return false };
        has_failed(&self.task.judge(copy, case, &mut self.runner, Precision::Quick))
    }

    /// Whether it comes to another result on a case, when run again.
    fn varies(&mut self, case: &Case, first: &Judgement) -> Result<bool> {
        for _ in 0..RERUNS {
            if !self.task.judge(self.original, case, &mut self.runner, Precision::Quick)?.agrees_with(first) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn has_failed(judged: &Result<Judgement>) -> bool {
    !judged.as_ref().is_ok_and(|judged| matches!(judged.verdict, Verdict::Accepted | Verdict::TimeLimit))
}

fn time_of(run: &Run, clock: Clock) -> Duration {
    match clock {
        Clock::Cpu => run.time,
        Clock::Wall => run.wall,
    }
}

impl Contestant for Process<'_> {
    fn name(&self) -> &str {
        self.original.executor.name()
    }

    fn check(&mut self, case: usize, clock: Clock) -> Result<Turn> {
        self.run(case, Precision::Exact, clock)
    }

    fn turn(&mut self, cases: Range<usize>, _: u32, clock: Clock) -> Result<Turn> {
        self.run(cases.start, Precision::Quick, clock)
    }

    fn set_up(&mut self) -> Result<()> {
        if let Some(program) = self.original.executor.program().filter(|_| self.can_be_copied) {
            self.copy =
                program.copied()?.map(|copy| Solution::new(Executor::of_program(copy, Starts::Fresh)));
        }
        Ok(())
    }

    fn is_process(&self) -> bool {
        true
    }

    fn overheads(&mut self, clock: Clock) -> Result<Overheads> {
        let mut times = Vec::new();
        if let Some(empty) = self.empty_program {
            for _ in 0..STARTUP_RUNS {
                let run = empty.run(RunSpec::new(b"", self.task.limits), &mut self.runner)?;
                times.push(time_of(&run, clock).as_nanos() as f64);
            }
        }
        Ok(Overheads {
            startup_ns: self.empty_program.map(|_| median(times)),
            memory_kb: std::mem::take(&mut self.memory_kb),
            mostly_waits: self.has_always_waited,
        })
    }
}
