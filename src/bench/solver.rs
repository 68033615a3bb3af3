//! A solver in this process, as a contestant.

use std::borrow::Cow;
use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

use super::contestant::{Clock, Contestant, Fault, Turn};
use super::race::{self, Race, Rules};
use crate::base::error::Result;
use crate::base::solver::{Problem, Solver};
use crate::base::{interrupt, panics};

/// Given a case's number and an answer, says what is wrong with it, if anything.
pub(crate) type AnswerCheck<'a, P> =
    Box<dyn FnMut(usize, &<P as Problem>::Answer) -> Result<Option<String>> + 'a>;

pub(crate) struct InProcess<'a, P: Problem> {
    pub(crate) problem: &'a P,
    pub(crate) solver: &'a dyn Solver<P>,
    pub(crate) cases: Cow<'a, [P::Case]>,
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

/// Races solvers, of which there must be one. The first one's answers are taken as right.
pub(crate) fn race_solvers<P: Problem>(
    problem: &P,
    solvers: &[&dyn Solver<P>],
    cases: &[P::Case],
    rules: Rules,
) -> Result<Race> {
    let baseline = solvers[0];
    let check = |case: usize, answer: &P::Answer| {
        let right = panics::catch(|| baseline.solve(problem, &cases[case]))
            .and_then(|output| problem.answer(&cases[case], &output));
        Ok(right
            .ok()
            .filter(|right| right != answer)
            .map(|right| format!("{answer}, where {} has {right}", baseline.name())))
    };
    let mut contestants: Vec<Box<dyn Contestant>> = solvers
        .iter()
        .map(|&solver| {
            Box::new(InProcess { problem, solver, cases: cases.into(), check: Box::new(check) }) as _
        })
        .collect();
    race::run(&mut contestants, cases.len(), rules)
}
