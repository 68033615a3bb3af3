use std::path::PathBuf;

use crate::base::error::Result;
use crate::base::parallel::Ended;
use crate::cli::Status;
use crate::cli::console::{long_run, partial_label};
use crate::cli::flags::CsvFlag;
use crate::games::coins::faults::Fault;
use crate::games::coins::screens::faults::{ratings, score_rows};
use crate::games::coins::source::{Batch, Source};
use crate::mutation::cover;
use crate::problem::suite::inputs_or_itself;
use crate::runs::shard::Shard;

/// Rate a test suite by the known faults that it exposes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab coins score tests")]
pub(in crate::cli) struct Score {
    /// A folder with .in files in or below it, or one file of boards
    dir: PathBuf,
    #[command(flatten)]
    csv: CsvFlag,
}

impl Score {
    pub(super) fn run(self) -> Result<Status> {
        let files = inputs_or_itself(&self.dir)?;
        let answers = files
            .iter()
            .flat_map(|file| ["ans", "out", "ANS", "OUT"].map(|extension| file.with_extension(extension)));
        let mut output = self.csv.open_beside(&answers.chain(files.clone()).collect::<Vec<_>>())?;
        let (bar, mut score) = (long_run("Scoring boards", None), cover::Score::default());
        let examine =
            |batch: &Batch| Ok(batch.iter().map(|(_, board)| Fault::exposed_by(board)).collect::<Vec<_>>());
        let ending = Source::files(files).for_each(Shard::WHOLE, 0, examine, |boards| {
            bar.inc(boards.len() as u64);
            boards.into_iter().for_each(|exposed| score.add(&exposed));
            Ok(())
        });
        drop(bar);
        let ended = Ended { done: score, ending };
        let (score, completion) = (&ended.done, ended.completion());
        if score.cases == 0 {
            return Ok(Status::of(true, ended.ending?));
        }

        let name = self.dir.to_string_lossy();
        let rows: Vec<_> =
            score_rows(score, &name).into_iter().map(|row| row.value("status", completion)).collect();
        let saved = output.save(&rows, &ended.ending);
        output.say(ratings(&[(&name, score)]) + partial_label(completion))?;
        saved?;
        Ok(Status::of(true, ended.ending?))
    }
}
