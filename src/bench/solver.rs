//! A solver in this process, as a contestant.

use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

use super::contestant::{Clock, Contestant, Fault, Turn};
use crate::error::Result;
use crate::harness::{Problem, Solver, panics};
use crate::interrupt;

/// Given a case's number and an answer, says what is wrong with it, if anything.
pub(crate) type AnswerCheck<'a, P> = &'a dyn Fn(usize, &<P as Problem>::Answer) -> Result<Option<String>>;

pub(crate) struct InProcess<'a, P: Problem> {
    pub(crate) problem: &'a P,
    pub(crate) solver: &'a dyn Solver<P>,
    pub(crate) cases: &'a [P::Case],
    pub(crate) check: AnswerCheck<'a, P>,
}

impl<P: Problem> Contestant for InProcess<'_, P> {
    fn name(&self) -> &str {
        self.solver.name()
    }

    fn check(&mut self, case: usize, _: Clock) -> Result<Turn> {
        let start = Instant::now();
        let output = panics::catch(|| self.solver.solve(self.problem, &self.cases[case]));
        let time = start.elapsed();
        let fault = match output.and_then(|output| self.problem.answer(&self.cases[case], &output)) {
            Ok(answer) => (self.check)(case, &answer)?,
            Err(why) => Some(why),
        };
        Ok(fault.map_or(Turn::Took(time), |why| Turn::Wrong(Fault::Answer(why))))
    }

    fn turn(&mut self, cases: Range<usize>, repeats: u32, clock: Clock) -> Result<Turn> {
        interrupt::check()?;
        let solve_all = || {
            for _ in 0..repeats {
                for case in &self.cases[cases.clone()] {
                    black_box(self.solver.solve(self.problem, black_box(case)));
                }
            }
        };
        Ok(panics::catch(|| clock.time(solve_all))
            .map_or_else(|why| Turn::Wrong(Fault::Answer(why)), Turn::Took))
    }
}
