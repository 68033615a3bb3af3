use std::path::PathBuf;

use super::players::{BotFlags, estimate_instead};
use super::rules::RuleFlags;
use crate::bingo::exact::Verification;
use crate::bingo::{Chances, Engine, Pairing, Seat, record};
use crate::cli::console::{Destination, long_run, partial_label};
use crate::cli::flags::{CsvFlag, SeedFlag, ShardFlag, choice, positive_count};
use crate::cli::{App, Status};
use crate::error::Result;
use crate::io::text::{counted, printable};
use crate::report::bingo::{settings, sim_row, sim_text};
use crate::report::exact::verification_row;

/// Measure win rates, with the seats fixed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab bingo sim greedy random --games 10M")]
pub(in crate::cli) struct Sim {
    /// Who calls first: {strategies}, or a bot's source file or executable
    first: String,
    /// Who calls second
    second: String,
    /// How many games, such as 500, 1e6 or 1M [default: 1M; with a bot, 10k]
    #[arg(long, value_name = "N", value_parser = positive_count)]
    games: Option<u64>,
    /// How to play them [default: the fastest that fits]
    #[arg(long, value_name = "NAME", value_parser = choice::<Engine>())]
    engine: Option<Engine>,
    /// Write every game as a CSV row, for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Set the exact win rate beside the simulated one, and exit 1 beyond four standard errors
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    shard: ShardFlag,
    #[command(flatten)]
    csv: CsvFlag,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    bots: BotFlags,
}

impl Sim {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        let (rules, seed) = (self.rules.rules()?, self.seed.seed);
        let mut output = self.csv.open()?;
        let mut record = self.record.as_deref().map(Destination::open).transpose()?;
        if matches!(record, Some(Destination::Stdout)) {
            output.give_up_stdout();
        }
        let outputs = [("--record", self.record.as_deref()), self.csv.output()];
        let lineup = self.bots.prepare(app, &[&self.first, &self.second], rules, &outputs)?;
        let (first, second) = (&lineup.players[0], &lineup.players[1]);
        let pairing = Pairing::new(first.clone(), second.clone(), rules)?;
        let pairing = match self.engine {
            Some(engine) => pairing.on(engine)?,
            None => pairing,
        };
        let count = self.games.unwrap_or(lineup.usual_games());
        let chances =
            self.verify.then(|| Chances::of(first, second, rules)).transpose().map_err(estimate_instead)?;

        let games = self.shard.shard.range(count);
        let bar = long_run("Playing games", Some(games.end - games.start));
        let mut recorder = record.as_mut().map(|record| |rows: &[u8]| record.append(rows));
        recorder.iter_mut().try_for_each(|append| append(record::header(rules).as_bytes()))?;
        let (tally, completion) =
            pairing.run(seed, games, recorder.as_mut().map(|append| append as _), &|done| bar.inc(done))?;
        drop(bar);

        record.map(Destination::commit).transpose()?;
        let verification = chances.map(|chances| Verification::of(&tally, chances.wins(Seat::First)));
        let row = sim_row(pairing.names(), &tally).and(&verification_row(verification));
        output.save(&[row.and(&settings(&pairing, seed, count)).part(self.shard.shard, completion)])?;
        lineup.close()?;
        let ([first, second], games) = (pairing.names().map(printable), counted(tally.games(), "game"));
        let (engine, part, mark) = (pairing.engine, self.shard.label(), partial_label(completion));
        output.say(format_args!(
            "{first} against {second}: {games} ({rules}; {engine}, seed {seed}{part}){mark}"
        ))?;
        output.say(sim_text(pairing.names(), &tally, verification))?;
        Ok(Status::of(verification.is_none_or(Verification::holds), completion))
    }
}
