//! `solverlab suite`

use std::path::PathBuf;

use super::{FaultFlags, LANDMARK, package};
use crate::cli::Status;
use crate::cli::console::print;
use crate::cli::flags::{choice, positive_count};
use crate::error::{Result, bad_request};
use crate::io::text::{counted, shown};
use crate::io::whole_folder::WholeFolder;
use crate::mutation::choose;
use crate::problem::suite::layout::{Format, MAX_CASES};
use crate::report::mutants::{score_table, survivors};

/// Write a small, strong suite, proven by mutants of a solution
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  solverlab suite --ref sol.cpp --gen gen.py --validator valid.py --out tests",
    group(clap::ArgGroup::new("source").args(["generator", "shape", "suite"]).multiple(true).required(true))
)]
pub(in crate::cli) struct Suite {
    /// The folder to write: a new or empty one, or an earlier suite
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The layout
    #[arg(long, default_value = "plain", value_parser = choice::<Format>())]
    format: Format,
    /// The most cases, up to 1,000
    #[arg(long, value_name = "N", default_value = "40", value_parser = positive_count)]
    count: u64,
    #[command(flatten)]
    faults: FaultFlags,
}

impl Suite {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let Self { out, format, count, faults } = self;
        if count > MAX_CASES {
            return Err(bad_request!(
                "a suite has at most {MAX_CASES} cases; for more inputs, use `shape gen`"
            ));
        }
        format.check(&out, count)?;
        let mut folder = WholeFolder::create(&out, LANDMARK)?;

        let mut lab = faults.lab()?;
        lab.make_cases(&faults, count)?;
        lab.calibrate()?;
        lab.search()?;
        let choices = choose::suite(&lab.pool, &lab.suspects, count as usize);
        let (chosen, mut plain): (Vec<usize>, _) =
            (choices.iter().map(|choice| choice.0).collect(), lab.pool.plain.clone());
        plain.truncate(chosen.len());
        lab.rate(&[&chosen, &plain])?;

        lab.lay_out(&choices, format, &package::settings(&out, &lab.task)?, &faults, &mut folder)?;
        let to_do =
            (format == Format::Kattis).then(|| package::add_files(&lab, &chosen, &mut folder)).transpose()?;
        let saved = folder.commit();
        if saved.is_ok() {
            let (cases, seed) = (counted(chosen.len(), "case"), faults.seed.seed);
            print(format_args!(
                "Wrote {cases} to {} ({format}, seed {seed}); {} says what each exposes.",
                shown(&out),
                format.manifest()
            ))?;
        }
        let (score, in_pool) = (lab.score(chosen), lab.score(0..lab.pool.candidates.len()));
        print(score_table(&lab.suspects, &[("this suite", &score), ("plain generated", &lab.score(plain))]))?;
        if let Some(survivors) = survivors(&lab.suspects, &score, &in_pool) {
            print(survivors)?;
        }
        if score.faults_with(1) < in_pool.faults_with(1) {
            print("A greater --count would expose more.")?;
        }
        saved?;
        if let Some(to_do) = to_do {
            print(format_args!("\nThe package still needs from you:\n  {}", to_do.join("\n  ")))?;
        }
        Ok(Status::AllHeld)
    }
}
