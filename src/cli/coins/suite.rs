use std::path::PathBuf;

use crate::cli::Status;
use crate::cli::console::{print, spinner};
use crate::cli::flags::{SeedFlag, choice, positive_count};
use crate::coins::suite;
use crate::error::{Result, bad_request};
use crate::io::row::csv;
use crate::io::text::{counted, shown};
use crate::io::whole_folder::WholeFolder;
use crate::problem::suite::layout::{Format, MAX_CASES};
use crate::report::faults::{manifest, missed, score_table};

/// Write a small test suite that exposes every known kind of fault
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab coins suite --out twocoins --format kattis")]
pub(in crate::cli) struct Suite {
    /// The folder to write: a new or empty one, or an earlier suite
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The layout
    #[arg(long, default_value = "plain", value_parser = choice::<Format>())]
    format: Format,
    /// The most cases, up to 1,000
    #[arg(long, value_name = "N", default_value = "100", value_parser = positive_count)]
    count: u64,
    #[command(flatten)]
    seed: SeedFlag,
}

impl Suite {
    pub(super) fn run(self) -> Result<Status> {
        let Self { out, format, count, seed: SeedFlag { seed } } = self;
        if count > MAX_CASES {
            return Err(bad_request!(
                "a suite has at most {MAX_CASES} cases; for more boards, use `coins gen --family mixed`"
            ));
        }
        format.check(&out, count)?;
        let mut folder = WholeFolder::create(&out, "manifest.csv")?;
        let spinner = spinner("Choosing boards");
        let cases = suite::build(seed, count as usize)?;
        let (score, uniform) =
            (suite::score(&cases), suite::exposed_by_uniform(seed, cases.len() as u64)?.iter().collect());
        drop(spinner);

        suite::formats::lay_out(format, &cases, &mut folder);
        folder.add(format.manifest(), csv(&manifest(&cases, seed, count)));
        crate::interrupt::check()?;
        let scores = score_table(&[("this suite", &score), ("uniform 20x20", &uniform)]);
        if let Err(error) = folder.commit() {
            print(scores)?;
            return Err(error);
        }
        print(format_args!(
            "Wrote {} to {} ({format}, seed {seed}); {} lists them.",
            counted(cases.len(), "case"),
            shown(&out),
            format.manifest()
        ))?;
        print(scores)?;
        if let Some(table) = missed(&score) {
            print(format_args!("\n{table}"))?;
        }
        Ok(Status::AllHeld)
    }
}
