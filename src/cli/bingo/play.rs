use std::path::PathBuf;

use super::players::BotFlags;
use super::rules::RuleFlags;
use crate::base::error::Result;
use crate::base::io::lines::{Lines, is_blank};
use crate::base::io::text::{clipped, counted, printable, shown};
use crate::base::render::table::percent;
use crate::cli::console::{BAD, GOOD, note, print, print_raw};
use crate::cli::flags::SeedFlag;
use crate::cli::output::{Destination, FINISHED};
use crate::cli::{App, Status};
use crate::games::bingo::bot::Forfeit;
use crate::games::bingo::card::{Number, spaced};
use crate::games::bingo::exact::analysable;
use crate::games::bingo::exact::finish::Finish;
use crate::games::bingo::exact::response::Response;
use crate::games::bingo::game::Game;
use crate::games::bingo::open::{Position, Table};
use crate::games::bingo::referee::{Bots, LiveGame};
use crate::games::bingo::rules::Winner;
use crate::games::bingo::{Cards, Cell, Cells, Player, Rules, Seat, Ties, record};

const PERSON: Seat = Seat::First;
const AI: Seat = Seat::Second;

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
        let advisor = (self.hint && rules.cards == Cards::Hidden).then(|| advisor(ai, rules)).transpose()?;

        print(format_args!(
            "Complete {} before {} does. Called numbers are starred.",
            counted(rules.lines(), "line"),
            printable(ai.name())
        ))?;
        let (mut live, mut bots, mut keyboard) =
            (LiveGame::dealt(rules, self.seed.seed, 0), Bots::default(), Lines::typed()?);
        let ending = loop {
            print(cards(&live.game, ai.name()))?;
            if let Some(advisor) = &advisor {
                print(hint(advisor, &live.game))?;
            } else if self.hint {
                print(open_hint(&live.game))?;
            }
            if !ask_for_call(&mut live.game, &mut keyboard)? {
                break None;
            }
            let ending =
                live.game.ending().map_or_else(|| live.turn(ai, &mut bots), |ending| Ok(Some(ending)))?;
            if ending.is_some() {
                print(cards(&live.game, ai.name()))?;
                break ending;
            }
        };

        print(
            ending.map_or_else(|| "You quit.".to_owned(), |ending| result(&live.game, ending.winner(rules))),
        )?;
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

fn advisor(ai: &Player, rules: Rules) -> Result<Response> {
    let stand_in;
    let strategy = match analysable(ai) {
        Ok(strategy) => strategy,
        Err(_) => {
            print(format_args!(
                "{} has no exact analysis, so the hints assume that you face weighted.",
                printable(ai.name())
            ))?;
            stand_in = Player::named("weighted", rules)?;
            analysable(&stand_in)?
        }
    };
    Ok(Response::to(&Finish::of(strategy, AI, rules), PERSON, rules))
}

fn hint(advisor: &Response, game: &Game) -> String {
    let (cells, chance) = advisor.advice(game.marked(PERSON));
    let calls: Vec<String> =
        cells.iter().take(4).map(|cell| game.card(PERSON).number(cell).to_string()).collect();
    let draws = if game.rules().ties == Ties::Draw { ", a draw counting half" } else { "" };
    format!(
        "Hint: call {}. From your card alone, your chance of winning is {}{draws}.",
        calls.join(" or "),
        percent(chance, 1)
    )
}

fn open_hint(game: &Game) -> String {
    let position = Position::of(game);
    let analysis = Table::of(&position, game.rules()).analysis(&position);
    let result = if analysis.winner == Winner::Draw { "draw" } else { "win" };
    match analysis.holding() {
        calls if calls.is_empty() => "Hint: against perfect play, every call loses.".to_owned(),
        calls if calls == !position.called => {
            format!("Hint: with perfect play you {result}, whatever you call now.")
        }
        calls => format!(
            "Hint: with perfect play you {result} by calling one of {}.",
            spaced(&game.card(PERSON).numbers(calls))
        ),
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

/// Both cards side by side, with their line counts and the AI's last call.
fn cards(game: &Game, ai: &str) -> String {
    let is_shown = |seat| seat == PERSON || game.rules().cards == Cards::Open || game.ending().is_some();
    let cell = |seat, cell: Cell| {
        let (marked, number) = (game.marked(seat), game.card(seat).number(cell));
        let is_on_line = Cells::LINES.iter().any(|&line| line.contains(cell) && line & marked == line);
        let style = if seat == PERSON { GOOD } else { BAD };
        match (is_shown(seat), marked.contains(cell), is_on_line) {
            (false, ..) => "   ?".to_owned(),
            (true, false, _) => format!("{number:>4}"),
            (true, true, false) => "   *".to_owned(),
            (true, true, true) => format!("   {style}*{style:#}"),
        }
    };
    let mut text = format!("\n  {:26}{}\n", "You", clipped(ai, 40));
    for row in Cell::ALL.chunks(5) {
        text +=
            &Seat::BOTH.map(|seat| row.iter().map(|&at| cell(seat, at)).collect::<String>()).join("      ");
        text.push('\n');
    }
    let [yours, theirs] = Seat::BOTH.map(|seat| {
        if is_shown(seat) { format!("Lines: {}", game.lines(seat)) } else { "Lines: ?".to_owned() }
    });
    text += &format!("  {yours:26}{theirs}\n");
    match game.calls().last().filter(|_| game.turn() == PERSON) {
        Some(call) => format!("{text}\nThe AI called {call}."),
        None => text,
    }
}

fn result(game: &Game, winner: Winner) -> String {
    let is_tie = Seat::BOTH.iter().all(|&seat| game.lines(seat) >= game.rules().lines());
    let why = match (game.ending(), is_tie) {
        (None, _) => " The AI forfeited.",
        (Some(_), true) => " Both cards finished together, so the tie rule decides.",
        (Some(_), false) => "",
    };
    match winner {
        Winner::First => format!("{GOOD}You win!{GOOD:#}{why}"),
        Winner::Second => format!("{BAD}The AI wins.{BAD:#}{why}"),
        Winner::Draw => format!("A draw.{why}"),
    }
}
