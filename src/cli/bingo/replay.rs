use std::path::PathBuf;

use super::rules::RuleFlags;
use crate::base::error::{Result, error};
use crate::base::interrupt;
use crate::base::io::text::shown;
use crate::base::parallel::Ended;
use crate::cli::Status;
use crate::cli::console::{long_run, look, partial_label};
use crate::cli::flags::CsvFlag;
use crate::games::bingo::record;
use crate::games::bingo::screens::replay::{ruling_row, summary};

/// Faults spelled out on the terminal; the CSV has them all.
const FAULTS_SHOWN: u64 = 20;

/// Referee recorded games on the plain rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab bingo replay games.csv")]
pub(in crate::cli) struct Replay {
    /// Games as `sim --record` writes them; `-` is stdin
    file: PathBuf,
    #[command(flatten)]
    csv: CsvFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Replay {
    pub(super) fn run(self) -> Result<Status> {
        let mut output = self.csv.open_beside(std::slice::from_ref(&self.file))?;
        let mut replay =
            record::RecordReader::open(&self.file, self.rules.overrides(), record::Detail::Results)?;
        let (file, bar) = (shown(&self.file), long_run("Refereeing games", None));
        let (mut games, mut faults) = (0, 0);
        let mut referee_all = || {
            while let Some(ruling) = replay.next_ruling()? {
                interrupt::check()?;
                games += 1;
                bar.inc(1);
                if output.wants_rows() {
                    output.append(&[ruling_row(games, &ruling)])?;
                }
                let Some(fault) = &ruling.fault else { continue };
                faults += 1;
                if faults <= FAULTS_SHOWN {
                    bar.suspend(|| {
                        output.tell(format_args!("{file}:{}: game {games}: {fault}", ruling.line))
                    })?;
                }
            }
            if games == 0 { Err(error!(Input, "{file} holds no games")) } else { Ok(()) }
        };
        let ended = Ended::of((), referee_all());
        drop(bar);
        if games == 0 {
            return Ok(Status::of(true, ended.ending?));
        }

        let saved = output.save(&[], &ended.ending);
        output.say(summary(games, faults, look()) + partial_label(ended.completion()))?;
        let completion = ended.ending?;
        saved?;
        Ok(Status::of(faults == 0, completion))
    }
}
