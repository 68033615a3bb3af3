use std::path::{Path, PathBuf};

use super::boards::BoardFlags;
use super::disagreement_text;
use crate::base::error::Result;
use crate::base::io::text::{counted, shown};
use crate::cli::console::{long_run, print, print_raw};
use crate::cli::{App, Status};
use crate::games::coins::source::{Batch, Source};
use crate::games::coins::{Limit, TwoCoins, case_files};
use crate::runs::shard::Shard;

/// Make boards in judge format, on stdout or as case files: one, unless --count says more
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  solverlab coins gen --count 1000 --out boards\n  solverlab coins gen --family rim --size 7x7 --answer 10 --count 5"
)]
pub(in crate::cli) struct Generate {
    /// Write each board as a .in file, with an .ans on which all the solvers agree
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Presses allowed in those answers, or `none` [default: 10]
    #[arg(long, requires = "out")]
    limit: Option<Limit>,
    #[command(flatten)]
    boards: BoardFlags,
}

impl Generate {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        let source = self.boards.source(&[], 1)?;
        if let Some(out) = &self.out {
            return self.write_cases(out, &source, app);
        }
        let write = |batch: &Batch| {
            let mut text = String::new();
            batch.iter().for_each(|(_, board)| board.write_to(&mut text));
            Ok(text)
        };
        let completion = source.for_each(Shard::WHOLE, 0, write, |text| print_raw(text.as_bytes()))?;
        Ok(Status::of(true, completion))
    }

    fn write_cases(&self, out: &Path, source: &Source, app: &App) -> Result<Status> {
        let (limit, solvers, count) =
            (self.limit.unwrap_or_default(), app.all_solvers(), source.count(Shard::WHOLE));
        let bar = long_run("Solving boards", count);
        let disagreement =
            case_files::write(out, source, TwoCoins::new(limit), &solvers, &|done| bar.inc(done))?;
        drop(bar);
        if let Some(disagreement) = disagreement {
            print(format_args!("Nothing is written.{}", disagreement_text(&disagreement, limit)))?;
            return Ok(Status::FoundFault);
        }
        print(format_args!(
            "Wrote {} to {} ({source}, limit {limit}). All {} solvers agree on every answer.",
            counted(count.unwrap_or(0), "case"),
            shown(out),
            solvers.len()
        ))?;
        Ok(Status::AllHeld)
    }
}
