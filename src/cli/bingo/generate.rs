use std::path::PathBuf;

use super::rules::RuleFlags;
use crate::base::error::Result;
use crate::base::io::text::{counted, shown};
use crate::base::parallel::Completion;
use crate::cli::console::{long_run, note};
use crate::cli::flags::{SeedFlag, positive_count};
use crate::cli::output::Destination;
use crate::cli::{App, Status};
use crate::games::bingo::{Pairing, record};

/// Make whole games with their results, as CSV records: one, unless --count says more
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  solverlab bingo gen --count 1000 --out games.csv\n  solverlab bingo gen greedy peek"
)]
pub(in crate::cli) struct Generate {
    /// Who calls first: {strategies}
    #[arg(default_value = "random")]
    first: String,
    /// Who calls second
    #[arg(default_value = "random")]
    second: String,
    /// How many games, such as 500, 1e6 or 1M
    #[arg(long, visible_alias = "games", value_name = "N", default_value = "1", value_parser = positive_count)]
    count: u64,
    /// The file to write; `-` is stdout
    #[arg(long, value_name = "FILE", default_value = "-")]
    out: PathBuf,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Generate {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        let (rules, seed) = (self.rules.rules()?, self.seed.seed);
        let mut out = Destination::open(&self.out)?;
        let is_a_file = matches!(out, Destination::File(_));
        let pairing = Pairing::new(app.player(&self.first, rules)?, app.player(&self.second, rules)?, rules)?;

        out.append(record::header(rules, false).as_bytes())?;
        let bar = is_a_file.then(|| long_run("Playing games", Some(self.count)));
        let ending = pairing.run(seed, 0..self.count, true, |games, rows| {
            bar.iter().for_each(|bar| bar.inc(games.games()));
            out.append(rows)
        });
        drop(bar);
        out.commit(&ending)?;
        let completion = ending?;
        if is_a_file && completion == Completion::Complete {
            note(format_args!(
                "Wrote {} to {} ({rules}; seed {seed}).",
                counted(self.count, "game"),
                shown(&self.out)
            ));
        }
        Ok(Status::of(true, completion))
    }
}
