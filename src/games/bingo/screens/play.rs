//! What a person sees while playing against an AI.

use crate::base::error::Result;
use crate::base::io::text::{clipped, counted, printable};
use crate::base::render::screen::Look;
use crate::base::render::table::percent;
use crate::games::bingo::card::spaced;
use crate::games::bingo::exact::analysable;
use crate::games::bingo::exact::finish::Finish;
use crate::games::bingo::exact::response::Response;
use crate::games::bingo::game::Game;
use crate::games::bingo::open::{Position, Table};
use crate::games::bingo::rules::Winner;
use crate::games::bingo::{Cards, Cell, Cells, Player, Rules, Seat, Ties};

const PERSON: Seat = Seat::First;
const AI: Seat = Seat::Second;

/// Gives the person hints.
pub(crate) enum Advisor {
    OpenCards,
    /// It sees only the person's card.
    HiddenCards(Box<Response>),
}

impl Advisor {
    /// Also says what the hints must assume, if anything.
    pub(crate) fn against(ai: &Player, rules: Rules) -> Result<(Self, Option<String>)> {
        if rules.cards == Cards::Open {
            return Ok((Self::OpenCards, None));
        }
        let stand_in = Player::named("weighted", rules)?;
        let (strategy, caveat) = match analysable(ai) {
            Ok(strategy) => (strategy, None),
            Err(_) => {
                let name = printable(ai.name());
                let caveat =
                    format!("{name} has no exact analysis, so the hints assume that you face weighted.");
                (analysable(&stand_in)?, Some(caveat))
            }
        };
        let response = Response::to(&Finish::of(strategy, AI, rules), PERSON, rules);
        Ok((Self::HiddenCards(Box::new(response)), caveat))
    }

    pub(crate) fn hint(&self, game: &Game) -> String {
        match self {
            Self::OpenCards => open_hint(game),
            Self::HiddenCards(response) => hidden_hint(response, game),
        }
    }
}

pub(crate) fn greeting(ai: &Player, rules: Rules) -> String {
    let lines = counted(rules.lines(), "line");
    format!("Complete {lines} before {} does. Called numbers are starred.", printable(ai.name()))
}

fn hidden_hint(advisor: &Response, game: &Game) -> String {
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

/// Both cards side by side, with their line counts and the AI's last call.
pub(crate) fn cards(game: &Game, ai: &str, look: Look) -> String {
    let is_shown = |seat| seat == PERSON || game.rules().cards == Cards::Open || game.ending().is_some();
    let cell = |seat, cell: Cell| {
        let (marked, number) = (game.marked(seat), game.card(seat).number(cell));
        let is_on_line = Cells::LINES.iter().any(|&line| line.contains(cell) && line & marked == line);
        let star = if seat == PERSON { look.good("*") } else { look.bad("*") };
        match (is_shown(seat), marked.contains(cell), is_on_line) {
            (false, ..) => "   ?".to_owned(),
            (true, false, _) => format!("{number:>4}"),
            (true, true, false) => "   *".to_owned(),
            (true, true, true) => format!("   {star}"),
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

pub(crate) fn result(game: &Game, winner: Winner, look: Look) -> String {
    let is_tie = Seat::BOTH.iter().all(|&seat| game.lines(seat) >= game.rules().lines());
    let why = match (game.ending(), is_tie) {
        (None, _) => " The AI forfeited.",
        (Some(_), true) => " Both cards finished together, so the tie rule decides.",
        (Some(_), false) => "",
    };
    match winner {
        Winner::First => look.good("You win!") + why,
        Winner::Second => look.bad("The AI wins.") + why,
        Winner::Draw => format!("A draw.{why}"),
    }
}
