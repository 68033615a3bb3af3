use std::path::PathBuf;

use crate::base::error::Result;
use crate::base::io::row::csv;
use crate::base::io::text::{counted, shown};
use crate::cli::Status;
use crate::cli::console::{print, spinner};
use crate::cli::flags::{SeedFlag, choice, positive_count};
use crate::games::coins::screens::faults::{manifest, ratings};
use crate::games::coins::{Size, suite};
use crate::problem::writer::{Layout, MANIFEST, SuiteWriter};

/// Write a small test suite that exposes every known kind of fault
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab coins suite --out twocoins --format kattis")]
pub(in crate::cli) struct Suite {
    /// The folder to write: a new or empty one, or an earlier suite
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The layout
    #[arg(long, default_value = "plain", value_parser = choice::<Layout>())]
    format: Layout,
    /// The most cases, up to 1,000
    #[arg(long, value_name = "N", default_value = "100", value_parser = positive_count)]
    count: u64,
    /// Rows by columns of every board [default: all sizes, up to 20x20]
    #[arg(long)]
    size: Option<Size>,
    #[command(flatten)]
    seed: SeedFlag,
}

impl Suite {
    pub(super) fn run(self) -> Result<Status> {
        let Self { out, format, count, size, seed: SeedFlag { seed } } = self;
        let mut writer = SuiteWriter::create(&out, format, count, MANIFEST)?;
        let spinner = spinner("Choosing boards");
        let cases = suite::build(seed, count as usize, size)?;
        let size = size.unwrap_or(Size::LARGEST);
        let (score, uniform) = (
            suite::score(&cases),
            suite::exposed_by_uniform(seed, cases.len() as u64, size)?.iter().collect(),
        );
        drop(spinner);

        suite::formats::add_to(&mut writer, &cases);
        writer.add_table(MANIFEST, csv(&manifest(&cases, seed, count)));
        let scores = ratings(&[("this suite", &score), (&format!("uniform {size}"), &uniform)]);
        if let Err(error) = writer.commit() {
            print(scores)?;
            return Err(error);
        }
        print(format_args!(
            "Wrote {} to {} ({format}, seed {seed}); {} lists them.",
            counted(cases.len(), "case"),
            shown(&out),
            format.path_of(MANIFEST)
        ))?;
        print(scores)?;
        Ok(Status::AllHeld)
    }
}
