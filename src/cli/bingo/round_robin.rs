use super::players::BotFlags;
use super::rules::RuleFlags;
use crate::bingo::duel::Duel;
use crate::bingo::{Pairing, Player};
use crate::cli::console::{long_run, note, partial_label};
use crate::cli::flags::{CsvFlag, SeedFlag, positive_count};
use crate::cli::{App, Status};
use crate::error::{Result, bad_request};
use crate::harness::parallel::Completion;
use crate::report::bingo::settings;
use crate::report::duels::{cross_table, decision_text, has_forfeits, meetings_table, row};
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
    #[arg(long, value_name = "LO,HI", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    csv: CsvFlag,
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
        let (rules, seed, mut output) = (self.rules.rules()?, self.seed.seed, self.csv.open()?);
        let lineup = self.bots.prepare(
            app,
            &self.players.iter().map(String::as_str).collect::<Vec<_>>(),
            rules,
            &[self.csv.output()],
        )?;
        let players = lineup.players.clone();
        let names: Vec<&str> = players.iter().map(Player::name).collect();
        let places = (0..players.len()).flat_map(|a| (a + 1..players.len()).map(move |b| [a, b]));
        let pairings = places
            .map(|[a, b]| Ok(([a, b], Pairing::new(players[a].clone(), players[b].clone(), rules)?)))
            .collect::<Result<Vec<_>>>()?;
        let games =
            self.games.unwrap_or(lineup.usual_games() * if self.sprt.is_some() { SPRT_ALLOWANCE } else { 1 });
        if games % 2 == 1 {
            note(format_args!("note: games are played in pairs, so each match has {}", games + 1));
        }

        let bar = long_run(
            "Playing games",
            self.sprt.is_none().then(|| games.saturating_mul(pairings.len() as u64)),
        );
        let (mut meetings, mut rows) = (Vec::new(), Vec::new());
        for (places, pairing) in pairings {
            let (duel, completion) =
                Duel::play(&pairing, seed, games.div_ceil(2), self.sprt, &|done| bar.inc(done))?;
            rows.push(
                row(pairing.names(), &duel, self.sprt)
                    .and(&settings(&pairing, seed, games))
                    .value("status", completion),
            );
            meetings.push((places, duel));
        }
        drop(bar);

        output.save(&rows)?;
        lineup.close()?;
        output.say(format_args!(
            "Seats swapped on each deal ({rules}; seed {seed}){}",
            partial_label(Completion::so_far())
        ))?;
        output.say(format_args!(
            "{}\n\n{}",
            meetings_table(&names, &meetings),
            cross_table(&names, &meetings)
        ))?;
        if has_forfeits(&meetings) {
            output.say("\nA forfeit is nobody's win, but its point goes to the opponent in the Elo and the cross table.")?;
        }
        self.sprt.map_or(Ok(()), |test| {
            output.say(format_args!("\n{}", decision_text(names[0], &meetings[0].1, test)))
        })?;
        Ok(Status::of(true, Completion::so_far()))
    }
}
