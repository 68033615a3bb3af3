//! Tables of exact values, and simulations set beside them.

use std::fmt;

use crate::base::io::row::Row;
use crate::base::render::table::{Table, percent};
use crate::games::bingo::exact::Verification;
use crate::games::bingo::experiments::settings::rule_settings;
use crate::games::bingo::{Chances, Rules, Seat};

pub(crate) fn chances_row([first, second]: [&str; 2], chances: &Chances, rules: Rules) -> Row {
    Row::default()
        .text("first", first)
        .text("second", second)
        .real("first_alone", chances.first_alone, 12)
        .real("both", chances.both, 12)
        .real("second_alone", chances.second_alone, 12)
        .real("mean_calls", chances.mean_calls, 10)
        .real("first_win_rate", chances.wins(Seat::First), 12)
        .real("second_win_rate", chances.wins(Seat::Second), 12)
        .real("draw_rate", chances.draw(), 12)
        .and(&rule_settings(rules))
}

pub(crate) fn chances_table([first, second]: [&str; 2], chances: &Chances) -> Table {
    let mut table = Table::new(["outcome", "exactly"]);
    for (label, chance) in [
        (format!("first ({first}) wins"), chances.wins(Seat::First)),
        (format!("second ({second}) wins"), chances.wins(Seat::Second)),
        ("draw".to_owned(), chances.draw()),
        ("first card finishes alone".to_owned(), chances.first_alone),
        ("both cards finish together".to_owned(), chances.both),
        ("second card finishes alone".to_owned(), chances.second_alone),
    ] {
        table.row([label, percent(chance, 8)]);
    }
    table.row(["mean calls".to_owned(), format!("{:.8}", chances.mean_calls)]);
    table
}

impl fmt::Display for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let finding = match (self.is_close(), self.holds()) {
            (true, _) => "so they agree",
            (false, true) => "which so few games allow",
            (false, false) => "so THEY DISAGREE",
        };
        write!(f, "The first player wins exactly {}; ", percent(self.exact, 5))?;
        write!(f, "the simulation is {:+.2} standard errors off, {finding}.", self.standard_errors)
    }
}
