use std::path::PathBuf;

use super::Status;
use super::flags::CsvFlag;
use super::output::FINISHED;
use crate::base::error::Result;
use crate::base::parallel::Completion;
use crate::runs::merge::merge;
use crate::runs::merged;

/// Add up the CSVs of a run that was split with --shard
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
        let (merged, shards) = merge(&self.files)?;
        let saved = output.save(&merged.rows(), FINISHED);
        output.say(merged::text(&merged, shards))?;
        saved?;
        Ok(Status::of(merged.holds(), Completion::Complete))
    }
}
