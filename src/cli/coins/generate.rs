use super::boards::BoardFlags;
use crate::base::error::Result;
use crate::cli::Status;
use crate::cli::console::print_raw;
use crate::games::coins::source::Batch;
use crate::runs::shard::Shard;

/// Write boards to stdout in judge format: one, unless --count says more
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab coins gen --family rim --size 7x7 --answer 10 --count 5")]
pub(in crate::cli) struct Generate {
    #[command(flatten)]
    boards: BoardFlags,
}

impl Generate {
    pub(super) fn run(self) -> Result<Status> {
        let write = |batch: &Batch| {
            let mut text = String::new();
            batch.iter().for_each(|(_, board)| board.write_to(&mut text));
            Ok(text)
        };
        let completion = self
            .boards
            .source(&[], 1)?
            .for_each(Shard::WHOLE, 0, write, |text| print_raw(text.as_bytes()))?;
        Ok(Status::of(true, completion))
    }
}
