use std::time::Duration;

use crate::base::error::Result;
use crate::cli::Status;
use crate::cli::console::{long_run, note, partial_label, print_raw};
use crate::cli::flags::SeedFlag;
use crate::cli::units::duration;
use crate::games::coins::Size;
use crate::games::coins::hardest::hardest;

/// Search for the board that takes the most presses, and print it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab coins hardest --size 12x12 --time 5 > deep.in")]
pub(in crate::cli) struct Hardest {
    /// Rows by columns
    #[arg(long, default_value = "20x20")]
    size: Size,
    /// How long to search; the result depends on how many steps fit into it
    #[arg(long, value_name = "S", default_value = "30s", value_parser = duration)]
    time: Duration,
    #[command(flatten)]
    seed: SeedFlag,
}

impl Hardest {
    pub(super) fn run(self) -> Result<Status> {
        let bar = long_run("Deepest so far", None);
        let (depth, board, completion) = hardest(self.size, self.time, self.seed.seed, &|depth| {
            bar.set_position(bar.position().max(depth as u64))
        });
        drop(bar);
        print_raw(board.to_string().as_bytes())?;
        note(format_args!("depth {depth}{}", partial_label(completion)));
        Ok(Status::of(true, completion))
    }
}
