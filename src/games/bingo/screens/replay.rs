//! What the referee made of recorded games.

use crate::base::io::row::Row;
use crate::base::io::text::{counted, grouped};
use crate::base::render::screen::Look;
use crate::games::bingo::experiments::settings::rule_settings;
use crate::games::bingo::record::Ruling;

pub(crate) fn ruling_row(game: u64, ruling: &Ruling) -> Row {
    Row::default()
        .value("game", game)
        .optional("first_lines", ruling.outcome.map(|outcome| outcome.lines[0]))
        .optional("second_lines", ruling.outcome.map(|outcome| outcome.lines[1]))
        .optional("winner", ruling.outcome.map(|outcome| outcome.winner))
        .optional("fault", ruling.fault.as_ref())
        .and(&rule_settings(ruling.rules))
}

pub(crate) fn summary(games: u64, faults: u64, look: Look) -> String {
    let finding = match faults {
        0 => look.good("all legal and rightly recorded"),
        _ => look.bad(format_args!("{} illegal or wrongly recorded", grouped(faults))),
    };
    format!("{}: {finding}", counted(games, "game"))
}
