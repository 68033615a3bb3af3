use std::path::PathBuf;

use super::extra_file::ExtraFile;
use super::players::{BotFlags, estimate_instead};
use super::rules::RuleFlags;
use crate::base::error::Result;
use crate::base::io::text::{counted, printable};
use crate::cli::experiment::ExperimentFlags;
use crate::cli::flags::{SeedFlag, choice, positive_count};
use crate::cli::{App, Status};
use crate::games::bingo::experiments::sim::{Simulation, sim_text};
use crate::games::bingo::{Chances, Engine, Pairing, Seat, record};

/// Measure win rates, with the seats fixed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab bingo sim greedy random --games 10M")]
pub(in crate::cli) struct Sim {
    /// Who calls first: {strategies}, or a bot's source file or executable
    first: String,
    /// Who calls second
    second: String,
    /// How many games, such as 500, 1e6 or 1M [default: 1M; with a bot, 10k; with perfect, 2k]
    #[arg(long, value_name = "N", value_parser = positive_count)]
    games: Option<u64>,
    /// How to play them [default: the fastest that fits]
    #[arg(long, value_name = "NAME", value_parser = choice::<Engine>())]
    engine: Option<Engine>,
    /// Write every game as a CSV row, for `replay`
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    record: Option<PathBuf>,
    /// Set the exact win rate beside the simulated one, and exit 1 beyond four standard errors
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    experiment: ExperimentFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    bots: BotFlags,
}

impl Sim {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        let (rules, seed) = (self.rules.rules()?, self.seed.seed);
        let mut output = self.experiment.csv.open()?;
        let record = ExtraFile::open(self.record.as_deref(), &mut output)?;
        let outputs = [("--record", self.record.as_deref()), self.experiment.csv.output()];
        let lineup = self.bots.prepare(app, &[&self.first, &self.second], rules, &outputs)?;
        let (first, second) = (&lineup.players[0], &lineup.players[1]);
        let pairing = Pairing::new(first.clone(), second.clone(), rules)?;
        let pairing = match self.engine {
            Some(engine) => pairing.on(engine)?,
            None => pairing,
        };
        let count = self.games.unwrap_or(lineup.default_games());
        let chances =
            self.verify.then(|| Chances::of(first, second, rules)).transpose().map_err(estimate_instead)?;

        record.append(record::header(rules, false).as_bytes())?;
        let (engine, names) = (pairing.engine, pairing.names().map(|name| printable(name).into_owned()));
        let append = |rows: &[u8]| record.append(rows);
        let simulation = Simulation {
            pairing,
            seed,
            games: count,
            exact: chances.map(|chances| chances.wins(Seat::First)),
            recorder: self.record.is_some().then_some(&append),
        };
        let finished = self.experiment.run(&[simulation], "Playing games", &mut output)?;
        let recorded = record.commit(&finished.ending);
        let logged = lineup.close(&finished.ending, self.experiment.resume);

        let ([first, second], games) = (names, counted(finished.results.cases(), "game"));
        let (shard, partial) = (finished.shard_label(), finished.partial_label());
        output.say(format_args!(
            "{first} against {second}: {games} ({rules}; {engine}, seed {seed}{shard}){partial}"
        ))?;
        output.say(sim_text(&finished.results.series[0]))?;
        let status = finished.status()?;
        recorded.and(logged).map(|()| status)
    }
}
