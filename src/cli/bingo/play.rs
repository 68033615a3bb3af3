use std::path::PathBuf;

use super::players::BotFlags;
use super::rules::RuleFlags;
use crate::base::error::Result;
use crate::base::io::lines::{Lines, is_blank};
use crate::base::io::text::{clipped, shown};
use crate::cli::console::{look, note, print, print_raw};
use crate::cli::flags::SeedFlag;
use crate::cli::output::{Destination, FINISHED};
use crate::cli::{App, Status};
use crate::games::bingo::bot::Forfeit;
use crate::games::bingo::card::Number;
use crate::games::bingo::game::Game;
use crate::games::bingo::record;
use crate::games::bingo::referee::{Bots, LiveGame};
use crate::games::bingo::screens::play::{Advisor, cards, greeting, result};

/// Play a game against an AI; you call first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab bingo play --against perfect --hint")]
#[command(mut_arg("seed", |seed| seed.default_value("random")))]
pub(in crate::cli) struct Play {
    /// The AI: {strategies}, or a bot's source file or executable
    #[arg(long, value_name = "NAME", default_value = "random")]
    against: String,
    /// Show the calls that keep the best result; with hidden cards, the best call and your chance of winning
    #[arg(long)]
    hint: bool,
    /// Save the finished game, for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    bots: BotFlags,
}

impl Play {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        let rules = self.rules.rules()?;
        let record = self.record.as_deref().map(Destination::open).transpose()?;
        let lineup =
            self.bots.prepare(app, &[&self.against], rules, &[("--record", self.record.as_deref())])?;
        let ai = &lineup.players[0];
        let (advisor, caveat) = self.hint.then(|| Advisor::against(ai, rules)).transpose()?.unzip();
        caveat.flatten().iter().try_for_each(print)?;

        print(greeting(ai, rules))?;
        let (mut live, mut bots, mut keyboard) =
            (LiveGame::dealt(rules, self.seed.seed, 0), Bots::default(), Lines::typed()?);
        let ending = loop {
            print(cards(&live.game, ai.name(), look()))?;
            if let Some(advisor) = &advisor {
                print(advisor.hint(&live.game))?;
            }
            if !ask_for_call(&mut live.game, &mut keyboard)? {
                break None;
            }
            let ending =
                live.game.ending().map_or_else(|| live.turn(ai, &mut bots), |ending| Ok(Some(ending)))?;
            if ending.is_some() {
                print(cards(&live.game, ai.name(), look()))?;
                break ending;
            }
        };

        print(ending.map_or_else(
            || "You quit.".to_owned(),
            |ending| result(&live.game, ending.winner(rules), look()),
        ))?;
        match (record, self.record.as_deref()) {
            (Some(mut record), Some(path)) if live.game.ending().is_some() => {
                record.append(
                    &[record::header(rules, false).into_bytes(), record::rows(&[live.game], None)].concat(),
                )?;
                record.commit(FINISHED)?;
                note(format_args!("Saved the game in {}.", shown(path)));
            }
            (Some(_), _) => note("The game was not finished, so it is not saved."),
            (None, _) => {}
        }
        bots.take_forfeits().into_iter().for_each(Forfeit::file);
        lineup.close(FINISHED, false).map(|()| Status::AllHeld)
    }
}

/// Asks until the person makes a legal call; false if they quit.
fn ask_for_call(game: &mut Game, keyboard: &mut Lines<'_>) -> Result<bool> {
    loop {
        print_raw(b"Your call (1 to 25, or 0 to quit): ")?;
        let Some(line) = keyboard.next_line()? else { return print("").map(|()| false) };
        let line = line.trim_matches(is_blank);
        let called = match line.parse::<i64>() {
            Ok(0) => return Ok(false),
            Ok(value) => Number::new(value)
                .ok_or_else(|| format!("{value} is not on the cards"))
                .and_then(|number| game.call(number)),
            Err(_) => Err(format!("'{}' is not a number from 1 to 25", clipped(line, 20))),
        };
        match called {
            Ok(()) => return Ok(true),
            Err(why) => print(format_args!("{why}. Try again."))?,
        }
    }
}
