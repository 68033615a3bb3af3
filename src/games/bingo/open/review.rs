//! Sets every call of a game against perfect play.

use std::collections::BTreeMap;

use super::{Position, Table};
use crate::games::bingo::Seat;
use crate::games::bingo::card::Number;
use crate::games::bingo::cells::CELLS;
use crate::games::bingo::game::Game;
use crate::games::bingo::rules::Winner;

pub(crate) struct ReviewedCall {
    /// The game just before it.
    pub(crate) game: Game,
    pub(crate) number: Number,
    pub(crate) winner_before: Winner,
    pub(crate) winner_after: Winner,
    /// The calls that would have kept a win, or else a draw.
    pub(crate) holding: Vec<Number>,
}

impl ReviewedCall {
    /// No call betters the caller's result, so any change is for the worse.
    pub(crate) fn is_blunder(&self) -> bool {
        self.winner_before != self.winner_after
    }
}

pub(crate) fn review(played: &Game) -> Vec<ReviewedCall> {
    let card = *played.card(Seat::First);
    let mut game = Game::new(played.rules(), [card, *played.card(Seat::Second)]);
    let table = Table::of(&Position::of(&game), game.rules());
    let mut calls = Vec::new();
    for &number in played.calls() {
        let (before, analysis) = (game.clone(), table.analysis(&Position::of(&game)));
        game.call(number).expect("a game holds only legal calls");
        calls.push(ReviewedCall {
            game: before,
            number,
            winner_before: analysis.winner,
            winner_after: table.winner(game.marked(Seat::First)),
            holding: card.numbers(analysis.holding()),
        });
    }
    calls
}

/// One player's games in one seat.
#[derive(Default)]
pub(crate) struct Form {
    pub(crate) games: u64,
    pub(crate) games_with_a_blunder: u64,
    /// Turns at which some call held the result and some other threw it away.
    pub(crate) tests: u64,
    /// By the number of earlier calls.
    pub(crate) blunders: [u64; CELLS],
}

/// Each player's form, by name and seat. A record without names has empty ones.
#[derive(Default)]
pub(crate) struct Forms(pub(crate) BTreeMap<(String, usize), Form>);

impl Forms {
    pub(crate) fn add(&mut self, names: &[String; 2], calls: &[ReviewedCall]) {
        for (seat, name) in names.iter().enumerate() {
            let form = self.0.entry((name.clone(), seat)).or_default();
            let own = || calls.iter().enumerate().skip(seat).step_by(2);
            form.games += 1;
            form.games_with_a_blunder += u64::from(own().any(|(_, call)| call.is_blunder()));
            for (earlier, call) in own() {
                form.tests += u64::from((1..CELLS - earlier).contains(&call.holding.len()));
                form.blunders[earlier] += u64::from(call.is_blunder());
            }
        }
    }
}
