use std::path::PathBuf;

use super::extra_file::ExtraFile;
use super::players::BotFlags;
use super::rules::RuleFlags;
use crate::base::error::{Result, error};
use crate::base::stats::Sprt;
use crate::cli::console::note;
use crate::cli::experiment::ExperimentFlags;
use crate::cli::flags::{SeedFlag, positive_count};
use crate::cli::{App, Status};
use crate::games::bingo::experiments::duel::Meeting;
use crate::games::bingo::screens::duels::{round_robin_page, round_robin_text};
use crate::games::bingo::{Pairing, record};

/// With --sprt and no --games, a match may run to this many times the default length.
const SPRT_ALLOWANCE: u64 = 1000;

/// Hold a round robin, in pairs of games on the same deal with the seats swapped
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab bingo match my_bot.py greedy optimal --games 20k")]
pub(in crate::cli) struct Match {
    /// Two or more of {strategies}, or bots' source files or executables
    #[arg(value_name = "PLAYER", num_args = 2.., required = true)]
    players: Vec<String>,
    /// Games between each two players, rounded up to whole pairs [default: 1M; with a bot, 10k; with perfect, 2k]
    #[arg(long, value_name = "N", value_parser = positive_count)]
    games: Option<u64>,
    /// Stop once it is clear whether the first player's lead is LO Elo or HI, with 5% risk each way. The Elo is
    /// logistic, where fastchess defaults to normalized Elo
    #[arg(long, value_name = "LO,HI", allow_hyphen_values = true, conflicts_with = "shard")]
    sprt: Option<Sprt>,
    /// Write every game as a CSV row with the players' names, for `review` and `replay`
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    record: Option<PathBuf>,
    /// Write the cross table and the ratings as a page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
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
            return Err(error!(Usage, "--sprt decides between two players, not {}", self.players.len()));
        }
        let (rules, seed, mut output) = (self.rules.rules()?, self.seed.seed, self.experiment.csv.open()?);
        let record = ExtraFile::open(self.record.as_deref(), &mut output)?;
        let page = ExtraFile::open(self.html.as_deref(), &mut output)?;
        let lineup = self.bots.prepare(
            app,
            &self.players.iter().map(String::as_str).collect::<Vec<_>>(),
            rules,
            &[
                self.experiment.csv.output(),
                ("--record", self.record.as_deref()),
                ("--html", self.html.as_deref()),
            ],
        )?;
        let games = self
            .games
            .unwrap_or(lineup.default_games() * if self.sprt.is_some() { SPRT_ALLOWANCE } else { 1 });
        if games % 2 == 1 {
            note(format_args!("note: games are played in pairs, so each match has {}", games + 1));
        }

        record.append(record::header(rules, true).as_bytes())?;
        let (mut meetings, append) = (Vec::new(), |rows: &[u8]| record.append(rows));
        for (a, first) in (1..).zip(&lineup.players) {
            for (b, second) in (1..).zip(&lineup.players).filter(|&(b, _)| b > a) {
                let pairing = Pairing::new(first.clone(), second.clone(), rules)?;
                meetings.push(Meeting {
                    pairing,
                    numbers: [a, b],
                    seed,
                    games,
                    test: self.sprt,
                    recorder: self.record.is_some().then_some(&append),
                });
            }
        }
        let finished = self.experiment.run(&meetings, "Playing games", &mut output)?;
        let logged = lineup.close(&finished.ending, self.experiment.resume);

        let (shard, partial) = (finished.shard_label(), finished.partial_label());
        let heading = format!("Seats swapped on each deal ({rules}; seed {seed}{shard}){partial}");
        let recorded = record.commit(&finished.ending);
        let drawn = page
            .append(round_robin_page(&finished.results.series, &heading).as_bytes())
            .and_then(|()| page.commit(&finished.ending));
        output.say(heading)?;
        output.say(round_robin_text(&finished.results.series))?;
        let status = finished.status()?;
        recorded.and(drawn).and(logged).map(|()| status)
    }
}
