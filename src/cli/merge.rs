use std::path::PathBuf;

use super::Status;
use super::flags::CsvFlag;
use super::output::FINISHED;
use crate::base::error::Result;
use crate::base::parallel::Completion;
use crate::games;
use crate::runs::merge::merge;
use crate::workflow::bench::by_score::table::SCORE_TABLE;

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
        let merged = merge(&self.files, &[&games::TABLES[..], &[SCORE_TABLE]].concat())?;
        let saved = output.save(&merged.rows, FINISHED);
        output.say(&merged.text)?;
        saved?;
        Ok(Status::of(merged.holds, Completion::Complete))
    }
}
