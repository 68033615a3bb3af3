use super::players::BotFlags;
use super::rules::RuleFlags;
use crate::bingo::Pairing;
use crate::cli::console::note;
use crate::cli::experiment::ExperimentFlags;
use crate::cli::flags::{SeedFlag, positive_count};
use crate::cli::{App, Status};
use crate::error::{Result, bad_request};
use crate::experiment::duel::Meeting;
use crate::report::duels::round_robin_text;
use crate::stats::Sprt;

/// With --sprt and no --games, a match may run to this many times the usual length.
const SPRT_ALLOWANCE: u64 = 1000;

/// Hold a round robin, in pairs of games on the same deal with the seats swapped
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab bingo match my_bot.py greedy optimal --games 20k")]
pub(in crate::cli) struct Match {
    /// Two or more of {strategies}, or bots' source files or executables
    #[arg(value_name = "PLAYER", num_args = 2.., required = true)]
    players: Vec<String>,
    /// Games between each two players, rounded up to whole pairs [default: 1M; with a bot, 10k]
    #[arg(long, value_name = "N", value_parser = positive_count)]
    games: Option<u64>,
    /// Stop once it is clear whether the first player's lead is LO Elo or HI, with 5% risk each way
    #[arg(long, value_name = "LO,HI", allow_hyphen_values = true, conflicts_with = "shard")]
    sprt: Option<Sprt>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    experiment: ExperimentFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    bots: BotFlags,
}

impl Match {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        if self.sprt.is_some() && self.players.len() > 2 {
            return Err(bad_request!("--sprt decides between two players, not {}", self.players.len()));
        }
        let (rules, seed, mut output) = (self.rules.rules()?, self.seed.seed, self.experiment.csv.open()?);
        let lineup = self.bots.prepare(
            app,
            &self.players.iter().map(String::as_str).collect::<Vec<_>>(),
            rules,
            &[self.experiment.csv.output()],
        )?;
        let games =
            self.games.unwrap_or(lineup.usual_games() * if self.sprt.is_some() { SPRT_ALLOWANCE } else { 1 });
        if games % 2 == 1 {
            note(format_args!("note: games are played in pairs, so each match has {}", games + 1));
        }

        let mut meetings = Vec::new();
        for (a, first) in (1..).zip(&lineup.players) {
            for (b, second) in (1..).zip(&lineup.players).filter(|&(b, _)| b > a) {
                let pairing = Pairing::new(first.clone(), second.clone(), rules)?;
                meetings.push(Meeting { pairing, places: [a, b], seed, games, test: self.sprt });
            }
        }
        let finished = self.experiment.run(&meetings, "Playing games", &mut output)?;
        let logged = lineup.close(&finished.ending, self.experiment.resume);

        let (shard, partial) = (finished.shard_label(), finished.partial_label());
        output.say(format_args!("Seats swapped on each deal ({rules}; seed {seed}{shard}){partial}"))?;
        output.say(round_robin_text(&finished.results.series))?;
        let status = finished.status()?;
        logged.map(|()| status)
    }
}
