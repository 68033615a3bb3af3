//! Programs that print one input for a seed.

use std::ffi::OsString;

use super::{Helper, Inputs};
use crate::error::Result;
use crate::harness::Seed;
use crate::program::{Exit, RunSpec, Runner, Startup};

/// They take turns, and each is given `seed`, `seed + 1` and so on.
#[derive(Clone)]
pub(crate) struct Generators {
    /// At least one.
    pub(crate) helpers: Vec<Helper>,
    pub(crate) seed: Seed,
    /// An argument to go before the seed.
    pub(crate) size: Option<u64>,
}

impl Generators {
    /// The one that makes input number `index`, and its seed.
    fn turn(&self, index: u64) -> (&Helper, u64) {
        let count = self.helpers.len() as u64;
        (&self.helpers[(index % count) as usize], self.seed.0.wrapping_add(index / count))
    }
}

impl Inputs for Generators {
    fn input(&self, index: u64, runner: &mut Runner) -> Result<Vec<u8>> {
        let (helper, seed) = self.turn(index);
        let arguments: Vec<OsString> =
            self.size.into_iter().chain([seed]).map(|number| number.to_string().into()).collect();
        let spec = RunSpec { arguments: &arguments, ..RunSpec::new(b"", helper.limits) };
        let generate = |runner: &mut Runner| helper.executor.run(spec, runner);
        let run = helper.executor.confirmed(runner, generate, |run| run.exit != Exit::Code(0))?.result;
        if run.exit == Exit::Code(0) {
            return Ok(run.stdout);
        }
        let given = match self.size {
            Some(size) => format!("the size {size} and the seed {seed}"),
            None => format!("the seed {seed}"),
        };
        Err(helper.failure(&run, "", &given))
    }

    fn origin(&self, index: u64) -> String {
        format!("the generator's seed {}", self.turn(index).1)
    }

    fn startup(&self) -> Startup {
        self.helpers.iter().map(|helper| helper.executor.startup()).max().unwrap_or(Startup::Native)
    }
}
