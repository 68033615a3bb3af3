//! Flags that several commands share, so that each means the same everywhere.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::console::note;
use super::output::Output;
use crate::base::error::{Error, Result, error};
use crate::base::io::number::parse_count;
pub(super) use crate::base::io::number::parse_positive_count as positive_count;
use crate::base::named::Named;
use crate::base::seed::Seed;
use crate::games::coins::{Limit, TwoCoins};
use crate::program::guard::{Guard, OutputFlag};

/// Parses one of an enum's names, and lists them in the help.
pub(super) fn choice<T: Named + FromStr<Err = Error>>() -> impl TypedValueParser<Value = T> {
    let values = T::DESCRIBED.iter().map(|&(_, name, help)| PossibleValue::new(name).help(help.trim()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<T>())
}

#[derive(Args)]
pub(super) struct SeedFlag {
    /// A number, or `random` to draw one and print it
    #[arg(long, default_value = "1", value_parser = seed)]
    pub(super) seed: Seed,
}

fn seed(text: &str) -> Result<Seed> {
    if text.eq_ignore_ascii_case("random") {
        let seed = Seed::random();
        note(format_args!("seed: {seed}"));
        return Ok(seed);
    }
    let number = text.parse().or_else(|_| parse_count(text));
    number.map(Seed).map_err(|_| error!(Usage, "a seed is a whole number from 0 to {}, or random", u64::MAX))
}

#[derive(Args)]
pub(super) struct LimitFlag {
    /// Presses allowed, or `none`
    #[arg(long, default_value_t)]
    pub(super) limit: Limit,
}

impl LimitFlag {
    pub(super) fn problem(&self) -> TwoCoins {
        TwoCoins::new(self.limit)
    }
}

#[derive(Args)]
pub(super) struct CsvFlag {
    /// Write the table as CSV; with `-` it goes to stdout, alone
    #[arg(long, value_name = "FILE")]
    pub(super) csv: Option<PathBuf>,
}

impl CsvFlag {
    pub(super) fn open(&self) -> Result<Output> {
        Output::open(self.csv.as_deref())
    }

    /// As [`open`](Self::open), but refuses to write over a file that the command is to read.
    pub(super) fn open_beside(&self, inputs: &[impl AsRef<Path>]) -> Result<Output> {
        Guard::check(&[self.output()], inputs)?;
        self.open()
    }

    pub(super) fn output(&self) -> OutputFlag<'_> {
        ("--csv", self.csv.as_deref())
    }
}
