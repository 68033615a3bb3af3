use std::path::PathBuf;

use super::Status;
use super::flags::CsvFlag;
use crate::error::Result;
use crate::harness::parallel::Completion;
use crate::report::merge::merge;

/// Add up the CSVs of a sharded `coins check`, `coins stats` or `bingo sim`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab merge shard-*.csv --csv whole.csv")]
pub(super) struct Merge {
    /// Every shard's CSV, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    csv: CsvFlag,
}

impl Merge {
    pub(super) fn run(self) -> Result<Status> {
        let mut output = self.csv.open_beside(&self.files)?;
        let merged = merge(&self.files)?;
        output.save(&merged.rows)?;
        output.say(merged.text)?;
        Ok(Status::of(merged.all_held, Completion::Complete))
    }
}
