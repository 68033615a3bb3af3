//! Programs that print one input for a seed.

use super::helper::is_silent;
use super::{Helper, Inputs};
use crate::base::error::Result;
use crate::base::hint::Hint;
use crate::base::io::text::printable;
use crate::base::seed::Seed;
use crate::program::{Exit, Placeholder, Program, RunSpec, Runner, Startup};

/// For `{size}`, where no size is asked for. Most are small, since a reference may be a brute force.
const SIZES: [u64; 12] = [2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 50];

/// They take turns, and each is given `seed`, `seed + 1` and so on.
#[derive(Clone)]
pub(crate) struct Generators {
    /// At least one.
    pub(crate) helpers: Vec<Helper>,
    pub(crate) seed: Seed,
    /// It goes at `{size}`, or else before the seed.
    pub(crate) size: Option<u64>,
}

impl Generators {
    pub(crate) fn each_alone(&self) -> impl Iterator<Item = Self> {
        self.helpers.iter().map(|helper| Self { helpers: vec![helper.clone()], ..self.clone() })
    }

    /// The size that goes with a seed: the one that was asked for, or else a varying one if the generator wants any.
    fn size_for(&self, helper: &Helper, seed: u64) -> Option<u64> {
        let wants_size =
            helper.executor.program().is_some_and(|program| program.has_placeholder(Placeholder::Size));
        self.size.or(wants_size.then(|| SIZES[(seed.wrapping_sub(1) % SIZES.len() as u64) as usize]))
    }

    /// The one that makes input number `index`, and its seed.
    fn turn(&self, index: u64) -> (&Helper, u64) {
        let count = self.helpers.len() as u64;
        (&self.helpers[(index % count) as usize], self.seed.0.wrapping_add(index / count))
    }
}

impl Inputs for Generators {
    fn input(&self, index: u64, runner: &mut Runner) -> Result<Vec<u8>> {
        let (helper, seed) = self.turn(index);
        let size = self.size_for(helper, seed);
        let numbers =
            size.map(|size| (Placeholder::Size, size)).into_iter().chain([(Placeholder::Seed, seed)]);
        let values: Vec<_> =
            numbers.map(|(placeholder, number)| (placeholder, number.to_string().into())).collect();
        let spec = RunSpec { values: &values, ..RunSpec::new(b"", helper.limits) };
        let generate = |runner: &mut Runner| helper.executor.run(spec, runner);
        let run = helper.executor.confirmed(runner, generate, |run| run.exit != Exit::Code(0))?.result;
        if run.exit == Exit::Code(0) {
            return Ok(run.stdout);
        }
        let given = match size {
            Some(size) => format!("the size {size} and the seed {seed}"),
            None => format!("the seed {seed}"),
        };
        let may_eat_seed =
            |program: &Program| program.ends_with_a_flag() && !program.has_placeholder(Placeholder::Seed);
        let hint = helper.executor.program().is_some_and(may_eat_seed).then_some(Hint::SeedPlaceholder);
        Err(helper.failure(&run, "", &given).with_hint(hint))
    }

    fn origin(&self, index: u64) -> String {
        match self.turn(index) {
            (_, seed) if self.helpers.len() == 1 => format!("the generator's seed {seed}"),
            (helper, seed) => format!("the seed {seed} of {}", printable(helper.executor.name())),
        }
    }

    fn refuse_silence(&self) -> Result<()> {
        match self.each_alone().find(|alone| is_silent(|index, runner| alone.input(index, runner))) {
            Some(alone) => {
                let what = "prints nothing, whatever its seed.\nIt must print one input on stdout, or write it to {output}.";
                Err(alone.helpers[0].error(what.to_owned()))
            }
            None => Ok(()),
        }
    }

    fn startup(&self) -> Startup {
        self.helpers.iter().map(|helper| helper.executor.startup()).max().unwrap_or(Startup::Native)
    }
}
